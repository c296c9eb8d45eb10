"""The columns of an export, shared by its writer and its reader."""

import json
import re
from functools import cache
from typing import Any

from freecell.exchange.cells import find_result, is_result_word
from freecell.history.kinds import EXPORTED, GAMES, REMOVALS, TOTALS, Field, Kind

VERSION = 3
KINDS: list[Kind[Any]] = [*EXPORTED, REMOVALS]
VERSION_COLUMN = "freecell_format"
ID_PREFIX = "id-"
"""Stops a spreadsheet from turning an id such as 1234e5 into a number."""

_FIRST_COLUMNS = (
    *("date", "deal", "result", "seconds", "moves", "par", "fewest_cells", "help"),
    *("cells", "group_moves", "kings_only", "take_back", "daily", "source"),
    *("played", "won", "best_streak"),
    *("zone", "started", "sequence", "id", VERSION_COLUMN, "undone", "line", "rules", "changed"),
)
# These fields have the names and forms above. Every other one is written as it is stored.
_SPELT_OUT: dict[str, tuple[str, ...]] = {
    GAMES.name: (
        *("id", "deal", "result", "ended_at", "utc_offset", "sequence", "started_at", "seconds"),
        *("move_count", "help", "rules_key", "group_moves", "daily", "cells_needed", "par"),
        *("source", "undone", "moves"),
    ),
    TOTALS.name: ("source", "played", "won", "best_streak", "best_seconds", "best_moves"),
}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
# Where semicolons are the separator, one begins a new cell even inside quotation marks.
_SPLITS_BADLY = re.compile(r";(?! *[^\W\d_])|;.*;")
_ESCAPED_SEMICOLON = r"\u003b"
_MOST_WORDS_IN_A_VALUE = 3


@cache
def plain_columns(kind: Kind[Any]) -> dict[str, Field]:
    """By their headings, which begin with the kind's name unless that is `games`."""
    prefix = "" if kind is GAMES else f"{kind.name}."
    spelt_out = _SPELT_OUT.get(kind.name, ())
    return {prefix + each.name: each for each in kind.fields.values() if each.name not in spelt_out}


def plain_headings() -> list[str]:
    return [heading for kind in KINDS for heading in plain_columns(kind)]


def headings() -> list[str]:
    return [*_FIRST_COLUMNS, *plain_headings()]


def plain_cell(column: Field, value: Any) -> object:
    """Text that a reader of sheets would trim or tidy is written as a JSON string."""
    if value is None or column.type in (int, float):
        return value
    if column.type is bool:
        return "yes" if value else "no"
    if value == "" and not column.is_optional:
        return ""
    is_safe = value and value.isprintable() and value == value.strip() and value[0] != '"'
    return as_text(value) if is_safe else _as_json(value)


def plain_text(cell: str) -> str:
    """Raises ValueError."""
    return str(json.loads(cell)) if cell.startswith('"') else from_text(cell)


def as_text(text: str) -> str:
    r"""Keep a spreadsheet from taking text for a formula, a number, a date or a truth value.

    >>> print(*map(as_text, ["=1+1", "007", "May 5", "a;=1+1", "hard; very"]))
    '=1+1 '007 'May 5 "a\u003b=1+1" hard; very
    """
    if _SPLITS_BADLY.search(text):
        return _as_json(text)
    return f"'{text}" if _is_value(text) else no_formula(text)


def no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def _is_value(text: str) -> bool:
    if re.search(r"\d", text):
        words = re.findall(r"[^\W\d]+", text)
        return len(words) <= _MOST_WORDS_IN_A_VALUE and not text.startswith("[")
    return len(text) > 3 and find_result(text) is not None and not is_result_word(text)


def _as_json(text: str) -> str:
    return json.dumps(text).replace(";", _ESCAPED_SEMICOLON)


def from_text(cell: str) -> str:
    """Raises ValueError."""
    is_json = cell.startswith('"') and _ESCAPED_SEMICOLON in cell
    return str(json.loads(cell)) if is_json else cell.removeprefix("'")
