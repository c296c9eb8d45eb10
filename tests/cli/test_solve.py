import io
import json
import os
import signal
import subprocess
import sys
from concurrent import futures
from functools import partial

import pytest

from freecell.cli import main
from freecell.notation import read_games, write_board, write_moves
from freecell.rules import STANDARD, GroupMoves, Rules, deal
from freecell.solver import solve
from tests.solver.support import engine, random_case

__all__ = ["engine"]

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and pseudo-terminals")


def results(capsys, *words):
    assert main(["solve", *words, "--json"]) == 0
    printed = capsys.readouterr()
    assert printed.err == ""
    return [json.loads(line) for line in printed.out.splitlines()]


def start(*words, **options):
    command = [sys.executable, "-m", "freecell", "solve", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, start_new_session=True, **pipes | options)


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", STANDARD),
        ("--cells 6 --group-moves single", Rules(cells=6, group_moves=GroupMoves.SINGLE)),
        ("--cells 6 --kings-only --take-back", Rules(cells=6, kings_only=True, take_back=True)),
    ],
)
def test_a_range_prints_what_the_library_finds(engine, capsys, flags, rules):
    last = 120 if engine == "kernel" else 6
    found = results(capsys, f"4-{last}", "--jobs", "1", *flags.split())
    assert [result["target"] for result in found] == [str(n) for n in range(4, last + 1)]
    for result in found:
        position = deal(int(result["target"]), rules)
        answer = solve(position, rules)
        assert result["verdict"] == answer.verdict
        assert result["moves"] == (answer.moves and write_moves(position, answer.moves))
        assert result["player_moves"] == answer.player_moves


def test_several_jobs_keep_the_order_of_the_targets(engine, capsys):
    targets = ["5-9", "#3", "1,000", "5"]
    found = results(capsys, *targets, "--jobs", "2")
    assert [result["target"] for result in found] == ["5", "6", "7", "8", "9", "3", "1000", "5"]
    assert found == results(capsys, *targets, "--jobs", "1")


def test_no_win_has_null_moves(engine, capsys):
    [lost] = results(capsys, "1", "--cells", "0")
    [unknown] = results(capsys, "11982", "--time", "0.0001")
    assert (lost["verdict"], lost["moves"], lost["player_moves"]) == ("unwinnable", None, None)
    assert (unknown["verdict"], unknown["moves"]) == ("unknown", None)


def test_shortest_gives_fewer_moves(engine, capsys):
    [first] = results(capsys, "5")
    [short] = results(capsys, "5", "--shortest")
    assert short["player_moves"] < first["player_moves"]


def test_a_board_comes_from_a_file_or_standard_input(capsys, tmp_path, monkeypatch):
    path = tmp_path / "board.txt"
    path.write_text(write_board(deal(617)), encoding="utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    found = results(capsys, "617", str(path), "-", "-")
    assert [result["target"] for result in found] == ["617", str(path), "-", "-"]
    assert len({result["moves"] for result in found}) == 1


def test_the_plain_output_is_a_game_file_that_replays(capsys, tmp_path):
    rules = Rules(cells=5, kings_only=True)
    path = tmp_path / "2-cells 3a.txt"
    position, _ = random_case(3, cells=5, ranks_home=(8, 9))
    path.write_text(write_board(position))
    assert main(["solve", "25", str(path), "--cells", "5", "--kings-only"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("#25 (5 freecells, kings only): winnable in ")
    games = [(game.deal, game.rules, game.result) for game in read_games(text)]
    assert games == [(25, rules, "won"), (None, rules, "won")]


def test_a_loss_is_one_line(capsys):
    assert main(["solve", "1", "--cells", "0"]) == 0
    assert capsys.readouterr().out == "#1 (0 freecells): unwinnable\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "TARGET"),
        ("0", "There is no deal '0'"),
        ("-5", "There is no deal '-5'"),
        ("1-8589934592", "There is no deal '8589934592'"),
        ("1 9-3", "write 3-9"),
        ("1 no-such-board.txt", "no-such-board.txt"),
        ("1 --time 0", "above 0"),
        ("1 --time nan", "above 0"),
        ("1 --time soon", "above 0"),
        ("1 --jobs 0", "jobs must be from 1"),
    ],
)
def test_a_mistake_gets_one_line_before_any_search(capsys, words, cause):
    assert main(["solve", *words.split()]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err
    assert printed.err.count("\n") == 1


@on_posix
def test_an_endless_range_streams_and_stops_when_the_pipe_closes(engine):
    with start("3-8589934591", "--jobs", "2") as process:
        assert process.stdout.readline().startswith(b"#3: winnable")
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait(30) == 141


@on_posix
def test_ctrl_c_stops_a_long_search_without_a_word(engine, tmp_path):
    won = tmp_path / "won.txt"
    won.write_text("Foundations: H-K C-K D-K S-Q\n: KS\n" + ":\n" * 7)
    # Tests that a shell runs in the background would hand down its deafness to Ctrl+C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    words = str(won), "1-100", "--shortest", "--time", "3600", "--jobs", "2"
    with start(*words, preexec_fn=listen) as process:
        assert b"winnable in 1 move" in process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=30)[1] == b""
        assert process.returncode == 130


def test_ctrl_c_never_breaks_into_a_wait_that_holds_a_lock(monkeypatch):
    ended = []

    def interrupted_wait(*arguments):
        signal.raise_signal(signal.SIGINT)
        ended.append(futures.wait(*arguments))
        return ended[-1]

    monkeypatch.setattr("freecell.cli.solve.wait", interrupted_wait)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert main(["solve", "1-100", "--jobs", "1"]) == 130
    finally:
        signal.signal(signal.SIGINT, handler)
    assert len(ended) == 1


@on_posix
def test_a_terminal_shows_progress():
    screen, terminal = os.openpty()
    with start("1-4", "--cells", "1", "--jobs", "1", stderr=terminal) as process:
        assert process.stdout.read().count(b"#") == 4
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "1 of 4 in " in shown
    assert shown.rstrip().endswith("s: 1 winnable, 3 unwinnable")
