"""A desktop entry, by the freedesktop.org specification."""

import re
from pathlib import Path

import platformdirs

from freecell.launcher.errors import LauncherError
from freecell.launcher.program import icon
from freecell.launcher.receipt import own_folder

PLACE = "your applications menu"
# Wayland matches a window to its entry by the file's name, and X11 by StartupWMClass.
_WINDOW_CLASS = "freecell"
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"})


def entry() -> Path:
    return platformdirs.user_data_path("applications") / f"{_WINDOW_CLASS}.desktop"


def files(command: list[str]) -> dict[Path, bytes]:
    icon_path = own_folder() / "launcher.png"
    values = {
        "Type": "Application",
        "Name": "FreeCell",
        "GenericName": "Card Game",
        "Comment": "Play FreeCell, and get better at it",
        "Exec": _command_line(command),
        # The menu hides an entry whose program has been removed.
        "TryExec": command[0],
        "Icon": str(icon_path),
        "Terminal": "false",
        "Categories": "Game;CardGame;",
        "Keywords": "solitaire;patience;cards;",
        "StartupWMClass": _WINDOW_CLASS,
        "StartupNotify": "false",
    }
    lines = "".join(f"{key}={value.translate(_ESCAPES)}\n" for key, value in values.items())
    try:
        text = f"[Desktop Entry]\n{lines}".encode()
    except UnicodeEncodeError:
        raise LauncherError("A menu entry cannot name a folder whose name is not UTF-8.") from None
    return {icon_path: icon(".png"), entry(): text}


def _command_line(command: list[str]) -> str:
    # The program's name may not hold "=", and GNOME looks it up before it reads "%%" as "%".
    if "%" in command[0] or "=" in command[0]:
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    return " ".join(map(_quoted, command))


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./-]+", word):
        return word
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
