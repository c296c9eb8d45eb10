"""A course in three stages, from the first win to the hard deals."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from freecell.coach.goals import EmptyCells, EmptyColumn, covering, is_home
from freecell.coach.lines import Line, steps_along
from freecell.coach.reasons import runs
from freecell.languages.wording import phrase
from freecell.rules import DECK, Area, Card, move_limit
from freecell.rules.cards import ACE
from freecell.training.puzzles import Puzzle, PuzzleKind

Evidence = Callable[[Puzzle], Sequence[Card]]
_HIGH = 10


class Unit(NamedTuple):
    id: str
    """Names the file of its puzzles, so it never changes."""
    title: str
    text: str
    evidence: Evidence
    """The cards that make a puzzle fit the text. There are none if it does not."""
    themes: tuple[str, ...] = ()
    """The habits that it cures."""


class Stage(NamedTuple):
    title: str
    from_skill: float
    """A player of this skill may begin here."""
    units: tuple[Unit, ...]


def _solution(puzzle: Puzzle) -> Line:
    return tuple(steps_along(puzzle.position, puzzle.solution))


def _trap(*themes: str, least_rank: int = ACE) -> Evidence:
    def cards(puzzle: Puzzle) -> Sequence[Card]:
        card = puzzle.change(puzzle.trap).card if puzzle.trap and puzzle.theme in themes else None
        return [card] if card and card.rank >= least_rank else []

    return cards


def _low_cards(puzzle: Puzzle) -> Sequence[Card]:
    start, end = puzzle.position, _solution(puzzle)[-1].after
    dug = [card for card in DECK[:8] if covering(start, card) and is_home(end, card)]
    return dug if puzzle.kind is PuzzleKind.OPENING and len(dug) > 1 else []


def _free_moves(puzzle: Puzzle) -> Sequence[Card]:
    first = [step.card_move for step in _solution(puzzle)[:3]]
    is_free = puzzle.kind is PuzzleKind.OPENING and sum(bool(each.onto) for each in first) == 3
    return [each.card for each in first] if is_free else []


def _parked(puzzle: Puzzle) -> Sequence[Card]:
    return [*filter(None, puzzle.position.cells)] if isinstance(puzzle.goal, EmptyCells) else []


def _column(puzzle: Puzzle) -> Sequence[Card]:
    return puzzle.position.columns[puzzle.goal.slot] if isinstance(puzzle.goal, EmptyColumn) else []


def _blockers(puzzle: Puzzle) -> Sequence[Card]:
    columns = puzzle.position.columns if puzzle.kind is PuzzleKind.FINISH else ()
    moved = {step.card_move.card for step in _solution(puzzle)}
    found = [c for cards in columns for at, c in enumerate(cards) if at and c > min(cards[:at])]
    return [card for card in found if card in moved] if puzzle.length <= 12 else []


def _filling(puzzle: Puzzle) -> Sequence[Card]:
    """The trap gives the empty column to one card, and the answer to another."""
    moves = puzzle.trap, puzzle.win[0].move
    changes = [puzzle.change(move) for move in moves if move and move.target.area is Area.COLUMN]
    fills = [each.card for each in changes if not each.before.cards(each.move.target)]
    return fills if len(set(fills)) == 2 else []


def _near_aces(puzzle: Puzzle) -> Sequence[Card]:
    """That the answer leaves where they are."""
    start, end = puzzle.position, _solution(puzzle)[-1].after
    aces = [ace for ace in DECK[:4] if 2 <= len(covering(start, ace)) <= 3]
    left = [ace for ace in aces if covering(end, ace) == covering(start, ace)]
    return left if puzzle.kind is PuzzleKind.OPENING else []


def _twins(puzzle: Puzzle) -> Sequence[Card]:
    """The answer digs one of them out, and builds on it."""
    used = {step.card_move.onto for step in _solution(puzzle)}
    pairs = (pair for column in puzzle.position.columns for pair in combinations(column, 2))
    twins = ((a, b) for a, b in pairs if (a.rank, a.is_red) == (b.rank, b.is_red))
    dug = (pair for pair in twins if pair[1] in used and covering(puzzle.position, pair[1])[1:])
    return next(dug, ()) if puzzle.kind is PuzzleKind.OPENING else ()


def _relayed(puzzle: Puzzle) -> Sequence[Card]:
    """A run too long to move at once, whose top the answer moves first, and then its head."""
    moved = [
        step.card_move.card for step in _solution(puzzle) if step.card_move.area is Area.COLUMN
    ]
    limit = move_limit(puzzle.position, puzzle.rules)
    for run in runs(puzzle.position, puzzle.rules):
        before = moved[: moved.index(run[0])] if run[0] in moved else []
        if len(run) > max(3, limit) and any(card in before for card in run[1:-1]):
            return run
    return ()


STAGES = (
    Stage(
        phrase("The first wins"),
        0.0,
        (
            Unit(
                "read-the-deal",
                phrase("Read the deal first"),
                phrase(
                    "Before the first move, find the aces and the twos, "
                    "and count the cards on them. Then ask where each of those cards could go. "
                    "A short column or a ready place is worth more than the first move that you "
                    "happen to see."
                ),
                _low_cards,
                ("wrong-column",),
            ),
            Unit(
                "free-moves",
                phrase("Free moves first"),
                phrase(
                    "A card that goes straight onto another costs nothing, and shows you the card "
                    "beneath. Follow such moves as far as they lead before you touch a cell. They "
                    "often do the digging for you."
                ),
                _free_moves,
            ),
            Unit(
                "keep-cells-free",
                phrase("Keep cells free"),
                phrase(
                    "Each empty cell lets you move one more card at once. "
                    "Park a card only when you can "
                    "say how it will get out again. With the last cell, be sure of it."
                ),
                _trap("last-cell", "missed-cell"),
                ("last-cell",),
            ),
            Unit(
                "win-cells-back",
                phrase("Win the cells back"),
                phrase(
                    "A parked card is a debt. Once you have what you dug for, "
                    "look for the cards that "
                    "your parked ones fit on, and uncover those next. "
                    "One card out of a cell often makes "
                    "the place for another."
                ),
                _parked,
                ("missed-cell",),
            ),
            Unit(
                "count-it-out",
                phrase("Count the ending out"),
                phrase(
                    "Near the end, only a few cards still lie above lower ones. Find them, "
                    "and count the "
                    "room that each needs before you move any. "
                    "Begin with the one that gives room back."
                ),
                _blockers,
            ),
        ),
    ),
    Stage(
        phrase("Winning most deals"),
        0.5,
        (
            Unit(
                "empty-column",
                phrase("Empty a column"),
                phrase(
                    "An empty column holds a whole run, "
                    "and doubles how many cards you can move. It is "
                    "often worth two or three cells to make one. "
                    "Start with a column that is short, or "
                    "whose cards have places to go."
                ),
                _column,
                ("missed-column",),
            ),
            Unit(
                "what-you-cover",
                phrase("Look at what you cover"),
                phrase(
                    "Building costs no cell, but it buries everything beneath. "
                    "Before you build, read the "
                    "column: is a low card in there, or the card that a parked one is waiting for?"
                ),
                _trap("buried-exit", "buried-card"),
                (
                    "buried-exit",
                    "buried-card",
                ),
            ),
            Unit(
                "one-place",
                phrase("One place, two cards"),
                phrase(
                    "Two cards fit on every place, and only one can have it. "
                    "Give it to the card that "
                    "gains you something: a cell, a column, or the card that you need next."
                ),
                _trap("wrong-card"),
                (
                    "wrong-card",
                    "lost-place",
                ),
            ),
            Unit(
                "not-home-yet",
                phrase("Do not hurry home"),
                phrase(
                    "A card at home can no longer hold another. "
                    "A red five is a place for both black "
                    "fours, so keep it until they are home or have somewhere else to go."
                ),
                _trap("early-home"),
                ("early-home",),
            ),
            Unit(
                "way-out",
                phrase("A way out for high cards"),
                phrase(
                    "A low card can leave its cell by going home. A high one cannot: it needs a "
                    "card to build on, and a king needs a column. Park one only when you can "
                    "point to its way out."
                ),
                _trap("stranded-card", least_rank=_HIGH),
                ("stranded-card",),
            ),
        ),
    ),
    Stage(
        phrase("The hard deals"),
        0.75,
        (
            Unit(
                "fill-a-column",
                phrase("What to put in a column"),
                phrase(
                    "An empty column should earn something. Give it to a card that others can "
                    "follow, out of the cells or off a low card, or to one that can soon move on."
                ),
                _filling,
                ("last-column",),
            ),
            Unit(
                "costly-ace",
                phrase("Leave a costly ace"),
                phrase(
                    "An ace under two or three cards looks cheap. If those cards have no places, "
                    "they fill your cells for a long time, and one card home does not pay for it. "
                    "Work elsewhere until their places appear."
                ),
                _near_aces,
            ),
            Unit(
                "twins",
                phrase("Dig early for twins"),
                phrase(
                    "Twins have the same rank and colour. When they share a column, two other "
                    "cards have no place anywhere else. Dig down to the nearer twin while you "
                    "still have the room."
                ),
                _twins,
            ),
            Unit(
                "relay",
                phrase("Relay a long run"),
                phrase(
                    "A run that is too long to move at once can go in parts. Rest its end on "
                    "another card or in a column, and the rest is short enough to move."
                ),
                _relayed,
                ("run-too-long",),
            ),
        ),
    ),
)
UNITS = tuple(unit for stage in STAGES for unit in stage.units)


def in_suggested_order(skill: float | None, habits: Sequence[str]) -> Iterator[Unit]:
    """The cures for these habits, then the course from the player's stage on, then the rest."""
    first = max(at for at, stage in enumerate(STAGES) if (skill or 0) >= stage.from_skill)
    yield from (unit for habit in habits for unit in UNITS if habit in unit.themes)
    yield from (unit for stage in (*STAGES[first:], *STAGES[:first]) for unit in stage.units)
