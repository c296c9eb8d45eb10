"""The cards on one line of a board."""

import re
from typing import NamedTuple

from freecell.notation.text import Line, quoted
from freecell.rules import Card

RANK = "10|[2-9ATJQK]"
_CARD = re.compile(f"({RANK})([CDHS])", re.IGNORECASE | re.ASCII)
_JOINED_CARDS = re.compile(f"(?:{_CARD.pattern})+", _CARD.flags)
_SUIT_FIRST = re.compile(f"([CDHS])({RANK})", _CARD.flags)
_GAP = re.compile(r"[-._*]{1,3}|empty|none", re.IGNORECASE)
_WORD = re.compile(r"""[^\s,;|:"'`()\[\]{}]+""")
_DELIMITER = re.compile(r"[\t,;|]")
_COLUMN_LABEL = re.compile(
    r"""[\s"]*+(?:(?:(?:col(?:umn)?|cascade|stack|pile) ?)?[0-8] ?[:.)]|:)""", re.IGNORECASE
)


class Spot(NamedTuple):
    """A card or a marked gap, and how far along its line it is, in fields or else in letters."""

    offset: int
    card: Card | None


class CardLine(NamedTuple):
    line: Line
    spots: list[Spot]
    other_words: list[str]
    is_labelled_column: bool

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(spot.card for spot in self.spots if spot.card)

    @property
    def is_blank(self) -> bool:
        return not self.spots and not self.is_labelled_column

    @property
    def is_prose(self) -> bool:
        """A title or a footer, as opposed to cards with a slip among them."""
        if not self.other_words:
            return False
        margin = len(self.cards) - len(self.other_words)
        return margin < 0 or (margin == 0 and max(map(len, self.other_words)) > 3)

    def check(self) -> None:
        if self.other_words:
            raise self.line.error(f"{quoted(self.other_words[0])} is not a card")


def read_card_line(line: Line) -> CardLine:
    label = _COLUMN_LABEL.match(line.text)
    text = line.text[label.end() :] if label else line.text
    is_delimited = _DELIMITER.search(text.strip(",;|\t ")) or text.startswith(tuple("\t,;"))
    spots, other_words = [], []
    field = scanned = 0
    for word in _WORD.finditer(text):
        field += len(_DELIMITER.findall(text, scanned, word.start()))
        scanned = word.end()
        offset = field if is_delimited else word.start()
        if _GAP.fullmatch(word[0]):
            spots.append(Spot(offset, None))
        elif cards := _cards_in(word[0]):
            spots += [Spot(offset + 2 * index, card) for index, card in enumerate(cards)]
        else:
            other_words.append(word[0])
    return CardLine(line, spots, other_words, label is not None)


def _cards_in(word: str) -> list[Card]:
    if match := _SUIT_FIRST.fullmatch(word):
        word = match[2] + match[1]
    if not _JOINED_CARDS.fullmatch(word):
        return []
    return [Card.parse(rank.replace("10", "T") + suit) for rank, suit in _CARD.findall(word)]
