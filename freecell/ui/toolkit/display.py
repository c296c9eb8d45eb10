"""The operating system's window: opening it, its size and place, and its pixels."""

import os
import sys
from math import prod

import pygame
from pygame import Event, FRect, Rect, Surface

from freecell.ui.toolkit import native
from freecell.ui.toolkit.icons import render_app_icon

SMALLEST_WINDOW = (640, 480)
NOWHERE = -32768
"""A coordinate that is on no monitor."""

_DESKTOP_MANNERS = {
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_TOUCH_MOUSE_EVENTS": "1",
    "SDL_IME_SHOW_UI": "1",
}
# Beyond this size the interface grows with the window, as the cards do.
_COMFORTABLE = (1440, 860)
# Room for the window's frame, whose size is not known until it is open.
_TITLE_BAR, _BORDER = 32, 8


class NoDisplayError(Exception):
    pass


def start_video() -> None:
    for name, value in _DESKTOP_MANNERS.items():
        os.environ.setdefault(name, value)
    headless = not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    asked_for = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and headless and not asked_for:
        raise NoDisplayError("no display to open the window on: DISPLAY is not set")
    # Without this, probing for Wayland prints a complaint of its own.
    if sys.platform == "linux" and not asked_for and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ["SDL_VIDEODRIVER"] = "x11"
    if not pygame.display.get_init():
        native.open_video()
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"no display to open the window on: {error}") from None
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and not asked_for:
        raise NoDisplayError("no display to open the window on")
    if driver == "x11":
        # Showing a frame takes 17 ms through software OpenGL; the hint would break Wayland.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _opening_place(position: tuple[int, int], size: tuple[int, int], areas: list[Rect]) -> Rect:
    """Wholly on one monitor, with its title bar in reach.

    That is the monitor where most of it was, or else the middle of the first that can hold it.
    """
    before = Rect(position, size)
    area = max(areas, key=lambda each: prod(each.clip(before).size))
    if not (is_known := area.colliderect(before)):
        area = next((each for each in areas if each.w >= size[0] and each.h >= size[1]), areas[0])
    room = Rect(area.x, area.y + _TITLE_BAR, area.w, area.h - _TITLE_BAR - _BORDER)
    room.inflate_ip(-2 * _BORDER, 0)
    # A small screen has nothing to spare.
    height = size[1] or max(_COMFORTABLE[1], round(area.h * 0.85))
    width = size[0] or max(_COMFORTABLE[0], round(height * 1.5))
    width, height = max(width, SMALLEST_WINDOW[0]), max(height, SMALLEST_WINDOW[1])
    place = Rect(0, 0, min(width, room.w), min(height, room.h))
    place.center = before.center if is_known else room.center
    place.clamp_ip(room)
    place.topleft = max(place.x, room.x), max(place.y, room.y)
    return place


class Display:
    def __init__(
        self,
        size: tuple[int, int],
        position: tuple[int, int] = (NOWHERE, NOWHERE),
        *,
        maximised: bool,
        full_screen: bool,
    ) -> None:
        """A size of zeros is chosen to suit the desktop."""
        start_video()
        driver = pygame.display.get_driver()
        self._is_on_wayland = driver == "wayland"
        place = _opening_place(position, size, native.usable_areas())
        # X11 puts the frame there, and not the window inside it.
        corner = place.x, place.y - _TITLE_BAR * (driver == "x11")
        self.window = pygame.Window(
            "FreeCell", place.size, corner, resizable=True, allow_high_dpi=True
        )
        if driver == "x11":
            # Now SDL knows the frame. A guess at it would shift the window at every start.
            self.window.position = place.topleft
        # On a screen that is smaller still, everything is drawn smaller.
        self.window.minimum_size = (
            min(SMALLEST_WINDOW[0], place.w),
            min(SMALLEST_WINDOW[1], place.h),
        )
        self.windowed_size = self.window.size
        # Wayland neither tells a window where it is nor lets it choose.
        self.windowed_position = position if self._is_on_wayland else place.topleft
        self.maximised = maximised
        self.full_screen = False
        self.interface_size = 100
        if maximised:
            self.window.maximize()
        self.set_full_screen(full_screen)
        # macOS shows this picture in the Dock and the switcher.
        self.window.set_icon(render_app_icon(512 if native.SYSTEM == "darwin" else 64))
        self._typing_at: Rect | None = None
        pygame.key.stop_text_input()
        pygame.key.set_repeat(350, 45)

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels for each of the points in which the system reports the mouse."""
        return self.surface.width / self.window.size[0]

    @property
    def scale(self) -> float:
        """Pixels for each layout unit."""
        width, height = self.surface.size
        natural = max(self.density, min(width / _COMFORTABLE[0], height / _COMFORTABLE[1]))
        # Steps keep fonts from being remade at every pixel of a resize.
        wanted = round(natural * self.interface_size / 5) / 20
        return max(0.5, min(wanted, width / SMALLEST_WINDOW[0], height / SMALLEST_WINDOW[1]))

    def set_full_screen(self, wanted: bool) -> None:
        if wanted == self.full_screen:
            return
        self.full_screen = wanted
        # Going straight back to maximised, SDL gives Wayland a wrong size and is disconnected.
        goes_by_way_of_restored = self._is_on_wayland and self.maximised
        if wanted:
            if goes_by_way_of_restored:
                self.window.restore()
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
            if goes_by_way_of_restored:
                self.window.maximize()

    def type_at(self, field: FRect | None) -> None:
        """With no field to type in, an input method must not swallow the keys that play."""
        points = self.scale / self.density
        place = None if field is None else Rect([side * points for side in field])
        if place == self._typing_at:
            return
        if place is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect(place)
            if self._typing_at is None:
                pygame.key.start_text_input()
        self._typing_at = place

    def observe(self, events: list[Event]) -> None:
        """Keep the size and place to reopen at, which are never those of a maximised window."""
        if self.full_screen:
            return
        kinds = [event.type for event in events]
        for kind in kinds:
            if kind in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
                self.maximised = kind == pygame.WINDOWMAXIMIZED
        if not self.maximised and {pygame.WINDOWSIZECHANGED, pygame.WINDOWMOVED} & set(kinds):
            self._keep_place()

    def _keep_place(self) -> None:
        """macOS's green button fills the screen without a word to SDL."""
        width, height = size = self.window.size
        monitors = zip(pygame.display.get_desktop_sizes(), native.usable_areas(), strict=False)
        fills = (width == whole[0] and height >= usable.height for whole, usable in monitors)
        if not (native.SYSTEM == "darwin" and any(fills)):
            self.windowed_size = size
            if not self._is_on_wayland:
                self.windowed_position = self.window.position
