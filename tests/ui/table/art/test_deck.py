from collections import Counter
from itertools import combinations, pairwise, product

import pygame
import pytest

from freecell.rules import DECK, Card, Suit
from freecell.ui.table.art.deck import render_card, render_covered, render_suit
from freecell.ui.table.art.shadow import render_shadow
from freecell.ui.table.art.style import (
    DESIGNS,
    PAPER,
    DeckStyle,
    card_size,
    index_height,
    suit_colour,
)

STYLES = [DeckStyle(*choices) for choices in product([False, True], repeat=2)]
PLAIN = DeckStyle()
in_each_design = pytest.mark.parametrize(
    "style", [DeckStyle(design=design) for design in DESIGNS], ids=DESIGNS
)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def ink_mask(surface, card, style):
    inked = pygame.mask.from_threshold(surface, suit_colour(card.suit, style), (70, 70, 70))
    return inked.overlap_mask(pygame.mask.from_surface(surface), (0, 0))


def pips_of(card, width, style):
    face = render_card(card, width, style)
    face.fill(PAPER, (0, 0, width, index_height(width, style)))
    return ink_mask(face, card, style).connected_components(round((width * 0.095) ** 2))


def box_round(*masks):
    first, *others = (box for mask in masks for box in mask.get_bounding_rects())
    return first.unionall(others)


def printed_ink(card, style):
    face = render_card(card, 130, style)
    strip = product(range(8, 122), range(3, index_height(130, style)))
    colours = Counter(tuple(face.get_at(point))[:3] for point in strip)
    (paper, _), (ink, _) = colours.most_common(2)
    assert paper == PAPER
    return ink


def luminance(colour):
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (level / 255 for level in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("width", "strip"), [(66, 11), (66, 15), (131, 21), (185, None)])
def test_every_covered_card_shows_a_whole_index_of_its_own(style, width, strip):
    height = strip or index_height(width, style)
    seen = set()
    for card in DECK:
        face = render_card(card, width, style, strip)
        top = face.subsurface(0, 0, width, height)
        first, *others = ink_mask(top, card, style).get_bounding_rects()
        marks = first.unionall(others)
        assert marks.height >= height * 0.6, card
        assert marks.right < width - 2, card
        under = face.subsurface(0, height, width, 1)
        assert not ink_mask(under, card, style).count(), card
        seen.add(pixels(top))
    assert len(seen) == 52


@in_each_design
@pytest.mark.parametrize("width", [66, 130, 161, 380])
def test_nothing_but_the_index_is_in_the_top_strip(width, style):
    edge = width // 20
    for card in DECK:
        face = render_card(card, width, style, strip=width // 6)
        band = face.subsurface(edge, width // 6, width - 2 * edge, 1 + width // 8)
        bare = pygame.mask.from_threshold(band, PAPER, (2, 2, 2))
        assert bare.count() == band.width * band.height, card


@pytest.mark.parametrize("style", STYLES)
def test_inks_stand_out_from_the_paper(style):
    for suit in Suit:
        ink = printed_ink(Card(8, suit), style)
        assert (luminance(PAPER) + 0.05) / (luminance(ink) + 0.05) >= 4.5


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize(
    "grey",
    [
        lambda ink: 255 * luminance(ink) ** (1 / 2.2),
        lambda ink: pygame.Color(ink).grayscale().r,
        lambda ink: 0.2126 * ink[0] + 0.7152 * ink[1] + 0.0722 * ink[2],
    ],
    ids=["luminance", "television", "luma"],
)
def test_four_colours_make_two_families_even_in_greyscale(large_print, grey):
    style = DeckStyle(large_print, four_colour=True)
    inks = {suit: printed_ink(Card(8, suit), style) for suit in Suit}
    assert len(set(inks.values())) == 4
    assert all((ink[0] > ink[2]) == suit.is_red for suit, ink in inks.items())
    darkest, dark, light, lightest = (
        (grey(inks[suit]), suit.is_red) for suit in sorted(Suit, key=lambda suit: grey(inks[suit]))
    )
    assert (darkest[1], dark[1], light[1], lightest[1]) == (False, False, True, True)
    assert light[0] - dark[0] > 1.8 * max(dark[0] - darkest[0], lightest[0] - light[0])


@in_each_design
@pytest.mark.parametrize("width", [70, 130, 300])
def test_a_number_card_has_as_many_separate_pips_as_its_rank(width, style):
    for card in DECK:
        if 2 <= card.rank <= 10:
            assert len(pips_of(card, width, style)) == card.rank, card


@in_each_design
@pytest.mark.parametrize("width", [70, 121, 300])
def test_the_pips_are_near_the_middle_of_the_card(width, style):
    for card in DECK:
        if 2 <= card.rank <= 10:
            field = box_round(*pips_of(card, width, style))
            assert abs(field.left - (width - field.right)) <= 1, card
            assert field.centery == pytest.approx(card_size(width)[1] / 2, abs=width * 0.06), card


@in_each_design
def test_the_pips_of_nines_and_tens_keep_their_distance(style):
    for card in DECK:
        if card.rank in (9, 10):
            boxes = [box_round(pip).inflate(14, 14) for pip in pips_of(card, 300, style)]
            assert not any(one.colliderect(other) for one, other in combinations(boxes, 2)), card


@pytest.mark.parametrize("style", [*STYLES, DeckStyle(letters="ТВДК")])
def test_the_designs_differ_on_every_card_but_share_their_index(style):
    styles = [style._replace(design=design) for design in DESIGNS]
    strip = (0, 0, 130, index_height(130, style))
    for card in DECK:
        faces = [render_card(card, 130, each) for each in styles]
        covered = [render_covered(card, 130, each, None) for each in styles]
        assert len(set(map(pixels, faces))) == len(DESIGNS), card
        assert len({pixels(face.subsurface(strip)) for face in faces + covered}) == 1, card


def test_the_suit_beside_a_traditional_figure_takes_the_four_colour_ink():
    style = DeckStyle(four_colour=True, design="traditional")
    for card in DECK[-12:]:
        assert render_card(card, 200, style).get_at((33, 80))[:3] == suit_colour(card.suit, style)


@in_each_design
def test_the_twelve_courts_are_distinct_and_double_ended(style):
    figures = set()
    for card in DECK[-12:]:
        figure = render_card(card, 200, style).subsurface(66, 66, 68, 198)
        assert pixels(figure) == pixels(pygame.transform.flip(figure, True, True)), card
        figures.add(pixels(figure))
    assert len(figures) == 12


def test_a_card_is_opaque_with_round_corners_and_a_darker_edge():
    face = render_card(DECK[0], 130, PLAIN)
    assert face.size == card_size(130) == (130, 182)
    assert face.get_at((0, 0)).a == face.get_at((129, 181)).a == 0
    assert any(0 < face.get_at((x, 1)).a < 255 for x in range(10))
    assert pygame.mask.from_surface(face, 254).count() > 130 * 182 * 0.99
    assert face.get_at((65, 0)).r < 200


@pytest.mark.parametrize("style", [*STYLES[::2], DeckStyle(design="traditional")])
def test_cards_can_be_drawn_at_any_width(style):
    for width in [*range(4, 70), *range(70, 400, 13)]:
        for card in map(Card.parse, ["AS", "AH", "TC", "QD"]):
            assert render_card(card, width, style, width // 7).size == card_size(width)


def test_a_suit_takes_its_size_colour_and_opacity():
    symbol = render_suit(Suit.HEARTS, 40, (10, 200, 30, 128))
    assert symbol.size == (40, 40)
    assert symbol.get_at((20, 20)) == (10, 200, 30, 128)


@pytest.mark.parametrize(("size", "blur"), [((130, 182), 5), ((900, 700), 40), ((60, 60), 12)])
def test_a_shadow_fades_evenly_to_nothing(size, blur):
    shadow = render_shadow(size, 9, blur, 120)
    assert shadow.size == (size[0] + 2 * blur, size[1] + 2 * blur)
    row = [shadow.get_at((x, shadow.height // 2)).a for x in range(shadow.width)]
    rising = row[: len(row) // 2]
    assert row[0] <= 3 and row[-1] <= 3
    assert max(row) == pytest.approx(120, abs=4)
    assert all(later >= earlier - 1 for earlier, later in pairwise(rising))
    assert row[blur] == pytest.approx(row[-1 - blur], abs=8)


@pytest.mark.parametrize(("size", "blur"), [((1, 1), 0), ((0, 0), 3), ((5, 300), 30)])
def test_a_thin_thing_has_a_shadow_too(size, blur):
    assert render_shadow(size, 9, blur, 90).size == (size[0] + 2 * blur, size[1] + 2 * blur)
