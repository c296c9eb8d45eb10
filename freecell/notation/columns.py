"""Lines of cards as columns, whether they were written down or across.

Where nothing shows which, a reading is taken only if no other is a position that play could reach.
"""

from itertools import combinations, pairwise, zip_longest
from operator import le

from freecell.languages.wording import phrase, tr, trn
from freecell.notation.card_lines import CardLine
from freecell.notation.rows import Columns, Rows
from freecell.notation.text import NotationError
from freecell.rules import DECK, Rules, deal
from freecell.rules.cards import KING
from freecell.rules.deals import deal_that_begins
from freecell.rules.position import Column
from freecell.rules.variant import MAX_COLUMNS, MIN_COLUMNS

_WIDTHS_IN_USE = range(MIN_COLUMNS, MAX_COLUMNS + 1)
_SEAHAVEN_DEPTHS = [5] * 10
_TELLING_BUILDS = 3
_LOST_GAPS = phrase(
    "These rows may have lost their gaps, as on a web page, so their cards could be in other "
    "columns. Write '--' in every empty place, at the ends of the rows too."
)
_ROWS_OR_COLUMNS = phrase(
    "The lines could be rows or columns. Begin columns with 'Column 1:' and so on, "
    "or write '--' in every empty place of the rows."
)


class WidthError(NotationError):
    """The board is for a game with another number of columns."""

    def __init__(self, count: int, rules: Rules, *, is_certain: bool = False) -> None:
        """`is_certain` says that it cannot be this game's board with empty columns left out."""
        super().__init__(
            trn(
                "This board has {count} column, but the rules have {columns}. "
                "Choose the variant that "
                "it is for, or else begin each column with ':', the empty ones too.",
                "This board has {count} columns, but the rules have {columns}. "
                "Choose the variant that "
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
    has_marks = any(line.has_marked_gap for line in lines)
    # No row is called a column, and none is empty.
    is_named = any(e.label[:1].isalpha() or (e.label and not e.spots and () in down) for e in lines)
    if not has_marks and (is_named or not any(down) or _is_fresh(down)):
        return _fitted(down, written, rules, is_counted=is_labelled)
    grid, rows = Rows(lines, rules.columns), [line.cards for line in lines if line.cards]
    if grid.lines_up and (has_marks or grid.has_gaps) and not is_named:
        columns = _fitted(grid.columns, written, rules)
        if not grid.keeps_gaps and _has_lost_indents(grid, rules):
            raise written[0].line.error(tr(_LOST_GAPS))
        return columns
    if has_marks:
        raise written[0].line.error(tr("The cards do not line up with their piles."))
    # Blank lines between some lines of cards, and not between others, are empty columns.
    spacings = {b - a for a, b in pairwise(at for at, line in enumerate(lines) if line.cards)}
    if _narrow(rows) and len(spacings) < 2:
        return _one_reading(down, written, rules, keeps_gaps=grid.keeps_gaps and grid.lines_up)
    columns = _fitted(down, written, rules, is_counted=is_labelled)
    # These may be rows after all, below a line of free cells.
    if _narrow(rows[1:]) and not (is_labelled or is_playable(down, rules)):
        raise NotationError(tr(_ROWS_OR_COLUMNS))
    return columns


def _one_reading(
    down: Columns, lines: list[CardLine], rules: Rules, *, keeps_gaps: bool
) -> Columns:
    """Lines that get no longer, with no gaps: columns, or rows, which may have lost some."""
    rows = [line.cards for line in lines if line.cards]
    across = tuple(tuple(filter(None, column)) for column in zip_longest(*rows))
    ways = (_ways(*pair, depth, rules) for depth, pair in enumerate(pairwise(rows), 1))
    as_rows, as_columns = len(across) <= rules.columns and all(ways), is_playable(down, rules)
    is_labelled = any(line.label for line in lines)
    is_whole = is_labelled and len(down) == rules.columns
    # Our own form, which a chance run along the lines must never get refused.
    if (
        is_whole
        and as_columns
        and _builds(across, rules) < 2 * _builds(down, rules) + _TELLING_BUILDS
    ):
        return down
    if _is_fresh(across):
        # A move from a long column to a short one, with its gap lost, leaves the shape of a deal.
        is_sure = not any(rules.builds_on(card, below) for card in rows[-1] for below in rows[-2])
        is_sure = is_sure or len(across) != rules.columns or _follows_its_deal(across, rules)
    elif as_rows and (across == down or not (as_columns or is_whole)):
        choices = (len(_ways(*pair, at, rules)) for at, pair in enumerate(pairwise(rows), 1))
        is_sure = len(across) == rules.columns and is_playable(across, rules) and {*choices} <= {1}
    elif not as_rows and (as_columns or _is_other_width(down, rules) or len(across) > MAX_COLUMNS):
        return _fitted(down, lines, rules, is_counted=is_labelled)
    elif not as_rows and _is_other_width(across, rules):
        raise WidthError(len(across), rules)
    else:
        columns = down if as_rows else _fitted(down, lines, rules)
        if is_whole and not as_rows:
            return columns
        raise NotationError(tr(_ROWS_OR_COLUMNS))
    if not (is_sure or keeps_gaps):
        raise lines[0].line.error(tr(_LOST_GAPS))
    return _fitted(across, lines, rules)


def _narrow(rows: list[Column]) -> bool:
    return all(len(above) >= len(row) for above, row in pairwise(rows))


def _ways(above: Column, row: Column, depth: int, rules: Rules) -> list[Column]:
    """Under which cards a row can stand. What the deal did not put so deep was built there."""
    built = len(row) - max(0, len(DECK) - depth * rules.columns)
    return [e for e in combinations(above, len(row)) if sum(map(rules.builds_on, row, e)) >= built]


def _has_lost_indents(grid: Rows, rules: Rules) -> bool:
    """Whether no row begins with a gap, though one makes more sense further to the right."""
    if not all(0 in row for row in grid.placed):
        return False
    for above, row in pairwise(grid.placed):
        shifts = [shift for shift in above if all(slot + shift in above for slot in row)]
        builds = [
            all(rules.builds_on(row[at], above[at + shift]) for at in row) for shift in shifts
        ]
        if any(builds) and not builds[0]:
            return True
    return not _follows_its_deal(grid.columns, rules)


def _follows_its_deal(columns: Columns, rules: Rules) -> bool:
    """Each card is built, or lies as dealt. The first row may show which deal that was."""
    is_full = len(columns) == rules.columns and all(columns)
    number = deal_that_begins([column[0] for column in columns]) if is_full else None
    if number is None:
        return is_playable(columns, rules)
    return all(
        rules.builds_on(card, below) or column[: at + 1] == dealt[: at + 1]
        for column, dealt in zip(columns, deal(number, rules).columns, strict=True)
        for at, (below, card) in enumerate(pairwise(column), 1)
    )


def _fitted(
    columns: Columns, lines: list[CardLine], rules: Rules, *, is_counted: bool = False
) -> Columns:
    """With the game's number of columns. `is_counted` says that labels give the board's own."""
    width, is_other = len(columns), _is_other_width(columns, rules)
    if width != rules.columns and width in _WIDTHS_IN_USE:
        may_be_ours = is_playable(columns, rules) and (all(columns) or not is_counted)
        if is_counted or (is_other and not may_be_ours):
            is_plain = is_counted or _is_fresh(columns)
            raise WidthError(width, rules, is_certain=is_plain and is_other and not may_be_ours)
    # A bare list of the deck must not pass for one long column.
    longest = len(DECK) if is_counted else _dealt_depths(rules.columns)[0] + KING - 1
    if width > rules.columns or any(len(column) > longest for column in columns):
        raise lines[0].line.error(
            trn(
                "The cards from here on make neither {count} column nor rows of {count}.",
                "The cards from here on make neither {count} columns nor rows of {count}.",
                rules.columns,
            )
        )
    return (*columns, *[()] * (rules.columns - width))


def _is_other_width(columns: Columns, rules: Rules) -> bool:
    width = len(columns)
    return width != rules.columns and width in _WIDTHS_IN_USE and is_playable(columns, rules, width)


def is_playable(columns: Columns, rules: Rules, width: int = 0) -> bool:
    """Whatever lies deeper than a deal reaches was built there. `width` overrules the game's."""
    dealt = _dealt_depths(width or rules.columns)
    unbuilt = (
        max((at + 1 for at in range(1, len(e)) if not rules.builds_on(e[at], e[at - 1])), default=0)
        for e in columns
    )
    return len(columns) <= len(dealt) and all(map(le, sorted(unbuilt, reverse=True), dealt))


def _dealt_depths(width: int) -> list[int]:
    return [len(DECK[slot::width]) for slot in range(width)]


def _is_fresh(columns: Columns) -> bool:
    shapes = (_SEAHAVEN_DEPTHS, *map(_dealt_depths, _WIDTHS_IN_USE))
    return [*map(len, columns)] in shapes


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
