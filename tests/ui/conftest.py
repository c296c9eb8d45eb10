import sys
from functools import lru_cache
from io import BytesIO
from math import inf
from types import SimpleNamespace

import pygame
import pytest

from freecell.coach import questions, worker
from freecell.solver import engine_name
from tests.ui.driver import Driver

_MOST_PIXELS_KEPT = 100_000
_load_svg = pygame.image.load_sized_svg
_answers = {}


@lru_cache(maxsize=1000)
def _picture(source, size):
    return _load_svg(BytesIO(source), size)


def _load_svg_once(file, size):
    if size[0] * size[1] > _MOST_PIXELS_KEPT:
        return _load_svg(file, size)
    return _picture(file.read(), tuple(size)).copy()


def _answer_once(question, cancel):
    """Only what no clock limits is kept, since that is the same on every run."""
    if engine_name() != "kernel" or getattr(question, "seconds", inf) != inf:
        return questions.answer(question, cancel)
    reply = _answers.get(question) or questions.answer(question, cancel)
    if not cancel.is_set():
        _answers[question] = reply
    return reply


@pytest.fixture(autouse=True)
def repeat_no_slow_work(monkeypatch):
    """Hundreds of windows draw the same cards, and ask the solver about the same few deals."""
    monkeypatch.setattr(pygame.image, "load_sized_svg", _load_svg_once)
    if engine_name() == "kernel":
        monkeypatch.setattr(worker, "answer", _answer_once)


@pytest.fixture
def open_window():
    """Opens windows, and closes any that the test leaves open."""
    drivers = []

    def opener(*arguments, **options):
        options.setdefault("lesson_offered", True)
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield opener
    for driver in drivers:
        driver.close()


@pytest.fixture
def heard(monkeypatch):
    """Stands in for the screen reader, and collects what it is given."""
    words = []
    reader = SimpleNamespace(output=lambda text, interrupt: words.append(text))
    context = SimpleNamespace(create_best=lambda: reader)
    monkeypatch.setitem(sys.modules, "prism", SimpleNamespace(Context=lambda: context))
    return words
