"""`freecell replay` and `freecell review`."""

import io
import json
from itertools import accumulate

import pytest

from freecell.cli import main
from freecell.coach.lines import after_turn
from freecell.coach.questions import run_now
from freecell.coach.verdicts import Verdicts
from freecell.notation import read_games, write_game
from freecell.rules import Turn, deal
from freecell.solver import engine_name, solve
from tests.coach.coaching import LOST_GAME, TURNED_GAME, game_from, needs_chances


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, text, *flags):
        (tmp_path / "games.txt").write_text(text, encoding="utf-16")
        status = main([command, str(tmp_path / "games.txt"), *flags])
        out, err = capsys.readouterr()
        lines = out.splitlines()
        return status, list(map(json.loads, lines)) if "--json" in flags else lines, err

    return run


def won_game():
    return write_game(15, map(Turn, solve(deal(15)).moves))


def picked(reports, *keys):
    return [tuple(report[key] for key in keys) for report in reports]


def test_replay_reports_each_game_in_order(run):
    status, reports, _ = run("replay", f"{won_game()}#1 3a 3a\n#2 1a", "--json")
    expected = [(15, "won", None), (1, "illegal", 2), (2, "unfinished", None)]
    assert (status, picked(reports, "deal", "result", "illegal_move")) == (1, expected)


def test_replay_gives_the_reason_in_words(run):
    assert run("replay", "#1 3a 3a")[1] == ["#1: move 2 (3a) is illegal. That free cell is taken"]


@pytest.mark.parametrize(
    ("header", "flags", "status"),
    [
        ("#1", [], 0),
        ("#1", ["--cells", "1"], 1),
        ("#1 (1 freecell)", [], 1),
        ("#1 (1 freecell)", ["--kings-only"], 1),
        ("#1 (1 freecell)", ["--cells", "4"], 0),
    ],
)
def test_a_flag_overrules_the_same_setting_of_a_header(run, header, flags, status):
    assert run("replay", f"{header}\n1a 1b", *flags)[0] == status


@pytest.mark.parametrize("command", ["replay", "review"])
def test_unreadable_input_is_one_line_with_the_place(run, command):
    status, _, error = run(command, "#1\n3a 9z")
    assert status == 2 and error.count("\n") == 1
    assert error.endswith(
        "games.txt: There is a problem on line 2. '9z' is not a move, such as '3a', '72' or '5h'.\n"
    )


def test_a_dash_is_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"#1 3a")))
    assert main(["replay", "-"]) == 0
    assert capsys.readouterr().out == "#1: unfinished after 1 written move\n"


def test_review_counts_written_moves_with_or_without_autoplay(run):
    written_out = LOST_GAME.replace("8a", "8a 1h")
    text = f"{LOST_GAME}\n{written_out}\n{won_game()}#15 8a\n#15 (0 freecells)"
    status, reports, _ = run("review", text, "--json")
    assert status == 0
    assert picked(reports, "losing_move", "verdict") == [
        (5, "unwinnable"),
        (6, "unwinnable"),
        (None, "winnable"),
        (None, "winnable"),
        (None, "unwinnable"),
    ]


@needs_chances
def test_review_explains_the_turning_point_in_written_moves(run):
    game = game_from(TURNED_GAME)
    text = f"{TURNED_GAME}\n{write_game(113, game.turns)}#15 8a"
    _, (short, written_out, unmarked), _ = run("review", text, "--json")
    assert picked([short], "turning_point", "losing_move", "theme") == [(13, 14, "run-too-long")]
    assert short["chances_before"] > short["chances_after"] > 0
    assert written_out["turning_point"] == 1 + sum(len(turn.moves) for turn in game.turns[:12]) > 13
    assert (written_out["turning_turn"], written_out["better_plan"]) == (13, short["better_plan"])
    assert "move 13 in the window" in run("review", write_game(113, game.turns))[1][0]
    assert written_out["explanation"] == short["explanation"]
    assert picked([unmarked], "turning_point", "theme", "explanation") == [(None, None, None)]


def test_review_looks_at_the_moves_before_an_illegal_one(run):
    status, (line,), _ = run("review", f"{LOST_GAME} 1a")
    assert status == 1 and "move 10 (1a) is illegal" in line and "Move 5 (2b) lost it" in line


@pytest.mark.skipif(engine_name() != "kernel", reason="slow without the kernel")
def test_review_names_the_losing_move_of_every_reference_game(run, reference_data):
    lines = (reference_data / "lost-games.tsv").read_text().splitlines()[1:]
    rows = [line.split("\t") for line in lines]
    for number, losing_move, moves in rows:
        (game,) = read_games(f"#{number} {moves}")
        positions = list(accumulate(game.turns, after_turn, initial=game.start))
        boundary = run_now(Verdicts(game.rules).boundary(positions))
        assert game.move_numbers[boundary.losing_turn] == int(losing_move)
    # The command also works out chances, which takes too long for all of them.
    rows = rows[::10]
    _, reports, _ = run("review", "".join(f"#{row[0]}\n{row[2]}\n" for row in rows), "--json")
    assert picked(reports, "deal", "losing_move") == [(int(a), int(b)) for a, b, _ in rows]
