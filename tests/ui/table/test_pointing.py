"""Arrows and numbers show the right cards, however little room there is."""

from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from pygame import Rect, Vector2

from freecell.notation import read_move
from freecell.rules import Area, Rules, deal, legal_moves
from freecell.ui.table.arrows import arrow_course
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.table.layout import Grip, Layout
from freecell.ui.table.marks import numeral_radius, numeral_spots


def layout_of(width, height, rules, **style):
    return Layout((0, 0, width, height), rules.columns, rules.cells, DeckStyle(**style))


@pytest.mark.parametrize("size", [(640, 270), (640, 410), (1920, 1000)])
@pytest.mark.parametrize("game", ["freecell", "eight-off", "seahaven"])
def test_an_arrow_to_a_free_cell_points_up_at_it(size, game):
    rules = Rules.named(game)
    layout, position = layout_of(*size, rules), deal(1, rules)
    unit = max(2, round(layout.card[0] / 42))
    for move in legal_moves(position, rules):
        if move.target.area is Area.CELL and move.source.area is Area.COLUMN:
            *path, tip = arrow_course(layout, position, move, 2 * unit + 1)
            behind = [point for point in path if point.distance_to(tip) >= 1.5 * unit][-1]
            heading = (tip - behind).normalize()
            assert layout.slots[move.target].collidepoint(tip + heading * 4 * unit), move
            assert heading.y < -0.7, move


def test_an_arrow_goes_under_the_ranks_between_two_columns():
    rules, dealt = Rules(), deal(1)
    position = replace(dealt, columns=((), *dealt.columns[1:]))
    layout = layout_of(1460, 830, rules)
    course = arrow_course(layout, position, read_move(position, "81"), 9)
    ranks = [layout.rank_rect(*place[2:]) for place in layout.places(position).values()]
    assert not any(rank.clipline(a, b) for a, b in pairwise(course) for rank in ranks)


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
