"""Starting a run of puzzles, a unit of the course, or the next part of the day's practice."""

from functools import partial

from freecell.play.game import Game
from freecell.training.course import Unit
from freecell.training.today import Task
from freecell.training.trainer import Drill, Mode, Trainer
from freecell.ui.screens.requests import DealAtLevel, PlayGame, ReviewGame
from freecell.ui.screens.services import Play, Window
from freecell.ui.screens.train.example import ExampleScreen
from freecell.ui.screens.train.puzzle import PuzzleScreen
from freecell.ui.screens.train.thinking import ThinkingScreen
from freecell.ui.toolkit.screen import Screen


class Runs:
    def __init__(self, window: Window, play: Play, trainer: Trainer) -> None:
        self._window, self._play, self._trainer = window, play, trainer

    def screen_for(self, drill: Drill) -> Screen | None:
        if (first := self._trainer.draw(drill, 0)) is None:
            return None
        kind = ThinkingScreen if drill.mode is Mode.THINKING else PuzzleScreen
        then = self.go_on_today if drill.today is Task.MISTAKES else None
        return kind(self._window, self._play.worker, self._trainer, drill, first, then)

    def start(self, drill: Drill) -> None:
        if screen := self.screen_for(drill):
            self._window.stage.push(screen)

    def teach(self, unit: Unit) -> None:
        stage, practise = self._window.stage, partial(self.start, Drill(Mode.COURSE, unit=unit))
        example = self._trainer.example(unit)
        stage.push(ExampleScreen(stage, self._window.view, unit, example, practise))

    def go_on_today(self) -> None:
        trainer, go = self._trainer, self._window.go
        trainer.begin_today()
        task, today = trainer.next_task, trainer.today
        if task is Task.REVIEW and today.game:
            go(ReviewGame(today.game.to_game()))
        elif task is Task.GAME:
            self._play_todays_game(today.game_id)
        elif task:
            self.start(trainer.drill_for(task))

    def _play_todays_game(self, game_id: str) -> None:
        session, go = self._play.session, self._window.go
        games = [session.game, *filter(None, [session.parked]), *session.waiting_games()]
        game = next((each for each in games if each.id == game_id and not each.result), None)
        if game is session.game:
            self._window.stage.clear()
        elif game and game.number:
            go(PlayGame(Game.from_deal(game.number, game.rules)))
        else:
            go(DealAtLevel(on_dealt=self._trainer.note_todays_game))
