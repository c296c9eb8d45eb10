"""Rows of cards as they look: a card belongs to the one of the first row that it stands under."""

from itertools import accumulate, pairwise

from freecell.notation.card_lines import CardLine
from freecell.rules import DECK
from freecell.rules.position import Column

Columns = tuple[Column, ...]

# A card and the spaces after it.
_USUAL_PITCHES = (3, 4, 5, 6)


class Rows:
    def __init__(self, lines: list[CardLine], width: int) -> None:
        """The rows may turn out to have more columns than `width`."""
        rows = [line for line in lines if line.cards]
        width = max([width, *(len(row.spots) for row in rows)])
        is_delimited = any(row.last_field for row in rows) and all(
            a.field < b.field for row in rows for a, b in pairwise(row.spots)
        )
        measures = [[[spot.field for spot in row.spots] for row in rows]]
        measures = (
            measures
            if is_delimited
            else [[*each] for each in zip(*map(_places, rows), strict=True)]
        )
        places = min(measures, key=lambda each: (sum(_slips(each)), len({*_steps(each[0])})))
        heads, steps = places[0][: len(DECK)], _steps(places[0])
        pitches = (1, 2) if is_delimited else _USUAL_PITCHES
        even = (p for p in pitches if sum(steps) < p * width and not any(e % p for e in steps))
        self.pitch = pitch = next(even, 0) or max(1, min(steps))
        strides = [1 if len(heads) == width else max(1, round(e / pitch - 0.1)) for e in steps]
        # Room on the left is empty columns, if it is a whole number of them and they fit.
        skipped, rest = divmod(heads[0], pitch)
        slots = [
            *accumulate(strides, initial=skipped * (rest < 2 and skipped + sum(strides) < width))
        ]
        under = [
            [min(range(len(heads)), key=lambda at: abs(heads[at] - e)) for e in row]
            for row in places
        ]
        self.placed = [
            {slots[at]: spot.card for at, spot in zip(each, row.spots, strict=True) if spot.card}
            for each, row in zip(under, rows, strict=True)
        ]
        """For each row, its cards by their columns."""
        self.lines_up = (
            max(_slips(places)) <= (not is_delimited)
            and [*map(len, self.placed)] == [len(row.cards) for row in rows]
            and all(row.keys() <= above.keys() for above, row in pairwise(self.placed))
        )
        is_padded = all(
            row.last_field == width - 1 if is_delimited else abs(pitch * width - row.length) < pitch
            for row in rows
        )
        self.keeps_gaps = is_padded or any(len(row.spots) > len(row.cards) for row in rows)
        """Whether a gap would have shown, had there been one."""
        self.has_gaps = (
            any(each != [*range(len(each))] for each in under)
            or len({*strides}) > 1
            or (is_padded and len(heads) < width)
            or (len(rows[-1].cards) < width and all(len(row.spots) == width for row in rows))
        )

    @property
    def columns(self) -> Columns:
        slots = range(max(self.placed[0]) + 1)
        return tuple(tuple(row[slot] for row in self.placed if slot in row) for slot in slots)


def _places(row: CardLine) -> list[list[int]]:
    """A `10` may stick out to the right or to the left, or push the rest of its row along."""
    pushes = accumulate((e.end - e.start > 2 and bool(e.card) for e in row.spots), initial=0)
    pushed = [spot.start - push for spot, push in zip(row.spots, pushes, strict=False)]
    return [[spot.start for spot in row.spots], [spot.end - 2 for spot in row.spots], pushed]


def _slips(places: list[list[int]]) -> list[int]:
    return [min(abs(e - head) for head in places[0][: len(DECK)]) for row in places for e in row]


def _steps(places: list[int]) -> list[int]:
    return [b - a for a, b in pairwise(places)]
