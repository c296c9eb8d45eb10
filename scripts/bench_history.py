"""How the game copes with a long history: none, 10,000 and 100,000 made-up games.

    python scripts/bench_history.py [--runs 7] [--saving | --map | --sync | --against CHECKOUT]

Start-up is from launching a process to its first frame, and opening is from F4 to the frame
that shows the statistics, with its imports. Both are medians of fresh processes, which take
turns between the histories, in a 1400 x 900 window on SDL's dummy driver. Export and import
are whole commands, checks included, as the best of three, with the most memory that they held.
Then moves are saved 100 times a second while another process imports the longest history.
Last, or alone with --saving, moves are saved in short and long games and histories by turns.
The map, alone with --map, opens like the statistics, on histories that lie within its 32,000 deals.
With --sync: a sync that finds nothing new, and a reordered sheet of look-alike rows imported again.
With --against, start-up, export and import take turns with those of another checkout.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median
from timeit import timeit

import pygame
from sample_history import write_sample

from freecell.exchange.importing import import_file
from freecell.history.players import Players
from freecell.history.store import Store
from freecell.history.sync import Sync
from freecell.play.game import Game
from freecell.rules import Move, Pile, Turn, legal_moves
from freecell.rules.moves import MOST_MOVES

SIZES = (0, 10_000, 100_000)
_WINDOW = """
import sys, time, pygame
from freecell.ui.app import App
from freecell.ui.launch import Launch

settings = dict(window_width=1400, window_height=900, animation="none", lesson_offered=True)
app = App(Launch(overrides=settings))
app.step(pygame.event.get())
print(flush=True)
while not app.view.pictures.is_sharp:
    app.step(pygame.event.get())
key, mod = map(int, sys.argv[1:3])
pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=""))
started, used = time.perf_counter(), time.thread_time()
app.step(pygame.event.get())
assert app.stage.top.title == sys.argv[3]
print(time.perf_counter() - started, time.thread_time() - used, flush=True)
app.close()
"""
_PARTS = ("saving", "map", "sync", "against")
_HERE = Path(__file__).parents[1]
_STATISTICS = pygame.K_F4, 0, "Statistics"
_MAP = pygame.K_g, pygame.KMOD_CTRL | pygame.KMOD_GUI, "Map of deals"


def window_times(
    folder: Path, screen: tuple[int, int, str] = _STATISTICS, checkout: Path = _HERE
) -> tuple[float, ...]:
    """Start-up, opening the screen, and the processor's time for that."""
    os.environ["FREECELL_DATA_DIR"] = str(folder)
    started = time.perf_counter()
    words = [sys.executable, "-c", _WINDOW, *map(str, screen)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, cwd=checkout) as window:
        window.stdout.readline()
        return time.perf_counter() - started, *map(float, window.stdout.readline().split())


def timed(folder: Path, *words: str, checkout: Path = _HERE) -> tuple[float, float]:
    """Seconds and megabytes."""
    os.environ["FREECELL_DATA_DIR"] = str(folder)
    started, command = time.perf_counter(), [sys.executable, "-m", "freecell", *words]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=checkout)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"freecell {' '.join(words)} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def transfer_times(folder: Path, checkout: Path = _HERE) -> list[tuple[float, float]]:
    sheet, elsewhere = f"{folder}.csv", folder.with_name("elsewhere")
    jobs = (folder, "export", sheet), (elsewhere, "import", sheet)
    times = [timed(*job, checkout=checkout) for job in jobs]
    shutil.rmtree(elsewhere)
    return times


def make_sample(folder: Path, games: int, checkout: Path = _HERE) -> None:
    """In another process, as a child's memory is counted from its parent's."""
    words = [sys.executable, "-m", "scripts.sample_history", folder, str(games)]
    subprocess.run(words, cwd=checkout, check=True)


def report_against(root: Path, other: Path, runs: int) -> None:
    for games in SIZES[1:]:
        folders = {each: root / f"{at}-{games}" for at, each in enumerate((_HERE, other))}
        for checkout, folder in folders.items():
            make_sample(folder, games, checkout)
            window_times(folder, checkout=checkout)
        rounds = [[window_times(f, checkout=c) for c, f in folders.items()] for _ in range(runs)]
        for index, name in enumerate(("start-up", "statistics")):
            ours, theirs = (median(each[side][index] for each in rounds) for side in (0, 1))
            print(f"{games:>7,} games, {name}: {ours:.3f} s, {ours / theirs:.2f}x {theirs:.3f} s")
        tries = [[transfer_times(f, c) for c, f in folders.items()] for _ in range(3)]
        for index, name in enumerate(("export", "import")):
            (ours, held), (theirs, had) = (min(e[side][index] for e in tries) for side in (0, 1))
            print(
                f"{games:>7,} games, {name}: {ours:.1f} s, {ours / theirs:.2f}x {theirs:.1f} s; "
                f"{held:.0f} MB against {had:.0f}"
            )


def report_sync(root: Path, runs: int) -> None:
    for games in SIZES[1:]:
        write_sample(root / f"sync-{games}", games)
        (carried := root / f"carried-{games}").mkdir()
        here, there = (Sync(Players(root / f"{e}-{games}"), carried) for e in ("sync", "other"))
        sending, receiving = timeit(here.run, number=1), timeit(there.run, number=1)
        idle = median(timeit(here.run, number=1) for _ in range(3 * runs))
        print(
            f"{games:>7,} games: a sync with nothing new takes {1000 * idle:.1f} ms; "
            f"the first sends in {sending:.1f} s and receives in {receiving:.1f} s"
        )
    first = None
    for size in (200, 2000, 20_000):
        rows = [f"2024-03-13,7,lost,{60 + row}\n" for row in range(size)]
        sheet = root / "alike.csv"
        with closing(Store(root / f"alike-{size}")) as store:
            for order in (rows, random.Random(1).sample(rows, size)):
                sheet.write_text("".join(["date,deal,result,seconds\n", *order]))
                seconds = timeit(partial(import_file, store, sheet), number=1)
        first = first or seconds / size
        print(f"{size:>7,} look-alike rows: {seconds:.2f} s, {seconds / size / first:.1f}x a row")


def save_times(folder: Path, sheet: Path) -> list[float]:
    os.environ["FREECELL_DATA_DIR"] = str(folder)
    game, times = Game.from_deal(1), []
    game.play(next(iter(legal_moves(game.position, game.rules))))
    words = [sys.executable, "-m", "freecell", "import", sheet]
    with (
        closing(Store(folder)) as store,
        subprocess.Popen(words, stdout=subprocess.DEVNULL) as importer,
    ):
        while importer.poll() is None:
            if len(times) % 100 == 0:
                store.poll()
            time.sleep(0.01)
            game.clock.tick(0.01)
            started = time.perf_counter()
            store.save(game)
            times.append(time.perf_counter() - started)
    return sorted(times)


def shuttle(turn: int) -> Turn:
    """In deal 1, a card that goes to and fro between two cells."""
    return Turn(Move(Pile.cell(1 - turn % 2) if turn else Pile.column(0), Pile.cell(turn % 2), 1))


def report_saving(root: Path, saves: int = 300) -> None:
    cases = {}
    with ExitStack() as stack:
        for games in (SIZES[0], SIZES[-1]):
            write_sample(root / f"saving-{games}", games)
            store = stack.enter_context(closing(Store(root / f"saving-{games}")))
            for length in (10, MOST_MOVES - saves):
                game = Game.from_deal(1)
                for turn in range(length):
                    game.play_turn(shuttle(turn))
                store.save(game)
                cases[games, length] = store, game, list[float]()
        for _ in range(saves):
            for store, game, times in cases.values():
                game.play_turn(shuttle(game.cursor))
                started = time.perf_counter()
                store.save(game)
                times.append(time.perf_counter() - started)
    least = median(cases[0, 10][2])
    for (games, length), (_, _, times) in cases.items():
        print(
            f"saving a move after {length:,} moves, with {games:,} games: "
            f"median {1000 * median(times):.2f} ms ({median(times) / least:.2f}x the first)"
        )


def report_map(root: Path, runs: int) -> None:
    folders = {games: root / f"map-{games}" for games in (SIZES[0], SIZES[-1])}
    for games, folder in folders.items():
        write_sample(folder, games, in_order=True)
    window_times(folders[0], _MAP)
    rounds = [{n: window_times(folders[n], _MAP) for n in folders} for _ in range(runs)]
    for games in folders:
        _, opening, used = map(median, zip(*(each[games] for each in rounds), strict=True))
        print(f"{games:>7,} games: the map opens in {opening:.3f} s ({used:.3f} s of CPU)")


def report(root: Path, runs: int) -> None:
    folders = {games: root / str(games) for games in SIZES}
    for games, folder in folders.items():
        write_sample(folder, games)
    window_times(folders[0])
    rounds = [{games: window_times(folders[games]) for games in SIZES} for _ in range(runs)]
    starts = {games: median(each[games][0] for each in rounds) for games in SIZES}
    for games, start in starts.items():
        opening = median(each[games][1] for each in rounds)
        print(
            f"{games:>7,} games: start-up {start:.3f} s ({start / starts[0]:.2f}x none), "
            f"statistics open in {opening:.3f} s"
        )
    _, few, many = SIZES
    tries = {games: [transfer_times(folders[games]) for _ in range(3)] for games in (few, many)}
    for index, name in enumerate(("export", "import")):
        short, long = (min(each[index][0] for each in tries[games]) for games in (few, many))
        print(
            f"{name}: {short:.2f} s and {long:.2f} s, {long / short:.1f}x the time "
            f"for {many // few}x the games"
        )
    times = save_times(root / "busy", root / f"{many}.csv")
    print(
        f"{len(times):,} saves during an import: median {1000 * median(times):.1f} ms, "
        f"99th percentile {1000 * times[len(times) * 99 // 100]:.1f} ms, "
        f"longest {1000 * times[-1]:.1f} ms"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--saving", action="store_true", help="time only the saving of moves")
    parser.add_argument("--map", action="store_true", help="time only the opening of the map")
    parser.add_argument("--sync", action="store_true", help="time only syncing and look-alikes")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="compare with it")
    arguments = parser.parse_args()
    os.environ.update(
        SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
    )
    with tempfile.TemporaryDirectory() as scratch:
        # An installed game has its bytecode, so let one run write it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        root, is_all = Path(scratch), not any(map(vars(arguments).get, _PARTS))
        if is_all:
            report(root, arguments.runs)
        if is_all or arguments.map:
            report_map(root, arguments.runs)
        if is_all or arguments.saving:
            report_saving(root)
        if is_all or arguments.sync:
            report_sync(root, arguments.runs)
        if arguments.against:
            report_against(root, arguments.against.resolve(), arguments.runs)
