"""The whole history as CSV."""

import csv
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, TextIO

from freecell.exchange import csv_format
from freecell.exchange.choices import NO_CHOICES
from freecell.exchange.exports import read_export
from freecell.exchange.grid import Grid, Likeness
from freecell.exchange.importing import would_change
from freecell.history import edits, errors, files, folders, queries, schema
from freecell.history.errors import HistoryError
from freecell.history.kinds import GAMES, TOTALS, Kind
from freecell.history.records import Record, Totals, local_time
from freecell.history.store import Store
from freecell.languages.wording import tr
from freecell.play.game import Help
from freecell.rules import Rules


def fresh_export_path(folder: Path | None = None) -> Path:
    return files.unused(
        (folder or folders.export_folder()) / f"freecell-history-{date.today()}.csv"
    )


def export_file(
    store: Store,
    path: Path,
    on_kept: Callable[[Path], object] = lambda kept: None,
) -> int:
    """Returns the number of games. A failure leaves any earlier file as it was.

    An earlier file that holds anything which the history lacks is kept beside it,
    and `on_kept` is told where.
    """
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8", newline="") as stream:
                return write_csv(store, stream)
        path = path.resolve()
        if path.name.startswith(schema.FILE_NAME) or path.suffix == ".sqlite":
            raise HistoryError(
                tr("Cannot write {path}, as that name is for the history itself.", path=path)
            )
        # The byte-order mark makes Excel read the file as UTF-8.
        with files.replacing(path) as scratch:
            with scratch.open("w", encoding="utf-8-sig", newline="") as file:
                games = write_csv(store, file)
            if path.exists() and path.stat().st_size and not _is_outdone(store, path, scratch):
                on_kept(_keep_beside(path))
        return games
    except BrokenPipeError:
        raise
    except OSError as error:
        raise HistoryError(
            tr("Cannot write {path}. {reason}", path=path, reason=errors.reason(error))
        ) from error


def _is_outdone(store: Store, old: Path, new: Path) -> bool:
    """Whether the old file is an export, without columns or rows that would be lost with it."""
    csv.field_size_limit(2**30)
    with suppress(ValueError, csv.Error, HistoryError):
        with new.open(encoding="utf-8-sig", newline="") as file:
            written = {hash(tuple(row)) for row in csv.reader(file)}
        with old.open(encoding="utf-8-sig", newline="") as file:
            lines = csv.reader(file)
            header = next(lines, [])
            at = header.index(csv_format.VERSION_COLUMN)
            rest = [row for row in lines if row and hash(tuple(row)) not in written]
        is_ours = set(header) <= set(csv_format.headings())
        if is_ours and all(len(row) == len(header) and row[at] for row in rest):
            grid = Grid(header, 1, lambda: enumerate(rest, 2), Likeness.EXPORT)
            return not would_change(store, read_export(grid, NO_CHOICES))
    return False


def _keep_beside(path: Path) -> Path:
    kept = files.unused(path.with_stem(f"{path.stem}-before-export"))
    with files.replacing(kept) as scratch:
        shutil.copyfile(path, scratch)
    return kept


def write_csv(store: Store, stream: TextIO) -> int:
    headings = csv_format.headings()
    places, writer = {name: at for at, name in enumerate(headings)}, csv.writer(stream)
    # A spreadsheet may be set to split at both commas and semicolons.
    quoting = csv.writer(stream, quoting=csv.QUOTE_ALL)
    with store.reading():
        writer.writerow(headings)
        for kind in sorted(csv_format.KINDS, key=lambda kind: kind is not TOTALS):
            plain = [(places[name], e) for name, e in csv_format.plain_columns(kind).items()]
            for row, clock in _rows_of(store, kind):
                spelt = _game_row(row) if kind is GAMES else {"result": kind.name}
                spelt |= _totals_row(row) if kind is TOTALS else {}
                spelt |= {"changed": clock or None, csv_format.VERSION_COLUMN: csv_format.VERSION}
                cells: list[object] = [None] * len(headings)
                for name, value in spelt.items():
                    cells[places[name]] = value
                for at, column in plain:
                    cells[at] = csv_format.plain_cell(column, getattr(row, column.name))
                has_semicolon = any(";" in cell for cell in cells if isinstance(cell, str))
                (quoting if has_semicolon else writer).writerow(cells)
        return queries.size(store)


def _rows_of(store: Store, kind: Kind[Any]) -> Iterator[tuple[Any, float]]:
    """The totals are those that count, so that a reader of the file can add them up."""
    if kind is TOTALS:
        return ((each, store.state(TOTALS, each.id).clock) for each in queries.totals(store))
    return edits.copies_of(store, kind)


@cache
def _rule_cells(key: str) -> dict[str, object]:
    """The key, with spaces so that it needs no quoting, and the columns of the first format."""
    cells: dict[str, object] = {"rules": csv_format.no_formula(key.replace(",", " "))}
    with suppress(ValueError):
        rules = Rules.from_key(key)
        cells["cells"] = rules.cells
        cells["kings_only"] = "yes" if rules.kings_only else "no"
        cells["take_back"] = "yes" if rules.take_back else "no"
    return cells


def _totals_row(totals: Totals) -> dict[str, object]:
    return {
        "seconds": totals.best_seconds,
        "moves": totals.best_moves,
        "source": csv_format.as_text(totals.source),
        "played": totals.played,
        "won": totals.won,
        "best_streak": totals.best_streak,
    }


def _game_row(record: Record) -> dict[str, object]:
    def clock(timestamp: float | None) -> str | None:
        if timestamp is None:
            return None
        return local_time(timestamp, record.utc_offset).isoformat(" ", "seconds")[:19]

    return {
        "date": clock(record.ended_at),
        "deal": record.deal,
        "result": record.result,
        "seconds": record.seconds,
        "moves": record.move_count,
        "par": record.par,
        "fewest_cells": record.cells_needed,
        "help": None if record.help is None else " ".join(_help_names(record.help)) or "none",
        **_rule_cells(record.rules_key),
        "group_moves": record.group_moves,
        "daily": record.daily,
        "source": csv_format.as_text(record.source),
        "zone": record.ended.tzname(),
        "started": clock(record.started_at),
        "sequence": record.sequence,
        "id": csv_format.ID_PREFIX + record.id,
        "undone": record.undone,
        "line": csv_format.no_formula(record.moves),
    }


@cache
def _help_names(stored: int) -> tuple[str, ...]:
    return tuple(name.lower() for name, kind in Help.__members__.items() if kind.value & stored)
