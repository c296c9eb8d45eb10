"""Stepping through the turns of a game on the table, without changing it."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Event, FRect

from freecell.play.game import Game
from freecell.rules.wording import counted
from freecell.ui.canvas import Canvas
from freecell.ui.form import Control, Point
from freecell.ui.screen import Screen
from freecell.ui.speech import sentences
from freecell.ui.table.marks import Marks
from freecell.ui.theme import BAR_HEIGHT, BODY, CAPTION, GAP, HEADING, LABEL, PAD, Colour
from freecell.ui.widgets.buttons import Button, button_row, row_width
from freecell.ui.widgets.choices import sideways
from freecell.ui.widgets.panels import top_bar

if TYPE_CHECKING:
    from freecell.ui.app import App

_PAUSE_BETWEEN_MOVES = 0.55
_CONTROLS_HEIGHT = 44
_COMMENT_HEIGHT = 36
_WIDE = 900


class PlaybackScreen(Screen):
    """Shows `game` up to its cursor. Subclasses draw the track, and comment on the position."""

    keeps_focus = False

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.cursor = 0
        self.playing = False
        self._rested = 0.0

    @property
    def last(self) -> int:
        return self.game.cursor

    def subtitle(self) -> str:
        raise NotImplementedError

    def comment(self) -> tuple[str, Colour]:
        before = self.cursor - 1
        if before < 0:
            return "The start.", self.app.theme.text
        words = sentences.move(self.game.positions[before], self.game.turns[before].move)
        return f"{words}.", self.app.theme.text

    def marks(self) -> Marks:
        return Marks()

    def track_height(self, canvas: Canvas) -> float:
        return 22

    def draw_track(self, canvas: Canvas, rect: FRect) -> None:
        rail = FRect(rect.x, rect.centery + 2, rect.width, 4)
        here = rail.x + rail.width * self.cursor / max(1, self.last)
        canvas.box(rail, canvas.theme.line, 2)
        canvas.box(FRect(rail.x, rail.y, here - rail.x, 4), canvas.theme.accent, 2)
        canvas.dot((here, rail.centery), 7, canvas.theme.accent)

    def extra_buttons(self) -> list[Button]:
        return []

    def go_to(self, cursor: int, *, keep_playing: bool = False) -> None:
        cursor, game = max(0, min(cursor, self.last)), self.game
        self.playing = self.playing and keep_playing and cursor < self.last
        if cursor == self.cursor + 1:
            self.app.view.play(game.positions[self.cursor], game.turns[self.cursor], game.rules)
        if cursor != self.cursor:
            self.cursor, self._rested = cursor, 0.0
            self.app.say(f"{self._counter()}. {self.comment()[0]}")
        self.app.redraw()

    def toggle_playing(self) -> None:
        if not self.playing and self.cursor == self.last:
            self.go_to(0)
        self.playing = not self.playing and self.last > 0

    def update(self, elapsed: float) -> None:
        if self.playing and self.app.top is self and not self.app.view.is_moving:
            self._rested += min(elapsed, 0.1)
            self.app.stay_alert()
            if self._rested >= _PAUSE_BETWEEN_MOVES:
                self.go_to(self.cursor + 1, keep_playing=True)

    def draw(self, canvas: Canvas) -> None:
        window, track_height = canvas.rect, self.track_height(canvas)
        own_row = _COMMENT_HEIGHT if window.width < _WIDE else 0
        panel = FRect(0, 0, window.width, track_height + own_row + _CONTROLS_HEIGHT)
        panel.bottom = window.bottom
        table = FRect(0, BAR_HEIGHT, window.width, panel.top - BAR_HEIGHT)
        self.app.view.draw(canvas, table, self.game.positions[self.cursor], self.marks())
        canvas.fill(panel, canvas.theme.bar)
        row = FRect(0, panel.bottom - _CONTROLS_HEIGHT, window.width, _CONTROLS_HEIGHT)
        free = self._draw_controls(canvas, row)
        if own_row:
            self._draw_comment(canvas, FRect(PAD, row.y - own_row + 4, row.w - 2 * PAD, own_row))
        else:
            self._draw_comment(canvas, FRect(free, row.y, row.w - free - GAP, row.h))
        track = FRect(PAD + 4, panel.y, window.width - 2 * PAD - 8, track_height)

        def scrub(point: Point) -> None:
            self.go_to(round((point[0] - track.x) / track.width * self.last))

        canvas.form.add(
            Control(
                key="track",
                rect=track.inflate(2 * PAD, 0),
                on_press=scrub,
                on_drag=scrub,
                follows_pointer=True,
            )
        )
        self.draw_track(canvas, track)
        self._draw_heading(canvas)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.go_to(self.cursor - event.y)
        elif step := sideways(event):
            self.go_to(self.cursor + step)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_HOME, pygame.K_END):
            self.go_to(0 if event.key == pygame.K_HOME else self.last)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.toggle_playing()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_RETURN:
            self._try_from_here()
        else:
            super().handle(event)

    def _counter(self) -> str:
        return f"Move {self.cursor} of {self.last}"

    def _try_from_here(self) -> None:
        game = self.game
        if not game.positions[self.cursor].is_won:
            practice = Game(game.start, game.rules, game.number, True, par=game.par)
            practice.restore(game.turns[: self.cursor])
            self.app.table.dealer.play(practice)

    def _draw_heading(self, canvas: Canvas) -> None:
        bar = top_bar(canvas)
        back = Button("Back", self.close, "quiet", "back", "Esc")
        x = button_row(canvas, GAP - 2, bar.centery, [back]) + 4
        unwon = not self.game.positions[self.cursor].is_won
        practise = [
            Button(
                "Try from here", self._try_from_here if unwon else None, "primary", shortcut="Enter"
            )
        ]
        right = bar.right - GAP - row_width(canvas, practise)
        x += canvas.text(self.title, FRect(x, 0, right - x, bar.h), HEADING) + PAD
        canvas.text(self.subtitle(), FRect(x, 1, right - x - GAP, bar.h), BODY, canvas.theme.muted)
        button_row(canvas, right, bar.centery, practise)

    def _draw_controls(self, canvas: Canvas, row: FRect) -> float:
        """Returns where the free room starts."""

        def step(label: str, icon: str, key: str, cursor: int) -> Button:
            return Button(label, partial(self.go_to, cursor), "quiet", icon, key, icon_only=True)

        label, icon = ("Pause", "pause") if self.playing else ("Play", "play")
        transport = [
            step("Start", "first", "Home", 0),
            step("Step back", "left", "Left", self.cursor - 1),
            Button(label, self.toggle_playing, "plain", icon, "Space", icon_only=True, key="play"),
            step("Step forward", "right", "Right", self.cursor + 1),
            step("End", "last", "End", self.last),
            *self.extra_buttons(),
        ]
        x = button_row(canvas, GAP, row.centery, transport, 0) + 10
        canvas.text(self._counter(), FRect(x, row.y, 140, row.h), LABEL, canvas.theme.muted)
        return x + canvas.measure(f"Move {self.last} of {self.last}", LABEL) + PAD

    def _draw_comment(self, canvas: Canvas, room: FRect) -> None:
        words, ink = self.comment()
        style = BODY if len(canvas.wrap(words, room.w)) * BODY.line_height <= room.h else CAPTION
        height = len(canvas.wrap(words, room.w, style)) * style.line_height
        canvas.paragraph(words, room.move(0, (room.h - height) / 2), style, ink)


class SolutionScreen(PlaybackScreen):
    title = "Solution"

    def __init__(self, app: "App", solution: Game, went_back: int) -> None:
        super().__init__(app, solution)
        self.playing = True
        self._went_back = went_back

    def subtitle(self) -> str:
        start = f"from {counted(self._went_back, 'move')} back" if self._went_back else "from here"
        return f"A win in {counted(self.last, 'move')}, {start}"
