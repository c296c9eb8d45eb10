"""The weights that order the kernel's search."""

from freecell.solver.packed import UNLIMITED

_NAMES = "move card buried_low bottom low_bottom pinned blocker stuck own_suit gap lower_cards on_parent on_both_parents king built_blocker built_gap cell cell_rank no_room little_room next_depth lowest_depth can_build can_leave_cell can_go_home early_home".split()
SHORTENING = dict.fromkeys(_NAMES, 0) | dict(
    move=16, card=8, bottom=24, blocker=24, stuck=10, built_blocker=8, cell=32, next_depth=2
)
ATTEMPTS = [
    (SHORTENING, 2000),
    (SHORTENING | dict(move=4, next_depth=8), 5000),
    (SHORTENING | dict(move=8), UNLIMITED),
]
