"""The words before a board's lines, such as `C1:` or `"free_cells":`, put into our own."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from freecell.notation.card_lines import FOUNDATION, LABEL, read_card_line
from freecell.notation.text import Line, pattern
from freecell.rules.variant import MIN_COLUMNS

HOME, CELLS, COLUMN, _ROW = "Foundations", "Freecells", "Column", "Row"
_WORDS = {
    HOME: "foundation found home homecell goal h",
    CELLS: "freecell cell free fc open opencell reserve o",
    COLUMN: "column col cascade stack pile tableau t",
    _ROW: "row line",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# These need no colon in a sheet, where a label has a field of its own.
_PILE_NAME = pattern(
    r"""^([\s"',;{]*+(?:found(?:ation)?s?|home ?(?:cells)?|free[ _-]?cells?|cells|fc))"""
    r'"? *[:=\t,;]',
    re.IGNORECASE,
)
_COUNTED = pattern(r"""[\s"]*+([^\W\d]*[ _#]?)(\d\d?)"?(?:[.)] ?| -+>|[ \t,;|](?!\(\d)|$)""")
_BULLET = pattern(r"^ *[-*•](?: (?!.*[\s,][-*])|$)")
_MOST_LINES = 21


def is_pile_line(line: Line) -> bool:
    return _PILE_NAME.match(line.text) is not None


def with_plain_labels(lines: list[Line]) -> Iterator[Line]:
    """A label that is not known stays as it is."""
    lines = _with_colons([each for each in lines if not numbers_the_columns(each)])
    # `H: 5` is a foundation, and no label.
    labels = [
        None if FOUNDATION.match(e.text.lstrip(' "{')) else LABEL.match(e.text) for e in lines
    ]
    words = [re.sub("[ _-]|(?<=.)s$", "", each["word"].lower()) if each else "" for each in labels]
    kinds, heading = _kinds(words), None
    bare = [e for e, word in zip(lines, words, strict=True) if not word and read_card_line(e).cards]
    is_bulleted = all(_BULLET.match(line.text) for line in bare)
    piles = [at for at, word in enumerate(words) if kinds.get(word) in (HOME, CELLS)]
    is_between = any(b - a == 2 and lines[a + 1] in bare for a, b in pairwise(piles))
    # Otherwise, the line below a bare `Freecells:` is the first column.
    headings = (HOME, CELLS) if is_between or COLUMN in kinds.values() else ()
    for line, label, word in zip(lines, labels, words, strict=True):
        kind = kinds.get(word)
        if kind is None or label is None:
            text = _BULLET.sub("", line.text) if is_bulleted else line.text
            heading = heading if text.strip() and not (word or text.lstrip()[0] == ":") else None
            yield line._replace(text=f"{heading}:{text}" if heading else text)
            continue
        number, rest = label["number"] or "", line.text[label.end() :]
        is_heading = not (number or words.count(word) > 1 or rest.strip(" \t[{"))
        heading = kind if is_heading and kind in headings else None
        if kind == _ROW:
            yield line._replace(text=rest.removeprefix(" "))
        elif not is_heading or kind in (HOME, CELLS):
            yield line._replace(text=f"{kind} {number}".strip() + f":{rest}")


def _kinds(words: list[str]) -> dict[str, str]:
    """F and C mean whichever piles no other label has. An empty kind is a column or a row."""
    counts = Counter(filter(None, words))
    kinds = {word: _KINDS[word] for word in counts if word in _KINDS}
    if "c" in counts:
        kinds["c"] = CELLS if COLUMN in kinds.values() else COLUMN
    if len(unnamed := {HOME, CELLS} - set(kinds.values())) == 1:
        kinds["f"] = unnamed.pop()
    for word, count in counts.most_common(1):
        if count > MIN_COLUMNS and COLUMN not in kinds.values():
            kinds.setdefault(word, "")
    return kinds


def _with_colons(lines: list[Line]) -> list[Line]:
    """`C1`, `C2`, `C3` and so on are labels even with no colon."""
    lines = [line._replace(text=_PILE_NAME.sub(r"\1:", line.text)) for line in lines]
    found = {at: match for at, line in enumerate(lines) if (match := _COUNTED.match(line.text))}
    for word in {match[1] for match in found.values()}:
        alike = {at: match for at, match in found.items() if match[1] == word}
        numbers = [int(match[2]) for match in alike.values()]
        counts_up = numbers in ([*range(len(alike))], [*range(1, len(alike) + 1)])
        is_known = word[1:] and word.strip().lower() in _KINDS
        if is_known or (counts_up and MIN_COLUMNS <= len(alike) <= _MOST_LINES):
            for at, match in alike.items():
                rest = lines[at].text[match.end() :].removeprefix("- " if word else "")
                lines[at] = lines[at]._replace(text=f"{word}{match[2]}: {rest}")
    return lines


def numbers_the_columns(line: Line) -> bool:
    """As `1 2 3 4` or `C1 C2 C3 C4` does, above or below the rows."""
    found = re.findall(r"([^\W\d]*) ?(\d+)", line.text[:200])
    counted = [(found[0][0], str(at + 1)) for at in range(len(found))]
    return len(found) >= MIN_COLUMNS and found == counted
