"""Where other solitaire programs keep their records, and those of KPatience and Aisleriot."""

import os
import re
from pathlib import Path

from freecell.stats.errors import HistoryError
from freecell.stats.importing import cells
from freecell.stats.importing.batch import Batch
from freecell.stats.maintenance import check_totals
from freecell.stats.records import Totals

KPATIENCE, AISLERIOT, PYSOL = "KPatience", "Aisleriot", "PySolFC"
_SECTIONS = {
    KPATIENCE: ("scores", "kgtheme", "general settings"),
    AISLERIOT: ("freecell.scm", "aisleriot config"),
}
_SECTION = re.compile(r"^[ \t]*\[([^\]\r\n]{1,80})\][ \t]*$", re.MULTILINE)
# KPatience ends each key with the number of the game.
_KPATIENCE_FREECELL = 30


def find_records() -> dict[str, Path]:
    """The file of each program that has one on this computer."""
    home = Path(os.path.expanduser("~"))

    def folder(variable: str, fallback: str) -> Path:
        return Path(os.environ.get(variable) or home / fallback)

    config = folder("XDG_CONFIG_HOME", ".config")
    places = {
        KPATIENCE: (
            config / "kpatrc",
            home / ".var/app/org.kde.kpat/config/kpatrc",
            home / "snap/kpat/current/.config/kpatrc",
            folder("LOCALAPPDATA", "AppData/Local") / "kpatrc",
            home / "Library/Preferences/kpatrc",
        ),
        AISLERIOT: (
            config / "gnome-games/aisleriot",
            home / ".var/app/org.gnome.Aisleriot/config/gnome-games/aisleriot",
        ),
        PYSOL: (
            home / ".PySolFC/statistics.dat",
            home / ".var/app/io.sourceforge.pysolfc.PySolFC/.PySolFC/statistics.dat",
            folder("APPDATA", "AppData/Roaming") / "PySolFC/statistics.dat",
        ),
    }
    found = {name: next(filter(os.path.isfile, paths), None) for name, paths in places.items()}
    return {name: path for name, path in found.items() if path}


def program_of(text: str) -> str | None:
    """Which program wrote these settings, if either did."""
    sections = _sections(text)
    return next((name for name, own in _SECTIONS.items() if sections.keys() & own), None)


def read_settings(text: str, program: str) -> Batch:
    keys = _sections(text).get(_SECTIONS[program][0], {})
    try:
        totals = check_totals(_kpatience(keys) if program == KPATIENCE else _aisleriot(keys))
    except ValueError as error:
        raise HistoryError(f"{program}'s FreeCell record is not sound: {error}") from None
    if not totals.played:
        raise HistoryError(f"{program} has recorded no games of FreeCell in this file")
    return Batch(totals=[totals])


def _sections(text: str) -> dict[str, dict[str, str]]:
    """More forgiving than `configparser`, as these files repeat keys and nest brackets."""
    _, *parts = _SECTION.split("\n".join(text.splitlines()))
    sections: dict[str, dict[str, str]] = {}
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        pairs = (line.partition("=") for line in body.splitlines())
        keys = sections.setdefault(name.lower(), {})
        keys.update((key.strip().lower(), value.strip()) for key, _, value in pairs)
    return sections


def _kpatience(keys: dict[str, str]) -> Totals:
    def number(name: str) -> int | None:
        key = f"{name}{_KPATIENCE_FREECELL}"
        # It writes -1 for the fewest moves until there is a win.
        return cells.whole(keys[key], key) if keys.get(key, "-1") != "-1" else None

    played, won = number("total") or 0, number("won") or 0
    return Totals(KPATIENCE, played, won, number("maxwinstreak"), None, number("minmoves") or None)


def _aisleriot(keys: dict[str, str]) -> Totals:
    parts = [*keys.get("statistic", "").split(";"), "", ""]
    won, played, best = (cells.whole(part.strip(), "Statistic") for part in parts[:3])
    return Totals(AISLERIOT, played or 0, won or 0, best_seconds=best or None)
