"""Going through a game move by move: the review, and the solver's solution."""

from freecell.ui.screens.requests import ReviewGame, WatchLine
from freecell.ui.screens.review.line import LineScreen
from freecell.ui.screens.review.screen import ReviewScreen
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.screen import Screen


def build(request: ReviewGame | WatchLine, window: Window, play: Play, records: Records) -> Screen:
    stage, view, go = window.stage, window.view, window.go
    if isinstance(request, WatchLine):
        return LineScreen(stage, view, request, go)
    play.session.note_study_of(request.game)
    return ReviewScreen(stage, view, request.game, go, play.worker, from_start=request.from_start)
