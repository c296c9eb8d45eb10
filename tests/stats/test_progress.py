"""Unaided streaks and the map, against a plain recount; past progress, edits and removals."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.exchange import importing
from freecell.exchange.exporting import export_file
from freecell.history import edits, queries, schema
from freecell.history.kinds import GAMES, PAST_DEALS, TOTALS
from freecell.history.queries import Order, Selection, Show, list_games
from freecell.history.records import PastDeals, Record, Totals
from freecell.history.store import checked_store
from freecell.play.game import Game, Result
from freecell.rules import MAX_DEAL, STANDARD, Rules
from freecell.stats.figures import figures
from freecell.stats.progress import DealMark, deal_marks, first_unwon, read_ranges
from freecell.stats.summary import summary_of
from tests.stats.support import all_records, connected, ended, holding, opened, save_all
from tests.stats.test_figures import random_history, selected, selections


def random_player(chance):
    records = [
        record._replace(
            deal=record.deal and chance.choice((record.deal, chance.randint(1, 400))),
            seen_before=chance.random() < 0.1,
        )
        for record in random_history(chance)
    ]
    past = []
    for _ in range(chance.randrange(4)):
        first = chance.choice((1, chance.randint(1, 60), 31_990))
        result, cells = chance.choice((Result.WON, Result.LOST)), chance.choice((4, 4, 3))
        deals = range(first, first + chance.randint(1, 30))
        past.append(PastDeals.typed(deals, result, Rules(cells=cells).key))
    return records, past, chance.choice((0, 0, 7))


players = st.randoms(use_true_random=True).map(random_player)


@given(players, selections)
def test_streaks_and_the_map_agree_with_a_plain_recount(player, selection):
    records, past, carried = player
    with holding(records, Totals("old", 9, 8, current_streak=carried)) as store:
        store.put(PAST_DEALS, past)
        found = figures(store, selection)
        marks = deal_marks(store, selection.rules, range(1, 501))

    counted, met = selected(records, selection), set()
    streak = best = (
        carried if not selection.since and (selection.rules or STANDARD).is_standard else 0
    )
    unaided, best_unaided, clean = 0, 0, []
    for record in records:
        is_first = record.deal is None or (record.deal, record.rules_key) not in met
        met.add((record.deal, record.rules_key))
        if record not in counted or record.result is Result.VOID:
            continue
        is_won = record.result is Result.WON
        streak = max(streak, 0) + 1 if is_won else min(streak, 0) - 1
        if is_first and not record.seen_before and record.help is not None:
            unaided = unaided + 1 if is_won and record.help == 0 else 0
            clean += [record] * bool(unaided)
        best, best_unaided = max(best, streak), max(best_unaided, unaided)
    summary = found.summary
    assert (summary.current_streak, summary.best_streak) == (streak, best)
    assert (summary.unaided_streak, summary.best_unaided_streak) == (unaided, best_unaided)
    times, moves = ([r.seconds for r in clean], [r.move_count for r in clean])
    assert summary.best_unaided_seconds == min(filter(None, times), default=None)
    assert summary.best_unaided_moves == min(filter(None, moves), default=None)

    results = [(r.deal, r.result, r.rules_key) for r in records if r.deal]
    results += [(deal, each.result, each.rules_key) for each in past for deal in each.deals]
    won, void, lost = (
        {
            deal
            for deal, result, key in results
            if result is wanted and (not selection.rules or key == selection.rules.key)
        }
        for wanted in (Result.WON, Result.VOID, Result.LOST)
    )
    assert found.deals_won == len({deal for deal in won if deal <= 32_000})
    assert found.first_unwon == min(set(range(1, 501)) - won - void)
    expected = dict.fromkeys(lost, DealMark.LOST) | dict.fromkeys(void, DealMark.IMPOSSIBLE)
    expected |= dict.fromkeys(won, DealMark.WON)
    assert list(marks) == [expected.get(deal, DealMark.UNPLAYED) for deal in range(1, 501)]


@pytest.mark.parametrize(
    ("last", "expected"), [(11_981, 11_983), (32_000, 32_001), (8 * 10**9, 8 * 10**9 + 1)]
)
def test_the_first_unwon_deal_is_one_that_can_be_won(last, expected):
    with holding([]) as store:
        store.put(PAST_DEALS, [PastDeals.typed(range(1, last + 1), Result.WON, "freecell")])
        assert first_unwon(store, STANDARD) == expected
        assert figures(store, Selection()).first_unwon == expected
        assert summary_of(store).played == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type deals"),
        ("1-1,200", "one deal or two"),
        ("9-3", "backwards"),
        ("0-5", "not a deal"),
        ("1-2-3", "not a deal"),
        ("5-", "not a deal"),
        (f"1-{MAX_DEAL + 1}", "not a deal"),
    ],
)
def test_a_bad_range_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_ranges(text)


def test_search_finds_a_deal_or_every_word_of_a_note():
    notes = ["Ärger with 100% of kings", "kings", None]
    records = [Record(str(n), 615 + n, Result.WON, note=note) for n, note in enumerate(notes)]
    with holding(records) as store:

        def found(search):
            keys = list_games(
                store, Selection(), Show.ALL, Order.DEAL, descending=False, search=search
            )
            return [store.get(GAMES, key).deal for key in keys]

        assert [found(each) for each in ("#617", "KINGS", "kings ärger", "%", "' OR 1 --")] == [
            [617],
            [615, 616],
            [615],
            [615],
            [],
        ]


def test_all_that_a_regular_keeps_goes_through_an_export(data_dir, tmp_path):
    game = ended("won", 5, strict=True, seen_before=True, late=True, daily=date(2024, 1, 1))
    past = [PastDeals.listed(9, Result.WON, Rules(cells=2).key, import_id="1000 =log.csv")]
    totals, shown = Totals("old", 9, 8, current_streak=4).identified(), Game.from_deal(77).start
    with opened(data_dir) as store:
        store.save(game)
        store.note_seen(shown)
        edits.annotate(store, game.id, "starred", True)
        edits.annotate(store, game.id, "note", '=1+1, "hard"')
        store.put(PAST_DEALS, past)
        store.put(TOTALS, [totals])
        export_file(store, tmp_path / "all.csv")
    with opened(tmp_path / "other") as other:
        importing.import_file(other, tmp_path / "all.csv")
        assert other.rows(PAST_DEALS) == past
        assert queries.totals(other) == [totals]
        assert other.has_seen(shown)
    assert all_records(tmp_path / "other") == all_records(data_dir)


def test_a_removed_game_stays_out_and_its_deal_stays_known(data_dir, tmp_path):
    lost, won = ended("lost", 5), ended("won", 5)
    save_all(data_dir, lost, won)
    with opened(data_dir) as store:
        export_file(store, tmp_path / "before.csv")
        edits.remove_game(store, store.get(GAMES, lost.id))
        assert importing.import_file(store, tmp_path / "before.csv").removed == 1
    (data_dir / schema.FILE_NAME).write_bytes(b"garbled" * 999)
    with checked_store(data_dir) as store:
        summary = summary_of(store)
        assert (summary.played, summary.won, summary.unaided_streak) == (1, 1, 0)
        edits.reset(store)
        assert store.has_seen(won.start)


def test_removing_an_import_takes_only_what_it_added(tmp_path):
    rows = {
        "a.csv": ["2024-03-13,2,won"],
        "b.csv": [",5,won", "2024-03-13,2,won", "2024-03-14,3,won"],
    }
    with holding([Record("own", 1, Result.WON)]) as store:
        for name, lines in rows.items():
            (tmp_path / name).write_text("\n".join(["date,deal,result", *lines]))
            importing.import_file(store, tmp_path / name)
        second, first = edits.imports(store)
        assert [(e.name, e.games, e.deals) for e in (second, first)] == [
            ("b.csv", 2, 1),
            ("a.csv", 1, 0),
        ]
        before = figures(store, Selection())
        cause = edits.remove_import(store, second.id)
        assert [record.deal for record in store.rows(GAMES, "ORDER BY deal")] == [1, 2]
        assert (figures(store, Selection()).deals_won, edits.imports(store)) == (2, [first])
        edits.put_back(store, cause)
        assert figures(store, Selection()) == before


def test_an_edit_counts_at_once_while_another_program_holds_the_history(data_dir):
    game = ended("won", 5)
    save_all(data_dir, game)
    with opened(data_dir) as store, connected(data_dir) as other:
        other.execute("BEGIN IMMEDIATE")
        edits.annotate(store, game.id, "starred", True)
        assert store.get(GAMES, game.id).starred
    assert all_records(data_dir)[0].starred


def test_a_typed_range_wins_no_deal_that_cannot_be_won(data_dir):
    typed = PastDeals.typed(range(1, 32_001), Result.WON, STANDARD.key)
    with opened(data_dir) as store:
        store.put(PAST_DEALS, [typed])
        marks = deal_marks(store, STANDARD, range(1, 32_001))
    assert (marks.count(DealMark.WON), marks[11982 - 1]) == (31_999, DealMark.IMPOSSIBLE)


def test_a_new_star_does_not_bring_an_old_note_with_it(tmp_path):
    game, here, there = ended("won", 5), tmp_path / "here", tmp_path / "there"

    def edit(folder, **change):
        with opened(folder) as store:
            for name, value in change.items():
                edits.annotate(store, game.id, name, value)

    def send(source, target):
        with opened(source) as store:
            export_file(store, tmp_path / "export.csv")
        with opened(target) as store:
            return str(importing.import_file(store, tmp_path / "export.csv"))

    save_all(here, game)
    edit(here, note="old", starred=False)
    send(here, there)
    edit(here, note="new")
    edit(there, starred=True)
    assert "newer" in send(there, here)
    send(here, there)
    assert [(r.note, r.starred) for r in all_records(here) + all_records(there)] == [
        ("new", True)
    ] * 2
    assert "newer" not in send(here, there)


def test_older_games_from_a_sheet_do_not_end_a_typed_streak(data_dir, tmp_path):
    (sheet := tmp_path / "old.csv").write_text("date,deal,result\n2024-03-13,1,lost\n")
    with opened(data_dir) as store:
        edits.set_totals(store, Totals("Old", 100, 90, current_streak=20))
        importing.import_file(store, sheet)
        assert summary_of(store).current_streak == 20
        store.save(ended("won", 2))
        assert summary_of(store).current_streak == 21
        store.save(ended("lost", 3))
        assert (summary_of(store).current_streak, summary_of(store).best_streak) == (-1, 21)
