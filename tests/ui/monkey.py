"""Random input through every screen."""

import random
from collections import Counter

import pygame

from freecell.languages.wording import tr
from freecell.rules import DECK, legal_moves
from freecell.stats.summary import summary_of
from tests.ui.scenes import written_solution

_KEYS = [
    *"12345678abcdefhstmplr",
    *["left", "right", "up", "down", "space", "return", "tab", "escape"] * 3,
    *["shift+tab", "backspace", "home", "end", "page down"],
    *[f"f{number}" for number in range(1, 11)],
    *[f"ctrl+{letter}" for letter in "zzzyyrdflcvo"],
    "ctrl+shift+c",
]
_SIZES = [(640, 480), (641, 700), (900, 481), (1024, 640), (800, 600)]
_TEXTS = ["617", "#0", "nonsense \0", "#1 3a 3a\n#2", "#3 (2 freecells) 1a", "#11982"]


class Monkey:
    def __init__(self, driver, seed):
        self.driver = driver
        self.chance = random.Random(seed)
        driver.app.parts.dealer._supply._chooser.seed(seed)
        self.screens = Counter()
        self._texts = [*_TEXTS, written_solution(7)]

    def run(self, actions):
        driver = self.driver
        kinds = {
            self._key: 30,
            self._click: 12,
            self._control: 18,
            self._drag: 8,
            self._legal_drag: 12,
            self._stray_event: 8,
            self._wait: 5,
            self._resize: 1,
            self._drop: 1,
            self._play_on: 1,
        }
        for count in range(1, actions + 1):
            self.chance.choices(list(kinds), list(kinds.values()))[0]()
            self.screens[driver.screen] += 1
            driver.app.running = True
            if driver.top.form.find("use"):
                driver.key("escape")  # It must not sync with a folder outside its own.
            if count % 100 == 0:
                self.check()

    def check(self):
        """Back at the table, every sprite comes to rest where the position says."""
        driver = self.driver
        driver.send(pygame.WINDOWFOCUSLOST)
        driver.send(pygame.WINDOWFOCUSGAINED)
        driver.until(lambda: driver.screen == "GameScreen" or driver.key("escape"))
        driver.settle()
        view, summary = driver.app.view, summary_of(driver.app.parts.records.store)
        places = view.layout.places(driver.game.position)
        assert sorted(places) == list(DECK)
        assert {card: tuple(s.at) for card, s in view.sprites.by_card.items()} == {
            card: (place.x, place.y) for card, place in places.items()
        }
        assert not view.cards_hidden
        assert summary.won <= summary.played
        move = next(legal_moves(driver.game.position, driver.game.rules), None)
        if move and driver.game.result is None and driver.screen == "GameScreen":
            game, cursor = driver.game, driver.game.cursor
            driver.drag_move(move)
            if driver.top.form.find("notice.confirm"):
                driver.drag_move(move)
            assert game.cursor == cursor + 1 or game is not driver.game, move

    def _point(self):
        width, height = self.driver.app.display.surface.size
        return self.chance.randrange(-5, width + 5), self.chance.randrange(-5, height + 5)

    def _key(self):
        self.driver.key(self.chance.choice(_KEYS))

    def _click(self):
        point, button = self._point(), self.chance.choice([1, 1, 1, 2, 3])
        for _ in range(self.chance.choice([1, 1, 2, 3])):
            self.driver.click(point, button, touch=self.chance.random() < 0.1)

    def _control(self):
        if controls := self.driver.top.form.controls:
            self.driver.choose(self.chance.choice(controls).key)

    def _drag(self):
        self.driver.drag(self._point(), self._point())

    def _legal_drag(self):
        if moves := list(legal_moves(self.driver.position, self.driver.game.rules)):
            self.driver.drag_move(self.chance.choice(moves))

    def _stray_event(self):
        """Half a gesture, often with no frame before whatever comes next."""
        kind, details = self.chance.choice(
            [
                (pygame.MOUSEBUTTONDOWN, {"pos": self._point(), "button": 1}),
                (pygame.MOUSEBUTTONUP, {"pos": self._point(), "button": 1}),
                (pygame.MOUSEMOTION, {"pos": self._point()}),
                (pygame.MOUSEWHEEL, {"x": 0, "y": self.chance.choice([-3, -1, 1])}),
                (pygame.WINDOWFOCUSLOST, {}),
                (pygame.WINDOWFOCUSGAINED, {}),
                (pygame.WINDOWLEAVE, {}),
            ]
        )
        self.driver.post(kind, **details)

    def _wait(self):
        self.driver.wait(self.chance.choice([0.1, 0.4]))

    def _resize(self):
        self.driver.resize(self.chance.choice(_SIZES))

    def _drop(self):
        self.driver.send(pygame.DROPTEXT, text=self.chance.choice(self._texts))

    def _play_on(self):
        """Follow hints for a while, so that some games are won."""
        driver = self.driver
        for _ in range(self.chance.choice([3, 120])):
            if driver.screen != "GameScreen" or driver.game.result:
                return
            driver.key("f6")
            driver.until(
                lambda: driver.message != tr("Thinking…") or not driver.app.parts.play.worker.busy
            )
            if not driver.said.notice:
                return
            driver.key("f6", "p")
