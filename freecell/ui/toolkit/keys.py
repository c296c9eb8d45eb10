"""Keyboard shortcuts: matching them, and writing them in the player's language."""

from typing import NamedTuple

import pygame
from pygame import Event

from freecell.languages.wording import CONTEXT_MARK, phrase, tr
from freecell.ui.toolkit import native

_NAMES = {
    name.partition(CONTEXT_MARK)[0]: name
    for name in (
        *(phrase("Ctrl##a key"), phrase("Shift##a key"), phrase("Cmd##a key")),
        *(phrase("Enter##a key"), phrase("Space##a key"), phrase("Esc##a key")),
        *(phrase("Tab##a key"), phrase("Home##a key"), phrase("End##a key")),
        *(phrase("Page Up##a key"), phrase("Page Down##a key"), phrase("Delete##a key")),
        *(phrase("Left##a key"), phrase("Right##a key"), phrase("Up##a key")),
        *(phrase("Down##a key"), phrase("Backspace##a key")),
    )
}


def _is_mac() -> bool:
    return native.SYSTEM == "darwin"


def command_name() -> str:
    return "Cmd" if _is_mac() else "Ctrl"


def command_modifier() -> int:
    return pygame.KMOD_GUI if _is_mac() else pygame.KMOD_CTRL


def has_command(event: Event) -> bool:
    return bool(event.mod & command_modifier())


class Shortcut(NamedTuple):
    key: int
    command: bool = False
    shift: bool = False
    mac_control: bool = False
    """Elsewhere Ctrl is the command key."""

    def matches(self, event: Event) -> bool:
        shift, control = (bool(event.mod & held) for held in (pygame.KMOD_SHIFT, pygame.KMOD_CTRL))
        pressed = (event.key, has_command(event), shift, control and _is_mac())
        return pressed == self and not event.mod & pygame.KMOD_ALT

    def as_event(self) -> Event:
        mod = command_modifier() * self.command | pygame.KMOD_SHIFT * self.shift
        mod |= pygame.KMOD_CTRL * self.mac_control
        return Event(pygame.KEYDOWN, key=self.key, mod=mod, unicode="")

    def __str__(self) -> str:
        held = (
            ["Ctrl"] * self.mac_control + [command_name()] * self.command + ["Shift"] * self.shift
        )
        return "+".join([*held, pygame.key.name(self.key).title()])


QUIT = Shortcut(pygame.K_q, command=True)
PASTE = Shortcut(pygame.K_v, command=True)
UNDO = Shortcut(pygame.K_z, command=True)
REDO = Shortcut(pygame.K_y, command=True)


def full_screen() -> Shortcut:
    """On macOS, F11 shows the desktop."""
    if _is_mac():
        return Shortcut(pygame.K_f, command=True, mac_control=True)
    return Shortcut(pygame.K_F11)


def key_name(english: str) -> str:
    """Of one key, or of several joined by `+`."""
    return "+".join(tr(_NAMES[key]) if key in _NAMES else key for key in english.split("+"))
