"""Hints as plans: a goal, and the few moves that reach it on a line that is proven to win."""

from collections.abc import Iterable
from functools import reduce
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from freecell.coach.candidates import Candidate, candidates, plainest_candidate
from freecell.coach.goals import Goal, SendHome, Win
from freecell.coach.lines import Line, Step, rejoin, steps_along
from freecell.coach.purposes import purposes, why
from freecell.coach.questions import Question, SolverWork
from freecell.coach.routes import Routes
from freecell.coach.sentences import move_sentence
from freecell.coach.verdicts import Verdicts
from freecell.rules import Autoplay, Move, Position, Rules, Turn, take_turn
from freecell.rules.autoplay import autoplay_moves, split_into_turns, would_autoplay
from freecell.rules.cards import ACE
from freecell.rules.position import shape
from freecell.solver import Answer, Verdict

# Positions for shortening a game's first line, and for a new line after a plan that leaves it.
_FIRST_POSITIONS = 20_000
_DETOUR_POSITIONS = 5_000
_MOST_DETOURS = 4
_MOST_IDEAS = 24
_MOST_SAFE_CARDS = 6
# The moves that natural play may add to a line: in one plan, and in all.
_SPARE_MOVES_IN_PLAN = 3
_SPARE_MOVES = 8


class Plan(NamedTuple):
    goal: Goal
    why: str | None
    """What the goal gains here, where something true can be said."""
    turns: tuple[Turn, ...]
    """The goal is true after the last, and not before. Play each with `Game.play_turn`."""
    sentences: tuple[str, ...]
    """One for each turn."""


class Outlook(NamedTuple):
    verdict: Verdict
    plan: Plan | None = None
    """None if no win is known, or the game is won."""


class _Course(NamedTuple):
    """One winning line, which changes only ahead of the plans that have been given."""

    routes: Routes
    spare_moves: int
    goals: dict[object, tuple[Goal, Routes]]
    """By the shape of each position that a plan passes."""


class Planner:
    """The plans of one game. One thread may run `outlook` while another makes the other calls."""

    def __init__(self, rules: Rules, verdicts: Verdicts | None = None) -> None:
        self._rules = rules
        self._verdicts = verdicts or Verdicts(rules)
        self._course = _Course(_routes(rules), 0, {})

    def outlook(
        self, position: Position, autoplay: Autoplay = Autoplay.SAFE
    ) -> SolverWork[Outlook]:
        if position.is_won:
            return Outlook(Verdict.WINNABLE)
        if plan := self.plan_in_hand(position, autoplay):
            return Outlook(Verdict.WINNABLE, plan)
        course = self._course
        if course.routes.distance(position) is None or shape(position) in course.goals:
            answer = yield from self._first_line(position)
            if answer.moves is None:
                return Outlook(answer.verdict)
            course = _Course(_routes(self._rules, (position, answer.moves)), _SPARE_MOVES, {})
        self._course = yield from self._with_next_goal(course, position)
        return Outlook(Verdict.WINNABLE, self.plan_in_hand(position, autoplay))

    def plan_in_hand(self, position: Position, autoplay: Autoplay = Autoplay.SAFE) -> Plan | None:
        """The rest of a plan that has been followed to this position. It makes no search."""
        goals = self._course.goals
        known = goals.get(shape(position))
        if known is None or known[0].is_reached(position):
            return None
        goal, routes = known
        line: Line = ()
        for step in steps_along(position, routes.turns(position, autoplay)):
            # A player who moves a whole column can leave the goal's column behind.
            if goals.get(shape(step.before)) != known:
                return None
            line += (step,)
            if goal.is_reached(step.after):
                break
        sentences = tuple(
            move_sentence(step.before, step.turn.move, purpose)
            for step, purpose in zip(line, purposes(goal, line, self._rules), strict=True)
        )
        return Plan(
            goal, why(goal, line, self._rules), tuple(step.turn for step in line), sentences
        )

    def turn_for(self, position: Position, move: Move, autoplay: Autoplay) -> Turn:
        """What to give `Game.play_turn` for the player's move. Raises IllegalMoveError.

        Autoplay is as usual, except that it holds back rather than spoil a plan being followed.
        """
        turn, _ = take_turn(position, move, self._rules, autoplay)
        if known := self._course.goals.get(shape(position)):
            _, routes = known
            if shape(position.after(move)) == shape(position.after(next(routes.moves(position)))):
                return routes.turn(position, move, autoplay)
        return turn

    def _first_line(self, position: Position) -> SolverWork[Answer]:
        """A short win that begins with the cards that can safely go home."""
        safe = autoplay_moves(position, self._rules)
        answer = yield from self._short_win(reduce(Position.after, safe, position))
        if answer.moves is not None:
            self._verdicts.note(position, Verdict.WINNABLE)
            return Answer(Verdict.WINNABLE, safe + answer.moves)
        if safe and self._rules.take_back:
            return (yield from self._short_win(position))
        self._verdicts.note(position, answer.verdict)
        return answer

    def _short_win(self, position: Position) -> SolverWork[Answer]:
        first = yield from self._verdicts.answer(position)
        if not first.player_moves:
            return first
        budget = first.positions + _FIRST_POSITIONS
        second = yield Question(position, self._rules, shortest=True, positions=budget)
        return second if second.player_moves and second.player_moves < first.player_moves else first

    def _with_next_goal(self, course: _Course, position: Position) -> SolverWork[_Course]:
        line = tuple(steps_along(position, course.routes.turns(position)))
        if goal := _safe_cards_home(line[0], self._rules):
            return _with_goal(course, position, goal)
        detours = _MOST_DETOURS
        for candidate in islice(candidates(line, self._rules), _MOST_IDEAS):
            end = candidate.draft.steps[-1].after
            card_moves = [
                step.card_move for at, step in enumerate(line) if at not in candidate.draft.done
            ]
            rest = rejoin(end, card_moves, line, self._rules)
            if rest is None and detours:
                detours -= 1
                rest = yield from self._detour(end)
            if rest is not None and (changed := _rerouted(course, line, candidate, rest)):
                return _with_goal(changed, position, candidate.goal)
        return _with_goal(course, position, plainest_candidate(line, self._rules).goal)

    def _detour(self, position: Position) -> SolverWork[Line | None]:
        answer = yield Question(position, self._rules, shortest=True, positions=_DETOUR_POSITIONS)
        if answer.moves is None:
            return None
        return tuple(steps_along(position, split_into_turns(position, answer.moves, self._rules)))


def _routes(rules: Rules, *stretches: tuple[Position, Iterable[Move]]) -> Routes:
    """The stretches of one winning line, in order."""
    routes = Routes(rules, prefer_shorter=False)
    for position, moves in reversed(stretches):
        routes.add(position, moves)
    return routes


def _safe_cards_home(first: Step, rules: Rules) -> Goal | None:
    if not would_autoplay(first.before, first.turn.move, rules):
        return None
    if first.before.is_decided:
        return Win()
    singles = steps_along(first.before, map(Turn, first.turn.moves[:_MOST_SAFE_CARDS]))
    cards = sorted(step.card_move.card for step in singles)
    return SendHome(tuple([card for card in cards if card.rank == ACE] or cards))


def _rerouted(course: _Course, line: Line, candidate: Candidate, rest: Line) -> _Course | None:
    """The course by way of the idea, unless that is much longer or passes a position twice."""
    whole = candidate.draft.steps + rest
    extra = len(whole) - len(line)
    if extra > min(course.spare_moves, _SPARE_MOVES_IN_PLAN):
        return None
    passed = [
        shape(each) for step in whole for each in _positions(step.before, step.turn.moves[:-1])
    ]
    if len(set(passed)) < len(passed) or not course.goals.keys().isdisjoint(passed):
        return None
    routes = _routes(course.routes.rules, *((step.before, step.turn.moves) for step in whole))
    return _Course(routes, course.spare_moves - extra, course.goals)


def _with_goal(course: _Course, position: Position, goal: Goal) -> _Course:
    ahead = _positions(position, course.routes.moves(position))
    passed = takewhile(lambda each: not goal.is_reached(each), ahead)
    goals = {shape(each): (goal, course.routes) for each in passed}
    return course._replace(goals=course.goals | goals)


def _positions(start: Position, moves: Iterable[Move]) -> Iterable[Position]:
    return accumulate(moves, Position.after, initial=start)
