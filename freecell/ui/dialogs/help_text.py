"""The words of the help."""

from typing import NamedTuple

from freecell.rules import Autoplay, GroupMoves, Rules
from freecell.rules.wording import counted


class Topic(NamedTuple):
    heading: str
    text: str
    picture: tuple[str, ...] = ()
    """Piles side by side: cards, an empty text for an empty place, or `>` for an arrow."""


_AUTOPLAY = {
    Autoplay.SAFE: "Cards that can no longer be needed go there by themselves.",
    Autoplay.OFF: "Autoplay is off, so you send every card yourself.",
    Autoplay.EAGER: "Every card that fits goes there by itself, even one that you still need.",
}


def _group_moves(rules: Rules) -> str:
    if rules.group_moves is GroupMoves.SINGLE:
        return "Cards move one at a time. Shift a run by way of the free cells and empty columns."
    start = (
        "A run moves as one if there is room to move it card by card: "
        "one card, plus one for each empty free cell"
    )
    if rules.kings_only:
        return f"{start}. Empty columns add nothing."
    with_column = rules.group_limit(rules.cells, 1)
    bonus = "doubled" if rules.group_moves is GroupMoves.DOUBLING else "plus one"
    return (
        f"{start}, {bonus} for each empty column other than the one it goes to. "
        f"With {counted(rules.cells, 'empty cell')} that is {rules.cells + 1}; "
        f"with an empty column too, {with_column}."
    )


def rules(rules: Rules, autoplay: Autoplay) -> tuple[Topic, ...]:
    staying = "A card may be taken back." if rules.take_back else "A card stays once it is there."
    cells = (
        f"This game has {counted(rules.cells, 'free cell')}, at the top left. "
        "Each holds any one card until you have a place for it."
    )
    filling = "Only a king, or a run from a king," if rules.kings_only else "Any card or run"
    return (
        Topic(
            "The goal",
            "Move all 52 cards to the four foundations at the top right, each suit from ace to "
            f"king. {staying} {_AUTOPLAY[autoplay]}",
            ("AS 2S", "AH 2H 3H", "AC"),
        ),
        Topic(
            "Build down in alternating colours",
            "The last card of a column may move onto a card that is one rank higher and of the "
            "other colour: a red nine on a black ten.",
            ("9H", ">", "JD TS"),
        ),
        Topic(
            "Free cells", cells if rules.cells else "This game has no free cells.", ("QC", "", "")
        ),
        Topic("Empty columns", f"{filling} may move to an empty column.", ("KD", ">", "")),
        Topic("Group moves", _group_moves(rules), ("8S 7H 6C", ">", "9D")),
    )


STRATEGY = (
    Topic(
        "Look before you move",
        "Every card is in view, and almost every deal can be won. Find the aces and twos, and "
        "plan how to reach them before you touch a card.",
    ),
    Topic(
        "Keep the free cells free",
        "Before you fill a cell, know how that card will come out again. Each full cell makes "
        "every group move smaller.",
    ),
    Topic(
        "Work for an empty column",
        "It is worth more than a free cell, because it holds a whole run. A short column of low "
        "cards is the easiest to clear.",
    ),
    Topic(
        "Build where it does no harm",
        "A run on a king at the head of a column never has to move again. A long run on top of "
        "low cards buries them.",
    ),
    Topic(
        "Keep the foundations level",
        "A five that goes home early is no longer there to hold a four of the other colour.",
    ),
    Topic(
        "Learn from a loss",
        "Rewind goes back to the last position that could be won. After a game, Review shows the "
        "move that lost it and where you took the long way round.",
    ),
)

POINTER = (
    Topic(
        "Drag",
        "Drag a card or a run. The pile that it would land on lights up, and a near miss counts.",
    ),
    Topic("Click, then click", "Click a card, then the pile that it should go to."),
    Topic(
        "Double-click or right-click",
        "Sends a card to its best place: the foundation, onto another card, a free cell, or "
        "last of all an empty column.",
    ),
    Topic("Hold", "Hold either button on a covered card to lift it into view."),
    Topic("Drop a file", "Drop a board, a solution or a history file on the window to open it."),
)

PLAYING_KEYS = (
    ("1–8  A–F  H", "Type where from, then where to: a column, a free cell, or H for home."),
    ("Arrows", "Move the cursor. On a run that is picked up, Down takes fewer cards."),
    ("Space", "Pick up, or put down."),
    ("Enter", "Send to the best place, or put down."),
    ("Tab", "Go through the buttons."),
    ("In a review", "Left and Right step, Space plays, Up and Down find the key moves."),
    ("Esc", "Put the cards back, or close a dialog."),
)
