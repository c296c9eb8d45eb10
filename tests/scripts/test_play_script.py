"""scripts/play.py, on a stand-in project that needs no download."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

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
    environment |= {"FREECELL_DOWNLOAD_COMPILER": "no", **variables}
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
    assert "it will run in plain Python" in said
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


def stand_in_wheel(folder, name, version, files):
    about = f"{name}-{version}.dist-info"
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in {
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{about}/RECORD": "",
            **files,
        }.items():
            wheel.writestr(path, text)
            wheel.getinfo(path).external_attr = 0o100755 << 16


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@needs_a_shell
def test_without_a_compiler_one_is_offered_borrowed_and_removed(tmp_path):
    kernel = pytest.importorskip("freecell.solver.kernel").__file__
    checkout = new_checkout(tmp_path / "game")
    # A stand-in compiler hands over the real kernel, which imports the game's own modules.
    for package in ("solver", "rules", "languages"):
        leave_out = shutil.ignore_patterns("kernel.*", "native")
        source, copy = (top / "freecell" / package for top in (ROOT, checkout))
        shutil.copytree(source, copy, ignore=leave_out, dirs_exist_ok=True)
    (checkout / "cython.py").touch()
    unasked = {"FREECELL_DOWNLOAD_COMPILER": "", "PIP_FIND_LINKS": str(tmp_path)}
    home = checkout / ".venvs"
    log = home / "compiler.log"

    keyboard, terminal = os.openpty()
    os.write(keyboard, b"n\n")
    command = [sys.executable, checkout / "scripts" / "play.py", "deal"]
    environment = {**os.environ, "PIP_NO_INDEX": "1", **unasked}
    assert subprocess.call(command, env=environment, stdin=terminal, stderr=terminal) == 7
    assert b"(about 100 MB" in os.read(keyboard, 9999)
    for end in (keyboard, terminal):
        os.close(end)
    assert play(checkout, "declined", **unasked) == (7, "declined", "")
    assert not log.exists()

    answer = home / "download-compiler.txt"
    answer.unlink()
    for dialog in ("osascript", "zenity"):
        (tmp_path / dialog).write_text(f'#!/bin/sh\necho "$@" >"{tmp_path}/asked"; exit 1\n')
        (tmp_path / dialog).chmod(0o755)
    play(checkout, PATH=str(tmp_path), DISPLAY="unused", **unasked)
    wait_for(lambda: answer.exists() and answer.read_text() == "no")
    assert ("about 100 MB" in (tmp_path / "asked").read_text(), log.exists()) == (True, False)

    answer.unlink()
    notice = r"about 100 MB.*To decline"
    wait_for(lambda: re.search(notice, play(checkout, "offline", **unasked)[2]))
    wait_for(lambda: log.exists() and b"No matching" in log.read_bytes())

    zig = f'#!/bin/sh\nfor output; do :; done\ncp "{kernel}" "$output"\n'
    version = re.search(r"ziglang==([\d.]+)", log.read_text())[1]
    stand_in_wheel(tmp_path, "ziglang", version, {"ziglang/zig": zig})
    wait_for(lambda: "Downloading" in play(checkout, "online", **unasked)[2])
    wait_for(lambda: not list(home.glob("*/kernel.wanted")))
    assert (checkout / "freecell" / "solver" / Path(kernel).name).exists()
    assert not (home / "zig").exists()
    assert play(checkout, "built", **unasked) == (7, "built", "")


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
