"""Everything that the player can ask of the table. The toolbar, menu, keys and help read it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame
from pygame import Event

from freecell.ui import keys
from freecell.ui.form import Action
from freecell.ui.keys import Shortcut
from freecell.ui.widgets.buttons import Button

if TYPE_CHECKING:
    from freecell.ui.table.screen import TableScreen


class Command(NamedTuple):
    label: str
    icon: str
    shortcuts: tuple[Shortcut, ...]
    run: Action
    is_available: Callable[[], object] = lambda: True

    def button(self, **changes: Any) -> Button:
        action = self.run if self.is_available() else None
        shortcut = str(self.shortcuts[0]) if self.shortcuts else ""
        return Button(self.label, action, shortcut=shortcut)._replace(**changes)

    def matches(self, event: Event) -> bool:
        return any(shortcut.matches(event) for shortcut in self.shortcuts)


def _plain(*codes: int) -> tuple[Shortcut, ...]:
    return tuple(map(Shortcut, codes))


def _ctrl(code: int, *, shift: bool = False) -> tuple[Shortcut, ...]:
    return (Shortcut(code, command=True, shift=shift),)


def table_commands(table: "TableScreen") -> dict[str, Command]:
    app, session, dealer = table.app, table.session, table.dealer
    coaching, sharing = table.coaching, table.sharing

    def playing() -> bool:
        return session.game.result is None

    def can_undo() -> bool:
        return session.game.can_undo

    def toggle_sound() -> None:
        app.change_settings(sound=not app.settings.sound)
        session.tell("Sound is on" if app.settings.sound else "Sound is off")

    return {
        "new": Command("New game", "new", _plain(pygame.K_F2) + _ctrl(pygame.K_n), dealer.new_game),
        "deal": Command("Choose deal", "deal", _plain(pygame.K_F3), table.choose_deal),
        "daily": Command("Daily deal", "calendar", _ctrl(pygame.K_d), dealer.play_daily),
        "restart": Command("Restart", "restart", _ctrl(pygame.K_r), session.restart, can_undo),
        "undo": Command("Undo", "undo", _ctrl(pygame.K_z), session.undo, can_undo),
        "redo": Command(
            "Redo",
            "redo",
            _ctrl(pygame.K_y) + _ctrl(pygame.K_z, shift=True),
            session.redo,
            lambda: session.game.can_redo,
        ),
        "finish": Command(
            "Finish", "check", _ctrl(pygame.K_f), session.finish, lambda: session.game.can_finish
        ),
        "hint": Command("Hint", "hint", _plain(pygame.K_F6, pygame.K_t), coaching.hint, playing),
        "light": Command("Winnable light", "light", _plain(pygame.K_F7), coaching.toggle_light),
        "rewind": Command("Rewind", "rewind", _plain(pygame.K_F8), coaching.rewind, can_undo),
        "solution": Command(
            "Watch the solution",
            "play",
            _ctrl(pygame.K_l),
            coaching.watch_solution,
            lambda: not session.position.is_decided,
        ),
        "review": Command(
            "Review last game",
            "review",
            _plain(pygame.K_F9),
            table.review_last_game,
        ),
        "copy board": Command("Copy board", "copy", _ctrl(pygame.K_c), sharing.copy_board),
        "copy game": Command("Copy game", "copy", _ctrl(pygame.K_c, shift=True), sharing.copy_game),
        "paste": Command("Paste", "paste", (keys.PASTE,), sharing.paste),
        "open": Command("Open a file", "folder", _ctrl(pygame.K_o), sharing.choose_file),
        "statistics": Command(
            "Statistics", "statistics", _plain(pygame.K_F4), table.open_statistics
        ),
        "settings": Command("Settings", "settings", _plain(pygame.K_F5), table.open_settings),
        "help": Command("Help", "help", _plain(pygame.K_F1), table.open_help),
        "lesson": Command("Learn to play", "learn", (), table.open_lesson),
        "menu": Command("More", "menu", _plain(pygame.K_F10), table.open_menu),
        "mute": Command("Sound on or off", "", _plain(pygame.K_m), toggle_sound),
        "full screen": Command(
            "Full screen", "fullscreen", (keys.FULL_SCREEN,), app.toggle_full_screen
        ),
        "quit": Command("Quit", "close", (keys.QUIT,), app.quit),
    }
