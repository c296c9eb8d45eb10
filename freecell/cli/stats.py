"""`freecell stats`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date
from typing import NamedTuple

from freecell.cli.arguments import add_rule_flags, rules_from
from freecell.cli.history import add_player_flag, open_history
from freecell.exchange.importing import unimported_records
from freecell.history.queries import Selection
from freecell.history.store import Store
from freecell.languages.formats import long_date
from freecell.languages.wording import counted
from freecell.stats.figures import Figures, figures
from freecell.stats.labels import labelled, rate
from freecell.stats.standing import standing
from freecell.training.analyst import keep, pending
from freecell.training.attempts import TrackRecord
from freecell.training.habits import HabitReport, find_habits
from freecell.training.texts import HABIT_TEXTS

_GAMES_A_COMMIT = 20


class TrainingFigures(NamedTuple):
    track: TrackRecord
    report: HabitReport

    @classmethod
    def load(cls, store: Store, selection: Selection) -> "TrainingFigures":
        return cls(TrackRecord.load(store), find_habits(store, selection))

    def as_json(self) -> dict[str, object]:
        habits = [
            {
                "theme": habit.theme,
                "title": HABIT_TEXTS[habit.theme].habit,
                "games": len(habit.cases),
                "lost": habit.lost,
                "phase": habit.phase,
                "trend": habit.drift,
            }
            for habit in self.report.habits
        ]
        return {
            "puzzle_rating": self.track.rating,
            "puzzles_rated": len(self.track.rated),
            "habits": habits,
            "games_analysed": self.report.games,
            "games_to_analyse": self.report.pending,
        }

    def as_text(self) -> list[str]:
        track, report, lines = self.track, self.report, []
        if track.rated:
            puzzles = counted(len(track.rated), "puzzle")
            lines.append(f"Your puzzle rating is {track.rating}, after {puzzles}.")
        for habit in report.habits[:3]:
            name, count = HABIT_TEXTS[habit.theme].habit, len(habit.cases)
            lines.append(f"{name} was the turning point in {count:,} of {report.games:,} games.")
        if report.pending:
            games = counted(report.pending, "game")
            lines.append(f"{games} still to analyse for habits: freecell stats --analyse")
        return lines


def analyse_now(store: Store) -> None:
    """Whatever is done is kept, should it be interrupted."""
    from freecell.training.diagnosing import diagnose_all

    tried: set[str] = set()
    while records := pending(store, _GAMES_A_COMMIT, tried):
        tried.update(record.id for record in records)
        keep(store, diagnose_all(records))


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
    rows += [rate(f"Win rate, {grade} deals", r) for grade, r in found.by_cells.items() if r.played]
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
        "by_difficulty": {grade: each._asdict() for grade, each in found.by_cells.items()},
    }
