"""The weights that order the kernel's search. `scripts/tune_solver.py` writes the tables.

They decide how soon a win is found and how long it is, never whether there is one.
"""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import NamedTuple

from freecell.solver.packed import UNLIMITED

Weights = dict[str, int]


class Attempt(NamedTuple):
    """One search from the start. The next begins if this one runs out of positions or memory."""

    weights: Weights
    positions: int
    relaxed_ranks: int = 0
    """If not 0, prune with the relaxed game, which confuses twins up to this rank."""
    noise: int = 0
    """The most by which the cost of each pinned card is moved, to take the search elsewhere."""
    whole_runs: bool = False
    """By suit, never leave a run partly in the cells."""
    hasty: bool = False
    """Never move a card that is built, or park one that could be. This proves no loss."""


class Player(NamedTuple):
    """How a simulated player chooses its moves."""

    weights: Weights
    look_ahead: int
    """How many moves deep it thinks. Beyond 4, it follows only `breadth` lines at a time."""
    breadth: int
    """How many of the moves that look best at a glance it thinks about."""
    noise: int
    """The standard deviation of its misjudgements, in the units of the weights."""


# A column for each quick attempt, then one for shortening. A card "blocks" if it lies above a lower
# rank, and is "pinned" if it still lies out of sequence. Weights marked ¼ count a quarter.
# fmt: off
TABLE = {
    "move":            (  37,  35,  44,  40,  47,  61,  41),  # each move made
    "card":            (  14,  12,  -3,   7,  15,  13,  15),  # each card in a column
    "bottom":          (  83,  73,  70,  54,  68,  63,  69),  # each column in use
    "low_bottom":      (  18,   8,  16,  20,   2,  23,  20),  # ¼ each rank its bottom is below king
    "pinned":          (  53,  62,  56,  38,  67,  56,  37),  # each pinned card
    "on_parent":       (  12,  11,  47,  10,  19,   9,   8),  # - each of its parents beneath it
    "on_both_parents": (  -4,  -1,  -2, -12,   8,  10,   3),  # - if both are
    "blocker":         (   1,  -9,   5,   8,  10,   4,  27),  # each pinned card that blocks
    "king":            (  -1,  25,  21,  12,   3,   3,   0),  # - if it is a king
    "stuck":           (  12,  -4,   8,   1,  12,   5,  24),  # - if autoplay cannot take it
    "own_suit":        (  -2,   0, -10,   8,  -4,  -5,   1),  # - if it blocks its own suit
    "gap":             (  17,   2,  -4,  14,  -8,   8,   4),  # - ¼ each rank above the lowest
    "lower_cards":     ( -11,  -9,  -1, -16, -25,  -6,  -8),  # - ¼ each lower card beneath
    "built_blocker":   (  -2,   8,   2,   3, -10,  -1,   5),  # each card in sequence that blocks
    "built_gap":       (   4,   7,  -3,   8,   5,   2,  11),  # - ¼ each rank above the lowest
    "buried_low":      (  -1,   3,   3,  -3,   5,   5,   3),  # ¼ each blocker × 13 − that lowest
    "cell":            (  70,  57,  91, 102,  84, 119,  99),  # each cell in use
    "cell_rank":       (  11,  16,  -1,  -5,   8,  -1,   7),  # - ¼ each rank of its card
    "no_room":         (  58,  53,  23,  42,  16,  40,   6),  # no empty cell or column
    "little_room":     (  10,   8,   6,   2,   6,  17, -11),  # only one
    "next_depth":      (   9,  11,   6,   7,   0,   6,  12),  # each card on one that goes home next
    "lowest_depth":    (   8,  10,   2,   3,  10,   5,  18),  # - on the lowest of those
    "can_build":       ( -28, -23, -30, -38, -29,  -8, -24),  # each pinned run whose parent is free
    "can_leave_cell":  (  -8,  -6,  -3,  -9,  -8,   2,  -2),  # each cell card whose parent is free
    "can_go_home":     (   4,   6,  -3,  13,  -6,   2,  21),  # each card that could go home
    "early_home":      (  -6, -22, -21,  -5,  -4,  -7,  -4),  # each card home before it was safe
}
# The same for games in which only a king may fill a column.
KINGS_ONLY_TABLE = {
    "move":            (  42,  37,  45),
    "card":            (  27,  13,  17),
    "bottom":          (  28,  35,  50),
    "low_bottom":      (  17,   6,  11),
    "pinned":          (  61,  52,  34),
    "on_parent":       (  22,  22,  15),
    "on_both_parents": ( -11,  -5,   3),
    "blocker":         (  -1,  -8,   1),
    "king":            (   2,  -6,  -1),
    "stuck":           (   1,   8,   7),
    "own_suit":        (   0,   3,  -8),
    "gap":             (   7,  11,   8),
    "lower_cards":     (  -7, -12,  -7),
    "built_blocker":   (  12,   7,  -2),
    "built_gap":       (   0,  17,   6),
    "buried_low":      (   6,  -2,   9),
    "cell":            ( 102,  91,  72),
    "cell_rank":       (  10,   0,  27),
    "no_room":         (  50,  65,  64),
    "little_room":     (  15,   8,   8),
    "next_depth":      (  12,   4,  15),
    "lowest_depth":    (  16,   6,   4),
    "can_build":       ( -24, -33, -46),
    "can_leave_cell":  (  -4,  -7,  -1),
    "can_go_home":     (   2,  -2,   8),
    "early_home":      (  -2, -21, -10),
}
# The best simulated players', from `scripts/tune_players.py`: standard, by suit, kings only, both.
PLAYER_TABLE = {
    "move":            (   0,   0,   0,   0),
    "card":            (   7,  24,  27,   0),
    "bottom":          ( 101,  59,  24,  10),
    "low_bottom":      (  21,  19,  24,  10),
    "pinned":          (  57,  45,  45,  62),
    "on_parent":       (   1,  10,   5,   1),
    "on_both_parents": (  -1,  -1,   0,  -2),
    "blocker":         (   6,   8,  12,   5),
    "king":            (  -2,   0,  -1,  21),
    "stuck":           (   4,  -3,  -2,  -2),
    "own_suit":        (  -7,   3,   3,   8),
    "gap":             (  -2,  -8,   2,  -7),
    "lower_cards":     (  -2,   1, -13, -10),
    "built_blocker":   (   1,  -1,  11,  12),
    "built_gap":       (  -5,   0,   7,  14),
    "buried_low":      (   3,   0,   0,   0),
    "cell":            ( 103, 109, 146, 125),
    "cell_rank":       (   4,  -3,   4,  -2),
    "no_room":         (  44,  68,  43,  65),
    "little_room":     (  14,  19,  30,   7),
    "next_depth":      (  10,  17,  10,  22),
    "lowest_depth":    (   3,   3,  14,  10),
    "can_build":       ( -38, -23, -31, -35),
    "can_leave_cell":  ( -25, -35, -22, -42),
    "can_go_home":     (  -9,  -1,  -3,   2),
    "early_home":      (  -7, -11,   1,  -5),
}
# fmt: on


def _columns(table: Mapping[str, tuple[int, ...]]) -> list[Weights]:
    return [dict(zip(table, column, strict=True)) for column in zip(*table.values(), strict=True)]


*QUICK, SHORTENING = _columns(TABLE)
KINGS_ONLY = _columns(KINGS_ONLY_TABLE)
_KINDS = (False, False), (True, False), (False, True), (True, True)
PLAYER_WEIGHTS = dict(zip(_KINDS, _columns(PLAYER_TABLE), strict=True))
QUICK_POSITIONS = (200, 600, 1200, 2500, 5000, 10_000)
KINGS_ONLY_POSITIONS = (300, 1000, 3000)


def _noisy(choices: list[Weights], count: int, positions: int, noise: int) -> list[Attempt]:
    return [Attempt(each, positions, noise=noise) for each in islice(cycle(choices), count)]


def _by_suit(quick: list[Weights]) -> list[Attempt]:
    """Proofs are small here, so there is little to gain from more restarts."""
    bounds = (300, 1000, UNLIMITED)
    return [Attempt(*pair, whole_runs=True) for pair in zip(quick, bounds, strict=True)]


ATTEMPTS = [
    Attempt(QUICK[0], QUICK_POSITIONS[0], hasty=True),
    *map(Attempt, QUICK[1:], QUICK_POSITIONS[1:]),
    Attempt(QUICK[-1], 60_000, relaxed_ranks=13),
    *_noisy(QUICK, 12, 5000, 60),
    Attempt(QUICK[-2], 1_000_000, relaxed_ranks=13),
    *_noisy(QUICK, 12, 40_000, 60),
    Attempt(QUICK[-1], UNLIMITED, relaxed_ranks=9),
    Attempt(QUICK[-1], UNLIMITED, relaxed_ranks=13),
]
# These games are full of large dead ends, so many short attempts beat a few long ones.
_KINGS_ONLY_ATTEMPTS = [
    *map(Attempt, KINGS_ONLY, KINGS_ONLY_POSITIONS),
    *_noisy(KINGS_ONLY, 24, 800, 120),
    Attempt(KINGS_ONLY[-1], 40_000, relaxed_ranks=9),
    *_noisy(KINGS_ONLY + QUICK, 27, 4000, 120),
    Attempt(KINGS_ONLY[-1], 150_000, relaxed_ranks=13),
    *_noisy(KINGS_ONLY + QUICK, 18, 20_000, 100),
    Attempt(KINGS_ONLY[-1], UNLIMITED, relaxed_ranks=9),
    Attempt(KINGS_ONLY[-1], UNLIMITED, relaxed_ranks=13),
]
SCHEDULES = {
    (False, False): ATTEMPTS,
    (True, False): _by_suit(QUICK[:3]),
    (False, True): _KINGS_ONLY_ATTEMPTS,
    (True, True): _by_suit(KINGS_ONLY),
}
"""The attempts for each value of `by_suit` and `kings_only`."""
