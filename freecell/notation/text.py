"""What every reader shares: pasted text as clean, numbered lines, patterns, and the error."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, cast

from freecell.languages.wording import tr


class NotationError(ValueError):
    """Unreadable text. The message is whole sentences, on one line, that name cause and place."""


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self.flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        method = getattr(re.compile(self.pattern, self.flags), name)
        setattr(self, name, method)
        return method


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled when first used, as the window starts without most.

    >>> pattern("a+", re.IGNORECASE).findall("Aa b")
    ['Aa']
    """
    return cast("re.Pattern[str]", _Deferred(source, flags))


_LINE = pattern(r"([^\r\n\u2028\u2029]*)(?:\r{0,2}\n|[\r\u2028\u2029]|\Z)")
_REPLACEMENTS = {
    **str.maketrans("♣♦♥♠♧♢♡♤–—−‐“”‘’", "CDHSCDHS----\"\"''"),
    # Marks that take no room: byte order, joiners, direction, emoji style, DOS's end of file.
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\xad\x1a")),
}
_TERMINAL_COLOUR = pattern(r"\x1b\[[\d;]*m")
_QUOTE_MARKS = pattern(r"^(?: ?>)+")


class Line(NamedTuple):
    number: int
    text: str

    def error(self, problem: str) -> NotationError:
        """`problem` is a sentence."""
        return NotationError(
            tr("There is a problem on line {line:d}. {problem}", line=self.number, problem=problem)
        )


def numbered_lines(text: str) -> Iterator[Line]:
    """Lines with suit symbols as letters, and without what mail, the web or a terminal adds."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[1]
        if not (line.isascii() and line.isprintable()):
            line = unicodedata.normalize("NFKC", _TERMINAL_COLOUR.sub("", line)).translate(
                _REPLACEMENTS
            )
        yield Line(number, _QUOTE_MARKS.sub("", line))


def without_indent(lines: list[Line]) -> list[Line]:
    """Less the spaces that they all begin with."""
    texts = [line.text for line in lines if line.text.strip()]
    indent = min((len(text) - len(text.lstrip(" ")) for text in texts), default=0)
    return [line._replace(text=line.text[indent:]) for line in lines]


def quoted(word: str) -> str:
    """A word of the input, short enough for a message."""
    shown = "".join(each if each.isprintable() else " " for each in word[:30])
    return repr(shown + "..." * (len(word) > 30))
