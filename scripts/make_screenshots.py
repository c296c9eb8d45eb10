"""Make the pictures in docs/images/ by playing the game. The history in them is made up."""

import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from unittest.mock import patch

from sample_history import write_sample

from freecell.cli.stats import analyse_now
from freecell.history.players import Players
from freecell.history.store import Store
from freecell.history.sync import Sync
from freecell.play.game import Game
from freecell.rules.autoplay import split_into_turns
from freecell.solver.playouts import CAREFUL, CASUAL, play_out
from freecell.training.course import UNITS
from freecell.training.ratings import MODEL_PLAYERS
from tests.training import players
from tests.ui.driver import Driver
from tests.ui.scenes import choose_folder, play_turns, winning_turns

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (1366, 820)
PLAN_DEAL, PLAN_AFTER, REVIEW_DEAL = 1941, 18, 50001
TRADITIONAL_DEAL = 617


def table(driver: Driver) -> None:
    driver.start(Game.from_deal(PLAN_DEAL))
    play_turns(driver, winning_turns(driver.position)[:PLAN_AFTER])
    driver.wait(83)
    driver.key("f6")
    driver.until(lambda: driver.said.notice and not driver.app.parts.play.worker.busy)
    driver.key("f6", "f6")
    driver.settle()
    driver.screenshot(IMAGES / "table.png")


def traditional(driver: Driver) -> None:
    driver.app.preferences.change(deck="traditional", theme="blue")
    driver.start(Game.from_deal(TRADITIONAL_DEAL))
    driver.settle()
    driver.screenshot(IMAGES / "traditional.png")
    driver.app.preferences.change(deck="modern", theme="green")


def game_picker(driver: Driver) -> None:
    driver.key("shift+f3")
    driver.screenshot(IMAGES / "games.png")
    driver.key("escape")


def statistics(driver: Driver) -> None:
    driver.key("f4")
    driver.wait(0.2)
    driver.screenshot(IMAGES / "statistics.png")
    driver.key("escape")


def review(driver: Driver) -> None:
    """Of a game that the simulated player lost."""
    driver.start(Game.from_deal(REVIEW_DEAL))
    game = driver.game
    moves = play_out(game.position, game.rules, CAREFUL, 0).moves
    play_turns(driver, split_into_turns(game.position, moves, game.rules))
    driver.key("f2", "l", "f9")
    driver.until(lambda: driver.top.review.findings.is_complete)
    driver.key("down", "b")
    driver.settle()
    driver.screenshot(IMAGES / "review.png")
    driver.key("return")
    driver.until(lambda: driver.top.coach.plans)
    driver.move_to(driver.control_point("plan.0"))
    driver.screenshot(IMAGES / "analysis.png")


def deal_map(driver: Driver) -> None:
    driver.key("ctrl+g")
    driver.screenshot(IMAGES / "map.png")
    driver.key("escape")


def calendar(driver: Driver) -> None:
    driver.key("ctrl+shift+d", "page up")
    driver.screenshot(IMAGES / "calendar.png")
    driver.key("escape")


def regular_player() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FREECELL_DATA_DIR"] = folder
        write_sample(Path(folder), 18_000, in_order=True)
        driver = Driver(SIZE, lesson_offered=True, deal_order="next")
        deal_map(driver)
        calendar(driver)
        driver.close()


def trainer() -> None:
    """In a history of its own, since the made-up games have no real moves to learn from."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FREECELL_DATA_DIR"] = folder
        with closing(Store(Path(folder))) as store:
            for number in range(1, 13):
                store.save(players.played_game(number, CASUAL))
            analyse_now(store)
            for model in MODEL_PLAYERS[1:]:
                players.train(store, model, 40)
        driver = Driver(SIZE, deal=617, lesson_offered=True)
        driver.key("ctrl+t")
        for unit in UNITS[:2]:
            driver.choose(unit.id)
            driver.key("t")
            while driver.screen == "PuzzleScreen":
                solve_puzzle(driver)
        driver.move_to((0, 0))
        driver.step()
        driver.screenshot(IMAGES / "train.png")
        driver.choose("kind.trap")
        driver.choose("start")
        while len(driver.top.trial.puzzle.choices) < 3 or len(driver.top.results) < 3:
            solve_puzzle(driver)
        driver.settle()
        driver.screenshot(IMAGES / "puzzle.png")
        driver.close()


def household() -> None:
    with tempfile.TemporaryDirectory() as folder, patch("platform.node", lambda: "laptop"):
        os.environ["FREECELL_DATA_DIR"] = f"{folder}/here"
        here, there = Players(Path(folder, "here")), Players(Path(folder, "there"))
        for seed, (each, games) in enumerate(((here, 400), (there, 130))):
            write_sample(each.root, games, seed)
        write_sample(here.add("Player 2").folder, 85)
        write_sample(there.add("Guest").folder, 12)
        (carried := Path(folder, "carried")).mkdir()
        Sync(there, carried).run()
        driver = Driver(SIZE, deal=617, lesson_offered=True)
        driver.choose("players")
        driver.screenshot(IMAGES / "players.png")
        driver.key("escape", "ctrl+u")
        driver.choose("sync")
        driver.choose("choose")
        choose_folder(driver, carried)
        driver.until(lambda: driver.screen == "JoinDialog")
        driver.move_to((0, 0))
        driver.screenshot(IMAGES / "sync.png")
        driver.close()


def solve_puzzle(driver: Driver) -> None:
    trial = driver.top.trial
    for turn in trial.puzzle.plan.turns:
        driver.top.make(turn.move, dragged=False)
    driver.until(lambda: trial.ruling)
    driver.key("return")


if __name__ == "__main__":
    trainer()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FREECELL_DATA_DIR"] = folder
        write_sample(Path(folder), 400)
        window = Driver(SIZE, deal=617, lesson_offered=True)
        for picture in (traditional, table, game_picker, statistics, review):
            picture(window)
        window.close()
    regular_player()
    household()
