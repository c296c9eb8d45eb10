"""The list of what was added, so that nothing else is ever replaced or removed."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

_VERSION = 1


def own_folder() -> Path:
    """Ignores FREECELL_DATA_DIR: a user has one menu, wherever the history is kept."""
    return platformdirs.user_data_path("freecell", appauthor=False)


def receipt_path() -> Path:
    return own_folder() / "launcher.json"


@dataclass
class Receipt:
    files: set[Path] = field(default_factory=set)
    folders: set[Path] = field(default_factory=set)

    @classmethod
    def load(cls) -> "Receipt":
        """Empty if there is none that can be read."""
        try:
            stored = json.loads(receipt_path().read_bytes())
            if stored["version"] == _VERSION:
                return cls(set(map(Path, stored["files"])), set(map(Path, stored["folders"])))
        except (OSError, ValueError, LookupError, TypeError):
            pass
        return cls()

    def save(self) -> None:
        stored = {
            "version": _VERSION,
            "files": sorted(map(str, self.files)),
            "folders": sorted(map(str, self.folders)),
        }
        receipt_path().parent.mkdir(parents=True, exist_ok=True)
        receipt_path().write_text(json.dumps(stored, indent=2), encoding="ascii")
