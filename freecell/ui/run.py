"""Opens the window, and is the last stop for an error that nobody expected."""

import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path

import pygame

from freecell import __version__
from freecell.history import folders
from freecell.languages.formats import sentence
from freecell.languages.wording import tr
from freecell.ui.app import App
from freecell.ui.launch import Launch
from freecell.ui.toolkit.display import NoDisplayError, start_video

_LARGEST_LOG = 1024 * 1024


def run(launch: Launch) -> int:
    """Play until the window closes, and return the exit status. Raises NoDisplayError."""
    try:
        app = App(launch)
        try:
            app.run()
        finally:
            app.close()
    except NoDisplayError:
        raise
    except Exception as error:
        log = _write_log(error)
        lines = [
            sentence(
                tr("FreeCell has to close: {cause}", cause=f"{type(error).__name__}: {error}")
            ),
            tr("Your game will be there at the next start."),
            tr("The details are in {file}", file=log)
            if log
            else tr("The details could not be written down."),
        ]
        show_error("\n".join(lines))
        return 1
    return 0


def show_error(text: str) -> None:
    """On standard error if there is one, and in a message box if there is a display."""
    if sys.stderr is not None:
        print("freecell:", " ".join(text.splitlines()), file=sys.stderr)
    with suppress(NoDisplayError, pygame.error, ValueError):
        start_video()
        if pygame.display.get_driver() not in ("dummy", "offscreen"):
            pygame.display.message_box("FreeCell", text, message_type="error")


def _write_log(error: Exception) -> Path | None:
    path = folders.log_folder() / "errors.log"
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} FreeCell {__version__} on {sys.platform}\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.writelines([heading, *traceback.format_exception(error), "\n"])
    except OSError:
        return None
    return path
