"""The line that begins a game: `#617 (2 freecells, kings only)`."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from freecell.languages.wording import tr
from freecell.notation.card_lines import unknown_form
from freecell.notation.text import Line, pattern, quoted
from freecell.rules import STANDARD, Rules
from freecell.rules.deals import foreign_deal_refusal, parse_deal_number
from freecell.rules.variant import LAYOUT_RULES, RULE_BOOK, Rule, game_named_in

_RELATIVE = r"baker'?s[ _-]?game|eight[ _-]?off|seahaven(?:[ _-]?towers)?|forecell"
_HEADER = pattern(
    r"""[\s"'*,;]*+(?:(?:(?:microsoft|ms|freecell(?:\.net| pro)?|pysol(?:fc)?"""
    rf"|{_RELATIVE}|baker'?s|windows|xp|solution|for|to|game(?= \d\d?x)|\d\d?x\d\d?)"
    r"(?:[ :,]+(?:- )?|(?=#))){0,4})"
    r"(?:(?:game|deal)(?: number| no\.?)?[\s:,;#]*+|#+ ?|(?<=\bms )"
    r"|(?=ms\d|\d{3,} ?- ?\d\d?(?:\s+\d+x\d+)?\s*$))"
    r"(?:(?P<deal>(?:ms)?(?:-?\d{1,3}(?:,\d{3})+|\d{1,3}(?:[.']\d{3})+(?!\d)"
    r"|\d{1,3}(?: \d{3})+(?=\s*$)|-?\d+)"
    r"(?:-\d\d?(?![-/.]\d)| *- *\d\d?(?=\s*(?:$|[(\[]|\d+x\d)))?)\b|(?<=#)board\b)",
    re.IGNORECASE,
)
# FreeCell Pro writes `NumFcs=5`, and freecell.net `8x4` for the columns and the cells.
CELL_SETTING = pattern(r"\b(?:num)?fcs ?[=:] ?([0-9]{1,9})\b", re.IGNORECASE)
_LAYOUT = pattern(r"\b([0-9]{1,2}) ?[x×] ?([0-9]{1,2})\b")
_SETTING = pattern(r"\b((?:free[ -]?)?cells|columns) ?[=:] ?([0-9]{1,2})\b")
_SYNONYMS = {"cascade": "column", "stack": "column", "reserve": "cell"}
_OTHER_GAME = pattern(
    r"\b(?:klondike|spider|penguin|relaxed|double freecell|(?:[2-9]|two) decks)\b", re.IGNORECASE
)
# After the deal, a number that is no move, date, time, score or count of something that we know.
_STRAY_NUMBER = pattern(
    r"(?![\s:,;-]*+(?:(?:10|[1-9])(?:10|[1-9a-hk])(?:v\w)?\b|\d+[.):] +\w\w\b|\d+ ?[x×] ?\d"
    r"|\d+[-/.:]\d|\d+(?:st|nd|rd|th)?[ -]?(?:move|free|cell|col|casc|stack|reserve|fill|min|sec|po"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)))[\s:,;/._+-]*+\d+|[/._+]\d+",
    re.IGNORECASE,
)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"no": 0} | {word: count for count, word in enumerate(_NUMBERS)}
_LONGEST_RULE_LINE = 200
_BRACKETS = pattern(r"\([^()]*\)")


def _pattern(rule: Rule) -> str:
    """`kings only`, `2 free cells` or `additive group moves`, however the words are joined."""
    *first, last = re.split("[ -]", rule.label.lower())
    lead = "".join(f"{word}[ -]?" for word in first)
    if isinstance(rule.standard, bool):
        return rf"(?<!no )\b{lead}{last}\b"
    if isinstance(rule.standard, int):
        lead = f"(?:{lead})?" if rule.name == "cells" else lead
        return rf"\b([0-9]{{1,9}}|{'|'.join(_COUNTS)})[ -]?{lead}{last}?\b"
    return rf"\b({'|'.join(rule.values)}) {lead}{last}\b"


class Header(NamedTuple):
    deal: int | None
    remark: Line
    """What follows the number: a name, rules, perhaps the first moves."""
    refusal: str = ""
    """Why the number names none of our deals. The game then needs its board."""


def is_header(line: Line) -> bool:
    return _HEADER.match(line.text) is not None


def read_header(line: Line) -> Header | None:
    match = _HEADER.match(line.text)
    if match is None:
        return None
    if re.match(r"(?i):(?: (?:10|[2-9ATJQK])[CDHS]\b)*? [TJQ][CDHS]\b", line.text[match.end() :]):
        raise unknown_form(line)
    led = re.findall(rf"{_RELATIVE}|\d+x\d+", match[0], re.IGNORECASE)
    remark = line._replace(text="".join(f" ({each})" for each in led) + line.text[match.end() :])
    if match["deal"] is None:
        return Header(None, remark)
    if stray := _STRAY_NUMBER.match(line.text, match.end()) or _OTHER_GAME.search(line.text):
        fault = tr(
            "{text} may change which deal this is, and is not understood. "
            "Write a header as '#617' or '#617 (2 freecells)'.",
            text=quoted(stray[0].strip()),
        )
        return Header(None, remark, foreign_deal_refusal(match["deal"], line.text) or fault)
    number = re.sub("[.' ]", "", match["deal"])
    if refusal := foreign_deal_refusal(number, line.text):
        return Header(None, remark, refusal)
    try:
        return Header(parse_deal_number(number), remark)
    except ValueError as error:
        raise line.error(str(error)) from None


def _plain(line: Line) -> str:
    """`Cascades: 6` as `6 columns`."""
    text = " ".join(line.text.lower().split())
    text = re.sub("|".join(_SYNONYMS), lambda word: _SYNONYMS[word[0]], text)
    return _SETTING.sub(r"\2 \1", text)


def is_rule_line(line: Line) -> bool:
    """It states rules and says nothing else, unlike a note that speaks of free cells."""
    text = _plain(line)
    if len(text) > _LONGEST_RULE_LINE:
        return False
    stating = [_RELATIVE, CELL_SETTING.pattern, _LAYOUT.pattern, *map(_pattern, RULE_BOOK)]
    rest, count = re.subn("|".join(stating), "", text)
    return count > 0 and not any(map(str.isalnum, rest))


def stated_rules(remark: Line, base: Rules) -> Rules | None:
    """`base` with the changes that a header asks for; None if it does not speak of rules."""
    text = CELL_SETTING.sub(r"(\1 cells)", _plain(remark))
    text = _LAYOUT.sub(r"(\1 columns, \2 cells)", text)
    # Brackets are where rules belong; outside them, the words may be a file's name.
    for part in (" ".join(_BRACKETS.findall(text)), text):
        if rules := _rules_in(remark._replace(text=part), base):
            return rules
    return None


def _rules_in(remark: Line, base: Rules) -> Rules | None:
    game = game_named_in(remark.text)
    stated: dict[str, Any] = game.rules.layout if game else {}
    for rule in RULE_BOOK:
        if match := re.search(_pattern(rule), remark.text):
            word = match[1] if match.groups() else True
            stated[rule.name] = type(rule.standard)(_COUNTS.get(str(word), word))
    try:
        return replace(base, **stated) if stated else None
    except ValueError as error:
        raise remark.error(tr("These rules cannot be played ({cause}).", cause=error)) from None


def write_header(deal: int | None, rules: Rules, *, always_state_rules: bool) -> str:
    name = f"#{deal or 'board'}"
    if rules == STANDARD and not always_state_rules:
        return name
    # Without a name, the cells are always stated, as the solution catalogues spell them.
    parts, said = [f"{rules.cells} freecell{'' if rules.cells == 1 else 's'}"], {"cells"}
    if rules.game and not rules.game.rules.is_standard:
        parts, said = [rules.game.title], set(LAYOUT_RULES)
    for rule in sorted(RULE_BOOK, key=lambda rule: (rule.is_shorthand, rule.name)):
        value, label = getattr(rules, rule.name), rule.label.lower()
        if rule.name not in said and value != rule.standard:
            parts.append(label if isinstance(rule.standard, bool) else f"{value} {label}")
    return f"{name} ({', '.join(parts)})"
