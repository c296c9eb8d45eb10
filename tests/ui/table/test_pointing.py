"""Arrows and numbers show the right cards, however little room there is."""

from itertools import combinations, product

import pytest
from pygame import Rect, Vector2

from freecell.rules import Rules, deal, legal_moves
from freecell.ui.table.arrows import arrow_course
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.table.layout import Grip, Layout
from freecell.ui.table.marks import numeral_radius, numeral_spots


def layout_of(width, height, rules, **style):
    return Layout((0, 0, width, height), rules.columns, rules.cells, DeckStyle(**style))


@pytest.mark.parametrize("size", [(640, 270), (640, 410), (1920, 1000)])
@pytest.mark.parametrize("game", ["freecell", "eight-off", "seahaven"])
def test_an_arrow_runs_from_its_card_to_its_pile_and_stays_on_the_table(size, game):
    rules = Rules.named(game)
    layout, position = layout_of(*size, rules), deal(1, rules)
    for move, bow in product(legal_moves(position, rules), (1, -1)):
        course = arrow_course(layout, position, move, bow)
        assert layout.rect(position, Grip(move.source, 1)).collidepoint(course[0]), move
        assert layout.rect(position, Grip(move.target, 1)).collidepoint(course[-1]), move
        assert all(map(Rect(layout.area).collidepoint, course)), move


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("game", ["freecell", "seahaven"])
def test_numbers_stay_legible_and_on_their_own_card(game, large_print):
    rules = Rules.named(game)
    layout, position = layout_of(640, 410, rules, large_print=large_print), deal(1, rules)
    pile = layout.column_row[2]
    last = layout.rect(position, Grip(pile, 1))
    strip = Rect(layout.slots[pile].topleft, (last.w, layout.step(len(position.cards(pile)))))
    for card, count in ((strip, 1), (strip, 2), (last, 3)):
        spots = numeral_spots(layout, card, count)
        assert numeral_radius(layout) >= 8
        assert all(card.top < spot.y < card.bottom for spot in spots)
        assert all(card.centerx < spot.x < card.right + 8 for spot in spots)
        assert all(Vector2.distance_to(*pair) >= 10 for pair in combinations(spots, 2))
