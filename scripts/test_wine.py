#!/usr/bin/env python3
"""Runs the tests in a Windows Python under Wine, with the compiled kernel.

python scripts/test_wine.py FOLDER [arguments of pytest]

FOLDER holds a 64-bit python.exe with its `include` and `libs` folders, as python.org's installer,
NuGet and conda all leave it. The first run downloads the dependencies and a compiler.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bootstrap import ROOT, enter, environment

# Wine's own C library lacks parts that Python needs, and its WMI crashes Python's `platform`.
LIBRARIES = "ucrtbase=n,b;wbemprox,mscoree,mshtml,winedbg.exe,winemenubuilder.exe="
# Wine 8 aborts in CopyFile2, which shutil does without if it is not there.
START_UP = "import _winapi; vars(_winapi).pop('CopyFile2', None)"
# Whichever process starts Wine's desktop has its pipes held open by it, so this one does.
DESKTOP = """
import ctypes, sys, sysconfig
ctypes.windll.user32.GetDesktopWindow()
print(sysconfig.get_config_var("EXT_SUFFIX"), flush=True)
sys.stdin.read()
"""
# Python under Wine cannot start with a file as a standard stream.
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}


@contextmanager
def new_windows() -> Iterator[None]:
    """A prefix and a home of its own, so that nothing reaches the user's."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(
            HOME=home, WINEPREFIX=f"{home}/wine", WINEDEBUG="-all", WINEDLLOVERRIDES=LIBRARIES
        )
        Path(home, "sitecustomize.py").write_text(START_UP)
        os.environ["PYTHONPATH"] = f"Z:{home}"
        try:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)
            yield
        finally:
            with suppress(subprocess.TimeoutExpired):
                subprocess.run(["wineserver", "--wait"], timeout=30)


def build_kernel(folder: Path, suffix: str) -> None:
    """Zig cannot run under Wine 8, so this system's copy builds for Windows."""
    from build_kernel import compile_with_zig, flags_for_windows

    kernel = Path(environment.KERNEL_FOLDER, f"kernel{suffix}")
    changed = max(map(os.path.getmtime, environment.kernel_sources()))
    if not kernel.exists() or kernel.stat().st_mtime < changed:
        # Setting up this system's environment has left the C there.
        source = os.path.join(environment.KERNEL_FOLDER, "kernel.c")
        compile_with_zig([source], flags_for_windows(folder, suffix), kernel)


def run(*command: object) -> tuple[int, bytes]:
    """Shows the output as it comes, and returns it with the exit status."""
    output = b""
    with subprocess.Popen(["wine", *command], cwd=ROOT, bufsize=0, **PIPES) as process:
        process.stdin.close()
        while chunk := process.stdout.read(4096):
            output += chunk
            os.write(sys.stdout.fileno(), chunk)
    return process.returncode, output


def test(folder: Path, arguments: list[str]) -> int:
    python = folder / "python.exe"
    os.environ["FREECELL_DOWNLOAD_COMPILER"] = "no"
    with new_windows(), subprocess.Popen(["wine", python, "-c", DESKTOP], **PIPES) as desktop:
        lines = (line.decode(errors="replace").strip() for line in desktop.stdout)
        suffix = next((line for line in lines if line.endswith(".pyd")), None)
        if suffix is None:
            sys.exit(f"{python} does not start under Wine.")
        build_kernel(folder, suffix)
        if b"compiled kernel" not in run(python, "scripts/play.py", "--version")[1]:
            sys.exit("The kernel does not load under Wine.")
        return run(python, "scripts/test.py", "-ra", *arguments)[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a Python for Windows")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for pytest")
    options = parser.parse_args()
    if not shutil.which("wine"):
        parser.error("wine is not on the PATH")
    for part in ("python.exe", "include", "libs"):
        if not (options.folder / part).exists():
            parser.error(f"{options.folder} has no {part}")
    enter("")
    sys.exit(test(options.folder.absolute(), options.arguments))
