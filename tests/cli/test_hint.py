import json

import pytest

from freecell.cli import main
from freecell.coach.goals import read_goal
from freecell.notation import read_move, write_board
from freecell.rules import STANDARD, Rules, deal, play
from tests.support import table


def results(capsys, *words):
    assert main(["hint", *words, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("flags", "rules"),
    [("", STANDARD), ("--cells 6 --kings-only", Rules(cells=6, kings_only=True))],
)
def test_the_written_moves_reach_the_goal(capsys, flags, rules):
    found = results(capsys, "617", "1-3", *flags.split())
    assert [result["target"] for result in found] == ["617", "1", "2", "3"]
    for result in found:
        position, goal = deal(int(result["target"]), rules), read_goal(result["goal_code"], rules)
        assert result["verdict"] == "winnable" and result["goal"] == goal.sentence
        assert not goal.is_reached(position)
        for word in result["moves"].split():
            position = play(position, read_move(position, word, rules), rules)
        assert goal.is_reached(position)


def test_the_text_numbers_the_moves(capsys):
    assert main(["hint", "852030"]) == 0
    first, *steps = capsys.readouterr().out.splitlines()
    assert first.startswith("852030: ") and steps
    assert all(step.startswith(f"  {number}. Move the ") for number, step in enumerate(steps, 1))


def test_a_lost_deal_has_no_plan(capsys):
    (result,) = results(capsys, "1", "--cells", "0")
    assert (result["verdict"], result["goal"], result["moves"]) == ("unwinnable", None, None)


def test_boards_are_read_and_a_won_one_needs_no_moves(capsys, tmp_path):
    (tmp_path / "start").write_text(write_board(deal(5)))
    (tmp_path / "won").write_text(write_board(table(home=(13,) * 4)))
    board, won, number = results(capsys, str(tmp_path / "start"), str(tmp_path / "won"), "5")
    assert board["moves"] == number["moves"]
    assert (won["verdict"], won["goal"], won["moves"]) == ("winnable", None, "")


def test_a_bad_target_is_refused_before_any_plan(capsys):
    assert main(["hint", "1", "9-2"]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and "runs backwards" in printed.err


def test_analyse_gives_plans_every_move_and_a_briefing(capsys):
    assert main(["analyse", "5", "11982", "--json", "--level", "practised"]) == 0
    found, lost = map(json.loads, capsys.readouterr().out.splitlines())
    assert (found["target"], found["verdict"], found["level"]) == ("5", "winnable", "practised")
    assert {"moves", "chances", "goal", "why"} <= found["plans"][0].keys() and found["briefing"]
    assert {each["move"] for each in found["moves"]} >= {"1a", "8a"}
    assert (lost["verdict"], lost["plans"], lost["briefing"]) == ("unwinnable", [], [])
    assert {each["verdict"] for each in lost["moves"]} == {"unwinnable"}
