"""What the history keeps: one row type for each kind of thing, with the values that it allows."""

import re
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, NamedTuple
from zlib import crc32

from freecell.history.transcript import read_branches, read_helps
from freecell.languages.wording import tr, trn
from freecell.notation.moves import read_turns
from freecell.play.clock import Clock
from freecell.play.game import Game, Help, Result
from freecell.rules import MAX_DEAL, STANDARD, GroupMoves, Position, Rules, deal

Test = Callable[[Any], object]


def between(least: float, most: float) -> Test:
    return lambda value: least <= value <= most


def matching(pattern: str) -> Test:
    # Compiled on first use, as most starts never need it.
    compiled = cache(lambda: re.compile(pattern))
    return lambda text: compiled().fullmatch(text)


def _is_day(text: str) -> bool:
    return date.fromisoformat(text).isoformat() == text


# Every letter, so that a layout with more piles needs no change here.
MOVES_PATTERN = "[0-9a-z+ ]*"
ID_PATTERN = "[0-9a-z]{1,64}"
LONGEST_NOTE = 200
MOST_GAMES = 100_000_000
TICK = 0.001
"""The step between clocks, or games, that the wall clock cannot tell apart."""

_MOMENT = between(0, 32_503_680_000)
_AMOUNT = between(0, 1e9)
_RULES = cache(Rules.from_key)


class Record(NamedTuple):
    """One row of the history. None marks what a sheet or another program did not say."""

    id: Annotated[str, matching(ID_PATTERN)]
    deal: Annotated[int | None, between(1, MAX_DEAL)]
    result: Result | None
    """None only while the game is being played."""
    ended_at: Annotated[float, _MOMENT] = 0.0
    utc_offset: Annotated[int, between(-86399, 86399)] = 0
    """Seconds east of Greenwich where it was played, so travel never moves a game's date."""
    sequence: float = 0.0
    """Orders the history: `ended_at`, or later if the clock had been put back."""
    started_at: Annotated[float | None, _MOMENT] = None
    seconds: Annotated[float | None, _AMOUNT] = None
    move_count: Annotated[int | None, _AMOUNT] = None
    help: Annotated[int | None, _AMOUNT] = None
    rules_key: Annotated[str, _RULES] = STANDARD.key
    group_moves: GroupMoves = GroupMoves.DOUBLING
    daily: Annotated[str | None, _is_day] = None
    cells_needed: Annotated[int | None, between(0, 52)] = None
    par: Annotated[int | None, _AMOUNT] = None
    source: str = ""
    """Empty for a game played in this program."""
    rated: bool = False
    """The solver has looked at the deal, even if it found nothing."""
    hints: Annotated[int | None, _AMOUNT] = None
    undone: Annotated[int, _AMOUNT] = 0
    """How many turns at the end of `moves` had been taken back."""
    moves: Annotated[str, matching(MOVES_PATTERN)] = ""
    branches: Annotated[str, matching(r"[][0-9a-z+ ]*")] = ""
    import_id: str = ""
    """The import that first brought it from a sheet or another program, if any."""
    strict: bool = False
    seen_before: bool = False
    late: bool = False
    starred: bool | None = None
    note: Annotated[str | None, matching(f"(?s).{{0,{LONGEST_NOTE}}}")] = None
    """Like `starred`, None until the player sets it, so that a merge keeps what either side set."""
    starred_at: Annotated[float | None, _MOMENT] = None
    noted_at: Annotated[float | None, _MOMENT] = None
    """When each was set, so that a new star on one computer does not bring an old note with it."""
    follows: float | None = None
    """The `sequence` of the game before it, which places it if its own date proves wrong."""
    helps: Annotated[str, matching("[0-9a-z: ]*")] = ""
    times: Annotated[str, matching("[0-9 ]*")] = ""

    @classmethod
    def of(cls, game: Game) -> "Record":
        """All but what a `Transcript` spells."""
        ended_at, started_at = game.ended_at or 0.0, game.started_at
        # History is kept to the second, as in an export.
        if game.result and started_at:
            started_at = float(int(started_at))
        return cls(
            id=game.id,
            deal=game.number,
            result=game.result,
            ended_at=float(int(ended_at)),
            utc_offset=time.localtime(ended_at).tm_gmtoff,
            sequence=ended_at,
            started_at=started_at,
            seconds=round(game.clock.seconds, 3),
            move_count=game.move_count if game.result else None,
            help=game.help.value,
            rules_key=game.rules.key,
            group_moves=game.rules.group_moves,
            daily=game.daily.isoformat() if game.daily else None,
            cells_needed=game.cells_needed,
            par=game.par,
            hints=game.hints,
            undone=len(game.turns) - game.cursor,
            strict=game.strict,
            seen_before=game.seen_before,
            late=game.late,
        )

    @property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key, self.group_moves)

    @property
    def ended(self) -> datetime:
        """As the player's clock showed it."""
        return local_time(self.ended_at, self.utc_offset)

    @property
    def is_strict(self) -> bool:
        """Release 1.1.0 kept the mark on a game that was coached in another window."""
        return self.strict and not self.help

    @property
    def has_moves(self) -> bool:
        return bool(self.moves)

    @property
    def has_branches(self) -> bool:
        return bool(self.branches)

    def to_game(self, start: Position | None = None) -> Game:
        """Raises ValueError if there is no deal, or the moves do not replay."""
        if start is None:
            if self.deal is None:
                raise ValueError("the deal is not known")
            start = deal(self.deal, self.rules)
        game = Game(
            start,
            self.rules,
            self.deal,
            daily=date.fromisoformat(self.daily) if self.daily else None,
            id=self.id,
            help=Help(self.help or 0),
            clock=Clock(self.seconds or 0.0),
            started_at=self.started_at or self.ended_at,
            ended_at=self.ended_at if self.result else None,
            result=self.result,
            unwinnable=self.result is Result.VOID,
            cells_needed=self.cells_needed,
            par=self.par,
            hints=self.hints or 0,
            strict=self.is_strict,
            seen_before=self.seen_before,
            late=self.late,
            helps=read_helps(self.helps),
            times=[int(each[:9]) for each in self.times.split()],
        )
        turns = read_turns(start, self.moves, game.rules)
        game.restore(turns, len(turns) - self.undone)
        game.branches = read_branches(game, self.branches)
        return game


class Unfinished(NamedTuple):
    """A game under way, as one save left it."""

    id: Annotated[str, matching(ID_PATTERN)]
    deal: Annotated[int | None, between(1, MAX_DEAL)]
    rules_key: Annotated[str, _RULES]
    game: str
    """The values of its `Record`, as JSON."""
    steps: Annotated[int, _AMOUNT] = 0
    """How often the player has changed it. The save with the most stands for the game."""
    saved_at: float = 0.0
    board: str | None = None
    """The first position, unless it is that of the deal."""
    practice: bool = False
    unwinnable: bool = False
    is_set_aside: bool = False


class Totals(NamedTuple):
    """A record from elsewhere with no dates."""

    source: str
    played: Annotated[int, between(0, MOST_GAMES)]
    won: Annotated[int, between(0, MOST_GAMES)]
    best_streak: int | None = None
    best_seconds: float | None = None
    best_moves: int | None = None
    import_id: str = ""
    current_streak: Annotated[int | None, _AMOUNT] = None
    """Wins in a row at the end, which the games after it carry on."""
    rules_key: Annotated[str, _RULES] = STANDARD.key
    id: str = ""
    """Made from its first figures, and kept when they change. The sum of a sheet has none."""
    computer: str = ""
    """Where another program's record was read, since each computer has its own."""

    def identified(self) -> "Totals":
        figures = f"{self.source.lower()} {self.rules_key} {self.played} {self.won}"
        return self._replace(id=self.id or f"totals-{_digest(figures)}")

    def could_grow_into(self, other: "Totals") -> bool:
        is_same = (self.source.lower(), self.rules_key) == (other.source.lower(), other.rules_key)
        return is_same and 0 <= other.won - self.won <= other.played - self.played

    def checked(self) -> "Totals":
        """Raises ValueError with a message for the player."""
        if not self.source.strip() or not self.source.isprintable() or len(self.source) > 60:
            raise ValueError(tr("The totals need a name of up to 60 characters."))
        if not 0 <= self.played <= MOST_GAMES:
            raise ValueError(tr("Games played must be from 0 to {most}.", most=MOST_GAMES))
        if not 0 <= self.won <= self.played:
            raise ValueError(
                trn(
                    "{count} win is more than the games played ({played}).",
                    "{count} wins are more than the games played ({played}).",
                    self.won,
                    played=self.played,
                )
            )
        if not 0 <= (self.best_streak or 0) <= self.won:
            raise ValueError(
                trn(
                    "A streak of {streak} does not fit in {count} win.",
                    "A streak of {streak} does not fit in {count} wins.",
                    self.won,
                    streak=self.best_streak,
                )
            )
        if (self.current_streak or 0) > (self.best_streak or self.won):
            raise ValueError(
                tr("The current streak cannot be more than the best streak or the wins.")
            )
        if not all(0 <= (best or 0) < 1e9 for best in (self.best_seconds, self.best_moves)):
            raise ValueError(tr("The best time or moves are out of range."))
        return self


class PastDeals(NamedTuple):
    """The deals from `first` to `last` had this result, at some time. A win outranks a loss."""

    id: str
    first: Annotated[int, between(1, MAX_DEAL)]
    last: Annotated[int, between(1, MAX_DEAL)]
    result: Result
    rules_key: Annotated[str, _RULES] = STANDARD.key
    import_id: str = ""
    """Empty for a range that the player typed."""
    games: Annotated[int, _AMOUNT] = 0
    """How many rows of a sheet without dates it stands for. They count as totals."""
    source: str = ""
    """The name of those totals."""

    @classmethod
    def typed(cls, deals: range, result: Result, rules_key: str) -> "PastDeals":
        first, last = deals[0], deals[-1]
        name = f"{result} {first} to {last} {rules_key.replace(',', ' ')}"
        return cls(name, first, last, result, rules_key)

    @classmethod
    def listed(cls, number: int, result: Result, rules_key: str, **rest: Any) -> "PastDeals":
        """From a sheet. Its id is the same in every sheet and on every computer."""
        name = f"listed {result} {number} {rules_key.replace(',', ' ')}"
        return cls(name, number, number, result, rules_key, **rest)

    @property
    def deals(self) -> range:
        return range(self.first, self.last + 1)


class SeenBoard(NamedTuple):
    """A board from which the player has been shown play."""

    id: Annotated[str, matching("board-[0-9a-f]{24}")]

    @classmethod
    def of(cls, board: Position) -> "SeenBoard":
        """The same whatever the order of the columns and the number of cells."""
        columns = "/".join(sorted("".join(map(str, column)) for column in board.columns if column))
        cells = "".join(sorted(str(card) for card in board.cells if card))
        return cls(f"board-{_digest(f'{columns}/{cells}')}")


class PuzzleAttempt(NamedTuple):
    """The first try after a puzzle was set."""

    id: Annotated[str, matching(ID_PATTERN)]
    puzzle: str
    at: Annotated[float, _MOMENT]
    solved: bool
    rating: Annotated[int | None, between(0, 4000)] = None
    """The puzzle's, if the attempt was for the player's rating."""
    kind: str = ""
    theme: str | None = None
    part: str = ""
    """Of the day's practice. That also notes here that it was begun, and its game's fate."""


class Diagnosis(NamedTuple):
    """What the coach found in a game. With no `cursor`, it found no mistake."""

    id: Annotated[str, matching(ID_PATTERN)]
    """The game's."""
    has_chances: bool
    """False if it was made without the kernel, and so should be made again."""
    cursor: Annotated[int | None, _AMOUNT] = None
    theme: str | None = None
    cards_home: Annotated[int, between(0, 52)] = 0
    board: str = ""
    """Before the turning point."""
    played: Annotated[str, matching(MOVES_PATTERN)] = ""
    """From the turning point on."""
    better: Annotated[str, matching(MOVES_PATTERN)] = ""
    """The plan in its place."""
    puzzle: str | None = None

    @property
    def has_puzzle(self) -> bool:
        return self.puzzle is not None


class Variation(NamedTuple):
    """A line of a game's analysis, from the start, with any note on its last position."""

    id: Annotated[str, matching(f"{ID_PATTERN}-[0-9a-f]{{24}}")]
    moves: Annotated[str, matching(MOVES_PATTERN)] = ""
    note: Annotated[str, matching(f"(?s).{{0,{LONGEST_NOTE}}}")] = ""

    @property
    def game(self) -> str:
        return self.id.partition("-")[0]

    @classmethod
    def of(cls, game_id: str, moves: str, note: str) -> "Variation":
        return cls(f"{game_id}-{_digest(moves)}", moves, note)


class Basis(StrEnum):
    """What a game is judged by, for the player's skill."""

    RESULT = "result"
    POSITION = "position"
    """That of its first real help, or the one in which it waits."""
    UNPLACED = "unplaced"
    """It had help, but where is not known."""
    NOTHING = "nothing"


class Judgement(NamedTuple):
    """What a game says of skill. It is a cache, which any computer can make again."""

    id: Annotated[str, matching(ID_PATTERN)]
    """The game's."""
    state: str
    """Changes when the game does, which outdates the judgement."""
    basis: Basis
    has_chances: bool = False
    """False if it was made without the kernel, and so should be made again."""
    deal: Annotated[float | None, between(0, 1)] = None
    """The chances from the deal."""
    reached: Annotated[float | None, between(0, 1)] = None
    """The chances where it is judged. Only a win has 1, and only a proven loss 0."""
    opening: Annotated[float | None, _AMOUNT] = None
    """Seconds spent on the first moves."""


class OrdinaryDeals(NamedTuple):
    """How easy the winnable deals of some rules are, in log-odds of their chances. A cache."""

    id: str
    """The rules' key."""
    mean: Annotated[float, between(-9, 9)]
    spread: Annotated[float, between(0, 9)]


class Import(NamedTuple):
    id: str
    """The moment in milliseconds, then the file's name, which is how the player knows it."""
    games: int = 0
    deals: int = 0
    """Those with a result but no date."""

    @property
    def name(self) -> str:
        return self.id.partition(" ")[2] or self.id

    @property
    def at(self) -> float | None:
        stamp = self.id.partition(" ")[0]
        return int(stamp) / 1000 if stamp.isdecimal() and len(stamp) <= 13 else None


class Profile(NamedTuple):
    """Whose history this is."""

    id: str = "profile"
    name: str = ""
    sync_id: Annotated[str | None, matching(ID_PATTERN)] = None
    """Its folder among the synced ones, if that is not named like its own."""
    deleted_at: Annotated[float | None, _MOMENT] = None


class Removal(NamedTuple):
    id: Annotated[str, matching("(?s)[a-z_]+/.+")]
    """The name of the row's kind, a slash, and the row's id."""
    cause: str | None
    """None once the row has been put back."""


def local_time(timestamp: float, utc_offset: int) -> datetime:
    return datetime.fromtimestamp(timestamp, timezone(timedelta(seconds=utc_offset)))


def _digest(text: str) -> str:
    """It is stored. Not hashlib, which is slow to load."""
    data = text.encode(errors="replace")
    return "".join(f"{crc32(part):08x}" for part in (data, data[::-1], data[::3]))
