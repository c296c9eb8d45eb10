"""Kills a process that is saving games, at random moments, and checks that nothing is lost.

    python scripts/kill_writer.py [--kills 500] [--seed 1] [--jobs 1]

The writer plays without pause, syncs now and then, and reports each save once `save` has returned.
Some kills land during start-up, and during every fourth one this process holds the database's write
lock, as a long import would. After a quarter of the kills one file of the data folder or the sync
folder, chosen at random, is deleted, emptied, cut short or garbled; half of those are followed by
one more kill, which is not counted, before the check, so that it meets the repair.

After each kill every reported result must be in the history once, with its moves, no finished game
may come back, and the unfinished game must hold every reported move. After the last, a second
computer must get all of that from the sync folder.
A new folder is begun every 50 kills, as the check reads the whole history.
"""

import argparse
import importlib
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from freecell.history import schema
from freecell.history.errors import HistoryError
from freecell.history.kinds import GAMES
from freecell.history.players import Players
from freecell.history.store import Store, checked_store
from freecell.history.sync import Sync
from freecell.play.game import Game
from freecell.rules import legal_moves

_KILLS_A_FOLDER = 50


def _garble(data: bytes, chance: random.Random) -> bytes:
    spoilt = bytearray(data)
    for _ in range(chance.choice((1, 3, 30)) if data else 0):
        # Most of a small database is empty space, so aim at what is written.
        tries = [chance.randrange(len(data)) for _ in range(20)]
        at = next((at for at in tries if data[at]), tries[0])
        size = min(chance.choice((1, 1, 8, 512)), len(data) - at)
        spoilt[at : at + size] = chance.randbytes(size)
    return bytes(spoilt)


FAULTS: dict[str, Callable[[Path, random.Random], object]] = {
    "deleted": lambda path, chance: path.unlink(),
    "emptied": lambda path, chance: path.write_bytes(b""),
    "cut short": lambda path, chance: path.write_bytes(
        path.read_bytes()[: int(path.stat().st_size * chance.random())]
    ),
    "garbled": lambda path, chance: path.write_bytes(_garble(path.read_bytes(), chance)),
}


# A fork spares each writer its imports.
_PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def sync(folder: Path) -> None:
    (carried := folder.with_name("carried")).mkdir(exist_ok=True)
    Sync(Players(folder), carried).run()


def write_until_killed(folder: Path, seed: int, is_busy: bool, reports: Connection) -> None:
    chance = random.Random(seed)
    reports.recv()
    reports.send("starting")
    store = Store(folder)
    game = store.resume()
    while True:
        if game is None or game.result:
            game = Game.from_deal(chance.randint(1, 32000))
        moves = list(legal_moves(game.position, game.rules))
        if moves and not (game.has_begun and chance.random() < 0.1):
            game.play(chance.choice(moves))
        else:
            game.abandon()
        store.save(game)
        reports.send((game.id, len(game.turns), bool(game.result)))
        if chance.random() < 0.1:
            store.poll()
        if chance.random() < 0.1 and not is_busy:
            with suppress(HistoryError):
                sync(folder)


def kill_once(
    folder: Path, chance: random.Random, *, while_busy: bool = False
) -> list[tuple[str, int, bool]]:
    """What the writer reported before it died."""
    ours, theirs = _PROCESSES.Pipe()
    writer = _PROCESSES.Process(
        target=write_until_killed, args=(folder, chance.getrandbits(32), while_busy, theirs)
    )
    # Before the lock is taken, as no connection may cross a fork.
    writer.start()
    theirs.close()
    with ExitStack() as stack:
        stack.callback(writer.kill)
        if while_busy:
            other = stack.enter_context(closing(schema.connect(folder / schema.FILE_NAME)))
            other.execute("BEGIN IMMEDIATE")
        ours.send("go")
        ours.recv()
        # Waiting for saves, not for the clock, keeps a busy machine from making the test easy.
        saves = 0 if chance.random() < 0.25 else chance.randint(1, 16)
        reports = [ours.recv() for _ in range(saves)]
        time.sleep(chance.uniform(0, 0.008 if saves else 0.015))
        if not writer.is_alive():
            raise SystemExit("the writer stopped by itself")
        writer.kill()
        writer.join()
    with ours, suppress(EOFError, OSError):
        while True:
            reports.append(ours.recv())
    return reports


def harm_a_file(folder: Path, chance: random.Random) -> str:
    """Each kind of file is as likely as any other, however many there are of it."""
    kinds: dict[str, list[Path]] = {}
    for path in sorted(filter(Path.is_file, folder.parent.rglob("*"))):
        top, place, *_ = path.relative_to(folder.parent).parts
        kinds.setdefault(f"{top}/{place.partition('-20')[0]}", []).append(path)
    path, fault = chance.choice(chance.choice([*kinds.values()])), chance.choice([*FAULTS])
    FAULTS[fault](path, chance)
    return f"{path.relative_to(folder.parent)} was {fault}"


def check(folder: Path, turns: dict[str, int], finished: set[str], *, harmed: bool) -> list[str]:
    """What is wrong with the store, given what the writers have reported."""
    Players(folder).identified()
    with checked_store(folder) as store:
        notices = store.notices.take()
        faults = [*([] if harmed else notices), *filter(None, [store.warning])]
        history = store.rows(GAMES)
        resumed = list(iter(store.resume, None))
        store.notices.take()
    kept = {record.id: len(record.moves.split()) for record in history}
    faults += [f"the result of {game_id} is lost" for game_id in finished - kept.keys()]
    faults += [f"{game.id} came back" for game in resumed if game.id in kept]
    finished |= kept.keys()
    kept |= {game.id: len(game.turns) for game in resumed}
    faults += [f"{each} lost moves" for each, made in turns.items() if kept.get(each, -1) < made]
    return faults


def run(folder: Path, kills: int, seed: int) -> Counter[str]:
    """`folder` needs a parent of its own. Returns counts of what was saved. Raises SystemExit."""
    chance, tally = random.Random(seed), Counter[str]()
    turns: dict[str, int] = {}
    finished: set[str] = set()
    for kill in range(1, kills + 1):
        reports, harm = kill_once(folder, chance, while_busy=kill % 4 == 0), ""
        if kill > 1 and chance.random() < 0.25:
            harm = harm_a_file(folder, chance)
            tally["faults"] += 1
            if chance.random() < 0.5:
                reports += kill_once(folder, chance)
        for game_id, made, is_over in reports:
            tally["results" if is_over else "moves"] += 1
            if game_id not in finished:
                turns[game_id] = made
            if is_over:
                finished.add(game_id)
        if faults := check(folder, turns, finished, harmed=bool(harm)):
            raise SystemExit(
                f"seed {seed}, kill {kill}: {'; '.join(filter(None, [harm, *faults]))}"
            )
    sync(folder)
    sync(other := folder.with_name("other"))
    if faults := check(other, turns, finished, harmed=False):
        raise SystemExit(f"seed {seed}, on the other computer: {'; '.join(faults)}")
    return tally


def run_in_scratch(kills: int, seed: int) -> Counter[str]:
    # The store loads this only when it is needed, which would be in every writer anew.
    importlib.import_module("freecell.history.audit")
    with tempfile.TemporaryDirectory() as folder:
        return run(Path(folder, "data"), kills, seed) + Counter(kills=kills)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="folders that are tried at once")
    arguments = parser.parse_args()
    firsts = range(0, arguments.kills, _KILLS_A_FOLDER)
    kills = [min(_KILLS_A_FOLDER, arguments.kills - first) for first in firsts]
    seeds = [arguments.seed * 10**6 + first for first in firsts]
    tally = Counter[str]()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for counts in pool.map(run_in_scratch, kills, seeds):
            tally += counts
            print(
                f"{tally['kills']:,} kills and {tally['faults']:,} file faults during "
                f"{tally['moves']:,} moves and {tally['results']:,} results: none lost",
                flush=True,
            )


if __name__ == "__main__":
    main()
