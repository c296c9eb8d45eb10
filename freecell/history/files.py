"""Locks and writes that survive a kill."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
    """Held through the operating system, which frees it the moment that its process dies."""

    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / "locks" / name
        self._descriptor: int | None = None

    def acquire(self) -> bool:
        """False if someone else holds it. Raises OSError if there can be no such lock."""
        if self._descriptor is not None:
            return True
        # NFS locks only a file that is open for writing.
        try:
            descriptor = os.open(self._path, os.O_RDWR)
        except FileNotFoundError:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _take(descriptor)
        except (BlockingIOError, PermissionError):
            os.close(descriptor)
            return False
        except OSError:
            os.close(descriptor)
            raise
        self._descriptor = descriptor
        return True

    def release(self, *, for_good: bool = False) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
            if for_good:
                remove(self._path)


@contextmanager
def exclusively(folder: Path, name: str, patience: float = 30.0) -> Iterator[None]:
    """Raises TimeoutError if another process keeps the lock for longer than `patience`."""
    lock, deadline = Lock(folder, name), time.monotonic() + patience
    while not lock.acquire():
        if time.monotonic() >= deadline:
            raise TimeoutError("another window is working on the history")
        time.sleep(0.001)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """A scratch path that becomes `path` if the block succeeds, so no one sees half a file."""
    scratch = path.with_name(f"{path.name}.{os.getpid()}.part")
    remove(scratch)
    try:
        yield scratch
        if durable:
            flush_to_disk(scratch)
        scratch.replace(path)
    finally:
        remove(scratch)


def flush_to_disk(path: Path) -> None:
    """Never for an open database file: closing it here would drop SQLite's POSIX locks."""
    with path.open("r+b") as file:
        os.fsync(file)
        if sys.platform == "darwin":
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def ending_in(folder: Path, suffix: str) -> list[Path]:
    """For start-up, where `glob` would compile a pattern. Empty if the folder cannot be read."""
    with suppress(OSError):
        return [folder / name for name in sorted(os.listdir(folder)) if name.endswith(suffix)]
    return []


def unused(path: Path) -> Path:
    """This path, or the first numbered one that does not exist."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def identity(path: Path | str) -> tuple[int, int] | None:
    """It changes when another file takes the name."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino
