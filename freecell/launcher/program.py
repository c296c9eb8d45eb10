"""What every system's launcher needs: the command that opens this copy's window, and its icons."""

import sys
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).absolute().parent.parent
BUNDLE_WINDOW = "FreeCell"
"""The standalone application's program that has no console."""


class LauncherError(Exception):
    """Its text is a sentence for the player."""


def window_command() -> list[str]:
    if getattr(sys, "frozen", False):
        suffix = Path(sys.executable).suffix
        return [str(Path(sys.executable).with_name(BUNDLE_WINDOW + suffix))]
    if play_script := _play_script():
        # The script keeps its environment up to date, so it must be started from outside it.
        python = getattr(sys, "_base_executable", sys.executable)
        return [_without_console(python), str(play_script)]
    # -P keeps a folder named freecell in the working directory from being imported.
    return [_without_console(sys.executable), "-P", "-m", "freecell.cli.windowed"]


def icon(suffix: str) -> bytes:
    holder = _PACKAGE.parent if _play_script() else _PACKAGE
    return (holder / "assets" / f"icon{suffix}").read_bytes()


def _play_script() -> Path | None:
    """Only a checkout has one."""
    script = _PACKAGE.parent / "scripts" / "play.py"
    return script if script.is_file() and not (_PACKAGE / "assets").is_dir() else None


def _without_console(python: str) -> str:
    windowed = Path(python).with_name("pythonw.exe")
    return str(windowed) if windowed.is_file() else python


def own_folder() -> Path:
    """Ignores FREECELL_DATA_DIR: a user has one menu, wherever the history is kept."""
    return platformdirs.user_data_path("freecell", appauthor=False)
