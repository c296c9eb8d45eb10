"""Plays the real loop with real pygame events, on a clock that the test controls."""

import time

import pygame
from pygame import Event

from freecell.notation.moves import pile_from_letter
from freecell.play.game import Game
from freecell.rules import Area, Card
from freecell.ui.app import App
from freecell.ui.launch import Launch
from freecell.ui.table.layout import Grip
from freecell.ui.toolkit.keys import command_modifier

_MODIFIERS = {"ctrl": command_modifier(), "shift": pygame.KMOD_SHIFT}


class Driver:
    def __init__(self, size=(1280, 800), *, deal=None, daily=False, records=(), **settings):
        self.now = 1000.0
        overrides = {name: value for name, value in settings.items() if value is not None}
        overrides.update(window_width=size[0], window_height=size[1])
        launch = Launch(deal=deal, daily=daily, records=records, overrides=overrides)
        self.app = App(launch, clock=lambda: self.now)
        self.closed = False
        pygame.event.clear()
        self.resize(size)
        self.settle()

    def close(self):
        if not self.closed:
            self.closed = True
            self.app.close()

    @property
    def session(self):
        return self.app.parts.play.session

    @property
    def top(self):
        return self.app.stage.top

    @property
    def said(self):
        return self.app.parts.coach.said

    @property
    def message(self):
        return self.app.parts.presenter.message

    @property
    def game(self):
        return self.session.game

    @property
    def position(self):
        return self.app.view.position

    @property
    def layout(self):
        return self.app.view.layout

    @property
    def screen(self):
        return type(self.top).__name__

    def step(self, seconds=1 / 60):
        self.now += seconds
        self.app.step(pygame.event.get())

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.step(0.05)

    def settle(self):
        self.step()
        self.until(lambda: not self.app.view.is_moving and self.app.view.pictures.is_sharp, 0)

    def until(self, condition, pause=0.002, patience=60):
        """Keep the loop going while something in the background finishes."""
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(pause)
            self.step(0.05 if not pause else 1 / 60)

    def post(self, kind, **details):
        pygame.event.post(Event(kind, **details))

    def send(self, kind, **details):
        self.post(kind, **details)
        self.step()

    def resize(self, size):
        self.app.display.window.size = size
        self.send(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def key(self, *chords):
        """Each is a name such as `f2`, `ctrl+z` or `shift+tab`."""
        for chord in chords:
            *held, name = chord.split("+")
            mod = sum(_MODIFIERS[each] for each in held)
            text = name if len(name) == 1 and not held else ""
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod, unicode=text)
            if text:
                self.post(pygame.TEXTINPUT, text=text)
            self.send(pygame.KEYUP, key=pygame.key.key_code(name), mod=mod)

    def type(self, text):
        self.key(*text.replace(" ", ""))

    def move_to(self, point, **details):
        self.send(pygame.MOUSEMOTION, pos=tuple(point), rel=(0, 0), buttons=(0, 0, 0), **details)

    def press(self, point, button=1, **details):
        self.move_to(point, **details)
        self.send(pygame.MOUSEBUTTONDOWN, pos=tuple(point), button=button, **details)

    def release(self, point, button=1, **details):
        self.send(pygame.MOUSEBUTTONUP, pos=tuple(point), button=button, **details)

    def click(self, point, button=1, **details):
        self.press(point, button, **details)
        self.release(point, button, **details)

    def drag(self, start, end, **details):
        self.press(start, **details)
        self.move_to(pygame.Vector2(start).lerp(end, 0.5), **details)
        self.move_to(end, **details)
        self.release(end, **details)

    def control(self, key):
        control = self.top.form.find(key)
        assert control, f"no {key!r} among {[c.key for c in self.top.form.controls]}"
        return control

    def control_point(self, key):
        scale = self.app.display.scale
        return pygame.Vector2(self.control(key).rect.center) * scale

    def choose(self, key):
        """Click the control with this id, after scrolling to it if it is out of sight."""
        if (
            self.control(key).spoken
            and self.control(key).rect.bottom
            > self.app.display.surface.height / self.app.display.scale
        ):
            self.top.form.focus = key
            self.key("shift+tab", "tab")
        self.click(self.control_point(key))

    def card_point(self, text):
        """A spot in the strip of this card that shows."""
        place = self.layout.places(self.position)[Card.parse(text)]
        return pygame.Vector2(place.x + self.layout.card[0] / 2, place.y + 6)

    def pile_point(self, letter):
        rect = self.layout.rect(self.position, Grip(pile_from_letter(letter), 1))
        return pygame.Vector2(rect.centerx, rect.top + 6)

    def drag_move(self, move):
        card = self.position.cards(move.source)[-move.size]
        rect = self.layout.rect(self.position, Grip(move.target, 1))
        drop = 30 if move.target.area is Area.COLUMN else 6
        self.drag(self.card_point(str(card)), (rect.centerx, rect.top + drop))

    def start(self, game):
        self.app.parts.presenter.show(self.session.start(game))

    def set_up(self, position, rules=None):
        """Put a position on the table. Its par keeps the solver off, as cards may be missing."""
        self.start(Game(position, rules or self.app.preferences.now.rules, par=1))
        self.settle()

    def notice(self):
        """The words of the table's notices."""
        return str(self.app.parts.screen.notice() or "")

    def screenshot(self, path):
        pygame.image.save(self.app.display.surface, path)
