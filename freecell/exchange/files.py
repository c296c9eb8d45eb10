"""Tells what kind of file it has been given, and reads it."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from freecell.exchange import pysol, settings_files
from freecell.exchange.batch import Batch
from freecell.exchange.choices import NO_CHOICES, Choices
from freecell.exchange.exports import read_export
from freecell.exchange.grid import Grid, Likeness
from freecell.exchange.sheets import read_sheet
from freecell.history import errors, repair, schema
from freecell.history.errors import HistoryError
from freecell.languages.wording import tr
from freecell.notation.files import decode, saved_game_refusal

Contents = Batch | list[Grid]
"""Grids are a player's own sheet, which can be read in more ways than one."""

LARGEST_FILE = 200 * 10**6
_HEAD_BYTES = 2**16
_DATABASE_SUFFIX = ".sqlite"
_DATABASE_START = b"SQLite format 3\0"
_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".reg")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def looks_like_history(path: Path) -> bool:
    """Whether a file is for `import_file`, rather than a board or a game. Reads only its start."""
    if path.suffix.lower() == _DATABASE_SUFFIX:
        return True
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        head = b""
    if saved_game_refusal(head):
        return False
    if head.startswith((_DATABASE_START, *_WORKBOOK_STARTS)) or pysol.is_pickle(head):
        return True
    text, _ = decode(head)
    if settings_files.program_of(text) or Grid.of_text(text).likeness >= Likeness.NAMES_AND_RESULTS:
        return True
    # A sheet with a bad header should get the message that says so, but a board may be CSV too.
    cards = re.findall(r"\b(?:10|[2-9ATJQK])[CDHS♣♦♥♠]", text.upper())
    return path.suffix.lower() in _SHEET_SUFFIXES and len(cards) < 20


def read_file(path: Path, choices: Choices = NO_CHOICES) -> Batch:
    return as_batch(open_file(path, choices), choices)


def as_batch(contents: Contents, choices: Choices) -> Batch:
    return contents if isinstance(contents, Batch) else read_sheet(contents, choices).batch()


def open_file(path: Path, choices: Choices = NO_CHOICES) -> Contents:
    """Raises HistoryError."""
    try:
        # By name, because opening and closing a live database would drop SQLite's locks on it.
        if path.suffix.lower() == _DATABASE_SUFFIX and path.stat():
            return _read_database(path)
        with path.open("rb") as file:
            if not file.peek().startswith(_DATABASE_START) or not path.is_file():
                if path.stat().st_size > LARGEST_FILE:
                    raise _too_large()
                return open_stream(file, choices)
        return _read_database(path)
    except OSError as error:
        raise HistoryError(errors.reason(error)) from error


def open_stream(stream: BinaryIO, choices: Choices = NO_CHOICES) -> Contents:
    data = stream.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise _too_large()
    if data.startswith(_DATABASE_START):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, schema.FILE_NAME).write_bytes(data)
            return _read_database(Path(scratch, schema.FILE_NAME))
    if data.startswith(_WORKBOOK_STARTS):
        from freecell.exchange.workbooks import read_workbook

        return _sheet_in(read_workbook(data), choices)
    if refusal := saved_game_refusal(data):
        raise HistoryError(refusal)
    if pysol.is_pickle(data):
        return pysol.read_pysol(data)
    text, encoding = decode(data)
    if not text.strip():
        raise HistoryError(tr("The file is empty."))
    if program := settings_files.program_of(text[:_HEAD_BYTES]):
        return settings_files.read_settings(text, program)
    page = "" if encoding.startswith("utf") else encoding
    return _sheet_in([replace(Grid.of_text(text), code_page=page)], choices)


def _sheet_in(grids: list[Grid], choices: Choices) -> Contents:
    tables = [grid for grid in grids if grid.likeness > Likeness.NONE]
    if not tables:
        raise HistoryError(tr("There is no header row with the columns date, deal and result."))
    shown = (e for e in tables if e.tab == choices.tab or not (choices.tab or e.is_hidden))
    export = next((grid for grid in shown if grid.likeness is Likeness.EXPORT), None)
    return read_export(export, choices) if export else tables


def _too_large() -> HistoryError:
    return HistoryError(tr("The file is larger than {size} MB.", size=LARGEST_FILE // 10**6))


def _read_database(path: Path) -> Batch:
    """A backup, or the history file of another computer."""
    try:
        # SQLite looks for the log beside the file itself, not beside a link to it.
        copies = repair.copies_in(path.resolve())
    except errors.DATABASE_FAILURES as error:
        raise HistoryError(errors.reason(error)) from error
    if copies is None:
        raise HistoryError(
            tr("This is not a history that can be read: it is damaged, or not ours.")
        )
    return Batch(copies=copies)
