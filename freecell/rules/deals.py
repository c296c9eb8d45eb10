"""Microsoft's and FreeCell Pro's numbered deals."""

import re
from collections.abc import Sequence

from freecell.languages.wording import tr
from freecell.rules.cards import DECK, Card
from freecell.rules.position import Position
from freecell.rules.variant import STANDARD, Rules

MAX_DEAL = 2**33 - 1
RANDOM_DEALS = 1_000_000
UNWINNABLE_DEALS = frozenset({11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948})
"""All that the standard rules cannot win among the random deals."""
LAST_PYSOL_DEAL = 32000
"""Without `ms` in front, PySol's later numbers are shuffles of its own."""
_OUT_OF_RANGE = f"a deal is a whole number from 1 to {MAX_DEAL:,}"


def deal(number: int, rules: Rules = STANDARD) -> Position:
    """The opening position of a numbered deal.

    >>> " ".join(str(column[0]) for column in deal(1).columns)
    'JD 2D 9H JC 5D 7H 7C 5H'
    """
    if not 1 <= number <= MAX_DEAL:
        raise ValueError(f"there is no deal {number}: {_OUT_OF_RANGE}")
    seed = number % 2**32
    deck = list(DECK)
    dealt = []
    while deck:
        seed = (seed * 214013 + 2531011) % 2**32
        draw = seed >> 16
        if number < 2**31:
            draw &= 0x7FFF
        elif number < 2**32:
            draw |= 0x8000
        else:
            draw += 1
        index = draw % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    laid = len(DECK) - rules.filled_cells
    columns = tuple(tuple(dealt[slot : laid : rules.columns]) for slot in range(rules.columns))
    held: dict[int, Card] = dict(zip(filled_slots(rules), dealt[laid:], strict=True))
    return Position(columns, tuple(map(held.get, range(rules.cells))))


def deal_that_begins(cards: Sequence[Card]) -> int | None:
    """Which of the random deals has this first row, if one does.

    >>> deal_that_begins([column[0] for column in deal(617).columns])
    617
    """
    first, second = map(DECK.index, cards[:2])
    # The deck's last card has by then taken the place of the first that was dealt.
    second = first if second == len(DECK) - 1 else second
    for number in range(1, RANDOM_DEALS + 1):
        seed = number * 214013 + 2531011
        if (seed >> 16 & 0x7FFF) % 52 == first and (
            (seed * 214013 + 2531011 >> 16 & 0x7FFF) % 51 == second
            and [column[0] for column in deal(number, Rules(columns=len(cards))).columns]
            == [*cards]
        ):
            return number
    return None


def filled_slots(rules: Rules) -> range:
    """The cells that the last cards go to: the middle ones, or every other one of many.

    >>> [list(filled_slots(Rules.named(name))) for name in ("eight-off", "seahaven", "forecell")]
    [[0, 2, 4, 6], [1, 2], [0, 1, 2, 3]]
    """
    count = rules.filled_cells
    step = 2 if 2 < count <= rules.cells // 2 else 1
    first = (rules.cells - step * count) // 2
    return range(first, first + step * count, step)


def is_known_unwinnable(number: int, rules: Rules) -> bool:
    """One of the famous eight, under rules that are plainly no easier than the standard ones."""
    is_no_easier = rules.cells <= STANDARD.cells and not rules.take_back
    return number in UNWINNABLE_DEALS and _plays_like_standard(rules) and is_no_easier


def keeps_standard_wins(rules: Rules) -> bool:
    """Whether every deal that the standard rules can win is plainly winnable under these."""
    return _plays_like_standard(rules) and rules.cells >= STANDARD.cells and not rules.kings_only


def _plays_like_standard(rules: Rules) -> bool:
    """It differs only in rules whose effect the callers know. A new rule is not among them."""
    return all(rule.name in ("cells", "take_back", "kings_only") for rule, _ in rules.changes)


def parse_deal_number(text: str) -> int:
    """Read `617`, `#617`, `ms617` or `11,982`, or raise ValueError with whole sentences."""
    number = text.strip().removeprefix("#")
    digits = number.lower().removeprefix("ms").replace(",", "").replace("_", "")
    if digits.isdecimal() and len(digits) <= 20 and 1 <= int(digits) <= MAX_DEAL:
        return int(digits)
    raise ValueError(
        foreign_deal_refusal(number)
        or tr(
            "There is no deal {text!r}: a deal is a whole number from 1 to {most}.",
            text=text.strip()[:24],
            most=MAX_DEAL,
        )
    )


def foreign_deal_refusal(number: str, context: str = "") -> str | None:
    """Why another program's number names none of our deals. `context` may name the program."""
    if number in ("-1", "-2", "-3", "-4"):
        return tr(
            "Deal {number} is one of Microsoft's hidden deals, which were laid out by hand and "
            "not shuffled. To play it, paste its board.",
            number=number,
        )
    if re.fullmatch(r"\d{1,10}-\d\d?", number) or "freecell.net" in context.lower():
        return tr(
            "{number} is a deal of freecell.net, whose numbers are not Microsoft's. "
            "To play it, paste its board.",
            number=number[:24],
        )
    if re.fullmatch(r"\d{1,20}", number) and (
        len(number) > 16 or ("pysol" in context.lower() and int(number) > LAST_PYSOL_DEAL)
    ):
        return tr(
            "{number} is one of PySolFC's own shuffles, not Microsoft's. "
            "To play it, have PySolFC export the layout, and open that file.",
            number=number,
        )
    return None
