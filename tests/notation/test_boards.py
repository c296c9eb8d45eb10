import re
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell.notation import NotationError, read_board, write_board
from freecell.notation.files import read_file
from freecell.notation.games import read_any
from freecell.rules import DECK, Card, Rules, deal
from tests.notation.strategies import damaged, games

COLUMNS = "\n".join(" ".join(map(str, column)) for column in deal(1).columns)
ROWS = "\n".join(" ".join(map(str, filter(None, row))) for row in zip_longest(*deal(1).columns))
MIDGAME = """\
Foundations: H-0 C-2 D-0 S-A
Freecells: 3D - QC -
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C TD 8S 9C
9H 9S 9D TS 4S 8D 2H
JC 5S QD QH TH QS 6H
5D AD JS 4H 8H 6C

7C KH AH 4D JH 8C 7H
5H 3H 3C 7S 7D TC
"""
SPELLINGS = {
    "plain": lambda text: text,
    "lower case": str.lower,
    "tens": lambda text: text.replace("T", "10"),
    "symbols": lambda text: text.translate(str.maketrans("CDHS", "♣♦♥♠")),
    "emoji": lambda text: re.sub("[CDHS]", lambda m: "♧♢♡♤"["CDHS".index(m[0])] + "\ufe0f", text),
    "suit first": lambda text: re.sub(r"(\w)(\w)", r"\2\1", text),
    "tabs": lambda text: text.replace(" ", "\t"),
    "commas": lambda text: text.replace(" ", ", "),
    "quoted fields": lambda text: re.sub(r"(\w\w)", r'"\1"', text).replace(" ", ";"),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "no spaces": lambda text: text.replace(" ", ""),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n\x1a",
    "old mac": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n\n",
    "one line": lambda text: text.replace("\n", "/"),
    "mail": lambda text: "> " + text.replace("\n", "\n> "),
    "titled": lambda text: f"Game #1, as dealt\n--------\n{text}\n1 2 3 4 5 6 7 8\nGood luck",
    "coloured": lambda text: re.sub(r"(\w[DH])", "\x1b[1;31m\\1\x1b[0m", text),
    "fenced": lambda text: f"```\n{text}\n```",
}


@pytest.mark.parametrize("layout", [COLUMNS, ROWS], ids=["columns", "rows"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_deal_is_read_however_it_is_spelled(layout, spelling):
    text = SPELLINGS[spelling](layout)
    assert read_board(text) == deal(1)
    assert [game.start for game in read_any(text)] == [deal(1)]


@pytest.mark.parametrize("label", [": ", "{}: ", "{}. ", "Column {}: "])
def test_columns_may_be_labelled(label):
    lines = [label.format(n) + line for n, line in enumerate(COLUMNS.splitlines(), 1)]
    assert read_board("\n".join(lines)) == deal(1)


@given(games)
def test_a_written_board_reads_back(game):
    assert read_board(write_board(game.position), game.rules) == game.position


@given(games)
def test_a_blank_line_is_an_empty_column(game):
    text = re.sub("(?m)^: ?", "", write_board(game.position))
    try:
        assert read_board(text, game.rules) == game.position
    except NotationError as error:
        # Columns in order of length have the shape of rows too.
        lengths = [len(column) for column in game.position.columns if column]
        assert "rows or columns" in str(error) and lengths == sorted(lengths, reverse=True)


@pytest.mark.parametrize(("gap", "between"), [("  ", " "), ("--", "  "), ("", "\t"), ("", ",")])
def test_rows_in_mid_game_keep_their_gaps(gap, between):
    position = read_board(MIDGAME)
    rows = [
        between.join(str(card or gap) for card in row) for row in zip_longest(*position.columns)
    ]
    assert read_board("\n".join([*MIDGAME.splitlines()[:2], *rows])) == position


@pytest.mark.parametrize("homes", ["2C AS", "C-2 S-A", "c:2, s:1, h:0", "- 2♣ - A♠", "AC 2C AS"])
def test_foundations_are_ranks_or_top_cards(homes):
    assert read_board(MIDGAME.replace("H-0 C-2 D-0 S-A", homes)).foundations == (2, 0, 0, 1)


def test_a_blank_cell_of_fc_solve_keeps_its_place():
    position = read_board(MIDGAME.replace(" 3D - QC -", "      3D      QC"))
    assert position.cells == (None, Card.parse("3D"), None, Card.parse("QC"))


def test_cards_close_up_when_the_rules_have_fewer_cells():
    assert read_board(MIDGAME, Rules(cells=2)).cells == (Card.parse("3D"), Card.parse("QC"))
    with pytest.raises(NotationError, match="2 cards in free cells, but the rules have 1"):
        read_board(MIDGAME, Rules(cells=1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COLUMNS.replace(" AH", ""), r"The ace of hearts \(AH\) is missing"),
        (ROWS.replace("4H", "JD"), r"\(JD\) appears twice \(lines 1 and 4\).*\(4H\) is missing"),
        (MIDGAME.replace("H-0", "H-A"), r"\(AH\) appears twice \(lines 1 and 9\)"),
        (COLUMNS.replace("QH", "QX"), "line 4. 'QX' is not a card"),
        (MIDGAME.replace("H-0", "H-X"), "line 1. 'H-X' is not a card"),
        (COLUMNS.replace("\n", " "), "line 1. .* neither 8 columns nor rows"),
        (COLUMNS.replace(" ", "\n"), "line 1. .* neither 8 columns nor rows"),
        ("", "No cards were found"),
        (COLUMNS + " " * 70_000, "at most 64 KB"),
    ],
    ids=range(9),
)
def test_a_faulty_board_names_the_cause(text, message):
    with pytest.raises(NotationError, match=message):
        read_board(text)


@settings(max_examples=300)
@given(damaged(st.sampled_from([COLUMNS, ROWS, MIDGAME])) | st.text())
def test_any_text_gives_a_whole_deck_or_one_line(text):
    try:
        position = read_board(text)
    except NotationError as error:
        assert len(str(error).splitlines()) == 1 and len(str(error)) < 250
    else:
        assert sorted(card for pile in position.piles for card in position.cards(pile)) == [*DECK]


def test_the_reference_boards(reference_data):
    boards = [read_board(read_file(path)) for path in reference_data.glob("boards/617-*")]
    assert boards == [deal(617)] * 5
    midgame = read_file(reference_data / "boards/midgame-blank-line-is-empty-column.txt")
    assert [len(column) for column in read_board(midgame).columns] == [6, 9, 7, 7, 0, 6, 9, 3]
    for row in read_file(reference_data / "positions.tsv").splitlines()[1:]:
        board = row.split("\t")[1]
        assert write_board(read_board(board)).splitlines() == board.split("/")
