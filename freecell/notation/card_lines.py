"""The cards on one line of a board."""

import re
from itertools import pairwise
from typing import NamedTuple

from freecell.languages.wording import phrase, tr
from freecell.notation.text import Line, NotationError, pattern, quoted
from freecell.rules import Card
from freecell.rules.cards import RANK_LETTERS

RANK = "1[0-3]|[1-9ATJQK]"
FOUNDATION = pattern(rf"""\b([CDHS])["']? ?[-:=] ?["']?({RANK}|0)\b""", re.IGNORECASE | re.ASCII)
LABEL = pattern(
    r"""[\s"',;{*]*+(?:- )?(?P<word>[^\W\d_]++(?:[ _-][^\W\d_]++){0,2})[ _#.[-]{0,2}"""
    r"""(?P<number>\d\d?)?(?: ?\(\d\d?(?: cards?)?\))?["'*\]]* *[:=]\**"""
)
_CARD = pattern(f"({RANK})([CDHS])", re.IGNORECASE | re.ASCII)
_JOINED_CARDS = pattern(f"(?:{_CARD.pattern})+", _CARD.flags)
_SUIT_FIRST = pattern(f"([CDHS])({RANK})", _CARD.flags)
_GAP = pattern(r"[-._*]{1,3}|empty|none|null", re.IGNORECASE)
_EMPTY_BRACKETS = pattern(r"\[ {0,3}\]|\( {0,3}\)")
_FRAME = pattern(r"^( *)\|(?=.*\|)")
_WORD = pattern(r"""[^\s,;|:"'`()\[\]{}]+""")
_DELIMITER = pattern(r"[\t,;|]")
_COLUMN_LABEL = pattern(r"""[\s"]*+(?:Column(?: \d\d?)?:|[(\[]?[12]?[0-9] ?[:.)\]]|:) ?""")
_PLACE = rf"(?:(?:{RANK})[CDHS]|[1-9a-d]|(?:column|col|stack|cascade|(?:free ?)?cell) ?\w\d?)"
_MOST_CARDS_IN_A_MOVE = 4
# `3 -> a`, `7H to 8S`, `3-a`, `Move the ace to`, or a row of a table: `12|4h|AH|`.
_LIKE_A_MOVE = pattern(
    rf"\W*+(?:\d+\W+)?(?:(?:then |move )?{_PLACE}(?: ?(?:-+>|=>|→)| (?:on)?to\b| from\b)"
    r"|[1-9a-d] ?- ?[1-9a-dh](?: +\w-\w|\W*$)|move (?:the|a|\d+ cards?) .*to\b)"
    r"|\W*+\d+[^\w:]+[1-9a-d][1-9a-dh]\W+\w\w\b.*[|\t,;]",
    re.IGNORECASE,
)


class Spot(NamedTuple):
    """A card or a marked gap, and how far along its line it is after any label."""

    card: Card | None
    start: int
    end: int
    field: int
    """How many tabs, commas or the like come before it."""


class CardLine(NamedTuple):
    line: Line
    spots: list[Spot]
    other_words: list[str]
    label: str
    """What marks the line as a column, such as `:` or `3.`, if anything does."""
    length: int
    last_field: int

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(spot.card for spot in self.spots if spot.card)

    @property
    def is_blank(self) -> bool:
        return not self.spots and not self.label

    @property
    def has_marked_gap(self) -> bool:
        """Before a card, where no column has one."""
        return any(b.card and not a.card for a, b in pairwise(self.spots))

    @property
    def is_underline(self) -> bool:
        return len(self.spots) > 1 and not self.cards and not self.label

    @property
    def is_prose(self) -> bool:
        """A title or a footer, as opposed to cards with a slip among them."""
        if not self.other_words:
            return False
        margin = len(self.cards) - len(self.other_words)
        return margin < 0 or (margin == 0 and max(map(len, self.other_words)) > 3)

    def check(self) -> None:
        has_label = re.search("[:=]", self.line.text[-self.length :])
        is_slip = 0 < len(self.other_words) <= max(1, len(self.cards) - 1)
        if is_slip and not (has_label or is_like_a_move(self.line)):
            raise self.line.error(tr("{word} is not a card.", word=quoted(self.other_words[0])))
        if self.other_words:
            raise unknown_form(self.line)


def is_like_a_move(line: Line) -> bool:
    text = line.text[:200]
    return (
        _LIKE_A_MOVE.match(text) is not None and len(_CARD.findall(text)) <= _MOST_CARDS_IN_A_MOVE
    )


def unknown_form(line: Line) -> NotationError:
    """What is not understood, and a form that is."""
    if is_like_a_move(line):
        fault = phrase(
            "{text} is not understood. A table of moves, or moves in another notation, cannot be "
            "read: write them as '3a 32 7b', after a header such as '#617' or one board."
        )
    elif LABEL.match(line.text) and not _COLUMN_LABEL.match(line.text):
        fault = phrase(
            "The label in {text} is not known. "
            "Begin each line with 'Foundations:', 'Freecells:' or, for a column, ':'."
        )
    else:
        fault = phrase(
            "{text} is not understood. A board has a line such as ': JD KD 2S' for each column, "
            "and may have 'Foundations: 2C AS' and 'Freecells: 3D'."
        )
    return line.error(tr(fault, text=quoted(line.text.strip())))


def read_card_line(line: Line) -> CardLine:
    label = _COLUMN_LABEL.match(line.text)
    text = line.text[label.end() :] if label else line.text
    text = _EMPTY_BRACKETS.sub(_marked, _FRAME.sub(r"\1 ", text))
    spots, other_words = [], []
    field = scanned = 0
    for word in _WORD.finditer(text):
        start, end = word.span()
        field += len(_DELIMITER.findall(text, scanned, start))
        scanned = end
        if _GAP.fullmatch(word[0]):
            spots.append(Spot(None, start, end, field))
        elif text.startswith(":", end) and text.count(":") == 1:
            other_words.append(word[0])
        elif cards := _cards_in(word[0]):
            edges = pairwise([*range(start, start + 2 * len(cards), 2), end])
            spots += [Spot(card, *edge, field) for card, edge in zip(cards, edges, strict=True)]
        else:
            other_words.append(word[0])
    field += len(_DELIMITER.findall(text, scanned))
    return CardLine(line, spots, other_words, label[0].strip() if label else "", len(text), field)


def _marked(brackets: re.Match[str]) -> str:
    """A dash where a card in these brackets would begin."""
    return ("-" if len(brackets[0]) < 4 else " -").ljust(len(brackets[0]))


def _cards_in(word: str) -> list[Card]:
    if match := _SUIT_FIRST.fullmatch(word):
        word = match[2] + match[1]
    if not _JOINED_CARDS.fullmatch(word):
        return []
    pairs = _CARD.findall(word)
    return [Card.parse(RANK_LETTERS[read_rank(rank) - 1] + suit) for rank, suit in pairs]


def read_rank(text: str) -> int:
    return int(text) if text.isdigit() else RANK_LETTERS.index(text.upper()) + 1
