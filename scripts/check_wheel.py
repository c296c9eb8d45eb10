#!/usr/bin/env python3
"""Builds a wheel from the sdist, checks that it is complete, and installs it alone in FOLDER.

python scripts/check_wheel.py FOLDER

The archives are left in FOLDER/dist, and the environment in FOLDER/env.
"""

import argparse
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from zipfile import ZipFile

from bootstrap import ROOT, enter

PLACES_IN_WHEEL = {"freecell": "freecell/", "assets": "freecell/assets/"}


def copy_project(copy: Path) -> list[str]:
    """Leaves out what git ignores, since an earlier build's leftovers can hide a missing file."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0")
    names = [name for name in names if Path(ROOT, name).is_file()]
    for name in names:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(ROOT, name), copy / name)
    return names


def left_out(names: list[str], wheel: Path) -> list[str]:
    with ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    return [
        name
        for name in names
        for top, _, rest in [name.partition("/")]
        if top in PLACES_IN_WHEEL and PLACES_IN_WHEEL[top] + rest not in packed
    ]


def check(folder: Path) -> None:
    source, archives, environment = folder / "source", folder / "dist", folder / "env"
    names = copy_project(source)
    build = [sys.executable, "-m", "build", "--quiet", "--outdir", archives, source]
    subprocess.run(build, cwd=folder, check=True)
    shutil.rmtree(source)
    [wheel] = archives.glob("*.whl")
    if missing := left_out(names, wheel):
        sys.exit(f"The wheel lacks {', '.join(missing)}")
    venv.create(environment, with_pip=True, symlinks=sys.platform != "win32")
    programs = environment / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([programs / "pip", "install", "--quiet", wheel], cwd=folder, check=True)
    version = subprocess.check_output([programs / "freecell", "--version"], cwd=folder, text=True)
    print(f"{wheel.name}: {version.strip()}")
    if "compiled kernel" not in version:
        sys.exit("The kernel did not build.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder")
    folder = parser.parse_args().folder.absolute()
    if folder.exists() and any(folder.iterdir()):
        parser.error(f"{folder} is not empty")
    enter("dev")
    check(folder)
