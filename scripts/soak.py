"""A long run of random input, and resident memory over many whole games (Linux).

python scripts/soak.py [--actions 50000] [--seed 1] [--games 500]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from freecell.stats.summary import summary_of
from tests.ui.driver import Driver
from tests.ui.monkey import Monkey
from tests.ui.scenes import winning_turns


def resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def run_monkey(actions: int, seed: int) -> None:
    driver = Driver((800, 600), deal=seed)
    monkey = Monkey(driver, seed)
    monkey.run(actions)
    summary = summary_of(driver.app.parts.records.store, None)
    print(f"{actions:,} actions, {summary.played} games, {summary.won} won: {dict(monkey.screens)}")
    driver.close()


def play_games(games: int) -> None:
    """Each is won, graded, celebrated and followed by a pause; every tenth opens other screens."""
    driver = Driver((1400, 900), deal=1)
    for number in range(1, games + 1):
        for turn in winning_turns(driver.position):
            driver.app.parts.screen.make(turn.move)
            driver.step(0.05)
        driver.until(lambda: driver.game.par)
        driver.settle()
        driver.wait(0.5)
        if number % 10 == 0:
            driver.key("f9", "end", "escape", "f4", "right", "right", "escape")
        driver.key("f2")
        driver.wait(4)
        if number % max(1, games // 10) == 0:
            print(f"{resident_megabytes():.1f} MB after {number} games", flush=True)
    driver.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=500)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # The monkey presses every button, the one that adds a launcher included.
        os.environ.update(dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), folder))
        os.environ["FREECELL_DATA_DIR"] = f"{folder}/games"
        play_games(arguments.games)
        os.environ["FREECELL_DATA_DIR"] = f"{folder}/monkey"
        run_monkey(arguments.actions, arguments.seed)


if __name__ == "__main__":
    main()
