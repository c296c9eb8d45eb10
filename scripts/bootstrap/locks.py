"""Keeps two starts from doing the same work."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path

from bootstrap.environment import ENVIRONMENTS, ROOT


def locked(name: str, patience: float) -> AbstractContextManager[None]:
    """Raises TimeoutError if another process keeps the lock for longer than `patience`."""
    # The game's own lock needs nothing installed.
    sys.path.append(ROOT)
    from freecell.history.files import exclusively

    return exclusively(Path(ENVIRONMENTS), name, patience)
