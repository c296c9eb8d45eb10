"""How hard a deal is."""

from enum import StrEnum


class Difficulty(StrEnum):
    """A grade by the fewest free cells that win the deal.

    >>> [Difficulty.from_cells(cells).value for cells in range(6)]
    ['easy', 'easy', 'medium', 'hard', 'expert', 'expert']
    """

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @classmethod
    def from_cells(cls, fewest_cells: int) -> "Difficulty":
        """The grade for `Game.difficulty`."""
        return [grade for grade in cls if grade.least_cells <= fewest_cells][-1]

    @property
    def least_cells(self) -> int:
        """No deal of this grade can be won with fewer."""
        return _LEAST_CELLS[self]


_LEAST_CELLS = {Difficulty.EASY: 0, Difficulty.MEDIUM: 2, Difficulty.HARD: 3, Difficulty.EXPERT: 4}
