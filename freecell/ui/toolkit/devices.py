"""Makes every keyboard layout, mouse, trackpad and drop look alike, and times a double click."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from string import ascii_lowercase

import platformdirs
import pygame
from pygame import Event

from freecell.ui.toolkit import keys, native
from freecell.ui.toolkit.display import Display
from freecell.ui.toolkit.form import NOTCH

_REPEATING = (
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_TAB),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_BACKSPACE, pygame.K_z, pygame.K_y),
)
# By their places on the keyboard.
_LETTERS = dict(enumerate(map(ord, ascii_lowercase), pygame.KSCAN_A))
_DIGITS = dict(enumerate(map(ord, "1234567890"), pygame.KSCAN_1))
_LATIN, _CHARACTERS = range(1, 0x250), range(0x110000)
_SIDE_BUTTONS = {pygame.BUTTON_X1: keys.UNDO, pygame.BUTTON_X2: keys.REDO}
# macOS reports a trackpad in tens of points, and a wheel in whole notches.
_TRACKPAD_POINTS = 10
_SWIPE_SECONDS = 0.3

# Slower than any system's own default, which many older hands cannot meet.
_PATIENT_SECONDS = 0.7
_LONGEST_SECONDS = 5.0
_FILES = {
    "kdeglobals": r"^DoubleClickInterval\s*=\s*(\d{1,5})",
    "gtk-3.0/settings.ini": r"^gtk-double-click-time\s*=\s*(\d{1,5})",
}
_GNOME = ["gsettings", "get", "org.gnome.desktop.peripherals.mouse", "double-click"]


def _plain_key(event: Event) -> int:
    """A key of another alphabet is the Latin letter in its place; AZERTY's top row is digits."""
    place, key = getattr(event, "scancode", 0), int(event.key)
    if key not in _CHARACTERS:
        return key
    if place in _DIGITS and key not in _DIGITS.values():
        return _DIGITS[place]
    return key if key in _LATIN else _LETTERS.get(place, key)


class Devices:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._held: set[int] = set()
        self._swiping_until = float("-inf")
        self._dropped_lines: list[str] | None = None
        """None unless a drop is under way."""

    def translate(self, events: list[Event], now: float) -> Iterator[Event]:
        for event in self._with_whole_texts(events):
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                event = Event(event.type, {**event.dict, "key": _plain_key(event)})
            if self._is_unwanted_repeat(event) or self._belongs_to_the_system(event):
                continue
            if event.type == pygame.MOUSEWHEEL:
                yield Event(event.type, {**event.dict, "notches": self._notches(event, now)})
            elif getattr(event, "button", None) not in _SIDE_BUTTONS:
                yield event
            elif event.type == pygame.MOUSEBUTTONDOWN:
                yield _SIDE_BUTTONS[event.button].as_event()

    def _with_whole_texts(self, events: list[Event]) -> Iterator[Event]:
        """X11 drops a text one line at a time."""
        for event in events:
            if event.type == pygame.DROPBEGIN:
                self._dropped_lines = []
            elif event.type == pygame.DROPTEXT and self._dropped_lines is not None:
                self._dropped_lines.append(event.text)
            elif event.type == pygame.DROPCOMPLETE:
                lines, self._dropped_lines = self._dropped_lines, None
                if lines:
                    yield Event(pygame.DROPTEXT, text="\n".join(lines))
            else:
                yield event

    def _is_unwanted_repeat(self, event: Event) -> bool:
        """A held arrow or undo repeats, but not a held F2 or Enter."""
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.KEYDOWN:
            if event.key in self._held and event.key not in _REPEATING:
                return True
            self._held.add(event.key)
        return False

    def _belongs_to_the_system(self, event: Event) -> bool:
        """macOS acts on its full-screen key itself, unless the game has filled the screen."""
        is_mac_key = native.SYSTEM == "darwin" and event.type == pygame.KEYDOWN
        return is_mac_key and keys.full_screen().matches(event) and not self._display.full_screen

    def _notches(self, event: Event, now: float) -> float:
        amount = float(getattr(event, "precise_y", event.y))
        # A swipe can hit on a whole number too.
        if native.SYSTEM == "darwin" and (amount % 1 or now < self._swiping_until):
            self._swiping_until = now + _SWIPE_SECONDS
            return amount * _TRACKPAD_POINTS * self._display.density / self._display.scale / NOTCH
        return amount


@cache
def double_click_seconds() -> float:
    """The system's setting, if the player made it quicker than it came or slower than ours."""
    if native.SYSTEM in ("win32", "darwin"):
        setting, untouched = native.double_click_setting(), 0.5
    else:
        setting, untouched = _desktop_setting(), 0.4
    if not setting or untouched <= setting <= _PATIENT_SECONDS:
        return _PATIENT_SECONDS
    return min(setting, _LONGEST_SECONDS)


def _desktop_setting() -> float | None:
    if "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        subprocess = import_module("subprocess")  # Too slow to load at every start.
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            return (
                int(subprocess.check_output(_GNOME, stderr=subprocess.DEVNULL, timeout=0.2)) / 1000
            )
    for name, pattern in _FILES.items():
        with suppress(OSError):
            text = (platformdirs.user_config_path() / name).read_text("utf-8", "replace")
            if found := re.search(pattern, text, re.MULTILINE):
                return int(found[1]) / 1000
    return None
