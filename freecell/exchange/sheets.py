"""A player's own sheet, understood as games."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, time

from freecell.exchange import cells, dates, notes, sheet_rows, variants
from freecell.exchange.batch import SHEET, Batch, SheetGame
from freecell.exchange.choices import Alternative, Choices, DateOrder, DoubtError, Role, TimeUnit
from freecell.exchange.columns import Roles, SheetColumn, assign_roles, check_roles
from freecell.exchange.date_order import settle_order
from freecell.exchange.durations import read_duration, settle_unit
from freecell.exchange.grid import Grid, Likeness, NumberedRow
from freecell.exchange.headings import turns_signs_round
from freecell.history.errors import HistoryError, on_line
from freecell.history.records import Record
from freecell.languages.wording import tr
from freecell.play.game import Result
from freecell.rules import STANDARD, Rules
from freecell.rules.deals import foreign_deal_refusal
from freecell.rules.variant import MAX_CELLS

_SHOWN_ROWS = 20
_LONGEST_GAME = 10**9


@dataclass
class SheetReading:
    """What was made of a sheet, as far as the reading got."""

    tab: str = ""
    tabs: list[str] = field(default_factory=list)
    columns: list[SheetColumn] = field(default_factory=list)
    roles: Roles = field(default_factory=dict)
    order: DateOrder | None = None
    """None if the dates need none."""
    unit: TimeUnit | None = None
    first_rows: list[NumberedRow] = field(default_factory=list)
    games: list[SheetGame] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: HistoryError | None = None

    def batch(self) -> Batch:
        """Raises the problem, if there is one."""
        if self.problem:
            raise self.problem
        return Batch(sheet_games=self.games, notes=self.notes)


def read_sheet(grids: Sequence[Grid], choices: Choices) -> SheetReading:
    """`grids` are a workbook's tabs, or the one of a text file."""
    reading = SheetReading(tabs=[grid.tab for grid in grids if grid.tab])
    try:
        _Reader(reading, choices).read(_chosen(grids, choices.tab, reading.notes))
    except HistoryError as error:
        # Words in the wrong code page are words that we do not know.
        if Role.RESULT not in reading.roles or not re.sub("[“”]", "", str(error)).isascii():
            error.args = (" ".join([str(error), *grids[0].encoding_notes]),)
        reading.problem = error
    return reading


def _chosen(grids: Sequence[Grid], tab: str | None, said: list[str]) -> Grid:
    shown = [grid for grid in grids if not grid.is_hidden]
    likeliest = max(shown or grids, key=lambda grid: grid.likeness)
    hidden = [e for e in grids if e.is_hidden and e.likeness >= Likeness.HAS_RESULTS]
    if tab is None and hidden and (not shown or likeliest.likeness < Likeness.HAS_RESULTS):
        raise DoubtError(
            tr("Only a hidden tab, “{name}”, looks like games.", name=hidden[0].tab[:40]),
            *(Alternative(e.tab[:20], Choices(tab=e.tab)) for e in [hidden[0], *shown[:1]]),
        )
    grid = likeliest if tab is None else next((each for each in grids if each.tab == tab), None)
    if grid is None:
        raise HistoryError(tr("There is no tab {name!r} with a table on it.", name=tab))
    others = [e.tab for e in shown if e is not grid and e.likeness >= Likeness.HAS_RESULTS]
    said += notes.on_other_tabs(others)
    return grid


class _Reader:
    def __init__(self, reading: SheetReading, choices: Choices) -> None:
        self._reading, self._choices = reading, choices
        self._unreadable: list[int] = []
        self._results, self._doubts_signs = dict(choices.results), False
        self._usual_rules = Rules.named(choices.game) if choices.game else STANDARD

    def read(self, grid: Grid) -> None:
        reading, choices = self._reading, self._choices
        reading.tab = grid.tab
        rows = sheet_rows.tidy_rows(grid)
        sheet_rows.restore_colons(grid.header, rows)
        reading.first_rows = rows[:_SHOWN_ROWS]
        header = sheet_rows.join_minutes_and_seconds(grid.header, rows)
        reading.columns = columns = sheet_rows.describe_columns(header, rows)
        reading.roles, doubts = assign_roles(columns, choices)
        reading.notes += doubts
        if grid.separator == ",":
            rows = sheet_rows.rejoined(rows, columns, reading.roles, choices.has_thousands)
        check_roles(columns, reading.roles, choices, max(1, grid.header_line))
        rows, remarks = self._without_remarks(rows)
        reading.first_rows = rows[:_SHOWN_ROWS]
        if choices.game is None:
            self._check_unnamed_games(rows, [grid.tab, grid.title, *grid.header, *remarks])
        if grid.counts_from_1904 and (at := reading.roles.get(Role.DATE)) is not None:
            for _, row in rows:
                row[at] = dates.from_1904(row[at])
        written = [(line, self._cell(row, Role.DATE)) for line, row in rows]
        if any(dates.needs_order(text) for text in {text for _, text in written}):
            reading.order = choices.order or settle_order(written)
        if Role.DURATION in reading.roles:
            column = columns[reading.roles[Role.DURATION]]
            around = " ".join([grid.title, *remarks])
            reading.unit = choices.unit or settle_unit(column.heading, column.sample, around)
        paired = cells.paired_results(self._cell(row, Role.RESULT) for _, row in rows)
        self._doubts_signs = turns_signs_round(self._heading(Role.RESULT))
        self._results = ({} if self._doubts_signs else paired) | self._results
        for line, row in rows:
            try:
                reading.games.append(self._game(line, row))
            except ValueError as error:
                raise on_line(line, error) from None
        reading.notes += notes.on_games(reading.games, sorted(set(self._unreadable)))

    def _cell(self, row: list[str], role: Role) -> str:
        at = self._reading.roles.get(role)
        return "" if at is None else row[at]

    def _heading(self, role: Role) -> str:
        return self._reading.columns[self._reading.roles[role]].heading

    def _without_remarks(self, rows: list[NumberedRow]) -> tuple[list[NumberedRow], list[str]]:
        """The games, and the text of the remarks."""
        roles = dict(self._reading.roles)
        roles.pop(Role.VARIANT, None)
        games, remarks = [], {}
        for place, (line, row) in enumerate(rows):
            if (place == 0 and sheet_rows.is_units(row)) or sheet_rows.is_remark(row, roles):
                remarks[line] = " ".join(row)
            elif any(row[at] for at in roles.values()):
                games.append((line, row))
            elif any(map(variants.is_other_game, row)):
                remarks[line] = " ".join(row)
        # Those who play the deals in order list them ahead, and fill in the rest as they go.
        unplayed = {
            line
            for line, row in games
            if not (row[roles[Role.RESULT]] or "" in self._results)
            and cells.is_deal(self._cell(row, Role.DEAL))
            and sum(bool(row[at]) for at in roles.values()) == 1
        }
        self._reading.notes += notes.on_skipped_rows([*remarks], sorted(unplayed))
        return [(line, row) for line, row in games if line not in unplayed], [*remarks.values()]

    def _check_unnamed_games(self, rows: list[NumberedRow], around: list[str]) -> None:
        """Raises DoubtError if the rows that name no game may be another than FreeCell."""
        names = dict.fromkeys(self._cell(row, Role.VARIANT) for _, row in rows)
        if not any(map(cells.is_blank, names)):
            return
        # Whoever writes FreeCell out may mean "as above" by a blank.
        is_spelt_out = any(
            variants.is_game_name(e) and not variants.is_other_game(e) for e in names
        )
        for text in [*around, *(names if is_spelt_out else ())]:
            variants.check_no_relative(text)

    def _rules(self, row: list[str]) -> Rules:
        name = self._cell(row, Role.VARIANT)
        rules = self._usual_rules if cells.is_blank(name) else variants.rules_named(name)
        free_cells = cells.whole(self._cell(row, Role.CELLS), "cells", MAX_CELLS)
        return rules if free_cells is None else replace(rules, cells=free_cells)

    def _game(self, line: int, row: list[str]) -> SheetGame:
        when = self._when(line, row) if Role.DATE in self._reading.roles else None
        deal = cells.deal(number := self._cell(row, Role.DEAL))
        if deal is None and when is None:
            raise ValueError(tr("A game needs a date or a deal."))
        if deal and (foreign := foreign_deal_refusal(number, self._heading(Role.DEAL))):
            raise ValueError(foreign)
        seconds = moves = None
        # Sheets put a zero where nothing was measured, and it must not become a best.
        try:
            moves = cells.whole(self._cell(row, Role.MOVES), "moves") or None
        except ValueError:
            self._unreadable.append(line)
        try:
            if unit := self._reading.unit:
                seconds = read_duration(self._cell(row, Role.DURATION), unit) or None
            if seconds and seconds > _LONGEST_GAME:
                raise ValueError
        except ValueError:
            seconds = None
            self._unreadable.append(line)
        record = Record(
            id="",
            deal=deal,
            result=self._result(line, self._cell(row, Role.RESULT)),
            seconds=seconds,
            move_count=moves,
            rules_key=self._rules(row).key,
            source=SHEET,
        )
        return SheetGame(line, record, when)

    def _when(self, line: int, row: list[str]) -> datetime | None:
        text, order = self._cell(row, Role.DATE), self._reading.order or self._choices.order
        if not cells.is_blank(text):
            when = dates.read_date(text, order or DateOrder.DAY_FIRST)
        elif above := self._day_above(line):
            when = above
        else:
            return None
        if dates.is_future(when):
            raise ValueError(tr("The date {text!r} is in the future.", text=text[:40]))
        if clock := self._cell(row, Role.TIME_OF_DAY):
            with suppress(ValueError):
                return dates.read_date(f"{when.date()} {clock}", DateOrder.YEAR_FIRST)
            self._unreadable.append(line)
        return when

    def _day_above(self, line: int) -> datetime | None:
        above = self._reading.games[-1].when if self._reading.games else None
        if above is None:
            return None
        if self._choices.carries_dates is None:
            raise DoubtError(
                on_line(line, tr("This game has no date, though the one above it has.")),
                Alternative(tr("Use the date above"), Choices(carries_dates=True)),
                Alternative(tr("Leave it undated"), Choices(carries_dates=False)),
            )
        return datetime.combine(above.date(), time()) if self._choices.carries_dates else None

    def _result(self, line: int, cell: str) -> Result:
        if said := self._results.get(cell.lower()):
            return said
        try:
            result = cells.result(cell)
        except ValueError as error:
            if cell[:1].isdigit():
                raise
            question = str(error)
        else:
            if not self._doubts_signs or cells.is_result_word(cell):
                return result
            name = self._heading(Role.RESULT)[:40]
            question = tr("Under “{name}”, {text!r} could be won or lost.", name=name, text=cell)
        meanings = {Result.WON: tr("It means won"), Result.LOST: tr("It means lost")}
        answers = (
            Alternative(label, Choices(results={cell.lower(): result}))
            for result, label in meanings.items()
        )
        raise DoubtError(on_line(line, question), *answers)
