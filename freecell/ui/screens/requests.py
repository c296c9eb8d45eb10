"""What one screen can ask the application to open. So no screen needs to know another."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from freecell.history.records import Import, Record
from freecell.notation import GameRecord
from freecell.play.game import Game
from freecell.rules import STANDARD, Rules


class Open(Enum):
    CALENDAR = auto()
    DEAL = auto()
    HABITS = auto()
    GAME = auto()
    HELP = auto()
    LANGUAGE = auto()
    LESSON = auto()
    MAP = auto()
    MENU = auto()
    PLAY = auto()
    PLAYERS = auto()
    SHARE = auto()
    SYNC = auto()
    SETTINGS = auto()
    WAITING_GAMES = auto()
    STATISTICS = auto()
    TRAIN = auto()
    WIN = auto()
    RESET = auto()


class PlayGame(NamedTuple):
    game: Game


class DealAtLevel(NamedTuple):
    """A game at the player's level, for which any other is set aside."""

    is_taught: bool = False
    on_dealt: Callable[[Game], object] = lambda game: None


class ReviewGame(NamedTuple):
    game: Game
    from_start: bool = False
    analyse: bool = False
    """Open the analysis, at the game's cursor."""


class WatchLine(NamedTuple):
    """Step through the turns of `line`."""

    line: Game
    title: str
    note: str = ""
    plays: bool = False


class TrainTheme(NamedTuple):
    theme: str


class ChooseGame(NamedTuple):
    records: Sequence[GameRecord]


class ChooseFile(NamedTuple):
    title: str
    choose: Callable[[Path], object]
    wants_folder: bool = False
    suffixes: tuple[str, ...] = ()
    """With none, the files that could hold games are listed."""
    start: Path | None = None


class OpenFile(NamedTuple):
    """A board, a game or a history."""

    path: Path


class ImportFile(NamedTuple):
    path: Path


class Export(NamedTuple):
    folder: Path


class UndoReset(NamedTuple):
    cause: str
    games: int


class EditTotals(NamedTuple):
    id: str | None = None
    """None adds new ones."""
    rules: Rules = STANDARD
    """What new ones count for."""


class EditPastDeals(NamedTuple):
    rules: Rules


class RemoveImport(NamedTuple):
    past: Import


class MoveGames(NamedTuple):
    """To another player, beginning with this one."""

    record: Record


class SwitchPlayer(NamedTuple):
    id: str


Transfer = ImportFile | Export | UndoReset | EditTotals | EditPastDeals | RemoveImport
Learning = DealAtLevel | ReviewGame | WatchLine | TrainTheme
Choosing = ChooseGame | ChooseFile | OpenFile
Request = Open | PlayGame | Learning | Choosing | Transfer | MoveGames | SwitchPlayer
Go = Callable[[Request], None]
