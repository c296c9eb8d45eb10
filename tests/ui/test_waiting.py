"""The loop at rest: when it wakes, and what wakes it."""

import struct
import threading
import time
from itertools import pairwise

import pygame
import pytest

from freecell.coach.deal_analysis import analyse_deal
from freecell.coach.worker import Priority
from freecell.rules import STANDARD
from freecell.ui.app import App
from freecell.ui.toolkit import native
from freecell.ui.toolkit.task import Task

FOR_EVER = 30


@pytest.fixture(params=["SDL", "fallback"])
def window(request, open_window, monkeypatch):
    if request.param == "SDL":
        monkeypatch.setattr(native, "_BLOCKING_DRIVERS", ("dummy",))
    else:
        monkeypatch.setattr(native, "_sdl", lambda: None)
    window = open_window(deal=1)
    window.until(lambda: not window.app.parts.play.worker._jobs)
    time.sleep(0.05)
    pygame.event.clear()
    return window


def kinds(events):
    return [event.type for event in events]


def test_a_wait_ends_empty_or_with_the_event(window):
    assert native.wait_for_events(0.01) == []
    threading.Timer(0.05, window.post, [pygame.KEYUP], {"key": 1}).start()
    assert kinds(native.wait_for_events(FOR_EVER)) == [pygame.KEYUP]


def test_background_work_ends_the_wait(window):
    Task(lambda: time.sleep(0.05))
    assert kinds(native.wait_for_events(FOR_EVER)) == [native.WOKEN]
    job = window.app.parts.play.worker.submit(analyse_deal(11982, STANDARD), Priority.OLD_RECORDS)
    assert kinds(native.wait_for_events(FOR_EVER)) == [native.WOKEN]
    assert job.is_done


def test_the_main_monitor_is_always_known(window):
    assert native.usable_areas()[0].width == pygame.display.get_desktop_sizes()[0][0]


def run_for(window, monkeypatch, seconds, script=()):
    """The real loop, on a clock that its waits advance. Returns the clock's reading at each."""
    end, script, readings = window.now + seconds, dict(script), []

    def wait(length, _):
        readings.append(window.game.clock.seconds)
        arrival = min(script, default=end + 99)
        window.now = min(window.now + (length or 0.05), max(arrival, window.now))
        window.app.running = window.now < end
        return [script.pop(arrival)] if arrival <= window.now else []

    monkeypatch.setattr(native, "wait_for_events", wait)
    window.app.running = True
    window.app.run()
    return readings


@pytest.fixture
def resting(open_window):
    window = open_window(deal=1)
    window.type("1a")
    window.until(lambda: window.game.par and not window.app.parts.play.worker._jobs)
    window.wait(3)
    return window


def test_at_rest_one_pass_a_second_shows_the_clock_and_the_chores_thin_out(resting, monkeypatch):
    polls = []
    monkeypatch.setattr(resting.app.parts.records.store, "poll", lambda: polls.append(resting.now))
    readings = run_for(resting, monkeypatch, 24)[-10:]
    assert [int(second - readings[0] + 0.5) for second in readings] == list(range(10))
    assert all(second % 1 < 0.01 for second in readings)
    gaps = [later - earlier for earlier, later in pairwise(polls)]
    assert all(gap < 1.1 for gap in gaps[:4])
    assert all(4.9 < gap < 6.1 for gap in gaps[-2:])


@pytest.mark.parametrize("size", [(640, 480), (1280, 800), (1700, 1150)])
@pytest.mark.parametrize("seconds", [47, 589])
def test_ticks_of_the_clock_look_as_a_whole_frame_would(window, seconds, size):
    window.resize(size)
    window.type("1a")
    window.until(lambda: window.game.par)
    window.game.clock.seconds = seconds
    window.app.feedback.redraw()
    window.settle()
    for _ in range(14):
        window.step(1)
    ticked = pygame.image.tobytes(window.app.display.surface, "RGB")
    window.app.feedback.redraw()
    window.step(0)
    assert ticked == pygame.image.tobytes(window.app.display.surface, "RGB")


def test_time_out_of_focus_is_not_added_to_the_clock(resting, monkeypatch):
    resting.send(pygame.WINDOWFOCUSLOST)
    before = resting.game.clock.seconds
    run_for(resting, monkeypatch, 4.9, {resting.now + 4.9: pygame.Event(pygame.WINDOWFOCUSGAINED)})
    assert resting.game.clock.seconds == pytest.approx(before, abs=0.02)


def test_a_tooltip_comes_on_time_after_a_rest(resting, monkeypatch):
    point = resting.control_point("statistics")
    motion = pygame.Event(pygame.MOUSEMOTION, pos=tuple(point))
    run_for(resting, monkeypatch, 3.5, {resting.now + 3: motion})
    shown = resting.app.display.surface.get_at((round(point.x), 50))
    assert shown[:3] == resting.app.frames.theme.text


class ResizingSystem:
    """SDL on Windows, which stays inside its wait while the window's edge is dragged."""

    def __init__(self, window):
        self._sdl, self._window, self.corners = native._sdl(), window, []

    def __getattr__(self, name):
        return getattr(self._sdl, name)

    def SDL_WaitEventTimeout(self, *_):
        display = self._window.app.display
        for size in ((1400, 900), (700, 500)):
            display.window.size = size
            display.surface.fill("magenta")
            exposed = struct.pack("IIIB", 0x200, 0, display.window.id, 3).ljust(56, b"\0")
            self._sdl.SDL_PushEvent(exposed)
            self.corners.append(display.surface.get_at((size[0] - 1, size[1] - 1))[:3])


def test_the_window_is_painted_during_a_resize_on_windows(resting, monkeypatch):
    system = ResizingSystem(resting)
    monkeypatch.setattr(native, "SYSTEM", "win32")
    monkeypatch.setattr(native, "_BLOCKING_DRIVERS", ("dummy",))
    monkeypatch.setattr(native, "_sdl", lambda: system)
    resting.app.frames.wait_for_events(0)
    assert system.corners == [resting.app.frames.theme.bar] * 2


def test_motion_does_not_depend_on_the_coarse_clock_of_windows():
    [clock] = App.__init__.__defaults__
    assert time.get_clock_info(clock.__name__).resolution < 0.001
    assert clock is not time.monotonic
