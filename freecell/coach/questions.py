"""Work for the solver, written so that it can run at once or in the background.

`SolverWork` is a generator that yields questions, is sent their answers, and returns its result.
"""

from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from freecell.rules import Position, Rules

if TYPE_CHECKING:
    from freecell.solver import Answer, Cancel

VERDICT_SECONDS = 10.0
# The plain engine gets longer, though never so long that a player gives up waiting.
_PLAIN_PATIENCE = 8
_PLAIN_MOST_SECONDS = 20.0
# In the time that shortening gets, more memory finds no shorter lines.
_SHORTENING_MEGABYTES = 8
# About how many positions the kernel tries while the plain engine tries one, given its patience.
_PLAIN_SLOWNESS = 50

T = TypeVar("T")


class Question(NamedTuple):
    position: Position
    rules: Rules
    seconds: float = VERDICT_SECONDS
    """The kernel's time. A search for the shortest win uses all of it."""
    shortest: bool = False
    positions: int | None = None
    """The kernel's positions. If they run out before the time, every run has the same answer."""


class Sample(NamedTuple):
    """Asks for games by the simulated player. With the kernel, the answer is a `Tally`."""

    position: Position
    rules: Rules
    seeds: range
    level: str = "standard"


class Ideas(NamedTuple):
    """Asks for candidate plans. With the kernel, the answer is an `IdeaList`."""

    position: Position
    rules: Rules
    width: int


Request = Question | Sample | Ideas
SolverWork = Generator[Request, "Answer", T]


def answer(question: Request, cancel: "Cancel | None" = None) -> "Answer":
    # Imported here, so that the window can open and deal without the solver.
    from freecell.solver import Answer, Limit, Verdict, engine_name, solve
    from freecell.solver.ladder import Level, player_at
    from freecell.solver.playouts import can_play_out, find_ideas, tally

    if isinstance(question, Sample | Ideas) and not can_play_out():
        return Answer(Verdict.UNKNOWN)
    if isinstance(question, Sample):
        position, rules, seeds, level = question
        return tally(position, rules, seeds, player_at(Level(level), rules), cancel)
    if isinstance(question, Ideas):
        position, rules, width = question
        return find_ideas(position, rules, player_at(Level.EXPERT, rules).weights, width)
    position, rules, seconds, shortest, positions = question
    if engine_name() != "kernel":
        limit = Limit(
            seconds=min(seconds * _PLAIN_PATIENCE, _PLAIN_MOST_SECONDS),
            positions=positions and positions // _PLAIN_SLOWNESS,
        )
    elif shortest:
        limit = Limit(seconds=seconds, positions=positions, megabytes=_SHORTENING_MEGABYTES)
    else:
        limit = Limit(seconds=seconds, positions=positions)
    return solve(position, rules, limit, shortest=shortest, cancel=cancel)


def run_now(work: SolverWork[T]) -> T:
    """Do the work in this thread, for a command that has no window to keep moving."""
    try:
        question = next(work)
        while True:
            question = work.send(answer(question))
    except StopIteration as stop:
        result: T = stop.value
        return result
