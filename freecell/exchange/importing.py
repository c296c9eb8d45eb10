"""Merges a file into the history, whole or not at all."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from freecell.exchange.batch import Batch
from freecell.exchange.choices import NO_CHOICES, Choices
from freecell.exchange.files import read_file
from freecell.exchange.matching import WELCOME_BACK, place_dated, place_undated
from freecell.exchange.other_programs import find_records
from freecell.history import edits, queries
from freecell.history.errors import HistoryError
from freecell.history.kinds import GAMES, IMPORTS, PAST_DEALS, TOTALS, Copies, Kind
from freecell.history.players import Players
from freecell.history.records import Import, Record, Totals
from freecell.history.store import Store
from freecell.languages.wording import tr, trn


@dataclass(frozen=True, slots=True)
class Report:
    added: int
    skipped: int
    """Games that the history had already."""
    notes: list[str]
    removed: int = 0
    """Games that stayed out because the player had removed them."""
    import_id: str = ""
    """For `edits.remove_import`. Empty if nothing changed."""
    taken_out: int = 0
    """Games that the other history had removed."""
    corrected: int = 0

    @property
    def preview(self) -> list[str]:
        """What a trial has found, a line for each count."""
        counts = {
            tr("New games##that an import would add"): self.added,
            tr("Already in your history"): self.skipped,
            tr("Corrected"): self.corrected,
            tr("Removed there, so removed here"): self.taken_out,
            tr("Left out, as you removed them"): self.removed,
        }
        shown = (item for at, item in enumerate(counts.items()) if item[1] or not at)
        return [tr("{label}: {count}", label=label, count=count) for label, count in shown]

    def __str__(self) -> str:
        said = [trn("Added {count} game.", "Added {count} games.", self.added)]
        if self.skipped:
            said[0] = trn(
                "Added {count} game; skipped {skipped} already in your history.",
                "Added {count} games; skipped {skipped} already in your history.",
                self.added,
                skipped=self.skipped,
            )
        if self.removed:
            said.append(
                trn(
                    "Left out {count} game that you had removed.",
                    "Left out {count} games that you had removed.",
                    self.removed,
                )
            )
        if self.taken_out:
            said.append(
                trn(
                    "Took out {count} game that had been removed in the other history.",
                    "Took out {count} games that had been removed in the other history.",
                    self.taken_out,
                )
            )
        if self.corrected:
            said.append(
                trn(
                    "Corrected {count} game that an earlier import had read differently.",
                    "Corrected {count} games that an earlier import had read differently.",
                    self.corrected,
                )
            )
        return " ".join([*said, *self.notes])


def import_file(
    store: Store, path: Path, choices: Choices = NO_CHOICES, *, restore: bool = False
) -> Report:
    """Raises HistoryError, and then has changed nothing.

    With `restore`, or from one of this history's own backups, removed games come back too.
    """
    return import_batch(store, read_file(path, choices), path, restore=restore)


def import_batch(
    store: Store, batch: Batch, path: Path | None, *, restore: bool = False, is_trial: bool = False
) -> Report:
    """As `import_file`, for what has been read from `path` already. A trial changes nothing."""
    restore = restore or bool(
        path and path.resolve().parent == (store.folder / "backups").resolve()
    )
    name = path.name if path else ""
    import_id = edits.new_import_id(store, name)
    with store.changing(is_trial=is_trial):
        store.put_in_order()
        size, revision, old_totals = (
            queries.size(store),
            queries.revision(store),
            queries.totals(store),
        )
        try:
            tally = edits.merge(store, _with_places(batch.copies), import_id, restore=restore)
            placed = place_dated(store, batch.sheet_games, name, restore=restore)
            deals, replaced = place_undated(store, batch.sheet_games, name)
            totals = [each for each in (_place_totals(store, e) for e in batch.totals) if each]
            store.remove(GAMES, placed.replaced, edits.CORRECTED, import_id)
            store.remove(PAST_DEALS, replaced, edits.CORRECTED, import_id)
            store.put(GAMES, placed.figures, import_id)
            store.put(
                TOTALS, [e._replace(import_id=e.import_id or import_id) for e in totals], import_id
            )
            left_out = _bring(store, GAMES, batch.records + placed.new, import_id, restore=restore)
            _bring(store, PAST_DEALS, deals, import_id, restore=True)
        except ValueError as error:
            raise HistoryError(tr("A row cannot be stored ({error}).", error=error)) from None
        store.put_in_order()
        added = max(0, queries.size(store) - size + tally["taken out"])
        if has_changed := queries.revision(store) != revision:
            store.add([IMPORTS.fact(Import(import_id, added))])
        new_totals = [each for each in queries.totals(store) if each not in old_totals and each.id]
    corrected = len(placed.figures) + len(placed.replaced) + len(replaced)
    removed = tally["left out"] + placed.removed + left_out
    offered = tally["offered"] + len(batch.sheet_games) + len(batch.records)
    offered += sum(each.played for each in batch.totals)
    notes = batch.notes + _on_totals(new_totals, old_totals)
    if has_changed and batch.copies and not (added or tally["taken out"]):
        notes.append(
            tr("Other records were new or newer, such as notes, past progress or puzzles.")
        )
    if placed.doubles:
        notes.append(
            tr(
                "An earlier import seems to have {count} of these games, with other dates or none. "
                "If so, remove that import in the statistics.",
                count=placed.doubles,
            )
        )
    skipped = max(0, offered - added - removed - corrected)
    return Report(
        added, skipped, notes, removed, import_id * has_changed, tally["taken out"], corrected
    )


def would_change(store: Store, batch: Batch) -> bool:
    """Whether the batch has anything that the history lacks or has removed."""
    report = import_batch(store, batch, None, is_trial=True)
    return bool(report.import_id or report.removed)


def _with_places(copies: Copies) -> Copies:
    """Earlier formats did not say which game another follows, which matters if it is misdated."""
    games: list[tuple[Record, float]] = copies.get(GAMES, [])
    now = time.time()
    for at, (game, clock) in enumerate(games):
        if game.sequence > now and game.follows is None and not game.source:
            earlier = (other.sequence for other, _ in games[max(0, at - 1) : at])
            games[at] = game._replace(follows=next(earlier, 0.0)), clock
    return copies


def _bring(store: Store, kind: Kind[Any], rows: list[Any], import_id: str, *, restore: bool) -> int:
    """Rows of a sheet or another program. Returns how many stay out as removed."""
    causes = queries.removal_causes(store, kind.name) if rows else {}
    new = [row._replace(import_id=import_id) for row in rows if not store.get(kind, row.id)]
    gone = [row for row in new if row.id in causes]
    back = [row for row in gone if restore or causes[row.id].startswith(WELCOME_BACK)]
    store.put(kind, back, import_id)
    store.add(kind.fact(row, via=import_id) for row in new if row.id not in causes)
    return len(gone) - len(back)


def _place_totals(store: Store, read: Totals) -> Totals | None:
    """Each computer has its own record of a program, which only grows. None if nothing is new."""
    here = Players.around(store.folder).identified().id
    known = [each for each in queries.totals(store) if each.id]
    own = [each for each in known if each.computer in (here, "")]
    if any(read.could_grow_into(e) for e in known if e in own or e.played == read.played):
        return None
    if older := next((each for each in own if each.could_grow_into(read)), None):
        return read._replace(id=older.id, import_id=older.import_id, computer=here)
    return read._replace(computer=here).identified()


def _on_totals(new: list[Totals], old: list[Totals]) -> list[str]:
    notes = []
    for totals in new:
        figures = {"source": totals.source, "won": totals.won, "played": totals.played}
        notes.append(
            tr(
                "The totals of {source} ({won} won of {played}) have no dates, "
                "so they count in lifetime figures but not in charts.",
                **figures,
            )
        )
        alike = [e.id for e in old if (e.source, e.rules_key) == (totals.source, totals.rules_key)]
        if alike and totals.id not in alike:
            notes.append(
                tr(
                    "They are counted beside other totals of that name. "
                    "If both are the same record, remove one in the statistics."
                )
            )
    return notes


def unimported_records(store: Store) -> dict[str, tuple[Path, int]]:
    """Other programs' files on this computer, each with the number of games that it would add."""
    found = {}
    for program, path in find_records().items():
        with suppress(HistoryError):
            if games := import_batch(store, read_file(path), path, is_trial=True).added:
                found[program] = path, games
    return found
