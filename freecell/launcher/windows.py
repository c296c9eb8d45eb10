"""A Start-menu shortcut, which the Windows shell writes through its COM interfaces.

WScript.Shell would be shorter, but it loses characters outside the system's code page.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from ctypes import byref, c_int, c_void_p, c_wchar_p
from pathlib import Path
from typing import Any
from uuid import UUID

from freecell.languages.wording import Noun
from freecell.launcher.program import icon, own_folder

PLACE = Noun("the Start menu")

_SHELL_LINK_CLASS = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS = 1
# Places in the method tables of IUnknown, IShellLinkW and IPersistFile.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_WORKING_DIRECTORY, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 9, 11, 17, 20
_SAVE = 6


def entry() -> Path:
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    return roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs" / "FreeCell.lnk"


def files(command: list[str]) -> dict[Path, bytes]:
    icon_path = own_folder() / "launcher.ico"
    with tempfile.TemporaryDirectory() as scratch:
        shortcut = Path(scratch, entry().name)
        _save_shortcut(shortcut, command[0], subprocess.list2cmdline(command[1:]), icon_path)
        return {icon_path: icon(".ico"), entry(): shortcut.read_bytes()}


def _save_shortcut(path: Path, program: str, arguments: str, icon: Path) -> None:
    """Raises OSError if the shell refuses."""
    if sys.platform != "win32":
        raise OSError("only Windows has shortcuts")

    def call(interface: c_void_p, method: int, *values: Any) -> None:
        prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *map(type, values))
        prototype(method, "method")(interface, *values)

    ole = ctypes.OleDLL("ole32")
    link, file = c_void_p(), c_void_p()
    with ExitStack() as cleanup:
        # This fails if SDL has started COM in another mode, which serves as well.
        with suppress(OSError):
            ole.CoInitialize(None)
            cleanup.callback(ctypes.WinDLL("ole32").CoUninitialize)
        ole.CoCreateInstance(_SHELL_LINK_CLASS, None, _IN_PROCESS, _SHELL_LINK, byref(link))
        cleanup.callback(call, link, _RELEASE)
        call(link, _SET_PATH, c_wchar_p(program))
        call(link, _SET_ARGUMENTS, c_wchar_p(arguments))
        call(link, _SET_WORKING_DIRECTORY, c_wchar_p(str(Path.home())))
        call(link, _SET_ICON, c_wchar_p(str(icon)), c_int(0))
        call(link, _QUERY_INTERFACE, ctypes.c_char_p(_PERSIST_FILE), ctypes.pointer(file))
        cleanup.callback(call, file, _RELEASE)
        call(file, _SAVE, c_wchar_p(str(path)), c_int(True))
