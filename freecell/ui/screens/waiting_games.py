"""The games that have been set aside, each with a small picture of its board."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from pygame import FRect

from freecell.languages.formats import duration, short_date
from freecell.languages.wording import capitalised, phrase, tr, trn
from freecell.play.game import Game
from freecell.ui.screens.names import game_name, side_by_side
from freecell.ui.screens.requests import Go, PlayGame, Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.table.miniature import Miniature
from freecell.ui.table.view import TableOptions
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.commands import Command
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import CAPTION, LABEL, mix
from freecell.ui.toolkit.widgets.buttons import Button, focus_ring
from freecell.ui.toolkit.widgets.panels import SPACE, grid

_PICTURE_HEIGHT, _WORDS_HEIGHT = 172, 66


class WaitingGames(Dialog):
    title = phrase("Games set aside")

    def __init__(
        self, stage: Stage, games: Sequence[Game], table: TableOptions, go: Go, set_aside: Command
    ) -> None:
        super().__init__(stage)
        self._games, self._go, self._set_aside = games, go, set_aside
        self._pictures = {game.id: Miniature(table) for game in games}
        self._across = 1 if len(games) == 1 else 2
        self.width = 340.0 if len(games) == 1 else 600.0 if games else 440.0

    @property
    def introduction(self) -> str:
        return f"{tr(self.title)}. {self._about()}"

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        used = canvas.paragraph(self._about(), rect, colour=canvas.theme.muted)
        height, room = _PICTURE_HEIGHT + _WORDS_HEIGHT, rect.move(0, used + SPACE)
        places = grid(room, self._across, height, len(self._games))
        for place, game in zip(places, self._games, strict=True):
            self._draw_game(canvas, place, game)
        return places[-1].bottom - rect.y if places else used

    def buttons(self) -> list[Button]:
        return [*self.all_closing([self._set_aside.button()]), self.done_button()]

    def _about(self) -> str:
        if not self._games:
            return tr("No game is waiting. One that is set aside waits here, with no loss.")
        return trn("{count} game is waiting.", "{count} games are waiting.", len(self._games))

    def _draw_game(self, canvas: Canvas, rect: FRect, game: Game) -> None:
        theme = canvas.theme
        name = side_by_side(game_name(game), tr("Strict") * game.strict)
        moves = trn("{count} move", "{count} moves", game.move_count)
        home = sum(game.position.foundations)
        facts = (
            moves,
            duration(game.clock.seconds),
            trn("{count} card home", "{count} cards home", home),
        )
        begun = tr("Begun {date}", date=short_date(date.fromtimestamp(game.started_at or 0)))
        rules = "" if game.rules.is_standard else capitalised(str(game.rules))
        words = spoken.listed(spoken.button(name), *facts, begun, rules)
        take_up = partial(self._take_up, game)
        look = canvas.form.add(Control(key=game.id, rect=rect, spoken=words, activate=take_up))
        if not canvas.pixels(rect).inflate(20, 20).colliderect(canvas.surface.get_clip()):
            return
        canvas.box(rect, mix(theme.raised, theme.text, 0.1 * look.hovered), 10)
        if look.focused:
            focus_ring(canvas, rect, 10)
        felt = FRect(rect.x + 5, rect.y + 5, rect.w - 10, _PICTURE_HEIGHT - 5)
        self._pictures[game.id].draw(canvas, felt, game.position)
        line = FRect(rect.x + 12, felt.bottom + 5, rect.w - 24, 20)
        canvas.text(name, line, LABEL)
        canvas.text(side_by_side(*facts), line.move(0, 19), CAPTION, theme.muted)
        canvas.text(side_by_side(begun, rules), line.move(0, 36), CAPTION, theme.muted)

    def _take_up(self, game: Game) -> None:
        """By its deal, as another window may have played it on since this list was made."""
        if game.number:
            self._go(PlayGame(Game.from_deal(game.number, game.rules)))


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    table = window.view.options
    return WaitingGames(
        window.stage, play.session.waiting_games(), table, window.go, window.commands["set aside"]
    )
