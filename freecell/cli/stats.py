"""`freecell stats`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date

from freecell.cli.arguments import add_rule_flags, rules_from
from freecell.cli.history import add_player_flag, open_history
from freecell.cli.training_figures import TrainingFigures, analyse_now
from freecell.exchange.importing import unimported_records
from freecell.history.queries import Selection
from freecell.play.formats import long_date
from freecell.rules.wording import counted
from freecell.stats.figures import Figures, figures
from freecell.stats.labels import labelled, rate
from freecell.stats.standing import standing


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--since", type=_day, metavar="DATE", help="only games from this day on")
    parser.add_argument("--all-rules", action="store_true", help="count games under any rules")
    parser.add_argument("--analyse", action="store_true", help="first analyse games for habits")
    add_player_flag(parser)
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    selection = Selection(None if arguments.all_rules else rules_from(arguments), arguments.since)
    with open_history(arguments.player) as store:
        if arguments.analyse:
            analyse_now(store)
        with store.reading():
            found = figures(store, selection)
            training = TrainingFigures.load(store, selection)
        if arguments.json:
            print(json.dumps(_as_json(found) | training.as_json()))
            return 0
        print(_as_text(found), *training.as_text(), sep="\n")
        for program, (path, games) in unimported_records(store).items():
            print(f'{program} has {counted(games, "game")} to bring in: freecell import "{path}"')
    return 0


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2024-01-31") from None


def _as_text(found: Figures) -> str:
    rules, since = found.selection
    title = (
        f"FreeCell, {rules or 'all rules'}, {f'since {long_date(since)}' if since else 'all time'}"
    )
    rows = list(labelled(found).values())
    rows += [
        rate(f"Win rate, {grade} deals", r) for grade, r in found.by_difficulty.items() if r.played
    ]
    lines = [f"{label:<25}{value:>12}  {note}".rstrip() for label, value, note in rows]
    return "\n".join([title, "", *lines, "", standing(found)])


def _as_json(found: Figures) -> dict[str, object]:
    return {
        **found.summary._asdict(),
        "win_rate": found.summary.win_rate,
        "unaided_win_rate": found.unaided.share,
        "void": found.void,
        "deals_won": found.deals_won,
        "first_unwon": found.first_unwon,
        "set_aside": found.set_aside,
        "median_seconds": found.median_seconds,
        "median_moves": found.median_moves,
        "median_over_par": found.median_over_par,
        "seconds_played": round(found.seconds_played, 3),
        "last_50": found.recent._asdict(),
        "previous_50": found.earlier._asdict(),
        "by_difficulty": {grade: each._asdict() for grade, each in found.by_difficulty.items()},
    }
