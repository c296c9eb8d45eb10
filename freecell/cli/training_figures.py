"""The trainer's part of `freecell stats`."""

from sqlite3 import Connection
from typing import NamedTuple

from freecell.coach.training.texts import HABIT_TEXTS
from freecell.rules.wording import counted
from freecell.stats.habits import HabitReport, find_habits
from freecell.stats.summary import Selection
from freecell.stats.training.analyst import keep, pending
from freecell.stats.training.logbook import TrackRecord
from freecell.store.maintenance import changing, reading
from freecell.store.store import Store

_GAMES_A_COMMIT = 20


class TrainingFigures(NamedTuple):
    track: TrackRecord
    report: HabitReport

    @classmethod
    def load(cls, connection: Connection, selection: Selection) -> "TrainingFigures":
        return cls(TrackRecord.load(connection), find_habits(connection, selection))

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
    from freecell.stats.training.diagnosing import diagnose_all

    while True:
        with reading(store) as connection:
            records = pending(connection, _GAMES_A_COMMIT, set())
        if not records:
            return
        found = diagnose_all(records)
        with changing(store) as connection:
            keep(connection, found)
