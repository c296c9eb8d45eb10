"""What the coach is showing. It is apart from the coach, so the window opens without the solver."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from freecell.languages.wording import phrase
from freecell.rules import Move, Turn
from freecell.ui.table.marks import NO_NOTES, Notes
from freecell.ui.toolkit.theme import Tone
from freecell.ui.toolkit.widgets.notice import Notice


class Light(Enum):
    THINKING = auto()
    WINNABLE = auto()
    LOST = auto()
    UNKNOWN = auto()


LIGHTS: dict[Light, tuple[str, Tone, str]] = {
    Light.THINKING: (phrase("Thinking"), "muted", "clock"),
    Light.WINNABLE: (phrase("Winnable"), "good", "check"),
    Light.LOST: (phrase("Lost##a position that cannot be won"), "bad", "close"),
    Light.UNKNOWN: (phrase("Unknown"), "accent", "question"),
}


class CoachMessage(NamedTuple):
    """What the coach has to show about one position."""

    notice: Notice | None = None
    notes: Notes = NO_NOTES
    next_move: Move | None = None
    """Of a plan, once it is showing."""
    is_lost: bool = False


class Coaching(Protocol):
    """The coach, as the game's screen sees it."""

    @property
    def said(self) -> CoachMessage: ...

    @property
    def light(self) -> Light: ...

    def turn_for(self, move: Move) -> Turn: ...

    def hint(self) -> None: ...

    def read_deal(self) -> None: ...

    def play_hint(self) -> None: ...

    def rewind(self) -> None: ...

    def watch_solution(self) -> None: ...

    def dismiss(self) -> None: ...

    def update(self) -> None: ...


class LazyCoach:
    """Loads the coach when it is first needed."""

    def __init__(self, load: Callable[[], Coaching]) -> None:
        self._load = load
        self.loaded: Coaching | None = None

    @property
    def view(self) -> Coaching:
        self.loaded = self.loaded or self._load()
        return self.loaded

    @property
    def said(self) -> CoachMessage:
        return self.loaded.said if self.loaded else CoachMessage()
