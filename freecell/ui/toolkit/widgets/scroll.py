"""Content that is taller than its room, and long lists that draw only the rows in view."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter

import pygame
from pygame import Event, FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.devices import double_click_seconds
from freecell.ui.toolkit.form import CONFIRM_KEYS, NOTCH, Control, Point
from freecell.ui.toolkit.theme import mix

_BAR = 14

ROW_HEIGHT = 32
BAR_WIDTH = 14
_MOST_IN_VIEW = 100


class Scroll:
    """Keep one on the screen, since it holds the offset."""

    def __init__(self, key: str = "scroll") -> None:
        self.offset = 0.0
        self._key = key
        self._room = self._content = self._grip = 0.0
        self._revealed: str | None = None
        self._spans: dict[str, tuple[float, float]] = {}

    @property
    def has_controls(self) -> bool:
        return bool(self._spans)

    def scroll_to(self, offset: float) -> None:
        self.offset = max(0.0, min(offset, self._content - self._room))

    def reveal(self, top: float, bottom: float) -> None:
        """Bring this span of the content into view."""
        self.scroll_to(min(top, max(self.offset, bottom - self._room)))

    def on_key(self, event: Event) -> bool:
        """Scrolls by keys, for content with no controls to tab through."""
        page = self._room * 0.9
        steps = {
            pygame.K_UP: -NOTCH,
            pygame.K_DOWN: NOTCH,
            pygame.K_PAGEUP: -page,
            pygame.K_PAGEDOWN: page,
            pygame.K_HOME: -self._content,
            pygame.K_END: self._content,
        }
        if event.type != pygame.KEYDOWN or event.key not in steps:
            return False
        before = self.offset
        self.scroll_to(before + steps[event.key])
        return self.offset != before

    @contextmanager
    def area(self, canvas: Canvas, rect: FRect, content_height: float) -> Iterator[float]:
        """Yields the y at which the content starts. The bar takes the right 14 units of `rect`."""
        form = canvas.form
        self._room, self._content = rect.height, content_height
        self.scroll_to(self.offset)
        self._follow_focus(canvas)

        def grab(point: Point) -> None:
            self._grip = point[1] + self.offset

        form.add(
            Control(
                key=self._key,
                rect=rect,
                on_wheel=lambda notches: self.scroll_to(self.offset - notches * NOTCH),
                on_press=grab,
                on_drag=lambda point: self.scroll_to(self._grip - point[1]),
            )
        )
        first = len(form.controls)
        with canvas.clipped(rect):
            yield rect.y - self.offset
        top = rect.y - self.offset
        self._spans = {
            c.key: (c.rect.top - top, c.rect.bottom - top) for c in form.controls[first:]
        }
        if content_height > rect.height + 0.5:
            self._draw_bar(canvas, FRect(rect.right - _BAR, rect.y, _BAR, rect.height))

    def _follow_focus(self, canvas: Canvas) -> None:
        focus = canvas.form.focus
        if focus != self._revealed and canvas.form.keyboard and focus and focus in self._spans:
            top, bottom = self._spans[focus]
            self.reveal(top - 12, bottom + 12)
        self._revealed = focus

    def _draw_bar(self, canvas: Canvas, track: FRect) -> None:
        length = max(28, track.height * self._room / self._content)
        travel, hidden = max(1, track.height - length), self._content - self._room

        def drag(point: Point) -> None:
            self.scroll_to((point[1] - track.y - length / 2) / travel * hidden)

        bar = Control(key=f"{self._key}.bar", rect=track, on_press=drag, on_drag=drag)
        colour = canvas.theme.muted if canvas.form.add(bar).hovered else canvas.theme.line
        canvas.box(
            FRect(track.x + 4, track.y + travel * self.offset / hidden, 6, length), colour, 3
        )


class RowList:
    """One stop in the focus order. Enter or a double click opens the selected row."""

    def __init__(self, key: str, label: str, open_row: Callable[[int], object]) -> None:
        self.key, self._label = key, label
        self.selected = self.length = 0
        self.has_picked = False
        """Whether the player selected the row, which at first is only the top one."""
        self._open_row = open_row
        self._scroll = Scroll(f"{key}.scroll")
        self._page = 1
        self._top = self._grip = 0.0
        self._pressed_at = -inf

    @property
    def within_reach(self) -> list[int]:
        """The rows that the next frame may need."""
        first = int(self._scroll.offset // ROW_HEIGHT)
        return [*range(first, first + _MOST_IN_VIEW), self.selected]

    def restart(self, length: int) -> None:
        self.length, self.selected, self._scroll.offset = length, 0, 0.0
        self.has_picked = False

    def draw(
        self,
        canvas: Canvas,
        rect: FRect,
        draw_row: Callable[[Canvas, FRect, int], None],
        describe: Callable[[int], str],
    ) -> None:
        theme, form = canvas.theme, canvas.form
        self._page, self._top = max(1, int(rect.height // ROW_HEIGHT)), rect.y
        rows = FRect(rect.x, rect.y, rect.width - BAR_WIDTH, rect.height)
        words = tr("{label}, list, empty", label=self._label)
        if self.length:
            place = tr("{number} of {total}", number=self.selected + 1, total=self.length)
            words = spoken.listed(describe(self.selected), place)
        with self._scroll.area(canvas, rect, self.length * ROW_HEIGHT) as top:
            first = int(self._scroll.offset // ROW_HEIGHT)
            for index in range(first, min(self.length, first + self._page + 2)):
                row = FRect(rows.x, top + index * ROW_HEIGHT, rows.width, ROW_HEIGHT)
                pointer = form.pointer
                if index == self.selected:
                    canvas.box(row, theme.raised, 6)
                    has_focus = form.keyboard and form.focus == self.key
                    canvas.outline(row, theme.text if has_focus else theme.line, 6, 1 + has_focus)
                elif pointer and row.collidepoint(pointer) and rows.collidepoint(pointer):
                    canvas.box(row, mix(theme.panel, theme.raised, 0.6), 6)
                elif index % 2:
                    canvas.box(row, mix(theme.panel, theme.raised, 0.2), 6)
                draw_row(canvas, row, index)
        form.add(
            Control(
                key=self.key,
                rect=rows,
                spoken=words,
                on_key=self._on_key,
                on_press=self._press,
                on_drag=lambda point: self._scroll.scroll_to(self._grip - point[1]),
                follows_pointer=True,
            )
        )

    def _press(self, point: Point) -> None:
        self._grip = point[1] + self._scroll.offset
        index = int((self._grip - self._top) // ROW_HEIGHT)
        if 0 <= index < self.length:
            now = perf_counter()
            is_second = index == self.selected and now - self._pressed_at <= double_click_seconds()
            self.selected, self._pressed_at = index, -inf if is_second else now
            self.has_picked = True
            if is_second:
                self._open_row(index)

    def _on_key(self, event: Event) -> bool:
        steps = {
            pygame.K_UP: -1,
            pygame.K_DOWN: 1,
            pygame.K_PAGEUP: -self._page,
            pygame.K_PAGEDOWN: self._page,
            pygame.K_HOME: -self.length,
            pygame.K_END: self.length,
        }
        if event.type != pygame.KEYDOWN or not self.length:
            return False
        if event.key in (*CONFIRM_KEYS, pygame.K_SPACE):
            self._open_row(self.selected)
        elif event.key in steps:
            self.selected = max(0, min(self.length - 1, self.selected + steps[event.key]))
            self.has_picked = True
            self._scroll.reveal(self.selected * ROW_HEIGHT, (self.selected + 1) * ROW_HEIGHT)
        else:
            return False
        return True
