"""Shows how the set-up is going: in the terminal, and after a double-click in a small window."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
TITLE = "FreeCell"
TK_WINDOW = os.path.join(os.path.dirname(__file__), "tk_window.py")
_ERROR_ICON = 0x10


class Progress:
    def __init__(self, *, perhaps_clicked: bool) -> None:
        streams = (sys.stdout, sys.stderr)
        self._in_terminal = any(stream and stream.isatty() for stream in streams)
        self._perhaps_clicked = perhaps_clicked
        self._window: subprocess.Popen[bytes] | None = None
        self._line_is_open = False

    def __enter__(self) -> None:
        if self._perhaps_clicked and not self._in_terminal:
            self._window = _open_window("progress", "Setting up FreeCell. This takes a minute.")

    def __exit__(self, *_: object) -> None:
        self._end_line()
        if self._window:
            self._window.terminate()
            self._window.communicate()

    def say(self, text: str) -> None:
        self._end_line()
        _write(f"{text}\n")

    def step(self, text: str) -> None:
        self._end_line()
        _write(f"  {text} ")
        self._line_is_open = True
        if self._window and self._window.stdin:
            # The player may have closed the window.
            with suppress(OSError):
                self._window.stdin.write(f"# Setting up FreeCell. {text}...\n".encode())

    def tick(self) -> None:
        if self._line_is_open:
            _write(".")

    def fail(self, text: str) -> None:
        self.say(text)
        if self._perhaps_clicked and sys.platform == "win32":
            # The console of a double-click closes before anyone can read it.
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, text, TITLE, _ERROR_ICON)
        elif self._perhaps_clicked and not self._in_terminal:
            _open_window("error", text)

    def _end_line(self) -> None:
        if self._line_is_open:
            self._line_is_open = False
            _write("\n")


def _write(text: str) -> None:
    if sys.stderr:
        print(text, end="", file=sys.stderr, flush=True)


def _open_window(kind: str, text: str) -> subprocess.Popen[bytes] | None:
    """Through the first program that is there. pygame cannot serve, since it may not be."""
    is_named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not is_named:
        return None
    is_error = kind == "error"
    zenity_options = ["--no-markup"] if is_error else ["--pulsate", "--no-cancel"]
    commands = [
        ["zenity", f"--{kind}", *zenity_options, "--width=460", "--title", TITLE, "--text", text],
        ["kdialog", "--title", TITLE, "--error" if is_error else "--msgbox", text],
        ["notify-send", TITLE, text],
        ["xmessage", "-center", "-title", TITLE, text],
    ]
    with suppress(ImportError):
        import_module("tkinter")
        commands.insert(1, [sys.executable, TK_WINDOW, kind, text])
    for command in commands:
        if shutil.which(command[0]):
            nowhere = subprocess.DEVNULL
            return subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere
            )
    return None
