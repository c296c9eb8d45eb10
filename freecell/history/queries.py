"""Everything that the figures and screens ask of the history."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from enum import Enum, StrEnum
from itertools import accumulate, chain, pairwise
from math import inf
from typing import Any, NamedTuple

from freecell.history import tables
from freecell.history.database import Database
from freecell.history.kinds import DIAGNOSES, EXPORTED, GAMES, PAST_DEALS, TOTALS, UNFINISHED
from freecell.history.records import PastDeals, Record, Totals, Unfinished
from freecell.play.game import Result
from freecell.rules import STANDARD, Rules
from freecell.rules.deals import parse_deal_number

# The ordinal of the date on which the player finished a game.
_DAY = "CAST((ended_at + utc_offset) / 86400 + 719163 AS INTEGER)"
_IN_ORDER = "ORDER BY sequence, id"
_REPEATS = """SELECT games.rowid FROM (
        SELECT deal, rules_key, min(sequence) AS earliest FROM games WHERE deal IS NOT NULL
        GROUP BY deal, rules_key HAVING count(*) > 1
    ) CROSS JOIN games USING (deal, rules_key) WHERE sequence > earliest"""
_LETTER = f"""CASE WHEN seen_before OR rowid IN ({_REPEATS}) THEN substr(result, 1, 1)
    WHEN help IS NULL THEN upper(substr(result, 1, 1))
    WHEN result = 'won' THEN CASE WHEN help THEN 'A' ELSE 'U' END
    WHEN help THEN 'B' ELSE 'D' END"""
_IS_REPEAT = """(seen_before OR EXISTS (SELECT 1 FROM games AS other WHERE other.deal = game.deal
    AND other.rules_key = game.rules_key AND other.sequence < game.sequence))"""
STREAK_END = "removed-break"
"""The cause of removing a game that had ended an unaided streak. Its rules and sequence follow."""


class Selection(NamedTuple):
    """Which games the figures cover."""

    rules: Rules | None = STANDARD
    """None for all rules."""
    since: date | None = None


def _where(selection: Selection) -> str:
    """It holds only numbers and keys made here."""
    rules, since = selection
    return _under(rules) + (f" AND {_DAY} >= {since.toordinal()}" if since else "")


def _under(rules: Rules | None) -> str:
    return f"rules_key = '{rules.key}'" if rules else "1"


def _counted(selection: Selection) -> str:
    return f"FROM games WHERE {_where(selection)} AND result != 'void'"


def _column(history: Database, sql: str, *values: object) -> list[Any]:
    return history.read(lambda connection: [*chain.from_iterable(connection.execute(sql, values))])


def revision(history: Database) -> int:
    """Goes up with every change but a judgement."""
    query = "SELECT key FROM facts WHERE kind != 'judgements' ORDER BY key DESC LIMIT 1"
    return int(max(_column(history, query), default=0))


def size(history: Database) -> int:
    """Games in all, those in totals too."""
    return history.read(tables.size)


def has_rows(history: Database) -> bool:
    return any(history.select(f"SELECT 1 FROM {kind.name} LIMIT 1") for kind in EXPORTED)


def totals(history: Database, selection: Selection | None = None) -> list[Totals]:
    """They have no dates, so no period holds them."""
    rules, since = selection or (None, None)
    every = [] if since else history.read(tables.totals)
    return [each for each in every if rules is None or each.rules_key == rules.key]


class Outcomes(NamedTuple):
    letters: str
    """One a game, so that string methods find the streaks.

    | A first attempt | Won | Lost |
    | without help    | U   | D    |
    | with help       | A   | B    |
    | help not known  | W   | L    |
    | Any other game  | w   | l    |
    """
    best_seconds: float | None
    best_moves: int | None
    best_unaided_seconds: float | None
    best_unaided_moves: int | None


def outcomes(history: Database, selection: Selection) -> Outcomes:
    query = f"""SELECT coalesce(group_concat(letter, ''), ''),
            min(seconds) FILTER (WHERE won), min(move_count) FILTER (WHERE won),
            min(seconds) FILTER (WHERE letter = 'U'), min(move_count) FILTER (WHERE letter = 'U')
        FROM (SELECT {_LETTER} AS letter, result = 'won' AS won, seconds, move_count
            {_counted(selection)} {_IN_ORDER})"""
    return Outcomes(*history.select(query)[0])


def ends_unaided_streak(history: Database, record: Record) -> bool:
    query = f"SELECT 1 FROM games AS game WHERE id = ? AND NOT {_IS_REPEAT}"
    query += " AND help IS NOT NULL AND result != 'void' AND (help OR result = 'lost')"
    return bool(history.select(query, record.id))


def removed_streak_ends(history: Database, selection: Selection) -> list[int]:
    """For each removed game that had ended an unaided streak, how many games come before it."""
    causes = _column(history, f"SELECT cause FROM removals WHERE cause GLOB '{STREAK_END} *'")
    ends = [-inf]
    for cause in causes:
        with suppress(ValueError):
            _, key, sequence = cause.split()
            ends += [float(sequence)] * (selection.rules is None or selection.rules.key == key)
    query = f"SELECT count(*) {_counted(selection)} AND sequence >= ? AND sequence < ?"
    return [*accumulate(history.select(query, *span)[0][0] for span in pairwise(sorted(ends)))]


def games_before(history: Database, selection: Selection, typed: Totals) -> int:
    """How many imported games are older than the totals and than any game played here."""
    counted, clock = _counted(selection), history.state(TOTALS, typed.id).clock
    first = f"SELECT sequence {counted} AND source = '' ORDER BY sequence LIMIT 1"
    query = f"SELECT count(*) {counted} AND sequence < min(?1, coalesce(({first}), ?1))"
    return int(history.select(query, clock)[0][0])


def outcomes_and_columns(
    history: Database, selection: Selection
) -> tuple[Outcomes, list[list[Any]]]:
    """The columns are the day, seconds, moves, cells needed and par, in the order of play."""
    names = f"{_DAY}, seconds, move_count, cells_needed, par"
    while True:
        before, found = revision(history), outcomes(history, selection)
        # One flat list is quicker to build and to cut into columns than a tuple for each game.
        values = _column(history, f"SELECT {names} {_counted(selection)} {_IN_ORDER}")
        # Another window may have added a game between the two.
        if len(values) == 5 * len(found.letters) or revision(history) == before:
            return found, [values[at::5] for at in range(5)]


class Trial(NamedTuple):
    """A first attempt, finished or not, with its `Judgement` unless that is missing or outdated."""

    id: str
    state: str
    games_after: int
    """How many finished games have come since."""
    day: int
    is_help_known: bool
    cells_needed: int | None
    basis: str | None
    has_chances: bool | None
    deal: float | None
    reached: float | None
    opening: float | None


def trials(history: Database, rules: Rules, most: int) -> list[Trial]:
    """Among the latest `most` games and those that wait, the oldest first."""
    today = f"CAST((saved_at + {time.localtime().tm_gmtoff}) / 86400 + 719163 AS INTEGER)"
    query = f"""
        SELECT played.id, played.state, is_over, is_repeat, day, is_help_known, cells_needed,
            basis, has_chances, judgements.deal, reached, opening
        FROM (
            SELECT id, sequence, printf('%d %s %s %d', deal, rules_key, result, help) AS state,
                1 AS is_over, {_IS_REPEAT} AS is_repeat, {_DAY} AS day,
                help IS NOT NULL AS is_help_known, cells_needed
            FROM (SELECT * {_counted(Selection(rules))} ORDER BY sequence DESC LIMIT ?) AS game
            UNION ALL SELECT id, saved_at, 'step ' || steps, 0, 0, {today}, 1, NULL
            FROM unfinished WHERE NOT practice AND {_under(rules)}
        ) AS played LEFT JOIN judgements USING (id, state) ORDER BY sequence DESC, id DESC"""
    found, after = [], 0
    for game_id, state, is_over, is_repeat, *rest in history.select(query, most):
        if not is_repeat:
            found.append(Trial(game_id, state, after, *rest))
        after += is_over
    return found[::-1]


def void_games(history: Database, selection: Selection) -> tuple[int, float]:
    """Their number, and their seconds."""
    query = "SELECT count(*), total(seconds) FROM games WHERE result = 'void'"
    count, seconds = history.select(f"{query} AND {_where(selection)}")[0]
    return count, seconds


def set_aside(history: Database, rules: Rules | None) -> int:
    query = f"SELECT is_set_aside FROM unfinished WHERE NOT practice AND {_under(rules)}"
    marks = _column(history, query)
    # Only one can be the game to resume, even if the others were never marked.
    return int(max(sum(marks), len(marks) - 1))


def deals_in_play(history: Database) -> set[int | None]:
    return set(_column(history, "SELECT deal FROM unfinished"))


def game_to_resume(history: Database) -> Unfinished | None:
    """The counted game that was played last, on any computer, unless it was set aside."""
    latest = history.rows(UNFINISHED, "WHERE NOT practice ORDER BY saved_at DESC LIMIT 1")
    return next((each for each in latest if not each.is_set_aside), None)


def daily_wins(history: Database) -> set[date]:
    """Those that count toward the streak, which a late game does not."""
    query = "SELECT daily FROM games WHERE daily IS NOT NULL AND result = 'won' AND NOT late"
    return set(map(date.fromisoformat, _column(history, query)))


def daily_games(history: Database, first: date, last: date) -> list[Record]:
    clause = f"WHERE daily BETWEEN ? AND ? {_IN_ORDER}"
    return history.rows(GAMES, clause, first.isoformat(), last.isoformat())


def games_of_deal(history: Database, number: int) -> list[Record]:
    """Under any rules, the oldest first."""
    return history.rows(GAMES, f"WHERE deal = ? {_IN_ORDER}", number)


def games_from(history: Database, record: Record) -> list[str]:
    """The ids of this game and of those that were played here after it."""
    query = "SELECT id FROM games WHERE id = ? OR (sequence > ? AND source = '')"
    return _column(history, f"{query} {_IN_ORDER}", record.id, record.sequence)


def games_of_day(history: Database, record: Record) -> list[str]:
    query = f"SELECT id FROM games WHERE {_DAY} = ? AND source = ? {_IN_ORDER}"
    return _column(history, query, record.ended.toordinal(), record.source)


def tries(history: Database, record: Record) -> tuple[int, int]:
    """Wins and games of this game's deal, under its rules."""
    query = "SELECT total(result = 'won'), count(*) FROM games WHERE deal = ? AND rules_key = ?"
    won, played = history.select(query, record.deal, record.rules_key)[0]
    return int(won), played


def unrated(history: Database, most: int) -> list[Record]:
    """The latest games with a deal that the solver has not looked at."""
    clause = "WHERE NOT rated AND deal IS NOT NULL ORDER BY sequence DESC LIMIT ?"
    return history.rows(GAMES, clause, most)


def newest_game(history: Database) -> str | None:
    return next(iter(_column(history, "SELECT id FROM games ORDER BY sequence DESC LIMIT 1")), None)


def latest_deal(history: Database, rules: Rules) -> int | None:
    """Of the games played here, other than daily deals."""
    query = f"SELECT deal FROM games WHERE {_under(rules)} AND daily IS NULL AND source = ''"
    return next(iter(_column(history, f"{query} ORDER BY sequence DESC LIMIT 1")), None)


def rules_played(history: Database) -> list[Rules]:
    """Every variant in the history but the standard one."""
    keys = {each.rules_key for each in totals(history)}
    keys.update(
        _column(history, f"SELECT DISTINCT rules_key FROM games WHERE NOT {_under(STANDARD)}")
    )
    played = map(Rules.from_key, sorted(keys - {STANDARD.key}))
    return sorted(played, key=lambda rules: (rules.game is None, rules.columns, rules.cells))


def deals_with(history: Database, result: Result, rules: Rules | None, span: range) -> list[int]:
    query = "SELECT DISTINCT deal FROM games WHERE deal BETWEEN ? AND ? AND result = ?"
    return _column(history, f"{query} AND {_under(rules)}", span[0], span[-1], result)


def deals_won_above(history: Database, rules: Rules | None, number: int) -> int:
    query = "SELECT count(DISTINCT deal) FROM games WHERE deal > ? AND result = 'won'"
    return int(history.select(f"{query} AND {_under(rules)}", number)[0][0])


def past_runs(
    history: Database, rules: Rules | None, span: range, *, is_typed: bool
) -> list[tuple[int, int, str]]:
    """The first deal, the last and the result of each run of past progress that meets the span."""
    query = "SELECT first, last, result FROM past_deals WHERE last >= ? AND first <= ?"
    query += f" AND {_under(rules)} AND (import_id = '') = ?"
    return history.select(query, span[0], span[-1], is_typed)


def past_result(history: Database, number: int, rules: Rules) -> Result | None:
    query = f"SELECT result FROM past_deals WHERE ? BETWEEN first AND last AND {_under(rules)}"
    found = _column(history, query, number)
    return next((result for result in Result if result in found), None)


def won_through(history: Database, number: int, rules: Rules | None) -> int:
    """The last deal of any run of past wins that has begun by this one."""
    query = (
        f"SELECT max(last) FROM past_deals WHERE first <= ? AND result = 'won' AND {_under(rules)}"
    )
    return int(history.select(query, number)[0][0] or 0)


def typed_deals(history: Database, rules: Rules) -> list[PastDeals]:
    return history.rows(PAST_DEALS, f"WHERE import_id = '' AND {_under(rules)} ORDER BY first")


class Show(StrEnum):
    ALL = "all"
    WON = "won"
    LOST = "lost"
    VOID = "void"
    STARRED = "starred"
    UNBEATEN = "unbeaten"
    """The last loss of each deal that has never been won under the same rules."""


class Order(Enum):
    DATE = "sequence"
    DEAL = "deal"
    RESULT = "result"
    TIME = "seconds"
    MOVES = "move_count"
    OVER_PAR = "CASE WHEN result = 'won' THEN move_count - par END"
    CELLS_NEEDED = "cells_needed"
    HELP = "help"


def list_games(
    history: Database,
    selection: Selection,
    show: Show,
    order: Order,
    *,
    descending: bool,
    search: str = "",
) -> list[str]:
    """Their ids. Games that lack the sorted value come last either way."""
    where = _where(selection)
    if show is Show.UNBEATEN:
        # SQLite takes a bare column from the row that has the maximum.
        where += """ AND rowid IN (SELECT place FROM (
            SELECT rowid AS place, max(sequence) FROM games WHERE deal IS NOT NULL
            GROUP BY deal, rules_key HAVING sum(result != 'lost') = 0))"""
    elif show is Show.STARRED:
        where += " AND starred"
    elif show is not Show.ALL:
        where += f" AND result = '{show.value}'"
    sort = f"{order.value} {'DESC' if descending else 'ASC'}"
    if order is not Order.DATE:
        sort = f"({order.value}) IS NULL, {sort}, sequence DESC"
    ids = _column(history, f"SELECT id FROM games WHERE {where} ORDER BY {sort}")
    return [*filter(set(_matches(history, search)).__contains__, ids)] if search.strip() else ids


def _matches(history: Database, search: str) -> Iterator[str]:
    """The games of that deal, and those whose note has every word."""
    words = search.casefold().split()
    for game_id, note in history.select("SELECT id, note FROM games WHERE note != ''"):
        if all(word in note.casefold() for word in words):
            yield game_id
    with suppress(ValueError):
        yield from _column(
            history, "SELECT id FROM games WHERE deal = ?", parse_deal_number(search)
        )


class Case(NamedTuple):
    """A game that the trainer learns from, with what the coach has found in it."""

    game_id: str
    deal: int
    is_lost: bool
    is_pending: bool
    """It awaits analysis."""
    cursor: int | None
    theme: str | None
    cards_home: int


def cases(history: Database, selection: Selection, most: int, *, wants_chances: bool) -> list[Case]:
    """From the latest `most` games with moves, the newest first."""
    query = f"""
        SELECT game.id, deal, result = 'lost', coalesce(has_chances, -1) < ?,
            cursor, theme, coalesce(cards_home, 0)
        FROM (SELECT * FROM games WHERE has_moves ORDER BY sequence DESC LIMIT ?) AS game
        LEFT JOIN diagnoses ON diagnoses.id = game.id
        WHERE deal IS NOT NULL AND result != 'void' AND {_where(selection)}
        ORDER BY sequence DESC"""
    return list(map(Case._make, history.select(query, wants_chances, most)))


def own_puzzles(history: Database) -> list[tuple[int, str]]:
    """Each with its deal, from the latest game first."""
    query = "SELECT id, deal FROM diagnoses CROSS JOIN games USING (id) WHERE has_puzzle"
    puzzles = {each.id: each.puzzle for each in history.rows(DIAGNOSES, "WHERE has_puzzle")}
    found = history.select(f"{query} ORDER BY sequence DESC")
    return [(deal, text) for game_id, deal in found if (text := puzzles.get(game_id))]


def games_of_source(history: Database, source: str) -> list[Record]:
    """With only what a sheet can say of a game."""
    names = "id deal result ended_at utc_offset sequence seconds move_count rules_key import_id"
    query = f"SELECT {names.replace(' ', ', ')} FROM games WHERE source = ? {_IN_ORDER}"
    found = history.select(query, source)
    return [GAMES.made(dict(zip(names.split(), row, strict=True))) for row in found]


def imported_runs(history: Database) -> list[PastDeals]:
    names = "id, first, last, result, rules_key, import_id, games, source"
    found = history.select(f"SELECT {names} FROM past_deals WHERE import_id != '' ORDER BY first")
    return [PastDeals(*row)._replace(result=Result(row[3])) for row in found]


def removal_causes(history: Database, kind_name: str) -> dict[str, str]:
    query = "SELECT id, cause FROM removals WHERE kind = ? AND cause IS NOT NULL"
    return dict(history.select(query, kind_name))
