"""The celebration and the panel after a win."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import pygame
from pygame import Event, FRect, Rect

from freecell.history.records import Record
from freecell.languages.formats import format_duration, win_percent
from freecell.languages.wording import phrase, tr, trn
from freecell.play.difficulty import rating_level
from freecell.play.game import Game, Help
from freecell.rules import DECK, Pile
from freecell.stats.days import result_line
from freecell.stats.grading import SkillTracker
from freecell.stats.summary import Summary, summary_of
from freecell.training import today
from freecell.ui.screens.copying import copy_text
from freecell.ui.screens.names import back_to, game_name, side_by_side
from freecell.ui.screens.requests import (
    PlayGame,
    Request,
)
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.table.art.celebration import Celebration
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Screen
from freecell.ui.toolkit.theme import (
    BAR_HEIGHT,
    BODY,
    CONTROL_HEIGHT,
    DISPLAY,
    GAP,
    HEADING,
    PAD,
    mix,
)
from freecell.ui.toolkit.widgets.buttons import Button, button, button_row, row_width
from freecell.ui.toolkit.widgets.panels import cut_top, floating_panel

_PANEL_DELAY = 1.0
_WIDTH, _MARGIN = 440, 28
_HARD_RATING, _SHORTEST_STREAK = 5.5, 3
_MILESTONES = (10, 25, 50, 100, 250, 500)


def what_was_special(game: Game, summary: Summary) -> Iterator[tuple[str, str]]:
    """Each with its icon, the rarest first."""
    if game.practice:
        yield "learn", tr("Practice does not count")
        return
    won, seconds = summary.won, round(game.clock.seconds, 3)
    if won == 1:
        yield "star", tr("Your first win")
    if won in _MILESTONES or won % 1000 == 0:
        yield "star", trn("That makes {count} win", "That makes {count} wins", won)
    streak = summary.current_streak
    if streak >= summary.best_streak > 1:
        yield (
            "flame",
            trn(
                "{count} win in a row, your best streak",
                "{count} wins in a row, your best streak",
                streak,
            ),
        )
    if won > 1 and Help.HINT not in game.help and seconds <= (summary.best_seconds or 0):
        yield "clock", tr("Your fastest win yet")
    if won > 1 and game.is_unaided and seconds == summary.best_unaided_seconds:
        yield "clock", tr("Your fastest unaided win yet")
    if game.par and game.move_count <= game.par and game.is_unaided:
        yield "target", tr("No more moves than the solver needed")
    if game.daily and not game.late:
        days = summary.daily_streak
        yield (
            "calendar",
            trn(
                "The daily deal, {count} day running", "The daily deal, {count} days running", days
            ),
        )
    if game.rating and game.rating >= _HARD_RATING:
        yield "trophy", tr("A hard deal: {level} of 10", level=rating_level(game.rating))
    if game.is_unaided and summary.unaided_streak >= _SHORTEST_STREAK:
        yield "flame", tr("{count} unaided in a row", count=summary.unaided_streak)
    if streak >= _SHORTEST_STREAK:
        yield "flame", trn("{count} win in a row", "{count} wins in a row", streak)
    if game.is_unaided:
        yield "check", tr("At the first try, with no help")


class WinPanel(Screen):
    """It waits for the last cards to go home. Any key or click skips straight to it."""

    title = phrase("You won!")
    opaque = False

    def __init__(self, window: Window, play: Play, records: Records) -> None:
        super().__init__(window.stage)
        self._view, self._commands, self._go = window.view, window.commands, window.go
        game = self._game = play.session.game
        self._skills: SkillTracker = records.skills()
        self._summary = summary_of(records.store, game.rules)
        self._parked, self._copied = play.session.parked, ""
        self._is_todays = today.awaits_review(records.store, game.id)
        self._upcoming = play.dealer.upcoming()
        """The next deal, for a player who takes them in order."""
        self.form.focus = self._buttons()[0].key
        self._show: Celebration | None = None
        self._seconds: float | None = None
        """Since the last card landed."""
        self._is_up = False

    @property
    def introduction(self) -> str:
        special = next(what_was_special(self._game, self._summary), ("", ""))[1]
        return f"{tr(self.title)} {spoken.listed(self._result(), special, self._standing())}"

    def update(self, elapsed: float) -> None:
        view = self._view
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
            with canvas.measuring():
                height = self._draw_panel(canvas, FRect(0, 0, _WIDTH, 0))
            panel = FRect(0, 0, _WIDTH, height)
            panel.center = canvas.rect.center
            floating_panel(canvas, panel, 18)
            self._draw_panel(canvas, panel)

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

    def handle(self, event: Event) -> None:
        onward = self._buttons()[0].action
        if event.type == pygame.KEYDOWN and event.key in CONFIRM_KEYS and onward:
            onward()
        else:
            super().handle(event)

    def interrupt(self) -> None:
        super().interrupt()
        self._skip()

    def closed(self) -> None:
        self._skip()

    def _draw_panel(self, canvas: Canvas, panel: FRect) -> float:
        """Returns the height."""
        theme, rest = canvas.theme, panel.inflate(-2 * _MARGIN, -2 * _MARGIN + 8)
        line, rest = cut_top(rest, 48)
        canvas.text(tr(self.title), line, DISPLAY, align="centre")
        line, rest = cut_top(rest, 24, PAD)
        canvas.text(self._result(), line, BODY, theme.muted, "centre")
        for icon, words in islice(what_was_special(self._game, self._summary), 1):
            line, rest = cut_top(rest, 44, 12)
            width = min(line.w - 44, canvas.measure(words, HEADING) + 1)
            canvas.box(line, mix(theme.panel, theme.accent, 0.13), 22)
            canvas.icon(icon, (line.centerx - width / 2 - 4, line.centery), theme.accent, 22)
            place = FRect(line.centerx - width / 2 + 15, line.y, width, line.h)
            canvas.text(words, place, HEADING, theme.accent)
        if standing := self._standing():
            rest = cut_top(
                rest, canvas.paragraph(standing, rest, BODY, theme.muted, "centre"), PAD
            )[1]
        onward, *others = self._buttons()
        line, rest = cut_top(rest, CONTROL_HEIGHT + 10, GAP)
        button(canvas, line, onward)
        line = cut_top(rest, CONTROL_HEIGHT)[0]
        button_row(canvas, line.centerx - row_width(canvas, others) / 2, line.centery, others)
        shut = Button("shut", tr("Close"), self.close, "quiet", "close", "Esc", icon_only=True)
        button(canvas, FRect(panel.right - 44, panel.y + 10, 34, 34), shut)
        return line.bottom + PAD - panel.y

    def _buttons(self) -> list[Button]:
        """The first is the obvious next step."""
        onward = self._commands["new"].button(kind="quiet")
        if self._upcoming:
            onward = onward._replace(label=tr("On to #{deal:d}", deal=self._upcoming))
        if parked := self._parked:
            onward = Button("back", back_to(parked), partial(self._go, PlayGame(parked)))
        buttons = [onward, self._commands["review"].button(kind="quiet", icon="review")]
        buttons = buttons[::-1] if self._is_todays else buttons
        if self._game.daily:
            label = self._copied or tr("Copy result")
            buttons.append(Button("copy", label, self._copy, "quiet", "copy"))
        return [buttons[0]._replace(kind="primary"), *buttons[1:]]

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

    def _result(self) -> str:
        game = self._game
        moves = trn("{count} move", "{count} moves", game.move_count)
        return side_by_side(game_name(game), format_duration(game.clock.seconds), moves)

    def _standing(self) -> str:
        if self._game.practice:
            return ""
        won, played = self._summary.won, self._summary.played
        rate = win_percent(self._summary.win_rate)
        words = tr("Win rate {rate}: {won} of {played}.", rate=rate, won=won, played=played)
        return f"{words}\n{self._skills.worth(self._game)}".strip()


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return WinPanel(window, play, records)
