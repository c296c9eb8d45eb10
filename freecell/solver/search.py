"""Turns a question into searches by one of the two engines, and their outcome into an answer."""

import os
from dataclasses import replace
from functools import cache
from math import inf
from time import perf_counter
from typing import Protocol

from freecell.rules import (
    STANDARD,
    Autoplay,
    GroupMoves,
    Move,
    Position,
    Rules,
    single_moves,
    take_turn,
)
from freecell.rules.autoplay import split_into_turns
from freecell.solver.answer import Answer, Cancel, Limit, Verdict
from freecell.solver.packed import (
    UNLIMITED,
    Board,
    FoundationMode,
    SearchResult,
    SearchTask,
    group_limits,
    pack,
    pack_line,
    unpack,
    unpack_move,
)

_DEFAULT_LIMIT = Limit()
# How hard to look for a line that autoplay cannot spoil, once some line is known.
_AS_PLAYED_POSITIONS = 100_000


def solve(
    position: Position,
    rules: Rules = STANDARD,
    limit: Limit = _DEFAULT_LIMIT,
    *,
    shortest: bool = False,
    cancel: Cancel | None = None,
) -> Answer:
    """Find a win or prove that there is none. Raises ValueError for an impossible position.

    With `shortest`, what is left of the limit goes into making the win shorter.
    """
    outcome = Searcher(rules, limit, shortest=shortest, cancel=cancel).search(pack(position, rules))
    moves = None if outcome.line is None else tuple(map(unpack_move, outcome.line))
    return Answer(verdict_of(outcome), moves, outcome.player_moves, outcome.positions)


def verdict_of(outcome: SearchResult) -> Verdict:
    if outcome.line is not None:
        return Verdict.WINNABLE
    return Verdict.UNWINNABLE if outcome.exhausted else Verdict.UNKNOWN


class Searcher:
    """Asks the same question of many boards, from any number of threads."""

    def __init__(
        self, rules: Rules, limit: Limit, *, shortest: bool = False, cancel: Cancel | None = None
    ) -> None:
        self._engine = _current_engine()
        self._rules = rules
        self._task = task_for(rules, limit, shortest=shortest, cancel=cancel)

    def search_deal(self, number: int) -> SearchResult:
        return self.search(self._engine.deal_board(number, self._rules))

    def search(self, board: Board) -> SearchResult:
        deadline = perf_counter() + self._task.seconds
        # Most wins need no take-back, and are quicker to find and to follow without it.
        locked = self._run(board, self._task)
        # By suit it never helps: only cards that are home can be built on a card that is.
        if locked.line is not None or not self._rules.take_back or self._rules.by_suit:
            return locked

        def carry_on(
            spent: int, homes: FoundationMode, most: int, *, shortest: bool
        ) -> SearchResult:
            task = self._task._replace(
                homes=homes,
                shortest=shortest,
                seconds=deadline - perf_counter(),
                positions=min(most, self._task.positions - spent),
            )
            outcome = self._run(board, task)
            return outcome._replace(positions=spent + outcome.positions)

        proven = carry_on(locked.positions, FoundationMode.TAKE_BACK, UNLIMITED, shortest=False)
        if proven.line is None:
            return proven
        played = carry_on(
            proven.positions,
            FoundationMode.AS_PLAYED,
            _AS_PLAYED_POSITIONS,
            shortest=self._task.shortest,
        )
        return proven._replace(positions=played.positions) if played.line is None else played

    def _run(self, board: Board, task: SearchTask) -> SearchResult:
        outcome = self._engine.search(board, task)
        if self._rules.group_moves is not GroupMoves.SINGLE:
            return outcome
        autoplay = Autoplay.SAFE if task.homes is FoundationMode.LOCKED else Autoplay.OFF
        return without_groups(board, outcome, self._rules, autoplay)


def task_for(
    rules: Rules, limit: Limit, *, shortest: bool = False, cancel: Cancel | None = None
) -> SearchTask:
    """A search with locked foundations."""
    single = rules.group_moves is GroupMoves.SINGLE
    return SearchTask(
        group_limits(_with_groups(rules) if single else rules),
        2 if single else 0,
        rules.kings_only,
        rules.by_suit,
        FoundationMode.LOCKED,
        shortest,
        seconds=inf if limit.seconds is None else limit.seconds,
        positions=UNLIMITED if limit.positions is None else _bounded(limit.positions),
        memory=_bounded(limit.megabytes * 2**20),
        cancelled=(cancel or Cancel()).flag,
    )


def _bounded(amount: int) -> int:
    return int(max(0, min(amount, UNLIMITED)))


class Engine(Protocol):
    def search(self, board: Board, task: SearchTask) -> SearchResult: ...

    def deal_board(self, number: int, rules: Rules) -> Board: ...


def engine_name() -> str:
    """`kernel` or `python`. Setting FREECELL_ENGINE to `python` forces the second."""
    forced = os.environ.get("FREECELL_ENGINE") == "python"
    return "python" if forced or _kernel() is None else "kernel"


def _current_engine() -> Engine:
    return (engine_name() == "kernel" and _kernel()) or _plain()


def _plain() -> Engine:
    from freecell.solver import plain

    return plain


@cache
def _kernel() -> Engine | None:
    try:
        from freecell.solver import kernel
    except ImportError:
        return None
    return kernel


def _with_groups(rules: Rules) -> Rules:
    """Under these rules a group of n cards always stands for 2n − 1 single moves."""
    return replace(rules, group_moves=GroupMoves.ADDITIVE)


def without_groups(
    board: Board, outcome: SearchResult, rules: Rules, autoplay: Autoplay
) -> SearchResult:
    """The same win, with `autoplay` run between the parts of each group move."""
    if outcome.line is None:
        return outcome
    start = position = unpack(board)
    moves: list[Move] = []
    for turn in split_into_turns(start, map(unpack_move, outcome.line), rules, autoplay):
        moves += _parts(position, turn.move, rules, autoplay) if turn.move.size > 1 else turn.moves
        for move in turn.moves:
            position = position.after(move)
    player_moves = len(split_into_turns(start, moves, rules))
    return outcome._replace(line=pack_line(start, moves), player_moves=player_moves)


def _parts(position: Position, move: Move, rules: Rules, autoplay: Autoplay) -> list[Move]:
    moves: list[Move] = []
    planned = position
    for part in single_moves(position, move, _with_groups(rules)):
        # Autoplay may already have taken a card that was parked on the way.
        if position.top(part.source) == planned.top(part.source):
            turn, position = take_turn(position, part, rules, autoplay)
            moves += turn.moves
        planned = planned.after(part)
    return moves
