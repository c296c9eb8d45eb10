"""Text is read as the one thing that it can mean, or refused for the true reason."""

import json
import random
from contextlib import suppress
from itertools import accumulate, zip_longest

import pytest

from freecell.notation import NotationError, read_board, read_games, write_board
from freecell.notation.files import read_file
from freecell.notation.games import read_any
from freecell.rules import Position, Rules, deal, legal_moves
from freecell.solver import solve
from tests.notation.layouts import Style, drawn


def after(moves, number=1):
    return next(read_games(f"#{number} {moves}")).end


def pasted(text):
    (game,) = read_any(text)
    return game.start


def closed_up(text):
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


LATER = after("6a 6b 6h 6h bh 1c")
HOME, CELLS, *_COLONS = write_board(LATER).splitlines()
COLUMNS = [line.removeprefix(": ") for line in _COLONS]
ROWS = [" ".join(str(card or "--") for card in row) for row in zip_longest(*LATER.columns)]


def labelled(label, lines=COLUMNS, first=1):
    return "\n".join(label.format(number) + line for number, line in enumerate(lines, first))


@pytest.fixture(scope="module")
def midgames():
    chooser, found = random.Random(25), []
    while len(found) < 500:
        start = deal(chooser.randrange(1, 32000))
        line = [*accumulate(solve(start).moves or (), Position.after, initial=start)][1:-1]
        found += chooser.sample(line, 18) + line[:2] if line else []
    return found


@pytest.mark.parametrize(
    ("style", "spoil"),
    [
        (Style(), closed_up),
        (Style(ten="10"), lambda text: closed_up(text).replace(" ", "\t")),
        (Style(), lambda text: closed_up(text).replace("\n", "\n\n")),
    ],
    ids=["spaces", "tabs", "paragraphs"],
)
def test_none_of_500_gapless_boards_is_misread(midgames, style, spoil):
    for position in midgames:
        try:
            assert pasted(spoil(drawn(position, style))) == position
        except NotationError as error:
            assert "lost their gaps" in str(error) or "rows or columns" in str(error)


def test_the_form_that_the_refusal_asks_for_is_always_read(midgames):
    for position in midgames:
        assert pasted(closed_up(drawn(position, Style(gap="--")))) == position


def test_a_move_that_leaves_the_shape_of_a_deal_is_not_taken_for_one():
    tried = 0
    for start in map(deal, range(1, 60)):
        assert read_board(closed_up(drawn(start, Style()))) == start
        for position in map(start.after, legal_moves(start)):
            text = closed_up(drawn(position, Style()))
            is_alike = sorted(map(len, position.columns)) == sorted(map(len, start.columns))
            # The last card dealt may move right and leave the very text of the deal.
            if is_alike and text != closed_up(drawn(start, Style())):
                tried += 1
                with suppress(NotationError):
                    assert read_board(text) == position
    assert tried > 10


def test_rows_that_have_lost_only_their_indents_are_refused():
    rows = drawn(after("1a 3b"), Style()).splitlines()
    with pytest.raises(NotationError, match="lost their gaps"):
        read_board("\n".join(map(str.strip, rows)))


@pytest.mark.parametrize("read", [read_board, pasted])
@pytest.mark.parametrize(
    "label",
    [
        *("C{}: ", "T{}= ", "S{}: ", "C{} ", "C{},", "C{}) ", "{}\t", "[{}] ", "- ", "cascade: "),
        *("Col. {}: ", "Column #{}: ", "Column {} - ", "Column {} -> ", "**Column {}:** "),
        *("stack[{}]: ", "Column {} (7 cards): ", "Spalte {}: ", "Столбец {}: "),
    ],
)
def test_a_word_before_a_column_is_a_label(read, label):
    assert read(f"{HOME}\n{CELLS}\n{labelled(label)}") == LATER


@pytest.mark.parametrize("read", [read_board, pasted])
@pytest.mark.parametrize(
    "text",
    [
        f"F: 2C AS\nO: 3D - 6S\n{labelled('C{}: ')}",
        f"H: 2C AS\nF: 3D - 6S\n{labelled('C{}: ', first=0)}",
        f"F1: 3D\nF3: 6S\nH1: 2C\nH2: AS\n{labelled('C{}: ')}",
        f"F: 2C AS\nC: 3D - 6S\n{labelled('T{}: ')}",
        "\n".join([HOME, CELLS, *reversed(labelled("C{}: ").splitlines())]),
        f"Foundations:\n2C AS\nFree cells:\n3D - 6S\nTableau:\n{labelled('')}",
        f"Foundations:\n2C AS\nFree cells:\n3D - 6S\n\n{labelled('')}",
        f"{HOME}\n{CELLS}\nC1 C2 C3 C4 C5 C6 C7 C8\n{labelled('', ROWS)}",
        f"{HOME}\n{CELLS}\n{labelled('Row {}: ', ROWS)}",
        '{\n"cascades": [\n'
        + ",\n".join(json.dumps(column.split()) for column in COLUMNS)
        + '\n],\n"free_cells": ["3D", null, "6S", null],\n"foundations": {"C": 2, "S": 1}\n}',
    ],
)
def test_labels_of_cells_and_foundations(read, text):
    assert read(text) == LATER


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Ablage: 2C AS\n{CELLS}\n{labelled(': ')}", "line 1. The label in 'Ablage: 2C AS'"),
        (f"{HOME}\nZellen: 3D 6S\n{labelled(': ')}", "line 2. The label in 'Zellen"),
        (f"Clubs to 2, spades ace\n{CELLS}\n{labelled(': ')}", "line 1. 'Clubs .* not understood"),
        (f"{HOME}\n{CELLS}\n{labelled('#{}: ')}", "line 3. .* not understood.*: JD KD 2S"),
        (write_board(LATER) * 2, "line 11. A second board"),
        (write_board(LATER) + "Move the six to a cell", "line 11. .* another notation"),
        (f"{write_board(LATER)}Column 0 -> Freecell 1\n{write_board(LATER)}", "line 11. 'Column 0"),
        ("#1\n1|3a|2H|f|\n2|32|8D|9C|\n3|7b|8C|f|", "line 2. .* table of moves"),
        ("#1\n3a 32\n7 -> b", "line 3. .* another notation"),
    ],
)
def test_what_is_not_understood_is_named_and_no_card_is_blamed(text, message):
    with pytest.raises(NotationError, match=message):
        read_any(text)


def test_a_card_that_is_truly_missing_is_named_below_a_title_and_above_moves():
    text = write_board(LATER).replace(" KD", "")
    with pytest.raises(NotationError, match=r"^The king of diamonds \(KD\) is missing.$"):
        read_any(f"My board\n{text}3d 2h")


@pytest.mark.parametrize("text", ["#4321 - 5", "4321 – 5", "Game 4321 -12", "#4321 - 5 (8x4)"])
def test_a_level_after_the_number_is_freecell_nets_however_it_is_spaced(text):
    with pytest.raises(NotationError, match="not Microsoft's"):
        read_any(text)


@pytest.mark.parametrize("rest", ["/5", ".5", " 5", "-618", " - 5 won", " Klondike", " (2 decks)"])
def test_what_may_change_a_headers_game_is_not_dropped(rest):
    with pytest.raises(NotationError, match="may change which deal this is"):
        read_any(f"#4321{rest}")


@pytest.mark.parametrize(
    ("rest", "rules"),
    [
        *((note, Rules()) for note in (" - 2024-01-05", " - 45 moves", " 5 March", " 5:12")),
        *((note, Rules(cells=2)) for note in (" - 2 freecells", " (cells: 2)", "\nFreecells: 2")),
        (" (6 cascades, 3 reserves)", Rules(columns=6, cells=3)),
    ],
)
def test_numbers_in_a_header_that_are_understood(rest, rules):
    (game,) = read_any(f"#617{rest}\n1a")
    assert (game.deal, game.rules, game.words) == (617, rules, ("1a",))


@pytest.mark.parametrize("move", ["32v2", "32 (2 cards)", "\nMove 2 cards from stack 2 to stack 1"])
def test_a_wrong_count_is_an_illegal_move(move):
    assert read_any(f"#1\n3a {move}")[0].illegal_move == 2


@pytest.mark.parametrize(
    "move",
    ["Move 2 cards from stack 2 to stack 1", "Move: 32v2", "Move: 35"],
)
def test_a_move_that_its_boards_contradict_is_refused(move):
    text = f"-=-=-=-=-=-\n{write_board(after('3a'))}==========\n{{}}\n{write_board(after('3a 32'))}"
    assert read_any(text.format("Move: 32"))[0].end == after("3a 32")
    with pytest.raises(NotationError, match=r"line 13\. .* does not lead to the next board"):
        read_any(text.format(move))


@pytest.mark.parametrize(
    ("name", "deal_and_moves"),
    [
        ("labels-without-numbers.txt", (4410, "")),
        ("labels-f-o-c.txt", (9023, "1a 4h")),
        ("labels-c1.txt", (11209, "")),
        ("cells-in-json.json", (30988, "3a")),
    ],
)
def test_the_labels_that_players_brought(reference_data, name, deal_and_moves):
    text = read_file(reference_data / "brought" / name)
    assert read_board(text) == pasted(text) == after(*reversed(deal_and_moves))


def test_the_lone_kings_that_a_player_brought(reference_data):
    position = pasted(read_file(reference_data / "brought" / "labels-one-card-each.txt"))
    kings = ",".join("".join(map(str, column)) for column in position.columns)
    assert kings == "KD,,KS,,KC,,,KH"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("table-of-moves", "line 2. .* table of moves"),
        ("moves-with-arrows", "line 15. 'Column 0 -> Column 6' is not understood"),
        ("wrong-count", "line 177. The move 'Move 1 cards .* shows 12v2"),
        ("freecell-net-number-spaced", "not Microsoft's"),
    ],
)
def test_the_games_that_players_brought_in_other_forms(reference_data, name, message):
    with pytest.raises(NotationError, match=message):
        read_any(read_file(reference_data / "brought" / f"{name}.txt"))
