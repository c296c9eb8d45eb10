"""However a board is drawn, it is read as the same position or refused."""

import random
from contextlib import suppress

import pytest

from freecell.notation import NotationError, read_board, read_games, write_board
from freecell.notation.games import read_any
from freecell.rules import STANDARD, Rules, deal
from tests.notation.layouts import ROW_STYLES, TOP_ROWS, Style, any_style, drawn, positions_of

BOARDS = 400


def after(moves, number=1):
    return next(read_games(f"#{number} {moves}")).end


def cards_of(position):
    """Blank space cannot always say which pile is the empty one."""
    return [*filter(None, position.columns)], [*filter(None, position.cells)], position.foundations


ACES_HOME = after("6a 6b 6h 6h 1c")
TWO_HOME = after("6a 6b 6h 6h bh 1c")


@pytest.mark.parametrize(
    "rules",
    [STANDARD, Rules(cells=6), Rules.named("seahaven"), Rules.named("eight-off"), Rules(columns=7)],
    ids=str,
)
def test_no_style_gives_another_position(rules):
    chooser = random.Random(1)
    positions, read = positions_of(rules, chooser), 0
    for _ in range(BOARDS):
        position, style = chooser.choice(positions), any_style(chooser)
        text = drawn(position, style)
        with suppress(NotationError):
            found = chooser.choice([read_board, lambda *both: read_any(*both)[0].start])(
                text, rules
            )
            assert cards_of(found) == cards_of(position), text
            if style.gap.strip() and style.empty_pile.strip() and style.tableau != "columns":
                assert found == position, text
            read += 1
    assert read > 0.95 * BOARDS


@pytest.mark.parametrize("tableau", [*ROW_STYLES, "columns", "columns with colons"])
@pytest.mark.parametrize("top", TOP_ROWS)
@pytest.mark.parametrize("position", [ACES_HOME, TWO_HOME], ids=["aces", "two"])
def test_a_top_row_needs_no_blank_line_and_may_have_either_side_first(position, top, tableau):
    assert read_board(drawn(position, Style(tableau, top))) == position


def test_a_top_row_of_blank_piles_is_told_from_the_rows_below():
    assert read_board(drawn(ACES_HOME, Style(top="cells left", empty_pile="  "))) == ACES_HOME


def test_a_top_row_may_begin_with_a_colon_like_the_rows():
    assert read_board(": " + drawn(TWO_HOME, Style("rows with colons", "cells left"))) == TWO_HOME


def test_a_lone_ace_is_at_home_on_the_right_and_in_doubt_on_the_left():
    position = after("1h", 15)
    assert sum(position.foundations) == 1
    assert read_board(drawn(position, Style(top="cells left"))) == position
    with pytest.raises(NotationError, match=r"line 1\. An ace here could be in a free cell"):
        read_board(drawn(position, Style(top="foundations left")))


def test_rows_whose_gaps_are_out_of_line_are_refused():
    text = drawn(TWO_HOME, Style(gap="--")).replace("-- ", "", 1)
    with pytest.raises(NotationError, match="do not line up"):
        read_board(text)


@pytest.mark.parametrize("columns", range(4, 8))
def test_a_narrow_board_brings_its_number_of_columns(columns):
    rules = Rules(columns=columns)
    (game,) = read_games(write_board(deal(3, rules)) + "1a 2b 3c\n")
    assert (game.rules, game.start, len(game.steps)) == (rules, deal(3, rules), 3)
    assert read_any(write_board(game.end), Rules.named("seahaven"))[0].rules == rules
    with pytest.raises(NotationError, match=f"has {columns} columns, but the rules have 8"):
        read_any(write_board(game.end), override=lambda _: STANDARD)


def test_a_few_columns_that_eight_could_have_left_are_refused():
    text = "Foundations: H-J C-J D-J S-J\n: KD\n: KS QH\n: KH QS\n: QD KC\n: QC\n"
    with pytest.raises(NotationError, match="has 5 columns, but the rules have 8"):
        read_any(text)


def test_rows_that_a_web_page_has_closed_up_are_refused():
    lines = drawn(after("38 3a 3b", 7), Style()).splitlines()
    with pytest.raises(NotationError, match="lost their gaps"):
        read_board("\n".join(" ".join(line.split()) for line in lines))


def test_our_own_form_is_read_though_its_lines_make_a_staircase():
    for number in range(1, 100):
        assert read_board(write_board(after("8a", number))) == after("8a", number)
