"""Games and boards as other programs write them."""

import pickle
import re
import shutil
import subprocess
from itertools import zip_longest

import pytest
from hypothesis import given

from freecell.notation import (
    GameRecord,
    NotationError,
    Outcome,
    read_board,
    read_games,
    write_board,
)
from freecell.notation.files import read_file
from freecell.notation.games import read_any
from freecell.rules import Card, Rules, Suit, deal
from freecell.solver import solve
from tests.notation.strategies import games
from tests.support import table

needs_fc_solve = pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs fc-solve")


def only_game(text):
    (game,) = read_any(text)
    return game


def fc_solve(position, flags):
    command = ["fc-solve", "-sel", "-mi", "200000", *flags.split()]
    board = write_board(position)
    return subprocess.run(command, input=board, capture_output=True, text=True).stdout


def as_lines(columns, label=""):
    return "\n".join(label + " ".join(str(card or "  ") for card in each) for each in columns)


def as_rows(columns, label=""):
    return as_lines(zip_longest(*columns), label)


@needs_fc_solve
@pytest.mark.parametrize("flags", ["-m", "-m -sn", "-m -snx", "", "-sam", "-p", "-p -t -sam -sn"])
@pytest.mark.parametrize("number", [1, 617])
def test_every_output_of_fc_solve_replays(number, flags):
    output = fc_solve(deal(number), f"-l lg {flags}")
    for lead in (f"#{number}\n", write_board(deal(number))):
        game = only_game(lead + output)
        assert (game.start, game.result) == (deal(number), Outcome.WON)


@needs_fc_solve
def test_fc_solve_does_not_say_how_many_cards_go_to_an_empty_column():
    text = "".join(f"#{n}\n{fc_solve(deal(n), '-l lg -m -sn')}" for n in range(1, 41))
    assert [game.result for game in read_games(text)] == [Outcome.WON] * 40


@needs_fc_solve
@pytest.mark.parametrize("flags", ["", "-p"])
@pytest.mark.parametrize("cells", [3, 6])
def test_fc_solves_boards_bring_their_cells_and_need_no_header(flags, cells):
    starts = [deal(number, Rules(cells=cells)) for number in (15, 5)]
    text = "".join(fc_solve(each, f"-l lg --freecells-num {cells} {flags}") for each in starts)
    assert [(game.start, game.result) for game in read_any(text)] == [(s, "won") for s in starts]


@needs_fc_solve
@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("-g bakers_game", Rules.named("bakers-game")),
        ("-g eight_off", Rules.named("eight-off")),
        ("-g seahaven", Rules.named("seahaven")),
        ("--stacks-num 7 --freecells-num 6", Rules(columns=7, cells=6)),
    ],
)
def test_fc_solves_boards_give_their_game_away(flags, rules):
    game = only_game(fc_solve(deal(2, rules), f"-p {flags}"))
    assert (game.rules, game.result) == (rules, Outcome.WON)


def test_a_middling_part_of_a_run_may_go_to_an_empty_column():
    start = table("2D 8C 7D 6S 5H 4C", "", "7H", "6C", "3S", "KC", "QC", "JC", cells="KS - - -")
    game = GameRecord(start, Rules(), ("12", "13", "24"))
    assert ([step.move.size for step in game.steps], game.illegal_move) == ([2, 1, 2], None)


def test_moves_in_words_count_piles_from_zero():
    words = "Move a card from stack 2 to freecell 0\n\nMove 1 cards from stack 2 to stack 1\n"
    assert only_game(f"#1\n{words}").end == only_game("#1 3a 32").end


def test_boards_that_no_move_joins_are_refused():
    boards = [write_board(only_game(f"#1 {moves}").end) for moves in ("", "1a 2b")]
    with pytest.raises(NotationError, match=r"line 13. No single move"):
        read_any("-=-=-=-=-=-=-\n" + "====================\n".join(boards))


@pytest.mark.parametrize(
    ("header", "number", "cells"),
    [
        ("#617 Att.:1 NumFcs=2 (FCS Solution)", 617, 2),
        ("#00617\nAttempt: 1 NumFcs=6", 617, 6),
        ("ms617", 617, 4),
        ("PySolFC game #ms100000", 100000, 4),
        ("Game #617 8x3", 617, 3),
        ("Game #11.982", 11982, 4),
    ],
)
def test_headers_of_other_programs(header, number, cells):
    game = only_game(f"{header}\n1a")
    assert (game.deal, game.rules.cells, game.words) == (number, cells, ("1a",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12345-5", "freecell.net"),
        ("8x4 12345-12\n1a", "freecell.net"),
        ("Game #7-10\n1a", "freecell.net"),
        ("Game #617 12x4\n1a", "columns must be from 4 to 10"),
        ("#-1", "hidden deals"),
        ("-2", "hidden deals"),
        ("#12345678901234567890", "PySolFC's own"),
        ("PySol #40000", "PySolFC's own"),
        ('<?xml?>\n<kpat-game game-type="freecell" deal-number="77">', "KPatience.*deal 77"),
        ('<!DOCTYPE kpat>\n<dealer id="0" number="5">', "KPatience"),
        ("#1\nMove a card from stack 10 to freecell 0", "a pile that the variant does not have"),
        (
            "#1\n3a\nMove the sequence from stack 1 to the foundations",
            "line 3. .* another notation",
        ),
    ],
)
def test_what_we_cannot_read_is_refused_by_name(text, message):
    with pytest.raises(NotationError, match=message):
        read_any(text)


@pytest.mark.parametrize("protocol", range(5))
def test_a_game_saved_by_pysol_is_refused_by_name(tmp_path, protocol):
    (tmp_path / "game.pso").write_bytes(pickle.dumps("PySolFC", protocol) + b"K\0.")
    with pytest.raises(NotationError, match="saved by PySolFC"):
        read_file(tmp_path / "game.pso")


@pytest.mark.parametrize("header", ["Game #12345-5", "#-1"])
def test_a_foreign_number_with_its_board_is_that_board(header):
    game = only_game(f"{header}\n{write_board(deal(3))}1a")
    assert (game.deal, game.start) == (None, deal(3))


@pytest.mark.parametrize("label", ["", ": "])
@pytest.mark.parametrize("layout", [as_lines, as_rows])
@pytest.mark.parametrize("width", [4, 5, 6, 7, 9, 10])
@pytest.mark.parametrize("moved", [0, 1])
def test_a_board_of_another_width_is_never_turned_on_its_side(width, layout, label, moved):
    cards = [card for column in deal(9).columns for card in column]
    columns = [cards[slot::width] for slot in range(width)]
    cells = f"Freecells: {columns[-1].pop()}\n" if moved else ""
    with pytest.raises(NotationError, match="columns" if moved else f"has {width} columns"):
        read_board(cells + layout(columns, label))


def test_ranks_may_be_numbers_and_rows_may_have_colons():
    ranks = {"A": "1", "T": "10", "J": "11", "Q": "12", "K": "13"}
    for text in (as_lines(deal(2).columns), as_rows(deal(2).columns, ": ")):
        for spelt in (text, text.replace("A", "1"), text.translate(str.maketrans(ranks))):
            assert read_board(spelt) == only_game(spelt).start == deal(2)


def test_a_skipped_column_number_is_an_empty_column():
    position = table("KS", "", "KH", "", "KD", "", "", "KC", home=(12,) * 4)
    lines = [f"{n}: {as_lines([each])}" for n, each in enumerate(position.columns, 1) if each]
    assert read_board("\n".join([write_board(position).splitlines()[0], *lines])) == position


@pytest.mark.parametrize(("gap", "below"), [("--", "\n"), ("--", "\n\n"), ("  ", "\n\n")])
@pytest.mark.parametrize("moves", ["1a", "1a 2b 3c 4d", "6a 6b 6h 6h", "6a 6b 6h 6h bh 1c"])
def test_cells_and_foundations_may_be_a_top_row(moves, gap, below):
    position = only_game(f"#1 {moves}").end
    homes = [Card(rank, Suit(s)) if rank else None for s, rank in enumerate(position.foundations)]
    top = " ".join(str(card or gap) for card in (*position.cells, *homes))
    if top.count("-") or below == "\n\n":
        assert read_board(top + below + as_rows(position.columns)) == position


@given(games)
def test_a_top_row_with_ranks_reads_back(game):
    position = game.position
    home, cells, *columns = write_board(position).splitlines()
    for top in (f"{cells}   {home}", re.sub(r"\w+:", "", f"{cells}   {home}")):
        assert read_board("\n".join([top, *columns]), game.rules) == position


def test_the_games_and_boards_that_players_brought(reference_data):
    def text(name):
        return read_file(reference_data / "brought" / f"{name}.txt")

    won = ["freecell-pro-five-cells", "pysol-number"]
    for name in (*won, *(f"fc-solve-{form}" for form in ("sn", "words", "sam", "default"))):
        assert only_game(text(name)).result is Outcome.WON
    assert only_game(text("freecell-pro-two-cells")).illegal_move == 3
    with pytest.raises(NotationError, match="not Microsoft's"):
        read_any(text("freecell-net-number"))
    with pytest.raises(NotationError, match="10 columns"):
        read_any(text("ten-columns"))
    for name in ("rows-with-colons", "ace-as-1"):
        assert read_board(text(name)) == only_game(text(name)).start == deal(101)
    after = only_game("#101 6a 6b 6c 6h 2h").end
    assert read_board(text("top-row")) == only_game(text("top-row")).start == after


@pytest.mark.parametrize(("gap", "between"), [("  ", " "), ("", "\t")])
def test_rows_keep_their_columns_to_the_end_of_a_game(gap, between):
    position = deal(1)
    for move in solve(position).moves[:-3]:
        position = position.after(move)
        rows = zip_longest(*position.columns)
        lines = [between.join(str(card or gap) for card in row) for row in rows]
        text = "\n".join([*write_board(position).splitlines()[:2], *lines])
        assert read_board(text) == position
