"""The weights that order the kernel's search. `scripts/tune_solver.py` writes the table.

They decide how soon a win is found and how long it is, never whether there is one.
"""

from typing import NamedTuple

from freecell.solver.packed import UNLIMITED

Weights = dict[str, int]


class Attempt(NamedTuple):
    """One search from the start. The next begins if this one uses up its positions."""

    weights: Weights
    positions: int
    relaxed_ranks: int = 0
    """If not 0, prune with the easier game, which confuses twins up to this rank."""


# A column for each quick attempt, then one for shortening. A card "blocks" if it lies above a lower
# rank, and is "pinned" if it still lies out of sequence. Weights marked ¼ count a quarter.
# fmt: off
TABLE = {
    "move":            (  37,  35,  44,  32,  32,  45,  32),  # each move made
    "card":            (  14,  12,  -3,  12,  12,  12,  16),  # each card in a column
    "bottom":          (  83,  73,  70,  84,  84,  84,  48),  # each column in use
    "low_bottom":      (  18,   8,  16,  13,  13,  13,   0),  # ¼ each rank its bottom is below king
    "pinned":          (  53,  62,  56,  58,  58,  58,   0),  # each pinned card
    "on_parent":       (  12,  11,  47,  16,  16,  16,   0),  # - each of its parents beneath it
    "on_both_parents": (  -4,  -1,  -2,  -2,  -2,  -2,   0),  # - if both are
    "blocker":         (   1,  -9,   5,  -3,  -3,  -3,  48),  # each pinned card that blocks
    "king":            (  -1,  25,  21,   2,   2,   2,   0),  # - if it is a king
    "stuck":           (  12,  -4,   8,   8,   8,   8,  20),  # - if autoplay cannot take it
    "own_suit":        (  -2,   0, -10,  -5,  -5,  -5,   0),  # - if it blocks its own suit
    "gap":             (  17,   2,  -4,   3,   3,   3,   0),  # - ¼ each rank above the lowest
    "lower_cards":     ( -11,  -9,  -1,  -7,  -7,  -7,   0),  # - ¼ each lower card beneath
    "built_blocker":   (  -2,   8,   2,  -8,  -8,  -8,  16),  # each card in sequence that blocks
    "built_gap":       (   4,   7,  -3,   2,   2,   2,   0),  # - ¼ each rank above the lowest
    "buried_low":      (  -1,   3,   3,   4,   4,   4,   0),  # ¼ each blocker × 13 − that lowest
    "cell":            (  70,  57,  91,  92,  92,  92,  64),  # each cell in use
    "cell_rank":       (  11,  16,  -1,   4,   4,   4,   0),  # - ¼ each rank of its card
    "no_room":         (  58,  53,  23,  41,  41,  41,   0),  # no empty cell or column
    "little_room":     (  10,   8,   6,   7,   7,   7,   0),  # only one
    "next_depth":      (   9,  11,   6,  10,  10,  10,   4),  # each card on one that goes home next
    "lowest_depth":    (   8,  10,   2,   3,   3,   3,   0),  # - on the lowest of those
    "can_build":       ( -28, -23, -30, -26, -26, -26,   0),  # each pinned run whose parent is free
    "can_leave_cell":  (  -8,  -6,  -3, -16, -16, -16,   0),  # each cell card whose parent is free
    "can_go_home":     (   4,   6,  -3,   4,   4,   4,   0),  # each card that could go home
    "early_home":      (  -6, -22, -21,  -9,  -9,  -9,   0),  # each card home before it was safe
}
# fmt: on

*QUICK, SHORTENING = (
    dict(zip(TABLE, column, strict=True)) for column in zip(*TABLE.values(), strict=True)
)
QUICK_POSITIONS = (300, 600, 1200, 2500, 5000, 10_000)
ATTEMPTS = [
    *map(Attempt, QUICK, QUICK_POSITIONS),
    Attempt(QUICK[-3], 20_000, relaxed_ranks=13),
    Attempt(QUICK[-2], 20_000, relaxed_ranks=13),
    Attempt(QUICK[-1], 300_000, relaxed_ranks=13),
    Attempt(QUICK[-1], 300_000, relaxed_ranks=9),
    Attempt(QUICK[-1], UNLIMITED, relaxed_ranks=13),
]
