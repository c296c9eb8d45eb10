"""The commands, for the other games."""

import json

import pytest

from freecell.cli.main import main


def run(capsys, *words):
    status = main(list(words))
    return status, capsys.readouterr()


def test_a_deal_shows_its_filled_cells_first(capsys):
    _, shown = run(capsys, "deal", "1", "--game", "seahaven")
    lines = shown.out.splitlines()
    assert (lines[:2], len(lines)) == (["Freecells: - 2H 6H -", "JD 9S JS 4D 6D"], 11)


def test_flags_change_the_named_game(capsys):
    _, shown = run(capsys, "deal", "1", "--game", "eight-off", "--cells", "5", "--columns", "6")
    lines = shown.out.splitlines()
    assert (lines[0], len(lines)) == ("Freecells: 6S 9C 2H 6H -", 7)


@pytest.mark.parametrize(
    "flags", ["--game bakers-game", "--game eight-off", "--game seahaven", "--columns 9 --by-suit"]
)
def test_a_printed_deal_is_solved_and_its_win_replays(capsys, tmp_path, flags):
    board, game = tmp_path / "board.txt", tmp_path / "game.txt"
    board.write_text(run(capsys, "deal", "2", *flags.split())[1].out)
    game.write_text(run(capsys, "solve", str(board), "2", *flags.split())[1].out)
    status, shown = run(capsys, "replay", str(game), "--json")
    results = [json.loads(line)["result"] for line in shown.out.splitlines()]
    assert (status, results) == (0, ["won", "won"])


@pytest.mark.parametrize(
    ("flags", "cause"), [("--game spider", "spider"), ("--columns 11", "from 4 to 10")]
)
def test_a_game_that_does_not_exist_is_refused(capsys, flags, cause):
    status, shown = run(capsys, "solve", "1", *flags.split())
    assert (status, cause in shown.err, shown.err.count("\n")) == (2, True, 1)


@pytest.mark.parametrize("command", ["solve", "rate", "hint"])
@pytest.mark.parametrize("columns", ["7", "9"])
def test_a_board_brings_its_own_number_of_columns(capsys, tmp_path, command, columns):
    board = tmp_path / "board.txt"
    board.write_text(run(capsys, "deal", "2", "--columns", columns)[1].out)
    status, shown = run(capsys, command, str(board), "--json")
    assert (status, json.loads(shown.out)["verdict"]) == (0, "winnable")
    assert shown == run(capsys, command, str(board), "--json", "--columns", columns)[1]
    assert f"has {columns} columns" in run(capsys, command, str(board), "--columns", "8")[1].err


def test_a_boards_header_is_kept_and_its_moves_are_not_dropped(capsys, tmp_path):
    board, cards = tmp_path / "board.txt", run(capsys, "deal", "1")[1].out
    board.write_text(f"#board (0 freecells)\n{cards}")
    assert "(0 freecells)" in run(capsys, "solve", str(board))[1].out
    board.write_text(f"{cards}3a 32")
    assert "holds moves" in run(capsys, "solve", str(board))[1].err
