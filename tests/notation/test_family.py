"""Boards, moves and headers of the other games."""

from itertools import zip_longest

import pytest

from freecell.notation import NotationError, read_board, read_games, write_board, write_game
from freecell.notation.games import read_any
from freecell.notation.moves import read_move, write_move
from freecell.rules import STANDARD, Move, Pile, Rules, Turn, deal
from freecell.rules.variant import GAMES
from freecell.solver import solve

SEAHAVEN, EIGHT_OFF = Rules.named("seahaven"), Rules.named("eight-off")
LAYOUTS = [*(game.rules for game in GAMES.values()), *(Rules(columns=n) for n in range(4, 11))]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("110", Move(Pile.column(0), Pile.column(9))),
        ("108", Move(Pile.column(9), Pile.column(7))),
        ("101", Move(Pile.column(9), Pile.column(0))),
        ("10k", Move(Pile.column(9), Pile.cell(7))),
        ("9g", Move(Pile.column(8), Pile.cell(6))),
    ],
)
def test_the_last_columns_and_cells_are_written_as_fc_solve_writes_them(text, move):
    rules = Rules(columns=10, cells=8)
    assert read_move(deal(1, rules), text, rules)[:2] == move[:2]
    assert write_move(deal(1, rules), move) == text


@pytest.mark.parametrize("word", ["19", "101", "1k", "110v2"])
def test_a_pile_that_the_game_lacks_makes_the_move_illegal(word):
    game = next(read_games(f"#1 {word} 1a"))
    assert (game.illegal_move, str(game.reason)[:19]) == (1, "This variant has no")


@pytest.mark.parametrize("rules", LAYOUTS, ids=str)
@pytest.mark.parametrize(
    "turn", [list, lambda columns: zip_longest(*columns)], ids=["down", "rows"]
)
@pytest.mark.parametrize("line_break", ["\n", "/"])
def test_a_deal_is_read_down_or_across(rules, turn, line_break):
    position = deal(7, rules)
    lines = [" ".join(map(str, filter(None, each))) for each in turn(position.columns)]
    cells = write_board(position).splitlines()[:2] * any(position.cells)
    assert read_board(line_break.join(cells + lines), rules) == position


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("from_board", [False, True])
def test_a_written_win_names_its_game_and_wins_again(name, from_board):
    rules = Rules.named(name)
    start = deal(2, rules)
    text = write_game(start if from_board else 2, map(Turn, solve(start, rules).moves), rules)
    [game] = read_any(text, Rules(columns=5))
    assert (game.rules, game.start, game.result) == (rules, start, "won")


@pytest.mark.parametrize(
    ("header", "rules"),
    [
        ("#1 (Seahaven Towers)", SEAHAVEN),
        ("Game 1 eight_off", EIGHT_OFF),
        ("#1 (Baker's Game, 3 freecells)", Rules(by_suit=True, cells=3)),
        ("#1 6x4", Rules(columns=6)),
        ("#1 (2 filled cells, 3 cells)", Rules(filled_cells=2, cells=3)),
        ("#board (4 freecells) seahaven.txt\n" + write_board(deal(1)), STANDARD),
    ],
)
def test_a_header_names_the_game(header, rules):
    assert next(read_games(header)).rules == rules


def test_moves_that_look_like_cards_are_not_taken_for_the_board():
    [game] = read_games(write_board(deal(1, SEAHAVEN)) + "10h 9h kh\n", SEAHAVEN)
    assert (game.start, game.words) == (deal(1, SEAHAVEN), ("10h", "9h", "kh"))


def test_a_pasted_board_takes_the_players_game_if_it_fits():
    assert read_any(write_board(deal(1, SEAHAVEN)), SEAHAVEN)[0].rules == SEAHAVEN
    assert read_any(write_board(deal(1)), SEAHAVEN)[0].rules == STANDARD
    with pytest.raises(NotationError, match="has 10 columns, but the rules have 8"):
        read_any(write_board(deal(1, SEAHAVEN)))


def test_the_ten_columns_that_a_player_brought(reference_data):
    text = (reference_data / "brought" / "ten-columns.txt").read_text()
    assert read_board(text, SEAHAVEN) == deal(101, SEAHAVEN)


@pytest.mark.parametrize(
    ("lead", "rules"),
    [
        ("Seahaven Towers deal 9", SEAHAVEN),
        ("Baker's Game #9", Rules(by_suit=True)),
        ("#9\n\nEight Off", EIGHT_OFF),
        ("#9\n(2 freecells)", Rules(cells=2)),
        ("NumFcs=5\n#9", Rules(cells=5)),
        ("MS 9 Fcs=3", Rules(cells=3)),
        ("Microsoft FreeCell - Game #9\nThis needs only 2 freecells", STANDARD),
    ],
)
def test_rules_may_stand_before_the_number_or_on_their_own_line(lead, rules):
    [game] = read_games(f"{lead}\n1b")
    assert (game.deal, game.rules, game.words) == (9, rules, ("1b",))


def test_rules_at_the_top_of_a_file_hold_for_each_game():
    found = read_games("Baker's Game\n#1 1a\n#2 (3 cells) 1a")
    assert [game.rules for game in found] == [Rules(by_suit=True), Rules(by_suit=True, cells=3)]
