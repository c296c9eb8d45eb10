"""The trainer: its front page, and puzzles on the real table."""

from freecell.stats.skill import Skill
from freecell.training.trainer import Drill, Trainer
from freecell.ui.screens.requests import Request, TrainTheme
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.screens.train.runs import Runs
from freecell.ui.screens.train.screen import TrainScreen
from freecell.ui.toolkit.resources import ASSETS
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    rules, on_table = window.preferences.now.rules, play.session.game.number
    trainer = Trainer(records.store, records.analyst(), ASSETS / "puzzles", rules, on_table)
    runs = Runs(window, play, trainer)
    if isinstance(request, TrainTheme):
        habit = next((each for each in trainer.habits if each.theme == request.theme), None)
        if screen := runs.screen_for(Drill(theme=request.theme, phase=habit and habit.phase)):
            return screen
    trainer.analyst.catch_up()
    skill: Skill = records.skills().skill(rules, wait=True)
    return TrainScreen(window, trainer, runs, skill.own.today.share if skill.own else None)
