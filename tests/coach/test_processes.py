import os
import sys
import time
from contextlib import closing
from functools import partial
from threading import Timer

import pytest

from freecell.coach.processes import ChildProcess, ProcessJob
from freecell.solver import Cancel


def finished(job):
    deadline = time.monotonic() + 30
    while not job.is_done:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return job.result


def test_the_work_is_done_in_another_process():
    assert finished(ProcessJob(os.getpid)) not in (None, os.getpid())


def test_a_job_that_fails_or_is_cancelled_ends_with_no_result():
    assert finished(ProcessJob(os._exit, 3)) is None
    job = ProcessJob(time.sleep, 600)
    job.cancel()
    assert finished(job) is None


def test_a_bundled_application_uses_a_thread(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert finished(ProcessJob(os.getpid)) == os.getpid()


def test_an_error_in_the_work_is_shown(capfd):
    assert finished(ProcessJob(int, "seven")) is None
    assert "ValueError" in capfd.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_the_work_has_a_low_priority():
    assert finished(ProcessJob(os.nice, 0)) == min(os.nice(0) + 10, 19)


def wait_for_cancel(cancel):
    while not cancel.is_set():
        time.sleep(0.01)
    return os.getpid()


def test_a_cancelled_call_answers_and_the_child_serves_the_next():
    with closing(ChildProcess()) as process:
        child, cancel = process.call(os.getpid), Cancel()
        Timer(0.1, cancel.set).start()
        assert process.call(partial(wait_for_cancel, cancel), cancel) == child
        assert process.call(os.getpid) == child != os.getpid()


def test_closing_ends_a_call_that_is_under_way_and_allows_no_other():
    process = ChildProcess()
    assert process.call(os.getpid)
    Timer(0.1, process.close).start()
    assert process.call(partial(time.sleep, 600)) is None
    assert process.call(os.getpid) is None
