"""The journal: files of facts, a line each. Each has a random name and only ever one writer."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from freecell.history import files
from freecell.history.facts import Fact
from freecell.history.kinds import checked_fact

FOLDER = "journal"
SUFFIX = ".facts"
WAITING = "waiting-"
"""Begins the name of a file whose facts the database could not take at the time."""


def new_name(prefix: str = "") -> str:
    return f"{prefix}{os.urandom(8).hex()}{SUFFIX}"


def paths(data_folder: Path) -> list[Path]:
    return files.ending_in(data_folder / FOLDER, SUFFIX)


class Writer:
    """Appends to a file of its own, and holds that file's lock so that no audit tidies it away."""

    path: Path
    size: int
    _lock: files.Lock

    def __init__(self, data_folder: Path, prefix: str = "") -> None:
        self._data_folder, self._prefix = data_folder, prefix
        self._begin()

    @property
    def is_intact(self) -> bool:
        try:
            return not self.size or os.stat(self.path).st_size == self.size
        except OSError:
            return False

    def append(self, lines: Iterable[bytes]) -> None:
        """Raises OSError, and the next lines then go to a new file."""
        try:
            if not self.size:
                self._lock.acquire()
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.writelines(line + b"\n" for line in lines)
                size = file.tell()
            self.size = size
        except OSError:
            with suppress(OSError):
                if not self.path.stat().st_size:
                    self.path.unlink()
            self.close()
            raise

    def close(self) -> None:
        self._lock.release(for_good=True)
        self._begin()

    def _begin(self) -> None:
        self.path, self.size = self._data_folder / FOLDER / new_name(self._prefix), 0
        self._lock = files.Lock(self._data_folder, self.path.name)


def is_closed(data_folder: Path, path: Path) -> bool:
    """Whether its writer has gone, after which it never grows."""
    lock = files.Lock(data_folder, path.name)
    is_free = lock.acquire()
    lock.release(for_good=True)
    return is_free


def write_whole(path: Path, lines: Iterable[bytes]) -> int:
    """Returns the size."""
    with files.replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(line + b"\n" for line in lines)
        return file.tell()


def sound_facts(lines: Iterable[bytes]) -> Iterator[Fact]:
    for line in lines:
        with suppress(ValueError):
            yield checked_fact(line.rstrip(b"\r\n"))


def unread(data_folder: Path, sizes_read: Mapping[str, int]) -> Iterator[tuple[Path, int]]:
    """Each file that has more than was read, and where the rest begins."""
    for path in paths(data_folder):
        with suppress(OSError):
            if path.stat().st_size > (start := max(0, sizes_read.get(path.name, 0))):
                yield path, start


def read(path: Path, start: int = 0) -> Iterator[Fact]:
    """What can be read. The audit deals with the rest."""
    with suppress(OSError), path.open("rb") as file:
        file.seek(start)
        yield from sound_facts(file)
