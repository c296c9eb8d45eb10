"""Freezes the game, tries the result, and packs it."""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bootstrap import ROOT

from bundling.notices import write_notices
from freecell import __version__
from freecell.solver import engine_name

_LARGEST_ARCHIVE = 40_000_000
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build(output: Path) -> None:
    if engine_name() != "kernel":
        sys.exit("The application needs the compiled solver, which could not be built.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = _freeze(Path(scratch))
        shutil.copyfile(Path(ROOT, "LICENSE"), folder / "LICENSE.txt")
        write_notices(folder / "licences")
        _try_out(folder)
        output.mkdir(parents=True, exist_ok=True)
        name = f"FreeCell-{__version__}-{_SYSTEM}-{platform.machine().lower()}"
        archive = _pack(folder, output / name)
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size > _LARGEST_ARCHIVE:
        sys.exit(f"That is over the limit of {_LARGEST_ARCHIVE / 1e6:.0f} MB.")


def _freeze(scratch: Path) -> Path:
    spec = Path(__file__).with_name("freecell.spec")
    options = ["--log-level=WARN", f"--distpath={scratch}", f"--workpath={scratch / 'work'}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], check=True)
    folder = scratch / "FreeCell"
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(scratch / "FreeCell.app", folder)
    elif sys.platform == "linux":
        # Not pygame's libraries: stripping breaks those that were patched for its wheel.
        for pattern in ("libpython*", "lib-dynload/*.so", "kernel.*.so"):
            for library in folder.rglob(pattern):
                subprocess.run(["strip", "--strip-debug", library], check=True)
    return folder


def _try_out(folder: Path) -> None:
    program = next(folder.rglob("freecell-cli*"))
    for command, expected in (("--version", "compiled kernel"), ("solve 11982", "unwinnable")):
        output = subprocess.check_output([program, *command.split()], text=True)
        if expected not in output:
            sys.exit(f"The application answered {command} with: {output}")


def _pack(folder: Path, name: Path) -> Path:
    if sys.platform == "darwin":
        # Python's zip files lose the links that an application's signature depends on.
        archive = name.with_name(f"{name.name}.zip")
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
        return archive
    kind = "zip" if sys.platform == "win32" else "xztar"
    return Path(shutil.make_archive(str(name), kind, folder.parent, folder.name))
