"""Choosing a file or a folder, without a terminal."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pygame
from pygame import Event, FRect

from freecell.languages.formats import short_date
from freecell.languages.wording import phrase, tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button, button, button_row
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top, placeholder
from freecell.ui.toolkit.widgets.scroll import RowList
from freecell.ui.toolkit.widgets.text_field import TextField


class _Entry(NamedTuple):
    path: Path
    is_folder: bool
    changed: float


class FileDialog(Dialog):
    width = 600.0

    def __init__(
        self,
        stage: Stage,
        title: str,
        folder: Path,
        choose: Callable[[Path], object],
        explain: Callable[[OSError], str],
        suffixes: tuple[str, ...],
    ) -> None:
        """With no `suffixes`, a folder is chosen."""
        super().__init__(stage)
        self._explain = explain
        self.title = title
        self._choose, self._suffixes, self._wants_folder = choose, suffixes, not suffixes
        self._rows = RowList("files", tr("Files"), lambda row: self._open(self._entries[row].path))
        places = {
            phrase("Home##a folder"): Path.home(),
            phrase("Desktop##a folder"): platformdirs.user_desktop_path(),
            phrase("Documents"): platformdirs.user_documents_path(),
            phrase("Downloads"): platformdirs.user_downloads_path(),
        }
        self._places = {name: path for name, path in places.items() if os.path.isdir(path)}
        self._enter(folder)
        self.form.focus = self._rows.key

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        height = min(420, canvas.rect.height - 150)
        top, rest = cut_top(FRect(rect.topleft, (rect.width, height)), CONTROL_HEIGHT, GAP)
        up, field = cut_left(top, CONTROL_HEIGHT + 2, GAP)
        parent = partial(self._enter, self._folder.parent)
        button(canvas, up, Button("up", tr("Up one folder"), parent, icon="up", icon_only=True))
        self._field.draw(canvas, field, BODY)
        places, rest = cut_top(rest, CONTROL_HEIGHT, GAP)
        shortcuts = [
            Button(f"place.{number}", tr(name), partial(self._enter, path), "quiet", "folder")
            for number, (name, path) in enumerate(self._places.items())
        ]
        button_row(canvas, places.x, places.centery, shortcuts, 2)
        canvas.rule(rest.x, rest.right, rest.y - GAP / 2)
        self._rows.draw(canvas, rest, self._draw_row, self._describe)
        if not self._entries:
            nothing = (
                tr("No folders here.") if self._wants_folder else tr("Nothing here can be opened.")
            )
            placeholder(canvas, rest, self._fault or nothing)
        return height

    def buttons(self) -> list[Button]:
        action = self._confirm if self._entries or self._typed else None
        if self._wants_folder:
            folder = self._wanted_folder
            label = tr("Use “{name}”", name=(folder.name or str(folder))[:24])
            use = Button("use", label, self._use_folder, "primary")
            return [self.cancel_button(), Button("open", tr("Open"), action), use]
        return [self.cancel_button(), Button("open", tr("Open"), action, "primary")]

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            self._enter(self._folder.parent)
        else:
            super().handle(event)

    @property
    def _typed(self) -> Path | None:
        text = os.path.expanduser(self._field.text.strip().strip("\"'"))
        return self._folder / text if text and text != str(self._folder) else None

    @property
    def _wanted_folder(self) -> Path:
        picked = self._entries[self._rows.selected].path if self._rows.has_picked else None
        return self._typed or picked or self._folder

    def _confirm(self) -> None:
        self._open(self._typed or self._entries[self._rows.selected].path)

    def _use_folder(self) -> None:
        self.close()
        self._choose(self._wanted_folder)

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):
            self._enter(path)
        else:
            self.close()
            self._choose(path)

    def _enter(self, folder: Path) -> None:
        self._folder, self._fault = folder, ""
        self._field = TextField("path", tr("Folder or file"), str(folder), longest=999)
        self._entries: list[_Entry] = []
        try:
            self._entries = _list(folder, self._suffixes)
        except OSError as error:
            self._fault = self._explain(error)
        self._rows.restart(len(self._entries))

    def _describe(self, row: int) -> str:
        path, is_folder, _ = self._entries[row]
        if is_folder:
            return tr("{name}, folder", name=path.name)
        return tr("{name}, file", name=path.name)

    def _draw_row(self, canvas: Canvas, rect: FRect, row: int) -> None:
        theme, (path, is_folder, changed) = canvas.theme, self._entries[row]
        icon, colour = ("folder", theme.muted) if is_folder else ("file", theme.accent)
        canvas.icon(icon, (rect.x + 18, rect.centery), colour, 18)
        name, day = cut_left(rect.inflate(-72, 0), rect.width - 140)
        canvas.text(path.name, name)
        if not is_folder:
            with suppress(ValueError, OSError, OverflowError):
                text = short_date(date.fromtimestamp(changed))
                canvas.text(text, day.inflate(24, 0).move(14, 0), CAPTION, theme.muted, "right")


def _list(folder: Path, suffixes: tuple[str, ...]) -> list[_Entry]:
    """The files, the newest first, and then folders by name."""
    entries = []
    for item in os.scandir(folder):
        with suppress(OSError):
            if item.name.startswith("."):
                continue
            if item.is_dir():
                entries.append(_Entry(Path(item), True, 0))
            elif item.is_file() and item.name.lower().endswith(suffixes):
                entries.append(_Entry(Path(item), False, item.stat().st_mtime))
    return sorted(entries, key=lambda e: (e.is_folder, -e.changed, e.path.name.casefold()))
