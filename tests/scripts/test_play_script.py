"""scripts/play.py, on a stand-in project that needs no download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = """
[build-system]
requires = ["pip"]
[project]
dependencies = [{}]
"""
GAME = "import sys; print(*sys.argv[1:]); sys.exit(7)"
needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs /bin/sh")


def new_checkout(folder):
    shutil.copytree(ROOT / "scripts" / "bootstrap", folder / "scripts" / "bootstrap")
    for name in ("scripts/play.py", "freecell/history/files.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    for name, text in {
        "pyproject.toml": PROJECT.format(""),
        "freecell/__init__.py": "",
        "freecell/__main__.py": GAME,
        "freecell/solver/kernel.pyx": "",
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


def start(checkout, *words, **variables):
    """With no package index to reach."""
    environment = {**os.environ, "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    environment |= variables
    command = [sys.executable, checkout / "scripts" / "play.py", *words]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=environment, cwd=checkout.parent, text=True, **pipes)


def finish(process):
    out, err = process.communicate()
    return process.returncode, out.strip(), err


def play(checkout, *words, **variables):
    return finish(start(checkout, *words, **variables))


def lacking(module, folder):
    (folder / "sitecustomize.py").write_text(f"import sys; sys.modules[{module!r}] = None")
    return {"PYTHONPATH": str(folder)}


def test_the_life_of_a_checkout(tmp_path):
    """One test, since making an environment takes seconds."""
    checkout = new_checkout(tmp_path / "Zoë's 100% $game {1}")

    twins = [start(checkout, "deal", "a b"), start(checkout, "deal", "a b")]
    results = list(map(finish, twins))
    assert [result[:2] for result in results] == [(7, "deal a b")] * 2
    said = "".join(result[2] for result in results)
    assert said.count("Making a private Python environment") == 1
    assert "will run in plain Python" in said
    assert play(checkout, "again") == (7, "again", "")

    checkout = checkout.rename(tmp_path / "moved")
    assert play(checkout, "moved") == (7, "moved", "")

    # As if it were flagged hidden.
    [link] = checkout.glob(".venvs/**/freecell.pth")
    link.unlink()
    assert play(checkout, "hidden") == (7, "hidden", "")

    stale_kernel = checkout / "freecell" / "solver" / "kernel.old.so"
    stale_kernel.touch()
    os.utime(stale_kernel, (0, 0))
    (checkout / "freecell" / "solver" / "kernel.pyx").write_text("# changed")
    status, _, said = play(checkout, "changed")
    assert (status, "Building the solver" in said, "Making" in said) == (7, True, False)
    assert not stale_kernel.exists()

    (checkout / "pyproject.toml").write_text(PROJECT.format('"pygame-ce"'))
    status, _, said = play(checkout, "offline", PIP_FIND_LINKS=str(tmp_path))
    assert (status, "could not be downloaded" in said, "set-up.log" in said) == (1, True, True)

    (checkout / "pyproject.toml").write_text(PROJECT.format(""))
    assert play(checkout, "back") == (7, "back", "")


@pytest.mark.parametrize("module", ["ensurepip", "sqlite3"])
def test_a_missing_part_of_python_is_named(tmp_path, module):
    status, _, said = play(new_checkout(tmp_path / "game"), "deal", **lacking(module, tmp_path))
    assert (status, len(said.splitlines())) == (1, 1)
    assert f"lacks its {module} module" in said


def test_a_python_that_is_too_old_is_explained(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 0)")
    status, _, said = play(
        new_checkout(tmp_path / "game"), "deal", PYTHONPATH=str(tmp_path), PATH=""
    )
    assert status == 1
    assert said.startswith("FreeCell needs Python 3.11 or newer")


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    checkout = new_checkout(tmp_path / "game")
    (checkout / ".venvs").touch()
    status, _, said = play(checkout, "deal")
    assert (status, "a place where you can write" in said) == (1, True)


@needs_a_shell
def test_a_double_click_with_no_terminal_is_answered_in_a_window(tmp_path):
    shown = tmp_path / "shown"
    os.mkfifo(shown)
    (tmp_path / "zenity").write_text(f'#!/bin/sh\necho "$@" >"{shown}"\n')
    (tmp_path / "zenity").chmod(0o755)
    desktop = {"PATH": str(tmp_path), "DISPLAY": "unused", **lacking("ensurepip", tmp_path)}
    assert play(new_checkout(tmp_path / "game"), **desktop)[0] == 1
    assert b"lacks its ensurepip module" in subprocess.check_output(["cat", shown], timeout=20)
