"""What to notice in a deal before the first move: only what the best plans show to matter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freecell.coach.goals import EmptyColumn, covering, is_home
from freecell.coach.lines import Line, Step
from freecell.coach.plans import SHOWN_PLANS, Plan, Planner
from freecell.coach.questions import SolverWork
from freecell.coach.reasons import hosts
from freecell.languages.wording import tr, trn
from freecell.rules import DECK, Area, Card, Pile, Position, Rules, legal_moves, take_turn
from freecell.rules.cards import ACE, KING

_MOST_POINTS = 4
_DEEP, _INVITING = 4, range(1, 4)
_LOW = 3


class Point(NamedTuple):
    weight: float
    text: str
    cards: tuple[Card, ...] = ()
    piles: tuple[Pile, ...] = ()


def briefing(planner: Planner, position: Position) -> SolverWork[tuple[Point, ...]]:
    """The weightiest point of each kind, and last where to begin. None if no win is known."""
    plans = (yield from planner.outlook(position, SHOWN_PLANS)).plans
    if not plans:
        return ()
    rules, costly = planner.rules, (yield from costly_aces(planner, position, plans[0]))
    warned = {card for point in costly for card in point.cards}
    kinds = [
        costly,
        [each for each in _deep_cards(position, plans[0]) if warned.isdisjoint(each.cards)],
        [*_cheap_columns(position, plans)],
        [*_placeless_cards(position, plans, rules)],
        [*_twins(position, plans, rules)],
    ]
    points = sorted((max(kind) for kind in kinds if kind), reverse=True)[: _MOST_POINTS - 1]
    goal = plans[0].goal
    start = Point(0, tr("Begin here: {goal}", goal=goal.sentence), goal.cards, goal.piles)
    return (*points, start)


def _column_of(position: Position, card: Card) -> Pile:
    return next(pile for pile in position.column_piles if card in position.cards(pile))


def costly_aces(planner: Planner, position: Position, best: Plan) -> SolverWork[list[Point]]:
    """Digging straight down to one leaves worse chances than doing nothing, beyond doubt."""
    points = []
    for ace in (card for card in DECK if card.rank == ACE and not is_home(best.end, card)):
        line = (
            _straight_dig(position, ace, planner.rules)
            if len(covering(position, ace)) in _INVITING
            else ()
        )
        cells = position.empty_cells - line[-1].after.empty_cells if line else 0
        if cells > 0 and (yield from planner.chances.is_better(position, line[-1].after)):
            text = trn(
                "The {card} looks near, but digging straight for it costs {count} free cell. "
                "Leave it for now.",
                "The {card} looks near, but digging straight for it costs {count} free cells. "
                "Leave it for now.",
                cells,
                card=ace,
            )
            points.append(Point(8 + cells, text, (ace,)))
    return points


def _straight_dig(position: Position, card: Card, rules: Rules) -> Line:
    """Each card above it is built on another if it can be, or else parked."""
    line, pile = list[Step](), _column_of(position, card)
    while covering(position, card):
        moves = [move for move in legal_moves(position, rules) if move.source == pile]
        moves = [move for move in moves if move.size <= len(covering(position, card))]
        if not moves:
            return ()
        move = min(moves, key=lambda each: (each.target.area is Area.CELL, -each.size))
        line.append(Step(position, *take_turn(position, move, rules)))
        position = line[-1].after
    return tuple(line)


def _deep_cards(position: Position, best: Plan) -> Iterator[Point]:
    for card in DECK:
        depth = len(covering(position, card))
        if card.rank - position.foundations[card.suit] < _LOW and depth >= _DEEP:
            pile = _column_of(position, card)
            text = trn(
                "The {card} lies under {count} card in {pile}. It can wait, "
                "but its suit waits with it.",
                "The {card} lies under {count} cards in {pile}. It can wait, "
                "but its suit waits with it.",
                depth,
                card=card,
                pile=pile,
            )
            if is_reached := len(covering(best.end, card)) < depth - 1:
                text = trn(
                    "The {card} lies under {count} card in {pile}, "
                    "and is worth digging towards at once.",
                    "The {card} lies under {count} cards in {pile}, "
                    "and is worth digging towards at once.",
                    depth,
                    card=card,
                    pile=pile,
                )
            yield Point(depth + 2 * is_reached - 1.5 * (card.rank - 1), text, (card,))


def _cheap_columns(position: Position, plans: Sequence[Plan]) -> Iterator[Point]:
    for rank, plan in enumerate(plans):
        if isinstance(plan.goal, EmptyColumn):
            (pile,), cells = plan.goal.piles, max(0, -plan.payoff.cells)
            text = tr("The cheapest column to empty is {pile}: it costs no free cell.", pile=pile)
            if cells:
                text = trn(
                    "The cheapest column to empty is {pile}, at the cost of {count} free cell.",
                    "The cheapest column to empty is {pile}, at the cost of {count} free cells.",
                    cells,
                    pile=pile,
                )
            yield Point(9 - rank / 2 - cells, text, (), (pile,))


def _placeless_cards(position: Position, plans: Sequence[Plan], rules: Rules) -> Iterator[Point]:
    """Those that good plans have to leave in a cell."""
    for card in dict.fromkeys(card for plan in plans for card in plan.payoff.parked):
        places = hosts(position, card, rules)
        weight = (
            2.0 + sum(card in plan.end.cells for plan in plans) + 2 * (card in plans[0].end.cells)
        )
        if card.rank == KING:
            text = tr("The {card} is in the way, and only an empty column can take it.", card=card)
            yield Point(weight, text, (card,))
        elif places and places[0][0] >= 2:
            text = trn(
                "The {card} is in the way and has no place: the nearest, the {host}, "
                "is under {count} card.",
                "The {card} is in the way and has no place: the nearest, the {host}, "
                "is under {count} cards.",
                places[0][0],
                card=card,
                host=places[0][1],
            )
            yield Point(weight + places[0][0] / 4, text, (card, places[0][1]))


def _twins(position: Position, plans: Sequence[Plan], rules: Rules) -> Iterator[Point]:
    """Both places for two other cards lie in one column, and good plans dig there or park one."""
    for pile in position.column_piles:
        for card in DECK:
            places = [host for host in position.cards(pile) if rules.builds_on(card, host)]
            if len(places) == 2 and covering(position, places[1]) and card.rank >= _LOW:
                digs = sum(len(p.end.cards(pile)) < len(position.cards(pile)) - 1 for p in plans)
                waits = sum(card in plan.end.cells for plan in plans)
                text = tr(
                    "The {first} and the {second} share {pile}. Until it is dug, "
                    "the {card} has no place.",
                    first=places[0],
                    second=places[1],
                    pile=pile,
                    card=card,
                )
                if digs or waits:
                    yield Point(3 + digs + waits, text, (*places, card))
