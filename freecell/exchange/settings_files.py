"""The totals that KPatience, Aisleriot and Windows XP keep among their settings."""

import re

from freecell.exchange import cells
from freecell.exchange.batch import Batch
from freecell.exchange.other_programs import AISLERIOT, KPATIENCE, WINDOWS_XP, source_name
from freecell.history.errors import HistoryError
from freecell.history.records import Totals
from freecell.languages.wording import phrase, tr
from freecell.rules import Rules

# KPatience ends each key with the number of the game. FreeCell's was 3 before version 21.04.
_KPATIENCE_GAMES = {
    "freecell": (30, 3),
    "bakers-game": (31,),
    "eight-off": (32,),
    "forecell": (33,),
    "seahaven": (34,),
}
_AISLERIOT_GAMES = {
    "freecell": "freecell.scm",
    "bakers-game": "bakers_game.scm",
    "eight-off": "eight_off.scm",
    "seahaven": "seahaven.scm",
}
_SECTIONS = {
    KPATIENCE: ("scores", "kgtheme", "general settings"),
    AISLERIOT: (*_AISLERIOT_GAMES.values(), "aisleriot config"),
    WINDOWS_XP: ("applets\\freecell",),
}
_SECTION = re.compile(r"^[ \t]*\[([^\]\r\n]{1,300})\][ \t]*$", re.MULTILINE)
_REGISTRY_START = re.compile(r"\s*(?:Windows Registry Editor|REGEDIT4)")
_REGISTRY_NUMBER = re.compile(r"dword:([0-9a-f]{1,8})|hex(?:\([34]\))?:((?:[0-9a-f]{2},? ?){1,4})")


def program_of(text: str) -> str | None:
    """Which program wrote these settings, if one of them did."""
    if _REGISTRY_START.match(text):
        return WINDOWS_XP
    sections = _sections(text)
    return next((name for name, own in _SECTIONS.items() if sections.keys() & own), None)


def read_settings(text: str, program: str) -> Batch:
    totals = []
    try:
        for name, found in _totals_by_game(_sections(text), program).items():
            rules = Rules.named(name)
            kept = found._replace(source=source_name(program, rules), rules_key=rules.key)
            totals += [kept.checked()] if kept.played or kept.won else []
    except ValueError as error:
        fault = phrase("{program}'s FreeCell record is not sound. {problem}")
        raise HistoryError(tr(fault, program=program, problem=error)) from None
    if not totals:
        raise HistoryError(
            tr("{program} has recorded no games of FreeCell in this file.", program=program)
        )
    return Batch(totals=totals)


def _totals_by_game(sections: dict[str, dict[str, str]], program: str) -> dict[str, Totals]:
    if program == AISLERIOT:
        return {name: _aisleriot(sections.get(file, {})) for name, file in _AISLERIOT_GAMES.items()}
    keys = sections.get(_SECTIONS[program][0], {})
    if program == KPATIENCE:
        return {name: _kpatience(keys, games) for name, games in _KPATIENCE_GAMES.items()}
    return {"freecell": _windows_xp(keys)}


def _sections(text: str) -> dict[str, dict[str, str]]:
    """More forgiving than `configparser`, as these files repeat keys and nest brackets."""
    _, *parts = _SECTION.split("\n".join(text.splitlines()))
    sections: dict[str, dict[str, str]] = {}
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        pairs = (line.partition("=") for line in body.splitlines())
        keys = sections.setdefault("\\".join(name.lower().split("\\")[-2:]), {})
        keys.update((key.strip().lower(), value.strip()) for key, _, value in pairs)
    return sections


def _kpatience(keys: dict[str, str], games: tuple[int, ...]) -> Totals:
    """Whoever played before and after the number changed has games under both."""

    def numbers(name: str) -> list[int]:
        # It writes -1 for the fewest moves until there is a win.
        own = (f"{name}{game}" for game in games)
        found = (cells.whole(keys[key], key) for key in own if keys.get(key, "-1") != "-1")
        return list(filter(None, found))

    streak = max(numbers("maxwinstreak"), default=None)
    moves = min(numbers("minmoves"), default=None)
    return Totals(KPATIENCE, sum(numbers("total")), sum(numbers("won")), streak, None, moves)


def _windows_xp(keys: dict[str, str]) -> Totals:
    def number(name: str) -> int:
        text = keys.get(f'"{name}"', "dword:0")
        match = _REGISTRY_NUMBER.fullmatch(text.lower())
        if match is None:
            raise ValueError(
                tr("“{name}” must be a number, not {text!r}.", name=name, text=text[:40])
            )
        if match[1]:
            return int(match[1], 16)
        return int.from_bytes(bytes.fromhex(match[2].replace(",", "")), "little")

    won = number("won")
    current = number("streak") if number("stype") == 1 else 0
    best = max(number("wins"), current) or None
    return Totals(WINDOWS_XP, won + number("lost"), won, best, current_streak=current or None)


def _aisleriot(keys: dict[str, str]) -> Totals:
    parts = [*keys.get("statistic", "").split(";"), "", ""]
    won, played, best = (cells.whole(part.strip(), "Statistic") for part in parts[:3])
    return Totals(AISLERIOT, played or 0, won or 0, best_seconds=best or None)
