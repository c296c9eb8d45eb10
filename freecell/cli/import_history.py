"""`freecell import`."""

import gc
import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from freecell.cli.arguments import UsageError
from freecell.cli.history import add_player_flag, open_history
from freecell.exchange import sheet_summary
from freecell.exchange.batch import Batch
from freecell.exchange.choices import Choices, DateOrder, DoubtError, Role, TimeUnit
from freecell.exchange.files import open_file, open_stream
from freecell.exchange.importing import import_batch
from freecell.exchange.sheets import SheetReading, read_sheet
from freecell.history import edits, queries
from freecell.history.errors import HistoryError
from freecell.history.kinds import IMPORTS
from freecell.history.store import Store
from freecell.languages.wording import counted
from freecell.play.game import Result
from freecell.rules.variant import GAMES

_RESTORING = "Add --restore to bring back what you had removed."
_SHOWN_GAMES = 3
_EXAMPLES = ("1 February 2003", "2 January 2003", "3 February 2001")


def add_arguments(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--undo", action="store_true", help="take back the latest import")
    what.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="an export, a backup, your own sheet (CSV, .xlsx, .xls or .ods), the statistics of "
        "KPatience, Aisleriot, PySolFC or Windows XP, or - for standard input",
    )
    parser.add_argument(
        "--restore", action="store_true", help="also put back games that you reset or removed"
    )
    parser.add_argument(
        "--preview", action="store_true", help="show what the file would change, and import nothing"
    )
    add_player_flag(parser)
    sheet = parser.add_argument_group("to correct how a sheet is read")
    sheet.add_argument(
        "--column",
        action="append",
        default=[],
        type=_column,
        metavar="ROLE=COLUMN",
        help=f"the heading or number of the column that holds one of: {', '.join(Role)}; "
        "nothing after = leaves it out",
    )
    orders = sheet.add_mutually_exclusive_group()
    for order, reading in zip(DateOrder, _EXAMPLES, strict=True):
        orders.add_argument(
            f"--{order}",
            dest="order",
            action="store_const",
            const=order,
            help=f"read 01/02/03 as {reading}",
        )
    sheet.add_argument("--times-in", choices=list(map(str, TimeUnit)), help="the durations' unit")
    for result in Result:
        sheet.add_argument(
            f"--{result}", action="append", default=[], metavar="WORD", help=f"a word for {result}"
        )
    sheet.add_argument(
        "--thousands", choices=["yes", "no"], help="whether an unquoted 11,982 is one deal"
    )
    sheet.add_argument(
        "--blank-dates", choices=["above", "none"], help="the date of a row that has none written"
    )
    sheet.add_argument("--game", choices=GAMES, help="the game of the rows that name none")
    sheet.add_argument("--tab", metavar="NAME", help="the tab of a workbook")


def run(arguments: Namespace) -> int:
    if arguments.undo:
        with open_history(arguments.player) as store:
            print(_undo_latest(store, is_preview=arguments.preview))
        return 0
    # An import keeps all that it makes until it ends, so looking for garbage only slows it.
    gc.disable()
    try:
        return _import(arguments)
    finally:
        gc.enable()


def _import(arguments: Namespace) -> int:
    path = None if arguments.file == "-" else Path(arguments.file)
    with open_history(arguments.player) as store:
        try:
            batch, lines = _read(path, _choices(arguments))
            restore, is_trial = arguments.restore, arguments.preview
            report = import_batch(store, batch, path, restore=restore, is_trial=is_trial)
            if is_trial:
                outcome = " ".join([*report.notes, "Nothing was imported: this is a preview."])
                lines += report.preview
            else:
                outcome = f"{report} {_RESTORING}" if report.removed else str(report)
        except HistoryError as error:
            name = arguments.file if path else "standard input"
            raise UsageError(f"nothing imported from {name}: {error}{_advice(error)}") from None
    # The outcome stays the first line, where scripts look for it.
    print(outcome, *lines, sep="\n")
    return 0


def _undo_latest(store: Store, *, is_preview: bool) -> str:
    if not (imports := edits.imports(store)):
        raise UsageError("there is no import to undo")
    if not store.get(IMPORTS, imports[0].id):
        # It was made elsewhere or by an earlier release, which did not note every import.
        raise UsageError(
            f"{imports[0].name} may not be the latest import: remove it on the Data page"
        )
    if is_preview:
        return f"The latest import is {imports[0].name}. Nothing was changed: this is a preview."
    before = queries.size(store)
    edits.remove_import(store, imports[0].id)
    now = counted(queries.size(store), "game")
    return f"Undid the import of {imports[0].name}: your history has {now}, and had {before:,}."


def _read(path: Path | None, choices: Choices) -> tuple[Batch, list[str]]:
    if path is None and sys.stdin is None:
        raise HistoryError("It is closed.")
    contents = open_file(path, choices) if path else open_stream(sys.stdin.buffer, choices)
    if isinstance(contents, Batch):
        return contents, []
    reading = read_sheet(contents, choices)
    if reading.problem and reading.columns and Role.RESULT not in reading.roles:
        raise HistoryError(f"{reading.problem} Name it with --column result=COLUMN.")
    return reading.batch(), _summary(reading)


def _summary(reading: SheetReading) -> list[str]:
    roles = sorted(reading.roles, key=reading.roles.__getitem__)
    table = [
        [sheet_summary.ROLE_NAMES[role] for role in roles],
        *(
            [sheet_summary.understood(g, role) for role in roles]
            for g in reading.games[:_SHOWN_GAMES]
        ),
    ]
    widths = [max(map(len, column)) + 2 for column in zip(*table, strict=True)]
    rows = ["  " + "".join(map(str.ljust, row, widths)).rstrip() for row in table]
    return [*sheet_summary.column_sentences(reading), sheet_summary.headline(reading), *rows]


def _column(text: str) -> tuple[Role, str | None]:
    role, sign, name = text.partition("=")
    if not sign or role.lower() not in list(Role):
        raise ArgumentTypeError(f"write ROLE=COLUMN, where ROLE is one of: {', '.join(Role)}")
    return Role(role.lower()), name.strip() or None


def _choices(arguments: Namespace) -> Choices:
    return Choices(
        columns=dict(arguments.column),
        order=arguments.order,
        unit=arguments.times_in and TimeUnit(arguments.times_in),
        results={word.lower(): result for result in Result for word in getattr(arguments, result)},
        has_thousands=arguments.thousands and arguments.thousands == "yes",
        carries_dates=arguments.blank_dates and arguments.blank_dates == "above",
        tab=arguments.tab,
        game=arguments.game,
    )


def _advice(error: HistoryError) -> str:
    if not isinstance(error, DoubtError):
        return ""
    flags = [_flags(answer.choices) for answer in error.answers]
    return f" Add {' or '.join(flags or ['--column deal=COLUMN'])}."


def _flags(choices: Choices) -> str:
    words = [f"--{choices.order}"] if choices.order else []
    words += ["--times-in", choices.unit] if choices.unit else []
    words += ["--game", choices.game] if choices.game else []
    words += ["--tab", choices.tab] if choices.tab else []
    for role, at in choices.columns.items():
        words += ["--column", f"{role}={at + 1 if isinstance(at, int) else at or ''}"]
    for word, result in choices.results.items():
        words += [f"--{result}", word]
    if choices.has_thousands is not None:
        words += ["--thousands", "yes" if choices.has_thousands else "no"]
    if choices.carries_dates is not None:
        words += ["--blank-dates", "above" if choices.carries_dates else "none"]
    return shlex.join(words)
