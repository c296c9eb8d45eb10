"""Whether a position makes a puzzle: a trap to avoid, a goal to reach, or an ending to finish."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random

from freecell.coach.goals import EmptyCells, EmptyColumn, FreeCard, Goal, covering
from freecell.coach.lines import after_turn
from freecell.coach.reasons import Change, is_wanted
from freecell.coach.themes import explain
from freecell.rules import Area, Move, Position
from freecell.rules.position import shape
from freecell.solver.playouts import CASUAL, tally
from freecell.training.lookahead import GOOD_CHANCES, Path, QuickSearch, room
from freecell.training.puzzles import Puzzle, PuzzleKind

TRAP_POSITIONS = 120
"""After a trap, in all lines together."""
_TRAP_TURNS = 9
# The player has seen their own mistake play out, so it may take longer to show.
_OWN_TRAP_POSITIONS, _OWN_TRAP_TURNS = 600, 16
_MOST_ROOM = 2
_LEAST_APPEAL = 0.12

GOAL_POSITIONS = 700
_OWN_GOAL_POSITIONS = 3000
_GOAL_LENGTHS = range(3, 7)
_MOST_ENDS_TRIED = 3

ENDING_THEME = "ending"
_ENDING_LENGTHS = range(5, 17)
_MOST_DISORDER = 13
_CARELESS_GAMES, _MOST_CARELESS_WINS = 32, 26
_LEAST_CHANCES = 0.3
# The point must show this soon: from then on, the solution keeps good chances.
_HARD_TURNS = 3


def find_trap(search: QuickSearch, position: Position, played: Move | None = None) -> Puzzle | None:
    """Natural moves, of which all but one lose within sight.

    A move that was `played` must be the trap, and need not look natural or have a theme.
    """
    if played is None and room(position) > _MOST_ROOM:
        return None
    changes = search.distinct_changes(position)
    lost = [change for change in changes if search.is_plainly_lost(change.after)]
    if not 0 < len(lost) < len(changes):
        return None
    lures = sorted(lost, key=lambda change: -_appeal(search, change))
    lures = [change for change in lures if _appeal(search, change) >= _LEAST_APPEAL]
    own: list[Change] = []
    if played:
        own = [c for c in lost if shape(position.after(c.move)) == shape(position.after(played))]
        if not (own and shows_soon(search, own[0], _OWN_TRAP_POSITIONS, _OWN_TRAP_TURNS)):
            return None
        lures = own + [change for change in lures if change not in own]
    if not lures:
        return None
    sound = [each for each in changes if each not in lost and search.has_good_chances(each.after)]
    sound = [change for change in sound if played or _appeal(search, change)]
    lures = (
        [change for change in lures if change in own or shows_soon(search, change)][:2]
        if sound
        else []
    )
    if not lures:
        return None
    # An answer that keeps more room than the trap can be picked without thought.
    answer = min(sound, key=lambda each: (room(each.after), -search.chances(each.after)))
    if (rest := search.win(answer.after)) is None:
        return None
    win = (answer.turn, *rest)
    reasons = [explain(change, win) for change in lures]
    if not (played or all(reasons)):
        return None
    return Puzzle(
        PuzzleKind.TRAP,
        search.rules,
        position,
        win,
        1,
        reasons[0].theme if reasons[0] else None,
        choices=tuple(sorted(change.move for change in (answer, *lures))),
        trap=lures[0].move,
    )


def _appeal(search: QuickSearch, change: Change) -> float:
    """A person is always tempted to send a card home, though the simulated player is not."""
    appeal = search.appeal(change.before, change.after)
    return max(appeal, 0.5) if change.move.target.area is Area.FOUNDATION else appeal


def shows_soon(
    search: QuickSearch, change: Change, positions: int = TRAP_POSITIONS, turns: int = _TRAP_TURNS
) -> bool:
    extent = search.extent(change.after, positions)
    return extent is not None and extent[1] <= turns


def find_goal_puzzle(
    search: QuickSearch, position: Position, chooser: Random, played: Change | None = None
) -> Puzzle | None:
    """An empty column, a freed card or the cells back, in the fewest moves.

    After a move that was `played`, the goal must be out of reach.
    """
    goals = list(_goals(position))
    chooser.shuffle(goals)
    # Most positions offer several cards and columns, and would crowd out the cells.
    goals.sort(key=lambda goal: not isinstance(goal, EmptyCells))
    most = _OWN_GOAL_POSITIONS if played else GOAL_POSITIONS
    levels = zip(range(1, _GOAL_LENGTHS.stop), search.levels(position, most), strict=False)
    for length, level in levels:
        for goal in goals[:]:
            paths = [path for path in level if goal.is_reached(path[-1].after)]
            if not paths:
                continue
            goals.remove(goal)
            if length < _GOAL_LENGTHS.start - bool(played):
                continue
            if played and not search.misses(goal, played.after, length - 1, most):
                continue
            if not played and any(_needs_no_thought(goal, path) for path in paths):
                continue
            if puzzle := _with_good_chances(search, goal, paths):
                return puzzle
        if not goals:
            break
    return None


def cards_in_the_way(goal: Goal, position: Position) -> int:
    if isinstance(goal, EmptyColumn):
        return len(position.columns[goal.slot])
    if isinstance(goal, EmptyCells):
        return max(0, goal.count - position.empty_cells)
    return len(covering(position, goal.cards[0]))


def _goals(position: Position) -> Iterator[Goal]:
    cells = len(position.cells)
    for count in range(position.empty_cells + 2, cells + 1):
        if count >= cells - 1:
            yield EmptyCells(count, cells)
    for slot, column in enumerate(position.columns):
        if not position.empty_columns:
            yield EmptyColumn(slot)
        yield from (FreeCard(card) for card in column[:-2] if is_wanted(position, card))


def _needs_no_thought(goal: Goal, path: Path) -> bool:
    """Every move just takes the next card out of the way."""
    if isinstance(goal, EmptyCells):
        return all(change.move.source.area is Area.CELL for change in path)
    return len({change.move.source for change in path}) == 1


def _with_good_chances(search: QuickSearch, goal: Goal, paths: list[Path]) -> Puzzle | None:
    roomy = sorted(paths, key=lambda path: -path[-1].after.empty_cells)
    for path in roomy[:_MOST_ENDS_TRIED]:
        end = path[-1].after
        if not end.is_won and search.has_good_chances(end) and (rest := search.win(end)):
            win = (*(change.turn for change in path), *rest)
            start = path[0].before
            return Puzzle(PuzzleKind.GOAL, search.rules, start, win, len(path), goal.id, goal)
    return None


def find_ending(search: QuickSearch, position: Position) -> Puzzle | None:
    """A short way to the win, from a position that careless play loses."""
    if room(position) > _MOST_ROOM or _disorder(position) > _MOST_DISORDER:
        return None
    if tally(position, search.rules, range(_CARELESS_GAMES), CASUAL).wins > _MOST_CARELESS_WINS:
        return None
    if search.glance(position) < _LEAST_CHANCES:
        return None
    win = search.win(position)
    if win is None or len(win) not in _ENDING_LENGTHS:
        return None
    way = list(accumulate(win, after_turn, initial=position))
    early = (change for each in way[:_HARD_TURNS] for change in search.distinct_changes(each))
    if not any(search.is_plainly_lost(change.after) for change in early):
        return None
    if any(search.chances(each) < GOOD_CHANCES for each in way[_HARD_TURNS:]):
        return None
    return Puzzle(PuzzleKind.FINISH, search.rules, position, win, len(win), ENDING_THEME)


def _disorder(position: Position) -> int:
    """How many runs lie above a lower card. A win has to move nearly all of them."""
    return sum(
        card.rank > min(below.rank for below in column[:at])
        and column[at - 1].rank != card.rank + 1
        for column in position.columns
        for at, card in enumerate(column)
        if at
    )
