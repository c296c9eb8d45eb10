"""Choosing a file or a folder."""

from pathlib import Path

from freecell.history import folders
from freecell.history.errors import reason
from freecell.ui.screens.requests import ChooseFile
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.file_dialog import FileDialog
from freecell.ui.toolkit.screen import Screen

_GAME_FILES = (
    *(".csv", ".tsv", ".txt", ".dat", ".board", ".sol", ".sqlite", ".xlsx", ".xlsm", ".xls"),
    *(".ods", ".reg", ".kpat", ".pso", "kpatrc", "aisleriot"),
)


def build(request: ChooseFile, window: Window, play: Play, records: Records) -> Screen:
    title, choose, wants_folder, suffixes, start = request
    folder = start or (Path.home() if wants_folder else folders.export_folder())
    listed = () if wants_folder else suffixes or _GAME_FILES
    return FileDialog(window.stage, title, folder, choose, reason, listed)
