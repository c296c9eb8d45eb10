"""What a search is allowed, and what it finds."""

from dataclasses import dataclass
from enum import StrEnum

from freecell.rules import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """A search stops at whichever comes first. Only `seconds` makes its answer vary."""

    seconds: float | None = None
    positions: int | None = None
    megabytes: int = 512


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Verdict
    moves: tuple[Move, ...] | None = None
    """A winning line with every move written, the automatic ones too."""
    player_moves: int | None = None
    """The line's length without what safe autoplay would do."""
    positions: int = 0
    """How many positions the search looked at."""
