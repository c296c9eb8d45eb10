"""Where each pile and card goes. An arrangement is in card widths, and a layout in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pygame import Rect

from freecell.rules import DECK, STANDARD, Area, Card, Pile, Position, Suit
from freecell.rules.moves import column_piles
from freecell.ui.table.art.style import DeckStyle, card_size, index_height
from freecell.ui.toolkit.form import Point

FOUNDATION_ORDER = tuple(
    map(Pile.foundation, (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS))
)
Size = tuple[int, int]

_TABLE_HEIGHT = 5.4
_NARROWEST_GAP, _WIDEST_GAP = 0.11, 0.36
_TOP_MARGIN, _ROW_GAP = 0.11, 0.19
# Piles that stand beside the columns lie in a tray, so that none looks like a column.
_TRAY_RIM, _TRAY_GAP = 0.1, 0.1
_MOST_COLUMNS_BETWEEN_TRAYS, _MOST_CELLS_BY_FOUNDATIONS = 6, 6
# Between trays, the columns have room for the deal and a few cards more at a full step.
_SPARE_CARDS, _FULL_STEP, _LAST_CARD = 3, 0.33, 1.6

# In card widths.
_FOOT_MARGIN = 0.06
_STEP, _WIDEST_STEP = 0.42, 0.7

_LONG_COLUMN = 12
_TIGHTEST_INDEX = 0.76
# Large print needs taller strips, so its cards give up a little size where the table is low.
_LARGE_PRINT_SHARE = 0.93


class Spots(NamedTuple):
    slots: dict[Pile, Rect]
    trays: tuple[Rect, ...] = ()


class TopRow(NamedTuple):
    """The cells and the foundations in one row above the columns."""

    columns: int
    cells: int

    def card_width(self, width: int, height: int) -> float:
        across = max(self.columns, self.cells + 4.2)
        return min(width / (across + (across + 1) * _NARROWEST_GAP), height / _TABLE_HEIGHT)

    def spots(self, area: Rect, card: Size) -> Spots:
        left, top, width, _ = area
        w, h = card
        row, count = self.cells + len(FOUNDATION_ORDER), self.columns
        widest = max(count + (count - 1) * _WIDEST_GAP, row * 1.15)
        span = min(width - 2 * _NARROWEST_GAP * w, widest * w)
        if row <= count:  # Leave margins as wide as the gaps.
            span = min(span, width - 2 * (width - count * w) / (count + 1))
        left += round((width - span) / 2)
        top += round(_TOP_MARGIN * w)
        pitch = (span - w) / (count - 1)
        near = w + (span - row * w) / (row - 1) * 0.6 if row >= count else w + (pitch - w) * 0.6
        if count > max(row, STANDARD.columns):  # Each pile then stands over a column.
            near = pitch
        slots = _row(column_piles(count), left, top + h + round(_ROW_GAP * w), pitch, card)
        slots |= _row(_cell_piles(self.cells), left, top, near, card)
        for number, pile in enumerate(reversed(FOUNDATION_ORDER)):
            slots[pile] = Rect(left + round(span - w - number * near), top, w, h)
        return Spots(slots)


class Trays(NamedTuple):
    """The foundations in a tray on the right. The cells lie in one on the left, or above."""

    columns: int
    cells: int
    cells_above: bool

    @property
    def _middle(self) -> int:
        return max(self.columns, self.cells * self.cells_above)

    @property
    def _cells_across(self) -> int:
        """Never more than three deep, which leaves the foot of the table to notices."""
        if self.cells_above:
            return 0
        return -(-self.cells // (2 if self.cells <= 4 else 3))

    @property
    def _solid_width(self) -> float:
        return self._middle + _tray_width(self._cells_across) + _tray_width(2)

    @property
    def _gaps(self) -> int:
        return self._middle + 2 + bool(self._cells_across)

    def card_width(self, width: int, height: int) -> float:
        depth = -(-len(DECK) // self.columns) + _SPARE_CARDS
        tall = _TABLE_HEIGHT if self.cells_above else depth * _FULL_STEP + _LAST_CARD
        return min(width / (self._solid_width + self._gaps * _NARROWEST_GAP), height / tall)

    def spots(self, area: Rect, card: Size) -> Spots:
        w, h = card
        gap = min(_WIDEST_GAP * w, (area.width - self._solid_width * w) / self._gaps)
        left = area.centerx - (self._solid_width * w + (self._gaps - 2) * gap) / 2
        top, pitch = area.top + round((_TOP_MARGIN + _TRAY_RIM) * w), w + gap
        cells, trays = _cell_piles(self.cells), []
        if across := self._cells_across:
            slots, tray = _tray(cells, across, left, top, card)
            trays.append(tray)
            left += _tray_width(across) * w + gap
        else:
            slots = _row(cells, left + (self._middle - self.cells) * pitch / 2, top, pitch, card)
        homes, tray = _tray(FOUNDATION_ORDER, 2, left + self._middle * pitch, top, card)
        top += (h + round(_ROW_GAP * w)) * self.cells_above
        left += (self._middle - self.columns) * pitch / 2
        columns = _row(column_piles(self.columns), left, top, pitch, card)
        return Spots(columns | slots | homes, (*trays, tray))


def _arrangement_for(columns: int, cells: int) -> TopRow | Trays:
    """Few columns are long and want the whole height; many cells want the whole width."""
    if columns <= _MOST_COLUMNS_BETWEEN_TRAYS:
        return Trays(columns, cells, cells_above=False)
    if cells > min(_MOST_CELLS_BY_FOUNDATIONS, columns - 2):
        return Trays(columns, cells, cells_above=True)
    return TopRow(columns, cells)


def _cell_piles(count: int) -> tuple[Pile, ...]:
    return tuple(map(Pile.cell, range(count)))


def _row(
    piles: Sequence[Pile], left: float, top: int, pitch: float, card: Size
) -> dict[Pile, Rect]:
    return {
        pile: Rect((round(left) + round(at * pitch), top), card) for at, pile in enumerate(piles)
    }


def _tray_width(across: int) -> float:
    return across + (across - 1) * _TRAY_GAP + 2 * _TRAY_RIM if across else 0


def _tray(
    piles: Sequence[Pile], across: int, left: float, top: int, card: Size
) -> tuple[dict[Pile, Rect], Rect]:
    w, h = card
    rim, gap = round(_TRAY_RIM * w), round(_TRAY_GAP * w)
    slots: dict[Pile, Rect] = {}
    for row, first in enumerate(range(0, len(piles), across)):
        part = piles[first : first + across]
        indent = rim + (across - len(part)) * (w + gap) / 2
        slots |= _row(part, left + indent, top + row * (h + gap), w + gap, card)
    return slots, slots[piles[0]].unionall(list(slots.values())).inflate(2 * rim, 2 * rim)


def _mirrored(spots: Spots, area: Rect) -> Spots:
    """The groups change sides, and each keeps its order, so that the keys read as before."""

    def flipped(rect: Rect) -> Rect:
        return rect.move(area.left + area.right - rect.left - rect.right, 0)

    def reading_order(rect: Rect) -> tuple[int, int]:
        return rect.y, rect.x

    slots = dict(spots.slots)
    for kind in Area:
        piles = sorted((p for p in slots if p.area is kind), key=lambda p: reading_order(slots[p]))
        places = sorted((flipped(slots[pile]) for pile in piles), key=reading_order)
        slots.update(zip(piles, places, strict=True))
    return Spots(slots, tuple(map(flipped, spots.trays)))


class Place(NamedTuple):
    pile: Pile
    depth: int
    x: int
    y: int
    strip: int | None
    """The height for the rank and suit, where a squeezed column leaves less than they need."""


class Grip(NamedTuple):
    """The top `size` cards of a pile; none when the pile is empty."""

    pile: Pile
    size: int


@dataclass(frozen=True)
class Layout:
    area: tuple[int, int, int, int]
    columns: int
    cells: int
    style: DeckStyle
    left_handed: bool = False

    @property
    def floor(self) -> int:
        return self.area[1] + self.area[3]

    @cached_property
    def card(self) -> tuple[int, int]:
        height = round(self.area[3] * (_LARGE_PRINT_SHARE if self.style.large_print else 1))
        fits = _arrangement_for(self.columns, self.cells).card_width(self.area[2], height)
        return card_size(max(16, int(fits)))

    @property
    def column_row(self) -> tuple[Pile, ...]:
        return column_piles(self.columns)

    @cached_property
    def top_row(self) -> tuple[Pile, ...]:
        """The cells and the foundations, wherever they stand."""
        cells = _cell_piles(self.cells)
        return (*FOUNDATION_ORDER, *cells) if self.left_handed else (*cells, *FOUNDATION_ORDER)

    @cached_property
    def _spots(self) -> Spots:
        spots = _arrangement_for(self.columns, self.cells).spots(Rect(self.area), self.card)
        return _mirrored(spots, Rect(self.area)) if self.left_handed else spots

    @cached_property
    def slots(self) -> dict[Pile, Rect]:
        return self._spots.slots

    @property
    def trays(self) -> tuple[Rect, ...]:
        return self._spots.trays

    def step(self, length: int) -> int:
        """How far apart the cards of a column lie. Only the column that needs it is squeezed."""
        w, h = self.card
        index = index_height(w, self.style)
        top = self.slots[Pile.column(0)].top
        # Columns up to the length that is dealt share one step, so their rows line up.
        length = max(length, -(-len(DECK) // self.columns))

        if (roomy := (self.floor - top - h - round(_FOOT_MARGIN * w)) // (length - 1)) >= index:
            # A tall window spreads the cards, as far as leaves room for long columns.
            spread = min(_WIDEST_STEP * w, (self.floor - top - h) / _LONG_COLUMN)
            return min(roomy, max(index, round(max(_STEP * w, spread))))
        tightest = round(_TIGHTEST_INDEX * index_height(w, DeckStyle()))
        # Ranks matter more than the foot of the last card, which may slide out of sight.
        every_rank = int((self.floor - top) / (length + 0.25))
        return max(1, min(index, every_rank, max(roomy, tightest)))

    def places(self, position: Position) -> dict[Card, Place]:
        index = index_height(self.card[0], self.style)
        places = {}
        for pile, slot in self.slots.items():
            cards = position.cards(pile)
            step = self.step(len(cards)) if pile.area is Area.COLUMN else 0
            for depth, card in enumerate(cards):
                strip = step if 0 < step < index else None
                places[card] = Place(pile, depth, slot.x, slot.y + depth * step, strip)
        return places

    def rect(self, position: Position, grip: Grip) -> Rect:
        """Round the gripped cards, or the top card or empty slot of the pile."""
        slot, length = self.slots[grip.pile], len(position.cards(grip.pile))
        if grip.pile.area is not Area.COLUMN or not length:
            return slot.copy()
        step, size = self.step(length), max(1, grip.size)
        return Rect(slot.x, slot.y + (length - size) * step, slot.w, slot.h + (size - 1) * step)

    def rank_rect(self, x: int, y: int, strip: int | None) -> Rect:
        """Round the rank and suit of a card whose corner is here."""
        width = self.card[0]
        height = strip or index_height(width, self.style)
        margin = round(width * 0.05)
        return Rect(x + margin, y + 1, min(width - 2 * margin, round(height * 1.98)), height - 2)

    def zone(self, pile: Pile) -> Rect:
        """The part of the table that belongs to a pile: a column's runs to the bottom."""
        zone = self.slots[pile].copy()
        if pile.area is Area.COLUMN:
            zone.height = self.floor - zone.top
        return zone

    def card_at(self, position: Position, point: Point) -> Grip | None:
        """The card under the point, with those that cover it."""
        pile = self.pile_at(point)
        length = len(position.cards(pile)) if pile else 0
        if (
            not pile
            or not length
            or not self.rect(position, Grip(pile, length)).collidepoint(point)
        ):
            return None
        if pile.area is not Area.COLUMN:
            return Grip(pile, 1)
        depth = int(point[1] - self.slots[pile].top) // self.step(length)
        return Grip(pile, max(1, length - depth))

    def pile_at(self, point: Point) -> Pile | None:
        return next((pile for pile in self.slots if self.zone(pile).collidepoint(point)), None)
