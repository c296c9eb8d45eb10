"""What one game says of skill: it is judged up to its first real help."""

from collections.abc import Iterator
from functools import reduce

from freecell.coach.chances import Chances
from freecell.coach.questions import Question, SolverWork
from freecell.history.records import Basis, Judgement, OrdinaryDeals, Record
from freecell.play.game import Game, Help, Result
from freecell.rules import Position, Rules, dead_end, deal
from freecell.solver import Verdict
from freecell.solver.playouts import can_play_out
from freecell.stats.skill import OPENING_MOVES
from freecell.stats.skill_model import log_odds

_GOING_BACK = Help.UNDO | Help.RESTART
# Enough to prove nearly every lost position lost, in a few milliseconds.
_PROOF_POSITIONS = 50_000
_NO_WIN = 0.01
_ORDINARY_DEALS = 120


def judge(record: Record, state: str) -> SolverWork[Judgement]:
    """For a finished game, or one that waits."""
    rules, times = Rules.from_key(record.rules_key), record.times.split()[:OPENING_MOVES]
    nothing = Judgement(record.id, state, Basis.NOTHING, can_play_out())
    basis, position = Basis.RESULT, None
    if record.help or not record.result:
        try:
            basis, position = judged_at(record.to_game()) if record.moves else _unseen(record)
        except ValueError:
            basis = Basis.UNPLACED
    if basis is Basis.NOTHING or record.seen_before:
        return nothing
    chances = None
    # The plain engine would take a long time, only to prove what is nearly always so.
    if record.deal and can_play_out():
        chances = yield from _chances(deal(record.deal, rules), rules)
    if chances == 0:
        return nothing
    reached = None if basis is not Basis.RESULT else float(record.result is Result.WON)
    if position:
        reached = yield from _chances(position, rules)
    elif basis is Basis.UNPLACED and record.result is Result.LOST:
        reached = 0.0
    opening = sum(int(each[:8]) for each in times) / 10 if len(times) == OPENING_MOVES else None
    return nothing._replace(basis=basis, deal=chances, reached=reached, opening=opening)


def judged_at(game: Game) -> tuple[Basis, Position | None]:
    """With `UNPLACED`, the position is the first that the player backed out of, if any."""
    kinds = reduce(Help.__or__, (each.kind for each in game.helps), Help.NONE)
    is_placed = kinds == game.help and not any(each.line for each in game.helps[:1])
    position = next(_real_helps(game) if is_placed else _retreats(game), None)
    traced = _GOING_BACK | Help.SOLVER | (Help.REWIND if position else Help.NONE)
    if not is_placed and game.help & ~traced:
        return Basis.UNPLACED, position
    if position is None and (Help.SOLVER in game.help or not game.result):
        position = game.position
    if position is None:
        return Basis.RESULT, None
    return (Basis.NOTHING, None) if position == game.start else (Basis.POSITION, position)


def _unseen(record: Record) -> tuple[Basis, None]:
    """A game without moves was given to the solver at once, or its moves were not kept."""
    return Basis.NOTHING if (record.help or 0) & Help.SOLVER.value else Basis.UNPLACED, None


def _real_helps(game: Game) -> Iterator[Position]:
    for taken, following in zip(game.helps, [*game.helps[1:], None], strict=False):
        kind, line, cursor = taken
        depth = cursor if kind is Help.RESTART else 1
        # Only a second undo can follow from the position that the first has just left.
        goes_on = following and following.kind in _GOING_BACK
        depth += bool(following and goes_on and following[1:] == (line, cursor - 1))
        position = _position(game, line, cursor)
        if kind not in _GOING_BACK or not _is_slip(position, depth, game.rules):
            yield position


def _retreats(game: Game) -> Iterator[Position]:
    """Where help was not noted, the lines that were taken back still show it."""
    ends = [(fork + len(turns), len(turns)) for fork, turns in game.branches]
    ends += [(len(game.turns), len(game.turns) - game.cursor)]
    for line, (cursor, depth) in enumerate(ends):
        if depth and not _is_slip(position := _position(game, line, cursor), depth, game.rules):
            yield position


def _is_slip(position: Position, depth: int, rules: Rules) -> bool:
    """One move taken back, before the table could show that it was a bad one."""
    return depth == 1 and dead_end(position, rules) is None


def _position(game: Game, line: int, cursor: int) -> Position:
    turns = tuple(game.turns)
    for fork, replaced in reversed(game.branches[line:]):
        turns = turns[:fork] + replaced
    moves = (move for turn in turns[:cursor] for move in turn.moves)
    return reduce(Position.after, moves, game.start)


def _chances(position: Position, rules: Rules) -> SolverWork[float | None]:
    if position.is_decided:
        return 1.0
    chances = yield from Chances(rules).rough(position)
    if chances is None or chances < _NO_WIN:
        answer = yield Question(position, rules, positions=_PROOF_POSITIONS)
        return 0.0 if answer.verdict is Verdict.UNWINNABLE else chances
    return chances


def sample_ordinary(rules: Rules, deals: int = _ORDINARY_DEALS) -> SolverWork[OrdinaryDeals]:
    """From the first deals, less those proven unwinnable. It needs the kernel."""
    eases = []
    for number in range(1, deals + 1):
        if chances := (yield from _chances(deal(number, rules), rules)):
            eases.append(log_odds(min(chances, 1 - _NO_WIN)))
    eases = eases or [log_odds(_NO_WIN)]
    # The statistics module would cost the window a megabyte.
    mean = sum(eases) / len(eases)
    spread = (sum((ease - mean) ** 2 for ease in eases) / len(eases)) ** 0.5
    return OrdinaryDeals(rules.key, round(mean, 2), round(spread, 2))
