"""Choosing a file or a folder."""

from pathlib import Path

from freecell.history import folders
from freecell.history.errors import reason
from freecell.ui.screens.requests import ChooseFile
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.file_dialog import FileDialog
from freecell.ui.toolkit.screen import Screen


def build(request: ChooseFile, window: Window, play: Play, records: Records) -> Screen:
    title, choose, wants_folder = request
    folder = Path.home() if wants_folder else folders.export_folder()
    return FileDialog(window.stage, title, folder, choose, reason, wants_folder=wants_folder)
