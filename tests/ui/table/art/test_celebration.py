import pygame
import pytest

from freecell.rules import DECK
from freecell.ui.table.art.celebration import Celebration
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.style import DeckStyle, card_size

AREA = pygame.Rect(0, 40, 1366, 700)
ORIGINS = {card: pygame.Rect((720 + card.suit * 150, 60), card_size(130)) for card in DECK}


def face(card):
    return render_card(card, 130, DeckStyle())


def frame(celebration, seconds):
    surface = pygame.Surface((1366, 768), depth=32)
    celebration.draw(surface, seconds)
    return surface


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("seconds", [0, Celebration.duration, 60])
def test_it_begins_and_ends_with_the_kings_on_their_foundations(seconds):
    table = pygame.Surface((1366, 768), depth=32)
    table.blits([(face(king), ORIGINS[king]) for king in DECK[-4:]])
    assert pixels(frame(Celebration(AREA, ORIGINS, face), seconds)) == pixels(table)


def test_a_frame_depends_on_the_time_alone():
    watched = Celebration(AREA, ORIGINS, face)
    for seconds in (0.3, 4.6, 2.48, 2.49):
        frame(watched, seconds)
    assert pixels(frame(watched, 2.5)) == pixels(frame(Celebration(AREA, ORIGINS, face), 2.5))


@pytest.mark.parametrize("seconds", [2, 2.8, 3.6])
def test_the_wreath_surrounds_the_win_panel(seconds):
    shown = frame(Celebration(AREA, ORIGINS, face), seconds)
    paper = pygame.mask.from_threshold(shown, (250, 250, 248), (12, 12, 12))
    panel = pygame.Rect(0, 0, 420, 330).move_to(center=AREA.center)
    assert paper.overlap_area(pygame.Mask(panel.size, fill=True), panel.topleft) < 500
    first, *others = paper.get_bounding_rects()
    wreath = first.unionall(others)
    assert AREA.contains(wreath)
    assert wreath.contains(panel.inflate(200, 200))


@pytest.mark.parametrize("size", [(640, 400), (500, 1200), (1, 1)])
def test_it_runs_in_an_area_of_any_shape(size):
    celebration = Celebration(pygame.Rect((0, 0), size), ORIGINS, face)
    frames = {pixels(frame(celebration, seconds)) for seconds in (0.2, 1, 2.5, 4.5)}
    assert len(frames) == 4
