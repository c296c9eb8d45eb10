"""The columns of an export, shared by its writer and its reader."""

VERSION = 1
VERSION_COLUMN = "freecell_format"
COLUMNS = (
    *("date", "deal", "result", "seconds", "moves", "par", "fewest_cells", "help"),
    *("cells", "group_moves", "kings_only", "take_back", "daily", "source"),
    *("played", "won", "best_streak"),
    *("zone", "started", "sequence", "id", VERSION_COLUMN, "undone", "line"),
)
TOTALS = "totals"
"""The result of a row that holds totals."""
ID_PREFIX = "id-"
"""Stops a spreadsheet from turning an id such as 1234e5 into a number."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def as_text(text: str) -> str:
    """Keep a spreadsheet from running text as a formula.

    >>> as_text("=1+1"), from_text(as_text("=1+1")), from_text(as_text("'s"))
    ("'=1+1", '=1+1', "'s")
    """
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def from_text(cell: str) -> str:
    return cell.removeprefix("'")
