import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from freecell.history.kinds import GAMES, UNFINISHED
from freecell.history.store import Store
from freecell.play.game import Game
from freecell.rules import Rules
from tests.ui.scenes import winning_turns
from tests.window.desktop import TOOLS, RealWindow, wait_for, x_display

if not os.environ.get("CI") and not all(map(shutil.which, TOOLS)):
    pytest.skip(f"needs {', '.join(TOOLS)}", allow_module_level=True)


@pytest.fixture
def launch(data_dir):
    windows = []
    with x_display() as display:

        def start(*arguments, **options):
            windows.append(RealWindow(display, data_dir, *arguments, **options))
            return windows[-1]

        yield start
        for window in windows:
            window.kill()


def drag_turns(window, game, turns):
    for turn in turns:
        window.drag(game.position, turn.move)
        game.play(turn.move)


def saved_positions(folder):
    with closing(Store(folder)) as store:
        saves = [GAMES.made(json.loads(each.game)) for each in store.rows(UNFINISHED)]
    return [record.to_game().position for record in saves]


def test_a_whole_deal_is_won_by_mouse_drags(launch):
    window, game = launch("--deal", "617"), Game.from_deal(617)
    assert "FreeCell" in window.title
    assert "#617" in window.title
    drag_turns(window, game, winning_turns(game.position))
    wait_for(lambda: window.figures()["won"])
    assert window.close() == 0
    figures = launch().figures()
    assert (figures["played"], figures["won"], figures["current_streak"]) == (1, 1, 1)


def test_a_killed_game_resumes_with_its_undo_history_and_is_won(launch, data_dir):
    window, game = launch("--deal", "5"), Game.from_deal(5)
    turns = winning_turns(game.position)
    drag_turns(window, game, turns[:10])
    wait_for(lambda: saved_positions(data_dir) == [game.position])
    window.kill()
    window = launch()
    assert "#5" in window.title
    assert window.figures()["played"] == 0
    window.xdotool("key", "ctrl+z", "ctrl+z")
    game.restore(turns[:8])
    wait_for(lambda: saved_positions(data_dir) == [game.position])
    drag_turns(window, game, turns[8:])
    wait_for(lambda: window.figures()["won"] == 1)


def test_a_second_window_does_not_resume_the_first_ones_game(launch, data_dir):
    launch("--deal", "1000001").xdotool("type", "1a")
    wait_for(lambda: saved_positions(data_dir))
    assert "#1000001" not in launch().title


FAULTY_GAME = """
import sys
from freecell.cli import main
from freecell.play.session import Session
Session.undo = lambda self: 1 / 0
sys.exit(main())
"""


def test_an_unexpected_error_is_logged_and_shown_and_the_game_survives(launch, data_dir):
    window = launch("--deal", "1", command=[sys.executable, "-c", FAULTY_GAME])
    window.xdotool("key", "3", "a", "ctrl+z")

    def message_box():
        listing = subprocess.run(["wmctrl", "-l"], env=window.env, capture_output=True, text=True)
        return listing.stdout.rstrip().endswith(" FreeCell") and listing.stdout.split()[0]

    window.id = wait_for(message_box)
    assert window.close() == 1
    assert "ZeroDivisionError" in (data_dir / "errors.log").read_text()
    assert launch().title.endswith("#1")


def test_a_deal_of_eight_off_is_won_by_mouse_drags(launch):
    window, rules = launch("--deal", "2", "--game", "eight-off"), Rules.named("eight-off")
    game = Game.from_deal(2, rules)
    drag_turns(window, game, winning_turns(game.position, rules))
    wait_for(lambda: window.figures("--game", "eight-off")["won"])
    assert window.figures()["played"] == 0


def test_the_window_reopens_where_it_was_and_does_not_creep(launch, data_dir):
    def place():
        return window.xdotool("getwindowgeometry", window.id).splitlines()[1:]

    def settings():
        return json.loads((data_dir / "settings.json").read_text())

    window = launch()
    window.xdotool("windowmove", "--sync", window.id, 30, 40)
    wait_for(lambda: 30 <= settings().get("window_x", 0) < 40)
    moved = place()
    for _ in range(2):
        window.xdotool("key", "F11")
        wait_for(lambda: "1400x900" in place()[1])
        window.xdotool("key", "F11")
        wait_for(lambda: place() == moved)
        assert window.close() == 0
        window = launch()
        wait_for(lambda: place() == moved)
