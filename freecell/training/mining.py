"""Puzzles from plausible play. All of it needs the kernel, and is the same on every run."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, takewhile
from random import Random
from typing import NamedTuple

from freecell.coach.lines import after_turn
from freecell.rules import MAX_DEAL, Position, Rules, Turn, deal
from freecell.rules.autoplay import autoplay_moves, split_into_turns
from freecell.solver.playouts import CASUAL, careful_player, play_out
from freecell.training.finding import find_ending, find_goal_puzzle, find_trap
from freecell.training.lookahead import QuickSearch, room
from freecell.training.puzzles import Puzzle, PuzzleKind, identity, write_puzzle
from freecell.training.ratings import rating_of

REMOTE_DEALS = range(2**32, MAX_DEAL + 1)
"""No new game is drawn from these, so a puzzle gives away nothing about one."""

_MOST_TURNS = 120
_GOAL_TRIES = 2
# One kind may run this far ahead of the rarest, and one further for every so many games.
_LEAD, _GAMES_A_LEAD = 2, 40


class SourceGame(NamedTuple):
    """A game to look through."""

    start: Position
    rules: Rules
    turns: Sequence[Turn]
    deal: int | None = None
    own: Puzzle | None = None
    """Made from its turning point. It stands in for any other of its kind."""


def simulated_game(origin: int | Position, rules: Rules, seed: int = 0) -> SourceGame:
    number = origin if isinstance(origin, int) else None
    start = deal(origin, rules) if isinstance(origin, int) else origin
    game = play_out(start, rules, (CASUAL, careful_player(rules))[((number or 0) + seed) % 2], seed)
    return SourceGame(start, rules, split_into_turns(start, game.moves, rules), number)


def mine(sources: Iterable[SourceGame]) -> Iterator[Puzzle]:
    """Different puzzles, with the kinds about level where the games allow that."""
    counts, seen = Counter[PuzzleKind](), set()
    for games, source in enumerate(sources):
        most = min(counts[kind] for kind in PuzzleKind) + _LEAD + games // _GAMES_A_LEAD
        own = [source.own] if source.own else []
        kinds = [k for k in PuzzleKind if counts[k] < most and not (own and own[0].kind is k)]
        for puzzle in chain(own, puzzles_in(source, kinds)):
            if puzzle.id not in seen:
                seen.add(puzzle.id)
                counts[puzzle.kind] += 1
                yield puzzle


def mine_deals(numbers: Sequence[int], rules_key: str) -> list[str]:
    """As text, which is quick to pass between processes."""
    rules = Rules.from_key(rules_key)
    return list(map(write_puzzle, mine(simulated_game(number, rules) for number in numbers)))


def puzzles_in(
    source: SourceGame,
    kinds: Collection[PuzzleKind],
    is_needed: Callable[[Puzzle], bool] = lambda puzzle: True,
) -> Iterator[Puzzle]:
    """At most one of each kind, as neighbouring positions make nearly the same puzzle."""
    search, chooser = QuickSearch(source.rules), Random(len(source.turns) + (source.deal or 0))
    line = accumulate(source.turns[:_MOST_TURNS], after_turn, initial=source.start)
    alive = takewhile(lambda each: not (each.is_decided or search.is_plainly_lost(each)), line)
    places = {
        each: cursor for cursor, each in enumerate(alive) if not autoplay_moves(each, source.rules)
    }
    for kind in kinds:
        positions = chooser.sample(list(places), len(places))
        if kind is PuzzleKind.GOAL:
            tight = [each for each in positions if room(each) <= 2 and search.glance(each) >= 0.3]
            found = (find_goal_puzzle(search, each, chooser) for each in tight[:_GOAL_TRIES])
        else:
            find = find_trap if kind is PuzzleKind.TRAP else find_ending
            found = (find(search, each) for each in positions)
        if puzzle := next((each for each in found if each and is_needed(each)), None):
            yield completed(search, puzzle, source.deal, places[puzzle.position])


def completed(search: QuickSearch, puzzle: Puzzle, number: int | None, cursor: int) -> Puzzle:
    rating = rating_of(search, puzzle)
    return replace(puzzle, rating=rating, deal=number, cursor=cursor, id=identity(puzzle))
