"""A habit as it showed in one of the player's own games."""

from typing import NamedTuple

from freecell.coach.contrast import contrast
from freecell.coach.lines import steps_along
from freecell.coach.plans import plan_of
from freecell.coach.reasons import Change, Example, Reason
from freecell.coach.themes import THEMES
from freecell.history.kinds import DIAGNOSES, GAMES
from freecell.history.records import Diagnosis, Record
from freecell.history.store import Store
from freecell.notation import read_board
from freecell.notation.moves import read_turns
from freecell.rules import Rules
from freecell.training.habits import Habit


class Instance(NamedTuple):
    record: Record
    cursor: int
    played: Change
    reason: Reason


def latest_instance(store: Store, habit: Habit, barred: set[int | None]) -> Instance | None:
    """Not from a deal that is `barred`."""
    for case in habit.cases:
        record = store.get(GAMES, case.game_id)
        diagnosis = store.get(DIAGNOSES, case.game_id)
        if record and diagnosis and case.deal not in barred:
            try:
                if instance := _instance(record, diagnosis, habit.theme):
                    return instance
            except ValueError:
                continue
    return None


def _instance(record: Record, diagnosis: Diagnosis, theme: str) -> Instance | None:
    """Raises ValueError for an imported row that does not replay."""
    rules = Rules.from_key(record.rules_key)
    before = read_board(diagnosis.board.replace("/", "\n"), rules)
    own, better = (
        tuple(steps_along(before, read_turns(before, text, rules)))
        for text in (diagnosis.played, diagnosis.better)
    )
    if not (own and better):
        return None
    played, reason = Change(*own[0], rules), contrast(own, plan := plan_of(better, rules))
    if reason.theme != theme:
        reason = THEMES[theme].holds(played, Example.from_line(before, plan.turns, rules)) or reason
    return Instance(record, diagnosis.cursor or 0, played, reason)
