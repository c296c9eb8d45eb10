"""A repair or an upgrade ends the same, wherever a kill or a full disk has stopped it."""

import itertools
import os
import shutil
import signal
import sys

import pytest

from freecell.history import queries, schema
from freecell.history.store import Store
from scripts.sample_history import sample_records, write_sample
from tests.history.support import next_start, released, version_1
from tests.stats.support import begun, ended, opened, save_all

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX limits"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


def damaged(folder):
    """Most of its games can be had only by salvage."""
    write_sample(folder, 80)
    save_all(folder, begun(9))
    shutil.rmtree(folder / "journal")
    path = folder / schema.FILE_NAME
    path.write_bytes(path.read_bytes().replace(b"facts_by_file", b"facts_by_fxle", 2))
    return 80


def old_with_log(folder):
    version_1("killed", folder)
    return 4


def second_format(folder):
    released("v2/killed", folder)
    return 5


def old_and_damaged(folder):
    version_1("reset", folder)
    (folder / schema.FILE_NAME).write_bytes(b"rubbish" * 999)
    return 1


def outcome(folder):
    games, totals, notices = next_start(folder)
    with opened(folder) as store:
        resumed = [(game.id, game.turns) for game in iter(store.resume, None)]
    told = [notice.replace(str(folder), "") for notice in notices]
    kept = sorted(str(path.relative_to(folder)) for path in folder.glob("damaged-*/*.sqlite"))
    return games, totals, told, resumed, kept, len(list(folder.glob("backups/*upgrade*")))


def open_in_a_child(folder, prepare):
    """Whether the child was killed."""
    if not (child := os.fork()):
        try:
            prepare()
            Store(folder)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def die_at(step):
    """Steps are the changes to files and the connections made, and every 50th call of SQLite."""
    steps, calls = itertools.count(), itertools.count(1)

    def count():
        if next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_call(frame, event, function):
        if event == "c_call" and function.__name__ == "execute" and next(calls) % 50 == 0:
            count()

    events = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect")
    sys.addaudithook(lambda event, _: event in events and count())
    sys.setprofile(on_call)


@pytest.mark.parametrize("make", [damaged, old_with_log, second_format, old_and_damaged])
def test_a_kill_at_any_step_changes_nothing(tmp_path, make):
    games = make(original := tmp_path / "original")
    expected = outcome(shutil.copytree(original, tmp_path / "undisturbed"))
    assert len(expected[0]) == games
    for step in itertools.count():
        folder = shutil.copytree(original, tmp_path / str(step))
        if not open_in_a_child(folder, lambda step=step: die_at(step)):
            break
        assert outcome(folder) == expected, step
    assert step > 15


def limit_files_to(size):
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("make", [damaged, old_with_log])
def test_a_nearly_full_disk_only_puts_it_off(tmp_path, make):
    make(original := tmp_path / "original")
    expected = outcome(shutil.copytree(original, tmp_path / "undisturbed"))
    for size in (0, 4096, 40_000, 60_000):
        folder = shutil.copytree(original, tmp_path / str(size))
        open_in_a_child(folder, lambda size=size: limit_files_to(size))
        assert outcome(folder) == expected, size


def test_while_a_repair_cannot_be_written_the_games_show_and_play_goes_on(data_dir):
    damaged(data_dir)
    (blocker := data_dir / f"{schema.FILE_NAME}.new.{os.getpid()}.part").mkdir()
    with opened(data_dir) as store:
        store.save(ended("won"))
        assert store.warning and queries.size(store) == 81
    blocker.rmdir()
    games, _, notices = next_start(data_dir)
    assert (games[:80], len(games)) == (sample_records(80), 81)
    assert ["was damaged" in notice for notice in notices] == [True]
