"""Something that the player can ask for, from a toolbar, a menu or a key."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pygame import Event

from freecell.languages.wording import tr
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.widgets.buttons import Button


class Command(NamedTuple):
    key: str
    label: str
    """Marked with `phrase`."""
    icon: str
    shortcuts: tuple[Shortcut, ...]
    run: Action
    is_available: Callable[[], object] = lambda: True

    def button(self, **changes: Any) -> Button:
        action = self.run if self.is_available() else None
        shortcut = str(self.shortcuts[0]) if self.shortcuts else ""
        return Button(self.key, tr(self.label), action, shortcut=shortcut)._replace(**changes)


class Commands(dict[str, Command]):
    def __init__(self, *commands: Command) -> None:
        super().__init__((command.key, command) for command in commands)

    def matching(self, event: Event) -> Command | None:
        return next((c for c in self.values() if any(s.matches(event) for s in c.shortcuts)), None)

    def run_shortcut(self, event: Event) -> bool:
        """Returns whether the key ran a command."""
        command = self.matching(event)
        if command is None or not command.is_available():
            return False
        command.run()
        return True
