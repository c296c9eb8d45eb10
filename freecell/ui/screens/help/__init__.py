"""The rules, the keys and the rest of the help."""

from freecell.ui.screens.help.dialog import HelpDialog
from freecell.ui.screens.requests import Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    rules = play.session.game.rules
    return HelpDialog(window.stage, rules, window.preferences.now, window.commands)
