"""Dividing up the room on a screen: cuts, bars, panels, and tiles in a grid."""

from pygame import FRect

from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import BAR_HEIGHT, BODY, HEADING, PAD, STATUS_HEIGHT, faded, mix
from freecell.ui.toolkit.widgets.buttons import focus_ring

PANEL_RADIUS = 14

SPACE = 14
"""Between tiles."""
HEADER = 30
SIDE_BY_SIDE = 900
"""A page narrower than this stacks its tiles."""


def cut_top(rect: FRect, height: float, gap: float = 0) -> tuple[FRect, FRect]:
    rest = FRect(rect.x, rect.y + height + gap, rect.width, rect.height - height - gap)
    return FRect(rect.x, rect.y, rect.width, height), rest


def cut_left(rect: FRect, width: float, gap: float = 0) -> tuple[FRect, FRect]:
    rest = FRect(rect.x + width + gap, rect.y, rect.width - width - gap, rect.height)
    return FRect(rect.x, rect.y, width, rect.height), rest


def floating_panel(canvas: Canvas, rect: FRect, radius: float = PANEL_RADIUS) -> None:
    """A panel that stands above the table, with a shadow of faint rings."""
    for spread in range(2, 17, 2):
        ring = rect.inflate(2 * spread, 2 * spread).move(0, 2)
        canvas.outline(ring, faded((0, 0, 0), 8), radius + spread, spread + 3)
    canvas.box(rect, canvas.theme.panel, radius)
    canvas.outline(rect, canvas.theme.line, radius)


def top_bar(canvas: Canvas) -> FRect:
    bar = FRect(0, 0, canvas.rect.width, BAR_HEIGHT)
    canvas.fill(bar, canvas.theme.bar)
    return bar


def foot_bar(canvas: Canvas) -> FRect:
    return FRect(0, canvas.rect.h - STATUS_HEIGHT, canvas.rect.w, STATUS_HEIGHT)


def between_bars(canvas: Canvas) -> FRect:
    return FRect(0, BAR_HEIGHT, canvas.rect.w, canvas.rect.h - BAR_HEIGHT - STATUS_HEIGHT)


def placeholder(canvas: Canvas, rect: FRect, text: str) -> None:
    """What stands where there is nothing to show yet."""
    height = len(canvas.wrap(text, rect.width)) * BODY.line_height
    place = FRect(rect.x, rect.centery - height / 2, rect.width, height)
    canvas.paragraph(text, place, BODY, canvas.theme.muted, "centre")


def tile(
    canvas: Canvas, rect: FRect, title: str = "", icon: str = "", *, key: str = "", spoken: str = ""
) -> FRect:
    """Returns the room inside, below any title. With `spoken`, it is a stop named `key`."""
    theme = canvas.theme
    canvas.box(rect, theme.panel, PANEL_RADIUS)
    canvas.outline(rect, mix(theme.panel, theme.line, 0.45), PANEL_RADIUS)
    if spoken and canvas.form.add(Control(key=key, rect=rect, spoken=spoken)).focused:
        focus_ring(canvas, rect, PANEL_RADIUS)
    inner = rect.inflate(-2 * PAD - 4, -2 * PAD + 4)
    if not title:
        return inner
    heading, rest = cut_top(inner, HEADER)
    if icon:
        canvas.icon(icon, (heading.x + 10, heading.centery), theme.accent)
        _, heading = cut_left(heading, 28)
    canvas.text(title, heading, HEADING)
    return rest


def grid(rect: FRect, across: int, height: float, count: int) -> list[FRect]:
    """Equal places from the top of `rect`, row by row."""
    width = (rect.width + SPACE) / across
    return [
        FRect(
            rect.x + n % across * width,
            rect.y + n // across * (height + SPACE),
            width - SPACE,
            height,
        )
        for n in range(count)
    ]
