"""A short course, for someone who knows the rules and wins half their games."""

from typing import NamedTuple

from freecell.languages.wording import phrase


class Unit(NamedTuple):
    id: str
    """Names the file of its puzzles, so it never changes."""
    title: str
    text: str


UNITS = (
    Unit(
        "read-the-deal",
        phrase("Read the deal first"),
        phrase(
            "Before the first move, find the aces and the twos, and count the cards on them. "
            "Then ask where each of those cards could go. A short column or a ready place is "
            "worth more than the first move that you happen to see."
        ),
    ),
    Unit(
        "keep-cells-free",
        phrase("Keep cells free"),
        phrase(
            "Each empty cell lets you move one more card at once. Park a card only when you can "
            "say how it will get out again. With the last cell, be sure of it."
        ),
    ),
    Unit(
        "win-cells-back",
        phrase("Win the cells back"),
        phrase(
            "A parked card is a debt. Once you have what you dug for, look for the cards that "
            "your parked ones fit on, and uncover those next. One card out of a cell often makes "
            "the place for another."
        ),
    ),
    Unit(
        "empty-column",
        phrase("Empty a column"),
        phrase(
            "An empty column holds a whole run, and doubles how many cards you can move. It is "
            "often worth two or three cells to make one. Start with a column that is short, or "
            "whose cards have places to go."
        ),
    ),
    Unit(
        "what-you-cover",
        phrase("Look at what you cover"),
        phrase(
            "Building costs no cell, but it buries everything beneath. Before you build, read the "
            "column: is a low card in there, or the card that a parked one is waiting for?"
        ),
    ),
    Unit(
        "one-place",
        phrase("One place, two cards"),
        phrase(
            "Two cards fit on every place, and only one can have it. Give it to the card that "
            "gains you something: a cell, a column, or the card that you need next."
        ),
    ),
    Unit(
        "not-home-yet",
        phrase("Do not hurry home"),
        phrase(
            "A card at home can no longer hold another. A red five is a place for both black "
            "fours, so keep it until they are home or have somewhere else to go."
        ),
    ),
    Unit(
        "count-it-out",
        phrase("Count the ending out"),
        phrase(
            "Near the end, only a few cards still lie above lower ones. Find them, and count the "
            "room that each needs before you move any. Begin with the one that gives room back."
        ),
    ),
)
