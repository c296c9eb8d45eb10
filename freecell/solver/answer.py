"""What a search is allowed, and what it finds."""

from dataclasses import dataclass
from enum import StrEnum
from math import isnan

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

    def __post_init__(self) -> None:
        for name in ("seconds", "positions", "megabytes"):
            if isnan(getattr(self, name) or 0):
                raise ValueError(f"a limit of {name} must be a number")


class Cancel:
    """Stops the searches that were given it, from any thread."""

    __slots__ = ("flag",)

    def __init__(self) -> None:
        # One byte, so that the kernel can watch it without the GIL.
        self.flag = bytearray(1)

    def set(self) -> None:
        self.flag[0] = 1

    def is_set(self) -> bool:
        return bool(self.flag[0])


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Verdict
    moves: tuple[Move, ...] | None = None
    """A winning line with every move written, the automatic ones too."""
    player_moves: int | None = None
    """The line's length without what safe autoplay would do."""
    positions: int = 0
    """How many positions the search tried the moves of."""
