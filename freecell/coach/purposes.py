"""What each move does, for its goal or by itself."""

from collections.abc import Sequence

from freecell.coach.goals import (
    Build,
    EmptyCells,
    EmptyColumn,
    Goal,
    SendHome,
    StartColumn,
    covering,
    is_home,
)
from freecell.coach.lines import Line, Step, after_turn, singles
from freecell.coach.sentences import Effect, Purpose, Run, move_sentence, moved_cards
from freecell.rules import Area, Card, Move, Position, Rules, Turn
from freecell.rules.autoplay import would_autoplay
from freecell.rules.cards import KING


def purposes(goal: Goal, line: Line, rules: Rules) -> list[Purpose]:
    """One for each turn of a line that ends at the goal."""
    found, start, moves = [], 0, singles(line)
    for step in line:
        later = [each for each in moves[start + 1 :] if _matters(goal, each, rules)]
        found.append(
            _direct(goal, step)
            or _preparing(step, later, rules)
            or _incidental(step, moves[start + 1 :], rules)
        )
        start += len(step.turn.moves)
    return found


def _matters(goal: Goal, single: Step, rules: Rules) -> bool:
    """A card that merely goes home on the way is not what an earlier move was for."""
    if not would_autoplay(single.before, single.turn.move, rules):
        return True
    if isinstance(goal, EmptyCells):
        return single.turn.move.source.area is Area.CELL
    return single.card_move.card in goal.cards or single.turn.move.source in goal.piles


def _direct(goal: Goal, step: Step) -> Purpose | None:
    """How the move itself brings the goal nearer."""
    source, card = step.turn.move.source, step.card_move.card
    if step.after.is_won:
        return Purpose(Effect.WINS)
    match goal:
        case EmptyColumn() if source in goal.piles:
            is_empty = goal.is_reached(step.after)
            return Purpose(Effect.EMPTIES_COLUMN if is_empty else Effect.SHORTENS_COLUMN, source)
        case EmptyCells() if source.area is Area.CELL:
            return Purpose(Effect.EMPTIES_CELL)
        case Build() if card == goal.card and goal.is_reached(step.after):
            return Purpose(Effect.BUILDS)
        case StartColumn() if card == goal.card and goal.is_reached(step.after):
            return Purpose(Effect.STARTS_COLUMN)
        case SendHome() if card in goal.cards and is_home(step.after, card) and card.rank < KING:
            following = Card(card.rank + 1, card.suit)
            if following in goal.cards and following not in step.left:
                return Purpose(Effect.LEADS_HOME, following)
            if goal.is_reached(step.before.after(step.turn.move)):
                return Purpose(Effect.NONE)
        case Build() if goal.onto in step.left and goal.card not in step.left:
            return _making_place(step, goal.onto, goal.card)
    if wanted := [each for each in step.left if each in goal.cards]:
        return _reaching(step, min(wanted))
    return None


def _preparing(step: Step, later: list[Step], rules: Rules) -> Purpose | None:
    """How the move prepares a later one."""
    source, target, _ = step.turn.move
    card = step.card_move.card
    for wanted in step.left:
        for other in later:
            if wanted == other.card_move.onto:
                return _making_place(step, wanted, other.card_move.card)
            if wanted == other.card_move.card:
                is_ready = _lies_ready(step, other)
                return Purpose(Effect.FREES, _cards(other)) if is_ready else _reaching(step, wanted)
    is_emptied = source.area is not Area.FOUNDATION and not step.after.cards(source)
    for other in later:
        if other.card_move.onto == card and source.area is not Area.COLUMN:
            return Purpose(Effect.MAKES_PLACE, other.card_move.card)
        if target.area is Area.FOUNDATION and other.turn.move.target == target:
            return Purpose(Effect.LEADS_HOME, other.card_move.card)
    for other in later if is_emptied else ():
        if other.card_move.area is source.area and _takes_last_space(other):
            effect = Effect.OPENS_COLUMN if source.area is Area.COLUMN else Effect.MAKES_ROOM
            return Purpose(effect, other.card_move.card)
        if _needs_room(other, source.area, rules):
            return Purpose(Effect.MAKES_ROOM, _cards(other))
    return None


def _incidental(step: Step, later: Line, rules: Rules) -> Purpose:
    """What is true of a move that helps only through the cards that go home after it."""
    source, target, _ = step.turn.move
    if would_autoplay(step.before, step.turn.move, rules):
        return Purpose(Effect.IS_SAFE)
    gone = [other.card_move.card for other in later if other.card_move.area is Area.FOUNDATION]
    if wanted := [card for card in gone if card in step.left]:
        return _reaching(step, wanted[0])
    if target.area is Area.FOUNDATION:
        # A card of another suit follows when this one was the last that needed it.
        following = [card for card in gone if card.suit == target.slot] or gone
        return Purpose(Effect.LEADS_HOME, following[0]) if following else Purpose(Effect.NONE)
    if step.left:
        return Purpose(Effect.UNCOVERS, step.left[-1])
    if source.area is Area.COLUMN:
        return Purpose(Effect.EMPTIES_COLUMN, source)
    return Purpose(Effect.EMPTIES_CELL if source.area is Area.CELL else Effect.NONE)


def _reaching(step: Step, card: Card) -> Purpose:
    return Purpose(Effect.DIGS if covering(step.after, card) else Effect.FREES, card)


def _making_place(step: Step, place: Card, card: Card) -> Purpose:
    is_buried = covering(step.after, place)
    return Purpose(Effect.DIGS_FOR_PLACE if is_buried else Effect.UNCOVERS_PLACE, card, place)


def _needs_room(step: Step, area: Area, rules: Rules) -> bool:
    """With one empty cell or column fewer, its cards could not move together."""
    cells = step.before.empty_cells - (area is Area.CELL)
    columns = step.before.empty_columns - (area is Area.COLUMN) - (step.card_move.onto is None)
    return step.turn.move.size > rules.group_limit(max(0, cells), max(0, columns))


def _takes_last_space(step: Step) -> bool:
    if step.card_move.area is Area.CELL:
        return step.before.empty_cells == 1
    return step.card_move.onto is None and step.before.empty_columns == 1


def _lies_ready(step: Step, other: Step) -> bool:
    """After `step`, nothing covers the cards that `other` moves."""
    moved = other.before.cards(other.turn.move.source)[-other.turn.move.size :]
    return covering(step.after, moved[0]) == moved[1:]


def _cards(step: Step) -> Card | Run:
    return moved_cards(step.before, step.turn.move)


def advise(position: Position, line: Sequence[Turn]) -> str:
    """A sentence on the line's first move."""
    following = line[1].move if line[1:] else None
    return move_sentence(position, line[0].move, purpose_without_goal(position, line[0], following))


def purpose_without_goal(position: Position, turn: Turn, following: Move | None) -> Purpose:
    """The most telling thing that the turn does, given the move that comes after it."""
    move = turn.move
    moved, settled = position.after(move), after_turn(position, turn)
    left = moved.cards(move.source) if move.source.area is Area.COLUMN else ()
    if settled.is_won:
        return Purpose(Effect.WINS)
    if left and moved.fits_foundation(left[-1]):
        return Purpose(Effect.FREES, left[-1])
    if moved.empty_columns > position.empty_columns:
        return Purpose(Effect.EMPTIES_COLUMN, move.source)
    if following and (opening := _opening(position, move, settled, following)):
        return opening
    if move.source.area is Area.CELL:
        return Purpose(Effect.EMPTIES_CELL)
    if move.source.area is Area.FOUNDATION:
        return Purpose(Effect.NONE)
    if wanted := [card for card in left if moved.fits_foundation(card)]:
        return Purpose(Effect.DIGS, wanted[-1])
    if left:
        return Purpose(Effect.UNCOVERS, left[-1])
    return Purpose(Effect.EMPTIES_COLUMN, move.source)


def _opening(position: Position, move: Move, settled: Position, following: Move) -> Purpose | None:
    """How the move prepares the one that follows, if it plainly does."""
    if moved_cards(settled, following) == moved_cards(position, move):
        return None
    cards, onto = moved_cards(settled, following), settled.top(following.target)
    left = position.cards(move.source)[: -move.size] if move.source.area is Area.COLUMN else ()
    if onto and onto == position.top(move.source):
        goes_home = following.target.area is Area.FOUNDATION
        return Purpose(Effect.LEADS_HOME if goes_home else Effect.MAKES_PLACE, cards)
    if left and onto == left[-1]:
        return Purpose(Effect.MAKES_PLACE, cards)
    if left and settled.top(following.source) == left[-1] and following.target.area is Area.COLUMN:
        return Purpose(Effect.FREES, cards)
    return None
