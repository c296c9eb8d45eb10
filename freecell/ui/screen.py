"""What the loop needs from anything that it shows."""

from typing import TYPE_CHECKING

import pygame
from pygame import Event

from freecell.ui.canvas import Canvas
from freecell.ui.form import Form

if TYPE_CHECKING:
    from freecell.ui.app import App


class Screen:
    """A layer of the window. Only the top one gets input.

    `draw` paints everything from the screen's state and adds its controls to the form. It runs
    after each key, click and change of hover, and after `app.redraw()`; it may also run with
    all painting clipped away, just to bring the controls up to date.
    """

    title = ""
    opaque = True
    """False lets the screen below show through."""
    keeps_focus = True
    """False where Space and the arrows have a job of their own, which a click must not take."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.form = Form()

    @property
    def introduction(self) -> str:
        """What is spoken when the screen opens."""
        return self.title

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_cards(self, canvas: Canvas) -> bool:
        """Repaint the table alone, and return True, if nothing of the screen lies over it."""
        return False

    def update(self, elapsed: float) -> None:
        """Called on every pass of the loop, for every open screen, with the seconds gone by."""

    def intercept(self, event: Event) -> bool:
        """Return True to keep a key or a click from the controls."""
        return False

    def handle(self, event: Event) -> None:
        """An event that no control used. Mouse events have `pos` in pixels, `point` in units."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.close()

    def interrupt(self) -> None:
        """The window lost focus or changed size, or another screen came on top."""
        self.form.release()

    def close(self) -> None:
        self.app.remove(self)

    def closed(self) -> None:
        """Called once when the screen has gone, also at exit: stop any background work."""
