"""Where the virtual environment is, and whether it is up to date."""

from __future__ import annotations

import os
import sys
import zlib

OLDEST_PYTHON = (3, 11)
ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
ENVIRONMENTS = os.path.join(ROOT, ".venvs")
# One for each version of Python, so that an upgrade of Python breaks nothing.
FOLDER = os.path.join(ENVIRONMENTS, f"{sys.platform}-{sys.implementation.cache_tag}")
PYTHON = os.path.join(FOLDER, "Scripts\\python.exe" if sys.platform == "win32" else "bin/python")
KERNEL_FOLDER = os.path.join(ROOT, "freecell", "solver")
# Without UTF-8, pip fails on Windows when it logs a path outside the code page.
PIP = [PYTHON, "-I", "-X", "utf8", "-m", "pip", "--disable-pip-version-check", "--no-input"]


class SetUpError(Exception):
    """Its text tells the player what is wrong and what to do."""


def is_ready(extra: str) -> bool:
    return has_python() and is_done("game") and is_done(f"packages-{extra}")


def has_python() -> bool:
    """False also if the Python that the environment was made from has gone."""
    for line in _read(os.path.join(FOLDER, "pyvenv.cfg")).splitlines():
        key, _, value = line.partition(" = ")
        if key == "home":
            return os.path.isdir(value) and os.path.exists(PYTHON)
    return False


def is_done(step: str) -> bool:
    return _read(_stamp(step)) == fingerprint()


def mark_done(step: str, done_for: str) -> None:
    with open(_stamp(step), "w", encoding="ascii") as stamp:
        stamp.write(done_for)


def fingerprint() -> str:
    """Changes with the dependencies and the kernel's source."""
    checksum = 0
    for path in [os.path.join(ROOT, "pyproject.toml"), *kernel_sources()]:
        with open(path, "rb") as file:
            checksum = zlib.crc32(file.read(), checksum)
    return f"{checksum:08x}"


def kernel_sources() -> list[str]:
    return sorted(
        os.path.join(folder, name)
        for folder, _, names in os.walk(KERNEL_FOLDER)
        for name in names
        if name.endswith((".pyx", ".pxi", ".pxd", ".h"))
    )


def _stamp(step: str) -> str:
    return os.path.join(FOLDER, f"{step}.done")


def _read(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            return file.read()
    except OSError:
        return ""
