"""Import, export, reset and restore, each with its questions and its report."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from freecell.exchange import files
from freecell.exchange.batch import Batch
from freecell.exchange.choices import NO_CHOICES, Choices, DoubtError
from freecell.exchange.exporting import export_file, fresh_export_path
from freecell.exchange.grid import Grid
from freecell.exchange.importing import Report, import_batch
from freecell.exchange.sheets import SheetReading, read_sheet
from freecell.history import edits
from freecell.history.errors import HistoryError
from freecell.history.records import Import
from freecell.history.store import Store
from freecell.languages.wording import tr, trn
from freecell.ui.screens.names import import_size, reaches_other_computers
from freecell.ui.screens.transfers.preview import ImportPreview
from freecell.ui.screens.working import Working
from freecell.ui.toolkit.message import Message, Undoable
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.task import T
from freecell.ui.toolkit.widgets.buttons import Button

Sheet = tuple[list[Grid], SheetReading]


class Jobs:
    def __init__(self, stage: Stage, store: Store, *, is_synced: bool) -> None:
        self._stage, self._store = stage, store
        self._reach = reaches_other_computers(is_synced)

    def import_file(self, file: Path, choices: Choices = NO_CHOICES) -> Screen:
        """A player's own sheet shows how it was read, and any other file what it would change."""

        def read(store: Store) -> tuple[Batch, Report] | Sheet:
            contents = files.open_file(file, choices)
            if isinstance(contents, Batch):
                return contents, import_batch(store, contents, file, is_trial=True)
            return contents, read_sheet(contents, choices)

        def preview(found: tuple[Batch, Report] | Sheet) -> None:
            match found:
                case Batch() as batch, Report(import_id="") as trial:
                    report(batch, trial)
                case Batch() as batch, Report() as trial:
                    text = "\n".join([file.name, *trial.preview, *trial.notes])
                    answer = Button("import", tr("Import"), partial(accept, batch), "primary")
                    self._stage.push(
                        Message(self._stage, tr("Check before importing"), text, answer)
                    )
                case list(grids), SheetReading() as reading:
                    self._stage.push(ImportPreview(self._stage, file.name, grids, reading, accept))

        def accept(batch: Batch, *, restore: bool = False) -> None:
            work = partial(import_batch, batch=batch, path=file, restore=restore)
            self._run(tr("Importing…"), work, partial(report, batch), failed)

        def report(batch: Batch, outcome: Report) -> None:
            answers = []
            if outcome.removed:
                answers.append(
                    Button("restore", tr("Restore"), partial(accept, batch, restore=True))
                )
            if outcome.import_id:
                answers.append(
                    Button("undo", tr("Undo"), partial(self._remove, Import(outcome.import_id)))
                )
            title = tr("Imported") if outcome.import_id else tr("Nothing new")
            kind = Undoable if answers else Message
            self._stage.push(kind(self._stage, title, f"{file.name}\n{outcome}", *answers))

        def failed(error: HistoryError) -> None:
            answers = [
                Button(f"answer.{at}", answer.label, partial(again, answer.choices))
                for at, answer in enumerate(error.answers if isinstance(error, DoubtError) else ())
            ]
            title = tr("Which is it?") if answers else tr("Nothing was imported")
            self._stage.push(Message(self._stage, title, f"{file.name}\n{error}", *answers))

        def again(answer: Choices) -> None:
            self._stage.push(self.import_file(file, choices.updated(answer)))

        return Working(self._stage, self._store, tr("Importing…"), read, preview, failed)

    def ask_to_remove(self, past: Import) -> Screen:
        losses = [tr("Stars and notes on its games go with it.")] * bool(past.games)
        stays = tr("Everything else in your history stays.")
        text = "\n".join(filter(None, [past.name, import_size(past), *losses, stays, *self._reach]))
        answer = Button("remove", tr("Remove"), partial(self._remove, past), "danger")
        return Message(self._stage, tr("Remove this import?"), text, answer)

    def export(self, folder: Path) -> Screen:
        path = fresh_export_path(folder)

        def done(games: int) -> None:
            text = trn(
                "Wrote {count} game to\n{path}", "Wrote {count} games to\n{path}", games, path=path
            )
            self._tell(tr("Exported"), text)

        work, failed = (
            partial(export_file, path=path),
            partial(self._tell, tr("Nothing was exported")),
        )
        return Working(self._stage, self._store, tr("Exporting…"), work, done, failed)

    def ask_to_reset(self) -> Screen:
        def done(reset: edits.Reset) -> None:
            text = trn(
                "A backup of {count} game is under Backups, ready to restore.",
                "A backup of {count} games is under Backups, ready to restore.",
                reset.games,
            )
            self._tell(tr("Statistics reset"), text)

        text = tr(
            "Every finished game, under all rules, is taken out of your history, and so are old "
            "totals, past progress and puzzle results. A backup is kept, which you can restore "
            "from this page."
        )
        reset = partial(self._run, tr("Resetting…"), edits.reset, done)
        answer = Button("reset", tr("Reset"), reset, "danger")
        return Message(
            self._stage, tr("Reset your statistics?"), " ".join([text, *self._reach]), answer
        )

    def ask_to_restore(self, cause: str, games: int) -> Screen:
        def done(added: int) -> None:
            self._tell(
                tr("Backup restored"), trn("Added {count} game.", "Added {count} games.", added)
            )

        text = trn(
            "The {count} game that the reset took out is put back. Games played since are kept.",
            "The {count} games that the reset took out are put back. Games played since are kept.",
            games,
        )
        restore = partial(self._run, tr("Restoring…"), partial(edits.put_back, cause=cause), done)
        answer = Button("restore", tr("Restore"), restore, "primary")
        return Message(self._stage, tr("Restore this backup?"), text, answer)

    def _remove(self, past: Import) -> None:
        def say(_: object) -> None:
            self._stage.feedback.say(tr("The import is back."))

        def report(cause: str) -> None:
            undo = partial(self._run, tr("Restoring…"), partial(edits.put_back, cause=cause), say)
            text = tr(
                "{file} is out of your history. Importing it again brings it back.", file=past.name
            )
            answer = Button("undo", tr("Undo"), undo)
            self._stage.push(Undoable(self._stage, tr("Import removed"), text, answer))

        self._run(tr("Removing…"), partial(edits.remove_import, import_id=past.id), report)

    def _run(
        self,
        title: str,
        work: Callable[[Store], T],
        done: Callable[[T], object],
        failed: Callable[[HistoryError], object] | None = None,
    ) -> None:
        self._stage.push(Working(self._stage, self._store, title, work, done, failed))

    def _tell(self, title: str, text: object) -> None:
        self._stage.push(Message(self._stage, title, str(text)))
