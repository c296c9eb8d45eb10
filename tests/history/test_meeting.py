"""Two computers' histories meet, and nothing is lost, doubled or outranked."""

import shutil
import time
from pathlib import Path

import pytest

from freecell.history import edits, queries
from freecell.history.kinds import GAMES, TOTALS
from freecell.history.records import Totals
from freecell.play.game import Result
from freecell.rules import Rules
from scripts.sample_history import write_sample
from tests.stats.support import all_records, begun, ended, opened, save_all

YEAR = 365 * 86400


def undated(*deals):
    return "deal,result\n" + "".join(f"{deal},won\n" for deal in deals)


def aisleriot(won, played):
    return f"[freecell.scm]\nStatistic={won};{played};120;900;\n"


@pytest.mark.parametrize("is_won_first", [True, False])
def test_a_game_won_here_and_left_there_is_one_win(a, b, meet, is_won_first):
    save_all(a.folder, begun(617, turns=20))
    shutil.copytree(a.folder, b.folder)
    for computer in (a, b) if is_won_first else (b, a):
        with opened(computer.folder) as store:
            game = store.resume()
            game.abandon()
            game.result = Result.WON if computer is a else Result.LOST
            store.save(game)
    with opened(b.folder) as store:
        store.rate(game.id, cells_needed=2, par=40)
    meet(b, a)
    assert a.tally() == b.tally() == (1, 1)
    assert all_records(a.folder) == all_records(b.folder)
    assert all_records(a.folder)[0].par == 40


@pytest.mark.parametrize(("there", "both"), [((30, 150), (110, 250)), ((90, 150), (170, 250))])
def test_each_computer_has_its_own_record_of_another_program(a, b, meet, there, both):
    a.bring("aisleriot", aisleriot(80, 100))
    b.bring("aisleriot", aisleriot(*there))
    meet(a, b)
    assert a.tally() == b.tally() == both
    assert "Added 10 games" in a.bring("aisleriot", aisleriot(85, 110))
    assert "Added 0 games" in a.bring("aisleriot", aisleriot(80, 100))
    meet(a, b)
    assert a.tally() == b.tally() == (both[0] + 5, both[1] + 10)


def test_one_record_that_is_imported_on_both_counts_once(a, b, meet):
    for computer in (a, b):
        computer.bring("aisleriot", aisleriot(80, 100))
    meet(a, b)
    assert a.tally() == b.tally() == (80, 100)


@pytest.mark.parametrize(
    ("name", "deals", "games"),
    [("log.csv", (4, 5, 6, 7, 8), 8), ("copy.csv", (1, 2, 3), 3), ("log.csv", (1, 2, 3, 4), 4)],
)
def test_sheets_without_dates_are_told_apart_by_their_games(a, b, meet, name, deals, games):
    a.bring("log.csv", undated(1, 2, 3))
    b.bring(name, undated(*deals))
    meet(a, b)
    assert a.tally() == b.tally() == (games, games)


@pytest.mark.parametrize("game", ["seahaven", "freecell"])
def test_totals_typed_under_one_name_are_both_kept(a, b, meet, game):
    with opened(a.folder) as here, opened(b.folder) as there:
        edits.set_totals(here, Totals("Another game", 100, 80))
        edits.set_totals(there, Totals("Another game", 50, 20, rules_key=Rules.named(game).key))
    meet(a, b)
    assert a.tally("--all-rules") == b.tally("--all-rules") == (100, 150)
    assert a.tally()[1] == (100 if game == "seahaven" else 150)


def test_corrected_totals_outlast_an_older_export_though_the_clock_was_wrong(a, monkeypatch):
    now = time.time
    with opened(a.folder) as store, monkeypatch.context() as wrong:
        wrong.setattr(time, "time", lambda: now() + YEAR)
        edits.set_totals(store, Totals("Old", 12_000, 1000))
    older = a.export()
    with opened(a.folder) as store:
        edits.set_totals(store, store.rows(TOTALS)[0]._replace(played=1200))
    a.bring("older.csv", older)
    assert a.tally() == (1000, 1200)


SHEET = (
    "date,deal,result\n01/02/2024,1,won\n03/02/2024,2,lost\n04/02/2024,3,won\n05/02/2024,4,won\n"
)


@pytest.mark.parametrize("name", ["log.csv", "log, fixed.csv"])
@pytest.mark.parametrize(
    ("first", "order", "corrected"),
    [
        (SHEET.replace("03/02/2024", "03/02/2014"), "--day-first", 1),
        (SHEET.replace("04/02/2024", "24/02/2024"), "--day-first", 1),
        (SHEET.replace("2,lost", "2,won"), "--day-first", 1),
        (SHEET, "--month-first", 4),
    ],
)
def test_a_corrected_sheet_corrects_its_games(a, b, meet, name, first, order, corrected):
    a.bring("log.csv", first, order)
    wrong = all_records(a.folder)
    meet(a, b)
    assert f"Corrected {corrected} game" in a.bring(name, SHEET, "--day-first")
    a.run("import", "--undo")
    assert all_records(a.folder) == wrong
    a.bring(name, SHEET, "--day-first")
    meet(a, b)
    for computer in (a, b):
        found = [(str(e.ended.date()), e.result) for e in all_records(computer.folder)]
        assert found == [(f"2024-02-0{d}", "lost" if d == 3 else "won") for d in (1, 3, 4, 5)]


@pytest.mark.parametrize("sheet", [SHEET, undated(1, 2, 3) + "4,lost\n"])
@pytest.mark.parametrize("is_from_here", [True, False])
def test_undoing_an_import_leaves_another_computer_s_own(a, b, meet, sheet, is_from_here):
    a.bring("log.csv", sheet, "--day-first")
    a.run("import", "--undo")
    b.bring("log.csv", sheet, "--day-first")
    meet(*((a, b) if is_from_here else (b, a)))
    assert a.tally() == b.tally() == (3, 4)
    with opened(b.folder) as store:
        (own,) = (each for each in edits.imports(store) if each.name == "log.csv")
        edits.remove_import(store, own.id)
    meet(a, b)
    assert a.tally() == b.tally() == (0, 0)


def test_a_corrected_result_in_a_sheet_without_dates_corrects_its_game(a):
    a.bring("log.csv", undated(1, 2, 3))
    assert "Corrected 1 game" in a.bring("log.csv", undated(1, 2) + "3,lost\n")
    assert a.tally() == (2, 3)


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("log.csv", SHEET + "03/02/2024,2,won\n"),
        ("log.csv", SHEET.replace("01/02/2024,1,won\n", "") + "09/03/2024,1,won\n"),
        ("2025.csv", "date,deal,result\n01/02/2025,1,won\n"),
    ],
)
def test_a_deal_that_is_played_again_is_no_correction(a, name, rows):
    a.bring("log.csv", SHEET, "--day-first")
    assert "Added 1 game" in a.bring(name, rows, "--day-first")
    assert a.tally() == (4, 5)


def _released_export():
    return (Path(__file__).parents[1] / "exchange/fixtures/v1/export.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("is_first_format", [False, True])
def test_an_export_that_is_cut_off_in_a_game_is_refused(a, b, is_first_format):
    save_all(a.folder, ended("lost", 1), ended("lost", 2))
    whole = _released_export() if is_first_format else a.export()
    start = whole.rindex("\n", 0, whole.index("+") if is_first_format else len(whole) - 2) + 1
    for cut in range(start + 19, whole.index("\n", start) - 12 * is_first_format - 2, 7):
        (a.root / "cut.csv").write_text(whole[:cut])
        assert "line" in b.run("import", a.root / "cut.csv", status=2), whole[start:cut]
    assert b.tally() == (0, 0)


def test_a_game_that_lost_moves_in_an_earlier_import_is_mended_by_the_whole_one(a, b):
    save_all(a.folder, ended("won", 1))
    (whole,) = all_records(a.folder)
    with opened(b.folder) as store:
        store.add([GAMES.fact(whole._replace(moves=whole.moves[:2]), time.time() + 9)])
    b.bring("export.csv", a.export())
    assert all_records(b.folder) == [whole]


def test_an_export_never_replaces_games_that_the_history_lacks(a, b, tmp_path):
    write_sample(a.folder, 50)
    a.run("export", path := tmp_path / "history.csv")
    before = path.read_bytes()
    assert "history-before-export.csv" in b.run("export", path)
    assert (tmp_path / "history-before-export.csv").read_bytes() == before
    a.run("export", path := tmp_path / "own.csv")
    save_all(a.folder, ended("won"))
    with opened(a.folder) as store:
        edits.annotate(store, store.rows(GAMES)[0].id, "note", "new")
    assert "kept" not in a.run("export", path)


@pytest.mark.parametrize("is_from_here", [True, False])
def test_a_game_with_the_clock_a_year_ahead_ends_no_later_streak(a, b, meet, is_from_here):
    now = time.time()
    with opened(a.folder) as store:
        store.save(ended("lost", 1, ended_at=now - 900))
        store.save(ended("lost", 2, ended_at=now + YEAR))
    save_all(b.folder, *(ended("won", n, ended_at=now - 100 + n) for n in (3, 4, 5)))
    meet(*((a, b) if is_from_here else (b, a)))
    assert a.stats()["current_streak"] == b.stats()["current_streak"] == 3
    save_all(a.folder, ended("won", 6))
    meet(a, b)
    assert [record.deal for record in all_records(b.folder)] == [1, 2, 3, 4, 5, 6]


def test_a_removal_and_a_reset_travel_and_so_does_undoing_them(a, b, meet):
    write_sample(a.folder, 20)
    meet(a, b)

    def after(change):
        with opened(a.folder) as store:
            change(store)
        meet(b, a)
        assert all_records(a.folder) == all_records(b.folder)
        return a.tally()[1]

    game = all_records(a.folder)[7]
    assert after(lambda store: edits.remove_game(store, game)) == 19
    assert after(lambda store: store.remove(GAMES, [game.id], None)) == 20
    save_all(b.folder, ended("won"))
    assert after(edits.reset) == 1
    assert after(lambda store: edits.put_back(store, edits.resets(store)[0].cause)) == 21


def test_any_import_can_be_previewed_and_undone(a, b):
    write_sample(b.folder, 30)
    save_all(b.folder, begun(9))
    save_all(a.folder, ended("won"))
    before = a.export()
    assert "New games: 30" in a.bring("theirs.csv", b.export(), "--preview")
    assert a.export() == before
    a.bring("theirs.csv", b.export())
    assert "has 1 game, and had 31" in a.run("import", "--undo")
    assert a.export() == before
    b.bring("mine.csv", a.export())
    assert (b.tally()[1], "no import" in a.run("import", "--undo", status=2)) == (31, True)


def test_undoing_an_import_puts_back_what_it_removed_or_ended(a, b):
    save_all(a.folder, won := ended("won", 1), game := begun(2))
    shutil.copytree(a.folder, b.folder)
    game.abandon()
    with opened(b.folder) as store:
        store.save(game)
        edits.remove_game(store, store.get(GAMES, won.id))
    assert "Took out 1 game" in a.bring("theirs.csv", b.export())
    assert a.tally() == (0, 1)
    a.run("import", "--undo")
    with opened(a.folder) as store:
        assert (a.tally(), store.resume().id, queries.size(store)) == ((1, 1), game.id, 1)


def test_the_game_under_way_goes_on_at_its_last_move_on_the_other_computer(a, b, meet):
    save_all(a.folder, game := begun(617, turns=6))
    meet(a, b)
    game.undo()
    save_all(a.folder, game)
    with opened(b.folder) as store:
        stale = store.resume()
        stale.clock.tick(60)
        store.save(stale)
    meet(b, a)
    for computer in (a, b):
        with opened(computer.folder) as store:
            assert [(each.id, each.cursor) for each in iter(store.resume, None)] == [(game.id, 5)]
