"""The fourth page: history in and out, old totals, backups and reset."""

from datetime import date
from functools import partial
from typing import NamedTuple

from pygame import FRect

from freecell.play.formats import long_date
from freecell.rules import STANDARD, Rules
from freecell.rules.wording import tr, trn
from freecell.stats.figures import Figures
from freecell.store import edits, tables
from freecell.store.backups import list_backups
from freecell.store.store import Store
from freecell.ui.screens.names import import_size, side_by_side
from freecell.ui.screens.requests import (
    ChooseFile,
    EditPastDeals,
    EditTotals,
    Go,
    ImportFile,
    Open,
    RemoveImport,
    Request,
    RestoreBackup,
)
from freecell.ui.screens.statistics.offers import Offers
from freecell.ui.screens.statistics.pieces import ActionRow, action_row
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.theme import BODY, PAD
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.panels import SIDE_BY_SIDE, SPACE, cut_top, grid, tile

_ROW_HEIGHT = 52


class _Group(NamedTuple):
    title: str
    icon: str
    about: str
    rows: list[ActionRow]


class DataPage:
    def __init__(self, store: Store, offers: Offers, go: Go) -> None:
        self._store, self._offers, self._go = store, offers, go

    def show(self, figures: Figures) -> None:
        store = self._store
        self._totals = store.database.read(tables.all_totals)
        self._games = store.database.read(tables.size) + len(store.unsaved_records())
        self._rules = figures.selection.rules or STANDARD
        self._imports = store.database.read(edits.past_imports)
        self._has_rows = self._games or store.database.read(edits.has_rows)
        self._backups = [backup for backup in list_backups(store.folder) if backup.games]

    def draw(self, canvas: Canvas, rect: FRect) -> float:
        """Returns the height used."""
        first, second = [self._import(), self._old_totals()], [self._export(), self._keeping()]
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
            "Add an export from another computer, a sheet of your own (CSV, .xlsx or .ods), "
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

    def _past_import(self, past: edits.PastImport) -> ActionRow:
        day = long_date(date.fromtimestamp(past.at)) if past.at else ""
        remove = Button(f"import.{past.id}", tr("Remove…"), self._ask(RemoveImport(past)))
        return ActionRow(past.name, side_by_side(day, import_size(past)), remove)

    def _export(self) -> _Group:
        button = Button("export", tr("Export"), self._ask(Open.EXPORT) if self._has_rows else None)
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
                Button(
                    f"totals.{totals.source}", tr("Change…"), self._ask(EditTotals(totals.source))
                ),
            )
            for totals in self._totals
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
                    backup.games,
                    date=long_date(backup.day),
                ),
                tr("Kept from a reset") if backup.before_reset else tr("Automatic"),
                Button(backup.path.name, tr("Restore…"), self._ask(RestoreBackup(backup))),
            )
            for backup in self._backups
        ]
        reset = Button(
            "reset", tr("Reset…"), self._ask(Open.RESET) if self._has_rows else None, "danger"
        )
        rows.append(ActionRow(tr("Start afresh"), tr("A backup is kept"), reset))
        about = tr(
            "Backups are made as you play, and kept with your history in {folder}",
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
