"""Why a player's stretch was worse than a plan: a real difference between the two."""

from freecell.coach.goals import covering, is_home
from freecell.coach.lines import CardMove, Line
from freecell.coach.payoff import disorder, room, room_in_words
from freecell.coach.plans import Plan
from freecell.coach.reasons import Change, Example, Reason, has_way_out, parked_cards
from freecell.coach.themes import THEMES, TITLES, themed
from freecell.languages.wording import tr, trn
from freecell.rules import Area, Card

# These blame only the moment of a move, so they may hold of one that the plan makes later.
_OF_TIMING = ("lost-place", "run-too-long", "wrong-card")


def contrast(stretch: Line, plan: Plan) -> Reason:
    """Both begin in the same position. A theme names the first move; the rest compares the ends."""
    by_ends, played = _by_ends(stretch, plan), Change(*stretch[0], plan.rules)
    example = Example.from_line(played.before, plan.turns, plan.rules)
    is_early = stretch[0].card_move in (step.card_move for step in plan.line[1:])
    soon = [tr("This came too soon: the plan plays it later.")] * is_early
    for name, theme in THEMES.items():
        if name == "missed-column" or (is_early and name not in _OF_TIMING):
            continue
        reason = theme.holds(played, example)
        if reason and _is_real(reason, stretch, plan):
            steps = (Change(*step, plan.rules) for step in plan.line)
            if not any(theme.holds(step, example) for step in steps):
                ends = [by_ends.text] * (by_ends.cards[:1] != reason.cards[:1])
                text, teaser = (
                    " ".join([*soon, each, *ends]) for each in (reason.text, reason.teaser)
                )
                return reason._replace(text=text, teaser=reason.teaser and teaser)
    return by_ends._replace(text=" ".join([*soon, by_ends.text]))


def _is_real(reason: Reason, stretch: Line, plan: Plan) -> bool:
    """The harm is still there when the stretch ends, and the plan does nothing of the kind."""
    own, better, card = stretch[-1].after, plan.end, reason.cards[0]
    match reason.theme:
        case "last-cell":
            fills = any(
                e.card_move.area is Area.CELL and not e.after.empty_cells for e in plan.line
            )
            return not fills and own.empty_cells < better.empty_cells
        case "last-column":
            fills = any(e.before.empty_columns > e.after.empty_columns == 0 for e in plan.line)
            return not fills and own.empty_columns < better.empty_columns
        case "missed-cell":
            return own.empty_cells < better.empty_cells and card not in better.cells
        case "stranded-card":
            return card in own.cells and not any(card in each.after.cells for each in plan.line)
        case "early-home":
            return CardMove(card, Area.COLUMN, reason.cards[1]) in (e.card_move for e in plan.line)
        case "wrong-column":
            source = stretch[0].turn.move.source
            is_shared = any(step.turn.move.source == source for step in plan.line)
            return not is_shared and bool(covering(own, card))
    return _is_used(card, plan.line) and not _is_used(card, stretch)


def _is_used(card: Card, line: Line) -> bool:
    """It goes home, or to a column."""
    is_placed = (e.card_move.card == card and e.card_move.area is Area.COLUMN for e in line)
    return is_home(line[-1].after, card) or any(is_placed)


def _by_ends(stretch: Line, plan: Plan) -> Reason:
    start, own, better, moves = stretch[0].before, stretch[-1].after, plan.end, len(stretch)
    buried = [card for card in plan.payoff.dug_out if covering(own, card)]
    if room(better) > room(own) and not better.is_won:
        text = trn(
            "{count} move on, you had {own}. The plan leaves {better}.",
            "{count} moves on, you had {own}. The plan leaves {better}.",
            moves,
            own=room_in_words(own),
            better=room_in_words(better),
        )
        theme = "missed-cell"
        if better.empty_columns > own.empty_columns:
            is_spent = not own.empty_columns and all(e.before.empty_columns for e in plan.line)
            theme = "last-column" if is_spent else "missed-column"
        elif (
            start.empty_cells
            and not own.empty_cells
            and all(e.after.empty_cells for e in plan.line)
        ):
            theme = "last-cell"
        elif buried and room(better) - room(own) < 2:
            return _by_card(stretch, buried[0])
        return themed(theme, text, is_after=False)
    if buried:
        return _by_card(stretch, buried[0])
    if better.is_won:
        return Reason(None, tr("A win missed"), tr("The plan wins the game outright."))
    stuck = [card for card in parked_cards(own) if not has_way_out(own, card, plan.rules)]
    if stuck := [card for card in stuck if card not in better.cells]:
        text = trn(
            "{count} move on, the {card} was in a free cell with no way out. "
            "The plan ends with it out of the cells.",
            "{count} moves on, the {card} was in a free cell with no way out. "
            "The plan ends with it out of the cells.",
            moves,
            card=stuck[0],
        )
        return themed(
            "missed-cell" if stuck[0] in start.cells else "stranded-card", text, (stuck[0],)
        )
    text = tr("The plan ends with other cards uncovered, which are easier to go on from.")
    if (more := disorder(own, plan.rules) - disorder(better, plan.rules)) > 0:
        text = trn(
            "The plan leaves {count} card fewer out of sequence than your moves did.",
            "The plan leaves {count} cards fewer out of sequence than your moves did.",
            more,
        )
    return Reason(None, tr("A better way"), text)


def _by_card(stretch: Line, card: Card) -> Reason:
    start, own = stretch[0].before, stretch[-1].after
    covers = len(covering(own, card))
    text = trn(
        "Your moves left the {card} under {count} card. The plan sends it home.",
        "Your moves left the {card} under {count} cards. The plan sends it home.",
        covers,
        card=card,
    )
    was = len(covering(start, card))
    theme = "buried-card" if covers > was else "wrong-column" if covers == was else None
    title = tr(TITLES[theme]) if theme else tr("A card left buried")
    return Reason(theme, title, text, (card,), is_after=False)
