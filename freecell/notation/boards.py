"""Boards to and from text."""

import re
from collections.abc import Iterable
from dataclasses import replace

from freecell.languages.wording import phrase, tr, trn
from freecell.notation.card_lines import (
    FOUNDATION,
    CardLine,
    is_like_a_move,
    read_card_line,
    read_rank,
    unknown_form,
)
from freecell.notation.columns import arrange
from freecell.notation.files import BOARD_LIMIT, check_not_saved_game
from freecell.notation.headers import is_header
from freecell.notation.labels import CELLS, HOME, is_pile_line, with_plain_labels
from freecell.notation.text import Line, NotationError, numbered_lines, pattern, without_indent
from freecell.notation.top_row import with_labels
from freecell.rules import DECK, STANDARD, Card, Position, Rules, Suit
from freecell.rules.cards import RANK_LETTERS

_PILE_LABEL = pattern(rf"(?:(?P<home>{HOME})|{CELLS})(?: (?P<number>\d+))?:")
_SECOND_LABEL = pattern(r"\s(?=(?:foundations?|free ?-?cells?|home) ?:)", re.IGNORECASE)
# fc-solve gives each cell four letters' room, and leaves an empty one blank.
_SPACED_CELLS = pattern(r"(?:  \w\w| 10\w|    )+")
_MAY_NAME_CARDS = pattern(
    r"(?i)\d|[:=] *\w|\b(?:[atjqk][cdh]|[tjqk]s|aces?|kings?|queens?|jacks?)\b"
)
_WRITTEN_SUITS = (Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
_MOST_NAMED = 4


class DeckError(NotationError):
    """The lines do not hold each card once. More lines may put that right."""

    def __init__(self, reason: NotationError, places: dict[Card, list[int]]) -> None:
        super().__init__(str(reason))
        self.faults = sum(len(lines) != 1 for lines in places.values())


def write_board(position: Position) -> str:
    """fc-solve's form: foundations, free cells, then a line for each column, buried card first."""
    ranks = f"0{RANK_LETTERS}"
    homes = [f"{suit.letter}-{ranks[position.foundations[suit]]}" for suit in _WRITTEN_SUITS]
    lines = [
        ["Foundations:", *homes],
        ["Freecells:", *(str(card or "-") for card in position.cells)],
        *([":", *map(str, column)] for column in position.columns),
    ]
    return "".join(" ".join(words) + "\n" for words in lines)


def read_board(text: str, rules: Rules = STANDARD) -> Position:
    """A board as people paste it, with as many free cells as the rules have.

    Raises NotationError.
    """
    check_not_saved_game(text)
    BOARD_LIMIT.check(len(text))
    return with_cells(read_board_lines(numbered_lines(text), rules), rules.cells)


def with_cells(position: Position, count: int) -> Position:
    """The same cards with this many free cells, each in its own cell if that one exists."""
    cells = position.cells
    if any(cells[count:]):
        cells = tuple(filter(None, cells))
    if any(cells[count:]):
        raise NotationError(
            trn(
                "The board has {count} card in free cells, but the rules have {cells}.",
                "The board has {count} cards in free cells, but the rules have {cells}.",
                len(cells),
                cells=count,
            )
        )
    return replace(position, cells=(*cells, *[None] * count)[:count])


def read_board_lines(lines: Iterable[Line], rules: Rules) -> Position:
    """The board with just the free cells that it spells out."""
    foundations = [0] * len(Suit)
    cells: list[Card | None] = []
    tableau: list[CardLine] = []
    skipped: list[CardLine] = []
    places: dict[Card, list[int]] = {card: [] for card in DECK}
    parts = [whole._replace(text=part) for whole in lines for part in _parts(whole, rules)]
    parts = list(with_plain_labels(without_indent(parts)))
    if not any(_PILE_LABEL.match(line.text) for line in parts):
        parts = with_labels(parts, rules)
    for line in parts:
        label = _PILE_LABEL.match(line.text)
        if label is None:
            row = read_card_line(line)
            if row.is_prose or (row.is_underline and not row.other_words):
                tableau = _without_blank_lead(tableau)
                skipped.append(row)
                continue
            row.check()
            tableau.append(row)
            cards = row.cards
        else:
            rest = line._replace(text=line.text[label.end() :])
            tableau = _without_blank_lead(tableau)
            if label["home"]:
                cards = _read_foundations(rest)
                for card in cards:
                    foundations[card.suit] = card.rank
            else:
                held = _read_cells(rest)
                if label["number"]:
                    first = 0 if any(e.text.startswith(f"{CELLS} 0:") for e in parts) else 1
                    cells += [None] * (int(label["number"]) - first - len(cells))
                cells += held
                cards = tuple(filter(None, held))
        for card in cards:
            places[card].append(line.number)
    if any(len(found) != 1 for found in places.values()):
        raise DeckError(_deck_error(places, skipped), places)
    return Position(arrange(tableau, rules), tuple(cells), tuple(foundations))


def _parts(line: Line, rules: Rules) -> list[str]:
    """A board on one line has `/` for each line break. Cells and foundations may share one."""
    text, fewest_lines = line.text, min(rules.columns, -(-len(DECK) // rules.columns))
    if text.count("/") >= fewest_lines - 1:
        return text.split("/")
    if is_pile_line(line) and (second := _SECOND_LABEL.search(text, text.find(":") + 1 or 5)):
        return [text[: second.start()], text[second.end() :]]
    return [text]


def _without_blank_lead(tableau: list[CardLine]) -> list[CardLine]:
    """Blank lines above a title or a label are not empty columns."""
    return [] if all(row.is_blank for row in tableau) else tableau


def _read_foundations(line: Line) -> tuple[Card, ...]:
    """Every card at home, from `H-5 C-0` or from the top cards, `5H`."""
    tops = read_card_line(line._replace(text=FOUNDATION.sub(" ", line.text)))
    tops.check()
    ranks = [(card.suit.letter, card.rank) for card in tops.cards]
    ranks += [(suit, read_rank(rank)) for suit, rank in FOUNDATION.findall(line.text.upper())]
    return tuple(e for e in DECK if any(e.suit.letter == s and e.rank <= n for s, n in ranks))


def _read_cells(line: Line) -> list[Card | None]:
    row = read_card_line(line)
    row.check()
    if _SPACED_CELLS.fullmatch(line.text.rstrip()):
        by_slot = {spot.start // 4: spot.card for spot in row.spots}
        return [by_slot.get(slot) for slot in range(max(by_slot) + 1)]
    return [spot.card for spot in row.spots]


def _deck_error(places: dict[Card, list[int]], skipped: list[CardLine]) -> NotationError:
    """No card is blamed while a line that was passed over could explain it."""
    unread = [e for e in skipped if _MAY_NAME_CARDS.search(e.line.text) and not is_header(e.line)]
    if unread:
        return unknown_form(min(unread, key=lambda e: not (e.cards or is_like_a_move(e.line))).line)
    missing = [card for card, lines in places.items() if not lines]
    if len(missing) == len(DECK):
        return NotationError(
            tr("No cards were found. A board has a line for each column, such as 'JD KD 2S 4C'.")
        )
    if not missing and 2 * len(again := [e[1] for e in places.values() if e[1:]]) > len(DECK):
        return Line(min(again), "").error(
            tr("A second board seems to begin here. Put '#board' on a line before each.")
        )
    doubled = [card for card, lines in places.items() if len(lines) > 1]
    faults = []
    for card, (first, second, *_) in ((each, places[each]) for each in doubled[:1]):
        fault = phrase("The {card} ({code}) appears twice (lines {first:d} and {second:d}).")
        if first == second:
            fault = phrase("The {card} ({code}) appears twice (line {first:d}).")
        faults.append(tr(fault, card=card, code=str(card), first=first, second=second))
    if doubled[1:]:
        more = trn(
            "Another card is repeated too: {cards}.",
            "Other cards are repeated too: {cards}.",
            len(doubled) - 1,
            cards=_listed(doubled[1:]),
        )
        faults.append(more)
    if len(missing) == 1:
        faults.append(tr("The {card} ({code}) is missing.", card=missing[0], code=str(missing[0])))
    elif missing:
        faults.append(
            trn(
                "{count} card is missing: {cards}.",
                "{count} cards are missing: {cards}.",
                len(missing),
                cards=_listed(missing),
            )
        )
    return NotationError(" ".join(faults))


def _listed(cards: list[Card]) -> str:
    return ", ".join(map(str, cards[:_MOST_NAMED])) + ", …" * (len(cards) > _MOST_NAMED)
