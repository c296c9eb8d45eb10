"""The vocabulary of mistakes, and which of its themes explains a move.

Each theme is a function that gives its reason, or None where it does not hold. One for what a move
did wrong takes the move alone. One for what it left undone also takes the better move.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from freecell.coach.goals import is_home
from freecell.coach.reasons import (
    Change,
    Example,
    Reason,
    depth,
    has_way_out,
    hosts,
    is_wanted,
    loose_cards,
    open_host,
    parked_cards,
    runs,
)
from freecell.languages.wording import phrase, tr, trn
from freecell.rules import (
    DECK,
    Area,
    Card,
    Pile,
    Position,
    Rules,
    Turn,
    legal_moves,
    move_limit,
    take_turn,
)
from freecell.rules.cards import KING

# A card this near to its foundation, in ranks, may leave its cell that way.
_NEAR_HOME = 2

_MOVES_TO_EMPTY = 2
_MOVES_TO_USE = 4

# How many turns of the better line may show what a card was needed for.
_SOON = 8


TITLES = {
    "early-home": phrase("Home too early"),
    "last-cell": phrase("The last free cell"),
    "last-column": phrase("The last empty column"),
    "buried-card": phrase("A needed card buried"),
    "lost-place": phrase("A place taken away"),
    "buried-exit": phrase("A way out buried"),
    "run-too-long": phrase("No room for the run"),
    "stranded-card": phrase("Stranded in a cell"),
    "missed-column": phrase("An empty column missed"),
    "wrong-card": phrase("The wrong card"),
    "wrong-column": phrase("The wrong column"),
    "missed-cell": phrase("A free cell wasted"),
}


def themed(theme: str, *details: Any, **more: Any) -> Reason:
    return Reason(theme, tr(TITLES[theme]), *details, **more)


def early_home(change: Change) -> Reason | None:
    before, _, after, rules = change
    built = {card for run in runs(after, rules) for card in run[1:]}
    for gone in (card for card in DECK if is_home(after, card) and not is_home(before, card)):
        for card in DECK:
            if not rules.builds_on(card, gone) or card in built or open_host(after, card, rules):
                continue
            if card.rank <= after.foundations[card.suit] + 1:
                continue
            left = hosts(after, card, rules)
            text = tr(
                "The {gone} went home while the {card} could still need it, and no other card "
                "in the columns can take that one.",
                gone=gone,
                card=card,
            )
            if left:
                text = trn(
                    "The {gone} went home while the {card} could still need it. "
                    "Its only other place, the {host}, is under {count} card.",
                    "The {gone} went home while the {card} could still need it. "
                    "Its only other place, the {host}, is under {count} cards.",
                    left[0][0],
                    gone=gone,
                    card=card,
                    host=left[0][1],
                )
            cards = (card, gone, *(host for _, host in left))
            return themed("early-home", text, cards)
    return None


def last_cell(change: Change) -> Reason | None:
    after, parked = change.after, parked_cards(change.after)
    if not change.is_parked or after.empty_cells:
        return None
    if any(has_way_out(after, card, change.rules) for card in parked):
        return None
    text = tr("This filled your last free cell, and no card in the cells has anywhere to go.")
    return themed("last-cell", text, parked, (change.move.target,))


def last_column(change: Change) -> Reason | None:
    before, _, after, rules = change
    if after.empty_columns or not before.empty_columns or has_way_out(after, change.card, rules):
        return None
    text = tr(
        "This filled your last empty column, and the {card} has no other card to move on to.",
        card=change.card,
    )
    was, now = move_limit(before, rules), move_limit(after, rules)
    if change.card.rank == KING:
        text = tr(
            "This gave your last empty column to the {card}, "
            "and no card can take a king off it again.",
            card=change.card,
        )
    elif now < was:
        text = tr(
            "This gave your last empty column to the {card}, which has no card to move on to. "
            "The longest run that you can move fell from {was} to {now}.",
            card=change.card,
            was=was,
            now=now,
        )
    return themed("last-column", text, (change.card,), (change.move.target,))


def _buried_wanted_card(change: Change) -> Reason | None:
    wanted = [card for card in change.covered if is_wanted(change.after, card)]
    if not wanted:
        return None
    text = trn(
        "This piled more on the {card}, which its foundation needs next. "
        "It is now under {count} card.",
        "This piled more on the {card}, which its foundation needs next. "
        "It is now under {count} cards.",
        depth(change.after, wanted[-1]) or 0,
        card=wanted[-1],
    )
    return themed("buried-card", text, (wanted[-1], change.card))


def lost_place(change: Change) -> Reason | None:
    before, _, after, rules = change
    for card in loose_cards(before, rules):
        host = open_host(before, card, rules)
        if not host or card == change.card or card not in loose_cards(after, rules):
            continue
        if has_way_out(after, card, rules):
            continue
        if card in after.cells:
            text = tr(
                "The {card} could have left its free cell for the {host}. "
                "This took that place away, and it has no other.",
                card=card,
                host=host,
            )
        else:
            text = tr(
                "The {host} was the only card that could take the {card}, "
                "and this took that place away.",
                card=card,
                host=host,
            )
        return themed("lost-place", text, (card, host), is_after=False)
    return None


def buried_exit(change: Change) -> Reason | None:
    for card in parked_cards(change.after):
        places = hosts(change.after, card, change.rules)
        if places and places[0][1] in change.covered and _is_stuck(change, card):
            text = trn(
                "The {card} is waiting in a free cell for the {host}, "
                "and this buried that card under {count} other.",
                "The {card} is waiting in a free cell for the {host}, "
                "and this buried that card under {count} others.",
                places[0][0],
                card=card,
                host=places[0][1],
            )
            return themed("buried-exit", text, (card, places[0][1]))
    return None


def run_too_long(change: Change) -> Reason | None:
    before, _, after, rules = change
    was, now = move_limit(before, rules), move_limit(after, rules)
    for run in runs(after, rules):
        could_move = len(run) - change.move.size * (change.card in run[1:]) <= was
        if now < len(run) and could_move and (host := open_host(after, run[0], rules)):
            text = trn(
                "The {card} fits on the {host}, but it heads a run of {size}, "
                "and after this you have room to move only {count} card.",
                "The {card} fits on the {host}, but it heads a run of {size}, "
                "and after this you have room to move only {count} cards.",
                now,
                size=len(run),
                card=run[0],
                host=host,
            )
            return themed("run-too-long", text, (*run, host))
    return None


def stranded_card(change: Change) -> Reason | None:
    card, places = change.card, hosts(change.after, change.card, change.rules)
    if not (change.is_parked and _is_stuck(change, card)) or (places and places[0][0] < 2):
        return None
    if places:
        text = trn(
            "The {card} will be slow to leave its free cell: "
            "the nearest card that can take it, the {host}, is under {count} card.",
            "The {card} will be slow to leave its free cell: "
            "the nearest card that can take it, the {host}, is under {count} cards.",
            places[0][0],
            card=card,
            host=places[0][1],
        )
    elif card.rank == KING:
        text = tr(
            "The {card} will hold its free cell until a column is empty, "
            "since no card can take a king.",
            card=card,
        )
    else:
        text = tr(
            "The {card} will be slow to leave its free cell: no card in the columns can take it.",
            card=card,
        )
    cards = (card, *(host for _, host in places))
    return themed("stranded-card", text, cards, (change.move.target,))


def _is_stuck(change: Change, card: Card) -> bool:
    far_from_home = card.rank - change.after.foundations[card.suit] > _NEAR_HOME
    return far_from_home and not has_way_out(change.after, card, change.rules)


def missed_column(change: Change, example: Example) -> Reason | None:
    if change.before.empty_columns or _nearest_empty_column(change.after, change.rules):
        return None
    nearest = _nearest_empty_column(example.change.after, change.rules)
    if nearest is None:
        return None
    moves, pile = nearest
    missed = trn(
        "You could have emptied {pile} in {count} move.",
        "You could have emptied {pile} in {count} moves.",
        moves + 1,
        pile=pile,
    )
    now = tr("After this, no column can be emptied in two moves without using a free cell.")
    cards = change.before.cards(pile)
    return themed(
        "missed-column",
        f"{missed} {now}",
        cards,
        (pile,),
        is_after=False,
    )


def wrong_card(change: Change, example: Example) -> Reason | None:
    """Two cards wanted one place, and the one left out is parked or covers a card in demand."""
    before, better = change.before, example.change
    target, rival = change.move.target, better.card
    host = before.top(target)
    if not (target.area is better.move.target.area is Area.COLUMN) or rival == change.card:
        return None
    if host != before.top(better.move.target) or has_way_out(change.after, rival, change.rules):
        return None
    if change.move.source == better.move.source:
        return None
    under = before.cards(better.move.source)[: -better.move.size]
    used = {card for each in example.placements for card in (each.card, each.onto)}
    if rival in parked_cards(before):
        need = tr("The {card} needed it more, to get out of its free cell.", card=rival)
    elif better.after.cards(better.move.source) == ():
        need = tr("The {card} needed it more, to empty its column.", card=rival)
    elif under and under[-1] in used:
        need = tr("The {card} needed it more, to uncover the {under}.", card=rival, under=under[-1])
    else:
        return None
    if host:
        taken = tr("This gave the place on the {host} to the {card}.", host=host, card=change.card)
    else:
        taken = tr("This gave the empty column to the {card}.", card=change.card)
    cards = rival, change.card
    text, teaser = (f"{taken} {more}" for more in (need, tr("Another card needed it more.")))
    return themed("wrong-card", text, cards, (target,), is_after=False, teaser=teaser)


def buried_place(change: Change, example: Example) -> Reason | None:
    """The move covered a card that the better line soon builds on."""
    for turn, card, goes_home, host in example.placements:
        if host is None or goes_home or turn >= _MOVES_TO_USE or host not in change.covered:
            continue
        if card not in change.after.cards(change.move.target):
            text = tr(
                "This put the {cover} on the {host}, which is needed to take the {card}.",
                cover=change.card,
                host=host,
                card=card,
            )
            if host != change.covered[-1]:
                text = trn(
                    "The {host} is needed to take the {card}, and is now under {count} card.",
                    "The {host} is needed to take the {card}, and is now under {count} cards.",
                    depth(change.after, host) or 0,
                    host=host,
                    card=card,
                )
            return themed("buried-card", text, (card, host))
    return None


def wrong_column(change: Change, example: Example) -> Reason | None:
    """Room went on one column, when the better line digs in another for a card it uses at once."""
    before, better = change.before, example.change
    source, dug = change.move.source, better.move.source
    took_column = change.after.empty_columns < before.empty_columns
    if not (change.is_parked or took_column) or source == dug or source.area is not Area.COLUMN:
        return None
    buried = before.cards(dug)[: -better.move.size] if dug.area is Area.COLUMN else ()
    for turn, card, goes_home, onto in example.placements:
        key = card if goes_home else onto
        if key is None or turn >= _MOVES_TO_USE or key not in buried:
            continue
        if not depth(change.after, key) or (goes_home and not before.fits_foundation(key)):
            continue
        spent = tr("This dug in {pile}.", pile=source)
        use = tr(
            "The card to dig for is the {key} in {pile}: it goes home next.", key=key, pile=dug
        )
        if not goes_home:
            use = tr(
                "The card to dig for is the {key} in {pile}: it makes a place for the {card}.",
                key=key,
                pile=dug,
                card=card,
            )
        cards, text = (key,) if goes_home else (key, card), f"{spent} {use}"
        hint = tr("The card to dig for is in another column.")
        teaser = f"{spent} {hint}"
        return themed("wrong-column", text, cards, (dug,), is_after=False, teaser=teaser)
    return None


def missed_cell(change: Change, example: Example) -> Reason | None:
    (before, _, after, rules), better = change, example.change
    if after.empty_cells > 1 or better.after.empty_cells <= after.empty_cells:
        return None
    if change.is_parked and better.card == change.card:
        text = tr(
            "With free cells running short, this gave one to the {card}, "
            "which had somewhere else to go.",
            card=change.card,
        )
    elif better.card in parked_cards(after) and has_way_out(before, better.card, rules):
        text = tr(
            "With free cells running short, this left the {card} in one "
            "when it could have come out.",
            card=better.card,
        )
    else:
        return None
    piles = (better.move.target,)
    return themed("missed-cell", text, (better.card,), piles, is_after=False)


def _nearest_empty_column(position: Position, rules: Rules) -> tuple[int, Pile] | None:
    """The fewest moves that leave a column empty, with no card put in a cell; and which column."""
    level = [position]
    for moves in range(_MOVES_TO_EMPTY + 1):
        if moves:
            level = [
                take_turn(each, move, rules)[1]
                for each in level
                for move in legal_moves(each, rules)
                if move.target.area is not Area.CELL
            ]
        for each in level:
            if each.empty_columns:
                return moves, Pile.column(each.columns.index(()))
    return None


class ThemeCheck(NamedTuple):
    """How one theme is recognised."""

    holds: Callable[[Change, Example], Reason | None]
    """Given a move and the better one, the reason if the theme holds after the first."""
    is_about_a_card: bool = False
    """It says that its first card is held up, which matters only if that card is wanted soon."""


def _alone(fault: Callable[[Change], Reason | None]) -> Callable[[Change, Example], Reason | None]:
    return lambda change, example: fault(change)


def buried_card(change: Change, example: Example) -> Reason | None:
    return _buried_wanted_card(change) or buried_place(change, example)


# The most telling first. The ids are stored and printed, so they never change.
THEMES = {
    "last-column": ThemeCheck(_alone(last_column)),
    "early-home": ThemeCheck(_alone(early_home), is_about_a_card=True),
    "lost-place": ThemeCheck(_alone(lost_place), is_about_a_card=True),
    "run-too-long": ThemeCheck(_alone(run_too_long), is_about_a_card=True),
    "buried-exit": ThemeCheck(_alone(buried_exit), is_about_a_card=True),
    "last-cell": ThemeCheck(_alone(last_cell)),
    "missed-column": ThemeCheck(missed_column),
    "buried-card": ThemeCheck(buried_card, is_about_a_card=True),
    "wrong-card": ThemeCheck(wrong_card),
    "missed-cell": ThemeCheck(missed_cell),
    "stranded-card": ThemeCheck(_alone(stranded_card)),
    "wrong-column": ThemeCheck(wrong_column),
}


def explain(played: Change, line: Sequence[Turn]) -> Reason | None:
    """For a puzzle's single move: a theme that holds after it, and not after the line's first.

    A theme comes later if it is about a card that the line is in no hurry to play.
    """
    example = Example.from_line(played.before, line[:_SOON], played.rules)
    soon = {placement.card for placement in example.placements}
    fallback = None
    for theme in THEMES.values():
        if (reason := theme.holds(played, example)) and not theme.holds(example.change, example):
            if not theme.is_about_a_card or reason.cards[0] in soon:
                return reason
            fallback = fallback or reason
    return fallback
