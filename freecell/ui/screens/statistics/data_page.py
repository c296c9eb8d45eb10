"""The fourth page: history in and out, old totals, backups and reset."""

from contextlib import closing
from datetime import date
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from freecell.exchange.other_programs import find_records
from freecell.history import edits, queries
from freecell.history.records import Import
from freecell.history.store import Store
from freecell.history.syncing import AutoSync
from freecell.languages.formats import long_date
from freecell.languages.wording import tr, trn
from freecell.rules import STANDARD, Rules
from freecell.stats.figures import Figures
from freecell.ui.screens.names import choose_where_to_export, import_size, side_by_side
from freecell.ui.screens.requests import (
    ChooseFile,
    EditPastDeals,
    EditTotals,
    Go,
    ImportFile,
    Open,
    RemoveImport,
    Request,
    UndoReset,
)
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.task import Task
from freecell.ui.toolkit.theme import BODY, PAD
from freecell.ui.toolkit.widgets.buttons import ActionRow, Button, action_row
from freecell.ui.toolkit.widgets.panels import SIDE_BY_SIDE, SPACE, cut_top, grid, tile

Unimported = dict[str, tuple[Path, int]]
"""Each program's file, and the games that it would add."""


class Offers:
    def __init__(self, folder: Path, go: Go) -> None:
        self._folder, self._go = folder, go
        self._found: Unimported = {}
        self._search: Task[Unimported] | None = None

    def look(self) -> None:
        if find_records():
            self._search = Task(self._count)

    def _count(self) -> Unimported:
        """It runs in a thread, so it has a store of its own."""
        with closing(Store(self._folder)) as store:
            # The readers are slow to load, and few players have such records.
            found: Unimported = import_module("freecell.exchange.importing").unimported_records(
                store
            )
        return found

    def update(self) -> bool:
        """Returns whether the search has just ended."""
        if self._search is None or self._search.is_alive():
            return False
        self._found, self._search = self._search.result(), None
        return True

    def rows(self) -> list[ActionRow]:
        return [
            ActionRow(
                trn(
                    "{program} has {count} game of FreeCell to bring in",
                    "{program} has {count} games of FreeCell to bring in",
                    games,
                    program=program,
                ),
                str(path),
                Button(program, tr("Bring in"), partial(self._go, ImportFile(path)), "primary"),
            )
            for program, (path, games) in self._found.items()
        ]


_ROW_HEIGHT = 52


class _Group(NamedTuple):
    title: str
    icon: str
    about: str
    rows: list[ActionRow]


class DataPage:
    def __init__(self, store: Store, sync: AutoSync, offers: Offers, go: Go) -> None:
        self._store, self._sync, self._offers, self._go = store, sync, offers, go

    def show(self, figures: Figures) -> None:
        store = self._store
        self._totals, self._games = queries.totals(store), queries.size(store)
        self._rules = figures.selection.rules or STANDARD
        self._imports, self._resets = edits.imports(store), edits.resets(store)
        self._has_rows = queries.has_rows(store)

    def draw(self, canvas: Canvas, rect: FRect) -> float:
        """Returns the height used."""
        first, second = (
            [self._import(), self._old_totals()],
            [self._syncing(), self._export(), self._keeping()],
        )
        stacks = [first, second] if rect.width >= SIDE_BY_SIDE else [first + second]
        bottom = rect.y
        for place, sections in zip(grid(rect, len(stacks), 0, len(stacks)), stacks, strict=True):
            for section in sections:
                place.y += _draw_section(canvas, place, section) + SPACE
            bottom = max(bottom, place.y - SPACE)
        return bottom - rect.y

    def _ask(self, request: Request) -> Action:
        return partial(self._go, request)

    def _import(self) -> _Group:
        choose = ChooseFile(tr("Choose a file to import"), lambda path: self._go(ImportFile(path)))
        about = tr(
            "Add an export from another computer, a sheet of your own (CSV, Excel or .ods), "
            "or the record of KPatience, Aisleriot, PySolFC or Windows XP."
        )
        button = Button("import", tr("Choose a file…"), self._ask(choose))
        row = ActionRow(tr("Import a file"), tr("Or drop it on this window"), button)
        return _Group(
            tr("Import"),
            "import",
            about,
            [row, *self._offers.rows(), *map(self._past_import, self._imports)],
        )

    def _past_import(self, past: Import) -> ActionRow:
        day = long_date(date.fromtimestamp(past.at)) if past.at else ""
        remove = Button(f"import.{past.id}", tr("Remove…"), self._ask(RemoveImport(past)))
        return ActionRow(past.name, side_by_side(day, import_size(past)), remove)

    def _syncing(self) -> _Group:
        folder, about = self._sync.folder, tr("Keep one history on all your computers.")
        button = Button("sync", tr("Change…") if folder else tr("Set up…"), self._ask(Open.SYNC))
        row = (
            ActionRow(folder.name, str(folder), button)
            if folder
            else ActionRow(tr("Sync is off."), "", button)
        )
        return _Group(
            tr("Sync"), "sync", " ".join(self._sync.sentences) if folder else about, [row]
        )

    def _export(self) -> _Group:
        button = Button(
            "export",
            tr("Export"),
            partial(choose_where_to_export, self._go) if self._has_rows else None,
        )
        about = tr(
            "One CSV file with every game and its moves, for a spreadsheet or another computer."
        )
        games = trn("{count} game", "{count} games", self._games)
        return _Group(
            tr("Export"), "export", about, [ActionRow(tr("Export your history"), games, button)]
        )

    def _old_totals(self) -> _Group:
        rows = [
            ActionRow(
                totals.source,
                side_by_side(
                    tr("{won} won of {played}", won=totals.won, played=totals.played),
                    ""
                    if totals.rules_key == STANDARD.key
                    else Rules.from_key(totals.rules_key).title,
                ),
                Button(f"totals.{totals.id}", tr("Change…"), self._ask(EditTotals(totals.id))),
            )
            for totals in self._totals
            if totals.id
        ]
        add = Button("totals", tr("Add totals…"), self._ask(EditTotals(rules=self._rules)))
        about = tr(
            "Totals without dates count in your lifetime figures, and stay out of the charts."
        )
        rows.append(ActionRow(tr("Type in a record from any other game"), "", add))
        deals = Button("past", tr("Add deals…"), self._ask(EditPastDeals(self._rules)))
        rows.append(ActionRow(tr("Type in the deals that you have won"), tr("For the map"), deals))
        return _Group(tr("Old totals"), "plus", about, rows)

    def _keeping(self) -> _Group:
        rows = [
            ActionRow(
                trn(
                    "{count} game, {date}",
                    "{count} games, {date}",
                    each.games,
                    date=long_date(date.fromtimestamp(each.at)),
                ),
                tr("Kept from a reset"),
                Button(
                    f"restore.{at}", tr("Restore…"), self._ask(UndoReset(each.cause, each.games))
                ),
            )
            for at, each in enumerate(self._resets)
        ]
        reset = Button(
            "reset", tr("Reset…"), self._ask(Open.RESET) if self._has_rows else None, "danger"
        )
        rows.append(ActionRow(tr("Start afresh"), tr("A backup is kept"), reset))
        about = tr(
            "Every game is kept twice as you play, in {folder}",
            folder=self._store.folder,
        )
        return _Group(tr("Backups"), "folder", about, rows)


def _draw_section(canvas: Canvas, rect: FRect, section: _Group) -> float:
    words = len(canvas.wrap(section.about, rect.width - 2 * PAD - 4)) * BODY.line_height
    height = 62 + words + len(section.rows) * _ROW_HEIGHT
    inner = tile(canvas, cut_top(rect, height)[0], section.title, section.icon)
    canvas.paragraph(section.about, inner, colour=canvas.theme.muted)
    _, rest = cut_top(inner, words, 12)
    for row in section.rows:
        place, rest = cut_top(rest, _ROW_HEIGHT)
        canvas.rule(place.x, place.right, place.y, canvas.theme.raised)
        action_row(canvas, place, row)
    return height
