"""Arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields, replace
from typing import Any, NoReturn

from freecell.cli.errors import UsageError
from freecell.rules import STANDARD, GroupMoves, Rules
from freecell.rules.deals import parse_deal_number
from freecell.rules.variant import MAX_CELLS


class Parser(ArgumentParser):
    """Reports a mistake in one line, without the usage text."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def deal_number(text: str) -> int:
    try:
        return parse_deal_number(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _cell_count(text: str) -> int:
    if text not in map(str, range(MAX_CELLS + 1)):
        raise ArgumentTypeError(f"free cells must be from 0 to {MAX_CELLS}, not {text!r}")
    return int(text)


def add_rule_flags(parser: ArgumentParser) -> None:
    """A flag that is left out is None, so that a file or a setting can decide it."""
    group = parser.add_argument_group("rules")
    group.add_argument("--cells", type=_cell_count, metavar="N", help="free cells, 0 to 6")
    group.add_argument(
        "--kings-only", action="store_true", default=None, help="only kings fill empty columns"
    )
    group.add_argument(
        "--take-back", action="store_true", default=None, help="cards may leave the foundations"
    )
    group.add_argument(
        "--group-moves",
        choices=[choice.value for choice in GroupMoves],
        help="how many cards move at once",
    )


def given_rule_flags(arguments: Namespace) -> dict[str, Any]:
    flags = {field.name: getattr(arguments, field.name) for field in fields(Rules)}
    return {name: value for name, value in flags.items() if value is not None}


def rules_from(arguments: Namespace, base: Rules = STANDARD) -> Rules:
    """`base`, changed by the rule flags that were given."""
    return replace(base, **given_rule_flags(arguments))
