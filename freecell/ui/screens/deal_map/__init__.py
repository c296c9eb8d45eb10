"""The map of deals."""

from freecell.ui.screens.deal_map.screen import MapScreen
from freecell.ui.screens.requests import Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    return MapScreen(window.stage, records.store, window.preferences.now, window.go)
