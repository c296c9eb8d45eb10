"""The values in a sheet's cells. Each reader raises ValueError with a message for the player."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from freecell.languages.wording import phrase, tr
from freecell.play.game import Help, Result
from freecell.rules import MAX_DEAL
from freecell.rules.deals import foreign_deal_refusal, parse_deal_number

_YES = "yes y true 1 1.0 ✓ ✔ ✅ ☑ ja oui si sí sim tak да wahr vrai verdadero vero waar истина ○ 〇"
_NO = "no n false 0 0.0 ✗ ✘ ❌ nein non não nee nej nie нет falsch faux falso onwaar ложь ×"
_RESULT_WORDS = {
    Result.WON: "won win victory solved success completed gewonnen sieg gelöst geschafft gagné "
    "gagnée victoire réussi réussie ganada ganado victoria resuelto ganho ganha ganhou ganhei "
    "venceu vitória vinta vinto vittoria winst opgelost wygrana wygrany zwycięstwo победа выигрыш "
    "выиграл выиграла выиграна vunnen vinst vann 勝ち 勝 クリア 勝利 成功 胜 胜利 赢",
    Result.LOST: "lost loss lose defeat failed fail unsolved quit abandoned resigned gaveup stuck "
    "verloren niederlage aufgegeben perdu perdue défaite échec abandon abandonné perdida perdido "
    "derrota perdeu perdi persa perso sconfitta verlies opgegeven przegrana przegrany porażka "
    "поражение проигрыш проиграл проиграла проиграна förlorad förlust 負け 負 敗北 失敗 负 失败 输",
    Result.VOID: "void unwinnable impossible unlösbar imposible",
}
# Won, then lost. Alone, V could be "vinta" or "verloren", but its partner tells which.
_INITIALS = ("jn", "on", "sn", "tn", "gv", "gp", "vd", "vp", "+-", "ox", "вп")
_BLANKS = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "unknown"}
_GROUP_MARK = "[,. '’]"
_GROUPED = re.compile(rf"\d{{1,3}}(?:{_GROUP_MARK}\d{{3}})+")
# One mark throughout, so that the last of 1,204.500 is the decimal point.
_DECIMAL = re.compile(
    rf"(?P<whole>\d+|\d{{1,3}}(?P<mark>{_GROUP_MARK})\d{{3}}(?:(?P=mark)\d{{3}})*)"
    r"(?:[.,](?P<part>\d+))?(?:[eE](?P<power>[+-]?\d\d?))?"
)
_PLAIN_DECIMAL = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?")
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d(?:\.\d+)?)")
_LARGEST = 10**9


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def plain_word(text: str) -> str:
    """In lower case, without accents, spaces or punctuation.

    >>> plain_word("Résultat ?"), plain_word("Gave up!")
    ('resultat', 'gaveup')
    """
    return re.sub(r"[\W_]", "", normalize("NFKD", text[:200].casefold()))


_WORDS = {plain_word(word): key for key, words in _RESULT_WORDS.items() for word in words.split()}
_SIGNS = {
    **dict.fromkeys(f"w {_YES}".split(), Result.WON),
    **dict.fromkeys(f"l {_NO}".split(), Result.LOST),
}


@lru_cache(maxsize=64)
def find_result(cell: str) -> Result | None:
    sign = cell.lower().strip("'!. \ufe0f")
    return _SIGNS.get(sign) or (None if "?" in cell else _WORDS.get(plain_word(cell)))


def paired_results(column: Iterable[str]) -> dict[str, Result]:
    """What the signs mean in a column that has just two, in lower case."""
    signs = {cell.lower() for cell in column if cell}
    pairs = (pair for pair in _INITIALS if signs == set(pair))
    return dict(zip(next(pairs, ""), (Result.WON, Result.LOST), strict=False))


def is_result_word(cell: str) -> bool:
    """Unlike "yes" or "1", it could be nothing but a result."""
    return plain_word(cell) in _WORDS


def is_deal(cell: str) -> bool:
    try:
        return deal(cell) is not None
    except ValueError:
        return False


def is_time_of_day(cell: str) -> bool:
    return re.match(r"(?:[01]?\d|2[0-3]):[0-5]\d", cell) is not None


def has_time_of_day(cell: str) -> bool:
    return re.search(r"\d:\d\d", cell) is not None and not cell.endswith("00:00:00")


def result(cell: str) -> Result:
    found = find_result(cell)
    if found is None:
        raise ValueError(tr("The result {text!r} is neither won nor lost.", text=cell[:40]))
    return found


def deal(cell: str) -> int | None:
    """
    >>> deal("#617"), deal("11.982"), deal("1 000 000"), deal("617.0"), deal("")
    (617, 11982, 1000000, 617, None)
    """
    if cell.isdecimal() and len(cell) < 10 and int(cell):
        return int(cell)
    if is_blank(cell):
        return None
    digits = _digits(cell)
    if "," in digits:
        raise ValueError(tr("The deal {text!r} is not a whole number.", text=cell[:40]))
    try:
        return parse_deal_number(digits)
    except ValueError:
        fault = phrase("There is no deal {text!r}: deals run from 1 to {most}.")
        reason = foreign_deal_refusal(digits) or tr(fault, text=cell[:40], most=MAX_DEAL)
        raise ValueError(reason) from None


@lru_cache(maxsize=1024)
def whole(cell: str, name: str, largest: int = _LARGEST) -> int | None:
    if is_blank(cell):
        return None
    digits = _digits(cell)
    if not (digits.isdecimal() and len(digits) < 20 and int(digits) <= largest):
        fault = phrase("“{name}” must be a whole number up to {most}, not {text!r}.")
        raise ValueError(tr(fault, name=name, most=largest, text=cell[:40]))
    return int(digits)


def decimal(cell: str, name: str, largest: float = _LARGEST) -> float | None:
    if _PLAIN_DECIMAL.fullmatch(cell) and float(cell) <= largest:
        return float(cell)
    if is_blank(cell):
        return None
    if match := _DECIMAL.fullmatch(cell):
        value = float(f"{_digits(match['whole'])}.{match['part'] or 0}e{match['power'] or 0}")
        if value <= largest:
            return value
    fault = phrase("“{name}” must be a number up to {most}, not {text!r}.")
    raise ValueError(tr(fault, name=name, most=int(largest), text=cell[:40]))


def seconds(cell: str) -> float | None:
    """
    >>> seconds("65,5"), seconds("1:05"), seconds("1:00:05"), seconds("1,204.500")
    (65.5, 65.0, 3605.0, 1204.5)
    """
    if match := _CLOCK.fullmatch(cell):
        return 3600 * int(match[1] or 0) + 60 * int(match[2]) + float(match[3])
    return decimal(cell, "seconds")


@lru_cache(maxsize=64)
def flag(cell: str, name: str) -> bool:
    if cell and cell.lower() not in f"{_YES} {_NO}".split():
        raise ValueError(tr("“{name}” must be yes or no, not {text!r}.", name=name, text=cell[:40]))
    return cell.lower() in _YES.split()


@lru_cache(maxsize=64)
def help_used(cell: str) -> int | None:
    names = set(cell.upper().split())
    if not names <= Help.__members__.keys():
        raise ValueError(tr("{text!r} is not a list of kinds of help.", text=cell[:40]))
    return sum(Help[name].value for name in names) if names else None


def _digits(cell: str) -> str:
    """A whole number without what a spreadsheet adds to one."""
    if cell.isdecimal():
        return cell
    cell = cell.removeprefix("=").strip("'\"").removeprefix("#").strip()
    if _GROUPED.fullmatch(cell):
        return re.sub(r"\D", "", cell)
    # With fewer decimals than the power, as in 8.59E+09, digits have been lost.
    if match := re.fullmatch(r"([1-9])(?:[.,]([0-9]+))?[eE]\+?0?([0-9])", cell):
        decimals, power = match[2] or "", int(match[3])
        if len(decimals) >= power and not decimals[power:].strip("0"):
            return match[1] + decimals[:power]
    if match := re.fullmatch(r"(.+)[.,]00?", cell):
        return _digits(match[1]) if len(cell) < 30 else cell
    return cell
