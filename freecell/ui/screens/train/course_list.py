"""The course on the front page: a tile for each stage."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from freecell.languages.wording import tr
from freecell.training.course import STAGES, UNITS, Stage, Unit
from freecell.ui.screens.train import panel
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import BODY, CAPTION, LABEL, TAG, mix
from freecell.ui.toolkit.widgets.buttons import focus_ring
from freecell.ui.toolkit.widgets.panels import HEADER, cut_left, cut_top, tile

_ROW = 36
STAGE_HEIGHT = HEADER + 30 + _ROW * max(len(stage.units) for stage in STAGES)


class CourseList:
    def __init__(
        self,
        marks: dict[Unit, list[bool | None]],
        suggested: Unit | None,
        start: Callable[[Unit], object],
    ) -> None:
        self._marks, self._suggested, self._start = marks, suggested, start

    def draw_stage(self, canvas: Canvas, rect: FRect, stage: Stage) -> None:
        rest = tile(canvas, rect, tr(stage.title), "learn")
        for unit in stage.units:
            row, rest = cut_top(rest, _ROW)
            self._draw_unit(canvas, row.inflate(12, 0).move(0, 4), unit)

    def _draw_unit(self, canvas: Canvas, row: FRect, unit: Unit) -> None:
        theme, marks, is_next = canvas.theme, self._marks[unit], unit is self._suggested
        score = tr("{solved} of {total} solved", solved=marks.count(True), total=len(marks))
        hint = tr("Suggested") * is_next
        said = spoken.listed(spoken.button(tr(unit.title)), score, hint)
        start = partial(self._start, unit)
        look = canvas.form.add(Control(key=unit.id, rect=row, spoken=said, activate=start))
        if look.hovered or is_next:
            canvas.box(row, mix(theme.raised, theme.text, 0.08 * (look.hovered and is_next)))
        if look.focused:
            focus_ring(canvas, row.inflate(-4, -4))
        disc, rest = cut_left(row, 36)
        is_lit = all(marks) or is_next
        face = theme.good if all(marks) else theme.accent if is_next else theme.line
        canvas.dot(disc.center, 12, face if is_lit else mix(theme.panel, face, 0.5))
        ink = theme.on_accent if is_lit else theme.text
        canvas.text(str(UNITS.index(unit) + 1), disc, TAG, ink, "centre")
        words, results = cut_left(rest, rest.w - 66, 4)
        panel.draw_results(canvas, cut_left(results, 57)[0], marks)
        used = canvas.text(tr(unit.title), words, LABEL if is_next else BODY)
        if used + canvas.measure(hint, CAPTION) + 12 < words.w:
            canvas.text(hint, words.move(-4, 0), CAPTION, theme.accent, "right")
