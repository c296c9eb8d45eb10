"""History in and out: import, export, old totals, reset and restore."""

from freecell.ui.screens.requests import (
    EditTotals,
    Export,
    ImportFile,
    RemoveImport,
    Request,
    UndoReset,
)
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.screens.transfers.jobs import Jobs
from freecell.ui.screens.transfers.totals_dialog import TotalsDialog
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    jobs = Jobs(window.stage, records.store, is_synced=records.sync.folder is not None)
    match request:
        case ImportFile(path):
            return jobs.import_file(path)
        case RemoveImport(past):
            return jobs.ask_to_remove(past)
        case Export(folder):
            return jobs.export(folder)
        case UndoReset(cause, games):
            return jobs.ask_to_restore(cause, games)
        case EditTotals(totals_id, rules):
            return TotalsDialog(window.stage, records.store, totals_id, rules)
    return jobs.ask_to_reset()
