"""The three places of the window, at the left of each one's top bar."""

from functools import partial

import pygame
from pygame import Event, FRect

from freecell.languages.wording import phrase, tr
from freecell.ui.screens.requests import Go, Open
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.theme import BAR_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button, button_row, row_width

TRAIN_KEY, STATISTICS_KEY = Shortcut(pygame.K_t, command=True), Shortcut(pygame.K_F4)
_PLACES = {
    Open.PLAY: ("table", phrase("Play##a heading"), "games", None),
    Open.TRAIN: ("train", phrase("Train"), "target", TRAIN_KEY),
    Open.STATISTICS: ("statistics", phrase("Statistics"), "statistics", STATISTICS_KEY),
}
_ROOM_FOR_NAMES = 760


def draw_places(canvas: Canvas, here: Open, go: Go) -> float:
    """Returns where the rest of the bar may begin."""
    x: float = GAP - 2
    for place, (key, name, icon, shortcut) in _PLACES.items():
        is_brief = canvas.rect.w < _ROOM_FOR_NAMES
        action = (lambda: None) if place is here else partial(go, place)
        spec = Button(key, tr(name), action, "quiet", icon, str(shortcut or "Esc"), is_brief)
        if place is here:
            line = FRect(x + 4, BAR_HEIGHT - 3, row_width(canvas, [spec]) - 8, 3)
            canvas.box(line, canvas.theme.accent, 1.5)
        x = button_row(canvas, x, BAR_HEIGHT / 2, [spec], 2)
    return x + GAP


def change_place(event: Event, here: Open, go: Go) -> bool:
    """By its key. The key of the place that is open leads back to the table."""
    for place, (*_, shortcut) in _PLACES.items():
        if event.type == pygame.KEYDOWN and shortcut and shortcut.matches(event):
            go(Open.PLAY if place is here else place)
            return True
    return False
