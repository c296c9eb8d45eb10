"""The trainer's part of `freecell stats`."""

from typing import NamedTuple

from freecell.coach.training.texts import HABIT_TEXTS
from freecell.history.queries import Selection
from freecell.history.store import Store
from freecell.rules.wording import counted
from freecell.training.analyst import keep, pending
from freecell.training.attempts import TrackRecord
from freecell.training.habits import HabitReport, find_habits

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
