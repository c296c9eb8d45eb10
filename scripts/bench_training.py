"""Measure the trainer. It needs the kernel, and every player in it is simulated.

python scripts/bench_training.py [mining] [proofs] [openings] [guessing] [ratings] [habits] [window]

mining   puzzles a second of CPU time, from deals 1 upwards, with their ratings
proofs   every shipped puzzle against a search with no pruning
openings how often two players that the coach does not use win, before and after each answer
guessing how many traps a pupil gets through by moving at random
ratings  the model players take what the trainer picks, then puzzles of any rating, with new seeds
habits   200 games of a strong player with one planted habit, and with none
window   frames and memory while games are analysed, and the cost of a long history
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count, islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from bench_coach import JUDGES, win_rate
from sample_history import write_sample

from freecell.cli.stats import analyse_now
from freecell.history.kinds import DIAGNOSES, GAMES
from freecell.history.queries import Selection
from freecell.history.store import Store
from freecell.play.game import Result
from freecell.rules import STANDARD
from freecell.solver.playouts import CASUAL, STRONG
from freecell.training.habits import find_habits
from freecell.training.mining import mine, simulated_game
from freecell.training.puzzles import PuzzleKind
from freecell.training.ratings import MODEL_PLAYERS
from tests.training import players
from tests.training.proofs import assert_sound
from tests.ui.driver import Driver

BANDS = (1000, 1250, 1500, 1750)


@contextmanager
def scratch_store() -> Iterator[Store]:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        os.environ["FREECELL_DATA_DIR"] = folder
        yield store


def mining() -> None:
    began = time.process_time()
    puzzles = list(islice(mine(simulated_game(number, STANDARD) for number in count(1)), 100))
    rate, kinds = (
        len(puzzles) / (time.process_time() - began),
        Counter(p.kind.value for p in puzzles),
    )
    print(f"{rate:.1f} puzzles a second, from {puzzles[-1].deal} deals: {dict(kinds)}")
    began = time.process_time()
    games = (simulated_game(number, STANDARD) for number in count(1))
    puzzles = list(islice(mine(games, [PuzzleKind.OPENING]), 40))
    print(
        f"{40 / (time.process_time() - began):.1f} openings a second, from {puzzles[-1].deal} deals"
    )


def proofs() -> None:
    puzzles = players.shipped_puzzles()
    for puzzle in puzzles:
        assert_sound(puzzle)
        assert players.passes(puzzle, puzzle.plan.turns)
    print(f"All {len(puzzles):,} are sound: {dict(Counter(p.kind.value for p in puzzles))}")


def openings() -> None:
    puzzles = [p for p in players.shipped_puzzles() if p.kind is PuzzleKind.OPENING]
    puzzles = [each for each in puzzles if each.rules.is_standard]
    for name, player in JUDGES.items():
        before = win_rate(player, [each.position for each in puzzles])
        after = win_rate(player, [each.plan.end for each in puzzles])
        print(f"{name}: {before:.1%} from {len(puzzles)} deals, {after:.1%} after the answers")


def guessing() -> None:
    chooser, traps = Random(1), [each for each in players.shipped_puzzles() if each.trap]
    share = statistics.mean(players.guesses_through(each, chooser) for each in traps * 3)
    print(f"Guessing gets through {share:.1%} of {len(traps)} traps")


def ratings() -> None:
    puzzles = players.shipped_puzzles(step=4)
    for model in MODEL_PLAYERS:
        with scratch_store() as store:
            track = players.train(store, model, 100, seed=1)
        solved = sum(attempt.solved for attempt, _ in track.rated)
        chooser, bands = Random(2), defaultdict(list)
        for puzzle in puzzles:
            band = max(edge for edge in (0, *BANDS) if edge <= puzzle.rating)
            bands[band].append(players.solves(puzzle, model, chooser))
        shares = (f"{b}+ {statistics.mean(bands[b]):.0%} of {len(bands[b])}" for b in sorted(bands))
        print(f"Player {model.rating}: rated {track.rating}, {solved} of 100;", ", ".join(shares))


def habits() -> None:
    for name, habit in {**players.HABITS, "no habit": None}.items():
        with scratch_store() as store:
            for number in range(5001, 5201):
                store.save(players.played_game(number, STRONG, habit))
            began = time.process_time()
            analyse_now(store)
            spent = time.process_time() - began
            report = find_habits(store, Selection())
            lost = [each for each in store.rows(GAMES) if each.result is Result.LOST]
            drills = sum(bool(store.get(DIAGNOSES, each.id).puzzle) for each in lost)
        named = ", ".join(f"{each.theme} {len(each.cases)}" for each in report.habits)
        print(
            f"{name}: {report.gone_wrong} of {report.games} games went wrong, in {spent:.0f} s, "
            f"and {drills} of {len(lost)} losses gave a drill. Named: {named or 'nothing'}"
        )


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def frame_times(driver: Driver) -> str:
    spans = []
    for _ in range(300):
        driver.app.feedback.redraw()
        began = time.perf_counter()
        driver.step()
        spans.append(1000 * (time.perf_counter() - began))
        time.sleep(0.004)
    return f"median {statistics.median(spans):.1f} ms, 99th {sorted(spans)[-3]:.1f} ms"


def window() -> None:
    with scratch_store() as store:
        write_sample(store.folder, 100_000)
        for number in range(1, 41):
            store.save(players.played_game(number, CASUAL))
        driver = Driver((1920, 1080), deal=617, lesson_offered=True)
        driver.wait(3)
        analyst = driver.app.parts.analyst
        analyst.update, update = (lambda: None), analyst.update
        driver.app.parts.records.store.verify()
        print("A frame with no analysis:", frame_times(driver))
        before, analyst.update = resident_megabytes(), update
        analyst.catch_up()
        print("A frame during analysis:", frame_times(driver))
        print(f"Memory grew by {resident_megabytes() - before:.1f} MB")
        for name, act in (
            ("Train", lambda: driver.key("ctrl+t")),
            ("A puzzle", lambda: driver.choose("start")),
            ("The statistics", lambda: driver.key("escape", "escape", "f4")),
            ("Habits", lambda: driver.choose("page.habits")),
        ):
            began = time.thread_time()
            act()
            print(f"{name}: {time.thread_time() - began:.2f} s to open, with 100,000 games")
        driver.close()


if __name__ == "__main__":
    rows = {
        row.__name__: row for row in (mining, proofs, openings, guessing, ratings, habits, window)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(rows))
    for name in parser.parse_args().rows or rows:
        rows[name]()
