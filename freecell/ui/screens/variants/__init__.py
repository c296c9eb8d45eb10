"""Choosing a game of the family, or rules of your own."""

from freecell.ui.screens.requests import Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.screens.variants.picker import GamePicker
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    rules = window.preferences.now.rules
    return GamePicker(window.stage, rules, play.worker, play.dealer.switch_to)
