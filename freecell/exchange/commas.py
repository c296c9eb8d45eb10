"""Numbers that a comma has split in two, in a sheet whose columns are split by commas too."""

import re

from freecell.exchange.choices import Alternative, Choices, DoubtError, Role
from freecell.exchange.columns import Roles, SheetColumn
from freecell.exchange.grid import NumberedRow
from freecell.exchange.headings import is_measure
from freecell.history.errors import on_line
from freecell.rules.wording import tr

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
