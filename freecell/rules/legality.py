"""Which moves are allowed, the single moves that a group stands for, and when none is left."""

from collections.abc import Iterator
from enum import StrEnum

from freecell.rules import refusals
from freecell.rules.cards import KING, Card
from freecell.rules.moves import Area, Move, Pile
from freecell.rules.position import Position, shape
from freecell.rules.refusals import IllegalMoveError, Refusal
from freecell.rules.variant import STANDARD, GroupMoves, Rules

# Enough for three cards that each rock between two places; more is for the solver to judge.
_MOST_SHUTTLE_POSITIONS = 8


def play(position: Position, move: Move, rules: Rules = STANDARD) -> Position:
    """The position after a move, with no autoplay. Raises IllegalMoveError."""
    if reason := refusal(position, move, rules):
        raise IllegalMoveError(move, reason)
    return position.after(move)


def refusal(position: Position, move: Move, rules: Rules = STANDARD) -> Refusal | None:
    """Why the move is illegal, or None if it is legal."""
    source, target, size = move
    for pile in (source, target):
        if not _exists(position, pile):
            return refusals.NoSuchPile(pile)
    if source == target or size < 1:
        return refusals.GoesNowhere()
    if reason := pick_up_refusal(position, source, size, rules):
        return reason
    card = position.cards(source)[-size]
    if target.area is Area.COLUMN:
        return _column_refusal(position, move, card, rules)
    if size > 1:
        return refusals.OneCardOnly()
    if target.area is Area.CELL:
        return refusals.CellTaken() if position.cells[target.slot] else None
    if target.slot != card.suit:
        return refusals.WrongFoundation(card)
    if not position.fits_foundation(card):
        return refusals.FoundationNeeds(Card(position.foundations[card.suit] + 1, card.suit))
    return None


def pick_up_refusal(position: Position, pile: Pile, size: int, rules: Rules) -> Refusal | None:
    """Why these cards cannot leave their pile, wherever they might go."""
    held = len(position.cards(pile))
    if size > held:
        return refusals.NotEnoughCards(pile, held)
    if pile.area is Area.FOUNDATION and not rules.take_back:
        return refusals.FoundationsLocked()
    if size > 1 and size > position.run_length(pile, rules):
        return refusals.NotARun(rules.by_suit)
    return None


def _exists(position: Position, pile: Pile) -> bool:
    if pile.area is Area.COLUMN:
        return 0 <= pile.slot < len(position.columns)
    slots = position.cells if pile.area is Area.CELL else position.foundations
    return 0 <= pile.slot < len(slots)


def _column_refusal(position: Position, move: Move, card: Card, rules: Rules) -> Refusal | None:
    column = position.columns[move.target.slot]
    if column and not rules.builds_on(card, column[-1]):
        return refusals.DoesNotBuild(card, column[-1], rules.by_suit)
    if not column and rules.kings_only and card.rank != KING:
        return refusals.KingsOnly()
    if move.size == 1:
        return None
    spare_columns = position.empty_columns - (not column)
    limit = rules.group_limit(position.empty_cells, spare_columns)
    if move.size <= limit:
        return None
    if rules.group_moves is GroupMoves.SINGLE:
        return refusals.TooManyCards(move.size, limit)
    return refusals.TooManyCards(
        move.size, limit, position.empty_cells, None if rules.kings_only else spare_columns
    )


def move_limit(position: Position, rules: Rules = STANDARD, *, to_empty: bool = False) -> int:
    """How many cards can move at once onto a card, or into an empty column."""
    return rules.group_limit(position.empty_cells, max(0, position.empty_columns - to_empty))


def move_between(position: Position, source: Pile, target: Pile, rules: Rules = STANDARD) -> Move:
    """The move that naming two piles means, legal or not.

    Any foundation stands for the card's own, and an empty column takes the longest run allowed.
    """
    if not (_exists(position, source) and _exists(position, target)):
        return Move(source, target)
    card = position.top(source)
    if card is None or target.area is Area.CELL:
        return Move(source, target)
    if target.area is Area.FOUNDATION:
        return Move(source, Pile.foundation(card.suit))
    run = position.run_length(source, rules)
    below = position.top(target)
    if below is not None:
        size = below.rank - card.rank
    elif rules.kings_only:
        size = KING + 1 - card.rank
    else:
        size = min(run, move_limit(position, rules, to_empty=True))
    return Move(source, target, size if 1 <= size <= run else 1)


def legal_moves(position: Position, rules: Rules = STANDARD) -> Iterator[Move]:
    """Every legal move, including those that differ only in which empty pile they use."""
    open_cells = [Pile.cell(slot) for slot, card in enumerate(position.cells) if card is None]
    for source in position.piles:
        card = position.top(source)
        if card is None or (source.area is Area.FOUNDATION and not rules.take_back):
            continue
        if position.fits_foundation(card):
            yield Move(source, Pile.foundation(card.suit))
        run = position.run_length(source, rules)
        for target, column in zip(position.column_piles, position.columns, strict=True):
            sizes = [column[-1].rank - card.rank] if column else range(1, run + 1)
            for size in sizes:
                move = Move(source, target, size)
                if 1 <= size <= run and refusal(position, move, rules) is None:
                    yield move
        for cell in open_cells:
            yield Move(source, cell)


def single_moves(position: Position, move: Move, rules: Rules = STANDARD) -> list[Move]:
    """Legal one-card moves with the same result. Raises IllegalMoveError for an illegal move."""
    play(position, move, rules)
    cells = [Pile.cell(slot) for slot, card in enumerate(position.cells) if card is None]
    spare = [p for p in position.column_piles if not position.cards(p) and p != move.target]
    return list(_shift(move, cells, [] if rules.kings_only else spare))


def _shift(move: Move, cells: list[Pile], spare: list[Pile]) -> Iterator[Move]:
    source, target, size = move
    if size <= 1 + len(cells) + len(spare):
        stops = (cells + spare)[: size - 1]
        yield from (Move(source, stop) for stop in stops)
        yield Move(source, target)
        yield from (Move(stop, target) for stop in reversed(stops))
        return
    # Park half in an empty column, move the rest, then fetch the parked half.
    parking, *others = spare
    yield from _shift(Move(source, parking, size // 2), cells, others)
    yield from _shift(Move(source, target, size - size // 2), cells, others)
    yield from _shift(Move(parking, target, size // 2), cells, others)


class DeadEnd(StrEnum):
    NO_MOVES = "no moves"
    SHUTTLE = "shuttle"


def dead_end(position: Position, rules: Rules = STANDARD) -> DeadEnd | None:
    """NO_MOVES with no legal move; SHUTTLE when the only moves go back and forth."""
    if position.is_won:
        return None
    if next(legal_moves(position, rules), None) is None:
        return DeadEnd.NO_MOVES
    seen = {shape(position)}
    waiting = [position]
    while waiting:
        current = waiting.pop()
        for move in legal_moves(current, rules):
            reached = current.after(move)
            if shape(reached) in seen:
                continue
            seen.add(shape(reached))
            progress = sum(reached.foundations) > sum(position.foundations)
            if progress or len(seen) > _MOST_SHUTTLE_POSITIONS:
                return None
            waiting.append(reached)
    return DeadEnd.SHUTTLE
