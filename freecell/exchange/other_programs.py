"""Where other solitaire programs keep their records."""

import os
from pathlib import Path

from freecell.rules import Rules

KPATIENCE, AISLERIOT, PYSOL = "KPatience", "Aisleriot", "PySolFC"
WINDOWS_XP = "Windows XP"


def source_name(program: str, rules: Rules) -> str:
    """What its totals for a game are kept under. It is stored, so it is never translated."""
    return program if rules.is_standard or not rules.game else f"{program}, {rules.game.title}"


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
