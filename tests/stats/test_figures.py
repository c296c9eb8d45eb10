import statistics
from collections import defaultdict
from datetime import date, timedelta
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.exchange.exporting import export_file
from freecell.exchange.importing import import_file
from freecell.history import edits
from freecell.history.kinds import GAMES
from freecell.history.queries import Order, Selection, Show, list_games
from freecell.history.records import Record, Totals
from freecell.play.difficulty import Difficulty
from freecell.play.game import Result
from freecell.rules import STANDARD, Rules
from freecell.stats.figures import figures
from freecell.stats.labels import labelled
from freecell.stats.results import Limit
from freecell.stats.series import Period, WinRates, results_by, wins_by
from freecell.stats.summary import summary_of
from tests.stats.support import holding

NEW_YEAR = 1704067200


def random_history(chance):
    def maybe(value):
        return value if chance.random() < 0.8 else None

    return [
        Record(
            id=str(place),
            deal=maybe(chance.randint(1, 40)),
            result=chance.choices(list(Result), (12, 6, 1))[0],
            ended_at=NEW_YEAR + chance.randrange(90 * 86400),
            utc_offset=chance.choice((-8, 0, 13)) * 3600,
            sequence=place,
            seconds=maybe(chance.randint(30, 900)),
            move_count=maybe(chance.randint(30, 99)),
            help=maybe(chance.choice((0, 0, 1, 6))),
            rules_key=Rules(
                cells=chance.choice((4, 4, 4, 4, 3)), take_back=chance.random() < 0.1
            ).key,
            group_moves=chance.choice(("doubling", "single")),
            cells_needed=maybe(chance.randint(0, 4)),
            par=maybe(chance.randint(25, 45)),
        )
        for place in range(chance.choice((0, 1, 5, 60, 260)))
    ]


histories = st.randoms(use_true_random=True).map(random_history)
selections = st.builds(
    Selection,
    st.sampled_from([STANDARD, Rules(cells=3), Rules(group_moves="additive"), None]),
    st.sampled_from([None, date(2024, 2, 10)]),
)


def selected(records, selection):
    rules, since = selection
    return [
        record
        for record in records
        if (
            not rules
            or (record.rules.cells, record.rules.take_back) == (rules.cells, rules.take_back)
        )
        and (not since or record.ended.date() >= since)
    ]


def known(records, name):
    return [getattr(record, name) for record in records if getattr(record, name) is not None]


def rate(records):
    return sum(record.result == "won" for record in records), len(records)


def middle(values):
    return statistics.median(values) if values else None


@given(histories, selections)
def test_figures_match_a_naive_computation(records, selection):
    with holding(records) as store:
        found = figures(store, selection)
    chosen = selected(records, selection)
    counted = [record for record in chosen if record.result != "void"]
    wins = [record for record in counted if record.result == "won"]
    runs = [
        len(list(run)) * (1 if r == "won" else -1) for r, run in groupby(g.result for g in counted)
    ]
    summary = found.summary
    assert (summary.won, summary.played) == rate(counted)
    assert (summary.current_streak, summary.best_streak) == ([0, *runs][-1], max([0, *runs]))
    assert summary.best_seconds == min(known(wins, "seconds"), default=None)
    assert summary.best_moves == min(known(wins, "move_count"), default=None)
    assert found.void == len(chosen) - len(counted)
    met = [(each.deal, each.rules_key) for each in records]
    firsts = [g for g in counted if not g.deal or met.index((g.deal, g.rules_key)) == int(g.id)]
    unaided = [game for game in firsts if game.help == 0 and game.result == "won"]
    assert found.unaided == (len(unaided), len(known(firsts, "help")))
    assert found.seconds.median == middle(known(wins, "seconds"))
    assert found.moves.median == middle(known(wins, "move_count"))
    over_par = [win.move_count - win.par for win in wins if win.par and win.move_count]
    assert found.over_par.median == middle(over_par)
    assert found.seconds_played == sum(known(chosen, "seconds"))
    assert (found.recent, found.earlier) == (rate(counted[-50:]), rate(counted[:-50][-50:]))
    for grade, cells in zip(Difficulty, ((0, 1), (2,), (3,), (4,)), strict=True):
        assert found.by_cells[grade] == rate([g for g in counted if g.cells_needed in cells])


@given(histories, selections, st.sampled_from(Period))
def test_series_match_a_naive_computation(records, selection, step):
    with holding(records) as store:
        found = figures(store, selection)
    counted = [record for record in records if record.result != "void"]
    groups = defaultdict(list)
    for record in selected(counted, selection):
        day = record.ended.date()
        starts = {"day": day, "week": day - timedelta(day.weekday()), "month": day.replace(day=1)}
        groups[starts[step]].append(record)
    results = {step.start(index): each for index, each in results_by(step, found.games).items()}
    assert results == {day: rate(games) for day, games in groups.items()}
    times = {d: known([g for g in gs if g.result == "won"], "seconds") for d, gs in groups.items()}
    spreads = wins_by(step, found.games, found.games.seconds)
    assert {step.start(index): each for index, each in spreads.items()} == {
        day: (middle(values), min(values), len(values)) for day, values in times.items() if values
    }
    lifetime = selected(counted, selection._replace(since=None))
    rates = WinRates(found.lifetime, len(found.games))
    for place in found.games.places[::7]:
        assert rates.all_time(place) == rate(lifetime[: place + 1])
        assert rates.rolling(place) == rate(lifetime[: place + 1][-rates.window :])


@given(histories, selections, st.booleans())
def test_the_list_filters_and_sorts(records, selection, descending):
    def listed(show, order):
        keys = list_games(store, selection, show, order, descending=descending)
        return [store.get(GAMES, key) for key in keys]

    chosen = selected(records, selection)
    with holding(records) as store:
        assert listed(Show.ALL, Order.DATE) == chosen[:: -1 if descending else 1]
        wins = [record for record in chosen if record.result == "won"]
        times = sorted(known(wins, "seconds"), reverse=descending)
        times += [None] * (len(wins) - len(times))
        assert [record.seconds for record in listed(Show.WON, Order.TIME)] == times
        tries = defaultdict(list)
        for record in records:
            tries[record.deal, record.rules.cells, record.rules.take_back].append(record)
        unbeaten = {
            t[-1] for t in tries.values() if t[0].deal and {g.result for g in t} == {"lost"}
        }
        assert set(listed(Show.UNBEATEN, Order.DEAL)) == unbeaten & set(chosen)


def from_letters(letters, *totals, selection=None):
    results = {"w": Result.WON, "l": Result.LOST}
    records = [Record(str(n), 1, results[c], NEW_YEAR, sequence=n) for n, c in enumerate(letters)]
    with holding(records, *totals) as store:
        return figures(store, selection or Selection())


def test_totals_count_in_lifetime_figures_only():
    totals = Totals("Old", played=100, won=60, best_streak=9, best_seconds=70)
    found = from_letters("lww", totals)
    summary = found.summary
    assert (summary.played, summary.won, summary.best_seconds) == (103, 62, 70)
    assert (summary.current_streak, summary.best_streak, len(found.games)) == (2, 9, 3)
    assert from_letters("lww", totals, selection=Selection(since=date.min)).summary.played == 3
    assert from_letters("lww", totals, selection=Selection(Rules(cells=2))).summary.played == 0


def test_a_figure_from_part_of_the_games_says_how_large_a_part():
    records = [Record(str(n), n, Result.WON, NEW_YEAR, sequence=n) for n in range(1, 11)]
    records[:2] = [each._replace(seconds=60, move_count=50, par=40) for each in records[:2]]
    with holding(records) as store:
        labels = labelled(figures(store, Selection()))
    assert labels["over_par"][1:] == ("+10", "from 2 of 10 wins")
    assert labels["time_played"].note == "from 2 of 10 games"


def first_attempts(*games):
    """Each is a deal, a result and its help."""
    return [
        Record(str(at), number, Result(result), NEW_YEAR, sequence=at + 1, help=aid)
        for at, (number, result, aid) in enumerate(games)
    ]


def test_replays_are_no_part_of_the_unaided_win_rate():
    with holding(first_attempts((1, "won", 4), (1, "won", 0), (1, "won", 0))) as store:
        found = figures(store, Selection())
    assert found.unaided == (0, 1)
    assert [len(found.games.limited(limit)) for limit in Limit] == [3, 1, 0]


@pytest.mark.parametrize("breaker", [(3, "lost", 0), (3, "won", 1)])
def test_removing_a_game_joins_no_unaided_streaks(breaker, tmp_path):
    wins = [(number, "won", 0) for number in (1, 2, 4, 5, 6)]
    records = first_attempts(*wins[:2], breaker, *wins[2:])
    with holding(records) as store:
        edits.remove_game(store, records[2])
        export_file(store, tmp_path / "all.csv")
        summary = summary_of(store)
        assert (summary.played, summary.unaided_streak, summary.best_unaided_streak) == (5, 3, 3)
        edits.remove_game(store, records[4])
        assert summary_of(store).best_unaided_streak == 2
    with holding([]) as other:
        import_file(other, tmp_path / "all.csv")
        assert summary_of(other) == summary


def test_each_figure_of_time_or_moves_says_that_it_covers_wins():
    labels = [each.label for each in labelled(from_letters("w")).values()]
    measures = [label for label in labels if any(w in label for w in ("time", "moves", "par"))]
    assert len(measures) == 5
    assert all(label.endswith("of wins") for label in measures)
