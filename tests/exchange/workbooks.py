"""Small workbooks, written by the libraries that other programs use for them."""

import io
import zipfile
from datetime import date, timedelta

import openpyxl
import xlwt
from odf import opendocument, style, table, text
from openpyxl.utils.datetime import CALENDAR_MAC_1904


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def xlsx(tabs, hidden=(), from_1904=False, stray=None):
    """`stray` is the place of one more cell, such as `Z99`."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    book.epoch = CALENDAR_MAC_1904 if from_1904 else book.epoch
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    if stray:
        sheet[stray] = "x"
    return _saved(book)


def xls(tabs, hidden=(), from_1904=False):
    book = xlwt.Workbook()
    book.dates_1904 = from_1904
    formats = {date: "yyyy-mm-dd", timedelta: "h:mm:ss"}
    for name, rows in tabs.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for line, row in enumerate(rows):
            for at, value in enumerate(row):
                look = xlwt.easyxf(num_format_str=formats.get(type(value)))
                value = value / timedelta(1) if isinstance(value, timedelta) else value
                sheet.write(line, at, value, look)
    return _saved(book)


def ods(tabs, hidden=(), from_1904=False, copies=1):
    book = opendocument.OpenDocumentSpreadsheet()
    unseen = style.Style(name="unseen", family="table")
    unseen.addElement(style.TableProperties(display="false"))
    book.automaticstyles.addElement(unseen)
    if from_1904:
        book.spreadsheet.addElement(settings := table.CalculationSettings())
        settings.addElement(table.NullDate(datevalue="1904-01-01"))
    for name, rows in tabs.items():
        sheet = table.Table(name=name, **({"stylename": unseen} if name in hidden else {}))
        # LibreOffice fills a formatted sheet with empty cells, to its last row and column.
        for values, times in [*((row, copies) for row in rows), ([], 1_048_000)]:
            sheet.addElement(row := table.TableRow(numberrowsrepeated=times))
            for value in values:
                row.addElement(_cell(value))
            row.addElement(table.TableCell(numbercolumnsrepeated=16_000))
        book.spreadsheet.addElement(sheet)
    return _saved(book)


def _cell(value):
    if value is None:
        return table.TableCell()
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=str(value))
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value // timedelta(seconds=1), 60)
        period = f"PT{minutes // 60:02}H{minutes % 60:02}M{seconds:02}S"
        return table.TableCell(valuetype="time", timevalue=period)
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell
