"""Writes a system's launcher files, and removes exactly those."""

import json
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from freecell.languages.wording import Noun, tr
from freecell.launcher.program import LauncherError, own_folder, window_command

_VERSION = 1


def _receipt_path() -> Path:
    return own_folder() / "launcher.json"


@dataclass
class Receipt:
    """The list of what was added, so that nothing else is ever replaced or removed."""

    files: set[Path] = field(default_factory=set)
    folders: set[Path] = field(default_factory=set)

    @classmethod
    def load(cls) -> "Receipt":
        """Empty if there is none that can be read."""
        try:
            stored = json.loads(_receipt_path().read_bytes())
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
        _receipt_path().parent.mkdir(parents=True, exist_ok=True)
        _receipt_path().write_text(json.dumps(stored, indent=2), encoding="ascii")


class Desktop(Protocol):
    """What the module of each system offers."""

    PLACE: Noun

    def entry(self) -> Path:
        """The file or folder that the menu shows."""

    def files(self, command: list[str]) -> dict[Path, bytes]: ...


def install() -> str:
    """Add the launcher, or point the one that we added before at this copy of the game."""
    desktop, receipt = _desktop(), Receipt.load()
    was_there = is_installed()
    try:
        files = desktop.files(window_command())
        _refuse_to_replace(files, receipt)
        receipt.files.update(files)
        for path in [*files, _receipt_path()]:
            receipt.folders.update(folder for folder in path.parents if not folder.exists())
        receipt.save()
        for path, content in files.items():
            _write(path, content)
    except OSError as error:
        if not was_there:
            with suppress(OSError):
                _take_away(receipt)
        text = tr(
            "Cannot add FreeCell to {place}: {reason}.", place=desktop.PLACE, reason=_cause(error)
        )
        raise LauncherError(text) from None
    return tr("FreeCell is now in {place}.", place=desktop.PLACE)


def remove() -> str:
    place, was_there = _desktop().PLACE, is_installed()
    try:
        _take_away(Receipt.load())
    except OSError as error:
        text = tr(
            "Cannot remove FreeCell from {place}: {reason}.", place=place, reason=_cause(error)
        )
        raise LauncherError(text) from None
    if was_there:
        return tr("FreeCell is no longer in {place}.", place=place)
    return tr("There was nothing to remove from {place}.", place=place)


def is_installed() -> bool:
    entry = _desktop().entry()
    with suppress(OSError):
        return any(path.is_relative_to(entry) and path.exists() for path in Receipt.load().files)
    return False


def _desktop() -> Desktop:
    system = sys.platform
    if system == "win32":
        from freecell.launcher import windows

        return windows
    if system == "darwin":
        from freecell.launcher import macos

        return macos
    from freecell.launcher import linux

    return linux


def _refuse_to_replace(files: dict[Path, bytes], receipt: Receipt) -> None:
    """Another FreeCell may use the same names. A file just like ours is no loss."""
    for path, content in files.items():
        if path not in receipt.files and path.exists() and path.read_bytes() != content:
            raise LauncherError(
                tr("{path} is in the way, and this game did not put it there.", path=path)
            )


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if content.startswith(b"#!"):
        path.chmod(0o755)


def _take_away(receipt: Receipt) -> None:
    for path in [*receipt.files, _receipt_path()]:
        with suppress(FileNotFoundError, NotADirectoryError):
            path.unlink()
    # Innermost first. A folder that has gained other files stays.
    for folder in sorted(receipt.folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _cause(error: OSError) -> str:
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}" if error.filename else reason
