"""Free cells and foundations drawn above the columns, as they lie on the table."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from freecell.languages.wording import tr
from freecell.notation.card_lines import FOUNDATION, CardLine, read_card_line
from freecell.notation.columns import arrange, is_playable
from freecell.notation.labels import CELLS, COLUMN, HOME
from freecell.notation.rows import Columns, Rows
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


def with_labels(lines: list[Line], rules: Rules) -> list[Line]:
    """The same board, with a labelled line for each part of its top row if it has one."""
    for at, line in enumerate(lines):
        if len(FOUNDATION.findall(line.text)) == _HOMES:
            return _from_ranks(lines[:at], line, lines[at + 1 :])
    rows = [row for row in map(read_card_line, lines) if not row.is_prose]
    filled = [at for at, row in enumerate(rows) if row.cards]
    if not filled[1:] or any(e.other_words for e in rows) or rows[filled[0]].label not in ("", ":"):
        return lines
    first, below = rows[filled[0]], [row for row in rows[filled[0] + 1 :] if not row.is_underline]
    pitch = Rows(below, rules.columns).pitch
    slots = [e.field if first.last_field else (e.start + 1) // pitch for e in first.spots]
    ways = [each for each in _sides(first, slots, rules) if _completes(below, *each)]
    is_apart = any(not row.label for row in rows[filled[0] + 1 : filled[1]])
    if not ways or not _is_top_row(first, slots, below, rules, is_apart=is_apart):
        return lines
    # The missing cards show what is at home, but an ace has none under it.
    if any(card and card.rank == ACE and card in homes for card in ways[0][0] for _, homes in ways):
        raise first.line.error(
            tr(
                "An ace here could be in a free cell or at home. "
                "Write 'Freecells:' and 'Foundations:' before their cards."
            )
        )
    return [*map(_line, [first.line] * 2, (CELLS, HOME), ways[0]), *(row.line for row in below)]


def _line(place: Line, label: str, cards: Iterable[object]) -> Line:
    return place._replace(text=f"{label}: {' '.join(str(card or '-') for card in cards)}")


def _from_ranks(above: list[Line], top: Line, below: list[Line]) -> list[Line]:
    """The foundations are written `H-0 C-2 D-0 S-A`, and whatever is beside them is in cells."""
    home = _line(top, HOME, (match[0] for match in FOUNDATION.finditer(top.text)))
    beside = top._replace(text=FOUNDATION.sub("", top.text))
    end = next((at for at, line in enumerate(below) if _COLUMN_MARKS.fullmatch(line.text)), None)
    if end is None:
        return [*above, home, top._replace(text=f"{CELLS}: {beside.text}"), *below]
    margin = max(0, below[end].text.index("-") - 1)

    def piles(line: Line, marks: Line) -> list[str]:
        edges = [*range(margin, margin + _PITCH * len(marks.text.split()), _PITCH), None]
        return [line.text[start:stop].strip() for start, stop in pairwise(edges)]

    pairs = pairwise([beside, *below[:end]])
    cells = [cell for pair in pairs if _CELL_MARKS.fullmatch(pair[1].text) for cell in piles(*pair)]
    rows = [e.line for e in map(read_card_line, below[end + 1 :]) if e.cards and not e.is_prose]
    columns = zip(
        *(piles(line, below[end]) for line in [top._replace(text=""), *rows]), strict=True
    )
    return [home, _line(top, CELLS, cells), *(_line(below[end], COLUMN, e[1:]) for e in columns)]


def _sides(row: CardLine, slots: list[int], rules: Rules) -> Iterator[tuple[Piles, Piles]]:
    """Cells and homes that the row may be, the likelier first. Mostly the cells are on the left."""
    piles = [spot.card for spot in row.spots]
    if row.line.text.count("|") == 1:
        cut = sum(spot.field == 0 for spot in row.spots)
        yield from ((piles[:cut], piles[cut:]), (piles[cut:], piles[:cut]))
        return
    if len(piles) == rules.cells + _HOMES or (len(piles) > _HOMES and not all(piles)):
        sizes = range(_HOMES, _HOMES + 1)
    else:
        sizes = range(max(0, len(piles) - rules.cells), min(len(piles), _HOMES) + 1)
        if len(set(slots)) == len(slots) and slots[-1] < MAX_CELLS + _HOMES:
            spaced = [*map(dict(zip(slots, piles, strict=True)).get, range(slots[-1] + 1))]
            yield spaced[: rules.cells], spaced[rules.cells :]
            yield spaced[_HOMES:], spaced[:_HOMES]
    for size in sizes:
        yield piles[: len(piles) - size], piles[len(piles) - size :]
        yield piles[size:], piles[:size]


def _completes(below: list[CardLine], cells: Piles, homes: Piles) -> bool:
    home = [c for top in homes if top for c in DECK[top.suit : DECK.index(top) + 1 : _HOMES]]
    return sorted([*(c for row in below for c in row.cards), *filter(None, cells), *home]) == [
        *DECK
    ]


def _is_top_row(
    first: CardLine, slots: list[int], below: list[CardLine], rules: Rules, *, is_apart: bool
) -> bool:
    """With only aces at home, the first line of the columns would complete the deck as well."""
    if not first.label and all(row.label for row in below if row.cards):
        return True
    is_drawn = len(first.spots) > len(first.cards) or first.line.text.count("|") == 1
    is_spaced = slots[-1] >= len(slots)
    if sum(len(row.cards) for row in (first, *below)) < len(DECK):
        # A first column that is merely short of a card must not pass for a top row.
        if is_drawn or is_spaced or is_apart or len(slots) == rules.cells + _HOMES:
            return True
    elif (columns := _tableau_in([first, *below], rules)) is None:
        return is_drawn or is_apart or _tableau_in(below, rules) is not None
    elif _tableau_in(below, rules) is None:
        return False
    # A blank line may be an empty column. A game that deals to cells seldom has them all empty.
    elif is_drawn or is_spaced or not ((is_apart and columns[1]) or rules.filled_cells):
        return is_drawn or is_spaced
    raise first.line.error(
        tr(
            "These cards could be in free cells or in a column. "
            "Write 'Freecells:' before cells, or ':' before each column."
        )
    )


def _tableau_in(lines: list[CardLine], rules: Rules) -> Columns | None:
    """If play could have led to it."""
    with suppress(NotationError):
        if is_playable(columns := arrange(lines, rules), rules):
            return columns
    return None
