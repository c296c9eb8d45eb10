"""The desktop shows our icon only on a window whose class its menu entry names."""

import os
import shutil
import sys

import pytest

from freecell.launcher import linux
from tests.window.desktop import TOOLS, RealWindow, x_display

if not os.environ.get("CI") and not all(map(shutil.which, TOOLS)):
    pytest.skip(f"needs {', '.join(TOOLS)}", allow_module_level=True)


def test_the_menu_entry_names_the_class_of_the_window(data_dir):
    command = [sys.executable, "-m", "freecell.cli.windowed"]
    with x_display() as display:
        window = RealWindow(display, data_dir, command=command)
        try:
            matching = window.xdotool("search", "--class", "^freecell$").split()
        finally:
            window.kill()
    assert int(window.id, 16) in map(int, matching)
    assert b"\nStartupWMClass=freecell\n" in linux.files(command)[linux.entry()]
