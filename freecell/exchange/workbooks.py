"""The tabs of an .xlsx or .ods file as rows of text. Only cells that hold something take room."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from freecell.exchange.grid import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    NumberedRow,
    too_many_rows,
)
from freecell.history.errors import HistoryError
from freecell.languages.wording import tr

Tabs = dict[str, list[NumberedRow]]

LARGEST_UNPACKED = 100 * 10**6
_MOST_TAGS_HELD = 2 * MOST_ROWS
_CHUNK = 2**16
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, OverflowError),
)
# The formats that Excel knows by number alone.
_DATE_FORMATS = {*range(14, 18), 22, *range(27, 32), 36, *range(50, 59)}
_CLOCK_FORMATS = {*range(18, 22), *range(32, 36), 45, 46, 47}
_LITERAL = re.compile(r'"[^"]*"|\\.|\[(?![hms]+\])[^\]\[]*\]|general|am/pm')
_PERIOD = re.compile(r"P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def read_workbook(data: bytes) -> Tabs:
    """Raises HistoryError."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            package, names = _Package(archive), archive.namelist()
            if "xl/workbook.xml" in names:
                return dict(_excel_tabs(package))
            if "content.xml" in names:
                return dict(_open_document_tabs(package))
    except _DAMAGE:
        raise HistoryError(
            tr("This workbook is damaged: save the sheet as CSV, and import that.")
        ) from None
    raise HistoryError(
        tr("This archive is not an .xlsx or .ods workbook: save the sheet as CSV, and import that.")
    )


class _Package:
    """The parts of a workbook, within one budget for all that is unpacked."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self._unpacked = self._cells = self._rows = 0

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """Each with its contents, which are dropped afterwards. Names lose their namespaces."""
        self._unpacked += self.archive.getinfo(part).file_size
        if self._unpacked > LARGEST_UNPACKED:
            raise _too_large()
        parser: XMLPullParser[Element] = XMLPullParser(["end"])
        held, tail = 0, b""
        with self.archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                # No spreadsheet declares entities, which could unpack without end.
                if b"<!ENTITY" in (tail := tail[-16:] + chunk).replace(b"\0", b""):
                    raise ValueError
                parser.feed(chunk)
                for event in parser.read_events():
                    element = event[-1]
                    assert isinstance(element, Element)
                    element.tag = element.tag.rpartition("}")[2]
                    element.attrib = {k.rpartition("}")[2]: v for k, v in element.attrib.items()}
                    if (held := held + 1) > _MOST_TAGS_HELD:
                        raise _too_large()
                    if element.tag in tags:
                        yield element
                        held -= sum(1 for _ in element.iter()) - 1
                        element.clear()
        parser.close()

    def row(self, found: dict[int, str], copies: int = 1) -> list[str]:
        cells = [found.get(at, "") for at in range(min(max(found) + 1, MOST_COLUMNS))]
        self._rows += copies
        self._cells += copies * len(cells)
        if self._rows > MOST_ROWS or self._cells > MOST_CELLS:
            raise too_many_rows()
        return cells


def _too_large() -> HistoryError:
    size = LARGEST_UNPACKED // 10**6
    return HistoryError(tr("The workbook is too large: it may unpack to {size} MB.", size=size))


def _excel_tabs(package: _Package) -> Iterator[tuple[str, list[NumberedRow]]]:
    parts, by_kind = {}, {}
    for link in package.elements("xl/_rels/workbook.xml.rels", "Relationship"):
        part = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/")
        parts[link.attrib["Id"]] = by_kind[link.attrib["Type"].rpartition("/")[2]] = part
    texts = by_kind.get("sharedStrings")
    strings = [_excel_text(each) for each in package.elements(texts, "si")] if texts else []
    styles = _styles(package, by_kind["styles"]) if "styles" in by_kind else []
    day_zero, sheets = datetime(1899, 12, 30), []
    for each in package.elements("xl/workbook.xml", "workbookPr", "sheet"):
        if each.get("date1904") in ("1", "true"):
            day_zero = datetime(1904, 1, 1)
        elif each.tag == "sheet":
            sheets.append((each.attrib["name"], parts[each.attrib["id"]]))
    for name, part in sheets:
        rows, line = [], 0
        for row in package.elements(part, "row"):
            line, found, at = int(row.get("r", line + 1)), {}, -1
            for cell in row.iter("c"):
                at = _column_index(cell.get("r", "")) if cell.get("r") else at + 1
                if text := _excel_value(cell, strings, styles, day_zero):
                    found[at] = text
            if found:
                rows.append((line, package.row(found)))
        yield name, rows


def _column_index(reference: str) -> int:
    letters = reference[:12].rstrip("0123456789").upper()
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[::-1])) - 1


def _excel_text(element: Element) -> str:
    """Without the phonetic guides, which are in `t` elements too."""
    return "".join(each.text or "" for each in (*element.findall("t"), *element.findall("r/t")))


def _styles(package: _Package, part: str) -> list[str]:
    """For each style, whether it shows a number as a `date`, as a `clock` or as neither."""
    kinds = dict.fromkeys(_DATE_FORMATS, "date") | dict.fromkeys(_CLOCK_FORMATS, "clock")
    used: list[int] = []
    for group in package.elements(part, "numFmts", "cellXfs"):
        for each in group.findall("numFmt"):
            code = set(_LITERAL.sub("", each.attrib["formatCode"][:255].lower()))
            kind = "date" if code & set("dy") else "clock" if code & set("hs") else ""
            kinds[int(each.attrib["numFmtId"])] = kind
        used += [int(each.get("numFmtId", 0)) for each in group.findall("xf")]
    return [kinds.get(number, "") for number in used]


def _excel_value(cell: Element, strings: list[str], styles: list[str], day_zero: datetime) -> str:
    kind, value = cell.get("t", "n"), cell.findtext("v") or ""
    if kind == "inlineStr":
        return "".join(map(_excel_text, cell.findall("is")))
    if kind == "s" and value:
        return strings[int(value)]
    if kind != "n" or not value:
        return value
    number, style = float(value), int(cell.get("s", 0))
    shown = styles[style] if style < len(styles) else ""
    if shown == "date" and 1 <= number < 10**6:
        return str(day_zero + timedelta(seconds=round(number * 86400)))
    return _clock(number * 86400) if shown and 0 <= number < 400 else _number(number)


def _open_document_tabs(package: _Package) -> Iterator[tuple[str, list[NumberedRow]]]:
    rows: list[NumberedRow] = []
    line = 1
    for element in package.elements("content.xml", "table-row", "table"):
        if element.tag == "table":
            yield element.get("name", ""), rows
            rows, line = [], 1
            continue
        found, at = {}, 0
        for cell in element:
            width = max(1, int(cell.get("number-columns-repeated", 1)))
            if text := _open_document_value(cell):
                found.update(dict.fromkeys(range(at, min(at + width, MOST_COLUMNS)), text))
            at += width
        copies = max(1, int(element.get("number-rows-repeated", 1)))
        if found:
            cells = package.row(found, copies)
            rows += [(line + copy, cells) for copy in range(copies)]
        line += copies


def _open_document_value(cell: Element) -> str:
    kind = cell.get("value-type")
    if kind == "time" and (period := _PERIOD.fullmatch(cell.get("time-value", ""))):
        parts = zip(period.groups(), (86400, 3600, 60, 1), strict=True)
        return _clock(sum(float(count or 0) * seconds for count, seconds in parts))
    if "value" in cell.attrib:
        return _number(float(cell.attrib["value"]))
    for space in cell.iter("s"):
        space.text = " "
    text = "\n".join("".join(each.itertext()) for each in cell.findall("p"))
    return cell.get("date-value") or cell.get("boolean-value") or text


def _number(value: float) -> str:
    """Never with three decimals, which would look like a thousand."""
    text = f"{value:.15g}"
    return text + "0" if re.search(r"\.\d{3}$", text) else text


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}".removesuffix(".000")
