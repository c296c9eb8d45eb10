"""What other systems, keyboards and monitors do, simulated as SDL's source has it."""

import os
import struct
import sys
from ctypes import c_void_p

import pygame
import pytest
from pygame import Rect, Surface

from freecell.notation import write_board
from freecell.rules import Card, deal
from freecell.stats.summary import summary_of
from freecell.ui.screens.requests import SwitchPlayer
from freecell.ui.toolkit import display, native
from freecell.ui.toolkit.devices import double_click_seconds
from freecell.ui.toolkit.display import NOWHERE, Display
from tests.support import table
from tests.ui.scenes import scenes

LAPTOP = Rect(0, 0, 1366, 728)
LARGE_ON_THE_LEFT = Rect(-2560, -400, 2560, 1400)


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(native, "SYSTEM", "darwin")


@pytest.fixture
def window(open_window):
    return open_window(deal=1, autoplay="off")


def strike(window, character, place, mod=0):
    """The key at this place on the keyboard, in a layout where it bears `character`."""
    details = {"key": ord(character), "scancode": place, "mod": mod, "unicode": character}
    window.post(pygame.KEYDOWN, **details)
    window.send(pygame.KEYUP, **details)


def command():
    return pygame.KMOD_LGUI if native.SYSTEM == "darwin" else pygame.KMOD_LCTRL


def test_moves_and_shortcuts_work_on_a_cyrillic_layout(window):
    strike(window, "1", pygame.KSCAN_1)
    strike(window, "с", pygame.KSCAN_C)
    assert window.position.cells[2] == Card.parse("6S")
    strike(window, "я", pygame.KSCAN_Z, command())
    assert window.game.cursor == 0


def test_azerty_has_its_own_letters_and_digits_without_shift(window):
    strike(window, "é", pygame.KSCAN_2)
    strike(window, "a", pygame.KSCAN_Q)
    assert window.position.cells[0] == Card.parse("9C")
    strike(window, "w", pygame.KSCAN_Z, command())
    assert window.game.cursor == 1
    strike(window, "z", pygame.KSCAN_W, command())
    assert window.game.cursor == 0


def test_an_input_method_is_on_only_where_there_is_a_field(window, monkeypatch):
    calls = []
    for name in ("start", "stop"):
        monkeypatch.setattr(pygame.key, f"{name}_text_input", lambda name=name: calls.append(name))
    window.key("f3")
    window.send(pygame.TEXTEDITING, text="６１", start=2, length=0)
    assert (calls, window.control("number").spoken[-3:]) == (["start"], ", 1")
    window.send(pygame.TEXTINPUT, text="６１７")
    window.key("return")
    assert (calls, window.game.number) == (["start", "stop"], 617)


def test_the_side_buttons_undo_and_redo(window):
    window.type("1a")
    window.click((5, 300), pygame.BUTTON_X1)
    assert window.game.cursor == 0
    window.click((5, 300), pygame.BUTTON_X2)
    assert window.game.cursor == 1


def test_on_macos_a_page_follows_the_fingers_and_a_wheel_keeps_its_step(mac, open_window):
    window = open_window((640, 480))
    window.move_to((320, 240))
    window.key("f1")
    for tens_of_points in (0.3, 1.0, 0.7):
        window.send(pygame.MOUSEWHEEL, x=0, y=0, precise_y=-tens_of_points)
    assert window.top.scroll.offset == pytest.approx(20)
    window.wait(1)
    window.send(pygame.MOUSEWHEEL, x=0, y=-1, precise_y=-1.0)
    assert window.top.scroll.offset == pytest.approx(68)


def test_on_macos_the_system_enters_full_screen_and_the_game_leaves_its_own(mac, open_window):
    window = open_window(autoplay="off")
    window.set_up(table("KS QS", home=(13, 13, 13, 11)))
    chord = ("f", pygame.KSCAN_F, pygame.KMOD_LCTRL | pygame.KMOD_LGUI)
    window.key("f11")
    strike(window, *chord)
    assert (window.app.display.full_screen, window.game.cursor) == (False, 0)
    window.app.preferences.change(full_screen=True)
    strike(window, *chord)
    assert (window.app.display.full_screen, window.game.cursor) == (False, 0)


def test_the_green_button_does_not_become_the_size_of_the_window(mac, open_window):
    window = open_window((800, 600))
    window.resize(pygame.display.get_desktop_sizes()[0])
    assert window.app.display.windowed_size == (800, 600)


def test_the_dock_gets_a_large_icon(mac, open_window, monkeypatch):
    sizes, render = [], display.render_app_icon
    monkeypatch.setattr(display, "render_app_icon", lambda size: sizes.append(size) or render(size))
    open_window()
    assert sizes == [512]


def test_a_window_with_an_alpha_channel_stays_opaque_on_every_screen(open_window, monkeypatch):
    with_alpha = Surface((800, 600), pygame.SRCALPHA)
    surface = property(lambda self: self.window.get_surface() and with_alpha)
    monkeypatch.setattr(Display, "surface", surface)
    window = open_window((800, 600), deal=617, lesson_offered=False)
    for name in scenes(window):
        assert min(pygame.image.tobytes(with_alpha, "RGBA")[3::4]) >= 250, name


@pytest.mark.parametrize(
    ("remembered", "monitor", "least"),
    [
        ((0, 0), LAPTOP, (1340, 680)),
        ((1000, 728), LAPTOP, (1000, 680)),
        ((2000, 1200), LARGE_ON_THE_LEFT, (2000, 1200)),
        ((4000, 2000), LAPTOP, (1340, 680)),
    ],
)
def test_the_window_opens_with_its_title_bar_on_one_monitor(
    monkeypatch, remembered, monitor, least
):
    monkeypatch.setattr(native, "usable_areas", lambda: [LAPTOP, LARGE_ON_THE_LEFT])
    opened = Display(remembered, maximised=False, full_screen=False).window
    (x, y), (width, height) = opened.position, opened.size
    opened.destroy()
    assert monitor.contains(x, y - 31, width, height + 31)
    assert width >= least[0] and height >= least[1]


@pytest.mark.parametrize(
    ("monitors", "remembered", "opened_at"),
    [
        ([LAPTOP], (40, 60), (40, 60)),
        ([LAPTOP, LARGE_ON_THE_LEFT], (-2000, -300), (-2000, -300)),
        ([LAPTOP, LARGE_ON_THE_LEFT], (-700, 100), (-808, 100)),
        ([LAPTOP], (1300, -50), (558, 32)),
        ([LAPTOP], (-2000, -300), (283, 76)),
        ([LAPTOP, LARGE_ON_THE_LEFT], (NOWHERE, NOWHERE), (283, 76)),
    ],
    ids=["main", "second", "across two", "nearly off", "monitor gone", "never placed"],
)
def test_the_window_opens_where_it_was_if_that_is_in_sight(
    open_window, monkeypatch, monitors, remembered, opened_at
):
    monkeypatch.setattr(native, "usable_areas", lambda: monitors)
    window = open_window((800, 600), window_x=remembered[0], window_y=remembered[1])
    assert window.app.display.window.position == opened_at


def test_the_place_is_kept_for_every_player_but_never_a_maximised_one(open_window, monkeypatch):
    monkeypatch.setattr(native, "usable_areas", lambda: [LAPTOP, LARGE_ON_THE_LEFT])
    window = open_window((800, 600))
    window.app.display.window.position = (-900, 50)
    window.send(pygame.WINDOWMOVED)
    window.app.display.window.position = (0, 0)
    window.post(pygame.WINDOWMOVED)
    window.send(pygame.WINDOWMAXIMIZED)
    guest = window.app.parts.records.player.players.add("Guest")
    window.app.open(SwitchPlayer(guest.id))
    assert (window.app.preferences.now.window_x, window.app.preferences.now.window_y) == (-900, 50)
    window.close()
    assert open_window((800, 600)).app.display.windowed_position == (-900, 50)


def drop(kind, *pieces):
    """Into SDL's own queue, where each name or line is a C string that pygame frees."""
    sdl = native._sdl()
    sdl.SDL_strdup.restype = c_void_p
    middle = [(kind, sdl.SDL_strdup(piece)) for piece in pieces]
    for each in ((pygame.DROPBEGIN, 0), *middle, (pygame.DROPCOMPLETE, 0)):
        sdl.SDL_PushEvent(struct.pack("I4xP", *each).ljust(56, b"\0"))


@pytest.fixture(params=["waiting", "polling"])
def take_events(request, window, monkeypatch):
    if request.param == "waiting":
        monkeypatch.setattr(native, "_BLOCKING_DRIVERS", ("dummy",))
    return lambda: window.app.step(native.wait_for_events(0.01))


@pytest.mark.parametrize("heading", [[], ["# café".encode("latin-1")]], ids=["UTF-8", "Latin-1"])
def test_a_board_that_is_dropped_line_by_line_opens_as_one(window, take_events, heading):
    drop(pygame.DROPTEXT, *heading, *write_board(deal(617)).encode().splitlines())
    take_events()
    window.until(lambda: window.game.start == deal(617), patience=5)
    assert window.screen == "GameScreen"


def test_a_drop_may_span_two_frames_and_leaves_nothing_for_the_next(window):
    for number in (617, 618):
        window.send(pygame.DROPBEGIN)
        for line in write_board(deal(number)).splitlines():
            window.send(pygame.DROPTEXT, text=line)
        window.send(pygame.DROPCOMPLETE)
        window.until(lambda number=number: window.game.start == deal(number), patience=5)
    assert window.screen == "GameScreen"


any_bytes_name_a_file = pytest.mark.skipif(sys.platform != "linux", reason="names must be Unicode")


@any_bytes_name_a_file
def test_a_file_whose_name_is_not_utf_8_opens_and_no_event_is_lost(window, take_events, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.txt")
    path.write_text(write_board(deal(617)))
    window.post(pygame.KEYDOWN, key=pygame.K_F11, mod=0, unicode="")
    drop(pygame.DROPFILE, bytes(path))
    window.post(pygame.QUIT)
    take_events()
    window.until(lambda: window.game.start == deal(617), patience=5)
    assert (window.app.display.full_screen, window.app.running) == (True, False)


@any_bytes_name_a_file
def test_a_history_whose_name_is_not_utf_8_is_imported(window, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.csv")
    path.write_text("date,deal,result\n2024-01-02,5,won\n")
    drop(pygame.DROPFILE, bytes(path))
    window.app.step(native.events_so_far())
    window.until(lambda: window.top.form.find("import"), patience=5)
    window.choose("import")
    window.until(lambda: summary_of(window.app.parts.records.store).played == 1, patience=5)


@any_bytes_name_a_file
def test_a_missing_file_whose_name_is_not_utf_8_gets_one_message(window, tmp_path):
    drop(pygame.DROPFILE, bytes(tmp_path) + b"/caf\xe9.txt")
    window.app.step(native.events_so_far())
    window.until(lambda: window.screen == "Message", patience=5)
    window.key("return")
    assert window.screen == "GameScreen"


@pytest.fixture
def unread_setting():
    double_click_seconds.cache_clear()
    yield
    double_click_seconds.cache_clear()


@pytest.mark.parametrize(("setting", "used"), [(None, 0.7), (0.5, 0.7), (0.9, 0.9), (0.3, 0.3)])
def test_the_double_click_follows_a_setting_that_was_changed(
    unread_setting, monkeypatch, setting, used
):
    monkeypatch.setattr(native, "SYSTEM", "win32")
    monkeypatch.setattr(native, "double_click_setting", lambda: setting)
    assert double_click_seconds() == used


def test_the_double_click_is_read_from_kde(unread_setting, monkeypatch, tmp_path):
    monkeypatch.setattr(native, "SYSTEM", "linux")
    monkeypatch.setattr("platformdirs.user_config_path", lambda: tmp_path)
    (tmp_path / "kdeglobals").write_text("[KDE]\nDoubleClickInterval=1200\n")
    assert double_click_seconds() == 1.2


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_only_the_system_itself_has_its_double_click_setting(monkeypatch, system):
    is_real = system == native.SYSTEM
    monkeypatch.setattr(native, "SYSTEM", system)
    assert bool(native.double_click_setting()) == is_real
