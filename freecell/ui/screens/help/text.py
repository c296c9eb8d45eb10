"""The words of the help."""

from collections.abc import Iterator
from typing import NamedTuple

from freecell.languages.wording import phrase, tr, trn
from freecell.rules import Autoplay, GroupMoves, Rules
from freecell.rules.deals import keeps_standard_wins
from freecell.rules.moves import CELL_LETTERS
from freecell.rules.variant import LAYOUT_RULES
from freecell.ui.screens.names import CLASSIC_NOTE


class Topic(NamedTuple):
    heading: str
    text: str
    picture: tuple[str, ...] = ()
    """Piles side by side: cards, an empty text for an empty place, or `>` for an arrow."""


_AUTOPLAY = {
    Autoplay.SAFE: phrase("Cards that can no longer be needed go there by themselves."),
    Autoplay.OFF: phrase("Autoplay is off, so you send every card yourself."),
    Autoplay.EAGER: phrase(
        "Every card that fits goes there by itself, even one that you still need."
    ),
}
_ILLUSTRATED = (*LAYOUT_RULES, "take_back")
"""Any other rule that is changed gets a topic made of its own label and note."""


def _group_moves(rules: Rules) -> str:
    if rules.group_moves is GroupMoves.SINGLE:
        return tr(
            "Cards move one at a time. Shift a run by way of the free cells and empty columns."
        )
    if rules.kings_only:
        return tr(
            "A run moves as one if there is room to move it card by card: one card, plus one for "
            "each empty free cell. Empty columns add nothing."
        )
    limit = tr(
        "A run moves as one if there is room to move it card by card: one card, plus one for each "
        "empty free cell, plus one for each empty column other than the one it goes to."
    )
    if rules.group_moves is GroupMoves.DOUBLING:
        limit = tr(
            "A run moves as one if there is room to move it card by card: one card, plus one for "
            "each empty free cell, doubled for each empty column other than the one it goes to."
        )
    example = trn(
        "With {count} empty cell that is {cards}; with an empty column too, {more}.",
        "With {count} empty cells that is {cards}; with an empty column too, {more}.",
        rules.cells,
        cards=rules.cells + 1,
        more=rules.group_limit(rules.cells, 1),
    )
    return f"{limit} {example}"


def _building(rules: Rules) -> Topic:
    if rules.by_suit:
        text = tr(
            "The last card of a column may move onto the card that is one rank higher in the "
            "same suit: the nine of spades on the ten of spades."
        )
        return Topic(tr("Build down in suit"), text, ("9S", ">", "JS TS"))
    text = tr(
        "The last card of a column may move onto a card that is one rank higher and of the "
        "other colour: a red nine on a black ten."
    )
    return Topic(tr("Build down in alternating colours"), text, ("9H", ">", "JD TS"))


def _the_deal(rules: Rules) -> Iterator[Topic]:
    if rules.game and rules.game.rules.is_standard:
        return
    text = trn(
        "The cards are dealt face up into {count} column.",
        "The cards are dealt face up into {count} columns.",
        rules.columns,
    )
    if rules.filled_cells:
        text += " " + trn(
            "The last {count} card goes to a free cell.",
            "The last {count} cards go to free cells.",
            rules.filled_cells,
        )
    yield Topic(rules.title, text)


def rules(rules: Rules, autoplay: Autoplay) -> tuple[Topic, ...]:
    goal = tr("Move all 52 cards to the four foundations, each suit from ace to king.")
    staying = tr("A card stays once it is there.")
    if rules.take_back:
        staying = tr("A card may be taken back.")
    if rules.by_suit and autoplay is not Autoplay.OFF:
        sending = tr("Every card that fits goes there by itself, as none can need it any more.")
    else:
        sending = tr(_AUTOPLAY[autoplay])
    run = ("8S 7S 6S", ">", "9S") if rules.by_suit else ("8S 7H 6C", ">", "9D")
    cells = tr("This variant has no free cells.")
    if rules.cells:
        cells = trn(
            "This variant has {count} free cell. "
            "It holds any one card until you have a place for it.",
            "This variant has {count} free cells. "
            "Each holds any one card until you have a place for it.",
            rules.cells,
        )
    filling = tr("Any card or run may move to an empty column.")
    if rules.kings_only:
        filling = tr("Only a king, or a run from a king, may move to an empty column.")
    others = ((rule, value) for rule, value in rules.changes if rule.name not in _ILLUSTRATED)
    return (
        *_the_deal(rules),
        Topic(
            tr("The goal"),
            f"{goal} {staying} {sending}",
            ("AS 2S", "AH 2H 3H", "AC"),
        ),
        _building(rules),
        Topic(tr("Free cells"), cells, ("QC", "", "")),
        Topic(tr("Empty columns"), filling, ("KD", ">", "")),
        Topic(tr("Group moves"), _group_moves(rules), run),
        *(Topic(tr(rule.label), rule.explain(value)) for rule, value in others),
    )


def strategy(rules: Rules) -> tuple[Topic, ...]:
    looking = tr(
        "Every card is in view, and almost every deal can be won. Find the aces and twos, "
        "and plan how to reach them before you touch a card."
    )
    if not keeps_standard_wins(rules):
        looking = tr(
            "Every card is in view, and a deal that is drawn at random can be won. Find the aces "
            "and twos, and plan how to reach them before you touch a card."
        )
    emptying = Topic(
        tr("Work for an empty column"),
        tr(
            "It is worth more than a free cell, because it holds a whole run. A short column "
            "of low cards is the easiest to clear."
        ),
    )
    if rules.kings_only:
        emptying = Topic(
            tr("Empty a column for a king"),
            tr("No other card can use it, so know which king will go there before you clear it."),
        )
    sending = Topic(
        tr("Keep the foundations level"),
        tr("A five that goes home early is no longer there to hold a four of the other colour."),
    )
    if rules.by_suit:
        sending = Topic(
            tr("Each card has one place"),
            tr(
                "A card can be built only on the next of its suit. If that one lies beneath it, "
                "the card will need a free cell, so count those cards first."
            ),
        )
    return (
        Topic(tr("Look before you move"), looking),
        Topic(
            tr("Keep the free cells free"),
            tr(
                "Before you fill a cell, know how that card will come out again. Each full cell "
                "makes every group move smaller."
            ),
        ),
        emptying,
        Topic(
            tr("Build where it does no harm"),
            tr(
                "A run on a king at the head of a column never has to move again. A long run on "
                "top of low cards buries them."
            ),
        ),
        sending,
        Topic(
            tr("Learn from a loss"),
            tr(
                "Rewind goes back to the turning point, where your chances fell. After a game, "
                "Review says why, and lets you look for a better plan."
            ),
        ),
    )


def pointer(*, is_classic: bool) -> tuple[Topic, ...]:
    sending = Topic(
        tr("Double-click or right-click"),
        tr(
            "Sends a card to its best place: the foundation, onto another card, a free cell, "
            "or last of all an empty column."
        ),
    )
    if is_classic:
        sending = Topic(tr("Classic"), tr(CLASSIC_NOTE))
    return (
        Topic(
            tr("Drag"),
            tr(
                "Drag a card or a run. The pile that it would land on lights up, and a near miss "
                "counts."
            ),
        ),
        Topic(tr("Click, then click"), tr("Click a card, then the pile that it should go to.")),
        sending,
        Topic(tr("Hold"), tr("Hold either button on a covered card to lift it into view.")),
        Topic(
            tr("Find a card"), tr("Point at a foundation, and the card that it needs lights up.")
        ),
        Topic(
            tr("Drop a file"),
            tr("Drop a board, a solution or a history file on the window to open it."),
        ),
    )


def _pile_keys(rules: Rules) -> str:
    """
    >>> _pile_keys(Rules()), _pile_keys(Rules(columns=10, cells=8)), _pile_keys(Rules(cells=1))
    ('1–8  A–D  H', '1–9 0  A–G K  H', '1–8  A  H')
    """
    columns = f"1–{rules.columns}" if rules.columns < 10 else "1–9 0"
    letters = CELL_LETTERS[: rules.cells].upper()
    run, apart = letters.partition("K")[:2]
    cells = f"{run[0]}–{run[-1]} {apart}".strip() if run[1:] else run
    return "  ".join(filter(None, [columns, cells, "H"]))


def playing_keys(rules: Rules) -> tuple[tuple[str, str], ...]:
    typing = tr("Type where from, then where to: a column, a free cell, or H for home.")
    if rules.columns == 10:
        typing += " " + tr("0 is column 10.")
    return (
        (_pile_keys(rules), typing),
        (tr("Arrows"), tr("Move the cursor. On a run that is picked up, Down takes fewer cards.")),
        ("Space", tr("Pick up, or put down.")),
        ("Enter", tr("Send to the best place, or put down.")),
        ("Tab", tr("Go through the buttons.")),
        (
            tr("In a review"),
            tr("Left and Right step, Space plays, Up and Down find the key moves."),
        ),
        ("Esc", tr("Put the cards back, or close a dialog.")),
    )
