import json

import pytest

from freecell.cli import main
from freecell.notation import read_board, read_move, write_move, write_moves
from freecell.rules import Rules, play
from tests.solver.support import needs_kernel
from tests.training.players import game_with_trap
from tests.training.proofs import is_lost


def mined(capsys, *words):
    assert main(["puzzles", *map(str, words), "--json"]) == 0
    return list(map(json.loads, capsys.readouterr().out.splitlines()))


def after(board, words):
    position = read_board(board.replace("/", "\n"))
    for word in words.split():
        position = play(position, read_move(position, word))
    return position


@needs_kernel
def test_puzzles_are_mixed_proven_and_the_same_on_every_run(capsys):
    puzzles = mined(capsys, "1-300", "--count", 8)
    assert len(puzzles) == 8
    assert {puzzle["kind"] for puzzle in puzzles} == {"trap", "goal", "finish"}
    for puzzle in puzzles:
        assert puzzle["win"].startswith(puzzle["solution"])
        assert after(puzzle["board"], puzzle["win"]).is_won
        assert puzzle["theme"] and puzzle["rating"]
        assert (puzzle["trap"] is not None) == (puzzle["kind"] == "trap")
        assert not puzzle["trap"] or is_lost(after(puzzle["board"], puzzle["trap"]), Rules())
    assert mined(capsys, "1-300", "--count", 2) == puzzles[:2]


@needs_kernel
def test_a_file_of_games_gives_its_own_mistake_first(capsys, tmp_path):
    game, trap = game_with_trap()
    moves = write_moves(game.start, (move for turn in game.turns for move in turn.moves))
    (tmp_path / "game.txt").write_text(f"#{game.number}\n{moves}\n")
    (puzzle,) = mined(capsys, tmp_path / "game.txt", "--count", 1)
    assert (puzzle["deal"], puzzle["trap"]) == (game.number, write_move(game.positions[-2], trap))
    assert main(["puzzles", str(tmp_path / "game.txt"), "--count", "1"]) == 0
    assert capsys.readouterr().out.startswith("Avoid the trap, rated")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["1", "--count", "0"], "the count must be from 1"),
        (["9-1"], "runs backwards"),
        (["nowhere.txt"], "nowhere.txt: This cannot be read"),
        (["illegal.txt"], "move 2 of #1 is illegal"),
        (["1"], "needs the compiled solver"),
    ],
)
def test_what_cannot_be_mined_gets_one_clear_line(capsys, monkeypatch, tmp_path, words, message):
    monkeypatch.setenv("FREECELL_ENGINE", "python")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "illegal.txt").write_text("#1\n1a 1a\n")
    assert main(["puzzles", *words]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert message in error


def test_an_empty_history_has_no_rating_and_no_habits(capsys):
    assert main(["stats", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["puzzle_rating"], figures["habits"]) == (None, [])
