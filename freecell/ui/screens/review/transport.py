"""The foot of the board: buttons that step along a line, and its track."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control, Point
from freecell.ui.toolkit.theme import GAP, LABEL, PAD
from freecell.ui.toolkit.widgets.buttons import Button, button_row

CONTROLS_HEIGHT = 42


def foot_height(canvas: Canvas) -> float:
    """The same on each screen of a review, so that the cards keep their size."""
    return CONTROLS_HEIGHT + max(44, min(116, (canvas.rect.height - 260) * 0.2))


def draw_transport(
    canvas: Canvas,
    row: FRect,
    cursor: int,
    last: int,
    go_to: Callable[[int], object],
    more: Sequence[Button],
) -> None:
    """The first of `more` goes in the middle."""

    def step(label: str, icon: str, key: str, to: int) -> Button:
        return Button(icon, label, partial(go_to, to), "quiet", icon, key, True)

    buttons = [
        step(tr("Start##of a recording"), "first", "Home", 0),
        step(tr("Step back"), "left", "Left", cursor - 1),
        more[0],
        step(tr("Step forward"), "right", "Right", cursor + 1),
        step(tr("End##of a recording"), "last", "End", last),
        *more[1:],
    ]
    x = button_row(canvas, row.x, row.centery, buttons, 0) + 10
    counter = tr("{number} of {total}", number=cursor, total=last)
    if canvas.measure(counter, LABEL) + GAP <= row.right - x:
        canvas.text(counter, FRect(x, row.y, row.right - x, row.h), LABEL, canvas.theme.muted)


def add_track(canvas: Canvas, track: FRect, last: int, go_to: Callable[[int], object]) -> None:
    def scrub(point: Point) -> None:
        go_to(round((point[0] - track.x) / track.width * last))

    reach = track.inflate(2 * PAD, 0)
    canvas.form.add(
        Control(key="track", rect=reach, on_press=scrub, on_drag=scrub, follows_pointer=True)
    )


def draw_rail(canvas: Canvas, track: FRect, share: float) -> None:
    rail = FRect(track.x, track.centery + 2, track.width, 4)
    canvas.box(rail, canvas.theme.line, 2)
    canvas.box(FRect(rail.x, rail.y, rail.w * share, 4), canvas.theme.accent, 2)
    canvas.dot((rail.x + rail.w * share, rail.centery), 7, canvas.theme.accent)
