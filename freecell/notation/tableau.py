"""Lines of cards as eight columns, whether they were written down or across."""

from itertools import pairwise

from freecell.notation.card_lines import CardLine
from freecell.notation.errors import NotationError
from freecell.rules import Card
from freecell.rules.moves import COLUMN_COUNT
from freecell.rules.position import Column, builds_on

_DEALT_DEPTH = 7
_ROWS_OF_A_DEAL = [8, 8, 8, 8, 8, 8, 4]


def arrange(lines: list[CardLine]) -> tuple[Column, ...]:
    """`lines` are the blank ones and those that hold cards, gaps or a column's label."""
    if any(line.is_labelled_column for line in lines):
        readings = [_as_columns([line for line in lines if not line.is_blank])]
    else:
        readings = [_as_columns(lines), _as_rows([line for line in lines if line.cards])]
    possible = [columns for columns in readings if columns is not None]
    if not possible:
        first = next(line for line in lines if not line.is_blank)
        raise first.line.error(
            "the cards from here on make neither eight columns nor rows of eight"
        )
    if len(possible) == 1:
        return possible[0]
    return _likelier(possible[0], possible[1], sum(bool(line.cards) for line in lines))


def _likelier(
    down: tuple[Column, ...], across: tuple[Column, ...], line_count: int
) -> tuple[Column, ...]:
    if _could_be_dealt(down) != _could_be_dealt(across):
        return down if _could_be_dealt(down) else across
    if line_count == COLUMN_COUNT or not all(across):
        return down
    if [sum(len(column) > row for column in across) for row in range(7)] == _ROWS_OF_A_DEAL:
        return across
    raise NotationError("the lines could be rows or columns: begin each column with ':'")


def _could_be_dealt(columns: tuple[Column, ...]) -> bool:
    """Whatever lies deeper than a deal reaches was built there."""
    built = (pairwise(column[_DEALT_DEPTH - 1 :]) for column in columns)
    return all(builds_on(card, below) for pairs in built for below, card in pairs)


def _as_columns(lines: list[CardLine]) -> tuple[Column, ...] | None:
    """A blank line is an empty column for as long as there is room for one."""
    written = [index for index, line in enumerate(lines) if not line.is_blank]
    if not written:
        return ((),) * COLUMN_COUNT
    first, last = written[0], written[-1]
    if last - first < COLUMN_COUNT:
        kept = lines[max(0, last + 1 - COLUMN_COUNT) : last + 1]
    else:
        kept = [lines[index] for index in written]
    if len(kept) > COLUMN_COUNT:
        return None
    return (*(line.cards for line in kept), *[()] * (COLUMN_COUNT - len(kept)))


def _as_rows(rows: list[CardLine]) -> tuple[Column, ...] | None:
    steps = sorted(b.offset - a.offset for row in rows for a, b in pairwise(row.spots))
    if not steps:
        return None
    pitch = steps[len(steps) // 3] or 1
    margin = min(row.spots[0].offset for row in rows)
    is_deal = [len(row.cards) for row in rows] == _ROWS_OF_A_DEAL and rows[-1].spots[0].card
    columns: list[list[Card]] = [[] for _ in range(COLUMN_COUNT)]
    for depth, row in enumerate(rows):
        is_packed = len(row.spots) == COLUMN_COUNT or (is_deal and not _has_gaps(row, pitch))
        for index, (offset, card) in enumerate(row.spots):
            if card is None:
                continue
            slot = index if is_packed else round((offset - margin) / pitch)
            if slot >= COLUMN_COUNT or len(columns[slot]) != depth:
                return None
            columns[slot].append(card)
    return tuple(map(tuple, columns))


def _has_gaps(row: CardLine, pitch: int) -> bool:
    return any(b.offset - a.offset >= 2 * pitch for a, b in pairwise(row.spots))
