"""Lines of cards as columns, whether they were written down or across.

Where the lines are rows, a card belongs to the column that it stands under. Where nothing shows
that, a reading is taken only if no other gives a position that play could reach.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise, zip_longest

from freecell.languages.wording import tr, trn
from freecell.notation.card_lines import CardLine
from freecell.notation.text import Line, NotationError
from freecell.rules import DECK, Card, Rules, deal
from freecell.rules.cards import KING
from freecell.rules.deals import deal_that_begins
from freecell.rules.position import Column
from freecell.rules.variant import MAX_COLUMNS, MIN_COLUMNS

Columns = tuple[Column, ...]
Places = list[list[int]]
"""For each row, how far along it each of its spots is."""

# A card and the spaces after it.
_USUAL_PITCHES = (3, 4, 5, 6)

_WIDTHS_IN_USE = range(MIN_COLUMNS, MAX_COLUMNS + 1)
_SEAHAVEN_DEPTHS = [5] * 10
_TELLING_BUILDS = 3


class Rows:
    def __init__(self, lines: Sequence[CardLine], rules: Rules) -> None:
        """The rows may turn out to have more columns than the game has."""
        self.rows = rows = [line for line in lines if line.cards]
        self._width = max([rules.columns, *(len(row.spots) for row in rows)])
        self.is_delimited = any(row.last_field for row in rows) and all(
            a.field < b.field for row in rows for a, b in pairwise(row.spots)
        )
        self.pitch = 1
        self._slots = self._find_slots() if rows else []
        self.columns = self._stacked()
        """As many as the rows reach, or None if the cards do not stand under one another."""

    @property
    def has_gaps(self) -> bool:
        """Whether the lines show places with no card, as only rows do."""
        if self.columns is None:
            return False
        filled = (
            [slot for slot, spot in zip(slots, row.spots, strict=True) if spot.card]
            for slots, row in zip(self._slots, self.rows, strict=True)
        )
        # An indent may pass for empty columns, and wide spacing for every other one.
        first = self._slots[0][0] if self.rows else 0
        is_alternate = not any((slot - first) % 2 for slots in self._slots for slot in slots)
        stride = 2 if is_alternate and self.pitch == _USUAL_PITCHES[0] else 1
        is_broken = any(slots[-1] - first >= stride * len(slots) for slots in filled)
        return is_broken or (len(self.columns) < self._width and self._is_padded)

    @property
    def keeps_gaps(self) -> bool:
        """Whether a gap would have shown, had there been one."""
        return self._is_padded or any(len(row.spots) > len(row.cards) for row in self.rows)

    def has_lost_indents(self, rules: Rules) -> bool:
        """Whether no row begins with a gap, though one makes more sense further to the right."""
        if self.keeps_gaps or any(slots[0] for slots in self._slots):
            return False
        pairs = zip(self._slots, self.rows, strict=True)
        placed = [dict(zip(slots, row.cards, strict=True)) for slots, row in pairs]
        shifts = [
            [
                all(rules.builds_on(card, above[slot + shift]) for slot, card in row.items())
                for shift in above
                if all(slot + shift in above for slot in row)
            ]
            for above, row in pairwise(placed)
        ]
        if any(any(builds) and not builds[0] for builds in shifts):
            return True
        return any(builds[1:] for builds in shifts) and _is_out_of_place(self.columns or (), rules)

    @property
    def is_uneven(self) -> bool:
        """Whether there is room for a card between two others, in line with the rest or not."""
        return any(map(self._is_spread, self.rows))

    def _is_spread(self, row: CardLine) -> bool:
        places = [spot.field if self.is_delimited else spot.start for spot in row.spots]
        return any(b - a >= 2 * self.pitch for a, b in pairwise(places))

    @property
    def _is_padded(self) -> bool:
        """Every line runs on, blank, to exactly the last column."""
        if self.is_delimited:
            return all(row.last_field == self._width - 1 for row in self.rows)
        return all(abs(self.pitch * self._width - row.length) < self.pitch for row in self.rows)

    def _find_slots(self) -> Places:
        """Every column that is not empty has a card in the first row."""
        measures = list(self._measures())
        for places in sorted(measures, key=lambda each: not self._even_pitch(each[0])):
            heads = self._heads(places[0], places)
            if all(place in heads for row in places for place in row):
                return [[heads[place] for place in row] for row in places]
        starts = measures[0]
        heads = self._heads(starts[0], starts)
        # A paste often loses the indent of its first line.
        margins = [row[0] for row in starts[1:]]
        if not self.is_uneven and max(margins) - min(margins) < min(2, self.pitch):
            return [list(range(len(row))) for row in starts]
        if self.is_delimited:
            return []
        near = {place + slip: slot for slip in (-1, 1, 0) for place, slot in heads.items()}
        return [[near.get(place, -1) for place in row] for row in starts]

    def _measures(self) -> Iterator[Places]:
        if self.is_delimited:
            yield [[spot.field for spot in row.spots] for row in self.rows]
            return
        yield [[spot.start for spot in row.spots] for row in self.rows]
        # A `10` may stick out to the left, or push the rest of its row to the right.
        yield [[spot.end - 2 for spot in row.spots] for row in self.rows]
        yield list(map(_without_wide_tens, self.rows))

    def _even_pitch(self, places: list[int]) -> int | None:
        spans = [place - places[0] for place in places]
        for pitch in (1, 2) if self.is_delimited else _USUAL_PITCHES:
            if not any(span % pitch for span in spans) and spans[-1] // pitch < self._width:
                return pitch
        return None

    def _heads(self, first: list[int], places: Places) -> dict[int, int]:
        """The column at each place of the first row. Sets the pitch."""
        steps = sorted(b - a for row in places for a, b in pairwise(row))
        self.pitch = self._even_pitch(first) or max(1, steps[len(steps) // 3])
        if len(first) == self._width:
            return {place: slot for slot, place in enumerate(first)}
        strides = (max(1, round((b - a) / self.pitch - 0.1)) for a, b in pairwise(first))
        slots = list(accumulate(strides, initial=0))
        # Room on the left is empty columns, if it is a whole number of them and they fit.
        skipped, rest = divmod(first[0], self.pitch)
        if rest > 1 or skipped + slots[-1] >= self._width:
            skipped = 0
        return {place: skipped + slot for place, slot in zip(first, slots, strict=True)}

    def _stacked(self) -> Columns | None:
        if len(self._slots) < len(self.rows):
            return None
        columns: dict[int, list[Card]] = {}
        for depth, (slots, row) in enumerate(zip(self._slots, self.rows, strict=True)):
            for slot, spot in zip(slots, row.spots, strict=True):
                if spot.card is None:
                    continue
                if slot not in range(len(DECK)) or len(columns.setdefault(slot, [])) != depth:
                    return None
                columns[slot].append(spot.card)
        return tuple(tuple(columns.get(slot, ())) for slot in range(max(columns, default=-1) + 1))


def _without_wide_tens(row: CardLine) -> list[int]:
    pushes = accumulate(
        (spot.end - spot.start > 2 and bool(spot.card) for spot in row.spots), initial=0
    )
    return [spot.start - push for spot, push in zip(row.spots, pushes, strict=False)]


class WidthError(NotationError):
    """The board is for a game with another number of columns."""

    def __init__(self, count: int, rules: Rules, *, is_certain: bool = False) -> None:
        """`is_certain` says that it cannot be this game's board with empty columns left out."""
        super().__init__(
            trn(
                "This board has {count} column, but the game has {columns}. Choose the game that "
                "it is for, or else begin each column with ':', the empty ones too.",
                "This board has {count} columns, but the game has {columns}. Choose the game that "
                "it is for, or else begin each column with ':', the empty ones too.",
                count,
                columns=rules.columns,
            )
        )
        self.count, self.is_certain = count, is_certain


def arrange(lines: list[CardLine], rules: Rules) -> Columns:
    """`lines` are the blank ones and those that hold cards, gaps or a column's label."""
    written = [line for line in lines if not line.is_blank]
    is_labelled = any(line.label for line in lines)
    down = _by_label(written) if is_labelled else _as_columns(lines, rules)
    if not any(down) or _are_columns(written, down):
        return _as_written(down, written, rules)
    grid, has_marks = Rows(lines, rules), any(line.has_marked_gap for line in lines)
    if grid.columns is not None and (has_marks or (grid.has_gaps and not _is_fresh(down))):
        columns = _fitted(grid.columns, written, rules)
        if grid.has_lost_indents(rules):
            raise _lost_gaps(written[0].line)
        return columns
    if has_marks or (grid.is_uneven and not is_labelled and not _is_playable(down, rules)):
        raise out_of_line(written[0].line)
    rows = [line.cards for line in grid.rows]
    if _narrow(rows) and not _is_fresh(down) and not _has_empty_column(lines):
        return _one_reading(down, grid, written, rules)
    # The first line may be free cells, above rows.
    if rows[2:] and _narrow(rows[1:]) and not (is_labelled or _is_playable(down, rules)):
        _fitted(down, written, rules)
        raise _rows_or_columns()
    return _as_written(down, written, rules)


def _one_reading(down: Columns, grid: Rows, lines: list[CardLine], rules: Rules) -> Columns:
    """Lines that get no longer, with no gaps: columns, or rows, which may have lost some."""
    rows = [line.cards for line in grid.rows]
    across = tuple(tuple(filter(None, column)) for column in zip_longest(*rows))
    fits = len(across) <= rules.columns
    ways = [_ways(*pair, depth, rules) for depth, pair in enumerate(pairwise(rows), 1) if fits]
    as_rows, as_columns = fits and all(ways), _is_playable(down, rules)
    is_whole = any(line.label for line in lines) and len(down) == rules.columns
    if is_whole and as_columns:
        # Our own form, which a chance run along the lines must never get refused.
        if as_rows and _builds(across, rules) >= 2 * _builds(down, rules) + _TELLING_BUILDS:
            raise _rows_or_columns()
        return down
    if _is_fresh(across):
        # A move from a long column to a short one, with its gap lost, leaves the shape of a deal.
        has_run = any(rules.builds_on(card, below) for card in rows[-1] for below in rows[-2])
        if has_run and len(across) == rules.columns and _is_out_of_place(across, rules):
            raise _lost_gaps(lines[0].line)
        return _fitted(across, lines, rules)
    if as_rows and (as_columns or is_whole) and across != down:
        raise _rows_or_columns()
    if as_rows:
        is_settled = all(
            e == [tuple(range(len(row)))] for e, row in zip(ways, rows[1:], strict=True)
        )
        if not (grid.keeps_gaps or (is_settled and len(across) == rules.columns)):
            raise _lost_gaps(lines[0].line)
        return _fitted(across, lines, rules)
    is_composed = is_whole and not _is_other_width(across, rules)
    if as_columns or is_composed or (lines[0].label and _is_other_width(down, rules)):
        return _as_written(down, lines, rules)
    for other in (each for each in (down, across) if _is_other_width(each, rules)):
        raise WidthError(len(other), rules)
    has_shape = _filled_out(down, rules) or _filled_out(across, rules)
    raise _rows_or_columns() if has_shape else _shapeless(lines, rules)


def _narrow(rows: list[Column]) -> bool:
    return all(len(above) >= len(row) for above, row in pairwise(rows))


def _ways(above: Column, row: Column, depth: int, rules: Rules) -> list[tuple[int, ...]]:
    """Under which cards a row can stand. What the deal did not put so deep was built there."""
    dealt = max(0, len(DECK) - depth * rules.columns)
    return [
        places
        for places in combinations(range(len(above)), len(row))
        if sum(not rules.builds_on(c, above[at]) for c, at in zip(row, places, strict=True))
        <= dealt
    ]


def _is_out_of_place(columns: Columns, rules: Rules) -> bool:
    """Whether the first row is a numbered deal's, and a card is neither as dealt nor built."""
    is_full = len(columns) == rules.columns and all(columns)
    number = deal_that_begins([column[0] for column in columns]) if is_full else None
    if number is None:
        return not _is_playable(columns, rules)
    return any(
        not rules.builds_on(card, below) and column[: at + 1] != dealt[: at + 1]
        for column, dealt in zip(columns, deal(number, rules).columns, strict=True)
        for at, (below, card) in enumerate(pairwise(column), 1)
    )


def _has_empty_column(lines: list[CardLine]) -> bool:
    """Blank lines between some lines of cards, and not between others."""
    places = [at for at, line in enumerate(lines) if line.cards]
    return len({b - a for a, b in pairwise(places)}) > 1


def out_of_line(place: Line) -> NotationError:
    return place.error(tr("The cards do not line up with their piles."))


def _lost_gaps(place: Line) -> NotationError:
    return place.error(
        tr(
            "These rows may have lost their gaps, as on a web page, so their cards could be in other "
            "columns. Write '--' in every empty place, at the ends of the rows too."
        )
    )


def _rows_or_columns() -> NotationError:
    return NotationError(
        tr(
            "The lines could be rows or columns. Begin columns with 'Column 1:' and so on, "
            "or write '--' in every empty place of the rows."
        )
    )


def _are_columns(lines: list[CardLine], down: Columns) -> bool:
    """No row is called a column, and none is empty."""
    if any(letter.isalpha() for line in lines for letter in line.label):
        return True
    return not all(down) and any(line.label and not line.spots for line in lines)


def _as_written(down: Columns, lines: list[CardLine], rules: Rules) -> Columns:
    """Labels say how many columns there are, unless they are too few for any game."""
    if not any(line.label for line in lines):
        return _fitted(down, lines, rules)
    if len(down) > rules.columns or MIN_COLUMNS <= len(down) < rules.columns:
        is_certain = _is_other_width(down, rules) and not (all(down) and _is_playable(down, rules))
        raise WidthError(len(down), rules, is_certain=is_certain)
    return _padded(down, rules.columns)


def _shapeless(lines: list[CardLine], rules: Rules) -> NotationError:
    return lines[0].line.error(
        trn(
            "The cards from here on make neither {count} column nor rows of {count}.",
            "The cards from here on make neither {count} columns nor rows of {count}.",
            rules.columns,
        )
    )


def _fitted(columns: Columns, lines: list[CardLine], rules: Rules) -> Columns:
    """With the game's number of columns. Raises NotationError if they are another game's."""
    if _is_other_width(columns, rules) and not _is_playable(columns, rules):
        raise WidthError(len(columns), rules, is_certain=_is_fresh(columns))
    if (full := _filled_out(columns, rules)) is None:
        raise _shapeless(lines, rules)
    return full


def _is_other_width(columns: Columns, rules: Rules) -> bool:
    width = len(columns)
    return width != rules.columns and width in _WIDTHS_IN_USE and could_be_dealt(columns, rules)


def _is_playable(columns: Columns, rules: Rules) -> bool:
    full = _filled_out(columns, rules)
    return full is not None and could_be_dealt(full, rules)


def _padded(columns: Columns, width: int) -> Columns:
    return (*columns, *[()] * (width - len(columns)))


def could_be_dealt(columns: Columns, rules: Rules) -> bool:
    """Whatever lies deeper than a deal of this many columns reaches was built there."""
    unbuilt = (
        max(
            (at for at, pair in enumerate(pairwise(each), 2) if not rules.builds_on(*pair[::-1])),
            default=0,
        )
        for each in columns
    )
    pairs = zip(sorted(unbuilt, reverse=True), _dealt_depths(len(columns)), strict=True)
    return all(depth <= dealt for depth, dealt in pairs)


def _dealt_depths(width: int) -> list[int]:
    return [len(DECK[slot::width]) for slot in range(width)]


def _is_fresh(columns: Columns) -> bool:
    return len(columns) in _WIDTHS_IN_USE and list(map(len, columns)) in (
        _dealt_depths(len(columns)),
        _SEAHAVEN_DEPTHS,
    )


def _filled_out(columns: Columns, rules: Rules) -> Columns | None:
    """With empty columns at the end. A bare list of the deck must not pass for one long column."""
    longest = _dealt_depths(rules.columns)[0] + KING - 1
    if len(columns) > rules.columns or any(len(column) > longest for column in columns):
        return None
    return _padded(columns, rules.columns)


def _builds(columns: Columns, rules: Rules) -> int:
    return sum(rules.builds_on(card, below) for each in columns for below, card in pairwise(each))


def _by_label(lines: list[CardLine]) -> Columns:
    """Numbers give the order, and one that they skip is an empty column."""
    digits = ["".join(filter(str.isdecimal, line.label)) for line in lines]
    cards = {int(each): line.cards for each, line in zip(digits, lines, strict=True) if each}
    if len(cards) < len(lines):
        return tuple(line.cards for line in lines)
    return tuple(cards.get(number, ()) for number in range(min(1, *cards), max(cards) + 1))


def _as_columns(lines: list[CardLine], rules: Rules) -> Columns:
    """A blank line is an empty column for as long as there is room for one."""
    written = [index for index, line in enumerate(lines) if not line.is_blank]
    packed = tuple(lines[index].cards for index in written)
    if written and written[-1] - written[0] < rules.columns and not _is_fresh(packed):
        return tuple(line.cards for line in lines[: written[-1] + 1][-rules.columns :])
    return packed
