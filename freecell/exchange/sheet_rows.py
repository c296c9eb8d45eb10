"""The rows of a player's sheet, tidied, and without those that are no games."""

import re
from itertools import islice, pairwise
from unicodedata import normalize

from freecell.exchange import cells
from freecell.exchange.choices import Alternative, Choices, DoubtError, Role, TimeUnit
from freecell.exchange.columns import Roles, SheetColumn
from freecell.exchange.dates import is_date
from freecell.exchange.grid import (
    DITTO,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    NumberedRow,
    too_many_rows,
)
from freecell.exchange.headings import has_point_for_colon, is_measure, is_unit
from freecell.history.errors import on_line
from freecell.languages.wording import tr

_LEAD = re.compile(r"#?[1-9][0-9]{0,2}")
_GROUP = re.compile("[0-9]{3}")
_USUAL_MOVES = re.compile("[12]?[0-9]{1,2}")
_MEASURES = (Role.DURATION, Role.MOVES)


def rejoined(
    rows: list[NumberedRow], columns: list[SheetColumn], roles: Roles, has_thousands: bool | None
) -> list[NumberedRow]:
    """An unquoted 11,982 would be read as deal 11. Raises HistoryError."""
    width = 1 + max((column.index for column in columns if column.heading), default=len(columns))
    if Role.DEAL in roles and has_thousands is not False:
        at = roles[Role.DEAL]
        is_number_next = any(roles.get(role) == at + 1 for role in _MEASURES) or any(
            is_measure(column.heading) for column in columns[at + 1 : at + 2]
        )
        if roles.get(Role.MOVES) == at + 1:
            is_number_next = columns[at + 1].mostly(_USUAL_MOVES.fullmatch)
        is_ungrouped = any(re.fullmatch("[0-9]{4,}", cell) for cell in columns[at].sample)
        is_unlikely = is_number_next or (is_ungrouped and not _is_text(columns[at + 1 : at + 2]))
        spare = width if is_unlikely else 0
        rows = [(line, _joined(line, row, at, spare, has_thousands)) for line, row in rows]
    for line, row in rows:
        for place in (roles[role] for role in _MEASURES if role in roles and any(row[width:])):
            if re.fullmatch(r"[0-9]{1,3},[0-9.]+", ",".join(row[place : place + 2])):
                raise on_line(line, tr("A number with a comma in it needs quotation marks."))
    return rows


def _is_text(columns: list[SheetColumn]) -> bool:
    return any(not each.mostly(str.isdigit) for each in columns)


def _joined(line: int, row: list[str], at: int, width: int, is_sure: bool | None) -> list[str]:
    """Takes groups of three digits into the deal, while the row has cells beyond `width`."""
    end = at + 1
    if not _LEAD.fullmatch(row[at]):
        return row
    while end < min(len(row), at + 4) and _GROUP.fullmatch(row[end]):
        if not (any(row[width + end - at - 1 :]) or row[end].startswith("0")):
            break
        end += 1
    if end == at + 1:
        return row
    whole = ",".join(row[at:end])
    if is_sure:
        return [*row[:at], whole, *row[end:], *[""] * (end - at)]
    question = tr(
        "A deal with a comma in it needs quotation marks: this could be deal {whole} or {part}.",
        whole=whole,
        part=row[at],
    )
    raise DoubtError(
        on_line(line, question),
        Alternative(tr("Deal {number}", number=whole), Choices(has_thousands=True)),
        Alternative(tr("Deal {number}", number=row[at]), Choices(has_thousands=False)),
    )


_SAMPLE_ROWS = 300
_LONGEST_CELL = 200
_DITTOS = {DITTO, '"', "''", "“", "”", "„", "»", '-"-', "-//-", "ditto", "do.", "dito", "idem"}
_SCALE = re.compile(r"^[(\[].*[)\]]$|\b(?:1/10+|0[.,]0*1|10+)(?= ?[a-z]+$)|^[x×] ?10+$")
_SUM = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|win rate|moyenne|totale|totaal|suma|razem"
    r"|итого|всего|合計|合计)\b",
    re.IGNORECASE,
)


def tidy_rows(grid: Grid) -> list[NumberedRow]:
    """All of one width. A ditto mark becomes the cell above it. Raises HistoryError."""
    rows: list[NumberedRow] = []
    above: list[str] = []
    header = list(map(_tidy, grid.header))
    width = len(header)
    for line, found in grid.rows():
        row = list(map(_tidy, found[:MOST_COLUMNS]))
        if not any(row) or (any(header) and row[: len(header)] == header):
            continue
        if not _DITTOS.isdisjoint(row):
            row = [above[at] if c in _DITTOS and at < len(above) else c for at, c in enumerate(row)]
        rows.append((line, above := row))
        width = max(width, len(row))
        if len(rows) > MOST_ROWS or len(rows) * width > MOST_CELLS:
            raise too_many_rows()
    for _, row in rows:
        row += [""] * (width - len(row))
    return rows


def _tidy(cell: str) -> str:
    """Full-width letters and no-break spaces become plain ones."""
    cell = cell.strip()[:_LONGEST_CELL]
    return cell if cell.isascii() else normalize("NFKC", cell)


def join_minutes_and_seconds(header: list[str], rows: list[NumberedRow]) -> list[str]:
    """Two such columns side by side become one of `5:12` and a blank one. Gives the new header."""
    for at, (left, right) in enumerate(pairwise(header)):
        if is_unit(left, TimeUnit.MINUTES) and is_unit(right, TimeUnit.SECONDS):
            pairs = [":".join(cell or "0" for cell in row[at : at + 2]) for _, row in rows]
            if all(re.fullmatch("[0-9]{1,4}:[0-5]?[0-9]", pair) for pair in pairs):
                for _, row in rows:
                    row[at : at + 2] = f"{row[at] or 0}:{row[at + 1]:0>2}", ""
                return [*header[:at], f"{left} (+ {right})", "", *header[at + 2 :]]
    return header


def restore_colons(header: list[str], rows: list[NumberedRow]) -> None:
    """Under "min.sec", 5.12 is 5:12, and a spreadsheet has saved 5:30 as 5.3."""
    for at in (at for at, heading in enumerate(header) if has_point_for_colon(heading)):
        for _, row in rows:
            if match := re.fullmatch(r"([0-9]{1,4})(?:[.,]([0-9]{1,2}))?", row[at]):
                row[at] = f"{match[1]}:{match[2] or '':0<2}"


def describe_columns(header: list[str], rows: list[NumberedRow]) -> list[SheetColumn]:
    """A first row of units, such as `(min)`, is part of the headings."""
    width = len(rows[0][1]) if rows else len(header)
    titles = [*header, *[""] * (width - len(header))]
    if rows and is_units(rows[0][1]):
        pairs = zip(titles, rows[0][1], strict=True)
        titles = [f"{title} ({unit.strip('()[]')})" if unit else title for title, unit in pairs]
        rows = rows[1:]

    def sample(at: int) -> list[str]:
        filled = (row for _, row in rows if row[at] and not cells.is_blank(row[at]))
        games = (row[at] for row in filled if not any(map(_SUM.match, row[:2])))
        return list(islice(games, _SAMPLE_ROWS))

    return [SheetColumn(at, title, sample(at)) for at, title in enumerate(titles)]


def is_units(row: list[str]) -> bool:
    has_figures = any(re.search(r"\d", _SCALE.sub("", cell)) for cell in row)
    return not has_figures and not any(map(cells.find_result, row))


def is_remark(row: list[str], roles: Roles) -> bool:
    """A row of sums or a lone word, which cannot be a game with a slip in it."""
    for role in (Role.DATE, Role.DEAL):
        if role in roles and _SUM.match(row[roles[role]]):
            return True
    if _SUM.match(row[0]) and not cells.is_result_word(row[roles[Role.RESULT]]):
        return True
    filled = [row[at] for at in roles.values() if row[at]]
    if len(filled) != 1:
        return False
    # A row with the wrong separator is one cell too, but it has a result among its words.
    (cell,) = filled
    if any(map(cells.find_result, re.findall(r"[^\W\d]{3,}", cell))) or is_date(cell):
        return False
    return not cell.removeprefix("#")[:1].isdigit()
