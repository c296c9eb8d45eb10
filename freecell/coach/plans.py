"""The plan search: a few moves that are proven to keep the win, and end somewhere worth naming."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import asin, ceil, inf, pi, sqrt
from typing import NamedTuple

from freecell.coach.chances import Chances
from freecell.coach.goals import Goal, beneath
from freecell.coach.lines import CardMove, Line, moves_in, singles, steps_along
from freecell.coach.payoff import Payoff, disorder, room
from freecell.coach.purposes import purposes
from freecell.coach.questions import Ideas, SolverWork
from freecell.coach.sentences import move_sentence
from freecell.coach.verdicts import Verdicts
from freecell.rules import Area, Card, Move, Position, Rules, Turn
from freecell.rules.autoplay import split_into_turns, would_autoplay
from freecell.rules.position import shape
from freecell.solver import Verdict
from freecell.solver.ladder import Level
from freecell.solver.playouts import IdeaList

LONGEST_PLAN, SHOWN_PLANS = 8, 3


class Effort(NamedTuple):
    width: int
    """Of the kernel's search for ideas."""
    kept: tuple[int, ...]
    """How many candidates get each round of games."""

    def under(self, rules: Rules) -> "Effort":
        """Where the simulated player thinks further, its games take three times as long."""
        is_slow = rules.by_suit or rules.kings_only
        return self._replace(kept=tuple(ceil(n / 2.5) for n in self.kept)) if is_slow else self


_THOROUGH = Effort(200, (48, 20, 10, 5, 3))
_FOR_OTHERS = Effort(200, (20, 8, 4, 2))
_ALONG = Effort(0, (9, 9, 5, 3, 2))
_QUICK = Effort(40, (8, 4, 2, 1))
"""For scanning a whole game. Its plans are never shown."""

# What a plan loses, as shares of the chances: for each move, for each part that has nothing to do
# with the rest, for parking a card that could go home, and for gaining nothing but order.
_MOVE_COST, _PART_COST, _PARKING_COST, _VAGUENESS_COST = 0.028, 0.035, 0.06, 0.04
# A position that looks better by this much of the kernel's estimate is worth a whole share more.
# While few games have been played, looks count for more.
_LOOKS, _LOOKS_IN_GAMES = 4000, 24
_SHORTEST_IDEA, _MOST_ALIKE = 3, 4
_NEAR, _POOR_CHANCES = 0.08, 0.25
_LINE_POSITIONS = 20_000


@dataclass(frozen=True)
class Plan:
    line: Line
    rules: Rules
    goal: Goal
    chances: float | None = None
    """At its end."""

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(step.turn for step in self.line)

    @property
    def end(self) -> Position:
        return self.line[-1].after

    @cached_property
    def payoff(self) -> Payoff:
        return Payoff(self.line, self.rules)

    @cached_property
    def why(self) -> str:
        return self.payoff.why(self.goal)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Those that it wins, and the one that makes it work."""
        gained = [] if self.end.is_won else self.payoff.dug_out
        return tuple(
            filter(None, dict.fromkeys([*self.goal.cards, *gained, self.payoff.key(self.goal)[1]]))
        )

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        """One for each turn."""
        why = purposes(self.goal, self.line, self.rules)
        steps = zip(self.line, why, strict=True)
        return tuple(move_sentence(step.before, step.turn.move, each) for step, each in steps)


def plan_of(line: Line, rules: Rules, chances: float | None = None) -> Plan:
    return Plan(line, rules, Payoff(line, rules).goal(), chances)


class Outlook(NamedTuple):
    verdict: Verdict
    plans: tuple[Plan, ...] = ()
    """The best first. There are none if no win is known, or the game is won."""


class _Candidate(NamedTuple):
    line: Line
    cost: float
    looks: float = 0.0
    """How much worse than the best its end looks, by the kernel's estimate."""


class Planner:
    """Remembers what it learns of one game. Its work may take turns in one worker's thread."""

    def __init__(self, rules: Rules, level: Level = Level.STANDARD) -> None:
        self.rules, self.level = rules, level
        self.verdicts, self.chances = Verdicts(rules), Chances(rules, level)
        # Plans are the same at every level. Only their chances differ.
        self._standard = self.chances if level is Level.STANDARD else Chances(rules)
        self._locked = Verdicts(replace(rules, take_back=False)) if rules.take_back else None
        self._plans: dict[tuple[Position, int], Outlook] = {}
        self._passed: dict[object, set[object]] = {}
        """By the end of a plan: where it and those before it have been, so that none goes back."""
        self._rests: dict[object, tuple[tuple[CardMove, ...], bool]] = {}
        """After a plan along the solver's line: the rest, and whether progress is still due."""

    def outlook(self, position: Position, count: int = 1) -> SolverWork[Outlook]:
        """Up to `count` different plans. The first is the same whatever the count."""
        if (position, count) not in self._plans:
            verdict = yield from self.verdict(position)
            plans: list[Plan] = []
            if verdict is Verdict.WINNABLE and not position.is_won:
                plans = yield from self._search(position, count)
            self._plans[position, count] = Outlook(verdict, tuple(plans))
        return self._plans[position, count]

    def plan(self, position: Position) -> SolverWork[Plan | None]:
        return next(iter((yield from self.outlook(position)).plans), None)

    def verdict(self, position: Position) -> SolverWork[Verdict]:
        """One game that the simulated player wins is a proof, and a quick one."""
        if not self.verdicts.known(position) and (yield from self._standard.glance(position)):
            self.verdicts.note(position, Verdict.WINNABLE)
        return (yield from self.verdicts.verdict(position))

    def reach(self, position: Position) -> SolverWork[float]:
        """Roughly the chances at the end of the best plan."""
        best = yield from self._best_idea(position, _QUICK)
        return (best and (yield from self.chances.rough(best.line[-1].after))) or 0.0

    def _search(self, position: Position, count: int) -> SolverWork[list[Plan]]:
        best = yield from self._best_idea(position, _THOROUGH)
        chances = best and (yield from self._standard.estimate(best.line[-1].after))
        if (chances or 0) < _POOR_CHANCES:
            along = yield from self._along_the_solution(position, is_needed=not chances)
            finalists = [*([best] if best else []), *sorted(along, key=lambda each: each.cost)]
            best = (yield from self._best(finalists, _ALONG.under(self.rules).kept)) or min(
                along, key=lambda each: each.cost, default=None
            )
        plans: list[Plan] = []
        while best and len(plans) < count:
            end = best.line[-1].after
            self.verdicts.note(end, Verdict.WINNABLE)
            plans.append(plan_of(best.line, self.rules, (yield from self.chances.estimate(end))))
            if len(plans) < count:
                best = yield from self._best_idea(position, _FOR_OTHERS, plans)
        for plan in plans[:1]:
            earlier = self._passed.get(shape(position), set())
            self._passed.setdefault(shape(plan.end), earlier | {shape(e.before) for e in plan.line})
        return [*plans[:1], *sorted(plans[1:], key=lambda plan: -(plan.chances or 0))]

    def _best_idea(
        self, position: Position, effort: Effort, unlike: Sequence[Plan] = ()
    ) -> SolverWork[_Candidate | None]:
        """It makes progress that cannot be undone, or gains room. So following plans must end."""
        effort, passed = effort.under(self.rules), self._passed.get(shape(position), set())
        reply = yield Ideas(position, self.rules, effort.width)
        ideas = reply.ideas if isinstance(reply, IdeaList) else ()
        work, space = _work_left(position, self.rules), room(position)
        must_progress = self._rests.get(shape(position), ((), False))[1]
        found, alike = list[_Candidate](), Counter[object]()
        for idea in ideas:
            if len(found) == effort.kept[0]:
                break
            if alike[idea.end] < _MOST_ALIKE and not any(_is_like(idea.moves, e) for e in unlike):
                line = self._line(position, idea.moves)
                left = _work_left(end := line[-1].after, self.rules)
                gains_room = left == work and room(end) > space and not must_progress
                is_new = all(Payoff(line, self.rules).goal() != each.goal for each in unlike)
                is_new = is_new and passed.isdisjoint(shape(step.after) for step in line)
                if (left < work or gains_room) and is_new and self._is_sensible(line):
                    alike[idea.end] += 1
                    found.append(_Candidate(line, self._cost(line), idea.cost - ideas[0].cost))
        return (yield from self._best(found, effort.kept))

    def _best(
        self, candidates: Sequence[_Candidate], kept: Sequence[int]
    ) -> SolverWork[_Candidate | None]:
        """Each round gives more games to fewer candidates. None unless one is proven to win."""
        shares: dict[int, float] = {}
        ranked = list(range(len(candidates)))
        for rounds, most in enumerate(kept, 1):
            weight = (1 + _LOOKS_IN_GAMES / Chances.games(rounds)) / _LOOKS
            costs: dict[int, float] = {}
            for at in ranked[:most]:
                line, cost, looks = candidates[at]
                # One that could not come near the best, even by winning every game, plays none.
                if cost + looks * weight - 1 < min(costs.values(), default=inf) + _NEAR:
                    shares[at] = yield from self._standard.share(line[-1].after, rounds)
                    costs[at] = cost + looks * weight - _evened(shares[at])
            ranked = sorted(costs, key=costs.__getitem__)
        for at in filter(shares.__getitem__, ranked):
            # A win that takes a card back might undo the plan, and the next plan undo that.
            end, locked = candidates[at].line[-1].after, self._locked
            if not locked or (yield from locked.verdict(end)) is Verdict.WINNABLE:
                return candidates[at]
        return None

    def _along_the_solution(
        self, position: Position, *, is_needed: bool
    ) -> SolverWork[list[_Candidate]]:
        """The starts of a short win. Unless one `is_needed`, only those that make progress."""
        rest, _ = self._rests.get(shape(position), ((), False))
        moves = tuple(moves_in(position, rest))
        if not moves:
            moves = (yield from self.verdicts.steady_answer(position, _LINE_POSITIONS)).moves or ()
        whole, work = self._line(position, moves), _work_left(position, self.rules)
        starts = [whole[:length] for length in range(1, min(len(whole), LONGEST_PLAN) + 1)]
        useful = [line for line in starts if _work_left(line[-1].after, self.rules) < work]
        # A line that has taken a card back must be kept to until it no longer needs to.
        takes_back = any(move.source.area is Area.FOUNDATION for move in moves)
        clean = [line for line in useful if self._is_sensible(line)]
        lines = clean or useful or starts[-1:] if is_needed else clean
        for line in lines if is_needed else ():
            rest = tuple(step.card_move for step in singles(whole[len(line) :]))
            self._rests[shape(line[-1].after)] = rest, takes_back or not useful
        return [_Candidate(line, self._cost(line) - self._merit(line)) for line in lines]

    def _line(self, position: Position, moves: Sequence[Move]) -> Line:
        return tuple(steps_along(position, split_into_turns(position, moves, self.rules)))

    def _is_sensible(self, line: Line) -> bool:
        """It undoes none of its own moves, and does more than autoplay would."""
        is_routine = len(line) == 1 and would_autoplay(
            line[0].before, line[0].turn.move, self.rules
        )
        return line[-1].after.is_won or not (is_routine or _undoes_itself(line))

    def _cost(self, line: Line) -> float:
        parked = (each.card_move.card for each in line if each.card_move.area is Area.CELL)
        needless = sum(map(line[0].before.fits_foundation, parked))
        is_plain = Payoff(line, self.rules).is_plain
        return (
            _MOVE_COST * max(len(line), _SHORTEST_IDEA)
            + _PART_COST * (_parts(line) - 1)
            + _PARKING_COST * needless
            + _VAGUENESS_COST * (not is_plain)
        )

    def _merit(self, line: Line) -> float:
        """Stands in for the kernel's estimate."""
        start, end = line[0].before, line[-1].after
        progress = _work_left(start, self.rules) - _work_left(end, self.rules)
        return _MOVE_COST * (min(progress, 6) + 2 * (room(end) - room(start)))


def _work_left(position: Position, rules: Rules) -> int:
    """Only taking a card back from its foundation can raise it."""
    return disorder(position, rules) - sum(position.foundations)


def _evened(share: float) -> float:
    """A point of chances is worth more near 0 and 1, where there is less noise too."""
    return asin(sqrt(share)) * 2 / pi


def _undoes_itself(line: Line) -> bool:
    """Whether a card goes back to where it has been."""
    places: set[CardMove] = set()
    for step in line:
        card = step.card_move.card
        places.add(CardMove(card, step.turn.move.source.area, beneath(step.before, card)))
        if step.card_move in places:
            return True
    return False


def _parts(line: Line) -> int:
    """How many groups its moves fall into, of those that share a column or a card."""
    parts: list[set[object]] = []
    for step in line:
        source, target, _ = step.turn.move
        touched: set[object] = {each for each in (source, target) if each.area is not Area.CELL}
        touched.add(step.card_move.card)
        joined = [part for part in parts if not part.isdisjoint(touched)]
        parts = [*(part for part in parts if part not in joined), touched.union(*joined)]
    return len(parts)


def _is_like(moves: Sequence[Move], plan: Plan) -> bool:
    """Whether it digs mostly in the same columns."""
    own, known = (
        Counter(move.source for move in each if move.target.area is not Area.FOUNDATION)
        for each in (moves, [turn.move for turn in plan.turns])
    )
    return 3 * (own & known).total() > 2 * min(own.total(), known.total())
