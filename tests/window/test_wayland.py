"""The game as a native Wayland window, in Weston on a real X display that gives it its keys."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import pytest

from tests.window.desktop import TOOLS, wait_for, x_display

if not os.environ.get("CI") and not all(map(shutil.which, (*TOOLS, "weston"))):
    pytest.skip(f"needs {', '.join(TOOLS)} and weston", allow_module_level=True)

# Nothing outside can ask Wayland about a window, so the game's process writes down its own.
WATCHED_GAME = """
import pathlib, sys
from freecell.cli import main
from freecell.ui.app import App
step = App.step
def watched_step(app, events):
    step(app, events)
    if app.display.window.focused:
        pathlib.Path(sys.argv[1]).write_text("{}x{}".format(*app.display.window.size))
App.step = watched_step
sys.exit(main([]))
"""
WESTON = ["weston", "--backend=x11-backend.so", "--use-pixman", "--no-config", "--fullscreen"]


@contextmanager
def running(command, env):
    with subprocess.Popen(command, env=env) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def wayland():
    """The environment of a program on it. A socket's path must be short."""
    with x_display((1400, 900)) as display, TemporaryDirectory() as folder:
        env = {**os.environ, "DISPLAY": display, "XDG_RUNTIME_DIR": folder}
        with running([*WESTON, "--width=1400", "--height=900", "--socket=game"], env):
            wait_for(lambda: os.path.exists(f"{folder}/game"))
            yield {**env, "WAYLAND_DISPLAY": "game", "SDL_VIDEODRIVER": "wayland"}


def test_a_maximised_window_comes_back_from_full_screen(wayland, data_dir):
    data_dir.mkdir()
    settings = {"window_width": 800, "window_height": 600, "maximised": True}
    (data_dir / "settings.json").write_text(json.dumps({**settings, "lesson_offered": True}))
    report = data_dir / "size"
    report.touch()
    with running([sys.executable, "-c", WATCHED_GAME, report], wayland) as game:

        def size():
            assert game.poll() is None, "the game has exited"
            return report.read_text()

        maximised = wait_for(lambda: (found := size()).startswith("1400") and found)
        for wanted in ("1400x900", maximised) * 2:
            subprocess.run(["xdotool", "key", "F11"], env=wayland, check=True)
            wait_for(lambda wanted=wanted: size() == wanted)
    assert json.loads((data_dir / "settings.json").read_text()).items() >= settings.items()
