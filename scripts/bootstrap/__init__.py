"""Gives a script a virtual environment with the game in it, using only the standard library.

Every start passes through this module and `environment`, so they import next to nothing. They,
`pythons` and `progress` must also load in a Python that is too old for the game.
"""

from __future__ import annotations

import os
import sys

from bootstrap.environment import FOLDER, OLDEST_PYTHON, PYTHON, ROOT, SetUpError, is_ready

__all__ = ["ROOT", "enter", "hand_over", "open_window", "prepare", "prepare_to_play"]


def prepare(extra: str = "", *, perhaps_clicked: bool = False) -> str:
    """The environment's Python, with an optional group of dependencies. Exits if it cannot."""
    if is_ready(extra):
        return PYTHON
    from bootstrap.progress import Progress

    progress = Progress(perhaps_clicked=perhaps_clicked)
    try:
        if sys.version_info < OLDEST_PYTHON:
            from bootstrap.pythons import newer_python

            hand_over([newer_python(), *sys.argv])
        from bootstrap.setting_up import set_up

        with progress:
            set_up(extra, progress)
    except SetUpError as error:
        progress.fail(str(error))
        sys.exit(1)
    except KeyboardInterrupt:
        progress.say("Stopped. The next start will carry on from here.")
        sys.exit(130)
    return PYTHON


def prepare_to_play(*, perhaps_clicked: bool) -> str:
    python = prepare(perhaps_clicked=perhaps_clicked)
    # Python skips a .pth file that is flagged hidden, as macOS can flag all that is in .venvs.
    if os.pathsep not in ROOT:
        paths = [ROOT, os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return python


def enter(extra: str) -> None:
    """Start the running script again inside the environment, unless it is there already."""
    python = prepare(extra)
    if not os.path.samefile(sys.prefix, FOLDER):
        hand_over([python, *sys.argv])


def hand_over(command: list[str]) -> None:
    """Become this command. Never returns."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    import signal
    import subprocess

    # Windows has no true exec. Ctrl+C reaches the child too, which decides what it means.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


def open_window(python: str) -> None:
    arguments = ["-P", "-m", "freecell.cli.windowed"]
    if sys.platform == "win32":
        # Not waiting lets the console of a double-click close.
        windowed = os.path.join(os.path.dirname(python), "pythonw.exe")
        os.startfile(windowed, arguments=" ".join(arguments))
    else:
        hand_over([python, *arguments])
