"""A real X display with a window manager, and the game on it as a real process."""

import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pygame

from freecell.rules import Area
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.table.layout import Grip, Layout
from freecell.ui.toolkit.theme import BAR_HEIGHT, STATUS_HEIGHT

TOOLS = ("Xvfb", "openbox", "xdotool", "wmctrl")
COMMAND = shlex.split(os.environ.get("FREECELL_COMMAND", "")) or [sys.executable, "-m", "freecell"]
OPENBOX = ["openbox", "--config-file", str(Path(__file__).with_name("openbox.xml"))]
SIZE = (1100, 760)


def wait_for(probe, patience=30):
    deadline = time.monotonic() + patience
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return found


@contextmanager
def x_display(size=(1400, 900), *options):
    """Yields the name of a new display."""
    screen = f"{size[0]}x{size[1]}x24"
    quiet = {"stderr": subprocess.DEVNULL}
    command = [
        "Xvfb",
        *options,
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        screen,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **quiet) as server:
        name = f":{server.stdout.readline().strip()}"
        env = {**os.environ, "DISPLAY": name}
        manager = subprocess.Popen(OPENBOX, env=env, stdout=subprocess.DEVNULL, **quiet)
        try:
            wait_for(
                lambda: (
                    not subprocess.run(["wmctrl", "-m"], env=env, capture_output=True).returncode
                )
            )
            yield name
        finally:
            manager.kill()
            manager.wait()
            server.terminate()


class RealWindow:
    def __init__(self, display, folder: Path, *arguments, command=COMMAND):
        self.env = {**os.environ, "DISPLAY": display, "FREECELL_DATA_DIR": str(folder)}
        del self.env["SDL_VIDEODRIVER"]
        folder.mkdir(exist_ok=True)
        if not (folder / "settings.json").exists():
            size = {"window_width": SIZE[0], "window_height": SIZE[1], "lesson_offered": True}
            (folder / "settings.json").write_text(json.dumps(size))
        self.process = subprocess.Popen([*command, *arguments], env=self.env, cwd=folder.parent)
        self.id = wait_for(lambda: self._listed("#"))[0]
        self.xdotool("windowactivate", "--sync", self.id)

    @property
    def title(self):
        return self._listed("")[-1]

    def _listed(self, word):
        assert self.process.poll() is None, "the game has exited"
        listing = subprocess.run(["wmctrl", "-lp"], env=self.env, capture_output=True, text=True)
        rows = (line.split(maxsplit=4) for line in listing.stdout.splitlines())
        return next((r for r in rows if int(r[2]) == self.process.pid and word in r[-1]), None)

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *map(str, words)], env=self.env, text=True)

    def drag(self, position, move):
        height = SIZE[1] - BAR_HEIGHT - STATUS_HEIGHT
        piles = len(position.columns), len(position.cells)
        layout = Layout((0, BAR_HEIGHT, SIZE[0], height), *piles, DeckStyle())
        start = pygame.Vector2(
            layout.rect(position, Grip(move.source, move.size)).move(0, 8).midtop
        )
        end = pygame.Vector2(layout.rect(position, Grip(move.target, 1)).midtop)
        end.y += 30 if move.target.area is Area.COLUMN else 8

        def to(point):
            return "mousemove", "--window", self.id, round(point.x), round(point.y), "sleep", 0.01

        self.xdotool(*to(start), "mousedown", 1, *to(start.lerp(end, 0.5)), *to(end), "mouseup", 1)

    def figures(self, *flags):
        return json.loads(
            subprocess.check_output([*COMMAND, "stats", "--json", *flags], env=self.env)
        )

    def close(self):
        subprocess.run(["wmctrl", "-ic", self.id], env=self.env, check=True)
        return self.process.wait(20)

    def kill(self):
        self.process.kill()
        self.process.wait()
