"""The kinds of thing in the history, and how the facts about one thing add up to its row.

A fact states a whole row, amends a game, or says that a row is removed or put back.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import compress
from operator import ne
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, get_args, get_origin

from freecell.history.facts import Fact, NewerError
from freecell.history.records import (
    Diagnosis,
    Import,
    Judgement,
    OrdinaryDeals,
    PastDeals,
    Profile,
    PuzzleAttempt,
    Record,
    Removal,
    SeenBoard,
    Test,
    Totals,
    Unfinished,
    Variation,
    between,
)
from freecell.play.game import Result

R = TypeVar("R", bound=NamedTuple)

REMOVED = "removed"
"""The one value of a removal: its cause, or None to put the row back."""
UNIMPORTED = "unimported"
"""Begins the cause of the removals that undo an import. A moment and the import's id follow."""
VOID = "void"
"""Amends a game whose deal has been proven unwinnable."""


class Field(NamedTuple):
    name: str
    type: Any
    """int, float, bool, str or a StrEnum."""
    is_optional: bool
    allows: Test

    @classmethod
    def of(cls, name: str, hint: Any) -> "Field":
        hint, allows = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
        kind, *none = get_args(hint) or (hint,)
        usual = _is_unicode if issubclass(kind, str) else between(-(2**62), 2**62)
        return cls(name, kind, bool(none), allows or usual)

    def checked(self, value: Any) -> Any:
        """Raises ValueError if the value does not belong."""
        name, kind, is_optional, allows = self
        if type(value) is kind and allows(value):
            return value
        if value is None:
            if is_optional:
                return None
        elif isinstance(value, _ACCEPTED.get(kind, str)) and allows(value):
            return kind(value)
        raise ValueError(f"{name} cannot be {value!r:.40}")


_ACCEPTED: dict[type, Any] = {int: int, bool: int, float: (int, float)}


class State(NamedTuple):
    """What the facts say of one thing."""

    row: Any = None
    clock: float = 0.0
    removal: Fact | None = None
    """The latest word on whether it is removed."""

    @property
    def cause(self) -> str | None:
        """None unless it stands removed."""
        return self.removal.values[REMOVED] if self.removal else None


class Kind(Generic[R]):
    """A row is a NamedTuple with an `id`. Of several statements of it, `rank` picks the highest.

    `columns` are the attributes that queries may use, and `indexes` follow `ON table`.
    """

    def __init__(
        self,
        name: str,
        row: type[R],
        columns: str = "id",
        indexes: Sequence[str] = (),
        *,
        rank: Callable[[Fact], Any] = lambda fact: fact.clock,
        amend: Callable[[R, Sequence[Fact]], R] = lambda row, facts: row,
        is_valid: Callable[[R], bool] = lambda row: True,
    ) -> None:
        self.name, self.row, self.columns, self.indexes = name, row, columns.split(), indexes
        self._rank, self._amend, self.is_valid = rank, amend, is_valid
        self.fields = {name: Field.of(name, hint) for name, hint in row.__annotations__.items()}
        self._defaults = [row._field_defaults.get(name, ...) for name in row._fields]
        self._blanks = [row._field_defaults.get(name) for name in row._fields]
        self._needed = self.fields.keys() - row._field_defaults.keys() - {"id"}
        self._enums = [
            (at, e.type) for at, e in enumerate(self.fields.values()) if issubclass(e.type, StrEnum)
        ]

    def checked(self, row: R) -> R:
        """With each value as its field's type. Raises ValueError."""
        found = self.read(self._values(row))
        if not self.is_valid(found):
            raise ValueError(f"its values do not fit together in {self.name}")
        return found

    def fact(self, row: R, clock: float = 0.0, via: str = "") -> Fact:
        """Raises ValueError."""
        return self.fact_of_checked(self.checked(row), clock, via)

    def fact_of_checked(self, row: R, clock: float, via: str) -> Fact:
        values = self._values(row)
        return Fact.of(self.name, values.pop("id", None) or self.id_of(row), values, clock, via)

    def _values(self, row: R) -> dict[str, Any]:
        """Those that are not defaults."""
        return dict(compress(zip(self.fields, row, strict=True), map(ne, row, self._defaults)))

    def removal(self, subject: str, cause: str | None, clock: float, via: str = "") -> Fact:
        return Fact.of(self.name, subject, {REMOVED: cause}, clock, via)

    def id_of(self, row: Any) -> str:
        return str(row.id)

    def read(self, values: dict[str, Any]) -> R:
        """A row whose every value is allowed. Raises ValueError."""
        row = list(map(values.get, self.fields, self._defaults))
        for at, field in compress(enumerate(self.fields.values()), map(ne, row, self._defaults)):
            row[at] = field.checked(row[at])
        if ... in row:
            raise ValueError("a value is missing")
        return self.row._make(row)

    def made(self, values: dict[str, Any]) -> R:
        """An unchecked row. Values that only a later version knows are passed over."""
        row = list(map(values.get, self.fields, self._blanks))
        for at, kind in self._enums:
            if row[at] is not None and type(row[at]) is not kind:
                row[at] = kind(row[at])
        return self.row._make(row)

    def states(self, fact: Fact) -> bool:
        """Whether the fact is a whole row."""
        return REMOVED not in fact.values and self._needed <= fact.values.keys()

    def best(self, facts: Sequence[Fact]) -> Fact | None:
        stated = list(filter(self.states, facts))
        if len(stated) == 1:
            return stated[0]
        return max(stated, key=lambda fact: (self._rank(fact), fact.line[9:]), default=None)

    def fold(self, facts: Sequence[Fact]) -> State:
        """The same for any order of the facts."""
        if len(facts) == 1 and self.states(only := facts[0]):
            return State(self.made(only.values | {"id": only.subject}), only.clock)
        if "import_id" in self.fields:
            facts = _without_undone(facts)
        removals = [fact for fact in facts if REMOVED in fact.values]
        removal = max(removals, key=lambda fact: (fact.clock, fact.line)) if removals else None
        if (best := self.best(facts)) is None:
            return State(removal=removal)
        row = self.made(best.values | {"id": best.subject})
        return State(self._amend(row, facts) if len(facts) > 1 else row, best.clock, removal)

    def check(self, fact: Fact) -> None:
        """Raises ValueError."""
        for name, value in (fact.values | {"id": fact.subject}).items():
            if name in self.fields and REMOVED not in fact.values:
                self.fields[name].checked(value)
        cause = fact.values.get(REMOVED) or ""
        if not (isinstance(cause, str) and _is_unicode(cause + fact.subject + fact.via)):
            raise ValueError("it is not text")
        if self.states(fact) and not self.is_valid(self.fold([fact]).row):
            raise ValueError("its values do not fit together")


def _without_undone(facts: Sequence[Fact]) -> Sequence[Fact]:
    """Undoing an import does not take out a row that another import has brought too."""

    def undoes(fact: Fact) -> str | None:
        match str(fact.values.get(REMOVED)).split(" ", 2):
            case [cause, _, import_id] if cause == UNIMPORTED:
                return import_id
        return None

    if not (undone := set(filter(None, map(undoes, facts)))):
        return facts
    rest = [e for e in facts if not undoes(e) and e.values.get("import_id") not in undone]
    return rest if any("import_id" in fact.values for fact in rest) else facts


def _is_unicode(text: str) -> bool:
    """Half of a surrogate pair cannot be stored."""
    return text.isascii() or text.encode(errors="replace").decode() == text


def _rank_ending(fact: Fact) -> Any:
    """A game played here has its win, else its first ending. A sheet's row has its last reading."""
    values = fact.values
    clock = fact.clock if values.get("source") else 0
    is_won, length = values["result"] == Result.WON, len(values.get("moves", ""))
    return clock, is_won, -values.get("ended_at", 0), length, len(values)


def _amend_game(record: Record, facts: Sequence[Fact]) -> Record:
    """What the solver finds only ever adds up, so it cannot outrank what the player did."""
    every = [fact.values for fact in facts]

    def known(name: str) -> list[Any]:
        return [values[name] for values in every if values.get(name) is not None]

    def latest(name: str, stamp: str) -> dict[str, Any]:
        stated = [(v.get(stamp) or 0, v[name]) for v in every if v.get(name) is not None]
        at, value = max(stated, default=(None, None))
        return {name: value, stamp: at or None}

    is_void = record.result is Result.LOST and (known(VOID) or Result.VOID in known("result"))
    own = (v for v in every if "sequence" in v and v.get("ended_at") in (None, record.ended_at))
    return record._replace(
        result=Result.VOID if is_void else record.result,
        sequence=min([record.sequence, *(values["sequence"] for values in own)]),
        par=min(known("par"), default=None),
        cells_needed=min(known("cells_needed"), default=None),
        rated=any(known("rated")),
        seen_before=any(known("seen_before")),
        **latest("starred", "starred_at"),
        **latest("note", "noted_at"),
    )


def _amend_profile(profile: Profile, facts: Sequence[Fact]) -> Profile:
    """An edit on a computer that had not heard of a name or a sync id does not take it away."""
    stated: dict[str, Any] = {}
    for fact in sorted(facts, key=lambda fact: (fact.clock, fact.line[9:])):
        stated |= {name: fact.values[name] for name in ("name", "sync_id") if name in fact.values}
    return profile._replace(**stated)


GAMES = Kind(
    "games",
    Record,
    "sequence id rules_key result ended_at utc_offset deal seconds move_count help cells_needed "
    "par seen_before source daily late rated has_moves has_branches starred note import_id",
    [
        "(deal, rules_key, sequence, result)",
        "(sequence) WHERE has_moves",
        "(sequence) WHERE result = 'void'",
        "(daily, result, late) WHERE daily IS NOT NULL",
        "(sequence) WHERE NOT rated AND deal IS NOT NULL",
        "(import_id) WHERE import_id != ''",
    ],
    rank=_rank_ending,
    amend=_amend_game,
    is_valid=lambda record: record.result is not None,
)
TOTALS = Kind("totals", Totals, "id import_id played", is_valid=lambda t: t.won <= t.played)
PAST_DEALS = Kind(
    "past_deals",
    PastDeals,
    "rules_key first last result import_id games source id",
    is_valid=lambda past: past.first <= past.last,
)
SEEN_BOARDS = Kind("seen_boards", SeenBoard)
ATTEMPTS = Kind("puzzle_attempts", PuzzleAttempt, "at id")
DIAGNOSES = Kind(
    "diagnoses",
    Diagnosis,
    "id has_chances cursor theme cards_home has_puzzle",
    rank=lambda fact: (fact.values["has_chances"], fact.clock),
)
VARIATIONS = Kind("variations", Variation, "game id")
UNFINISHED = Kind(
    "unfinished",
    Unfinished,
    "saved_at id deal rules_key steps practice is_set_aside",
    rank=lambda fact: (fact.values.get("steps", 0), fact.values.get("saved_at", 0)),
)
JUDGEMENTS = Kind("judgements", Judgement, " ".join(Judgement._fields))
ORDINARY_DEALS = Kind("ordinary_deals", OrdinaryDeals)
IMPORTS = Kind("imports", Import)
PROFILE = Kind("profile", Profile, amend=_amend_profile)

RESULTS: list[Kind[Any]] = [GAMES, TOTALS, PAST_DEALS, ATTEMPTS, DIAGNOSES, VARIATIONS]
"""What a reset takes out."""
EXPORTED: list[Kind[Any]] = [
    GAMES,
    TOTALS,
    PAST_DEALS,
    SEEN_BOARDS,
    ATTEMPTS,
    DIAGNOSES,
    VARIATIONS,
    UNFINISHED,
]
KINDS: dict[str, Kind[Any]] = {
    kind.name: kind for kind in (*EXPORTED, JUDGEMENTS, ORDINARY_DEALS, IMPORTS, PROFILE)
}

REMOVALS = Kind("removals", Removal)
"""How a removal travels among rows, as in an export."""
Copies = dict[Kind[Any], list[tuple[Any, float]]]
"""Rows of another history, each checked, and with its clock."""


def checked_fact(line: bytes) -> Fact:
    """For a line from outside the database. Raises GarbledError or NewerError."""
    fact = Fact.read(line)
    try:
        KINDS[fact.kind].check(fact)
    except (KeyError, ValueError):
        raise NewerError from None
    return fact
