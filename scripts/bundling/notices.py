"""Gathers the licences of all that the standalone application holds."""

import shutil
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

# pygame-ce's wheel has no texts for its libraries, so those are kept here.
_KEPT = Path(__file__).with_name("licences")
_PACKAGES = (
    "platformdirs",
    "polib",
    "python-calamine",
    "charset-normalizer",
    "font-source-sans-pro",
    "font-source-serif-pro",
    "pyinstaller",
)


def write_notices(folder: Path) -> None:
    shutil.copytree(_KEPT, folder)
    shutil.copyfile(_python_licence(), folder / "python.txt")
    for name in _PACKAGES:
        files = distribution(name).files or []
        licence = next(file for file in files if file.stem in ("LICENSE", "COPYING"))
        shutil.copyfile(licence.locate(), folder / f"{name}.txt")


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for licence in sorted(Path(folder).glob("LICENSE*.txt")):
            return licence
    sys.exit("This Python has no LICENSE.txt to put in the application.")
