"""Every call that goes around pygame: to SDL itself, to its mixer, and to the system.

Each has a fallback, so the game runs where a library or a function cannot be found.
"""

import os
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ctypes import CDLL, CFUNCTYPE, c_char, c_char_p, c_double, c_int, c_void_p, cast, string_at
from functools import cache
from importlib import import_module
from math import ceil
from pathlib import Path

import pygame
from pygame import Event, Rect, Window

SYSTEM = sys.platform
WOKEN = pygame.VIDEOEXPOSE
"""The event that `wake` sends. SDL never sends it, and pygame expects it to carry nothing."""

_MISSING = (ImportError, OSError, AttributeError)
# With any other driver SDL's wait polls every millisecond, as `pygame.event.wait` always does.
_BLOCKING_DRIVERS = ("x11", "wayland", "windows", "cocoa")
_POLL_SECONDS = 1 / 16
_INIT_VIDEO = 0x20
_EVENT_BYTES, _ADD_EVENT, _PEEK_EVENT = 56, 0, 1
_DROP_FILE, _DROP_TEXT = 0x1000, 0x1001
_WINDOW_EVENT, _EXPOSED, _RESIZED = 0x200, 3, 5
_Watch = CFUNCTYPE(c_int, c_void_p, c_void_p)
_TASKBAR_HEIGHT = 48
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def _library(windows_name: str, module: str) -> CDLL:
    """The copy that pygame uses. Windows finds it by name; elsewhere a module leads to it."""
    path = str(import_module(module).__file__)
    return CDLL(windows_name if sys.platform == "win32" else path)


@cache
def _sdl() -> CDLL | None:
    with suppress(*_MISSING):
        sdl = _library("SDL2.dll", "pygame.display")
        sdl.SDL_GetWindowFromID.restype = c_void_p
        # SDL 3 lacks this function, and lays out its events differently.
        return sdl if sdl.SDL_DelEventWatch else None
    return None


def open_video() -> None:
    """What `pygame.display.init` would do first, but other threads run meanwhile."""
    if sdl := _sdl():
        sdl.SDL_InitSubSystem(_INIT_VIDEO)


def wait_for_events(seconds: float, repaint: Callable[[], None] | None = None) -> list[Event]:
    """Returns as soon as there are any.

    Windows and macOS do not return while the window is being resized, so they call `repaint`.
    """
    sdl = _sdl()
    if sdl is None:
        return _poll(seconds)
    if seconds > 0 and pygame.display.get_driver() not in _BLOCKING_DRIVERS:
        return _poll(seconds)
    with _watching(sdl, repaint if SYSTEM in ("win32", "darwin") else None):
        if seconds > 0:
            # With no event to fill in, SDL leaves it in the queue for pygame.
            sdl.SDL_WaitEventTimeout(None, ceil(seconds * 1000))
        else:
            sdl.SDL_PumpEvents()
    return _take_events()


def wake() -> None:
    """End the wait, from any thread."""
    if sdl := _sdl():
        event = struct.pack("I", WOKEN).ljust(_EVENT_BYTES, b"\0")
        sdl.SDL_PeepEvents(event, 1, _ADD_EVENT, 0, 0)
    else:
        with suppress(pygame.error):
            pygame.event.post(Event(WOKEN))


def _poll(seconds: float) -> list[Event]:
    deadline = time.perf_counter() + seconds
    while not (events := events_so_far()) and (left := deadline - time.perf_counter()) > 0:
        time.sleep(min(left, _POLL_SECONDS))
    return events


def events_so_far() -> list[Event]:
    pygame.event.pump()
    return _take_events()


def _take_events() -> list[Event]:
    """If anything dropped is not UTF-8, pygame raises an error and loses the whole queue."""
    dropped = _take_dropped_bytes()
    events = pygame.event.get(pump=False)
    for event in events if dropped else ():
        if event.type == pygame.DROPFILE and not event.file:
            event.file = os.fsdecode(dropped.pop(0))
        elif event.type == pygame.DROPTEXT and not event.text:
            event.text = dropped.pop(0).decode(errors="replace")
    return events


def _take_dropped_bytes() -> list[bytes]:
    """Each name or text in SDL's queue. Its event keeps its place there, with an empty string."""
    sdl = _sdl()
    count = sdl.SDL_PeepEvents(None, 0, _PEEK_EVENT, _DROP_FILE, _DROP_TEXT) if sdl else 0
    if sdl is None or count <= 0:
        return []
    queue, dropped = (c_char * (count * _EVENT_BYTES))(), []
    sdl.SDL_PeepEvents(queue, count, _PEEK_EVENT, _DROP_FILE, _DROP_TEXT)
    for start in range(0, len(queue), _EVENT_BYTES):
        [address] = struct.unpack_from("8xP", queue, start)
        dropped.append(string_at(address))
        c_char.from_address(address).value = b"\0"
    return dropped


@contextmanager
def _watching(sdl: CDLL, repaint: Callable[[], None] | None) -> Iterator[None]:
    """Only around a call that lets go of the interpreter's lock.

    SDL holds a lock of its own while it calls a watch. If the audio thread held that and wanted
    the interpreter's, while pygame held the interpreter's and wanted that, both would hang.
    """
    if repaint is None:
        yield
        return
    errors: list[BaseException] = []
    is_painting = False

    def watch(_: int, event: int) -> int:
        nonlocal is_painting
        kind, what = struct.unpack("I8xB", string_at(event, 13))
        if kind == _WINDOW_EVENT and what in (_EXPOSED, _RESIZED) and not (is_painting or errors):
            is_painting = True
            try:
                repaint()
            except BaseException as error:  # It cannot pass through SDL, so it is raised later.
                errors.append(error)
            is_painting = False
        return 0

    callback = _Watch(watch)
    sdl.SDL_AddEventWatch(callback, None)
    try:
        yield
    finally:
        sdl.SDL_DelEventWatch(callback, None)
    if errors:
        raise errors[0]


def show_part(window: Window, part: Rect) -> None:
    """pygame can only send the whole of a window to the screen."""
    if sdl := _sdl():
        box = (c_int * 4)(*part.clip(window.get_surface().get_rect()))
        handle = c_void_p(sdl.SDL_GetWindowFromID(window.id))
        if sdl.SDL_UpdateWindowSurfaceRects(handle, box, 1) == 0:
            return
    window.flip()


def usable_areas() -> list[Rect]:
    """Each monitor without its taskbar, menu bar or Dock. The first is the main one."""
    sizes, sdl, box = pygame.display.get_desktop_sizes(), _sdl(), (c_int * 4)()
    areas = [
        Rect(*box)
        for index in range(len(sizes))
        if sdl and sdl.SDL_GetDisplayUsableBounds(index, box) == 0
    ]
    return areas or [Rect(0, 0, sizes[0][0], sizes[0][1] - _TASKBAR_HEIGHT)]


def double_click_setting() -> float | None:
    """In seconds, on Windows and macOS."""
    with suppress(*_MISSING):
        if SYSTEM == "win32":
            return int(CDLL("user32").GetDoubleClickTime()) / 1000
        if SYSTEM == "darwin":
            objc = CDLL("/usr/lib/libobjc.A.dylib")
            for function in (objc.objc_getClass, objc.sel_registerName):
                function.restype, function.argtypes = c_void_p, (c_char_p,)
            send = cast(objc.objc_msgSend, CFUNCTYPE(c_double, c_void_p, c_void_p))
            selector = objc.sel_registerName(b"doubleClickInterval")
            return float(send(objc.objc_getClass(b"NSEvent"), selector)) or None
    return None


def unmap_blocks_from(size: int) -> None:
    """Have glibc return a block of this size to the system as soon as it is freed."""
    _call_glibc("mallopt", _M_MMAP_THRESHOLD, size)
    _call_glibc("mallopt", _M_TRIM_THRESHOLD, 2 * size)


def share_one_heap() -> None:
    """Otherwise each thread that starts later has its own, with its own unused room."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def trim_heap() -> None:
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(*_MISSING):
            getattr(CDLL(None), name)(*arguments)


class AudioDevice:
    """SDL's mixer, for the one thread that makes this. Without the library it never opens.

    `pygame.mixer` holds the interpreter's lock while a device opens, which can take seconds.
    """

    _SDL_INIT_AUDIO = 0x10
    _SIGNED_16_BIT = 0x8010
    _BUFFER_FRAMES = 512
    _FULL_VOLUME = 128
    _ANY_CHANNEL = -1

    def __init__(self) -> None:
        self.is_open = self._is_loaded = False
        self._chunks: dict[Path, int] = {}
        with suppress(*_MISSING):
            self._load()
            self._is_loaded = True

    def open(self, sample_rate: int) -> None:
        if self._is_loaded and self._sdl.SDL_InitSubSystem(self._SDL_INIT_AUDIO) == 0:
            wanted = (sample_rate, self._SIGNED_16_BIT, 2, self._BUFFER_FRAMES)
            self.is_open = self._mixer.Mix_OpenAudio(*wanted) == 0
            if not self.is_open:
                self._sdl.SDL_QuitSubSystem(self._SDL_INIT_AUDIO)

    def play(self, path: Path, volume: float) -> None:
        if path not in self._chunks:
            file = self._sdl.SDL_RWFromFile(bytes(path), b"rb")
            self._chunks[path] = self._mixer.Mix_LoadWAV_RW(file, 1)
        self._mixer.Mix_Volume(self._ANY_CHANNEL, max(1, round(volume * self._FULL_VOLUME)))
        self._mixer.Mix_PlayChannelTimed(self._ANY_CHANNEL, self._chunks[path], 0, -1)

    def close(self) -> None:
        if self.is_open:
            while self._chunks:
                self._mixer.Mix_FreeChunk(self._chunks.popitem()[1])
            self._mixer.Mix_CloseAudio()
            self._sdl.SDL_QuitSubSystem(self._SDL_INIT_AUDIO)
            self.is_open = False

    def _load(self) -> None:
        self._sdl = _library("SDL2.dll", "pygame.mixer")
        self._mixer = _library("SDL2_mixer.dll", "pygame.mixer")
        self._sdl.SDL_RWFromFile.restype = c_void_p
        self._mixer.Mix_LoadWAV_RW.restype = c_void_p
        self._mixer.Mix_LoadWAV_RW.argtypes = (c_void_p, c_int)
        self._mixer.Mix_PlayChannelTimed.argtypes = (c_int, c_void_p, c_int, c_int)
        self._mixer.Mix_FreeChunk.argtypes = (c_void_p,)
        if sys.platform == "linux":
            # ALSA prints its failures unless this thread has a handler. SDL may use either copy.
            self._ignore = CFUNCTYPE(None)(lambda: None)
            for alsa in (self._mixer._name, "libasound.so.2"):
                with suppress(*_MISSING):
                    CDLL(alsa).snd_lib_error_set_local(self._ignore)
