"""Screens, and the stack that they stand in."""

import pygame
from pygame import Event

from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.feedback import Feedback
from freecell.ui.toolkit.form import Form


class Screen:
    """A layer of the window. Only the top one gets input.

    `draw` paints everything from the screen's state and adds its controls to the form. It runs
    after each key, click and change of hover, and after `redraw()`; it may also run with all
    painting clipped away, just to bring the controls up to date. So it fetches nothing.
    """

    title = ""
    """Marked with `phrase`, or already translated."""
    opaque = True
    """False lets the screen below show through."""
    keeps_focus = True
    """False where Space and the arrows have a job of their own, which a click must not take."""
    insists = False
    """It is unfinished work or a report, so clearing the stage leaves it."""

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.feedback = stage.feedback
        self.form = Form()

    @property
    def is_on_top(self) -> bool:
        return self.stage.top is self

    @property
    def introduction(self) -> str:
        """What is spoken when the screen opens."""
        return tr(self.title)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_scene(self, canvas: Canvas) -> bool:
        """Repaint the moving part alone, and return True, if nothing of the screen lies over it."""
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
        self.stage.remove(self)

    def closed(self) -> None:
        """Called once when the screen has gone, also at exit: stop any background work."""


class Stage:
    """The first screen stays until the player changes."""

    def __init__(self, feedback: Feedback) -> None:
        self.feedback = feedback
        self.screens: list[Screen] = []
        self.has_focus = True
        self.has_litter = False
        """A screen has closed, and its memory is yet to be given back."""

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        if self.screens:
            below = self.top.form
            screen.form.keyboard, screen.form.pointer = below.keyboard, below.pointer
            self.top.interrupt()
        self.screens.append(screen)
        self.feedback.say(screen.introduction)
        self.feedback.redraw()

    def remove(self, screen: Screen) -> None:
        if screen in self.screens[1:]:
            self.screens.remove(screen)
            screen.closed()
            self.has_litter = True
            self.feedback.redraw()

    def empty(self) -> None:
        while self.screens:
            self.screens.pop().closed()

    def clear(self) -> None:
        for screen in self.screens[::-1]:
            if not screen.insists:
                self.remove(screen)
