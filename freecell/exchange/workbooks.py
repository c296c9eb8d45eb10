"""The tabs of an .xlsx, .xls or .ods file as rows of text, within the limits on size."""

import io
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

import python_calamine as calamine

from freecell.exchange.grid import MOST_CELLS, MOST_COLUMNS, Grid, NumberedRow, too_many_rows
from freecell.history.errors import HistoryError
from freecell.languages.wording import tr

LARGEST_UNPACKED = 100 * 10**6
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")
# The library applies this setting to dates, but does not give it out for bare day numbers.
_FROM_1904 = rb"""date1904=["'][1t]|null-date [^<>]*["']1904|"\0\x02\0\x01\0\x0e\0\x02\0"""
_FILLED_CELL = rb"""<(?:\w+:)?c [^<>]*?\br=["']([A-Za-z]{1,9})(\d{1,12})[^<>]*+(?<!/)>"""
_ROW_OR_CELL = rb"<table:(?:covered-)?table-(row|cell)\b(?!-)([^<>]*)|</table:table>"


def read_workbook(data: bytes) -> list[Grid]:
    """Raises HistoryError."""
    try:
        suffix, is_1904 = _survey(data)
        # The library tells a password from damage only in a file whose name gives its kind.
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, f"book{suffix}")).write_bytes(data)
            with calamine.CalamineWorkbook.from_path(path) as book:
                return [
                    replace(
                        Grid.of_tab(tab.name, list(_rows(book.get_sheet_by_name(tab.name)))),
                        is_hidden=tab.visible != calamine.SheetVisibleEnum.Visible,
                        counts_from_1904=is_1904,
                    )
                    for tab in book.sheets_metadata
                ]
    except calamine.PasswordError:
        fault = tr("This workbook has a password: save it without one, and import that.")
    except BaseException as error:
        # A panic in the library is no Exception, and its class cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if not (is_panic or isinstance(error, (calamine.CalamineError, OverflowError, *_DAMAGE))):
            raise
        fault = tr(
            "This is no .xlsx, .xls or .ods workbook, or it is damaged: "
            "save the sheet as CSV, and import that."
        )
    raise HistoryError(fault)


def _survey(data: bytes) -> tuple[str, bool]:
    """The file's suffix, and whether its days count from 1904. Checks its size."""
    if not data.startswith(b"PK"):
        return ".xlsx" if _LOCKED_XLSX in data else ".xls", bool(re.search(_FROM_1904, data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [each for each in archive.infolist() if each.filename.lower().endswith(".xml")]
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            size = LARGEST_UNPACKED // 10**6
            raise HistoryError(
                tr("The workbook is too large: it may unpack to {size} MB.", size=size)
            )
        cells, is_1904 = 0, False
        for xml in map(archive.read, parts):
            # The library sets aside room for every cell up to the last, and takes no limit.
            if (cells := cells + _xlsx_cells(xml) + _ods_cells(xml)) > MOST_CELLS:
                raise too_many_rows()
            is_1904 = is_1904 or (b"1904" in xml and bool(re.search(_FROM_1904, xml)))
        return ".ods" if "mimetype" in archive.namelist() else ".xlsx", is_1904


def _xlsx_cells(xml: bytes) -> int:
    places = re.findall(_FILLED_CELL, xml)
    last = max({letters.upper().rjust(9, b"@") for letters, _ in places}, default=b"")
    width = sum((letter - ord("@")) * 26**at for at, letter in enumerate(reversed(last)))
    return width * max((int(row) for _, row in places), default=0)


def _ods_cells(xml: bytes) -> int:
    cells = row = column = height = width = 0
    for kind, attributes in re.findall(_ROW_OR_CELL, xml):
        repeats = re.search(rb"""repeated=["'](\d+)""", attributes)
        count = int(repeats[1]) if repeats else 1
        if kind == b"row":
            row, column = row + count, 0
        elif kind == b"cell":
            column += count
            if b"value" in attributes or b"formula" in attributes:
                height, width = row, max(width, column)
        else:
            cells, row, height, width = cells + height * width, 0, 0, 0
    return cells + height * width


def _rows(sheet: calamine.CalamineSheet) -> Iterator[NumberedRow]:
    if sheet.height * sheet.width > MOST_CELLS:
        raise too_many_rows()
    if sheet.start is not None:
        margin = [""] * sheet.start[1]
        for line, row in enumerate(sheet.iter_rows(), 1):
            if row.count("") < len(row):
                yield line, [*margin, *map(_text, row[:MOST_COLUMNS])][:MOST_COLUMNS]


def _text(value: object) -> str:
    """As the cell would be saved in CSV."""
    # The library leaves an .ods time of a day or more as it is written.
    if isinstance(value, str) and (period := re.fullmatch(r"PT(\d+)H(\d+)M([\d.]+)S", value)):
        return ":".join(period.groups())
    if isinstance(value, time):
        value = datetime.combine(date.min, value) - datetime.min
    if isinstance(value, timedelta):
        minutes, milliseconds = divmod(round(value.total_seconds() * 1000), 60_000)
        return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".removesuffix(".000")
    if isinstance(value, datetime):
        return str((value + timedelta(milliseconds=500)).replace(microsecond=0))
    if isinstance(value, float):
        # Never with three decimals, which would look like a thousand.
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.15g}")
    return str(value)
