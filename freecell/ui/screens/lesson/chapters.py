"""What the lesson teaches: small tables, and the moves to make on each."""

from typing import NamedTuple

from freecell.languages.wording import phrase
from freecell.rules import STANDARD, Card, Position


class Exercise(NamedTuple):
    move: str
    text: str


class Chapter(NamedTuple):
    title: str
    columns: str
    """The columns, split by `/`."""
    cells: str
    exercises: tuple[Exercise, ...]
    moral: str
    slip: str = ""
    """What to say once the first move is made, if that is a mistake for the player to undo."""

    @property
    def position(self) -> Position:
        columns = (tuple(map(Card.parse, part.split())) for part in self.columns.split("/"))
        held = [Card.parse(word) for word in self.cells.split()]
        return Position(tuple(columns), (*held, *[None] * (STANDARD.cells - len(held))))


CHAPTERS = (
    Chapter(
        phrase("The goal"),
        "KH 7C/9D 4C/TD 2S AS/JC 6D/QS 8H/5H KC/8S JD/QH 6C",
        "",
        (
            Exercise(
                "3h",
                phrase(
                    "Every card must go to the four foundations, in the top row. Each starts "
                    "with an ace: drag the ace of spades there."
                ),
            ),
            Exercise(
                "3h",
                phrase(
                    "A foundation builds up in one suit, so the two of spades comes next. "
                    "A double-click sends it too."
                ),
            ),
        ),
        phrase(
            "Build all four suits from ace to king, and the game is won. In a game, cards "
            "that are no longer needed go home by themselves."
        ),
    ),
    Chapter(
        phrase("Building down"),
        "KH 7C/9D 4C/AH 9H/JC 6D/QD TS/5H KC/8S JD/QH 6C",
        "",
        (
            Exercise(
                "35",
                phrase(
                    "Only the last card of a column can move. It may go on a card one higher, of "
                    "the other colour. Put the red nine on the black ten."
                ),
            ),
            Exercise("3h", phrase("That uncovered the ace of hearts. Send it home.")),
        ),
        phrase("Red on black, black on red, one lower each time."),
    ),
    Chapter(
        phrase("Free cells"),
        "KH 7C/9D 4C/5S AD QS/JC 4D/QD TS/5H KC/8S 9C/QH 6C",
        "",
        (
            Exercise(
                "3a",
                phrase(
                    "The queen is in the way, and has no card to go on. Each free cell in the top "
                    "row holds any one card: park her in one."
                ),
            ),
            Exercise("3h", phrase("Now the ace of diamonds is free. Send it home.")),
        ),
        phrase("There are only four cells, so plan how each card will come out again."),
    ),
    Chapter(
        phrase("Empty columns"),
        "KH 7C/9D 4C/8D/JC 4D/QD 9S/5H AC KD/8S 9H/QH 6C",
        "QS 3H JH 7S",
        (
            Exercise(
                "35",
                phrase(
                    "The cells are full, so make room another way. Move the red eight onto the "
                    "black nine."
                ),
            ),
            Exercise("63", phrase("Any card may go to an empty column. Move the king there.")),
            Exercise("6h", phrase("And the ace of clubs goes home.")),
        ),
        phrase("An empty column is worth more than a free cell: you can build on it."),
    ),
    Chapter(
        phrase("Group moves"),
        "KH 7C/9D 4C/AS 9S 8H 7S/JC 4D/QD TH/5H KC/8C JD/QH 6C",
        "QS 3H",
        (
            Exercise(
                "35",
                phrase(
                    "A run moves as one if there is room: one card, plus one for each empty cell. "
                    "Two empty cells allow three cards. Drag the black nine to the red ten."
                ),
            ),
            Exercise("3h", phrase("Send the ace home, which empties its column.")),
        ),
        phrase(
            "Each empty column doubles the limit: (1 + empty cells) × 2 for each empty column. "
            "Here that is 3 × 2 = 6. In a game, the status line shows it."
        ),
    ),
    Chapter(
        phrase("Undo and Hint"),
        "KH 7C/9D 4C/AC 6H/JC 4D/QD 7S/5H KC/8C JD/QH 6C",
        "QS 3H TD",
        (
            Exercise(
                "3d",
                phrase("Everyone makes a poor move now and then. Park the red six in a cell."),
            ),
            Exercise("35", phrase("No harm done. Now put the red six on the black seven.")),
        ),
        phrase(
            "Undo, at the top of the table, takes back as many moves as you like. "
            "When you are stuck, Hint is next to it, and shows you what to aim for."
        ),
        slip=phrase("That filled the last cell, and there was a better place. Press Undo."),
    ),
)
