"""The course of an arrow from some cards to a pile: one gentle arc."""

from pygame import Rect, Vector2

from freecell.rules import Move, Position
from freecell.ui.table.layout import Grip, Layout

_POINTS = 40
# In card widths: how far from its middle an arrow meets a card, and the most that it bows.
_INSET, _DEEPEST_BOW = 0.2, 0.7


def arrow_course(layout: Layout, position: Position, move: Move, bow: float = 1) -> list[Vector2]:
    """Points from tail to tip. It sags towards the open felt, or away from it if `bow` is -1."""
    width, height = layout.card

    def face(rect: Rect) -> Vector2:
        """Below the rank of the last card."""
        return Vector2(rect.centerx, min(rect.bottom - height * 0.42, layout.floor - width / 4))

    start = face(layout.rect(position, Grip(move.source, 1)))
    end = face(layout.rect(position, Grip(move.target, 1)))
    along = end - start
    across = along.normalize().rotate(90 if along.x > 0 else -90)
    middle = start + along / 2 + across * bow * min(along.length() / 4, 2 * _DEEPEST_BOW * width)
    middle.x = max(layout.area[0], min(middle.x, layout.area[0] + layout.area[2]))
    middle.y = max(layout.area[1], min(middle.y, layout.floor))
    start, end = (each.move_towards(middle, _INSET * width) for each in (start, end))
    shares = (number / _POINTS for number in range(_POINTS + 1))
    return [start.lerp(middle, share).lerp(middle.lerp(end, share), share) for share in shares]
