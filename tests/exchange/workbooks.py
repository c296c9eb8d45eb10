"""Small workbooks, written as Excel and LibreOffice lay them out."""

import io
import zipfile
from datetime import date, timedelta

_FORMATS = '<numFmts><numFmt numFmtId="164" formatCode="[$-407]dd&quot;.&quot;mm.yy"/></numFmts>'
_STYLES = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 164, 20))
_OFFICE = 'xmlns:t="urn:table" xmlns:o="urn:office" xmlns:x="urn:text"'


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(tabs, day_zero=date(1899, 12, 30)):
    strings = []

    def cell(place, value):
        if isinstance(value, str):
            strings.append(f"<si><r><t>{value[:1]}</t></r><r><t>{value[1:]}</t></r></si>")
            return f'<c r="{place}" t="s"><v>{len(strings) - 1}</v></c>'
        style = (
            [date, timedelta].index(type(value)) + 1 if isinstance(value, date | timedelta) else 0
        )
        number = (value - day_zero if style == 1 else value) / timedelta(1) if style else value
        return f'<c r="{place}" s="{style}"><v>{number}</v></c>'

    def row(line, values):
        cells = (cell(f"{'ABCDEFGH'[at]}{line}", v) for at, v in enumerate(values) if v is not None)
        return f'<row r="{line}">{"".join(cells)}</row>'

    parts = {
        f"xl/tab{at}.xml": f"<w>{''.join(row(*each) for each in enumerate(rows, 1))}</w>"
        for at, rows in enumerate(tabs.values())
    }
    links = {"sharedStrings": "strings", "styles": "styles"} | {
        f"tab{at}": f"tab{at}" for at in range(len(tabs))
    }
    related = (f'<Relationship Id="{k}" Type="a/{k}" Target="{v}.xml"/>' for k, v in links.items())
    sheets = "".join(f'<sheet name="{name}" r:id="tab{at}"/>' for at, name in enumerate(tabs))
    settings = f'<workbookPr date1904="{int(day_zero.year == 1904)}"/>'
    return zipped(
        parts
        | {
            "xl/workbook.xml": f'<w xmlns="urn:main" xmlns:r="urn:r">{settings}{sheets}</w>',
            "xl/_rels/workbook.xml.rels": f"<r>{''.join(related)}</r>",
            "xl/strings.xml": f"<s>{''.join(strings)}</s>",
            "xl/styles.xml": f"<s>{_FORMATS}<cellXfs>{_STYLES}</cellXfs></s>",
        }
    )


def ods(tabs, copies=1):
    def cell(value):
        if isinstance(value, str | None):
            return f"<t:table-cell><x:p>{value or ''}</x:p></t:table-cell>"
        kind, name, text = "float", "value", value
        if isinstance(value, date):
            kind, name = "date", "date-value"
        elif isinstance(value, timedelta):
            kind, name, text = "time", "time-value", f"PT0H0M{value.total_seconds()}S"
        return f'<t:table-cell o:value-type="{kind}" o:{name}="{text}"><x:p>#</x:p></t:table-cell>'

    def row(values, times):
        cells = "".join(map(cell, values)) + '<t:table-cell t:number-columns-repeated="16000"/>'
        return f'<t:table-row t:number-rows-repeated="{times}">{cells}</t:table-row>'

    tables = (
        f'<t:table t:name="{name}">{"".join(row(each, copies) for each in rows)}'
        f"{row([], 1_048_000)}</t:table>"
        for name, rows in tabs.items()
    )
    return zipped({"content.xml": f"<o:document {_OFFICE}>{''.join(tables)}</o:document>"})
