"""`freecell install-launcher`."""

from argparse import ArgumentParser, Namespace

from freecell import launcher
from freecell.cli.arguments import UsageError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take away what was added")


def run(arguments: Namespace) -> int:
    try:
        print(launcher.remove() if arguments.remove else launcher.install())
    except launcher.LauncherError as error:
        raise UsageError(str(error)) from None
    return 0
