"""The three ways to answer the player: a new frame, a sound, and speech."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from math import inf
from typing import Any

from pygame import FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.sound import Sounds


class Voice:
    def __init__(self) -> None:
        self.is_on = False
        self._context: Any = None
        self._backend: Any = None

    def connect(self) -> str | None:
        """Returns what stands in the way, if anything does."""
        if self._backend is None:
            try:
                self._context = import_module("prism").Context()
                self._backend = self._context.create_best()
            except ImportError:
                return tr("Speech needs the optional “speech” extra, which is not installed.")
            except Exception:  # Each platform's reader fails in its own way.
                return tr("No screen reader or speech service is running.")
        return None

    def say(self, sentence: str, *, interrupt: bool) -> None:
        if self.is_on and self._backend is not None:
            with suppress(Exception):  # A reader that has quit must not end the game.
                self._backend.output(sentence, interrupt)


class Feedback:
    def __init__(self, now: float) -> None:
        self.now = self.alert_until = self.spoke_at = now
        self.wake_at = inf
        """When the loop must next run, even if nothing happens."""
        self.sounds = Sounds()
        self.voice = Voice()
        self.wants_frame = self.controls_are_stale = True
        self.scene_has_moved = False
        self.patches: list[Callable[[Canvas], FRect]] = []

    @property
    def is_alert(self) -> bool:
        return self.now < self.alert_until

    def say(self, sentence: str, *, interrupt: bool = True) -> None:
        if sentence:
            self.voice.say(sentence, interrupt=interrupt)
            self.spoke_at = self.now

    def redraw(self) -> None:
        self.wants_frame = self.controls_are_stale = True

    def redraw_scene(self) -> None:
        """Only what `Screen.draw_scene` paints has changed."""
        self.scene_has_moved = True

    def patch(self, paint: Callable[[Canvas], FRect]) -> None:
        """Repaint one small part, so that a ticking clock does not cost a whole frame.

        `paint` returns the area that it changed.
        """
        self.patches.append(paint)

    def stay_alert(self, seconds: float = 0.1) -> None:
        """Keep the loop quick for a moment, as when a background answer is expected."""
        self.alert_until = max(self.alert_until, self.now + seconds)

    def wake_in(self, seconds: float) -> None:
        """Run the loop by then. Ask again on each pass, since any pass forgets it."""
        self.wake_at = min(self.wake_at, self.now + seconds)
