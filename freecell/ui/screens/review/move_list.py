"""The moves of a game, with its variations indented beneath the moves that they replace."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from pygame import FRect

from freecell.coach.moments import Grade
from freecell.history.analyses import spelt
from freecell.play.variations import Node, in_reading_order
from freecell.ui.screens.review.remarks import BADGES
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import BODY, CAPTION, LABEL, mix
from freecell.ui.toolkit.widgets.scroll import Scroll

_ROW, _INDENT, _DEEPEST = 25, 14, 3
_NUMBER, _CELL = 23, 70


class _Item(NamedTuple):
    node: Node
    place: FRect
    depth: int
    text: str = ""
    """A line of the node's note, or else it is the move."""


class MoveList:
    """The keyboard reaches the same moves with the arrows and the list of lines."""

    def __init__(self, root: Node) -> None:
        self._root, self._scroll = root, Scroll("moves")
        self._items: list[_Item] = []
        self._width = 0.0
        self._revealed: object = None

    def forget(self) -> None:
        """The tree has changed."""
        self._width = 0.0

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        current: Node,
        grades: Mapping[Node, Grade],
        go_to: Callable[[Node], object],
    ) -> None:
        theme = canvas.theme
        if rect.h < 2 * _ROW or not self._root.children:
            return
        if self._width != rect.w:
            self._width, self._items = rect.w, self._laid_out(canvas, rect.w - 6)
        canvas.rule(rect.x, rect.right, rect.y, theme.raised)
        view = FRect(rect.x - 4, rect.y + 5, rect.w + 18, rect.h)
        with self._scroll.area(canvas, view, self._items[-1].place.bottom) as top:
            for node, place, depth, text in self._items:
                if not (place := place.move(rect.x, top)).colliderect(view):
                    continue
                if depth:
                    bar = FRect(rect.x + min(depth, _DEEPEST) * _INDENT - 9, place.y, 2, place.h)
                    canvas.fill(bar, theme.line)
                if text:
                    canvas.text(text, place, CAPTION, theme.info)
                    continue
                look = canvas.form.add(
                    Control(key=f"move.{id(node)}", rect=place, activate=partial(go_to, node))
                )
                if node is current or look.hovered:
                    canvas.box(place, mix(theme.raised, theme.accent, 0.3 * (node is current)), 5)
                _draw_move(canvas, place, node, depth, grades.get(node))
        if self._revealed != (current, rect.h):
            self._revealed, before = (current, rect.h), self._scroll.offset
            place = next((each.place for each in self._items if each.node is current), FRect())
            self._scroll.reveal(place.y - _ROW, place.bottom + _ROW)
            if self._scroll.offset != before:
                canvas.fill(view, theme.panel)
                self.draw(canvas, rect, current, grades, go_to)

    def _laid_out(self, canvas: Canvas, width: float) -> list[_Item]:
        items, x, y, level = list[_Item](), 0.0, 0.0, 0
        for node, depth, opens in in_reading_order(self._root):
            left = min(depth, _DEEPEST) * _INDENT
            if items and (opens or depth != level or x + _CELL > width):
                x, y = left, y + _ROW
            items.append(_Item(node, FRect(x := max(x, left), y, _CELL, _ROW), depth))
            x, level = x + _CELL, depth
            for text in canvas.wrap(node.note, width - left, CAPTION) if node.note else ():
                x, y = width, y + _ROW
                items.append(_Item(node, FRect(left + 4, y, width - left, _ROW), depth, text))
        return items


def _draw_move(canvas: Canvas, place: FRect, node: Node, depth: int, grade: Grade | None) -> None:
    theme = canvas.theme
    canvas.text(
        str(node.number), FRect(place.topleft, (_NUMBER, _ROW)), CAPTION, theme.muted, "right"
    )
    words = FRect(place.x + _NUMBER + 4, place.y, _CELL - _NUMBER - 4, _ROW)
    if grade:
        canvas.text(spelt(node) + BADGES[grade].sign, words, LABEL, theme.ink(BADGES[grade].tone))
    else:
        canvas.text(spelt(node), words, BODY, theme.muted if depth else theme.text)
