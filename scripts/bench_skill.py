"""Whether skill tells the truth, on histories of simulated players whose strength is known.

    python scripts/bench_skill.py [histories] [command] [deals] [--histories 400] [--deals 4000]

histories  Four players, none of them the one behind the chances, each play every deal of a pool.
           A player's true skill is the share of the pool that it wins. Each history draws games
           from the pool. A player improves by playing like a better one more and more often.
           Games with help are judged by the game's own code, up to that help.
command    `freecell stats` on 1,000 games that are not judged yet, and then once more.
deals      The ease of ordinary deals, for the tables in `freecell/stats/skill.py`.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple

from freecell.coach.chances import Chances
from freecell.coach.deal_analysis import fewest_cells
from freecell.coach.questions import run_now
from freecell.history.kinds import GAMES
from freecell.history.queries import Trial
from freecell.history.records import Basis, Record
from freecell.history.store import checked_store
from freecell.history.transcript import Transcript
from freecell.play.game import Game, Help, Result
from freecell.rules import STANDARD, deal
from freecell.rules.autoplay import split_into_turns
from freecell.rules.variant import GAMES as FAMILY
from freecell.solver.playouts import CASUAL, STRONG, play_out, weigh
from freecell.solver.weights import Player
from freecell.stats.judging import judge, sample_ordinary
from freecell.stats.skill import ORDINARY, Trend, skill_from
from freecell.stats.skill_model import log_odds

_FIRST_DEAL = 2_000_000
_PLAIN = weigh(card=15, blocker=12, cell=55, no_room=60, next_depth=12, pinned=25, bottom=50)
PLAYERS = {
    "casual": CASUAL,
    "plain": Player(_PLAIN, look_ahead=3, breadth=3, noise=30),
    "steady-handed": STRONG._replace(look_ahead=2, breadth=3, noise=25),
    "strong": STRONG,
}
_HELPED = "plain", "strong"


class Played(NamedTuple):
    is_won: bool
    trials: dict[str, Trial]
    """The same play, by each habit of taking help."""


def record_of(number: int, player: Player, habit: str, chooser: random.Random) -> Record:
    """One who restarts goes back from a lost game. One who hints asks at some move of any game."""
    game = Game.from_deal(number)
    playout = play_out(game.start, STANDARD, player, seed=10**9 + number)
    turns = list(split_into_turns(game.start, playout.moves, STANDARD))
    stop = len(turns)
    if habit == "hints":
        stop = chooser.randrange(40)
    elif habit == "undoes":
        # It has no cell left, and has sent nothing home for four moves.
        game.restore(turns)
        homes = [sum(position.foundations) for position in game.positions]
        cramped = [position.cells.count(None) < 1 for position in game.positions]
        stop = next((n for n in range(4, stop) if cramped[n] and homes[n] == homes[n - 4]), stop)
    game.restore(turns[:stop])
    if habit == "hints" and stop < len(turns):
        game.take_help(Help.HINT)
    elif habit != "unaided" and not game.position.is_won:
        game.restart()
    is_won = playout.is_won or bool(game.help)
    game.result, game.ended_at = Result.WON if is_won else Result.LOST, 1.7e9 + number
    return Record.of(game)._replace(**Transcript(game).follow(game), sequence=game.ended_at)


def _play_deal(number: int) -> dict[str, Played]:
    chooser, found = random.Random(number), {}

    def trial(record: Record) -> Trial:
        _, _, *judged = run_now(judge(record, ""))
        return Trial(record.id, "", 0, 1, True, None, *judged)

    first = trial(record_of(number, CASUAL, "unaided", chooser))
    for name, player in PLAYERS.items():
        is_won = play_out(deal(number), STANDARD, player, seed=10**9 + number).is_won
        trials = {"unaided": first._replace(reached=float(is_won))}
        for habit in ("restarts", "undoes", "hints") if name in _HELPED else ():
            trials[habit] = trial(record_of(number, player, habit, chooser))
        found[name] = Played(is_won, trials)
    return found


def histories(count: int, deals: int) -> None:
    with ProcessPoolExecutor() as processes:
        pool = list(
            processes.map(_play_deal, range(_FIRST_DEAL, _FIRST_DEAL + deals), chunksize=50)
        )
    truth = {name: fmean(each[name].is_won for each in pool) for name in PLAYERS}
    print("True skill:", ", ".join(f"{name} {share:.0%}" for name, share in truth.items()))
    by_ease = sorted(pool, key=lambda each: each["casual"].trials["unaided"].deal or 0)
    chooser = random.Random(1)

    def row(title: str, make: Callable[[], tuple[list[Trial], float]]) -> None:
        trends, held, errors = Counter[Trend | None](), 0, []
        for _ in range(count):
            trials, true = make()
            useful = [each for each in trials if each.basis != Basis.NOTHING]
            curve = skill_from(useful, STANDARD, ORDINARY["freecell"]).own
            assert curve
            trends[curve.trend] += 1
            held += curve.today.low <= true <= curve.today.high
            errors.append(curve.today.share - true)
        print(
            f"{title:<44} better {trends[Trend.BETTER] / count:5.1%}  "
            f"worse {trends[Trend.WORSE] / count:5.1%}  band holds {held / count:5.1%}  "
            f"error {100 * fmean(errors):+5.1f} ± {100 * pstdev(errors):.1f}"
        )

    def steady(names: list[str], habit: str, late: str = "") -> tuple[list[Trial], float]:
        name, games = chooser.choice(names), chooser.choice((150, 300, 600, 1200))
        drawn, quarter = chooser.choices(pool, k=games), len(pool) // 4
        if late in ("easy", "hard"):
            drawn[-70:] = chooser.choices(
                by_ease[-quarter:] if late == "easy" else by_ease[:quarter], k=70
            )
        trials = [each[name].trials[habit] for each in drawn]
        if late == "hints":
            trials[-70:] = [each[name].trials["hints"] for each in drawn[-70:]]
        return trials, truth[name]

    def changing(habit: str, points: float) -> tuple[list[Trial], float]:
        weak, strong = ("casual", "strong") if habit == "unaided" else _HELPED
        room = truth[strong] - truth[weak]
        low = chooser.uniform(0, max(0, 1 - abs(points) / room))
        ends = (low, low + abs(points) / room)[:: 1 if points > 0 else -1]
        mixes = [ends[0] + (ends[1] - ends[0]) * at / 599 for at in range(600)]
        names = [strong if chooser.random() < mix else weak for mix in mixes]
        trials = [chooser.choice(pool)[name].trials[habit] for name in names]
        return trials, truth[weak] + room * ends[1]

    row("Steady, unaided", lambda: steady([*PLAYERS], "unaided"))
    row("Steady, with easy deals lately", lambda: steady([*PLAYERS], "unaided", "easy"))
    row("Steady, with hard deals lately", lambda: steady([*PLAYERS], "unaided", "hard"))
    row("Steady, with hints lately", lambda: steady([*_HELPED], "unaided", "hints"))
    row("Steady, restarts each lost game", lambda: steady([*_HELPED], "restarts"))
    row("Steady, goes back when cramped", lambda: steady([*_HELPED], "undoes"))
    row("Steady, takes a hint at a random move", lambda: steady([*_HELPED], "hints"))
    row("Gains 20 points in 600 games", lambda: changing("unaided", 0.2))
    row("The same, restarting each lost game", lambda: changing("restarts", 0.2))
    row("The same, with a hint at a random move", lambda: changing("hints", 0.2))
    row("Loses 20 points in 600 games", lambda: changing("unaided", -0.2))


def command() -> None:
    for habit in ("unaided", "hints"):
        with tempfile.TemporaryDirectory() as folder:
            chooser = random.Random(1)
            made = [
                record_of(_FIRST_DEAL + n, PLAYERS["plain"], habit, chooser) for n in range(1000)
            ]
            with checked_store(Path(folder)) as store, store.changing():
                store.add(map(GAMES.fact, made))
            for run in ("first", "second"):
                started = time.perf_counter()
                printed = subprocess.check_output(
                    [sys.executable, "-m", "freecell", "stats", "--json"],
                    env=os.environ | {"FREECELL_DATA_DIR": folder},
                )
                left = printed.split(b'"games_to_judge": ')[1].split(b",")[0].decode()
                print(f"{habit}, {run} run: {time.perf_counter() - started:.1f} s, {left} left")


def ordinary_deals(deals: int) -> None:
    by_cells = defaultdict(list)
    for number in range(1, deals + 1):
        chances = run_now(Chances(STANDARD).rough(deal(number)))
        by_cells[run_now(fewest_cells(number, STANDARD))].append(log_odds(chances or 0))
    for cells, eases in sorted(by_cells.items()):
        print(f"{cells} cells: {fmean(eases):.1f} ± {pstdev(eases):.1f}")
    for name, game in FAMILY.items():
        _, mean, spread = run_now(
            sample_ordinary(game.rules, deals if name == "freecell" else deals // 4)
        )
        print(f"{name}: {mean} ± {spread}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rows", nargs="*", default=["histories", "command"])
    parser.add_argument("--histories", type=int, default=400)
    parser.add_argument("--deals", type=int, default=4000)
    arguments = parser.parse_args()
    if "histories" in arguments.rows:
        histories(arguments.histories, arguments.deals)
    if "command" in arguments.rows:
        command()
    if "deals" in arguments.rows:
        ordinary_deals(arguments.deals)
