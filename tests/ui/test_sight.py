from itertools import product

import pygame
import pytest

from freecell.rules import DECK, Pile, Rules, deal
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.style import DeckStyle, index_height
from freecell.ui.table.layout import Layout
from freecell.ui.toolkit.theme import THEMES
from tests.ui.scenes import LONGEST_COLUMN


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in pygame.Color(colour).normalized[:3]
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_a_contrast_of_at_least_4_5_to_1(theme):
    inks = (theme.text, theme.muted, theme.accent, theme.good, theme.bad, theme.info)
    pairs = [(ink, ground) for ink in inks for ground in (theme.bar, theme.panel, theme.raised)]
    pairs += [(theme.on_accent, ground) for ground in (theme.accent, theme.bad)]
    pairs += [(theme.text, theme.felt_centre), (theme.text, theme.felt_edge)]
    assert min(contrast(*pair) for pair in pairs) >= 4.5


def ink(surface):
    mask = pygame.mask.from_threshold(surface, (255, 255, 255), (90, 90, 90, 255))
    mask.invert()
    return mask


@pytest.mark.parametrize("large_print", [False, True])
def test_a_19_card_column_fits_the_smallest_window_with_every_index_whole(open_window, large_print):
    window = open_window((640, 480), large_print=large_print)
    window.set_up(LONGEST_COLUMN)
    layout, column = window.layout, LONGEST_COLUMN.columns[0]
    step, width = layout.step(19), layout.card[0]
    assert (len(column), step >= 14) == (19, True)
    for card in column:
        place = layout.places(LONGEST_COLUMN)[card]
        strip = pygame.Rect(place.x + 3, place.y + 2, width - 6, step - 2)
        assert strip.bottom <= layout.floor
        rank, *_, suit = sorted(
            ink(window.app.display.surface.subsurface(strip)).get_bounding_rects()
        )
        assert rank.height >= 10
        assert suit.height >= 9


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (3840, 2160)])
def test_cards_and_text_grow_with_the_window_and_end_sharp(open_window, size):
    window = open_window((800, 600), deal=617)
    window.resize(size)
    assert not window.app.view.pictures.is_sharp
    window.settle()
    layout = window.layout
    assert layout.slots[Pile.column(7)].right - layout.slots[Pile.column(0)].left > 0.9 * size[0]
    assert window.app.display.scale * 15 >= size[1] / 60
    place = layout.places(window.position)[window.position.columns[4][-1]]
    fresh = render_card(window.position.columns[4][-1], layout.card[0], DeckStyle())
    inner = fresh.get_rect().inflate(-layout.card[0] // 5, -layout.card[0] // 5)
    shown = window.app.display.surface.subsurface(inner.move(place.x, place.y))
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(
        fresh.subsurface(inner), "RGB"
    )


@pytest.mark.parametrize("size", [(640, 410), (1366, 700), (700, 1200), (3440, 1350)])
def test_piles_never_overlap_or_leave_the_table(size):
    for columns, cells in product(range(4, 11), range(9)):
        layout = Layout((0, 0, *size), columns, cells, DeckStyle())
        zones = list(map(layout.zone, layout.slots))
        assert all(zone.collidelistall(zones) == [n] for n, zone in enumerate(zones))
        assert all(map(pygame.Rect(layout.area).contains, [*zones, *layout.trays]))
        assert len(layout.places(deal(1, Rules(columns=columns, cells=cells)))) == len(DECK)


def test_the_longest_column_of_every_layout_shows_every_rank_in_the_smallest_window():
    for columns, cells in product(range(4, 11), range(9)):
        layout = Layout((0, 0, 640, 410), columns, cells, DeckStyle())
        longest = -(-len(DECK) // columns) + 12
        step, top = layout.step(longest), layout.slots[Pile.column(0)].top
        assert step >= 13 and top + longest * step <= layout.floor, (columns, cells)


def test_only_the_long_column_is_squeezed():
    layout = Layout((0, 0, 1366, 700), 8, 4, DeckStyle())
    index = index_height(layout.card[0], DeckStyle())
    assert layout.step(19) < index <= layout.step(7) == layout.step(2)
