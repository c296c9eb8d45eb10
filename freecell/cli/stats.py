"""`freecell stats`."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date
from time import monotonic
from typing import NamedTuple

from freecell.cli.arguments import add_rule_flags, rules_from
from freecell.cli.history import add_player_flag, open_history
from freecell.coach.questions import SolverWork, run_now
from freecell.exchange.importing import unimported_records
from freecell.history import queries
from freecell.history.queries import Selection
from freecell.history.store import Store
from freecell.languages.formats import long_date
from freecell.languages.wording import counted
from freecell.rules import Rules
from freecell.stats import grading
from freecell.stats.comparisons import by_difficulty, by_opening_time
from freecell.stats.figures import Figures, figures
from freecell.stats.grading import Found, judging, sampling, unjudged
from freecell.stats.labels import Labelled, labelled
from freecell.stats.skill import Skill, skill_of
from freecell.stats.standing import grounds, skill_figure, standing
from freecell.training.analyst import keep, pending
from freecell.training.attempts import TrackRecord
from freecell.training.habits import FEWEST_GAMES, PHASE_NAMES, HabitReport, Phase, find_habits
from freecell.training.texts import HABIT_TEXTS

_GAMES_A_COMMIT = 20
_MOST_JUDGED, _JUDGING_SECONDS = 1000, 8.5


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
            "turning_points": {phase: self.report.phases[phase] for phase in Phase},
            "games_analysed": self.report.games,
            "games_to_analyse": self.report.pending,
        }

    def as_text(self) -> list[str]:
        track, report, lines = self.track, self.report, []
        if track.rated:
            puzzles = counted(len(track.rated), "puzzle")
            lines.append(f"Your puzzle rating is {track.rating}, after {puzzles}.")
        if report.games >= FEWEST_GAMES and report.gone_wrong:
            parts = ", ".join(
                f"{PHASE_NAMES[each].lower()} {report.phases[each]:,}" for each in Phase
            )
            lines.append(
                f"Where {report.gone_wrong:,} of {report.games:,} games went wrong: {parts}."
            )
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


def judge_now(store: Store, rules: Rules) -> None:
    """The latest games, on every core. What there is no time for is left for the next run."""
    deadline = monotonic() + _JUDGING_SECONDS
    trials = unjudged(queries.trials(store, rules, _MOST_JUDGED), _MOST_JUDGED)
    if not trials:
        return
    from concurrent.futures import ThreadPoolExecutor

    def in_time(work: SolverWork[Found]) -> Found:
        return run_now(work) if monotonic() < deadline else []

    works = [sampling(store, rules), *(judging(store, [each]) for each in trials)]
    found: Found = []
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for done, each in enumerate(pool.map(in_time, filter(None, works))):
            found += each
            if sys.stderr.isatty() and done % _GAMES_A_COMMIT == 0:
                print(f"\rJudging games: {done:,} of {len(trials):,}", end="", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
        grading.keep(store, found)
        if sys.stderr.isatty():
            print(f"\r{'':40}\r", end="", file=sys.stderr)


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
        if selection.rules:
            judge_now(store, selection.rules)
        with store.reading():
            found = figures(store, selection)
            skill = skill_of(store, selection.rules) if selection.rules else None
            training = TrainingFigures.load(store, selection)
        if arguments.json:
            print(json.dumps(_as_json(found, skill) | training.as_json()))
            return 0
        print(_as_text(found, skill), *training.as_text(), sep="\n")
        for program, (path, games) in unimported_records(store).items():
            print(f'{program} has {counted(games, "game")} to bring in: freecell import "{path}"')
    return 0


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2024-01-31") from None


def _as_text(found: Figures, skill: Skill | None) -> str:
    rules, since = found.selection
    title = (
        f"FreeCell, {rules or 'all rules'}, {f'since {long_date(since)}' if since else 'all time'}"
    )
    win_rate, *rest = labelled(found).values()
    lines = [title, "", *map(_row, [win_rate, skill_figure(skill), *rest]), "", standing(skill)]
    lines += filter(None, [grounds(skill, len(found.lifetime))])
    for name, groups, finding in (by_difficulty(skill, since), by_opening_time(skill, since)):
        if groups:
            lines += ["", name, *(_row(group.figure) for group in groups), finding]
    return "\n".join(lines)


def _row(figure: Labelled) -> str:
    return f"{figure.label:<25}{figure.value:>12}  {figure.note}".rstrip()


def _skill_as_json(skill: Skill | None) -> dict[str, object] | None:
    if not (skill and skill.curve):
        return None
    curve = skill.curve
    estimate, low, high = (round(each, 4) for each in curve.today)
    return {
        "estimate": estimate,
        "low": low,
        "high": high,
        "games": len(curve.trials),
        "trend": curve.trend,
        "help_known": curve.is_help_known,
        "has_chances": skill.has_chances,
    }


def _as_json(found: Figures, skill: Skill | None) -> dict[str, object]:
    return {
        **found.summary._asdict(),
        "win_rate": found.summary.win_rate,
        "unaided_win_rate": found.unaided.share,
        "skill": _skill_as_json(skill),
        "games_to_judge": skill.pending if skill else 0,
        "void": found.void,
        "deals_won": found.deals_won,
        "deals_won_beyond": found.deals_won_beyond,
        "first_unwon": found.first_unwon,
        "set_aside": found.set_aside,
        "median_seconds": found.seconds.median,
        "median_moves": found.moves.median,
        "median_over_par": found.over_par.median,
        "seconds_played": round(found.seconds_played, 3),
        "last_50": found.recent._asdict(),
        "previous_50": found.earlier._asdict(),
        "by_difficulty": {grade: each._asdict() for grade, each in found.by_cells.items()},
    }
