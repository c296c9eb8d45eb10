"""What screens are built from. Each screen's `build` takes from these only what it uses."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from freecell.coach.worker import Worker
from freecell.history.players import FIRST, Players
from freecell.history.store import Store
from freecell.history.syncing import AutoSync
from freecell.play.session import Session
from freecell.rules import Rules
from freecell.ui.language import Language
from freecell.ui.screens.requests import Go
from freecell.ui.settings import Preferences
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.commands import Commands
from freecell.ui.toolkit.screen import Stage


class Window(NamedTuple):
    stage: Stage
    view: TableView
    preferences: Preferences
    language: Language
    commands: Commands
    go: Go


class Dealing(Protocol):
    def upcoming(self) -> int | None: ...

    def switch_to(self, rules: Rules) -> None: ...


class Play(NamedTuple):
    session: Session
    dealer: Dealing
    worker: Worker


class CurrentPlayer:
    def __init__(self, players: Players, player_id: str) -> None:
        self.players, self.id = players, player_id
        self.name = ""
        """Empty while there is no other player."""
        self.successor: str | None = None
        """Who takes the table, if this player has been deleted."""
        self.refresh()

    def refresh(self) -> None:
        # With one player, as is usual, no history need be opened for this.
        present = self.players.present() if self.players.ids()[1:] else []
        names = {each.id: each.name for each in present}
        self.name = names.get(self.id, "") if present[1:] else ""
        ids = list(names) or [FIRST]
        self.successor = None if self.id in ids else ids[0]


class Records(NamedTuple):
    store: Store
    player: CurrentPlayer
    sync: AutoSync
    grade: Callable[[], object]
    """Has some old games graded, which the player is about to look at."""
    skills: Callable[[], Any]
    """Loads the `SkillTracker`."""
    analyst: Callable[[], Any]
    """Loads the trainer's `Analyst`."""
