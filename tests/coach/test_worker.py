import os
import subprocess
import sys
import threading
import time

import pytest

from freecell.coach import processes
from freecell.coach.questions import Question
from freecell.coach.worker import Priority, Worker
from freecell.rules import STANDARD, deal
from freecell.solver import Verdict
from tests.coach.coaching import wait

QUICK = Question(deal(15), STANDARD)
ENDLESS = Question(deal(15), STANDARD, seconds=600, shortest=True)


def ask(*questions):
    for question in questions:
        verdict = (yield question).verdict
    return verdict


def start_endless(worker):
    job = worker.submit(ask(QUICK, ENDLESS), Priority.GRADING)
    wait(lambda: job.question is ENDLESS)
    time.sleep(0.02)
    return job


def test_no_thread_starts_before_the_first_job():
    before = set(threading.enumerate())
    Worker().close()
    assert set(threading.enumerate()) <= before


def test_the_players_question_goes_ahead_of_a_long_search(engine, worker):
    long = start_endless(worker)
    assert not worker.busy
    urgent = worker.submit(ask(QUICK), Priority.PLAYER)
    assert worker.busy or urgent.is_done
    assert wait(lambda: urgent.result) is Verdict.WINNABLE
    assert wait(lambda: not worker.busy) and not long.is_done


def test_an_interrupted_question_is_asked_again_and_not_left_unknown(engine, worker):
    slow = worker.submit(ask(ENDLESS._replace(seconds=0.5)), Priority.REVIEW)
    blocker = worker.submit(ask(ENDLESS), Priority.PLAYER)
    wait(lambda: blocker.question)
    worker.cancel(blocker)
    assert wait(lambda: slow.result) is Verdict.WINNABLE
    assert blocker.result is None


def test_a_hurried_job_overtakes(worker):
    start_endless(worker)
    job = worker.submit(ask(QUICK), Priority.PREFETCH)
    worker.hurry(job)
    assert wait(lambda: job.result) is Verdict.WINNABLE


def test_closing_ends_a_search(engine, worker):
    start_endless(worker)
    worker.close()
    assert wait(lambda: all(thread.name != "solver" for thread in threading.enumerate()))


def test_an_error_reaches_the_asker_and_the_worker_goes_on(worker):
    broken, sound = (worker.submit(plan, Priority.PLAYER) for plan in (ask(), ask(QUICK)))
    assert wait(lambda: sound.result) is Verdict.WINNABLE
    with pytest.raises(UnboundLocalError):
        _ = broken.result


def test_a_child_that_dies_gives_unknown_and_is_replaced(worker, monkeypatch):
    children, start = [], processes._start_child
    monkeypatch.setattr(processes, "_start_child", lambda: children.append(start()) or children[-1])
    monkeypatch.setenv("FREECELL_ENGINE", "python")
    job = start_endless(worker)
    children[0].kill()
    assert wait(lambda: job.result) is Verdict.UNKNOWN
    job = worker.submit(ask(QUICK), Priority.PLAYER)
    assert wait(lambda: job.result) is Verdict.WINNABLE
    assert len(children) == 2


def test_the_child_ends_with_a_parent_that_is_killed(monkeypatch):
    monkeypatch.setenv("FREECELL_ENGINE", "python")
    script = (
        "from tests.coach.test_worker import *; start_endless(Worker());"
        "print('searching', flush=True); time.sleep(60)"
    )
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        assert parent.stdout.readline().strip() == b"searching"
        parent.kill()
        # The child shares this pipe, so it closes only when both have gone.
        assert parent.communicate(timeout=10)[1] == b""
