"""Piles and moves, as a screen reader is told them."""

from freecell.languages.wording import capitalised, tr, trn
from freecell.rules import Area, Card, Move, Pile, Position, Turn


def pile(position: Position, place: Pile) -> str:
    """A column is read from the card that can move back to the one that is buried deepest."""
    cards = position.cards(place)
    if not cards:
        return tr("{pile:cap}, empty.", pile=place)
    if place.area is not Area.COLUMN or len(cards) == 1:
        return tr("{pile:cap}: {card}.", pile=place, card=cards[-1])
    return trn(
        "{pile:cap}, {count} card: {card}, on {beneath}.",
        "{pile:cap}, {count} cards: {card}, on {beneath}.",
        len(cards),
        pile=place,
        card=cards[-1],
        beneath=", ".join(card.noun.form() for card in cards[-2::-1]),
    )


def whereabouts(position: Position, card: Card) -> str:
    place = next(each for each in position.piles if card in position.cards(each))
    above = len(position.cards(place)) - 1 - position.cards(place).index(card)
    if not above or place.area is not Area.COLUMN:
        return tr("{pile:cap}: {card}.", pile=place, card=card)
    return trn(
        "{pile:cap}: {card}, under {count} card.",
        "{pile:cap}: {card}, under {count} cards.",
        above,
        pile=place,
        card=card,
    )


def picked_up(position: Position, place: Pile, size: int) -> str:
    card = position.cards(place)[-size]
    if size == 1:
        return tr("{card:cap} picked up.", card=card)
    return trn(
        "{count} card from the {card} picked up.",
        "{count} cards from the {card} picked up.",
        size,
        card=card,
    )


def move(position: Position, made: Move) -> str:
    card, below, size = (
        position.cards(made.source)[-made.size],
        position.top(made.target),
        made.size,
    )
    names = {"card": card, "below": below, "pile": made.target}
    if made.target.area is Area.FOUNDATION:
        return tr("{card:cap} home.", **names)
    if size == 1 and below:
        return tr("{card:cap} onto the {below} in {pile}.", **names)
    if size == 1:
        return tr("{card:cap} to {pile}.", **names)
    if below:
        return trn(
            "{count} card from the {card} onto the {below} in {pile}.",
            "{count} cards from the {card} onto the {below} in {pile}.",
            size,
            **names,
        )
    return trn(
        "{count} card from the {card} to {pile}.",
        "{count} cards from the {card} to {pile}.",
        size,
        **names,
    )


def turn(position: Position, played: Turn) -> str:
    first, homed = move(position, played.move), []
    position = position.after(played.move)
    for step in played.automatic:
        homed.append(position.cards(step.source)[-1].noun.form())
        position = position.after(step)
    if not homed:
        return first
    if len(homed) > 3:
        return f"{first} " + trn("{count} card went home.", "{count} cards went home.", len(homed))
    return f"{first} " + tr("{cards} went home.", cards=capitalised(", ".join(homed)))
