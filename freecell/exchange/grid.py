"""The rows of a sheet, from text or from a workbook's tab, and which of them is the header."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import partial
from itertools import islice

from freecell.exchange import cells, csv_format
from freecell.exchange.choices import Role
from freecell.exchange.headings import likelihoods
from freecell.history.errors import HistoryError, on_line
from freecell.languages.wording import phrase, tr

NumberedRow = tuple[int, list[str]]
"""The cells of a row, after the line that it begins on."""

MOST_ROWS = 1_000_000
MOST_COLUMNS = 256
MOST_CELLS = 10 * MOST_ROWS
DITTO = "〃"
_SEPARATORS = ",;\t| "
_HEADER_WITHIN = 100
_LONGEST_HEADER = 10_000
_MOST_HEADING_LINES = 12
_SWALLOWS = phrase(
    "A quotation mark is never closed on this line, and so swallows the game on line {line:d}."
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a\x00"


class Likeness(IntEnum):
    """How much a row looks like the header of a sheet of games."""

    NONE = auto()
    ANY_TABLE = auto()
    SOME_NAMES = auto()
    HAS_RESULTS = auto()
    NAMES_AND_RESULTS = auto()
    ALL_NAMES = auto()
    EXPORT = auto()


@dataclass(frozen=True)
class Grid:
    header: list[str]
    """Blank cells, if the sheet begins with a game."""
    header_line: int
    rows: Callable[[], Iterator[NumberedRow]]
    """Those below the header. Raises HistoryError."""
    likeness: Likeness
    separator: str = ""
    tab: str = ""
    title: str = ""
    """Whatever stands above the header."""
    ends_in_mid_line: bool = False
    code_page: str = ""
    """The encoding, if it is not Unicode and so had to be told from the words."""
    is_hidden: bool = False
    counts_from_1904: bool = False
    """Whether a bare number of days does, as in old workbooks from a Mac."""

    @property
    def encoding_notes(self) -> list[str]:
        note = phrase("The file was read as {name}: if its letters are wrong, save it as UTF-8.")
        return [tr(note, name=self.code_page)] if self.code_page else []

    @classmethod
    def of_text(cls, text: str) -> "Grid":
        for mark in _INVISIBLE:
            text = text.replace(mark, "")
        head = [
            line if len(line) < _LONGEST_HEADER else "" for line in _lines(text, 0, _HEADER_WITHIN)
        ]
        found = []
        for mark in _SEPARATORS:
            likeness, line, header = _find_header(list(_first_rows(head, mark)))
            if mark != " " or likeness >= Likeness.NAMES_AND_RESULTS:
                rows = partial(_records, text, line, mark, is_export=likeness is Likeness.EXPORT)
                title, is_open = "".join(head[:line][:-1]), not text.endswith(("\r", "\n"))
                found.append(cls(header, line, rows, likeness, mark, "", title, is_open))
        return max(found, key=lambda grid: (grid.likeness, -grid.header_line))

    @classmethod
    def of_tab(cls, tab: str, rows: list[NumberedRow]) -> "Grid":
        likeness, line, header = _find_header(rows[:_HEADER_WITHIN])
        title = " ".join(cell for at, row in rows[:_HEADER_WITHIN] if at < line for cell in row)
        return cls(
            header, line, lambda: (row for row in rows if row[0] > line), likeness, "", tab, title
        )


def too_many_rows() -> HistoryError:
    fault = phrase("The sheet is too large: it may have {rows} rows and {cells} cells.")
    return HistoryError(tr(fault, rows=MOST_ROWS, cells=MOST_CELLS))


def _first_rows(lines: list[str], mark: str) -> Iterator[NumberedRow]:
    """With the line that each ends on. A heading may have a few, but a stray quote takes none."""
    at = 0
    while at < len(lines):
        rest = [*lines[at : at + _MOST_HEADING_LINES], ""]
        reader = csv.reader(rest, delimiter=mark, skipinitialspace=True)
        row, taken = next(reader), reader.line_num
        if taken == len(rest) or any(_is_swallowed(line, mark) for line in rest[1:taken]):
            row, taken = next(csv.reader(rest[:1], delimiter=mark, skipinitialspace=True)), 1
        at += taken
        yield at, row


def _find_header(rows: list[NumberedRow]) -> tuple[Likeness, int, list[str]]:
    filled = [(line, [cell.strip() for cell in row[:MOST_COLUMNS]]) for line, row in rows]
    filled = [(line, row) for line, row in filled if sum(map(bool, row)) > 1]
    best: tuple[Likeness, int, list[str]] = (Likeness.NONE, 0, [])
    for at, (line, row) in enumerate(filled):
        if _is_game(row):
            above = max((each for each, _ in rows if each < line), default=0)
            found = Likeness.HAS_RESULTS, above, [""] * len(row)
        else:
            found = _likeness(row, [below for _, below in filled[at + 1 : at + 6]]), line, row
        best = max(best, found, key=lambda each: each[0])
        if best[0] >= Likeness.ALL_NAMES:
            break
    return best


def _is_game(row: list[str]) -> bool:
    return any(map(cells.is_result_word, row)) and any(cell[:1].isdigit() for cell in row)


def _likeness(row: list[str], below: list[list[str]]) -> Likeness:
    if cells.plain_word(csv_format.VERSION_COLUMN) in map(cells.plain_word, row):
        return Likeness.EXPORT
    named = {role: at for at, cell in enumerate(row) for role in likelihoods(cell)}
    count = len(named.keys() & {Role.DATE, Role.DEAL, Role.RESULT})
    if count == 3:
        return Likeness.ALL_NAMES
    at = named.get(Role.RESULT, MOST_COLUMNS)
    if count == 2 and any(cells.find_result("".join(each[at : at + 1])) for each in below):
        return Likeness.NAMES_AND_RESULTS
    is_table = bool(below) and not any(cell[:1].isdigit() for cell in row)
    if is_table and _is_game(below[0]) and len(row) >= sum(map(bool, below[0])):
        return Likeness.HAS_RESULTS
    if count == 2:
        return Likeness.SOME_NAMES
    has_numbers = is_table and any(cell.isdigit() for cell in below[0])
    return Likeness.ANY_TABLE if has_numbers and len(row) == len(below[0]) else Likeness.NONE


def _lines(text: str, start: int, stop: int | None = None) -> Iterator[str]:
    return (match[0] for match in islice(_LINE.finditer(text), start, stop))


def _records(text: str, skipped: int, mark: str, *, is_export: bool) -> Iterator[NumberedRow]:
    start = skipped + 1
    fields = _quoted_fields(mark)
    is_open = False

    def lines() -> Iterator[str]:
        nonlocal is_open
        for number, line in enumerate(_lines(text, skipped), skipped + 1):
            if number > start and not is_export and _is_swallowed(line, mark):
                raise on_line(start, tr(_SWALLOWS, line=number))
            if number == start and '"' in line and not is_export:
                line = fields.sub(lambda match: DITTO if match["lone"] else match[0], line)
            yield line
        is_open = True

    csv.field_size_limit(2**30)
    reader = csv.reader(lines(), delimiter=mark, skipinitialspace=True)
    for row in reader:
        if is_open:
            raise on_line(start, tr("A quotation mark is never closed."))
        yield start, row
        start = skipped + reader.line_num + 1


def _is_swallowed(line: str, mark: str) -> bool:
    """A game inside quotation marks, as opposed to the rest of a row after a note of two lines."""
    note, quote, rest = line.partition('"')
    is_closed = quote and rest.startswith(mark) and note[-1:] not in ("", mark)
    return _is_game((note if is_closed else line.replace('"', "")).strip().split(mark))


def _quoted_fields(separator: str) -> re.Pattern[str]:
    """A quotation mark that is a whole field is a ditto mark, and opens nothing."""
    mark = re.escape(separator)
    end, inside = rf"(?= *+(?:{mark}|[\r\n]|\Z))", r'(?:[^"]++|"")*+'
    return re.compile(
        rf'(?<![^{mark}]) *+(?:"(?!{end}){inside}"?|"{inside}(?<![{mark} ])"{end}|(?P<lone>"))'
    )
