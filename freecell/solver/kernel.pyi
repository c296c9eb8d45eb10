from collections.abc import Sequence

from freecell.solver.packed import Board, Outcome, Task
from freecell.solver.weights import Attempt, Weights

class Plan:
    def __init__(self, attempts: Sequence[Attempt], shortening: Weights) -> None: ...

def search(board: Board, task: Task, plan: Plan = ...) -> Outcome: ...
def deal_columns(number: int) -> tuple[bytes, ...]: ...
