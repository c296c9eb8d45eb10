"""Which engine searches: the compiled kernel if it was built, else plain Python."""

import os
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from freecell.solver.packed import Board, Outcome, Task


class Engine(Protocol):
    def search(self, board: Board, task: Task) -> Outcome: ...

    def deal_columns(self, number: int) -> tuple[bytes, ...]: ...


def engine_name() -> str:
    """`kernel` or `python`. Setting FREECELL_ENGINE to `python` forces the second."""
    forced = os.environ.get("FREECELL_ENGINE") == "python"
    return "python" if forced or _kernel() is None else "kernel"


def current_engine() -> Engine:
    if engine_name() == "kernel":
        return cast(Engine, _kernel())
    from freecell.solver import plain

    return plain


@cache
def _kernel() -> object | None:
    try:
        return import_module("freecell.solver.kernel")
    except ImportError:
        return None
