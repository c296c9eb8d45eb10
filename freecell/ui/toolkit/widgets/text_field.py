"""A one-line field, for a number, a note or a path."""

from bisect import bisect_left
from contextlib import suppress

import pygame
from pygame import Event, FRect

from freecell.languages.wording import tr
from freecell.ui.toolkit import keys
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control, Point
from freecell.ui.toolkit.theme import BODY, HEADING, TextStyle, faded

# Input methods for Chinese and Japanese type wide digits.
_NARROWED = str.maketrans("０１２３４５６７８９", "0123456789")


def clipboard_text() -> str:
    with suppress(pygame.error, UnicodeError):
        return pygame.scrap.get_text()
    return ""


class TextField:
    """Keep one on the screen, since it holds the text. Opening text is replaced by typing."""

    def __init__(
        self, key: str, label: str, text: str = "", *, longest: int = 20, hint: str = ""
    ) -> None:
        self.key, self.label = key, label
        self._text, self._caret = text, len(text)
        self._longest = longest
        self.hint = hint
        self._all_selected = bool(text)
        self._composing = ""
        self._scrolled = 0
        """How many letters are out of sight on the left."""

    @property
    def is_selected(self) -> bool:
        """As opening text is, until the player types or moves the caret."""
        return self._all_selected

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text, self._caret, self._all_selected = text, len(text), False

    def draw(self, canvas: Canvas, rect: FRect, style: TextStyle = HEADING) -> None:
        theme, inner = canvas.theme, rect.inflate(-22, 0)
        active = canvas.form.focus == self.key
        composing = self._composing if active else ""
        before, after = self._sides() if composing else self._split()
        before, after = self._in_sight(canvas, style, inner.width, before + composing, after)
        shown = before + after

        def put_caret(point: Point) -> None:
            """A click that only brings the focus leaves opening text to be typed over."""
            if active or not self._all_selected:
                gaps = range(len(shown) + 1)
                x = point[0] - inner.x
                at = min(gaps, key=lambda n: abs(canvas.measure(shown[:n], style) - x))
                self._move_caret(self._scrolled + at)

        words = tr("{label}, text field, {text}", label=self.label, text=self.text or tr("empty"))
        canvas.form.add(
            Control(
                key=self.key,
                rect=rect,
                spoken=words,
                on_key=self._on_key,
                on_composing=self._compose,
                on_press=put_caret,
            )
        )
        canvas.box(rect, theme.bar)
        canvas.outline(rect, theme.accent if active else theme.line, width=2 if active else 1)
        width = canvas.measure(before, style)
        mark = FRect(inner.x, rect.centery - style.size * 0.65, width, style.size * 1.3)
        if active and self._all_selected and not composing:
            canvas.box(mark.inflate(4, 0), faded(theme.accent, 70), 3)
        elif active:
            canvas.fill(FRect(mark.right, mark.y, 1.5, mark.height), theme.text)
        if composing:
            left = max(mark.x, mark.right - canvas.measure(composing, style))
            canvas.rule(left, mark.right, mark.bottom, theme.text)
        if shown:
            canvas.text(shown, inner, style)
        else:
            canvas.text(self.hint, inner.move(4, 0), BODY, theme.muted)

    def _split(self) -> tuple[str, str]:
        return self._text[: self._caret], self._text[self._caret :]

    def _sides(self) -> tuple[str, str]:
        """What stays on each side of new text."""
        return ("", "") if self._all_selected else self._split()

    def _in_sight(
        self, canvas: Canvas, style: TextStyle, width: float, before: str, after: str
    ) -> tuple[str, str]:
        """What fits on each side of the caret. The text scrolls only when it must."""

        def fits(text: str) -> bool:
            return canvas.measure(text, style) <= width

        first_to_end = bisect_left(range(len(before)), True, key=lambda n: fits(before[n:] + after))
        first_to_caret = bisect_left(range(len(before)), True, key=lambda n: fits(before[n:]))
        self._scrolled = max(first_to_caret, min(self._scrolled, first_to_end))
        before = before[self._scrolled :]
        room = bisect_left(range(len(after)), True, key=lambda n: not fits(before + after[: n + 1]))
        return before, after[:room]

    def _compose(self, text: str) -> None:
        self._composing = text.translate(_NARROWED)

    def _on_key(self, event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._composing = ""
            self._insert(event.text.translate(_NARROWED))
        elif keys.PASTE.matches(event):
            self._insert(clipboard_text().strip())
        elif event.key == pygame.K_a and keys.has_command(event):
            self._caret, self._all_selected = len(self._text), bool(self._text)
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            before, after = self._sides()
            is_back = event.key == pygame.K_BACKSPACE
            self._join(before[:-1] if is_back else before, after if is_back else after[1:])
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            is_left = event.key == pygame.K_LEFT
            self._move_caret(len(self._sides()[0]) - 1 if is_left else self._caret + 1)
        elif event.key in (pygame.K_HOME, pygame.K_END):
            self._move_caret(0 if event.key == pygame.K_HOME else len(self._text))
        else:
            return False
        return True

    def _move_caret(self, to: int) -> None:
        self._caret, self._all_selected = max(0, min(to, len(self._text))), False

    def _insert(self, text: str) -> None:
        before, after = self._sides()
        room = max(0, self._longest - len(before + after))
        self._join(before + "".join(filter(str.isprintable, text[:999]))[:room], after)

    def _join(self, before: str, after: str) -> None:
        self._text, self._caret, self._all_selected = before + after, len(before), False
