"""Which column of a player's sheet holds what, from its heading and from its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from freecell.exchange import cells, headings, variants
from freecell.exchange.choices import Alternative, Choices, DoubtError, Role
from freecell.exchange.dates import is_date
from freecell.exchange.durations import is_duration
from freecell.history.errors import HistoryError, on_line
from freecell.languages.wording import tr
from freecell.rules.variant import game_named_in

Roles = dict[Role, int]

_FEW_VALUES = 10


@dataclass(frozen=True)
class SheetColumn:
    index: int
    heading: str
    sample: list[str]
    """Its first cells that are not blank."""

    @property
    def name(self) -> str:
        heading = " ".join(self.heading.split())[:40]
        return heading or tr("Column {number:d}", number=self.index + 1)

    def mostly(self, fits: Callable[[str], object]) -> bool:
        return 2 * sum(bool(fits(cell)) for cell in self.sample) > len(self.sample)

    @property
    def names_games(self) -> bool:
        """Notes may mention a game too, but they do not repeat a few values."""
        values = set(self.sample)
        if len(values) < min(len(self.sample), _FEW_VALUES) and any(map(game_named_in, values)):
            return True
        return self.mostly(variants.is_game_name) or any(map(variants.is_other_game, values))

    @property
    def counts_rows(self) -> bool:
        """1, 2, 3 and on, perhaps anew each day, or with the rows sorted or a few deleted."""
        numbers = [int(digits) for c in self.sample if (digits := _row_number(c))]
        if 2 in numbers and all(b in (1, a + 1) for a, b in pairwise([0, *numbers])):
            return True
        if len(numbers) < 2 or len(set(numbers)) < len(numbers):
            return numbers == [1]
        return max(numbers) - min(numbers) < 1.25 * len(numbers)


def _row_number(cell: str) -> str:
    match = re.fullmatch(r"#?([0-9]{1,7})(?:\.0?)?", cell)
    return match[1] if match else ""


def assign_roles(columns: list[SheetColumn], choices: Choices) -> tuple[Roles, list[str]]:
    """With sentences on whatever was not plain. Raises HistoryError for an unknown column."""
    roles = {r: _find(columns, name) for r, name in choices.columns.items() if name is not None}
    notes: list[str] = []
    for role in Role:
        if role in choices.columns or role in roles:
            continue
        free = [column for column in columns if column.index not in roles.values()]
        ranks = {c.index: headings.likelihoods(c.heading).get(role) for c in free}
        named = [c for c in free if ranks[c.index] is not None]
        named.sort(key=lambda column: ranks[column.index] or 0)
        if role is Role.DATE:
            written = [c for c in free if c.mostly(lambda cell: is_date(cell, is_spelt=True))]
            named = [c for c in named if c.mostly(is_date)] or written or named
            named = [column for column in named if column.sample]
        elif role is Role.VARIANT:
            named = [c for c in free if c.names_games] or [
                column for column in named if column.sample and not column.mostly(cells.is_deal)
            ]
        elif role is Role.DEAL:
            named = [column for column in named if column.mostly(cells.is_deal)] or named
            named.sort(key=lambda c: c.counts_rows and not headings.is_surely_deal(c.heading))
        elif role is Role.RESULT:
            known = [column for column in named if column.mostly(cells.find_result)]
            named = known or named or [c for c in free if c.mostly(cells.is_result_word)]
        elif role is Role.DURATION:
            named = _durations(named, roles, columns, notes)
        elif role is Role.CELLS:
            named = [column for column in named if not headings.is_usage(column.heading)]
        elif role is Role.TIME_OF_DAY:
            bare = [c for c in free if headings.is_bare_time(c.heading)]
            named += [c for c in bare if Role.DURATION in roles or _is_when(c, roles)]
            named = [c for c in named if Role.DATE in roles and c.mostly(cells.is_time_of_day)]
        if named:
            roles[role] = named[0].index
    deal = columns[roles[Role.DEAL]] if Role.DEAL in roles.keys() - choices.columns.keys() else None
    if deal and deal.sample[1:] and deal.counts_rows and not headings.is_surely_deal(deal.heading):
        notes.append(
            tr("“{name}” counts up by one: it is taken as deals in order.", name=deal.name)
        )
    return roles, notes


def _durations(
    named: list[SheetColumn], roles: Roles, columns: list[SheetColumn], notes: list[str]
) -> list[SheetColumn]:
    plain = [column for column in named if not headings.is_bare_time(column.heading)]
    is_timed = Role.DATE in roles and columns[roles[Role.DATE]].mostly(cells.has_time_of_day)
    if plain or is_timed or not named:
        return plain or named
    verdict = is_duration(named[0].sample)
    if verdict is None and not _follows_date(named[0], roles):
        notes.append(
            tr(
                "“{name}” could be how long each game took or the time of day, so it is left out.",
                name=named[0].name,
            )
        )
    return named if verdict else []


def _follows_date(column: SheetColumn, roles: Roles) -> bool:
    return roles.get(Role.DATE) == column.index - 1


def _is_when(column: SheetColumn, roles: Roles) -> bool:
    verdict = is_duration(column.sample)
    return _follows_date(column, roles) if verdict is None else not verdict


def _find(columns: list[SheetColumn], name: int | str) -> int:
    """By its index, its heading, or else its number counted from 1."""
    known: dict[int | str, int] = {str(column.index + 1): column.index for column in columns}
    for column in reversed(columns):
        known[column.index] = known[column.name.casefold()] = column.index
    if (index := known.get(name.casefold() if isinstance(name, str) else name)) is not None:
        return index
    names = ", ".join(f"“{column.name}”" for column in columns[:20])
    raise HistoryError(
        tr("There is no column {name!r}. The sheet has these: {names}.", name=name, names=names)
    )


def check_roles(columns: list[SheetColumn], roles: Roles, choices: Choices, line: int) -> None:
    """Raises HistoryError if a column that is needed is missing or in doubt."""
    if Role.RESULT not in roles:
        raise on_line(line, tr("The header has no {name!r} column.", name="result"))
    if Role.DEAL in choices.columns:
        if Role.DEAL not in roles and Role.DATE not in roles:
            raise HistoryError(tr("A sheet needs a column of dates or one of deals."))
        return
    spare = [c for c in columns if c.index not in roles.values() and c.mostly(cells.is_deal)]
    spare = [c for c in spare if not headings.is_measure(c.heading)]
    none = [Alternative(tr("There are no deals"), Choices({Role.DEAL: None}))] * (
        Role.DATE in roles
    )
    if Role.DEAL not in roles:
        question = on_line(line, tr("The header has no {name!r} column.", name="deal"))
        spare.sort(key=lambda column: column.counts_rows)
        raise DoubtError(question, *map(_as_deal, spare[:2]), *none)
    deal = columns[roles[Role.DEAL]]
    spare = [column for column in spare if not column.counts_rows]
    if deal.counts_rows and len(deal.sample) > 1 and not headings.is_surely_deal(deal.heading):
        has_rival = any(len(cell) > 3 for column in spare for cell in column.sample)
        if has_rival or headings.is_counter(deal.heading):
            question_text = tr(
                "The column “{name}” counts up by one, so it may be the row's number.",
                name=deal.name,
            )
            raise DoubtError(question_text, *map(_as_deal, [*spare[:1], deal]), *none)


def _as_deal(column: SheetColumn) -> Alternative:
    label = tr("“{name}” is the deal", name=column.name[:20])
    return Alternative(label, Choices({Role.DEAL: column.index}))
