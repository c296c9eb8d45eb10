"""The line that begins a game: `#617 (2 freecells, kings only)`."""

import re
from dataclasses import replace
from typing import NamedTuple

from freecell.notation.text import Line
from freecell.rules import STANDARD, GroupMoves, Rules
from freecell.rules.deals import parse_deal_number

_HEADER = re.compile(
    r"""[\s"'*,;]*+(?:(?:microsoft|ms|freecell|solution|for|to)[ :]+){0,4}"""
    r"(?:(?:game|deal)(?: number| no\.?)?[\s:,;#]*+|#+ ?)"
    r"(?:(?P<deal>-?\d{1,3}(?:,\d{3})+|-?\d+)\b|(?<=#)board\b)",
    re.IGNORECASE,
)
_COUNTS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_CELLS = re.compile(rf"\b(\d{{1,9}}|{'|'.join(_COUNTS)})[ -]?(?:free[ -]?)?cells?\b", re.ASCII)
_GROUP_MOVES = re.compile(rf"\b({'|'.join(GroupMoves)}) group moves\b")
_BRACKETS = re.compile(r"\([^()]*\)")
_KINGS_ONLY = re.compile(r"\bkings[ -]only\b")
_TAKE_BACK = re.compile(r"(?<!no )\btake[ -]?back\b")


class Header(NamedTuple):
    deal: int | None
    remark: Line
    """What follows the number: a name, rules, perhaps the first moves."""


def read_header(line: Line) -> Header | None:
    match = _HEADER.match(line.text)
    if match is None:
        return None
    try:
        number = parse_deal_number(match["deal"]) if match["deal"] else None
    except ValueError as error:
        raise line.error(str(error)) from None
    return Header(number, line._replace(text=line.text[match.end() :]))


def stated_rules(remark: Line, base: Rules) -> Rules | None:
    """`base` with the changes that a header asks for; None if it does not speak of rules."""
    text = " ".join(remark.text.lower().split())
    # Brackets are where rules belong; outside them, the words may be a file's name.
    for part in (" ".join(_BRACKETS.findall(text)), text):
        if rules := _rules_in(remark._replace(text=part), base):
            return rules
    return None


def _rules_in(remark: Line, base: Rules) -> Rules | None:
    text, rules = remark.text, None
    if cells := _CELLS.search(text):
        try:
            rules = replace(base, cells=_COUNTS[cells[1]] if cells[1].isalpha() else int(cells[1]))
        except ValueError as error:
            raise remark.error(str(error)) from None
    if group_moves := _GROUP_MOVES.search(text):
        rules = replace(rules or base, group_moves=GroupMoves(group_moves[1]))
    if _KINGS_ONLY.search(text):
        rules = replace(rules or base, kings_only=True)
    if _TAKE_BACK.search(text):
        rules = replace(rules or base, take_back=True)
    return rules


def write_header(deal: int | None, rules: Rules, *, always_state_rules: bool) -> str:
    name = f"#{deal or 'board'}"
    if rules == STANDARD and not always_state_rules:
        return name
    parts = [f"{rules.cells} freecell{'' if rules.cells == 1 else 's'}"]
    parts += ["kings only"] * rules.kings_only + ["take-back"] * rules.take_back
    if rules.group_moves is not STANDARD.group_moves:
        parts.append(f"{rules.group_moves} group moves")
    return f"{name} ({', '.join(parts)})"
