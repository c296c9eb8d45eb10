"""The statistics: figures, charts, the list of games, and the page of data."""

from freecell.ui.screens.requests import Open, Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.screens.statistics.habits_page import HabitsPage
from freecell.ui.screens.statistics.screen import StatisticsScreen
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    records.grade()
    table, on_table = window.view.options, play.session.game.number
    habits = HabitsPage(records.store, table, on_table, records.analyst().catch_up, window.go)
    screen = StatisticsScreen(
        window.stage, records, window.preferences.now.rules, window.go, habits
    )
    if request is Open.HABITS:
        screen.open_tab("habits")
    return screen
