"""`freecell deal`."""

from argparse import ArgumentParser, Namespace

from freecell.cli.arguments import deal_number
from freecell.rules import deal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("number", type=deal_number, metavar="N", help="the deal's number")


def run(arguments: Namespace) -> int:
    for column in deal(arguments.number).columns:
        print(*column)
    return 0
