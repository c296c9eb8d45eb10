"""Slow work on the history, in a thread with a store of its own, so the window stays alive."""

import math
from collections.abc import Callable
from typing import Generic

from pygame import FRect

from freecell.history.errors import HistoryError
from freecell.history.store import Store, checked_store
from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.task import T, Task
from freecell.ui.toolkit.theme import HEADING
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top, floating_panel

# Work that ends sooner than this shows no panel, which would only flash.
_PATIENCE = 0.2


class Working(Screen, Generic[T]):
    """Stays on top until the work ends, then hands over its result or its HistoryError."""

    opaque = False
    insists = True

    def __init__(
        self,
        stage: Stage,
        own_store: Store,
        title: str,
        work: Callable[[Store], T],
        done: Callable[[T], object] = lambda result: None,
        failed: Callable[[HistoryError], object] | None = None,
    ) -> None:
        super().__init__(stage)
        self._store = own_store
        self.title, self._done, self._failed = title, done, failed or self._report
        self._age = 0.0
        self._notices: list[str] = []

        unsaved = list(own_store.unsaved)

        def run() -> T:
            with checked_store(own_store.folder) as store:
                store.add(unsaved)
                if store.problem is None:
                    self._notices = store.notices.take()
                return work(store)

        self._task = Task(run)

    def update(self, elapsed: float) -> None:
        self.feedback.stay_alert()
        frame, self._age = int(self._age * 20), self._age + elapsed
        if self._task.is_alive():
            if frame != int(self._age * 20):
                self.feedback.redraw()
            return
        self.stage.remove(self)
        self._store.note_change()
        self._store.poll()
        try:
            result = self._task.result()
        except HistoryError as error:
            self._failed(error)
        else:
            self._done(result)
        for notice in self._notices:
            self.stage.push(Message(self.stage, tr("About your history"), notice))

    def _report(self, error: HistoryError) -> None:
        self.stage.push(Message(self.stage, tr("Nothing was changed"), str(error)))

    def draw(self, canvas: Canvas) -> None:
        if self._age < _PATIENCE:
            return
        panel = FRect(0, 0, 320, 104)
        panel.center = canvas.rect.center
        floating_panel(canvas, panel)
        words, rest = cut_top(panel.inflate(-48, -40), 30, 16)
        canvas.text(self.title, words, HEADING)
        track, _ = cut_top(rest, 6)
        runner, spare = cut_left(track, 70)
        canvas.box(track, canvas.theme.raised, 3)
        swing = (1 - math.cos(3 * self._age)) / 2
        canvas.box(runner.move(spare.width * swing, 0), canvas.theme.accent, 3)

    def close(self) -> None:
        """Escape does nothing: the work is one transaction, and soon over."""

    def closed(self) -> None:
        self._task.join()
