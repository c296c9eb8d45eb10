"""What other systems, keyboards and monitors do, simulated as SDL's source has it."""

import pygame
import pytest
from pygame import Rect, Surface

from freecell.rules import Card
from freecell.ui.toolkit import display, native
from freecell.ui.toolkit.devices import double_click_seconds
from freecell.ui.toolkit.display import Display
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
