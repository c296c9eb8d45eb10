import pytest

from freecell.coach.goals import read_goal
from freecell.notation import read_move
from freecell.rules import Rules, play
from tests.support import table

POSITION = table(
    "AS 9D", "TS", "5C KD", "4H", "TC", "JD", "QS", cells="3H 9H - -", home=(0, 0, 2, 0)
)
# The texts are stored, so these stay readable for good.
GOALS = [
    ("empty-column 2", "Empty column 2.", "26"),
    ("empty-cells 3", "Get back to 3 empty free cells.", "b2"),
    ("empty-cells 4", "Get your free cells back.", "b2 ah"),
    ("free-card AS", "Free the ace of spades.", "12"),
    ("build 9D TS", "Build the nine of diamonds on the ten of spades.", "15 52"),
    ("start-column KD", "Give the king of diamonds a column of its own.", "38"),
    ("send-home 3H", "Send the three of hearts home.", "ah"),
    ("send-home 3H 4H", "Send the hearts home up to the four.", "ah 4h"),
]


@pytest.mark.parametrize(("text", "sentence", "moves"), GOALS)
def test_a_goal_is_read_back_and_is_reached_by_its_last_move(text, sentence, moves):
    goal, position = read_goal(text), POSITION
    assert (goal.text, goal.sentence) == (text, sentence)
    for word in moves.split():
        assert not goal.is_reached(position)
        position = play(position, read_move(position, word))
    assert goal.is_reached(position)


@pytest.mark.parametrize("text", [*(text for text, _, _ in GOALS), "win"])
def test_sending_cards_home_undoes_no_goal(text):
    assert read_goal(text).is_reached(table(home=(13,) * 4))


def test_goals_of_different_kinds_differ():
    texts = ["free-card KD", "start-column KD", "free-card KD"]
    assert len(set(map(read_goal, texts))) == 2


@pytest.mark.parametrize(
    "text",
    ["", "dance", "empty-column 9", "empty-cells 3", "free-card 1X", "build 9D TH", "send-home"],
)
def test_what_is_no_goal_is_refused(text):
    with pytest.raises(ValueError, match="is not a"):
        read_goal(text, Rules(cells=2))
