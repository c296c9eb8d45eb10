"""Slow work on the history, in a thread with a store of its own, so the window stays alive."""

import math
from collections.abc import Callable
from threading import Thread
from typing import TYPE_CHECKING, Generic, TypeVar

from pygame import FRect

from freecell.stats.errors import HistoryError
from freecell.stats.maintenance import checked_store
from freecell.stats.store import Store
from freecell.ui.canvas import Canvas
from freecell.ui.dialogs.message import Message
from freecell.ui.screen import Screen
from freecell.ui.statistics.cards import cut_left, cut_top
from freecell.ui.theme import HEADING
from freecell.ui.widgets.panels import floating_panel

if TYPE_CHECKING:
    from freecell.ui.app import App

T = TypeVar("T")
# Work that ends sooner than this shows no panel, which would only flash.
_PATIENCE = 0.2


class Task(Thread, Generic[T]):
    """Starts at once. Lighter to import than `concurrent.futures`."""

    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self._error: Exception | None = None
        self.start()

    def run(self) -> None:
        try:
            self._value = self._work()
        except Exception as error:
            self._error = error

    def result(self) -> T:
        self.join()
        if self._error:
            raise self._error
        return self._value


class Working(Screen, Generic[T]):
    """Stays on top until the work ends, then hands over its result or its HistoryError."""

    opaque = False

    def __init__(
        self,
        app: "App",
        title: str,
        work: Callable[[Store], T],
        done: Callable[[T], object],
        failed: Callable[[HistoryError], object],
    ) -> None:
        super().__init__(app)
        self.title, self._done, self._failed = title, done, failed
        self._age = 0.0
        self._notices: list[str] = []

        def run() -> T:
            with checked_store(app.store.folder) as store:
                if store.database.problem is None:
                    self._notices = store.take_notices()
                return work(store)

        self._task = Task(run)

    def update(self, elapsed: float) -> None:
        self.app.stay_alert()
        frame, self._age = int(self._age * 20), self._age + elapsed
        if self._task.is_alive():
            if frame != int(self._age * 20):
                self.app.redraw()
            return
        self.app.remove(self)
        self.app.store.poll()
        try:
            result = self._task.result()
        except HistoryError as error:
            self._failed(error)
        else:
            self._done(result)
        for notice in self._notices:
            self.app.push(Message(self.app, "Your history", notice))

    def draw(self, canvas: Canvas) -> None:
        if self._age < _PATIENCE:
            return
        panel = FRect(0, 0, 320, 104)
        panel.center = canvas.rect.center
        floating_panel(canvas, panel)
        words, rest = cut_top(panel.inflate(-48, -40), 30, 16)
        canvas.text(f"{self.title}…", words, HEADING)
        track, _ = cut_top(rest, 6)
        runner, spare = cut_left(track, 70)
        canvas.box(track, canvas.theme.raised, 3)
        swing = (1 - math.cos(3 * self._age)) / 2
        canvas.box(runner.move(spare.width * swing, 0), canvas.theme.accent, 3)

    def close(self) -> None:
        """Escape does nothing: the work is one transaction, and soon over."""

    def closed(self) -> None:
        self._task.join()
