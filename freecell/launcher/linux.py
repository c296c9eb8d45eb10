"""A desktop entry, by the freedesktop.org specification."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from freecell.languages.catalogues import CatalogueError, load_catalogue
from freecell.languages.choosing import ENGLISH, LANGUAGES
from freecell.languages.wording import Noun, phrase, tr
from freecell.launcher.program import LauncherError, icon, own_folder

PLACE = Noun("your applications menu")
# Wayland matches a window to its entry by the file's name, and X11 by StartupWMClass.
_WINDOW_CLASS = "freecell"
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"})
_WORDS = {
    "GenericName": phrase("Card Game"),
    "Comment": phrase("Play FreeCell, and get better at it"),
    "Keywords": phrase("solitaire;patience;cards;"),
}


def entry() -> Path:
    return platformdirs.user_data_path("applications") / f"{_WINDOW_CLASS}.desktop"


def files(command: list[str]) -> dict[Path, bytes]:
    icon_path = own_folder() / "launcher.png"
    values = {
        "Type": "Application",
        "Name": "FreeCell",
        **_in_every_language(),
        "Exec": _command_line(command),
        # The menu hides an entry whose program has been removed.
        "TryExec": command[0],
        "Icon": str(icon_path),
        "Terminal": "false",
        "Categories": "Game;CardGame;",
        "StartupWMClass": _WINDOW_CLASS,
        "StartupNotify": "false",
    }
    lines = "".join(f"{key}={value.translate(_ESCAPES)}\n" for key, value in values.items())
    try:
        text = f"[Desktop Entry]\n{lines}".encode()
    except UnicodeEncodeError:
        raise LauncherError(
            tr("A menu entry cannot name a folder whose name is not UTF-8.")
        ) from None
    return {icon_path: icon(".png"), entry(): text}


@cache
def _in_every_language() -> dict[str, str]:
    """The desktop picks the language, so the entry has them all."""
    values = dict(_WORDS)
    for code in (code for code in LANGUAGES if code != ENGLISH):
        with suppress(CatalogueError):
            catalogue = load_catalogue(code, None)
            values |= {f"{key}[{code}]": catalogue.gettext(text) for key, text in _WORDS.items()}
    return values


def _command_line(command: list[str]) -> str:
    # The program's name may not hold "=", and GNOME looks it up before it reads "%%" as "%".
    if "%" in command[0] or "=" in command[0]:
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    return " ".join(map(_quoted, command))


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./-]+", word):
        return word
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
