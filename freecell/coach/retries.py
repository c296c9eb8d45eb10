"""Second attempts: a move tried at a marked moment, and the lines that a game left behind."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from freecell.coach.analyser import BetterMove, MoveAnalyser
from freecell.coach.grading import LEAST_DROP
from freecell.coach.moments import Grade, Judgement, Moment
from freecell.coach.questions import SolverWork
from freecell.coach.routes import after_turn
from freecell.languages.wording import tr, trn
from freecell.rules import Move, Position, Turn
from freecell.rules.position import shape
from freecell.solver import Verdict

_DETOUR_POSITIONS = 50_000


class LineEnd(NamedTuple):
    verdict: Verdict
    """Of the line's last position."""
    is_dead_end: bool
    """It was lost by a move that no earlier line counts, and that was not undone at once."""


def judge(analyser: MoveAnalyser, moment: Moment, move: Move) -> SolverWork[Judgement]:
    """Any move about as good as the coach's own is accepted. The move must be legal."""
    tried = analyser.change(moment.position, move)
    verdict = yield from analyser.verdicts.verdict(tried.after)
    chances = yield from analyser.chances.estimate(tried.after)

    def says(is_good: bool, text: str) -> Judgement:
        return Judgement(is_good, text, tried.turn, verdict, chances)

    if shape(moment.position.after(move)) == shape(moment.position.after(moment.line[0].move)):
        return says(True, tr("Yes, that is the move."))
    if shape(moment.position.after(move)) == shape(moment.position.after(moment.played.move)):
        again = says(False, tr("That is the move that you played."))
        return again._replace(reason=moment.reason, run_out=moment.run_out)
    if shape(tried.after) == shape(moment.position):
        return says(False, tr("That changes nothing."))
    if verdict is Verdict.UNKNOWN:
        return says(False, tr("No win was found after that move, though there may be one."))
    if verdict is Verdict.UNWINNABLE:
        refusal = says(False, tr("That loses the game."))
    elif _falls_short(moment, chances):
        refusal = says(False, tr("That can still be won, but another move keeps better chances."))
    elif moment.grade is Grade.DETOUR:
        extra = (
            1 + len((yield from analyser.win(tried.after, _DETOUR_POSITIONS))) - len(moment.line)
        )
        if extra <= 0:
            return says(True, tr("Yes, that is just as quick."))
        text = trn(
            "That wins, but the shortest way found is {count} move longer.",
            "That wins, but the shortest way found is {count} moves longer.",
            extra,
        )
        return says(False, text)
    else:
        return says(True, tr("Yes, that works too."))
    reason, run_out = yield from analyser.blame(tried, BetterMove(moment.line))
    return refusal._replace(reason=reason, run_out=run_out)


def _falls_short(moment: Moment, chances: float | None) -> bool:
    """It gives up enough to be marked itself, or mends less than half of the mistake."""
    best, played = moment.line_chances, moment.chances_after
    if chances is None or best is None or played is None:
        return False
    if best - chances >= LEAST_DROP:
        return True
    if moment.grade in (Grade.GOOD, Grade.DETOUR):
        return False
    # Where even the best move has hardly any chances, keeping the win is all that can be asked.
    is_measurable = moment.grade is not Grade.LOSING or best >= LEAST_DROP
    return is_measurable and chances < (best + played) / 2


def find_line_ends(
    analyser: MoveAnalyser, start: Position, lines: Sequence[Sequence[Turn]]
) -> SolverWork[tuple[LineEnd, ...]]:
    """One for each of `Game.lines()`. A deal that was lost from the start has no dead ends."""
    ends, counted = [], set()
    for index, line in enumerate(lines):
        positions = list(accumulate(line, after_turn, initial=start))
        boundary = yield from analyser.verdicts.boundary(positions)
        lost_at, is_dead_end = boundary.first_lost, False
        if lost_at and not (lost_at == len(line) and _is_undone_at_once(lines, index)):
            is_dead_end = shape(positions[lost_at]) not in counted
            counted.add(shape(positions[lost_at]))
        ends.append(LineEnd(boundary.verdict(len(line)), is_dead_end))
    return tuple(ends)


def _is_undone_at_once(lines: Sequence[Sequence[Turn]], index: int) -> bool:
    """The next line replaces only this one's last move."""
    kept = tuple(lines[index][:-1])
    return index + 1 < len(lines) and tuple(lines[index + 1][: len(kept)]) == kept
