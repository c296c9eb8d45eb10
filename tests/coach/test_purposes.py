import pytest

from freecell.coach.purposes import purpose_without_goal
from freecell.coach.sentences import describe, move_sentence
from freecell.notation import read_move
from freecell.rules import take_turn
from tests.support import table

POSITION = table(
    "AS 9D",
    "TS",
    "AH 5C KD",
    "QD 7C 6H 5S",
    "KS 8H",
    "KH JD",
    "9C 2C",
    cells="9H - - -",
    home=(1, 7, 0, 0),
)


@pytest.mark.parametrize(
    ("move", "following", "words"),
    [
        ("12", None, "onto the ten of spades to free the ace of spades"),
        ("2b", None, "to a free cell to empty column 2"),
        ("a2", None, "to get its free cell back"),
        ("3b", None, "to dig towards the ace of hearts"),
        ("45", None, "to uncover the queen of diamonds"),
        ("7h", "57", "home to make a place for the eight of hearts"),
        ("6b", "68", "to release the king of hearts"),
    ],
)
def test_the_words_say_what_the_move_does(move, following, words):
    turn, after = take_turn(POSITION, read_move(POSITION, move))
    found = purpose_without_goal(POSITION, turn, following and read_move(after, following))
    assert move_sentence(POSITION, turn.move, found).endswith(f" {words}.")


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1b", "the nine of diamonds to a free cell"),
        ("7h", "the two of clubs to its foundation"),
        ("38", "the king of diamonds to an empty column"),
        ("45", "the run from the seven of clubs onto the eight of hearts"),
    ],
)
def test_a_move_is_described_by_its_cards(move, words):
    assert describe(POSITION, read_move(POSITION, move)) == words


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("1b", "Move the nine of diamonds to a free cell."),
        ("7h", "Move the two of clubs home."),
        ("38", "Move the king of diamonds to an empty column."),
        ("45", "Move the run from the seven of clubs onto the eight of hearts."),
    ],
)
def test_a_move_alone_is_a_sentence(move, sentence):
    assert move_sentence(POSITION, read_move(POSITION, move)) == sentence
