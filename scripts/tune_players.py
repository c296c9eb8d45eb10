"""The simulated players of the ladder: tunes the best one's weights by self-play, or measures all.

    python scripts/tune_players.py tune GAME... [--generations 40]
    python scripts/tune_players.py measure

`tune` prints a column for `PLAYER_TABLE` in freecell/solver/weights.py, starting from the present
one. `measure` prints the rows of `_SHARES` in freecell/solver/ladder.py, and the time of a game.
Deals are winnable ones from above 10,000,000, which the benchmarks do not use.
"""

import argparse
import random
import time

from tune_solver import evolve

from freecell.rules import Position, Rules, deal
from freecell.rules.variant import GAMES
from freecell.solver import Limit, Verdict, solve
from freecell.solver.ladder import Level, player_at
from freecell.solver.playouts import tally
from freecell.solver.weights import Player, Weights


def winnable_deals(rules: Rules, count: int, chooser: random.Random) -> list[Position]:
    found: list[Position] = []
    while len(found) < count:
        start = deal(chooser.randrange(10**7, 2 * 10**9), rules)
        if solve(start, rules, Limit(positions=200_000)).verdict is Verdict.WINNABLE:
            found.append(start)
    return found


def share_won(player: Player, rules: Rules, deals: list[Position]) -> float:
    return sum(tally(each, rules, range(1), player).wins for each in deals) / len(deals)


def tune(rules: Rules, generations: int) -> None:
    chooser, player = random.Random(1), player_at(Level.EXPERT, rules)
    deals = winnable_deals(rules, 4000, chooser)
    held_out, samples = (
        deals[:1000],
        [chooser.sample(deals[1000:], 250) for _ in range(generations)],
    )

    def losses(weights: Weights, sample: list[Position]) -> float:
        return 1 - share_won(player._replace(weights=weights), rules, sample)

    tuned = evolve(player.weights, losses, samples, chooser)
    print(
        f"{rules}: lost {losses(player.weights, held_out):.1%}, now {losses(tuned, held_out):.1%}"
    )
    print(*tuned.values(), sep=", ")


def measure() -> None:
    for name, game in GAMES.items():
        deals, shares, times = winnable_deals(game.rules, 2000, random.Random(2)), [], []
        for level in Level:
            started = time.process_time()
            shares.append(round(share_won(player_at(level, game.rules), game.rules, deals), 2))
            times.append(f"{1000 * (time.process_time() - started) / len(deals):.2f}")
        print(f'"{name}": {tuple(shares)},  # {", ".join(times)} ms')


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["tune", "measure"])
    parser.add_argument("games", nargs="*")
    parser.add_argument("--generations", type=int, default=40)
    arguments = parser.parse_args()
    if arguments.action == "measure":
        measure()
    for name in arguments.games:
        tune(GAMES[name].rules, arguments.generations)
