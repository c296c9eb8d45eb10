"""Lines of cards as columns, whether they were written down or across.

Where the lines are rows, a card belongs to the column that it stands under.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from freecell.languages.wording import tr, trn
from freecell.notation.card_lines import CardLine
from freecell.notation.text import Line, NotationError
from freecell.rules import DECK, Card, Rules, deal
from freecell.rules.cards import KING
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
_EARLY_UNEVENNESS = 2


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
        return is_broken or (bool(self.rows) and all(map(self._is_padded, self.rows)))

    @property
    def is_uneven(self) -> bool:
        """Whether there is room for a card between two others, in line with the rest or not."""
        return any(map(self._is_spread, self.rows))

    def _is_spread(self, row: CardLine) -> bool:
        places = [spot.field if self.is_delimited else spot.start for spot in row.spots]
        return any(b - a >= 2 * self.pitch for a, b in pairwise(places))

    def _is_padded(self, row: CardLine) -> bool:
        """The line runs on, blank, to exactly the last column, which no row reaches."""
        if len(self.columns or ()) >= self._width:
            return False
        if self.is_delimited:
            return row.last_field == self._width - 1
        return abs(self.pitch * self._width - row.length) < self.pitch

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
    grid = Rows(lines, rules)
    is_labelled = any(line.label for line in lines)
    written = [line for line in lines if not line.is_blank]
    down = _by_label(written) if is_labelled else _as_columns(lines, rules)
    across = None if _are_columns(written, down) else grid.columns
    has_marks = any(line.has_marked_gap for line in lines)
    if across is not None and (has_marks or (grid.has_gaps and not _is_fresh(down))):
        return _fitted(across, written, rules)
    if has_marks or (grid.is_uneven and not is_labelled and not _is_playable(down, rules)):
        raise out_of_line(written[0].line)
    columns = (_labelled if is_labelled else _unlabelled)(down, across, written, rules)
    if across and columns[: len(across)] == across != down and _has_lost_gaps(across, grid, rules):
        raise out_of_line(written[0].line)
    return columns


def out_of_line(place: Line) -> NotationError:
    return place.error(tr("The cards do not line up with their piles."))


def _has_lost_gaps(columns: Columns, grid: Rows, rules: Rules) -> bool:
    """A web page closes up the gaps in rows, so runs go on to the left of where they began."""
    # So soon after the deal, a card that would fit further along is mere chance.
    if len(columns[0]) - len(columns[-1]) <= _EARLY_UNEVENNESS:
        return False
    straight = astray = 0
    for above, row in pairwise(each.cards for each in grid.rows):
        for at, card in enumerate(row):
            fits = [rules.builds_on(card, e) for e in above[at : at + 1 + len(above) - len(row)]]
            straight += len(fits) > 1 and fits[0]
            astray += any(fits) and not fits[0]
    return astray > straight + 2


def _are_columns(lines: list[CardLine], down: Columns) -> bool:
    """No row is called a column, and none is empty."""
    if any(letter.isalpha() for line in lines for letter in line.label):
        return True
    return not all(down) and any(line.label and not line.spots for line in lines)


def _unlabelled(
    down: Columns, across: Columns | None, lines: list[CardLine], rules: Rules
) -> Columns:
    readings = [each for each in (down, across) if each is not None]
    others = [e for e in readings if len(e) != rules.columns and len(e) in _WIDTHS_IN_USE]
    for other in filter(_is_fresh, others):
        raise WidthError(len(other), rules)
    playable = [each for each in readings if _is_playable(each, rules)]
    if not playable:
        for other in (each for each in others if could_be_dealt(each, rules)):
            raise WidthError(len(other), rules)
    if across is None or playable == [down]:
        return _fitted(down, lines, rules)
    if playable == [across] or [*filter(None, down)] == [*filter(None, across)]:
        return _fitted(across, lines, rules)
    if not any(_filled_out(each, rules) for each in readings):
        raise _shapeless(lines, rules)
    if likelier := _by_runs(down, across, rules):
        if playable or likelier is down:
            return _fitted(likelier, lines, rules)
    # Rows that have lost their gaps, as in a web page, make no game in either direction.
    elif len(down) == rules.columns and (playable or len(across) != rules.columns):
        return _fitted(down, lines, rules)
    raise NotationError(tr("The lines could be rows or columns. Begin each column with ':'."))


def _labelled(
    down: Columns, across: Columns | None, lines: list[CardLine], rules: Rules
) -> Columns:
    """A label marks a column, but some people put one before each row too."""
    is_sound = len(down) <= MAX_COLUMNS and could_be_dealt(_padded(down, MIN_COLUMNS), rules)
    is_whole = len(down) == rules.columns
    if across and across != down and not _is_fresh(down):
        likelier = _by_runs(down, across, rules)
        if is_whole and is_sound:
            # Our own form, which a chance run along the lines must never get refused.
            if likelier is across and len(across) >= MIN_COLUMNS and _is_playable(across, rules):
                raise _marked_but_rows()
        elif _is_fresh(across) or [*map(len, across)] == [*map(len, deal(1, rules).columns)]:
            return _fitted(across, lines, rules)
        elif _is_playable(across, rules) and likelier is not down:
            if is_whole or (is_sound and likelier is None):
                raise _marked_but_rows()
            return _fitted(across, lines, rules)
        elif not is_sound and len(across) in _WIDTHS_IN_USE and could_be_dealt(across, rules):
            raise _marked_but_rows() if is_whole else WidthError(len(across), rules)
    if len(down) > rules.columns or MIN_COLUMNS <= len(down) < rules.columns:
        is_certain = is_sound and not (all(down) and _is_playable(down, rules))
        raise WidthError(len(down), rules, is_certain=is_certain)
    return _padded(down, rules.columns)


def _marked_but_rows() -> NotationError:
    return NotationError(
        tr(
            "The lines are marked as columns, but look like rows. Take the marks off "
            "rows, or begin columns with 'Column 1:' and so on."
        )
    )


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
    full = _filled_out(columns, rules)
    is_other = len(columns) != rules.columns and len(columns) in _WIDTHS_IN_USE
    if is_other and not _is_playable(columns, rules) and could_be_dealt(columns, rules):
        raise WidthError(len(columns), rules)
    if full is None:
        raise _shapeless(lines, rules)
    return full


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


def _by_runs(down: Columns, across: Columns, rules: Rules) -> Columns | None:
    """Play leaves runs in the columns, and hardly any along the rows."""
    fewer, more = sorted((down, across), key=lambda columns: _builds(columns, rules))
    is_plain = _builds(more, rules) >= 2 * _builds(fewer, rules) + _TELLING_BUILDS
    return more if is_plain else None


def _builds(columns: Columns, rules: Rules) -> int:
    return sum(rules.builds_on(card, below) for each in columns for below, card in pairwise(each))


def _by_label(lines: list[CardLine]) -> Columns:
    """Where the labels count upwards, a number that they skip is an empty column."""
    digits = ["".join(filter(str.isdecimal, line.label)) for line in lines]
    numbers = [int(each) for each in digits if each]
    if len(numbers) < len(lines) or any(a >= b for a, b in pairwise(numbers)):
        return tuple(line.cards for line in lines)
    cards = {number: line.cards for number, line in zip(numbers, lines, strict=True)}
    return tuple(cards.get(number, ()) for number in range(min(1, numbers[0]), numbers[-1] + 1))


def _as_columns(lines: list[CardLine], rules: Rules) -> Columns:
    """A blank line is an empty column for as long as there is room for one."""
    written = [index for index, line in enumerate(lines) if not line.is_blank]
    packed = tuple(lines[index].cards for index in written)
    if written and written[-1] - written[0] < rules.columns and not _is_fresh(packed):
        return tuple(line.cards for line in lines[: written[-1] + 1][-rules.columns :])
    return packed
