"""Finds a Python that is new enough, when the one that was started is not."""

import platform
import shutil
import subprocess

from bootstrap.environment import OLDEST_PYTHON, SetUpError

_VERSIONS_TO_TRY = 10


def newer_python() -> str:
    major, oldest = OLDEST_PYTHON
    names = [f"python{major}.{minor}" for minor in range(oldest, oldest + _VERSIONS_TO_TRY)]
    test = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    for path in filter(None, map(shutil.which, [*names, "python3"])):
        # A version manager leaves names on the PATH that do not run.
        if subprocess.call([path, "-c", test], stderr=subprocess.DEVNULL) == 0:
            return path
    raise SetUpError(
        f"FreeCell needs Python {major}.{oldest} or newer, and this is {platform.python_version()}."
        " Install a newer one from python.org, then start again."
    )
