"""The board on which games are reviewed and positions analysed."""

from functools import partial

from freecell.history.analyses import Analysis
from freecell.play.variations import tree_of
from freecell.training import today
from freecell.ui.screens.requests import Open, ReviewGame, WatchLine
from freecell.ui.screens.review.screen import BoardScreen
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.screen import Screen


def build(request: ReviewGame | WatchLine, window: Window, play: Play, records: Records) -> Screen:
    game = request[0]
    if isinstance(request, ReviewGame):
        play.session.note_study_of(game)
    level = records.skills().level(game.rules)
    root = tree_of(game, is_played=isinstance(request, ReviewGame))
    analysis = Analysis(records.store, game, root)
    then = None
    if game.result and today.awaits_review(records.store, game.id):
        today.note_review(records.store)
        then = partial(window.go, Open.TRAIN)
    return BoardScreen(window, play.worker, request, root, analysis, level, then)
