"""How hard a deal is."""

from enum import StrEnum

from freecell.languages.wording import phrase, tr


class Difficulty(StrEnum):
    """The statistics grade a deal by the fewest free cells that win it; a draw, by its rating.

    >>> [Difficulty.from_cells(cells).value for cells in range(6)]
    ['easy', 'easy', 'medium', 'hard', 'expert', 'expert']
    """

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @classmethod
    def from_cells(cls, fewest_cells: int) -> "Difficulty":
        """The grade for `Game.cells_needed`."""
        return [grade for grade in cls if grade.least_cells <= fewest_cells][-1]

    @classmethod
    def from_rating(cls, rating: float) -> "Difficulty":
        """The word for a rating from 1 to 10."""
        return next(grade for grade in cls if rating_level(rating) in grade.levels)

    @property
    def levels(self) -> range:
        """The rounded ratings that have this word."""
        return _LEVELS[self]

    @property
    def least_cells(self) -> int:
        """No deal of this grade can be won with fewer."""
        return _LEAST_CELLS[self]


_LEAST_CELLS = {Difficulty.EASY: 0, Difficulty.MEDIUM: 2, Difficulty.HARD: 3, Difficulty.EXPERT: 4}
_LEVELS = {
    Difficulty.EASY: range(1, 4),
    Difficulty.MEDIUM: range(4, 6),
    Difficulty.HARD: range(6, 8),
    Difficulty.EXPERT: range(8, 11),
}
_RATING_WORDS = {
    Difficulty.EASY: phrase("Easy, {level} of 10"),
    Difficulty.MEDIUM: phrase("Medium, {level} of 10"),
    Difficulty.HARD: phrase("Hard, {level} of 10"),
    Difficulty.EXPERT: phrase("Expert, {level} of 10"),
}


def rating_level(rating: float) -> int:
    return int(rating + 0.5)


def describe_rating(rating: float) -> str:
    """
    >>> describe_rating(3.49), describe_rating(3.5), describe_rating(10)
    ('Easy, 3 of 10', 'Medium, 4 of 10', 'Expert, 10 of 10')
    """
    return tr(_RATING_WORDS[Difficulty.from_rating(rating)], level=rating_level(rating))
