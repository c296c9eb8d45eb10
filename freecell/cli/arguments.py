"""Arguments that several commands share, and the error for a bad one."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from freecell.rules import STANDARD, Rules
from freecell.rules.deals import parse_deal_number
from freecell.rules.variant import GAMES, RULE_BOOK, Rule


class UsageError(Exception):
    """Printed as one line on standard error, with exit status 2."""


class Parser(ArgumentParser):
    """Reports a mistake in one line, without the usage text."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def deal_number(text: str) -> int:
    try:
        return parse_deal_number(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _rule_value(rule: Rule, text: str) -> object:
    try:
        return rule.read(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def add_rule_flags(parser: ArgumentParser) -> None:
    """A flag that is left out is None, so that a file or a setting can decide it."""
    group = parser.add_argument_group("rules")
    group.add_argument("--game", choices=GAMES, help="a named game, which the other flags change")
    for rule in RULE_BOOK:
        flag, label = "--" + rule.name.replace("_", "-"), rule.label.lower()
        if isinstance(rule.standard, bool):
            note = str(rule.note).lower().rstrip(".")
            group.add_argument(flag, action="store_true", default=None, help=note)
        elif isinstance(rule.standard, int):
            span = f"{label}, {rule.values[0]} to {rule.values[-1]}"
            group.add_argument(flag, type=partial(_rule_value, rule), metavar="N", help=span)
        else:
            choices = list(map(str, rule.values))
            group.add_argument(flag, choices=choices, help=f"{label}; standard is {rule.standard}")


def given_rule_flags(arguments: Namespace) -> dict[str, Any]:
    flags = {rule.name: getattr(arguments, rule.name) for rule in RULE_BOOK}
    layout = Rules.named(arguments.game).layout if arguments.game else {}
    return layout | {name: value for name, value in flags.items() if value is not None}


def rules_from(arguments: Namespace, base: Rules = STANDARD) -> Rules:
    """`base`, changed by the rule flags that were given."""
    return replace(base, **given_rule_flags(arguments))


def add_level_flag(parser: ArgumentParser) -> None:
    from freecell.solver.ladder import Level

    parser.add_argument(
        "--level",
        type=Level,
        choices=[level.value for level in Level],
        default=Level.STANDARD,
        help="the simulated player whose chances are given",
    )
