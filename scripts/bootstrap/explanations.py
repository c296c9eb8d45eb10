"""What went wrong with a set-up, in words that say what to do about it."""

import platform
import sys
from importlib import import_module

from bootstrap.environment import ENVIRONMENTS, SetUpError

NO_COMPILER = (
    "No C compiler could be found or borrowed, so the solver will run in plain Python, and the"
    f" coach will say less. To try again, connect to the internet and delete {ENVIRONMENTS}"
)
NO_HEADERS = (
    "This Python lacks its C headers, so the solver will run in plain Python: all works, but hints"
    " are slower. For full speed, add them (on Debian and Ubuntu: sudo apt install python3-dev)"
    f" and delete {ENVIRONMENTS}"
)
_PYTHON_PARTS = ("venv", "ensurepip", "sqlite3", "ssl", "ctypes")
_SIGNS = {
    "The disk is full. Free some space, then start again.": (
        "No space left on device",
        "not enough space on the disk",
    ),
    "The download failed, because the server's certificate was not trusted."
    " Check the computer's clock and any proxy, then start again.": ("CERTIFICATE_VERIFY_FAILED",),
    "The download failed. The set-up needs the internet, though playing does not."
    " Check the connection, then start again.": (
        "Retrying (",
        "connection",
        "timed out",
        "HTTP error",
        "DO NOT MATCH THE HASHES",
    ),
    "A package could not be downloaded. Check the connection. If that is sound, the package may"
    f" not be made for Python {platform.python_version()} on this system.": (
        "No matching distribution",
    ),
}


def require_python_parts() -> None:
    """Some systems split Python into several packages."""
    for part in _PYTHON_PARTS:
        try:
            import_module(part)
        except ImportError:
            remedy = "Install a complete Python, such as the one from python.org"
            if part in ("venv", "ensurepip") and sys.platform == "linux":
                package = f"python3.{sys.version_info.minor}-venv"
                remedy = f"Add it (on Debian and Ubuntu: sudo apt install {package})"
            raise SetUpError(
                f"This Python lacks its {part} module. {remedy}, then start again."
            ) from None


def failed_step(output: str) -> str:
    for explanation, signs in _SIGNS.items():
        if any(sign.lower() in output.lower() for sign in signs):
            return explanation
    last_line = output.strip().rpartition("\n")[2].strip()
    return f"The set-up failed: {last_line or 'a step ended without saying why'}"


def cannot_write(error: OSError) -> str:
    return (
        f"The set-up cannot use {error.filename or ENVIRONMENTS}: {error.strerror}."
        " Close FreeCell if it is open, or copy its folder to a place where you can write."
    )
