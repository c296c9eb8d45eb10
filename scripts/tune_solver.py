"""Tunes the kernel's weights, and rewrites the tables in freecell/solver/weights.py.

    python scripts/tune_solver.py 1 2 3 4 5 6 shortening
    python scripts/tune_solver.py 1 2 3 --kind kings-only

Each named column is tuned in turn by an evolution strategy, starting from its present weights.
An attempt is tuned on the winnable deals that the attempts before it miss, so the attempts
come to differ. Scores count positions and moves, never time, so a run can be repeated exactly.
Deals are drawn from above 10,000,000; the benchmarks use none of those.
"""

import argparse
import random
import re
from collections.abc import Callable
from functools import partial
from math import log
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from freecell.rules import STANDARD, GroupMoves, Rules
from freecell.solver import Limit, kernel, weights
from freecell.solver.packed import Board, SearchTask, unpack_move
from freecell.solver.search import task_for
from freecell.solver.weights import Attempt, Weights

Case = tuple[Board, SearchTask]
Attempts = list[Attempt]
Score = Callable[[Weights, list[Case]], float]

DEALS = range(10_000_001, 2**31)
# Other rules are far harder, so even these few make up much of what later attempts see.
RULE_SHARES = {
    STANDARD: 240,
    Rules(cells=3): 6,
    Rules(cells=2): 4,
    Rules(kings_only=True): 4,
    Rules(cells=1): 4,
    Rules(group_moves=GroupMoves.SINGLE): 20,
}
MOST_POSITIONS = 100_000
SHORTENING_POSITIONS = 2_500
# Only ratios matter. This scale keeps costs within the buckets of the kernel's queue.
TOTAL_WEIGHT = 480
POPULATION, PARENTS = 24, 6
# One more move in the line is as bad as this share more positions.
MOVE_PENALTY = 0.02


class Kind(NamedTuple):
    """Games that share their weights."""

    shares: dict[Rules, int]
    table: str
    columns: list[Weights]
    attempts: Attempts


KINDS = {
    "standard": Kind(
        RULE_SHARES,
        "TABLE",
        [*weights.QUICK, weights.SHORTENING],
        weights.ATTEMPTS[: len(weights.QUICK)],
    ),
    "kings-only": Kind(
        {Rules.named("forecell"): 3, Rules(kings_only=True): 1},
        "KINGS_ONLY_TABLE",
        weights.KINGS_ONLY,
        weights.SCHEDULES[False, True][: len(weights.KINGS_ONLY)],
    ),
}


def draw_cases(kind: Kind, chooser: random.Random, count: int, missed_by: Attempts) -> list[Case]:
    """Deals that these attempts miss, and that are not quickly proven lost."""
    tasks = {rules: task_for(rules, Limit(positions=MOST_POSITIONS)) for rules in kind.shares}
    plan = kernel.Schedule(missed_by, weights.SHORTENING)
    cases: list[Case] = []
    while len(cases) < count:
        [rules] = chooser.choices(list(kind.shares), list(kind.shares.values()))
        case = kernel.deal_board(chooser.choice(DEALS), rules), tasks[rules]
        if kernel.search(*case, plan).line is None and not kernel.search(*case).exhausted:
            cases.append(case)
    return cases


def attempt_score(attempt: Attempt, candidate: Weights, cases: list[Case]) -> float:
    plan = kernel.Schedule([attempt._replace(weights=candidate)], weights.SHORTENING)
    outcomes = [kernel.search(*case, plan) for case in cases]
    effort = fmean(found.positions * (1 if found.line else 2.5) for found in outcomes)
    moves = [found.player_moves for found in outcomes if found.player_moves]
    return log(effort) + MOVE_PENALTY * fmean(moves or [100])


def shortening_score(attempts: Attempts, candidate: Weights, cases: list[Case]) -> float:
    plan = kernel.Schedule(attempts, candidate)
    lengths = []
    for board, task in cases:
        found = kernel.search(
            board, task._replace(shortest=True, positions=SHORTENING_POSITIONS), plan
        )
        if found.line and found.player_moves:
            extra_cards = sum(unpack_move(move).size - 1 for move in found.line)
            lengths.append(found.player_moves + extra_cards * task.moves_per_extra_card)
    return fmean(lengths)


def evolve(
    start: Weights, score: Score, samples: list[list[Case]], chooser: random.Random
) -> Weights:
    """One generation for each sample, with steps that shrink to a third."""
    centre = {name: float(value) for name, value in start.items()}
    for generation, sample in enumerate(samples):
        reach = 3 ** -(generation / len(samples))
        population = []
        for _ in range(POPULATION // 2):
            step = {name: chooser.gauss(0, reach * (4 + abs(centre[name]) / 8)) for name in centre}
            for sign in (1, -1):
                population.append({name: round(centre[name] + sign * step[name]) for name in step})
        parents = sorted(population, key=lambda candidate: score(candidate, sample))[:PARENTS]
        centre = {name: fmean(parent[name] for parent in parents) for name in centre}
        scale = TOTAL_WEIGHT / sum(map(abs, centre.values()))
        centre = {name: value * scale for name, value in centre.items()}
    return {name: round(value) for name, value in centre.items()}


def tune_column(kind: Kind, columns: list[Weights], index: int, generations: int) -> None:
    chooser = random.Random(index)
    attempts = [old._replace(weights=new) for old, new in zip(kind.attempts, columns, strict=False)]
    if index == len(attempts):
        score, missed_by, sample_size = partial(shortening_score, attempts), [], 40
    else:
        positions = attempts[index].positions
        score, missed_by = partial(attempt_score, attempts[index]), attempts[:index]
        sample_size = round(8000 / positions**0.6)
    cases = draw_cases(kind, chooser, 20 * sample_size, missed_by)
    held_out, cases = cases[: 4 * sample_size], cases[4 * sample_size :]
    samples = [chooser.sample(cases, sample_size) for _ in range(generations)]
    tuned = evolve(columns[index], score, samples, chooser)
    before, after = score(columns[index], held_out), score(tuned, held_out)
    print(f"column {index + 1}: {before:.3f} -> {after:.3f} on deals held out", flush=True)
    if after < before:
        columns[index] = tuned


def save(table: str, columns: list[Weights]) -> None:
    path = Path(weights.__file__)
    head, title, text = path.read_text(encoding="utf-8").partition(f"\n{table} = ")
    for name in weights.TABLE:
        row = ",".join(f"{column[name]:4}" for column in columns)
        text = re.sub(rf'("{name}": +)\(.*?\)', rf"\1({row})", text, count=1)
    path.write_text(head + title + text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("columns", nargs="+", metavar="COLUMN")
    parser.add_argument("--kind", choices=KINDS, default="standard")
    parser.add_argument("--generations", type=int, default=60)
    arguments = parser.parse_args()
    kind = KINDS[arguments.kind]
    names = [*map(str, range(1, len(kind.attempts) + 1)), "shortening"][: len(kind.columns)]
    if not set(arguments.columns) <= set(names):
        parser.error(f"the columns are {', '.join(names)}")
    columns = list(kind.columns)
    for name in arguments.columns:
        tune_column(kind, columns, names.index(name), arguments.generations)
        save(kind.table, columns)


if __name__ == "__main__":
    main()
