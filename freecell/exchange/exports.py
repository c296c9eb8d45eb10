"""The rows of our own exports, of every version."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from itertools import compress
from typing import Any
from unicodedata import normalize

from freecell.exchange import cells, csv_format
from freecell.exchange.batch import Batch, known_rules, moment
from freecell.exchange.choices import Choices, DateOrder, Role
from freecell.exchange.date_order import settle_order
from freecell.exchange.dates import needs_order, read_date, read_zone
from freecell.exchange.grid import Grid, Likeness
from freecell.exchange.notes import on_skipped_rows
from freecell.exchange.sheet_rows import is_remark, is_units
from freecell.exchange.sheet_summary import unused_note
from freecell.exchange.sheets import read_sheet
from freecell.history.errors import HistoryError, on_line
from freecell.history.kinds import GAMES, TOTALS, Field, Kind
from freecell.history.records import ID_PATTERN, MOVES_PATTERN, Record, Totals
from freecell.languages.wording import tr
from freecell.play.game import Result
from freecell.rules import STANDARD, GroupMoves, Rules
from freecell.rules.variant import MAX_CELLS

DateReader = Callable[[str], datetime]


class Row(dict[str, str]):
    """Only the cells that are filled, which are few."""

    def __missing__(self, name: str) -> str:
        return ""


_TYPED_COLUMNS = ["date", "deal", "result", "seconds", "moves", "cells"]
_TYPED_ROLES = {Role.DATE: 0, Role.DEAL: 1, Role.RESULT: 2}
_EPOCH = datetime(1970, 1, 1)
_IS_ID, _IS_LINE = re.compile(ID_PATTERN).fullmatch, re.compile(MOVES_PATTERN).fullmatch
_OWN_DATE = re.compile(r"2\d{3}-\d\d-\d\d \d\d:\d\d:\d\d")
_VERSIONS = [str(each + 1) for each in range(csv_format.VERSION)]
_GROUP_MOVES = {each.value: each for each in GroupMoves}
# Far past the limit on a game, as release 1.0.0 had none and its games must still come in.
_MOST_STORED_MOVES = 250_000


def read_export(grid: Grid, choices: Choices) -> Batch:
    """Rows that the player added to it are read as a sheet. Raises HistoryError."""
    keys = list(map(cells.plain_word, grid.header))
    named = {name: cells.plain_word(name) for name in csv_format.headings()}
    columns = {name: keys.index(key) for name, key in named.items() if key in keys}

    @cache
    def settled() -> DateOrder:
        dates = ((line, row["date"]) for line, row in _named_rows(grid, columns))
        return choices.order or settle_order(dates)

    def date_of(cell: str) -> datetime:
        return read_date(cell, settled() if needs_order(cell) else DateOrder.DAY_FIRST)

    batch, typed, remarks = Batch(), [], []
    by_name = {kind.name: kind for kind in csv_format.KINDS if kind is not GAMES}
    last: tuple[int, Row, Any] | None = None
    for line, row in _named_rows(grid, columns):
        kind, found = by_name.get(row["result"].lower(), GAMES), None
        is_ours = kind is not GAMES or row["id"].startswith(csv_format.ID_PREFIX)
        basics = [] if is_ours else [row[name] for name in _TYPED_COLUMNS]
        if not is_ours and (is_units(basics) or is_remark(basics, _TYPED_ROLES)):
            remarks.append(line)
            continue
        try:
            version = _version(row)
            if kind is not GAMES or row["id"]:
                changed = cells.decimal(row["changed"], "changed", 1e11) or 0
                found = _read_row(kind, row, date_of)
                # Without an id, totals are only the sum of a sheet's deals, which follow.
                if found.id or version < 3:
                    batch.copies.setdefault(kind, []).append((found, changed))
            elif row["zone"] or row["sequence"]:
                raise ValueError(tr("The game's id is missing."))
            else:
                typed.append((line, basics))
        except ValueError as error:
            raise on_line(line, error) from None
        last = line, row, found
    if last and grid.ends_in_mid_line and _version(last[1]) == 1 and _lacks_moves(last[2]):
        raise _cut_off(last[0])
    if typed:
        order = settled() if any(needs_order(row[0]) for _, row in typed) else None
        rest = Grid(_TYPED_COLUMNS, grid.header_line, lambda: iter(typed), Likeness.ALL_NAMES)
        sheet = read_sheet([rest], choices.updated(Choices(order=order))).batch()
        batch.sheet_games, batch.notes = sheet.sheet_games, sheet.notes
    batch.notes += on_skipped_rows(remarks, []) + grid.encoding_notes
    used = columns.values()
    batch.notes += unused_note([e[:40] for at, e in enumerate(grid.header) if e and at not in used])
    return batch


def _named_rows(grid: Grid, columns: dict[str, int]) -> Iterator[tuple[int, Row]]:
    """Raises HistoryError at a row of ours that stops short."""
    names = [""] * len(grid.header)
    for name, at in columns.items():
        names[at] = name
    stored = {"source", *csv_format.plain_headings()}
    short_line = None
    for line, found in grid.rows():
        row = Row(zip(compress(names, found), map(str.strip, filter(None, found)), strict=False))
        row.pop("", None)
        version = row[csv_format.VERSION_COLUMN]
        if not any(row.values()) or version == grid.header[columns[csv_format.VERSION_COLUMN]]:
            continue
        # A spreadsheet may leave off empty cells, but those after the moves are never empty.
        if row["id"] and len(found) <= columns.get("rules", -1):
            raise _cut_off(line)
        is_short = len(found) < len(names) and (
            version in _VERSIONS or _OWN_DATE.fullmatch(row["date"])
        )
        short_line = line if is_short else None
        if not "".join(row.values()).isascii():
            # Full-width letters and no-break spaces become plain ones, except in stored text.
            row.update({n: normalize("NFKC", cell) for n, cell in row.items() if n not in stored})
        yield line, row
    if short_line and grid.ends_in_mid_line:
        raise _cut_off(short_line)


def _lacks_moves(record: object) -> bool:
    """The first format ended each row with the moves, so only they can show that it is cut."""
    if not (isinstance(record, Record) and record.deal and not record.source):
        return False
    try:
        game = record.to_game()
    except ValueError:
        return True
    is_short_win = record.result is Result.WON and not game.position.is_won
    return is_short_win or game.move_count < (record.move_count or 0)


def _cut_off(line: int) -> HistoryError:
    return on_line(line, tr("The export is cut off here. Copy the file again, or export anew."))


def _version(row: Row) -> int:
    version = cells.whole(row[csv_format.VERSION_COLUMN], csv_format.VERSION_COLUMN) or 0
    if version > csv_format.VERSION:
        raise ValueError(tr("This was exported by a newer version of FreeCell."))
    return version


def _read_row(kind: Kind[Any], row: Row, date_of: DateReader) -> Any:
    values: dict[str, Any] = {}
    if kind is GAMES:
        values = _game(row, date_of)
    elif kind is TOTALS:
        values = _totals(row)._asdict()
    columns = csv_format.plain_columns(kind)
    for heading in columns.keys() & row.keys():
        if cell := row[heading]:
            values[columns[heading].name] = _plain_value(columns[heading], heading, cell)
    if kind is GAMES:
        return kind.made(values)  # Each cell has been checked as it was read.
    try:
        # A text that is needed may be empty.
        texts = {e.name: "" for e in columns.values() if e.type is str and not e.is_optional}
        return kind.checked(kind.made(texts | kind.row._field_defaults | values))
    except ValueError as error:
        raise ValueError(tr("The row cannot be stored ({error}).", error=error)) from None


@lru_cache(maxsize=64)
def _plain_value(column: Field, heading: str, cell: str) -> Any:
    if column.type is bool:
        return cells.flag(cell, heading)
    if column.type in (int, float):
        read = cells.whole if column.type is int else cells.decimal
        size = read(cell.removeprefix("-"), heading, 2**62)
        value: object = -size if size and cell.startswith("-") else size
    try:
        return column.checked(
            csv_format.plain_text(cell) if issubclass(column.type, str) else value
        )
    except ValueError:
        raise ValueError(
            tr("The column {name} cannot hold {text!r}.", name=heading, text=cell[:40])
        ) from None


def _totals(row: Row) -> Totals:
    totals = Totals(
        source=re.sub(r"\s", " ", csv_format.from_text(row["source"])),
        played=cells.whole(row["played"], "played") or 0,
        won=cells.whole(row["won"], "won") or 0,
        best_streak=cells.whole(row["best_streak"], "best_streak"),
        best_seconds=cells.seconds(row["seconds"]),
        best_moves=cells.whole(row["moves"], "moves"),
    )
    return totals.checked()


@lru_cache(maxsize=64)
def _spelt_rules(cell: str) -> str:
    return known_rules(re.sub(r"[\s,;]+", ",", cell.lower()))


def _rules_key(row: Row) -> str:
    if row["rules"]:
        return _spelt_rules(row["rules"])
    # The first format had only these.
    free_cells = cells.whole(row["cells"], "cells", MAX_CELLS)
    return Rules(
        cells=STANDARD.cells if free_cells is None else free_cells,
        kings_only=cells.flag(row["kings_only"], "kings_only"),
        take_back=cells.flag(row["take_back"], "take_back"),
    ).key


def _moment(cell: str, zone: str, date_of: DateReader) -> tuple[float, int]:
    # Nearly every date is as it was written, and the general reader is slow.
    if zone and _OWN_DATE.fullmatch(cell):
        with suppress(ValueError):
            offset = read_zone(zone).utcoffset(None)
            return (datetime.fromisoformat(cell) - _EPOCH - offset).total_seconds(), int(
                offset.total_seconds()
            )
    when = date_of(cell)
    return moment(when if when.tzinfo or not zone else when.replace(tzinfo=read_zone(zone)))


def _game(row: Row, date_of: DateReader) -> dict[str, Any]:
    game_id, moves = row["id"].lower().removeprefix(csv_format.ID_PREFIX), row["line"].lower()
    deal, result = cells.deal(row["deal"]), cells.result(row["result"])
    ended_at, utc_offset = _moment(row["date"], row["zone"], date_of)
    if not _IS_ID(game_id):
        raise ValueError(tr("{text!r} is not a game's id.", text=row["id"][:40]))
    if not _IS_LINE(moves):
        raise ValueError(tr("{text!r} is not a line of moves.", text=moves[:40]))
    turns = moves + row["branches"]
    if len(turns) > _MOST_STORED_MOVES and sum(map(turns.count, " +")) >= _MOST_STORED_MOVES:
        raise ValueError(tr("The game has more than {most} moves.", most=_MOST_STORED_MOVES))
    group_moves = row["group_moves"].lower() or GroupMoves.DOUBLING
    if group_moves not in _GROUP_MOVES:
        raise ValueError(tr("{text!r} is not a rule for group moves.", text=group_moves[:40]))
    return {
        "id": game_id,
        "deal": deal,
        "result": result,
        "ended_at": ended_at,
        "utc_offset": utc_offset,
        "sequence": cells.decimal(row["sequence"], "sequence", 1e11) or ended_at,
        "started_at": _moment(row["started"], row["zone"], date_of)[0] if row["started"] else None,
        "seconds": cells.seconds(row["seconds"]),
        "move_count": cells.whole(row["moves"], "moves"),
        "help": cells.help_used(row["help"]),
        "rules_key": _rules_key(row),
        "group_moves": _GROUP_MOVES[group_moves],
        "daily": date_of(row["daily"]).date().isoformat() if row["daily"] else None,
        "cells_needed": cells.whole(row["fewest_cells"], "fewest_cells", 52),
        "par": cells.whole(row["par"], "par"),
        "source": row["source"]
        and "".join(filter(str.isprintable, csv_format.from_text(row["source"])[:60])),
        "undone": cells.whole(row["undone"], "undone") or 0,
        "moves": moves,
    }
