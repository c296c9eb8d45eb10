"""Free cells and foundations drawn above the columns, as they lie on the table."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from freecell.languages.wording import tr
from freecell.notation.card_lines import FOUNDATION, CardLine, read_card_line
from freecell.notation.columns import Columns, Rows, arrange, could_be_dealt, out_of_line
from freecell.notation.labels import CELLS, HOME
from freecell.notation.text import Line, NotationError, pattern
from freecell.rules import DECK, Card, Rules, Suit
from freecell.rules.cards import ACE
from freecell.rules.variant import MAX_CELLS

Piles = list[Card | None]

# fc-solve gives each pile four letters' room, and underlines the place of each.
_PITCH = 4
_COLUMN_MARKS = pattern(r"\s*+--(?:  --)+\s*")
_CELL_MARKS = pattern(r"\s*+---(?: ---)*\s*")
_HOMES = len(Suit)


class _Sides(NamedTuple):
    cells: Piles
    homes: Piles


def with_labels(lines: list[Line], rules: Rules) -> list[Line]:
    """The same board, with a labelled line for each part of its top row if it has one."""
    top = next((at for at, line in enumerate(lines) if _has_foundations(line)), None)
    if top is not None:
        return _from_ranks(lines, top)
    rows = [row for row in map(read_card_line, lines) if not row.is_prose]
    top = next((at for at, row in enumerate(rows) if row.cards), None)
    if top is None or any(row.other_words for row in rows):
        return lines
    first, below = rows[top], [row for row in rows[top + 1 :] if not row.is_underline]
    if not any(row.cards for row in below) or first.label not in ("", ":"):
        return lines
    second = next(at for at, row in enumerate(rows) if at > top and row.cards)
    is_apart = any(not row.label for row in rows[top + 1 : second])
    ways = [each for each in _sides(first, below, rules) if _completes(below, each)]
    if not ways or not _is_top_row(first, below, rules, is_apart=is_apart):
        return lines
    cells, homes = _settled(ways, first.line)
    labelled = [_line(first.line, CELLS, cells), _line(first.line, HOME, homes)]
    return [*labelled, *(row.line for row in below)]


def _line(place: Line, label: str, cards: Piles) -> Line:
    return place._replace(text=f"{label}: {' '.join(str(card or '-') for card in cards)}")


def _has_foundations(line: Line) -> bool:
    return len(FOUNDATION.findall(line.text)) == len(Suit)


def _from_ranks(lines: list[Line], top: int) -> list[Line]:
    """The foundations are written `H-0 C-2 D-0 S-A`, and whatever is beside them is in cells."""
    ranks = " ".join(match[0] for match in FOUNDATION.finditer(lines[top].text))
    home = lines[top]._replace(text=f"{HOME}: {ranks}")
    beside = lines[top]._replace(text=FOUNDATION.sub("", lines[top].text))
    below = lines[top + 1 :]
    marks = next((at for at, line in enumerate(below) if _COLUMN_MARKS.fullmatch(line.text)), None)
    if marks is None:
        return [*lines[:top], home, beside._replace(text=f"{CELLS}: {beside.text}"), *below]
    margin = below[marks].text.index("-") - 1
    cells: Piles = []
    for held, line in pairwise([beside, *below[:marks]]):
        if _CELL_MARKS.fullmatch(line.text):
            cells += _by_slot(held, margin, len(line.text.split()))
    columns = _columns(below[marks + 1 :], margin, len(below[marks].text.split()))
    labelled = [_line(below[marks], f"Column {n}", cards) for n, cards in enumerate(columns, 1)]
    return [home, _line(beside, CELLS, cells), *labelled]


def _columns(lines: list[Line], margin: int, width: int) -> list[Piles]:
    columns: list[Piles] = [[] for _ in range(width)]
    rows = [row.line for row in map(read_card_line, lines) if row.cards and not row.is_prose]
    for depth, line in enumerate(rows):
        for column, card in zip(columns, _by_slot(line, margin, width), strict=True):
            if card and len(column) != depth:
                raise out_of_line(line)
            column += [card] if card else []
    return columns


def _by_slot(line: Line, margin: int, count: int) -> Piles:
    row = read_card_line(line)
    row.check()
    found = {max(0, spot.start - margin) // _PITCH: spot.card for spot in row.spots}
    if len(found) < len(row.spots) or any(slot >= count for slot in found):
        raise out_of_line(line)
    return [found.get(slot) for slot in range(count)]


def _sides(row: CardLine, below: list[CardLine], rules: Rules) -> Iterator[_Sides]:
    """Ways to part the row, the likelier first. Most programs have the cells on the left."""
    piles = [spot.card for spot in row.spots]
    if row.line.text.count("|") == 1:
        cut = sum(spot.field == 0 for spot in row.spots)
        left, right = piles[:cut], piles[cut:]
        yield from (_Sides(left, right), _Sides(right, left))
        return
    is_marked = len(piles) == rules.cells + _HOMES or (len(piles) > _HOMES and not all(piles))
    if is_marked:
        yield _Sides(piles[:-_HOMES], piles[-_HOMES:])
        yield _Sides(piles[_HOMES:], piles[:_HOMES])
        return
    grid = Rows(below, rules)
    slots = [s.field if row.last_field else (s.start + 1) // grid.pitch for s in row.spots]
    if len(set(slots)) == len(slots) and slots[-1] < MAX_CELLS + _HOMES:
        found = dict(zip(slots, piles, strict=True))
        spaced = [found.get(slot) for slot in range(slots[-1] + 1)]
        yield _Sides(spaced[: rules.cells], spaced[rules.cells :])
        yield _Sides(spaced[_HOMES:], spaced[:_HOMES])
    for size in range(max(0, len(piles) - rules.cells), min(len(piles), _HOMES) + 1):
        yield _Sides(piles[: len(piles) - size], piles[len(piles) - size :])
        yield _Sides(piles[size:], piles[:size])


def _completes(below: list[CardLine], sides: _Sides) -> bool:
    tops = filter(None, sides.homes)
    at_home = [card for top in tops for card in DECK[top.suit : DECK.index(top) + 1 : _HOMES]]
    cards = [*(card for row in below for card in row.cards), *filter(None, sides.cells), *at_home]
    return sorted(cards) == sorted(DECK)


def _settled(ways: list[_Sides], place: Line) -> _Sides:
    """The missing cards show what is at home, but an ace has none under it."""
    first = ways[0]
    aces = [card for card in first.cells if card and card.rank == ACE]
    if any(ace in other.homes for ace in aces for other in ways):
        raise place.error(
            tr(
                "An ace here could be in a free cell or at home. "
                "Write 'Freecells:' and 'Foundations:' before their cards."
            )
        )
    return first


def _is_top_row(first: CardLine, below: list[CardLine], rules: Rules, *, is_apart: bool) -> bool:
    """With only aces at home, the first line of the columns would complete the deck as well."""
    whole = [first, *below]
    if not first.label and all(row.label for row in below if row.cards):
        return True
    is_drawn = len(first.spots) > len(first.cards) or first.line.text.count("|") == 1
    if sum(len(row.cards) for row in whole) < len(DECK):
        # A first column that is merely short of a card must not pass for a top row.
        is_full = len(first.spots) == rules.cells + _HOMES
        if is_drawn or is_apart or is_full or _has_blank_piles(first, below, rules):
            return True
    elif (columns := _tableau_in(whole, rules)) is None:
        return is_drawn or is_apart or _tableau_in(below, rules) is not None
    elif _tableau_in(below, rules) is None:
        return False
    elif is_drawn or _has_blank_piles(first, below, rules):
        return True
    # A blank line may be an empty column. A game that deals to cells seldom has them all empty.
    elif not ((is_apart and columns[1]) or rules.filled_cells):
        return False
    raise first.line.error(
        tr(
            "These cards could be in free cells or in a column. "
            "Write 'Freecells:' before cells, or ':' before each column."
        )
    )


def _has_blank_piles(row: CardLine, below: list[CardLine], rules: Rules) -> bool:
    if row.last_field:
        return row.spots[-1].field >= len(row.spots)
    return row.spots[-1].start >= len(row.spots) * Rows(below, rules).pitch


def _tableau_in(lines: list[CardLine], rules: Rules) -> Columns | None:
    """If play could have led to it."""
    try:
        columns = arrange(lines, rules)
    except NotationError:
        return None
    return columns if could_be_dealt(columns, rules) else None
