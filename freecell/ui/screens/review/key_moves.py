"""The list of a line's marked moves, in the side panel."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from freecell.coach.moments import Findings
from freecell.languages.wording import tr
from freecell.ui.screens.review.remarks import draw_badge
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import BODY, CAPTION, LABEL, TAG, mix

_ROW = 30


def draw_key_moves(
    canvas: Canvas, rect: FRect, findings: Findings, cursor: int, go_to: Callable[[int], object]
) -> None:
    """From the foot of `rect` up, as many as fit. The keyboard reaches them on the timeline."""
    theme = canvas.theme
    about = tr(
        "Chances are how often a simulated player, careful but fallible, wins from a position "
        "with no undo. They are not people’s results."
    )
    if not findings.has_chances:
        about = tr("Chances need the compiled solver, so this review has only the proof.")
    height = len(canvas.wrap(about, rect.w, CAPTION)) * CAPTION.line_height
    if height > rect.h:
        return
    canvas.paragraph(about, rect.move_to(top=rect.bottom - height), CAPTION, theme.muted)
    bottom, moments = rect.bottom - height - 12, findings.moments
    fitting = max(0, int((bottom - rect.y - 36) // _ROW))
    here = sum(moment.cursor < cursor for moment in moments)
    first = max(0, min(here - fitting // 2, len(moments) - fitting))
    moments = moments[first : first + fitting]
    if not moments:
        return
    top = bottom - len(moments) * _ROW
    canvas.rule(rect.x, rect.right, top - 32, theme.raised)
    canvas.text(tr("Key moves"), FRect(rect.x, top - 27, rect.w, 24), TAG, theme.muted)
    for place, moment in enumerate(moments):
        row = FRect(rect.x - 6, top + place * _ROW, rect.w + 12, _ROW)
        look = canvas.form.add(
            Control(key=f"leap.{moment.cursor}", rect=row, activate=partial(go_to, moment.cursor))
        )
        if moment.cursor == cursor or look.hovered:
            canvas.box(row, mix(theme.panel, theme.raised, 1 if moment.cursor == cursor else 0.5))
        draw_badge(canvas, (row.x + 17, row.centery), moment.grade)
        canvas.text(
            str(moment.cursor + 1), FRect(row.x + 28, row.y, 28, _ROW), LABEL, align="right"
        )
        canvas.text(moment.reason.title, FRect(row.x + 66, row.y, row.w - 70, _ROW), BODY)
