"""The whole description of a game. Flags, headers, settings and stored keys all follow from it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from freecell.languages.wording import capitalised, phrase, tr, trn
from freecell.rules.cards import Card

T = TypeVar("T")

MIN_COLUMNS, MAX_COLUMNS = 4, 10
MAX_CELLS = 8
_MOST_FILLED_CELLS = 4
_FAMILY = "freecell"


class GroupMoves(StrEnum):
    DOUBLING = "doubling"
    ADDITIVE = "additive"
    SINGLE = "single"


class Rule(NamedTuple):
    """One field of `Rules`, as the player meets it."""

    name: str
    standard: Any
    label: str
    note: str | Mapping[Any, str]
    """A mapping gives a note for each value."""
    values: Sequence[Any] = (False, True)
    spell: Callable[[Any], str] | None = None
    """A value in a few words, where the label does not say it."""
    is_shorthand: bool = False
    """It changes no deal's outcome, so it never makes another game."""

    def describe(self, value: object) -> str:
        if self.spell:
            return self.spell(value)
        # A label that is one noun keeps its capital in German.
        return label.lower() if (label := tr(self.label)) == self.label else label

    def explain(self, value: object) -> str:
        return tr(self.note if isinstance(self.note, str) else self.note[value])

    def read(self, text: str) -> Any:
        """The value that `str` writes this way. Raises ValueError."""
        for value in self.values:
            if str(value) == text:
                return value
        raise self.refuse(repr(text))

    def refuse(self, value: object) -> ValueError:
        allowed = " or ".join(map(str, self.values))
        if isinstance(self.values, range):
            allowed = f"from {self.values[0]} to {self.values[-1]}"
        return ValueError(f"{self.label.lower()} must be {allowed}, not {value}")


def _rule(standard: T, *description: Any, **more: Any) -> T:
    return field(default=standard, metadata={"rule": (description, more)})


def _cell_count(count: int) -> str:
    return trn("{count} free cell", "{count} free cells", count) if count else tr("no free cells")


def _column_count(count: int) -> str:
    return trn("{count} column", "{count} columns", count)


def _filled_count(count: int) -> str:
    return trn("{count} filled cell", "{count} filled cells", count)


_GROUP_NOTES = {
    GroupMoves.DOUBLING: phrase("1 + free cells, doubled for each empty column."),
    GroupMoves.ADDITIVE: phrase("1 + free cells + empty columns."),
    GroupMoves.SINGLE: phrase("One card at a time."),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One variant of the game. `Rules()` is standard FreeCell."""

    columns: int = _rule(
        8,
        phrase("Columns"),
        phrase("Standard is 8."),
        range(MIN_COLUMNS, MAX_COLUMNS + 1),
        _column_count,
    )
    cells: int = _rule(
        4, phrase("Free cells"), phrase("Standard is 4."), range(MAX_CELLS + 1), _cell_count
    )
    filled_cells: int = _rule(
        0,
        phrase("Filled cells"),
        phrase("The last cards of the deal go to this many free cells."),
        range(_MOST_FILLED_CELLS + 1),
        _filled_count,
    )
    by_suit: bool = _rule(
        False,
        phrase("By suit"),
        phrase("Columns build down in one suit, not in alternate colours."),
    )
    group_moves: GroupMoves = _rule(
        GroupMoves.DOUBLING, phrase("Group moves"), _GROUP_NOTES, [*GroupMoves], is_shorthand=True
    )
    take_back: bool = _rule(
        False, phrase("Take-back"), phrase("The top card of a foundation may return to play.")
    )
    kings_only: bool = _rule(
        False, phrase("Kings only"), phrase("Only a king may fill an empty column.")
    )

    def __post_init__(self) -> None:
        for rule in RULE_BOOK:
            value = getattr(self, rule.name)
            if isinstance(rule.standard, StrEnum):
                object.__setattr__(self, rule.name, type(rule.standard)(value))
            elif not isinstance(rule.standard, bool) and value not in rule.values:
                raise rule.refuse(value)
        # So that any game can be played with fewer cells.
        object.__setattr__(self, "filled_cells", min(self.filled_cells, self.cells))

    @classmethod
    def named(cls, name: str) -> "Rules":
        """One of the named games, by the name that `--game` takes. Raises ValueError.

        >>> Rules.named("seahaven").columns, str(Rules.named("seahaven"))
        (10, 'Seahaven Towers')
        """
        if name not in GAMES:
            raise ValueError(f"the game must be {' or '.join(GAMES)}, not {name[:40]!r}")
        return GAMES[name].rules

    @property
    def game(self) -> "NamedGame | None":
        """The named game that this is, whatever its take-back and group moves."""
        return _GAMES_BY_LAYOUT.get(_layout_values(self))

    @property
    def title(self) -> str:
        """The game's name, or else its rules."""
        return tr(self.game.title) if self.game else capitalised(str(self))

    @property
    def layout(self) -> dict[str, Any]:
        """The rules that choosing a game sets. The others are the player's habits, and stay."""
        return dict(zip(LAYOUT_RULES, _layout_values(self), strict=True))

    def builds_on(self, card: Card, below: Card) -> bool:
        """Columns build down, in one suit or in alternating colours."""
        if card.rank + 1 != below.rank:
            return False
        return card.suit == below.suit if self.by_suit else card.is_red != below.is_red

    @property
    def changes(self) -> list[tuple[Rule, Any]]:
        """What makes this another game than the standard one, in the order of the names."""
        pairs = ((rule, type(rule.standard)(getattr(self, rule.name))) for rule in _BY_NAME)
        return [(r, value) for r, value in pairs if value != r.standard and not r.is_shorthand]

    @property
    def key(self) -> str:
        """Names the game in storage and statistics. A new rule changes no earlier game's key.

        >>> Rules().key, Rules(cells=2, kings_only=True, group_moves=GroupMoves.SINGLE).key
        ('freecell', 'freecell,cells=2,kings_only')
        """
        return _key(self)

    @classmethod
    def from_key(cls, key: str, group_moves: str = GroupMoves.DOUBLING) -> "Rules":
        """Raises ValueError for a key that is garbled, or from a later version."""
        return _from_key(key, group_moves)

    @property
    def is_standard(self) -> bool:
        return self.key == _FAMILY

    def group_limit(self, empty_cells: int, empty_columns: int) -> int:
        """How many cards can move at once. `empty_columns` leaves out the destination."""
        if self.group_moves is GroupMoves.SINGLE:
            return 1
        if self.kings_only:
            return 1 + empty_cells
        if self.group_moves is GroupMoves.ADDITIVE:
            return 1 + empty_cells + empty_columns
        return (1 + empty_cells) << empty_columns

    def __str__(self) -> str:
        if self.is_standard:
            return tr("standard rules")
        said = {rule.name: rule.describe(value) for rule, value in self.changes}
        if self.game and not self.game.rules.is_standard:
            habits = (words for name, words in said.items() if name not in LAYOUT_RULES)
            return ", ".join([tr(self.game.title), *habits])
        counts = {name: said[name] for name in ("columns",) if name in said}
        return ", ".join((counts | {"cells": _cell_count(self.cells)} | said).values())


class NamedGame(NamedTuple):
    name: str
    """As `--game` takes it."""
    title: str
    rules: Rules


@lru_cache(maxsize=64)
def _key(rules: Rules) -> str:
    parts = (rule.name + f"={value}" * (value is not True) for rule, value in rules.changes)
    return ",".join([_FAMILY, *parts])


@lru_cache(maxsize=64)
def _from_key(key: str, group_moves: str) -> Rules:
    stated = dict(part.partition("=")[::2] for part in key.split(",")[1:])
    values = {r.name: r.read(stated[r.name] or "True") for r in _BY_NAME if r.name in stated}
    rules = Rules(**{**values, "group_moves": group_moves})
    if rules.key != key:
        raise ValueError(f"the rules {key[:60]!r} are not known")
    return rules


RULE_BOOK = tuple(
    Rule(each.name, each.default, *each.metadata["rule"][0], **each.metadata["rule"][1])
    for each in fields(Rules)
)
"""The rules that a player can choose."""
_BY_NAME = sorted(RULE_BOOK, key=lambda rule: rule.name)
LAYOUT_RULES = ("columns", "cells", "filled_cells", "by_suit", "kings_only")
_layout_values = attrgetter(*LAYOUT_RULES)

STANDARD = Rules()
GAMES = {
    name: NamedGame(name, title, rules)
    for name, title, rules in (
        ("freecell", phrase("FreeCell"), STANDARD),
        ("bakers-game", phrase("Baker's Game"), Rules(by_suit=True)),
        (
            "eight-off",
            phrase("Eight Off"),
            Rules(cells=8, filled_cells=4, by_suit=True, kings_only=True),
        ),
        (
            "seahaven",
            phrase("Seahaven Towers"),
            Rules(columns=10, filled_cells=2, by_suit=True, kings_only=True),
        ),
        ("forecell", phrase("ForeCell"), Rules(filled_cells=4, kings_only=True)),
    )
}
_GAMES_BY_LAYOUT = {_layout_values(game.rules): game for game in GAMES.values()}


def game_named_in(text: str) -> NamedGame | None:
    """The relative that some words name, however they are joined. FreeCell itself is no news.

    >>> game_named_in("my Baker’s Game log").name, game_named_in("eight_off").title
    ('bakers-game', 'Eight Off')
    """
    words = re.sub("['’]", "", text.lower())
    for name, game in GAMES.items():
        spelling = name.replace("-", "[ _-]?")
        if name != _FAMILY and re.search(rf"(?<![a-z]){spelling}(?![a-z])", words):
            return game
    return None
