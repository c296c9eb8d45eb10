"""The trainer: its front page, and puzzles on the real table."""

from functools import partial

from freecell.training.trainer import Drill, Trainer
from freecell.ui.screens.requests import Request, TrainTheme
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.screens.train.puzzle import PuzzleScreen
from freecell.ui.screens.train.screen import TrainScreen
from freecell.ui.toolkit.resources import ASSETS
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    stage, view, analyst = window.stage, window.view, records.analyst()
    rules, on_table = window.preferences.now.rules, play.session.game.number
    trainer = Trainer(records.store, analyst, ASSETS / "puzzles", rules, on_table)
    puzzle_screen = partial(PuzzleScreen, stage, view, play.worker, trainer, window.go)
    if isinstance(request, TrainTheme):
        drill = Drill(theme=request.theme)
        if first := trainer.draw(drill, 0):
            return puzzle_screen(drill, first)
    analyst.catch_up()
    return TrainScreen(stage, trainer, view.options.deck, window.go, puzzle_screen)
