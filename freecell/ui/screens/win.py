"""The celebration and the panel after a win."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Event, FRect, Rect

from freecell.coach.retries import LineEnd, find_line_ends
from freecell.coach.verdicts import Verdicts
from freecell.coach.worker import Job, Priority
from freecell.history.records import Record
from freecell.languages.formats import format_duration, number, win_percent
from freecell.languages.wording import phrase, tr, trn
from freecell.play.difficulty import describe_rating
from freecell.play.game import Game, Help
from freecell.rules import DECK, MAX_DEAL, Pile
from freecell.stats.days import result_line
from freecell.stats.grading import SkillTracker
from freecell.stats.summary import Summary, summary_of
from freecell.ui.screens.copying import copy_text
from freecell.ui.screens.names import back_to, dead_ends_and_hints, game_name, side_by_side
from freecell.ui.screens.requests import (
    PlayGame,
    Request,
)
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.table.art.celebration import Celebration
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Screen
from freecell.ui.toolkit.theme import (
    BAR_HEIGHT,
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    DISPLAY,
    GAP,
    LABEL,
    TAG,
)
from freecell.ui.toolkit.widgets.buttons import Button, button

_PANEL_DELAY = 1.0
_TILE_HEIGHT = 78


class _Figure(NamedTuple):
    label: str
    value: str
    note: str
    record: str = ""
    """Shown instead of the note."""


class WinPanel(Dialog):
    """It waits for the last cards to go home. Any key or click skips straight to it."""

    title = phrase("You won!")
    width = 420
    dims = False

    def __init__(self, window: Window, play: Play, summary: Summary, skills: SkillTracker) -> None:
        super().__init__(window.stage)
        self._skills = skills
        self._view, self._commands, self._go = window.view, window.commands, window.go
        game = self._game = play.session.game
        self._parked, self._summary, self._copied = play.session.parked, summary, ""
        self._upcoming = play.dealer.upcoming()
        """The next deal, for a player who takes them in order."""
        self.form.focus = "back" if self._parked else "new"
        self._ends: Job[tuple[LineEnd, ...]] | None = None
        """How the lines that were taken back ended, if there were any."""
        if game.branches:
            work = find_line_ends(Verdicts(game.rules), game.start, game.lines())
            self._ends = play.worker.submit(work, Priority.REVIEW)
        self._show: Celebration | None = None
        self._seconds: float | None = None
        """Since the last card landed."""
        self._is_up = False
        self._shown_subtitle = ""

    @property
    def introduction(self) -> str:
        figures = ". ".join(f"{label} {value}" for label, value, *_ in self._tiles())
        return f"{tr(self.title)} {figures}. {self._subtitle()}. {self._worth}".strip()

    @property
    def _worth(self) -> str:
        return self._skills.worth(self._game)

    def update(self, elapsed: float) -> None:
        view = self._view
        if (subtitle := self._subtitle()) != self._shown_subtitle:
            self._shown_subtitle = subtitle
            self.feedback.redraw()
        if self._seconds is None and not view.is_moving:
            self._seconds = 0.0
            self.feedback.sounds.play("win")
            if view.sprites.pace and not self._is_up:
                origins = {card: view.layout.slots[Pile.foundation(card.suit)] for card in DECK}
                self._show = Celebration(Rect(view.layout.area), origins, view.pictures.face)
                view.cards_hidden = True
            else:
                self._skip()
        elif self._show and self._seconds is not None:
            self._seconds += min(elapsed, 0.1)
            self._is_up = self._seconds >= _PANEL_DELAY
            if self._seconds >= self._show.duration:
                self._skip()
            self.feedback.stay_alert()
            self.feedback.redraw()

    def draw(self, canvas: Canvas) -> None:
        if self._show and self._seconds is not None and canvas.surface.get_clip():
            drawn = canvas.surface.get_clip()
            canvas.surface.set_clip(self._view.layout.area)
            self._show.draw(canvas.surface, self._seconds)
            canvas.surface.set_clip(drawn)
        if self._is_up:
            super().draw(canvas)

    def intercept(self, event: Event) -> bool:
        if event.type not in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            return False
        was_up = self._is_up
        self._skip()
        if event.type == pygame.KEYDOWN and self._commands.run_shortcut(event):
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.point[1] < BAR_HEIGHT:
            self.close()  # The toolbar is not dimmed, so it must work.
            self.stage.top.form.handle(event)
            return True
        return not was_up

    def interrupt(self) -> None:
        super().interrupt()
        self._skip()

    def closed(self) -> None:
        self._skip()

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme = canvas.theme
        above = canvas.paragraph(self._subtitle(), rect.move(0, -3.5), BODY, theme.muted) + 7
        if worth := self._worth:
            above += canvas.paragraph(worth, rect.move(0, above - 10), BODY, theme.accent)
        top, width = rect.y + above, (rect.width - GAP) / 2
        tiles = self._tiles()
        for index, (label, value, note, record) in enumerate(tiles):
            row, column = divmod(index, 2)
            x, y = rect.x + column * (width + GAP), top + row * (_TILE_HEIGHT + GAP)
            canvas.box(FRect(x, y, width, _TILE_HEIGHT), theme.raised, 10)
            heading = FRect(x + 14, y + 8, width - 28, 20)
            canvas.text(label, heading, LABEL, theme.muted)
            ink, style = (theme.accent, TAG) if record else (theme.muted, CAPTION)
            canvas.text(record or note, heading, style, ink, "right")
            canvas.text(value, FRect(x + 14, y + 28, width - 28, 44), DISPLAY)
        height = above + len(tiles) // 2 * (_TILE_HEIGHT + GAP)
        if not (others := self._other_buttons()):
            return height - GAP
        for spec, place in zip(others, (0, 1), strict=False):
            corner = rect.x + place * (width + GAP), rect.y + height
            wide = width if len(others) > 1 else rect.width
            button(canvas, FRect(corner, (wide, CONTROL_HEIGHT)), spec)
        return height + CONTROL_HEIGHT

    def buttons(self) -> list[Button]:
        commands = self._commands
        onward = commands["new"].button(kind="primary")
        if self._upcoming:
            onward = onward._replace(label=tr("On to #{deal:d}", deal=self._upcoming))
        if parked := self._parked:
            onward = Button("back", back_to(parked), partial(self._go, PlayGame(parked)), "primary")
        review = commands["review"].button(label=tr("Review"))
        return [review, commands["statistics"].button(), onward]

    def _other_buttons(self) -> list[Button]:
        game = self._game
        if game.practice or not game.number:
            return []
        again = Button("again", tr("Play it again"), self._playing(game.number), icon="restart")
        following = game.number % MAX_DEAL + 1
        if game.daily:
            return [
                again,
                Button("copy", self._copied or tr("Copy result"), self._copy, icon="copy"),
            ]
        if following == self._upcoming:
            return [again]
        return [again, Button("next", tr("Next deal"), self._playing(following), icon="right")]

    def _playing(self, number: int) -> Action:
        return lambda: self._go(PlayGame(Game.from_deal(number, self._game.rules)))

    def _copy(self) -> None:
        if problem := copy_text(result_line(Record.of(self._game))):
            self.stage.push(Message(self.stage, tr("Nothing was copied"), problem))
        else:
            self._copied = tr("Copied")

    def _skip(self) -> None:
        self._show, self._is_up = None, True
        self._view.cards_hidden = False
        self._view.catch_up()
        self.feedback.redraw()

    def _subtitle(self) -> str:
        game, parts = self._game, [game_name(self._game)]
        if game.practice:
            parts.append(tr("not counted"))
        elif game.rating is not None:
            parts.append(describe_rating(game.rating))
        parts += [tr("strict")] * game.strict + [tr("seen before")] * game.seen_before
        if game.is_unaided:
            run = self._summary.unaided_streak
            parts.append(tr("{count} unaided in a row", count=run) if run > 1 else tr("unaided"))
        ends = self._ends and self._ends.result
        parts += dead_ends_and_hints(sum(end.is_dead_end for end in ends or ()), game.hints)
        if game.late:
            parts.append(tr("played late"))
        elif game.daily:
            days = self._summary.daily_streak
            parts.append(trn("{count} day running", "{count} days running", days))
        return side_by_side(*parts)

    def _tiles(self) -> list[_Figure]:
        game, summary = self._game, self._summary
        counts = not game.practice and summary.won > 1
        fastest = (
            counts
            and Help.HINT not in game.help
            and round(game.clock.seconds, 3) <= (summary.best_seconds or 0)
        )
        record = tr("Best yet") if fastest else ""
        is_best_unaided = round(game.clock.seconds, 3) == summary.best_unaided_seconds
        if counts and not fastest and game.is_unaided and is_best_unaided:
            record = tr("Best unaided")
        par = tr("par {par}", par=game.par) if game.par else ""
        tiles = [
            _Figure(tr("Time"), format_duration(game.clock.seconds), "", record),
            _Figure(tr("Moves"), str(game.move_count), par),
        ]
        if game.practice:
            return tiles
        longest = counts and summary.current_streak >= summary.best_streak > 1
        best = tr("best {best}", best=summary.best_streak)
        share = tr("{won} of {played}", won=summary.won, played=summary.played)
        return [
            *tiles,
            _Figure(
                tr("Streak"),
                number(summary.current_streak),
                best,
                tr("Best yet") if longest else "",
            ),
            _Figure(tr("Win rate"), win_percent(summary.win_rate), share),
        ]


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return WinPanel(
        window, play, summary_of(records.store, play.session.game.rules), records.skills()
    )
