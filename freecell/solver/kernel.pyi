from collections.abc import Sequence

from freecell.rules import Rules
from freecell.solver.packed import Board, SearchResult, SearchTask
from freecell.solver.weights import Attempt, Player, Weights

class Schedule:
    def __init__(self, attempts: Sequence[Attempt], shortening: Weights) -> None: ...

def search(board: Board, task: SearchTask, plan: Schedule | None = None) -> SearchResult: ...
def play(
    board: Board, task: SearchTask, player: Player, first_seed: int, games: int
) -> tuple[int, SearchResult]: ...
def ideas(
    board: Board, task: SearchTask, chosen: Weights, width: int, tried: int, move_cost: int
) -> list[tuple[list[int], int, tuple[int, int, int]]]: ...
def deal_board(number: int, rules: Rules) -> Board: ...
