"""Makes the environment, or brings it up to date. Only new packages need the network."""

import os
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path

from bootstrap import environment, explanations
from bootstrap.environment import ENVIRONMENTS, FOLDER, PIP, PYTHON, ROOT, SetUpError
from bootstrap.progress import NO_CONSOLE, Progress

_LOG = Path(ENVIRONMENTS, "set-up.log")
_PATIENCE_SECONDS = 1800


def set_up(extra: str, progress: Progress) -> None:
    explanations.require_python_parts()
    progress.say("Setting up FreeCell. This takes about a minute, and is kept for next time.")
    # The game's own lock needs nothing installed.
    sys.path.append(ROOT)
    from freecell.history.files import exclusively

    try:
        # A second double-click waits here, and then finds nothing left to do.
        with exclusively(Path(ENVIRONMENTS), "set-up", _PATIENCE_SECONDS):
            if not environment.is_ready(extra):
                _run_steps(extra, progress)
    except TimeoutError:
        raise SetUpError("Another set-up is still running. Close it, then start again.") from None
    except OSError as error:
        raise SetUpError(explanations.cannot_write(error)) from None


def _run_steps(extra: str, progress: Progress) -> None:
    fingerprint = environment.fingerprint()
    _LOG.write_bytes(b"")
    if not (environment.has_python() and _succeeds([*PIP, "--version"], progress)):
        progress.step("Making a private Python environment")
        python = getattr(sys, "_base_executable", sys.executable)
        _run([python, "-m", "venv", "--clear", FOLDER], progress)
    if not environment.is_done(f"packages-{extra}"):
        progress.step("Fetching the packages that are missing")
        # Building pygame from source would only fail later, and less clearly.
        options = ["--retries=2", "--only-binary=pygame-ce"]
        _run([*PIP, "install", *options, *_requirements(extra)], progress)
        for done in {"", extra}:
            environment.mark_done(f"packages-{done}", fingerprint)
    if not environment.is_done("game"):
        progress.step("Building the solver (with no C compiler: a 100 MB download, and minutes)")
        _link_checkout()
        _build_kernel(progress)
        _succeeds([PYTHON, "-m", "compileall", "-q", "freecell"], progress)
        environment.mark_done("game", fingerprint)


def _requirements(extra: str) -> list[str]:
    """The build tools are kept too, so that a rebuild needs no network."""
    settings = tomllib.loads(Path(ROOT, "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    optional = project["optional-dependencies"][extra] if extra else []
    return [*settings["build-system"]["requires"], *project["dependencies"], *optional]


def _link_checkout() -> None:
    """What an editable install would do, but setuptools fails on "$" or "{" in a path."""
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": FOLDER}))
    # A relative path reads the same in every encoding, and survives a move of the checkout.
    (packages / "freecell.pth").write_text(os.path.relpath(ROOT, packages), encoding="ascii")


def _build_kernel(progress: Progress) -> None:
    # If the compiler fails, a kernel built from older source must not be left in use.
    changed = max(map(os.path.getmtime, environment.kernel_sources()))
    for kernel in Path(environment.KERNEL_FOLDER).glob("kernel.*"):
        if kernel.suffix in (".so", ".pyd") and kernel.stat().st_mtime < changed:
            kernel.unlink()
    with tempfile.TemporaryDirectory() as scratch:
        build = ["build_ext", "--inplace", f"--build-lib={scratch}", f"--build-temp={scratch}"]
        _succeeds([PYTHON, "-c", "import setuptools; setuptools.setup()", *build], progress)
    if not _succeeds([PYTHON, "-c", "import freecell.solver.kernel"], progress):
        has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
        progress.say(explanations.NO_COMPILER if has_headers else explanations.NO_HEADERS)


def _run(command: list[str], progress: Progress) -> None:
    start = _LOG.stat().st_size
    if not _succeeds(command, progress):
        output = _LOG.read_bytes()[start:].decode(errors="replace")
        raise SetUpError(f"{explanations.failed_step(output)}\nThe details are in {_LOG}")


def _succeeds(command: list[str], progress: Progress) -> bool:
    with (
        _LOG.open("ab") as log,
        subprocess.Popen(
            command,
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            creationflags=NO_CONSOLE,
        ) as child,
    ):
        while True:
            with suppress(subprocess.TimeoutExpired):
                return child.wait(timeout=1) == 0
            progress.tick()
