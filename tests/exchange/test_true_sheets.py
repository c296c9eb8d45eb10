"""What might change the meaning of a sheet is understood or asked about."""

import csv
import subprocess
import sys
from datetime import date

import pytest

from freecell.exchange.exporting import export_file
from freecell.exchange.importing import import_file
from freecell.history import edits, queries
from freecell.history.kinds import GAMES
from freecell.history.records import Totals
from tests.exchange.test_brought_sheets import (
    DAYS,
    DEALS,
    GAMES_PLAYED,
    RESULTS,
    SECONDS,
    bring,
    history,
    sheet,
    tab,
)
from tests.exchange.workbooks import ods, xls, xlsx
from tests.stats.support import all_records, ended, opened, save_all

__all__ = ["bring", "history"]

DRAFT = [["Date", "Deal", "Result"], [date(2020, 1, 1), 5, "lost"]]


@pytest.mark.parametrize(
    "top",
    [
        *(
            f"Date;Deal;Result;Time ({unit})"
            for unit in ("1/10 s", "0.1 s", "ds", "s x 10", "min/6")
        ),
        "Date;Deal;Result;Seconds (tenths)",
        "Date;Deal;Result;Duration [tenths of seconds]",
        "Date;Deal;Result;Duration\n;;;(1/10 s)",
        "Date;Deal;Result;Duration\n;;;1/10 s",
        "Times are in tenths\nDate;Deal;Result;Duration",
    ],
)
def test_a_unit_that_is_not_understood_is_asked_about(bring, history, top):
    text = sheet(top, DAYS, DEALS, RESULTS, [10 * each for each in SECONDS])
    assert "--times-in tenths" in bring(text) and not history()
    bring(text, "--times-in", "tenths")
    assert history("seconds") == SECONDS


@pytest.mark.parametrize(
    "heading", ["Time (s)", "Time taken (in seconds)", "Dauer [Sek.]", "time_s"]
)
def test_a_plain_unit_is_not_asked_about(bring, history, heading):
    bring(sheet(f"Date;Deal;Result;{heading}", DAYS, DEALS, RESULTS, SECONDS))
    assert history("seconds") == SECONDS


def test_a_unit_in_the_title_is_asked_about(bring):
    text = sheet("All times in minutes\nDate;Deal;Result;Duration", DAYS, DEALS, RESULTS, SECONDS)
    assert "--times-in minutes or --times-in seconds" in bring(text)


def test_a_heading_that_turns_the_signs_round_is_asked_about(bring, history):
    text = sheet("Date;Deal;Result (0 = won)", DAYS, DEALS, [0, 1, 0, 0])
    assert "--won 0 or --lost 0" in bring(text) and not history()
    bring(text, "--won", "0", "--lost", "1")
    assert history() == GAMES_PLAYED
    usual = sheet("Date;Deal;Result (1=won, 0=lost)", DAYS, DEALS, [1, 0, 1, 1])
    assert "Added 0 games; skipped 4" in bring(usual)


def test_a_heading_may_name_another_sites_deals_or_another_game(bring):
    assert "not Microsoft's" in bring(
        sheet("Date;Deal (freecell.net);Result", DAYS, DEALS, RESULTS)
    )
    assert "--game eight-off" in bring(sheet("Date;Deal (Eight Off);Result", DAYS, DEALS, RESULTS))


def test_headings_of_two_lines(bring, history):
    header = 'Date;"Deal\r\nnumber";Result;"Time\r\n(minutes)"'
    bring(sheet(header, DAYS, DEALS, RESULTS, [45, 32, 38, 50]))
    assert (history(), history("seconds")) == (GAMES_PLAYED, [2700, 1920, 2280, 3000])


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_a_hidden_tab_is_read_only_when_it_is_asked_for(bring, history, write):
    book = write({"Draft": DRAFT, "Games": tab()}, hidden=["Draft"])
    assert "Another tab" not in bring(book) and history() == GAMES_PLAYED
    book = write({"Chart": [["Wins", 3]], "Draft": DRAFT}, hidden=["Draft"])
    assert "hidden tab, “Draft”, looks like games. Add --tab Draft" in bring(book)
    assert "Added 1 game" in bring(book, "--tab", "Draft")


@pytest.mark.parametrize("write", [xlsx, xls, ods])
@pytest.mark.parametrize("zero", [date(1899, 12, 30), date(1904, 1, 1)])
def test_day_numbers_count_from_the_workbooks_own_first_day(bring, history, write, zero):
    rows = [[(date.fromisoformat(day) - zero).days, *rest] for day, *rest in GAMES_PLAYED]
    bring(write({"Games": [DRAFT[0], *rows]}, from_1904=zero.year == 1904))
    assert history() == GAMES_PLAYED


def test_words_that_may_be_in_the_wrong_code_page_say_so(bring):
    text = sheet("Date;Deal;Result", DAYS, DEALS, ["réglé"] * 4)
    assert "save it as UTF-8" in bring(text.encode("cp1252"))
    assert "save it as UTF-8" not in bring(text)


SUMMER = [("2024-06-14", 8120, "won"), ("2024-06-18", 23977, "lost"), ("2024-07-21", 1456, "won")]
MARCH = [("2024-03-13", 1, "won"), ("2024-03-14", 617, "lost"), ("2024-03-15", 250, "won")]


@pytest.mark.parametrize(
    ("name", "games", "seconds"),
    [
        *((e, SUMMER, None) for e in ("empty-style", "no-xl-folder", "1904-day-numbers")),
        ("hidden-first-tab", SUMMER, None),
        ("padded-number-format", MARCH, None),
        ("two-line-headings", MARCH, [2700, 1920, 2280]),
    ],
)
def test_the_workbooks_that_players_brought(reference_data, bring, history, name, games, seconds):
    bring((reference_data / "brought" / f"{name}.xlsx").read_bytes())
    assert (history(), history("seconds")) == (games, seconds or [None] * 3)


def test_the_password_and_the_tenths_that_players_brought(reference_data, bring, history):
    said = bring((reference_data / "brought" / "password.ods").read_bytes())
    assert "has a password" in said and "damaged" not in said
    tenths = (reference_data / "brought" / "tenths.csv").read_bytes()
    assert "--times-in tenths" in bring(tenths)
    bring(tenths, "--times-in", "tenths")
    assert history("seconds") == [312, 245]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((e, f"'{e}") for e in ("007", "1/2", "1e5", "May 5", "12:30", "$5", "true", "WAHR")),
        ("a;=1+1", r'"a\u003b=1+1"'),
        ("a;007;b", r'"a\u003b007\u003bb"'),
        *((e, e) for e in ("hard; very", "stuck at move 12 for long", "won", "très dur")),
    ],
)
def test_what_a_spreadsheet_would_change_is_guarded_and_comes_back(data_dir, tmp_path, text, cell):
    save_all(data_dir, ended("won"))
    with opened(data_dir) as store:
        with store.changing():
            store.put(GAMES, [each._replace(note=text) for each in store.rows(GAMES)], "")
        edits.set_totals(store, Totals(text, 10, 6))
        export_file(store, tmp_path / "out.csv")
    written = (tmp_path / "out.csv").read_text("utf-8-sig")
    totals, game = csv.DictReader(written.splitlines())
    assert (totals["source"], game["note"]) == (cell, cell)
    assert ";" not in written or f'"{cell}"' in written
    with opened(tmp_path / "elsewhere") as store:
        import_file(store, tmp_path / "out.csv")
        assert [each.source for each in queries.totals(store)] == [text]
    assert [record.note for record in all_records(tmp_path / "elsewhere")] == [text]


def test_neither_library_is_loaded_until_a_file_is_read():
    code = "import sys, freecell.notation, freecell.exchange.importing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "freecell.exchange.files" in loaded
    assert "charset_normalizer" not in loaded and "python_calamine" not in loaded
