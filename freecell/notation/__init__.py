"""Boards and moves to and from text.

>>> game = next(read_games("#1 3a 32"))
>>> print(write_board(game.end).splitlines()[1])
Freecells: 2H - - -
>>> print(write_game(game.origin, game.turns), end="")
#1
3a 32
"""

from freecell.notation.boards import read_board, write_board
from freecell.notation.games import read_games, write_game
from freecell.notation.moves import read_move, write_move, write_moves
from freecell.notation.records import GameRecord, Outcome
from freecell.notation.text import NotationError

__all__ = [
    "GameRecord",
    "NotationError",
    "Outcome",
    "read_board",
    "read_games",
    "read_move",
    "write_board",
    "write_game",
    "write_move",
    "write_moves",
]
