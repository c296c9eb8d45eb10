"""Each theme on a small table, against a better move after which it does not hold."""

import pytest

from freecell.coach.reasons import Change
from freecell.coach.themes import THEMES, explain
from freecell.notation import read_move
from freecell.rules import STANDARD, take_turn
from tests.support import cards, table

FILLERS = ("KC KD", "KH KS", "2C QC", "2S QS", "2H 2D", "3D 3H", "3C 3S")

# The first columns, the cells, the move played, the better line, and the reason's cards and text.
CASES = {
    "last-column": (
        ("", "4C 9H"), "- - 6H 6D", "21", "2a", "9H",
        "This gave your last empty column to the nine of hearts, which has no card to move on to. "
        "The longest run that you can move fell from 6 to 3.",
    ),
    "lost-place": (
        ("4C 8S", "4S 5H"), "- - - 7H", "1a", "d1", "7H 8S",
        "The seven of hearts could have left its free cell for the eight of spades. "
        "This took that place away, and it has no other.",
    ),
    "run-too-long": (
        ("4C 8S 7H 6C", "4S 9H", "4D 5C"), "- - 9C 9S", "3a", "12", "8S 7H 6C 9H",
        "The eight of spades fits on the nine of hearts, but it heads a run of 3, "
        "and after this you have room to move only 2 cards.",
    ),
    "buried-exit": (
        ("8S 6D", "4S 5C"), "- - - 7H", "21", "1a d1", "7H 8S",
        "The seven of hearts is waiting in a free cell for the eight of spades, "
        "and this buried that card under 2 others.",
    ),
    "last-cell": (
        ("4C 9H", "4S 6D", "4D 7C"), "- 9C 9S 9D", "1a", "23", "9H 9C 9S 9D",
        "This filled your last free cell, and no card in the cells has anywhere to go.",
    ),
    "missed-column": (
        ("8S", "4S 9H", "6C 6D", "6H 6S", "QC QS", "QD QH"), "- - - -", "2a", "12", "8S",
        "You could have emptied column 1 in 1 move. "
        "After this, no column can be emptied in two moves without using a free cell.",
    ),
    "buried-card": (
        ("5D AC 9H", "4S 8C"), "- - - -", "21", "1a", "AC 8C",
        "This piled more on the ace of clubs, which its foundation needs next. "
        "It is now under 2 cards.",
    ),
    "wrong-card": (
        ("4C 9H", "4S 8C", "4D 5D 8S", "7D 6C"), "- - - -", "21", "31 34", "8S 8C",
        "This gave the place on the nine of hearts to the eight of clubs. "
        "The eight of spades needed it more, to uncover the five of diamonds.",
    ),
    "missed-cell": (
        ("4C 9H", "4S 8C"), "- - 6H 6D", "2a", "21", "8C",
        "With free cells running short, this gave one to the eight of clubs, "
        "which had somewhere else to go.",
    ),
    "stranded-card": (
        ("8S 4C 4S", "4D 7H", "4H 9C", "5C TH"), "- - - -", "2a", "34", "7H 8S",
        "The seven of hearts will be slow to leave its free cell: "
        "the nearest card that can take it, the eight of spades, is under 2 cards.",
    ),
    "wrong-column": (
        ("8S 4C", "4D 7H", "5C AC 9D"), "- - - -", "2a", "3a", "AC",
        "This dug in column 2. "
        "The card to dig for is the ace of clubs in column 3: it goes home next.",
    ),
    "early-home": (
        ("9C 5H", "9S 4C", "5D 9D"), "- - - -", "1h", "21", "4C 5H 5D",
        "The five of hearts went home while the four of clubs could still need it. "
        "Its only other place, the five of diamonds, is under 1 card.",
    ),
}  # fmt: skip


def changes(position, words):
    for word in words.split():
        change = Change(position, *take_turn(position, read_move(position, word)), STANDARD)
        position = change.after
        yield change


def case(theme):
    columns, cells, played, better, *expected = CASES[theme]
    home = (0, 0, 4 * (theme == "early-home"), 0)
    position = table(*(*columns, *FILLERS)[:8], cells=cells, home=home)
    return next(changes(position, played)), list(changes(position, better)), *expected


def test_every_theme_has_a_case():
    assert CASES.keys() == THEMES.keys()


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_holds_after_the_move_played_and_not_after_the_better_one(theme, monkeypatch):
    played, better, shown, text = case(theme)
    line = [change.turn for change in better]
    monkeypatch.setattr("freecell.coach.themes.THEMES", {theme: THEMES[theme]})
    reason = explain(played, line)
    assert (reason.theme, reason.cards, reason.text) == (theme, cards(shown), text)
    assert explain(better[0], line) is None


def test_what_is_just_as_true_of_the_better_move_is_no_reason():
    position = table("4C 9H", "4S 5D", *FILLERS[:6], cells="- 9C 9S 9D")
    (played,), (other,) = changes(position, "1a"), changes(position, "2a")
    assert explain(played, [other.turn]) is None
