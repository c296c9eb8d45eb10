"""Stepping through the turns of a game on the table, without changing it."""

from functools import partial

import pygame
from pygame import Event, FRect

from freecell.languages.wording import tr
from freecell.play.game import Game
from freecell.ui.screens.commentary import Comment, back_button, divide, draw_comment, draw_heading
from freecell.ui.screens.requests import Go, PlayGame
from freecell.ui.table.marks import Marks, Notes
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS, Control, Point
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import GAP, LABEL, PAD
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width
from freecell.ui.toolkit.widgets.choices import sideways

_PAUSE_BETWEEN_MOVES = 0.55
CONTROLS_HEIGHT = 42


def foot_height(canvas: Canvas) -> float:
    """The same on each screen of a review, so that the cards keep their size."""
    return CONTROLS_HEIGHT + max(44, min(116, (canvas.rect.height - 260) * 0.2))


class PlaybackScreen(Screen):
    """Shows the turns of `game`. Subclasses comment on the position."""

    keeps_focus = False

    def __init__(self, stage: Stage, view: TableView, game: Game, go: Go) -> None:
        super().__init__(stage)
        self.view, self.game, self.go = view, game, go
        self.cursor = 0
        self.playing = False
        self._rested = 0.0

    @property
    def last(self) -> int:
        return len(self.game.turns)

    def subtitle(self, *, is_wide: bool) -> str:
        raise NotImplementedError

    def comment(self) -> Comment:
        raise NotImplementedError

    def notes(self) -> Notes:
        raise NotImplementedError

    def draw_track(self, canvas: Canvas, rect: FRect) -> None:
        rail = FRect(rect.x, rect.centery + 2, rect.width, 4)
        here = rail.x + rail.width * self.cursor / max(1, self.last)
        canvas.box(rail, canvas.theme.line, 2)
        canvas.box(FRect(rail.x, rail.y, here - rail.x, 4), canvas.theme.accent, 2)
        canvas.dot((here, rail.centery), 7, canvas.theme.accent)

    def draw_side(self, canvas: Canvas, rect: FRect) -> None:
        """Use the room under the comment, where there is a side panel."""

    def top_buttons(self, *, is_wide: bool) -> list[Button]:
        label = tr("Practise from here") if is_wide else tr("Practise")
        action = None if self.game.positions[self.cursor].is_won else self._practise
        return [Button("practise", label, action, shortcut="Enter")]

    def extra_transport(self) -> list[Button]:
        return []

    def go_to(self, cursor: int, *, keep_playing: bool = False) -> None:
        cursor, game = max(0, min(cursor, self.last)), self.game
        self.playing = self.playing and keep_playing and cursor < self.last
        if cursor == self.cursor + 1:
            self.view.play(game.positions[self.cursor], game.turns[self.cursor], game.rules)
        if cursor != self.cursor:
            self.cursor, self._rested = cursor, 0.0
            self.feedback.say(str(self.comment()))
        self.feedback.redraw()

    def toggle_playing(self) -> None:
        if not self.playing and self.cursor == self.last:
            self.go_to(0)
        self.playing = not self.playing and self.last > 0

    def update(self, elapsed: float) -> None:
        if self.playing and self.is_on_top and not self.view.is_moving:
            self._rested += min(elapsed, 0.1)
            self.feedback.stay_alert()
            if self._rested >= _PAUSE_BETWEEN_MOVES:
                self.go_to(self.cursor + 1, keep_playing=True)

    def draw(self, canvas: Canvas) -> None:
        rooms, comment = divide(canvas, foot_height(canvas)), self.comment()
        foot, is_wide = rooms.foot, rooms.is_wide
        self.draw_scene(canvas)
        canvas.fill(foot, canvas.theme.bar)
        row = FRect(GAP, foot.bottom - CONTROLS_HEIGHT, foot.w - 2 * GAP, CONTROLS_HEIGHT)
        side = draw_comment(canvas, rooms, comment, row)
        if not is_wide:
            row.width -= row_width(canvas, [spec._replace(icon="") for spec in comment.buttons], 6)
        self._draw_transport(canvas, row)
        track = FRect(PAD + 4, foot.y, foot.w - 2 * PAD - 8, foot.h - CONTROLS_HEIGHT)

        def scrub(point: Point) -> None:
            self.go_to(round((point[0] - track.x) / track.width * self.last))

        reach = track.inflate(2 * PAD, 0)
        canvas.form.add(
            Control(key="track", rect=reach, on_press=scrub, on_drag=scrub, follows_pointer=True)
        )
        self.draw_track(canvas, track)
        if is_wide:
            self.draw_side(canvas, side)
        back, buttons = back_button(self.close, is_wide=is_wide), self.top_buttons(is_wide=is_wide)
        draw_heading(canvas, back, tr(self.title), self.subtitle(is_wide=is_wide), buttons)

    def draw_scene(self, canvas: Canvas) -> bool:
        table = divide(canvas, foot_height(canvas)).table
        self.view.draw(canvas, table, self.game.positions[self.cursor], Marks(notes=self.notes()))
        return self.form.hovered is None

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEWHEEL:
            self.go_to(self.cursor - event.y)
        elif step := sideways(event):
            self.go_to(self.cursor + step)
        elif key in (pygame.K_HOME, pygame.K_END):
            self.go_to(0 if key == pygame.K_HOME else self.last)
        elif key == pygame.K_SPACE:
            self.toggle_playing()
        elif key in CONFIRM_KEYS:
            self._practise()
        else:
            super().handle(event)

    def _practise(self) -> None:
        game = self.game
        if not game.positions[self.cursor].is_won:
            practice = Game(game.start, game.rules, game.number, True, par=game.par)
            practice.restore(game.turns[: self.cursor])
            self.go(PlayGame(practice))

    def _draw_transport(self, canvas: Canvas, row: FRect) -> None:
        def step(label: str, icon: str, key: str, cursor: int) -> Button:
            return Button(icon, label, partial(self.go_to, cursor), "quiet", icon, key, True)

        label, icon = (tr("Pause"), "pause") if self.playing else (tr("Play##a recording"), "play")
        transport = [
            step(tr("Start##of a recording"), "first", "Home", 0),
            step(tr("Step back"), "left", "Left", self.cursor - 1),
            Button("play", label, self.toggle_playing, "plain", icon, "Space", icon_only=True),
            step(tr("Step forward"), "right", "Right", self.cursor + 1),
            step(tr("End##of a recording"), "last", "End", self.last),
            *self.extra_transport(),
        ]
        x = button_row(canvas, row.x, row.centery, transport, 0) + 10
        counter = tr("{number} of {total}", number=self.cursor, total=self.last)
        if canvas.measure(counter, LABEL) + GAP <= row.right - x:
            canvas.text(counter, FRect(x, row.y, row.right - x, row.h), LABEL, canvas.theme.muted)
