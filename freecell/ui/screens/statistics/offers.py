"""Offers to bring in the records that other solitaire programs keep on this computer."""

from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path

from freecell.exchange.other_programs import find_records
from freecell.history.store import Store
from freecell.rules.wording import tr, trn
from freecell.ui.screens.requests import Go, ImportFile
from freecell.ui.toolkit.task import Task
from freecell.ui.toolkit.widgets.buttons import ActionRow, Button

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
