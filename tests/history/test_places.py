"""What other systems and file systems need, each with its documented behaviour stood in for."""

import errno
import os
import sys
import threading
from contextlib import closing

import pytest

from freecell.history import files, folders, schema
from tests.history.support import deals, games_in_file_alone, released
from tests.stats.support import ended, opened, save_all


def test_on_nfs_a_lock_needs_a_file_that_is_open_for_writing(data_dir, monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    flock = fcntl.flock

    def as_on_nfs(descriptor, operation):
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, "Bad file descriptor")
        flock(descriptor, operation)

    monkeypatch.setattr(fcntl, "flock", as_on_nfs)
    for number in (1, 2):
        with files.exclusively(data_dir, "set-up"):
            save_all(data_dir, ended("won", number))
    assert deals(data_dir) == [1, 2]


def test_sqlite_is_asked_to_flush_the_drive_s_cache(data_dir):
    with opened(data_dir) as store:
        assert store.select("PRAGMA fullfsync") == [(1,)]


def test_no_checkpoint_and_no_write_is_made_while_another_has_the_lock(data_dir, tmp_path):
    with opened(data_dir) as store:
        store.save(ended("won", 1))
        with schema.write_lock(data_dir), closing(schema.connect(store.path)) as other:
            store.save(ended("won", 2))
            store.poll()
            for thread in threading.enumerate():
                if thread.name == "flush":
                    thread.join()
            assert other.execute("SELECT count(*) FROM games").fetchone() == (1,)
            assert games_in_file_alone(store.path, tmp_path) == 0
    assert games_in_file_alone(store.path, tmp_path) == 2


@pytest.fixture
def app_data(tmp_path, monkeypatch):
    monkeypatch.delenv("FREECELL_DATA_DIR")
    monkeypatch.setattr(folders, "_SYSTEM", "win32")
    monkeypatch.setattr(folders.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(folders, "_usual_folder", lambda: tmp_path / "Local" / "freecell")
    return tmp_path / "Local"


def test_python_from_the_store_keeps_the_history_where_it_outlives_that_python(
    app_data, monkeypatch
):
    released("v2/killed", app_data / "freecell")
    with monkeypatch.context() as store_python:
        package = "PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
        store_python.setattr(sys, "base_prefix", f"C:/Program Files/WindowsApps/{package}")
        lasting = folders.data_folder()
        assert not lasting.is_relative_to(app_data)
        assert (folders.settings_folder() / "settings.json").exists()
        save_all(lasting, ended("won", 7))
    assert deals(folders.data_folder()) == [201, 202, 1, 3, 5, 7]


def test_a_history_in_a_store_python_s_own_folder_is_brought_in(app_data):
    package = "Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0"
    released("v2/killed", app_data / package / "LocalCache/Local/freecell")
    save_all(folders.data_folder(), ended("won", 7))
    assert folders.data_folder() == app_data / "freecell"
    assert sorted(deals(folders.data_folder())) == [1, 3, 5, 7, 201, 202]
