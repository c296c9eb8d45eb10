"""`freecell replay`."""

from argparse import ArgumentParser, Namespace

from freecell.cli.game_files import add_file_arguments, replay_report, report_games


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)


def run(arguments: Namespace) -> int:
    return report_games(arguments, replay_report)
