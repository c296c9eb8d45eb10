"""A made-up history of a player who improves, for screenshots, tests and benchmarks.

    python scripts/sample_history.py FOLDER GAMES

The moves are filler of a realistic length, so these games cannot be reviewed.
"""

import argparse
import math
import random
from datetime import date, datetime, time, timedelta
from pathlib import Path

from freecell.exchange.batch import dated
from freecell.history import queries
from freecell.history.kinds import GAMES, JUDGEMENTS
from freecell.history.records import Basis, Judgement, Record
from freecell.history.store import checked_store
from freecell.play.daily import daily_deal
from freecell.play.game import Help, Result
from freecell.rules import STANDARD
from freecell.rules.deals import UNWINNABLE_DEALS
from freecell.stats.progress import CLASSIC
from freecell.stats.skill import HORIZON
from freecell.stats.skill_model import logistic

_LONGEST_SPAN_DAYS = 3650
_FILLER = "3a 32+3h 7b 74 18v3 a2 6c+6h+5h "


def sample_records(games: int, seed: int = 3) -> list[Record]:
    """The same games for the same seed, the last of them today."""
    chance = random.Random(seed)
    span = min(_LONGEST_SPAN_DAYS, games // 3)
    appetite = [chance.expovariate(1) * (chance.random() < 0.8) + 1e-9 for _ in range(span + 1)]
    days_ago = sorted(chance.choices(range(span + 1), appetite, k=games), reverse=True)
    days_ago[-1:] = [0] * bool(games)
    records: list[Record] = []
    for place, ago in enumerate(days_ago):
        day = date.today() - timedelta(days=ago)
        if place == 0 or days_ago[place - 1] != ago:
            when = datetime.combine(day, time(chance.randint(7, 13), chance.randrange(60)))
            daily = day.isoformat()
        else:
            when, daily = when + timedelta(seconds=min(420, 500_000 // games + 1)), None
        if ago == 0:
            # A game that lay in the future would be taken for one with a wrong clock.
            when = datetime.combine(day, time()) + timedelta(seconds=place - days_ago.index(0))
        record = dated(_game(chance, skill=1 - math.exp(-place / 130)), when)
        started_at = float(int(record.ended_at - record.seconds))
        records.append(
            record._replace(sequence=record.ended_at, started_at=started_at, daily=daily)
        )
    return records


def _game(chance: random.Random, skill: float) -> Record:
    cells = chance.choices((1, 2, 3, 4), (20, 59, 20, 1))[0]
    won = chance.random() < (0.45 + 0.47 * skill) ** (0.4, 0.9, 1.8, 4)[cells - 1]
    par = round(chance.gauss(30 + 3 * cells, 3))
    moves = par + round(chance.lognormvariate(3.5 - skill, 0.4)) if won else chance.randint(8, 45)
    return Record(
        id=f"{chance.getrandbits(128):032x}",
        deal=chance.randint(1, 1_000_000),
        result=Result.WON if won else Result.LOST,
        seconds=round(moves * chance.lognormvariate(2.2 - 0.5 * skill, 0.25), 3),
        move_count=moves,
        help=chance.choices((Help.NONE, Help.UNDO, Help.UNDO | Help.HINT), (7, 2, 1))[0].value,
        cells_needed=cells,
        par=par,
        rated=True,
        moves=(_FILLER * (moves // 7)).strip(),
    )


def taken_in_order(records: list[Record], seed: int = 3) -> list[Record]:
    """The same games on the classic deals: mostly the next one, and a lost one mostly again."""
    chance, number, ordered = random.Random(seed), 0, []
    winnable = [deal for deal in CLASSIC if deal not in UNWINNABLE_DEALS]
    for record in records:
        if record.daily:
            ordered.append(record._replace(deal=daily_deal(date.fromisoformat(record.daily))))
        elif chance.random() < 0.04:
            ordered.append(record._replace(deal=chance.choice(winnable)))
        else:
            ordered.append(record._replace(deal=winnable[number % len(winnable)]))
            is_recent = len(ordered) > 0.7 * len(records)
            number += record.result is Result.WON or (is_recent and chance.random() < 0.1)
    return ordered


def _judgement(record: Record, state: str, chance: random.Random) -> Judgement:
    is_won = record.result is Result.WON
    ease = chance.gauss(1.6 * (1.6 - record.cells_needed) + 0.8 * is_won, 1.2)
    opening = round(chance.lognormvariate(3.4 + 0.2 * is_won, 0.5), 1)
    return Judgement(record.id, state, Basis.RESULT, True, logistic(ease), float(is_won), opening)


def write_sample(folder: Path, games: int, seed: int = 3, *, in_order: bool = False) -> None:
    """Add the games to the history in a data folder, as already rated and judged."""
    records = sample_records(games, seed)
    with checked_store(folder) as store, store.changing():
        store.add(map(GAMES.fact, taken_in_order(records, seed) if in_order else records))
        by_id, chance = {record.id: record for record in records}, random.Random(seed)
        for trial in queries.trials(store, STANDARD, HORIZON):
            if record := by_id.get(trial.id):
                store.add([JUDGEMENTS.fact(_judgement(record, trial.state, chance))])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fill a scratch data folder with made-up games.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", type=int)
    arguments = parser.parse_args()
    write_sample(arguments.folder, arguments.games)
