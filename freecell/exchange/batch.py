"""What a file holds, whatever its kind."""

from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from freecell.history.kinds import Copies
from freecell.history.records import TICK, Record, Totals
from freecell.languages.wording import tr
from freecell.play.game import Result
from freecell.rules import Rules
from freecell.rules.deals import is_known_unwinnable

SHEET = "Sheet"
"""The source of a sheet's games."""


class SheetGame(NamedTuple):
    """A row of a player's sheet. It gets its id once the history has been searched for it."""

    line: int
    record: Record
    when: datetime | None


def facts_of(day: date, deal: int | None, result: Result | None) -> str:
    """Stored ids are made from this text, so it must never change."""
    return f"{day} {deal} {result}"


def foreign_id(facts: str, number: int) -> str:
    return blake2b(f"{facts} {number}".encode(), digest_size=16).hexdigest()


@dataclass
class Batch:
    records: list[Record] = field(default_factory=list)
    totals: list[Totals] = field(default_factory=list)
    """Like `records`, from another program."""
    sheet_games: list[SheetGame] = field(default_factory=list)
    copies: Copies = field(default_factory=dict)
    """Rows of one of our own histories."""
    notes: list[str] = field(default_factory=list)
    """Sentences on what was left out or assumed."""
    _alike: dict[str, int] = field(default_factory=dict)
    _at_once: dict[float, int] = field(default_factory=dict)

    def add_foreign(self, record: Record, when: datetime, facts: str) -> None:
        """Add a game that has no id, making one from facts that the next import will repeat.

        Two games with the same facts are still two games, in the order of adding.
        """
        alike = self._alike[facts] = self._alike.get(facts, 0) + 1
        ended_at, utc_offset = moment(when)
        earlier = self._at_once.get(ended_at, 0)
        self._at_once[ended_at] = earlier + 1
        self.records.append(
            voided(record)._replace(
                id=foreign_id(facts, alike),
                ended_at=ended_at,
                utc_offset=utc_offset,
                sequence=round(ended_at + TICK * earlier, 3),
            )
        )


def voided(record: Record) -> Record:
    """A deal that cannot be won is not lost."""
    is_void = is_known_unwinnable(record.deal or 0, record.rules)
    return (
        record._replace(result=Result.VOID) if is_void and record.result is Result.LOST else record
    )


def dated(record: Record, when: datetime) -> Record:
    ended_at, utc_offset = moment(when)
    return record._replace(ended_at=ended_at, utc_offset=utc_offset)


def moment(when: datetime) -> tuple[float, int]:
    """A time with no zone is this computer's."""
    when = when if when.tzinfo else when.astimezone()
    offset = when.utcoffset()
    return float(int(when.timestamp())), int(offset.total_seconds()) if offset else 0


@lru_cache(maxsize=64)
def known_rules(key: str) -> str:
    """Raises ValueError for rules under which this version could not show a game."""
    try:
        return Rules.from_key(key).key
    except ValueError:
        raise ValueError(
            tr("The rules {rules!r} are not known to this version of FreeCell.", rules=key[:60])
        ) from None
