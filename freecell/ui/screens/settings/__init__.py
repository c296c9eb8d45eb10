"""The settings, and the choice of language."""

from freecell.ui.screens.requests import Open, Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.screens.settings.dialog import SettingsDialog
from freecell.ui.screens.settings.languages import LanguageDialog
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    if request is Open.LANGUAGE:
        return LanguageDialog(window.stage, window.preferences, window.language)
    return SettingsDialog(window.stage, window.preferences, window.go)
