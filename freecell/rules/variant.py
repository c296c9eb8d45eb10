"""The points on which the published rules of FreeCell disagree."""

from dataclasses import dataclass
from enum import StrEnum

MAX_CELLS = 6


class GroupMoves(StrEnum):
    DOUBLING = "doubling"
    ADDITIVE = "additive"
    SINGLE = "single"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One variant of the game. `Rules()` is standard FreeCell."""

    cells: int = 4
    group_moves: GroupMoves = GroupMoves.DOUBLING
    take_back: bool = False
    kings_only: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.cells <= MAX_CELLS:
            raise ValueError(f"free cells must be from 0 to {MAX_CELLS}, not {self.cells}")
        object.__setattr__(self, "group_moves", GroupMoves(self.group_moves))

    @property
    def is_standard(self) -> bool:
        """Group moves are only a shorthand, so they never make it another game."""
        return self.cells == 4 and not self.take_back and not self.kings_only

    def group_limit(self, empty_cells: int, empty_columns: int) -> int:
        """How many cards can move at once. `empty_columns` leaves out the destination."""
        if self.group_moves is GroupMoves.SINGLE:
            return 1
        if self.kings_only:
            return 1 + empty_cells
        if self.group_moves is GroupMoves.ADDITIVE:
            return 1 + empty_cells + empty_columns
        return (1 + empty_cells) << empty_columns

    def __str__(self) -> str:
        if self.is_standard:
            return "standard rules"
        parts = [f"{self.cells or 'no'} free cell{'' if self.cells == 1 else 's'}"]
        parts += ["kings only"] * self.kings_only + ["take-back"] * self.take_back
        return ", ".join(parts)


STANDARD = Rules()
