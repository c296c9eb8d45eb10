"""A sheet's first rows as they were understood, each column under what it is taken for."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from freecell.exchange.choices import Role
from freecell.exchange.columns import SheetColumn
from freecell.exchange.sheet_summary import ROLE_NAMES, understood
from freecell.exchange.sheets import SheetReading
from freecell.languages.wording import tr
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, TAG, faded
from freecell.ui.toolkit.widgets.buttons import Button, button
from freecell.ui.toolkit.widgets.choices import Choice
from freecell.ui.toolkit.widgets.picker import picker

_NARROWEST = 112
_HEADING = 22
_ROW = 26
_BETWEEN = 4


def table_width(reading: SheetReading) -> float:
    """What shows every column at once."""
    return len(_filled(reading)) * (_NARROWEST + 2 * _BETWEEN)


def _filled(reading: SheetReading) -> list[SheetColumn]:
    return [column for column in reading.columns if column.heading or column.sample]


class SheetTable:
    def __init__(self, stage: Stage, assign: Callable[[int, Role | None], object]) -> None:
        self._stage, self._assign = stage, assign
        self._page = 0
        self._first_used: dict[str, set[int]] = {}

    def draw(self, canvas: Canvas, rect: FRect, reading: SheetReading, rows: int) -> float:
        """From the top of `rect`. Returns the height."""
        columns = _filled(reading)
        if not columns:
            return 0
        fitting = max(1, int((rect.w + _BETWEEN) // (_NARROWEST + _BETWEEN)))
        if len(columns) > fitting:
            # What will be imported must be in sight, and no column may jump when it is changed.
            used = self._first_used.setdefault(reading.tab, set(reading.roles.values()))
            columns.sort(key=lambda column: column.index not in used)
        pages = -(-len(columns) // fitting)
        first = min(self._page, pages - 1) * fitting
        shown = columns[first : first + fitting]
        pitch = (rect.w + _BETWEEN) / min(len(columns), fitting)
        roles = {at: role for role, at in reading.roles.items()}
        for place, column in enumerate(shown):
            head = FRect(rect.x + place * pitch, rect.y, pitch - _BETWEEN, _HEADING)
            self._draw_head(canvas, head, column, roles.get(column.index))
        y = rect.y + _HEADING + CONTROL_HEIGHT + 6
        for at in range(min(rows, len(reading.first_rows))):
            self._draw_row(canvas, FRect(rect.x, y, rect.w, _ROW), pitch, reading, shown, at)
            y += _ROW
        if pages > 1:
            strip = FRect(rect.x, y + 4, rect.w, 28)
            self._draw_pager(canvas, strip, range(first, first + len(shown)), len(columns), pages)
            y = strip.bottom
        return y - rect.y

    def _draw_head(
        self, canvas: Canvas, rect: FRect, column: SheetColumn, role: Role | None
    ) -> None:
        canvas.text(column.name, rect.inflate(-20, 0), TAG, canvas.theme.muted)
        names: dict[Role | None, str] = {each: tr(name) for each, name in ROLE_NAMES.items()}
        choice = Choice(
            f"column.{column.index}",
            tr("The column {name}", name=column.name),
            {**names, None: tr("Left out")},
            role,
            partial(self._assign, column.index),
        )
        below = FRect(rect.x, rect.bottom, rect.w, CONTROL_HEIGHT)
        picker(canvas, below, self._stage, choice, is_lit=role is not None)

    def _draw_row(
        self,
        canvas: Canvas,
        rect: FRect,
        pitch: float,
        reading: SheetReading,
        shown: list[SheetColumn],
        at: int,
    ) -> None:
        theme, (line, cells) = canvas.theme, reading.first_rows[at]
        values = {}
        if at < len(reading.games):
            values = {i: understood(reading.games[at], role) for role, i in reading.roles.items()}
        texts = [values.get(c.index) or " ".join(cells[c.index].split()) for c in shown]
        said = spoken.listed(tr("Line {line:d}", line=line), *(values.values() or texts))
        look = canvas.form.add(Control(key=f"row.{at}", rect=rect, spoken=said))
        if at % 2 == 0:
            canvas.box(rect, faded(theme.text, 12), 5)
        if look.focused:
            canvas.outline(rect, theme.text, 5, 2)
        for place, (column, text) in enumerate(zip(shown, texts, strict=True)):
            cell = FRect(rect.x + place * pitch + 10, rect.y, pitch - 16, rect.h)
            canvas.text(text, cell, BODY, theme.text if column.index in values else theme.muted)

    def _draw_pager(
        self, canvas: Canvas, rect: FRect, shown: range, total: int, pages: int
    ) -> None:
        def turn(step: int) -> None:
            self._page = (min(self._page, pages - 1) + step) % pages

        words = tr(
            "Columns {first} to {last} of {total}", first=shown[0] + 1, last=shown.stop, total=total
        )
        canvas.text(
            words, FRect(rect.topleft, (rect.w - 76, rect.h)), CAPTION, canvas.theme.muted, "right"
        )
        turns = (("left", tr("Earlier columns"), -1, 68), ("right", tr("More columns"), 1, 32))
        for icon, label, step, inset in turns:
            spec = Button(f"columns.{icon}", label, partial(turn, step), icon=icon, icon_only=True)
            button(canvas, FRect(rect.right - inset, rect.y, 32, rect.h), spec)
