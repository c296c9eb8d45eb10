"""The goals that lie a few moves along a winning line, and how well each would teach."""

import time
from collections.abc import Iterator
from typing import NamedTuple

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
)
from freecell.coach.lines import CardMove, Line, Step, better_than_parking, builds, try_card_move
from freecell.rules import Area, Card, GroupMoves, Position, Rules, Suit
from freecell.rules.cards import ACE, KING
from freecell.rules.position import shape

_MOVES_IN_VIEW = 12
_MOST_DRAFTS = 160
# What a plan of 1, 2, 3... moves costs. One move is seldom an idea, and seven are hard to see.
_LENGTH_COSTS = (2.5, 0.0, 0.0, 0.3, 1.0, 2.5, 7.0, 9.0)
_SINGLE_CARD_LENGTH_COSTS = (*_LENGTH_COSTS[:6], 3.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0)
_PARKING_COST = 12.0
_SHUTTLE_COST = 3.0
_JUMP_COST = 0.6
_CELL_COST = 0.5
_LATENESS_COST = 0.1
_ASIDE_COST = 0.7
_MILESTONE_COST = 3.0
_MOST_CARDS_ON_ACE = 2


class Draft(NamedTuple):
    """Some of a line's moves, done ahead of the others."""

    steps: Line
    done: frozenset[int] = frozenset()
    """Their places in the line."""
    cost: float = 0.0

    @property
    def card_moves(self) -> set[CardMove]:
        return {step.card_move for step in self.steps}


class Candidate(NamedTuple):
    goal: Goal
    draft: Draft
    merit: float


def candidates(line: Line, rules: Rules) -> Iterator[Candidate]:
    """The best first. Each needs all of its moves, and none is yet proven to keep the win."""
    is_single = rules.group_moves is GroupMoves.SINGLE
    costs = _SINGLE_CARD_LENGTH_COSTS if is_single else _LENGTH_COSTS
    drafts = list(_drafts(line, rules, len(costs)))
    found = []
    for draft in drafts:
        cells_used = line[0].before.empty_cells - draft.steps[-1].after.empty_cells
        cost = draft.cost + costs[len(draft.steps) - 1] + _CELL_COST * max(0, cells_used)
        cost += _lateness(draft)
        _let_window_draw()
        for goal, worth in _achieved(draft.steps, rules):
            found.append(Candidate(goal, draft, worth - cost - _obscurity(goal, draft.steps)))
    for candidate in sorted(found, key=lambda candidate: -candidate.merit):
        if _is_first_reached(candidate.goal, candidate.draft.steps) and not _has_shortcut(
            candidate, drafts
        ):
            yield candidate
        _let_window_draw()


def plainest_candidate(line: Line, rules: Rules) -> Candidate:
    """The first goal that the line reaches as it stands."""
    for length in range(1, len(line) + 1):
        for goal, worth in sorted(_achieved(line[:length], rules), key=lambda pair: -pair[1]):
            if _is_first_reached(goal, line[:length]):
                return Candidate(goal, Draft(line[:length]), worth)
    return Candidate(Win(), Draft(line), 0)


def _let_window_draw() -> None:
    """Hands over the GIL, which the window's thread would otherwise wait 5 ms for each time."""
    time.sleep(0)


def _obscurity(goal: Goal, steps: Line) -> float:
    """The cost of moves far from the goal, and of passing what would be a goal in itself."""
    if isinstance(goal, Untangle):
        return 0
    start = steps[0].before
    near = {*goal.cards, *(over for card in goal.cards for over in covering(start, card))}
    asides = sum(
        x.card_move.card not in near and x.turn.move.source not in goal.piles for x in steps
    )
    milestones = sum(_is_milestone(goal, step) for step in steps[:-1])
    return _ASIDE_COST * asides + _MILESTONE_COST * milestones


def _is_milestone(goal: Goal, step: Step) -> bool:
    """It frees a card that goes home at once, and that the goal does not name."""
    sent = {move.target for move in step.turn.automatic}
    return bool(sent - set(goal.piles))


def _is_first_reached(goal: Goal, steps: Line) -> bool:
    return goal.is_reached(steps[-1].after) and not any(
        goal.is_reached(step.before) for step in steps
    )


def _has_shortcut(candidate: Candidate, drafts: list[Draft]) -> bool:
    return any(
        other.done < candidate.draft.done
        and candidate.goal.is_reached(other.steps[-1].after)
        and other.cost < candidate.draft.cost + _PARKING_COST / 2
        and other.card_moves <= candidate.draft.card_moves
        for other in drafts
    )


def _drafts(line: Line, rules: Rules, most_moves: int) -> Iterator[Draft]:
    """Each position that some of the first moves lead to, by the tidiest order of them."""
    card_moves = _card_moves_in_view(line, max(_MOVES_IN_VIEW, most_moves + 2))
    level, seen = [Draft(())], {shape(line[0].before)}
    for length in range(most_moves):
        reached: dict[object, Draft] = {}
        for draft in level:
            for longer in _longer(draft, line[0].before, card_moves, rules):
                key = shape(longer.steps[-1].after)
                if key not in seen and (key not in reached or longer.cost < reached[key].cost):
                    reached[key] = longer
            _let_window_draw()
        yield from reached.values()
        seen.update(reached)
        width = _MOST_DRAFTS // most_moves if length < 6 else _MOST_DRAFTS // (2 * most_moves)
        level = sorted(reached.values(), key=lambda draft: draft.cost + _lateness(draft))[:width]


def _card_moves_in_view(line: Line, count: int) -> dict[int, CardMove]:
    """By their places in the line: the first ones, and any that would soon free an ace."""
    covers = (covering(line[0].before, Card(ACE, suit)) for suit in Suit)
    on_aces = {card for cards in covers if len(cards) <= _MOST_CARDS_ON_ACE for card in cards}
    card_moves = enumerate(step.card_move for step in line)
    return {
        at: card_move for at, card_move in card_moves if at < count or card_move.card in on_aces
    }


def _lateness(draft: Draft) -> float:
    return _LATENESS_COST * min(max(draft.done) + 1 - len(draft.done), _MOVES_IN_VIEW)


def _longer(
    draft: Draft, start: Position, card_moves: dict[int, CardMove], rules: Rules
) -> Iterator[Draft]:
    position = draft.steps[-1].after if draft.steps else start
    waiting: set[Card] = set()
    for index, card_move in card_moves.items():
        if index in draft.done or card_move.card in waiting:
            continue
        waiting.add(card_move.card)
        others = better_than_parking(position, card_move, rules) or builds(
            position, card_move.card, rules
        )
        for choice in dict.fromkeys([card_move, *others * (card_move.area is not Area.FOUNDATION)]):
            if step := try_card_move(position, choice, rules):
                cost = draft.cost + _awkwardness(draft.steps, step, rules)
                yield Draft((*draft.steps, step), draft.done | {index}, cost)


def _awkwardness(earlier: Line, step: Step, rules: Rules) -> float:
    card_move, (source, target, _) = step.card_move, step.turn.move
    cost = _PARKING_COST if better_than_parking(step.before, card_move, rules) else 0.0
    if earlier:
        last = earlier[-1].turn.move
        cost += _JUMP_COST * {source, target}.isdisjoint((last.source, last.target))
    for other in earlier:
        if other.card_move.card == card_move.card:
            # Parking a card for a while is an idea; moving it twice for nothing is not.
            is_detour = other is earlier[-1] or other.card_move.onto is not None
            cost += _SHUTTLE_COST * is_detour * (3 if other is earlier[-1] else 1)
    return cost


def _achieved(steps: Line, rules: Rules) -> Iterator[tuple[Goal, float]]:
    """The goals that the last turn may have reached, and what each is worth to a player."""
    start, (before, _, end) = steps[0].before, steps[-1]
    if end.is_won:
        yield Untangle(), 14 - len(steps)
        return
    if end.empty_columns > start.empty_columns:
        for slot, column in enumerate(end.columns):
            if before.columns[slot] and not column:
                # A column that only a king may fill is worth far less than one for any card.
                worth = 6 if rules.kings_only else 9
                yield EmptyColumn(slot), worth - 1.5 * start.empty_columns
    if (gain := end.empty_cells - start.empty_cells) > 0:
        urgency = 2 if start.empty_cells <= 1 else 0
        columns_used = max(0, start.empty_columns - end.empty_columns)
        yield EmptyCells(end.empty_cells, len(end.cells)), 3 + 1.5 * (gain - columns_used) + urgency
    for suit in Suit:
        if end.foundations[suit] > before.foundations[suit]:
            yield from _homecomings(start, steps[-1], suit)
    yield from _placings(steps, rules)


def _homecomings(start: Position, last: Step, suit: Suit) -> Iterator[tuple[Goal, float]]:
    ranks = range(start.foundations[suit] + 1, last.after.foundations[suit] + 1)
    cards = tuple(Card(rank, suit) for rank in ranks)
    worth = 3.5 + 1.2 * min(len(cards), 4)
    if not {last.card_move.card, *last.left}.isdisjoint(cards):
        yield SendHome(cards), worth
    if covering(start, cards[0]):
        # Where the rest follow by themselves, the buried card is the point.
        yield FreeCard(cards[0]), max(worth + 0.1, {ACE: 11, 2: 8}.get(cards[0].rank, 6))


def _placings(steps: Line, rules: Rules) -> Iterator[tuple[Goal, float]]:
    start, last = steps[0].before, steps[-1]
    card, area, onto = last.card_move
    size = last.turn.move.size
    if onto:
        worth = 2 + min(size - 1, 2) * 0.5 + (card in start.cells)
        if MakePlace(card, rules).is_reached(start):
            worth = 0
        elif len(covering(start, card)) < size and not builds(start, card, rules):
            yield MakePlace(card, rules), worth + 1.5
        yield Build(card, onto), worth
    elif area is Area.COLUMN and card.rank == KING:
        yield StartColumn(card), 4.5
    if last.left:
        yield FreeCard(last.left[-1]), -3
