"""Which turns of a line deserve a mark, as a fault, a good move or a detour, and their moments."""

from collections.abc import Collection, Sequence

from freecell.coach.analyser import MoveAnalyser
from freecell.coach.chances import NOISE
from freecell.coach.moments import Grade, Moment
from freecell.coach.questions import SolverWork
from freecell.coach.reasons import Change, Reason, depth, is_wanted
from freecell.coach.routes import Routes, after_turn
from freecell.languages.wording import tr, trn
from freecell.rules import Area, Position
from freecell.rules.autoplay import would_autoplay
from freecell.rules.position import shape

LEAST_DROP = 0.15
# A turning point may be smaller, since a hard game has little to give up.
_LEAST_TURNING_DROP = 0.04
# A fall is level with the largest within the noise of their four figures, if it is most of it too.
_LEVEL_GAP, _LEVEL_SHARE = 2 * NOISE, 2 / 3
_MISTAKE, _BLUNDER = 0.25, 0.4
_LEAST_RISE = 0.1
_FEWEST_ALTERNATIVES = 4
_MOST_GOOD_ALTERNATIVES = 0.2

Curve = Sequence[float | None]

_SWEEP_POSITIONS, _SECOND_LOOK_POSITIONS = 1_500, 50_000
_MOST_SECOND_LOOKS = 4
_MOST_DETOURS = 2
# A move that merely gains nothing costs 1. Far from the end, the search itself can be 2 out.
_LEAST_DETOUR, _LEAST_FAR_DETOUR, _FAR = 2, 3, 15


def _is_routine(change: Change) -> bool:
    """It only sent safe cards home."""
    position = change.before
    for move in change.turn.moves:
        if not would_autoplay(position, move, change.rules):
            return False
        position = position.after(move)
    return True


def drop(curve: Curve, cursor: int) -> float:
    before, after = curve[cursor], curve[cursor + 1]
    return 0.0 if before is None or after is None else before - after


def find_drops(
    analyser: MoveAnalyser, changes: Sequence[Change], curve: Curve, most: int
) -> SolverWork[list[int]]:
    """The turns that gave up chances beyond the noise: the turning point, then the costliest."""
    found: list[int] = []
    is_won = bool(changes) and changes[-1].after.is_won
    least = LEAST_DROP if is_won else _LEAST_TURNING_DROP
    level = least
    for cursor in sorted(range(len(changes)), key=lambda each: -drop(curve, each)):
        given_up = drop(curve, cursor)
        if len(found) == most or given_up < min(level, LEAST_DROP):
            break
        before, _, after, _ = change = changes[cursor]
        if not _is_routine(change) and (yield from analyser.chances.is_better(before, after)):
            if not found:
                level = max(least, given_up - _LEVEL_GAP, given_up * _LEVEL_SHARE)
            found.append(cursor)
    if not found:
        return []
    # Noise alone orders falls that are level, so take the one with the most to go back to.
    turning = max((at for at in found if drop(curve, at) >= level), key=lambda at: curve[at] or 0)
    return [turning, *(at for at in found if at != turning and drop(curve, at) >= LEAST_DROP)]


def grade_of(given_up: float) -> Grade:
    if given_up >= _BLUNDER:
        return Grade.BLUNDER
    return Grade.MISTAKE if given_up >= _MISTAKE else Grade.INACCURACY


def fault(
    analyser: MoveAnalyser, cursor: int, played: Change, grade: Grade
) -> SolverWork[Moment | None]:
    """None if no move is known to be better."""
    better_move = yield from analyser.better_move(played)
    if better_move is None:
        return None
    before = yield from analyser.chances.estimate(played.before)
    after = yield from analyser.chances.estimate(played.after)
    better = yield from analyser.chances.estimate(after_turn(played.before, better_move.line[0]))
    if grade is not Grade.LOSING and (better or 0) <= (after or 0):
        return None
    line = better_move.line
    reason, run_out = yield from analyser.blame(played, better_move)
    return Moment(
        cursor, grade, played.before, played.turn, reason, line, before, after, better, run_out
    )


def find_rises(changes: Sequence[Change], curve: Curve) -> list[int]:
    """The turns that the simulated player seems to miss, the best first. An obvious one is none."""
    rises = [at for at in range(len(changes)) if -drop(curve, at) >= _LEAST_RISE]
    return sorted(
        (at for at in rises if not _is_routine(changes[at])), key=lambda at: drop(curve, at)
    )


def praise(analyser: MoveAnalyser, cursor: int, played: Change) -> SolverWork[Moment | None]:
    """None unless nearly every other move keeps less than half as much."""
    others = analyser.alternatives(played)
    if len(others) < _FEWEST_ALTERNATIVES:
        return None
    before = yield from analyser.chances.estimate(played.before)
    after = (yield from analyser.chances.estimate(played.after)) or 0.0
    good = 0
    for other in others:
        chances = (yield from analyser.chances.glance(other.after)) or 0.0
        if after / 4 < chances < after:
            chances = (yield from analyser.chances.estimate(other.after)) or 0.0
        good += chances >= after / 2
        if good > _MOST_GOOD_ALTERNATIVES * len(others):
            return None
    if not (yield from analyser.chances.is_better(played.after, played.before)):
        return None
    rarity = trn(
        "Of the {others} other moves, {count} gives up more than half of these chances.",
        "Of the {others} other moves, {count} give up more than half of these chances.",
        len(others) - good,
        others=len(others),
    )
    if not good:
        rarity = tr("Every other move gives up more than half of these chances.")
    text = " ".join(filter(None, (_merit(played), rarity)))
    reason = Reason(None, tr("Well found"), text, (played.card,))
    line = (played.turn, *(yield from analyser.win(played.after)))
    return Moment(
        cursor, Grade.GOOD, played.before, played.turn, reason, line, before, after, after
    )


def _merit(played: Change) -> str | None:
    before, _, after, _ = played
    source = played.move.source
    if after.empty_columns > before.empty_columns:
        return tr("This emptied a column.")
    if source.area is Area.CELL:
        return tr("This won back a free cell.")
    if source.area is not Area.COLUMN:
        return None
    left = before.cards(source)[: -played.move.size]
    if wanted := [card for card in left if is_wanted(before, card)]:
        if depth(after, wanted[-1]):
            return tr("This dug towards the {card}, which goes home next.", card=wanted[-1])
        return tr("This freed the {card}.", card=wanted[-1])
    return tr("This uncovered the {card}.", card=left[-1]) if left else None


def find_detours(
    analyser: MoveAnalyser, changes: Sequence[Change], marked: Collection[int]
) -> SolverWork[list[Moment]]:
    """`changes` must end in a win. The turns that are `marked` already are left alone."""
    routes = Routes(analyser.rules, prefer_shorter=True)
    for change in reversed(changes):
        routes.add(change.before, change.turn.moves)
        yield from _shorten(analyser, routes, change.before, _SWEEP_POSITIONS)
    cursors = [at for at, each in enumerate(changes) if at not in marked and not _is_routine(each)]
    checked: set[int] = set()
    # A move can look bad just because the search after it was unlucky, so look much harder.
    for _ in range(_MOST_SECOND_LOOKS):
        suspects = [at for at in _costliest(routes, changes, cursors) if at not in checked]
        if not suspects:
            break
        checked.add(suspects[0])
        yield from _shorten(analyser, routes, changes[suspects[0]].after, _SECOND_LOOK_POSITIONS)
    moments: list[Moment] = []
    for cursor in _costliest(routes, changes, sorted(checked)):
        played = changes[cursor]
        line = tuple(routes.turns(played.before))
        better = analyser.replay(played.before, line[0]).after
        # A shorter way that is harder to play is no advice.
        if shape(better) == shape(played.after):
            continue
        if (yield from analyser.chances.is_better(played.after, better)):
            continue
        figures = []
        for position in (played.before, played.after, better):
            figures.append((yield from analyser.chances.estimate(position)))
        before, after, kept = figures
        reason = _reason(played, len(line), _extra_moves(routes, played))
        moments.append(
            Moment(
                cursor, Grade.DETOUR, played.before, played.turn, reason, line, before, after, kept
            )
        )
    return moments[:_MOST_DETOURS]


def _shorten(
    analyser: MoveAnalyser, routes: Routes, position: Position, positions: int
) -> SolverWork[None]:
    answer = yield from analyser.verdicts.steady_answer(position, positions)
    known = routes.distance(position)
    # Learning a line is slow, and one that is no shorter teaches nothing.
    if answer.moves and (known is None or (answer.player_moves or 0) < known):
        routes.add(position, answer.moves)


def _costliest(routes: Routes, changes: Sequence[Change], cursors: Sequence[int]) -> list[int]:
    """Pass each shortening back along the game, then rank the turns by the moves they added."""
    for change in reversed(changes):
        routes.add(change.before, change.turn.moves)
    extra = {}
    for cursor in cursors:
        is_far = (routes.distance(changes[cursor].before) or 0) > _FAR
        moves = _extra_moves(routes, changes[cursor])
        if moves >= (_LEAST_FAR_DETOUR if is_far else _LEAST_DETOUR):
            extra[cursor] = moves
    return sorted(extra, key=lambda cursor: -extra[cursor])


def _extra_moves(routes: Routes, change: Change) -> int:
    return 1 + (routes.distance(change.after) or 0) - (routes.distance(change.before) or 0)


def _reason(played: Change, shortest: int, extra: int) -> Reason:
    text = trn(
        "There was a win in {count} move. The shortest found with this move takes {more}.",
        "There was a win in {count} moves. The shortest found with this move takes {more}.",
        shortest,
        more=shortest + extra,
    )
    return Reason(None, tr("The long way round"), text, (played.card,))
