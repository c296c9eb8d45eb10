"""Giving memory back to the system. Left to itself, glibc keeps most of what has been freed."""

import gc

from freecell.ui.toolkit import native
from freecell.ui.toolkit.lettering import forget_pictures
from freecell.ui.toolkit.screen import Stage

_LARGE_BLOCK = 2**20
_REST_SECONDS = 2.0


def free_large_blocks_at_once() -> None:
    """Otherwise the solver's thread stays as large as its hardest search."""
    native.unmap_blocks_from(_LARGE_BLOCK)


class MemoryTrimmer:
    """Its work takes a few frames' time, so it waits until nothing is moving."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._swept_at = stage, 0.0

    def update(self) -> None:
        stage, feedback = self._stage, self._stage.feedback
        if feedback.is_alert:
            return
        if stage.has_litter:
            # A closed screen leaves its text behind, and a cycle of references to its pictures.
            stage.has_litter = False
            forget_pictures()
            gc.collect()
        elif not self._swept_at < feedback.alert_until < feedback.now - _REST_SECONDS:
            return
        self._swept_at = feedback.now
        native.trim_heap()
