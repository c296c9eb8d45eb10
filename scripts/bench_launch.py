"""Measure what the play script and the standalone application add to a start, under Xvfb.

    python scripts/bench_launch.py UNPACKED/FreeCell/FreeCell

From launch until a card's white pixels reach the X server's frame buffer, at 1400×900, on a new
deal: the median of 15 alternating runs after a first that sets up and warms the caches.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from bench_window import BARE, GAME, data_folder, scratch, white_probe, x_display


def measure(bundle: str) -> None:
    commands = {
        "bare window": BARE,
        "python -m freecell": GAME,
        "play script": [sys.executable, str(Path(__file__).with_name("play.py"))],
        "standalone application": [bundle],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    with scratch() as root, x_display((1600, 1000), "-fbdir", str(root)) as display:
        is_white = white_probe(root / "Xvfb_screen0")
        env = {**os.environ, "DISPLAY": display, "FREECELL_DATA_DIR": str(data_folder(root / "a"))}
        subprocess.run([*commands["play script"], "--version"], check=True)
        for _ in range(16):
            for name, command in commands.items():
                while is_white():
                    time.sleep(0.01)
                began = time.perf_counter()
                with subprocess.Popen(command, env=env) as process:
                    while not is_white():
                        if process.poll() is not None:
                            sys.exit(f"{name} exited before it drew anything")
                        time.sleep(0.001)
                    times[name].append(time.perf_counter() - began)
                    process.kill()
    bare = median(times["bare window"][1:])
    for name, (_, *seconds) in times.items():
        print(f"{name}: {median(seconds) * 1000:.0f} ms, {median(seconds) / bare:.2f}×")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    measure(sys.argv[1])
