"""Menu entries for the three systems, as far as the system in use can run them."""

import configparser
import json
import os
import plistlib
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from freecell import launcher
from freecell.cli import main
from freecell.launcher import installing, linux, macos, program, windows

AWKWARD_FOLDERS = ["plain", "Zoë's games", "100% %f $HOME", "a=b;c&d", "李 (1)"]
if os.name == "posix":
    AWKWARD_FOLDERS += ['"so" `id` $(id) \\n', "two\nlines"]
needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs /bin/sh")


def needs(tool):
    missing = sys.platform != "linux" or not (os.environ.get("CI") or shutil.which(tool))
    return pytest.mark.skipif(missing, reason=f"needs {tool}")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë Müller"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(folder))
    # On Windows, platformdirs asks the system and not the environment.
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: folder / "share" / name)
    return folder


@pytest.fixture
def use(monkeypatch):
    def use(desktop, command=None):
        monkeypatch.setattr(installing, "_desktop", lambda: desktop)
        if command:
            monkeypatch.setattr(installing, "window_command", lambda: command)
        if sys.platform != "win32":
            monkeypatch.setattr(windows, "_save_shortcut", describe_shortcut)
        return desktop

    return use


@pytest.fixture(params=[linux, macos, windows], ids=["linux", "macos", "windows"])
def desktop(request, use):
    return use(request.param)


def describe_shortcut(path, *fields):
    path.write_text(json.dumps(list(map(str, fields))))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def recording_program(folder):
    """A command that writes down its arguments, and the file that it writes them in."""
    folder.mkdir()
    script, record = folder / "game", folder / "game.said"
    script.write_text('#!/bin/sh\nprintf "%s" "$1" >"$0.part" && mv "$0.part" "$0.said"\n')
    script.chmod(0o755)
    return [str(script), str(folder / "play.py")], record


def test_removing_leaves_an_empty_home_empty(desktop, home):
    assert not launcher.is_installed()
    assert launcher.install() == f"FreeCell is now in {desktop.PLACE.text}."
    launcher.install()
    assert launcher.is_installed()
    assert desktop.entry().exists()
    assert launcher.remove() == f"FreeCell is no longer in {desktop.PLACE.text}."
    assert (launcher.is_installed(), contents(home)) == (False, {})


def test_removing_keeps_the_history_and_folders_that_were_there(desktop, home):
    desktop.entry().parent.mkdir(parents=True)
    before = contents(home)
    launcher.install()
    history = home / "share" / "freecell" / "history.sqlite"
    history.write_bytes(b"games")
    launcher.remove()
    assert contents(home) == {**before, **contents(home / "share"), home / "share": False}
    assert list(history.parent.iterdir()) == [history]


def test_another_programs_launcher_is_neither_replaced_nor_removed(desktop, home):
    theirs = desktop.entry() / "Contents" / "Info.plist" if desktop is macos else desktop.entry()
    theirs.parent.mkdir(parents=True)
    theirs.write_bytes(b"theirs")
    before = contents(home)
    with pytest.raises(launcher.LauncherError, match="is in the way"):
        launcher.install()
    assert launcher.remove().startswith("There was nothing to remove")
    assert (launcher.is_installed(), contents(home)) == (False, before)


def test_a_failure_names_the_place_and_leaves_nothing_behind(desktop, home):
    obstacle = desktop.entry().parent
    obstacle.parent.mkdir(parents=True, exist_ok=True)
    obstacle.touch()
    before = contents(home)
    with pytest.raises(launcher.LauncherError, match=f"Cannot add FreeCell.*{obstacle.name}"):
        launcher.install()
    assert contents(home) == before


def test_installing_from_another_copy_points_the_launcher_there(use):
    use(linux, ["/old/FreeCell"])
    launcher.install()
    use(linux, ["/new/FreeCell"])
    launcher.install()
    assert b"\nExec=/new/FreeCell\n" in linux.entry().read_bytes()


def test_a_version_1_receipt_is_honoured(use, home):
    use(linux).entry().parent.mkdir(parents=True)
    linux.entry().write_text("from the first release")
    receipt = home / "share" / "freecell" / "launcher.json"
    receipt.parent.mkdir()
    folders = [str(path) for path in (linux.entry().parent, receipt.parent, home / "share")]
    receipt.write_text(
        json.dumps({"version": 1, "files": [str(linux.entry())], "folders": folders})
    )
    launcher.remove()
    assert contents(home) == {}


@pytest.mark.parametrize("damage", [b"", b"\xff", b"[]", b'{"version": 1, "files": [3]}'])
def test_a_damaged_receipt_is_mended_by_installing_again(use, home, damage):
    use(linux)
    launcher.install()
    (home / "share" / "freecell" / "launcher.json").write_bytes(damage)
    assert not launcher.is_installed()
    launcher.install()
    launcher.remove()
    assert not any(contents(home).values())


@needs("desktop-file-validate")
@needs("gio")
@pytest.mark.parametrize("name", AWKWARD_FOLDERS)
def test_a_desktop_entry_is_valid_and_starts_its_command(use, tmp_path, name):
    command, record = recording_program(tmp_path / name)
    use(linux, command)
    launcher.install()
    assert subprocess.check_output(["desktop-file-validate", linux.entry()]) == b""
    subprocess.run(["gio", "launch", linux.entry()], check=True)
    deadline = time.monotonic() + 20
    while not record.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert record.read_text() == command[1]


@needs_a_shell
def test_a_desktop_entry_has_our_icon(use):
    use(linux)
    launcher.install()
    entry = configparser.RawConfigParser()
    entry.read(linux.entry(), encoding="utf-8")
    assert Path(entry["Desktop Entry"]["Icon"]).read_bytes().startswith(b"\x89PNG")


@needs_a_shell
@pytest.mark.parametrize("name", AWKWARD_FOLDERS)
def test_a_macos_application_starts_its_command(use, tmp_path, name):
    command, record = recording_program(tmp_path / name)
    use(macos, command)
    launcher.install()
    inside = macos.entry() / "Contents"
    properties = plistlib.loads((inside / "Info.plist").read_bytes())
    assert (inside / "Resources" / properties["CFBundleIconFile"]).read_bytes()[:4] == b"icns"
    subprocess.run([inside / "MacOS" / properties["CFBundleExecutable"]], check=True)
    assert record.read_text() == command[1]


@pytest.mark.parametrize("folder", ["Applications", "T/AppTranslocation/1F/d"])
def test_a_macos_application_is_not_pointed_at_itself_or_a_temporary_copy(use, home, folder):
    use(macos, [str(home / folder / "FreeCell.app" / "Contents" / "MacOS" / "FreeCell")])
    with pytest.raises(launcher.LauncherError, match="Applications folder"):
        launcher.install()


def test_a_windows_shortcut_quotes_its_arguments(use):
    use(windows, [r"C:\Python\pythonw.exe", r"C:\Zoe's 100% games\play.py"])
    launcher.install()
    quoted = r'''"C:\Zoe's 100% games\play.py"'''
    stored = quoted.encode("utf-16-le") if sys.platform == "win32" else json.dumps(quoted).encode()
    assert stored in windows.entry().read_bytes()


def test_a_checkout_is_started_through_its_play_script():
    python, script = program.window_command()
    assert Path(python).is_file()
    assert Path(script).samefile(Path(__file__).parents[2] / "scripts" / "play.py")


@pytest.mark.parametrize("names", [["python"], ["python.exe", "pythonw.exe"]])
def test_an_installed_package_is_started_without_a_console(tmp_path, monkeypatch, names):
    for name in names:
        (tmp_path / name).touch()
    monkeypatch.setattr(program, "_PACKAGE", tmp_path / "site-packages" / "freecell")
    monkeypatch.setattr(sys, "executable", str(tmp_path / names[0]))
    expected = [str(tmp_path / names[-1]), "-P", "-m", "freecell.cli.windowed"]
    assert program.window_command() == expected


@pytest.mark.parametrize("suffix", ["", ".exe"])
def test_the_standalone_text_program_adds_its_windowed_twin(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / f"freecell-cli{suffix}"))
    assert program.window_command() == [str(tmp_path / f"FreeCell{suffix}")]


def test_the_command_adds_and_removes_this_systems_launcher(capsys):
    assert (main(["install-launcher"]), launcher.is_installed()) == (0, True)
    assert (main(["install-launcher", "--remove"]), launcher.is_installed()) == (0, False)
    assert "is no longer in" in capsys.readouterr().out


def test_the_command_reports_a_failure_in_one_line(home, capsys):
    (home / "share").touch()
    assert main(["install-launcher"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("freecell: Cannot add FreeCell to")
