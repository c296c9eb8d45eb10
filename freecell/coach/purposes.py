"""What a goal does for the game, and what each move does, for its goal or by itself."""

from collections.abc import Sequence

from freecell.coach.goals import (
    Build,
    EmptyCells,
    EmptyColumn,
    FreeCard,
    Goal,
    MakePlace,
    SendHome,
    StartColumn,
    Untangle,
    Win,
    covering,
    is_home,
)
from freecell.coach.lines import Line, Step, moves_of, steps_along
from freecell.coach.routes import after_turn
from freecell.coach.sentences import Effect, Purpose, Run, move_sentence, moved_cards
from freecell.languages.wording import tr, trn
from freecell.rules import Area, Card, Move, Position, Rules, Turn, move_limit
from freecell.rules.autoplay import is_safe, would_autoplay
from freecell.rules.cards import ACE, KING


def why(goal: Goal, line: Line, rules: Rules) -> str | None:
    """What a player can check on the table that makes the goal worth its moves."""
    start, end = line[0].before, line[-1].after
    match goal:
        case EmptyColumn() if not rules.kings_only:
            return _more_room(start, end, rules) or tr("An empty column can take any card.")
        case EmptyColumn():
            return tr("An empty column is the only place for a king, outside the free cells.")
        case EmptyCells() if not (start.empty_cells or start.empty_columns):
            return tr("Every free cell is full, so you have nowhere to park a card.")
        case EmptyCells():
            return _more_room(start, end, rules)
        case FreeCard() if goal.card.rank == ACE:
            return tr("No card of its suit can go home before it.")
        case FreeCard():
            return _next_home(start, goal.cards)
        case StartColumn():
            return tr("A king cannot be built on any card, and there it is in nothing's way.")
        case SendHome() if all(would_autoplay(step.before, step.turn.move, rules) for step in line):
            return trn(
                "No card needs it as a place, so it is only in the way.",
                "No card needs them as a place, so they are only in the way.",
                len(goal.cards),
            )
        case SendHome():
            return _gain(start, end) or _no_loss(goal, end, rules) or _next_home(start, goal.cards)
        case Build() | MakePlace():
            return (
                _gain(start, end) or _digging(line[-1]) or _longer_run(goal.card, line[-1], rules)
            )
        case Untangle():
            return tr("Every card can then go home in turn, and the game is won.")
        case Win() if start.is_decided:
            return tr("No card covers a lower one any more.")
    return None


def _more_room(start: Position, end: Position, rules: Rules) -> str | None:
    now, then = move_limit(start, rules), move_limit(end, rules)
    if not now < then <= KING:
        return None
    return trn(
        "You can then move {count} card at once, instead of {now}.",
        "You can then move {count} cards at once, instead of {now}.",
        then,
        now=now,
    )


def _next_home(start: Position, cards: tuple[Card, ...]) -> str | None:
    if len(cards) > 1 or not start.fits_foundation(cards[0]):
        return None
    return tr("It is the next card that its foundation needs.")


def _gain(start: Position, end: Position) -> str | None:
    if end.empty_columns > start.empty_columns:
        return tr("That also empties a column.")
    if (cells := end.empty_cells - start.empty_cells) > 0:
        return trn(
            "That gives you a free cell back.", "That gives you {count} free cells back.", cells
        )
    return None


def _no_loss(goal: Goal, end: Position, rules: Rules) -> str | None:
    if not is_safe(end, max(goal.cards), rules):
        return None
    return trn(
        "No card will need it as a place.", "No card will need them as a place.", len(goal.cards)
    )


def _digging(last: Step) -> str | None:
    wanted = [card for card in last.left if last.before.fits_foundation(card)]
    if not wanted:
        return None
    return tr("That digs towards the {card}, which its foundation needs next.", card=wanted[-1])


def _longer_run(card: Card, last: Step, rules: Rules) -> str | None:
    end, target = last.after, last.turn.move.target
    length = end.run_length(target, rules)
    if length < 3 or card not in end.cards(target):
        return None
    return trn("That makes a run of {count} card.", "That makes a run of {count} cards.", length)


def purposes(goal: Goal, line: Line, rules: Rules) -> list[Purpose]:
    """One for each turn of a line that ends at the goal."""
    singles = tuple(steps_along(line[0].before, map(Turn, moves_of(line))))
    found, start = [], 0
    for step in line:
        later = [each for each in singles[start + 1 :] if _matters(goal, each, rules)]
        found.append(
            _direct(goal, step)
            or _preparing(step, later, rules)
            or _incidental(step, singles[start + 1 :], rules)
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
        case Build() | MakePlace() if card == goal.card and goal.is_reached(step.after):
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
