"""Each kind of sheet that players keep, through `freecell import`."""

import json
import re
from datetime import date, timedelta

import pytest

from freecell.cli import main
from freecell.exchange.batch import foreign_id
from freecell.history import edits, queries
from freecell.history.kinds import GAMES, PAST_DEALS, TOTALS
from freecell.history.records import Record
from freecell.play.game import Result
from tests.exchange.workbooks import ods, unzipped, xls, xlsx, zipped
from tests.stats.support import all_records, fill, opened

DAYS = ["2023-05-14", "2023-05-20", "2023-06-02", "2023-06-27"]
DEALS = [11983, 617, 31465, 1941]
RESULTS = ["won", "lost", "won", "won"]
GAMES_PLAYED = list(zip(DAYS, DEALS, RESULTS, strict=True))
SECONDS = [312, 45, 1530, 426]


def sheet(header, *columns, mark=";"):
    lines = (mark.join(map(str, row)) for row in zip(*columns, strict=True))
    return "\n".join([header.replace(";", mark), *lines]) + "\n"


CLEAN = sheet("date;deal;result;seconds", DAYS, DEALS, RESULTS, SECONDS)


@pytest.fixture
def bring(tmp_path, capsys):
    """Gives all that the command printed."""

    def run(content, *flags, name="mine.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["import", str(path), *flags])
        out, error = capsys.readouterr()
        assert (status, error.count("\n")) in ((0, 0), (2, 1))
        return out + error

    return run


@pytest.fixture
def history(data_dir):
    def listed(*more):
        found = all_records(data_dir)
        if more:
            return [getattr(record, more[0]) for record in found]
        return [(str(record.ended.date()), record.deal, record.result) for record in found]

    return listed


@pytest.fixture
def tally(capsys):
    def figures():
        main(["stats", "--json"])
        found = json.loads(capsys.readouterr().out)
        return found["played"], found["won"]

    return figures


@pytest.mark.parametrize(
    ("heading", "times"),
    [
        ("Time (min)", "5.2 0.75 25.5 7.1"),
        ("Dauer in Minuten", "5,2 0,75 25,5 7,1"),
        ("minutes", "5.200 0.750 25.500 7.100"),
        ("elapsed_ms", "312000 45000 1530000 426000"),
        ("Duration (ms)", "312,000 45,000 1,530,000 426,000"),
        ("Time [h]", "0.0866667 0.0125 0.425 0.1183333"),
        ("Time", "5:12 0:45 25:30 7:06"),
        ("Time", "312 45 1530 426"),
        ("Zeit", "00:05:12 00:00:45 00:25:30 00:07:06"),
        ("Time (mm:ss)", "05:12:00 00:45:00 25:30:00 07:06:00"),
        ("Duration", "5:12 0:45 25:30:00 7:06"),
        ("Duration", "5:12:00_AM 12:45:00_AM 1/1/1900_1:30:00_AM 7:06:00_AM"),
        ("Duration", "05:12.0 00:45.0 25:30.0 07:06.0"),
        ("Duration", "0.003611111 5.20833E-04 0.017708333 0.004930556"),
        ("Duration", "0,216666667 0,03125 1,0625 0,295833333"),
        ("Minutes;Seconds", "5;12 ;45 25;30 7;6"),
        ("Durée", "5m12s 45_s 25,5_min 7'06"),
    ],
)
def test_times_in_every_unit_and_as_spreadsheets_save_them(bring, history, heading, times):
    cells = [time.replace("_", " ") for time in times.split()]
    bring(sheet(f"Date;Deal;Result;{heading}", DAYS, DEALS, RESULTS, cells))
    assert history() == GAMES_PLAYED
    assert history("seconds") == pytest.approx(SECONDS, abs=0.01)


def test_a_row_of_units_counts_as_part_of_the_headings(bring, history):
    bring("Date;Deal;Result;Duration\n;;;min\n2023-05-14;1;won;45")
    assert history("seconds") == [2700]


@pytest.mark.parametrize(
    ("time", "flag", "seconds"),
    [("8", "minutes", 480), ("312000", "milliseconds", 312), ("1:05:00", "minutes-as-hours", 65)],
)
def test_a_time_with_no_sure_unit_waits_for_the_player(bring, history, time, flag, seconds):
    text = f"date,deal,result,duration\n2023-05-14,1,won,{time}"
    assert f"--times-in {flag}" in bring(text) and not history()
    bring(text, "--times-in", flag)
    assert history("seconds") == [seconds]


def test_a_column_called_time_may_be_the_time_of_day(bring, history):
    bring("date,deal,result,time\n2023-05-14,1,won,9:15 PM\n")
    assert "could be how long" in bring("date,deal,result,time\n2023-05-15,1,won,12:30\n")
    bring("date,time,deal,result\n2023-05-16,12:30,1,won\n")
    assert [f"{ended:%H:%M}" for ended in history("ended")] == ["21:15", "00:00", "12:30"]
    assert history("seconds") == [None] * 3


def test_a_unit_that_is_not_known_is_asked_about(bring):
    assert "--times-in" in bring("deal,result,time (tenths)\n1,won,3120")


@pytest.mark.parametrize("form", ["%y-%m-%d", "%y/%m/%d", "%d.%m.%y", "%m/%d/%y", "%a, %d-%m-%y"])
def test_two_digit_years_are_placed_by_the_other_dates(bring, history, form):
    days = [date.fromisoformat(day).strftime(form) for day in DAYS]
    bring(sheet("Date;Deal;Result", days, DEALS, RESULTS))
    assert history() == GAMES_PLAYED


def test_a_lone_date_with_a_short_year_waits_for_the_player(bring, history):
    text = "date,deal,result\n23-05-14,1,won"
    assert "23 May 2014 or 14 May 2023" in bring(text)
    bring(text, "--year-first")
    assert history() == [("2023-05-14", 1, "won")]


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d %b %Y"])
def test_a_date_to_come_is_refused(bring, history, form):
    soon = (date.today() + timedelta(days=3)).strftime(form)
    assert "line 6" in bring(f"{CLEAN}{soon};1;won;60") and not history()
    assert "Added 5" in bring(f"{CLEAN}{date.today()};1;won;60")


@pytest.mark.parametrize(("answer", "dated"), [("above", 3), ("none", 2)])
def test_a_blank_date_is_the_one_above_or_none(bring, history, tally, answer, dated):
    text = sheet("Date;Deal;Result", ["", DAYS[1], "", DAYS[3]], DEALS, RESULTS)
    assert "--blank-dates above or --blank-dates none" in bring(text)
    bring(text, "--blank-dates", answer)
    assert (len(history()), tally()) == (dated, (4, 3))


def test_an_export_may_have_gained_a_row_of_sums_and_a_game(bring, history, tmp_path):
    bring(CLEAN)
    main(["export", str(tmp_path / "out.csv")])
    text = (
        (tmp_path / "out.csv").read_text("utf-8") + "2023-07-01,2.8670E+04,won\nSum,,4" + ",9" * 22
    )
    assert "Added 1 game; skipped 4" in bring(text)
    assert history()[-1] == ("2023-07-01", 28670, "won")


@pytest.mark.parametrize("mark", [",", ";", "\t"])
@pytest.mark.parametrize("ditto", ['"', '""""', "〃"])
def test_a_ditto_mark_repeats_the_cell_above(bring, history, mark, ditto):
    days, results = [DAYS[0], ditto, ditto, DAYS[3]], ["won", "lost", "won", ditto]
    notes = [f'"so{mark} so"', ditto, "fine", ditto]
    bring(sheet("Date;Deal;Result;Note", days, DEALS, results, notes, mark=mark))
    assert history() == list(zip([DAYS[0]] * 3 + DAYS[3:], DEALS, RESULTS, strict=True))


def test_a_stray_quotation_mark_swallows_no_games(bring, history):
    text = sheet("Date;Deal;Result;Note", DAYS, DEALS, RESULTS, ['"oops', "", "", '12"'])
    assert "swallows the game on line 3" in bring(text) and not history()


@pytest.mark.parametrize(
    "header",
    ["Date;Result;Deal", "Date;Result;Deal;Note", "Date;Result;Deal;", "Date;Result;Deal;Moves"],
)
def test_an_unquoted_thousand_is_never_cut_short(bring, history, header):
    text = sheet(header, DAYS, RESULTS, [f"{deal:,}" for deal in DEALS], mark=",")
    assert "deal 11,983 or 11" in bring(text) and not history()
    bring(text, "--thousands", "yes")
    assert history() == GAMES_PLAYED


def test_a_small_deal_may_stand_before_three_digits(bring, history):
    bring("date,result,deal,seconds,score\n2023-05-14,won,11,982,500")
    assert (history("deal"), history("seconds")) == ([11], [982])


@pytest.mark.parametrize(
    ("first", "deal"), [("Game", "Number"), ("No.", "Game"), ("#", "Game #"), ("Game no", "Hand")]
)
@pytest.mark.parametrize("numbers", [[1, 2, 3, 4], [204, 203, 202, 201]])
def test_the_rows_numbers_are_not_deals(bring, history, first, deal, numbers):
    said = bring(sheet(f"{first};Date;{deal};Result", numbers, DAYS, DEALS, RESULTS))
    assert history() == GAMES_PLAYED and f"not used: {first!r}" in said


def test_deals_played_in_order_are_deals_unless_the_heading_is_a_counter(bring, history):
    assert "may be the row's number" in bring(sheet("No.;Date;Result", range(1, 5), DAYS, RESULTS))
    bring(sheet("Game;Date;Result", range(1, 5), DAYS, RESULTS) + "5;;\n6;;\n")
    assert history("deal") == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("header", "won", "lost", "encoding"),
    [
        ("Datum;Spiel-Nr.;Ergebnis", "Sieg", "Niederlage", "cp1252"),
        ("Jour;N° de partie;Résultat", "Gagnée", "Perdue", "cp1252"),
        ("Fecha;Número de partida;Resultado", "Victoria", "Derrota", "utf-8"),
        ("Data;Jogo;Resultado", "Vitória", "Derrota", "utf-16"),
        ("Data;Partita;Esito", "vinta", "persa", "utf-8"),
        ("Datum;Spelnummer;Uitslag", "gewonnen", "verloren", "utf-8"),
        ("Data;Numer gry;Wynik", "zwycięstwo", "porażka", "utf-8"),
        ("Dzień;Rozdanie;Wynik", "zwycięstwo", "porażka", "cp1250"),
        ("Дата;Номер игры;Результат", "победа", "поражение", "cp1251"),
        ("日付;ゲーム番号;結果", "勝ち", "負け", "cp932"),
        ("Päivä;Deal;How it went", "won", "lost", "utf-8"),
    ],
)
def test_headings_and_results_in_other_languages(bring, history, header, won, lost, encoding):
    bring(sheet(header, DAYS, DEALS, [won, lost, won, won]).encode(encoding))
    assert history() == GAMES_PLAYED


def test_flags_explain_a_sheet_in_any_language(bring, history):
    text = sheet("Päivä;Jako;Tulos", DAYS, DEALS, ["voitto", "tappio", "voitto", "voitto"])
    assert "--column result=" in bring(text)
    assert "--column deal=2" in bring(text, "--column", "result=tulos")
    columns = ["--column", "result=tulos", "--column", "deal=2"]
    assert "--won voitto or --lost voitto" in bring(text, *columns)
    flags = [*columns, "--won", "Voitto", "--lost", "tappio"]
    said = bring(text, *flags, "--preview")
    assert "Deal is read from “Jako”" in said and "14 May 2023  #11983  Won" in said
    assert not history()
    bring(text, *flags)
    assert history() == GAMES_PLAYED


def test_a_sheet_with_no_header_asks_for_its_deals(bring, history):
    text = sheet("", DAYS, DEALS, RESULTS)
    assert "--column deal=2" in bring(text)
    bring(text, "--column", "deal=2")
    assert history() == GAMES_PLAYED


def test_a_sheet_with_no_dates_is_past_progress(bring, history, tally, data_dir):
    text = "Game results\n\nDeal,Won?\n1,yes\n2,no\n2,yes\n3,yes\n7,yes\n"
    assert "Added 5 games" in bring(text)
    assert "Added 0 games; skipped 5" in bring(text, name="copy.csv")
    assert "Added 1 game; skipped 5" in bring(text + "4,yes\n")
    assert (tally(), history()) == ((6, 5), [])
    with opened(data_dir) as store:
        past = store.rows(PAST_DEALS)
    assert sorted(n for each in past if each.result == "won" for n in each.deals) == [1, 2, 3, 4, 7]


@pytest.mark.parametrize(
    "text", [CLEAN, "deal,result\n1,won", "[Scores]\ntotal3=9\nwon3=2"], ids=range(3)
)
def test_rows_bear_their_import_and_return_after_it_is_removed(bring, data_dir, text):
    first = bring(text)
    with opened(data_dir) as store:
        (mark,) = {
            row.import_id for kind in (GAMES, TOTALS, PAST_DEALS) for row in store.rows(kind)
        }
        edits.remove_import(store, mark)
        assert queries.size(store) == 0
    assert mark.endswith(" mine.csv") and bring(text) == first


@pytest.mark.parametrize(
    ("morning", "evening"),
    [("09:10,,", "21:10,,"), ("00:00,180,", "00:00,420,"), ("00:00,,30", "00:00,,31")],
)
def test_different_games_on_one_day_are_both_kept(bring, history, morning, evening):
    def of(*games):
        return "deal,result,date,seconds,moves\n" + "".join(
            f"7,lost,2023-05-14 {g}\n" for g in games
        )

    assert "Added 1 game." in bring(of(evening))
    assert "Added 1 game." in bring(of(morning))
    assert "Added 0 games; skipped 2" in bring(of(morning, evening))
    assert "Added 0 games; skipped 1" in bring("date,deal,result\n2023-05-14,7,lost")
    assert len(history()) == 2


def test_a_figure_that_was_edited_corrects_its_game(bring, history):
    bring(CLEAN)
    assert "Added 0 games; skipped 3" in bring(CLEAN.replace("1530", "1350"))
    assert history("seconds") == [312, 45, 1350, 426]


@pytest.mark.parametrize(
    ("text", "stored", "flags"),
    [
        ("date,deal,result,seconds\n2023-05-14,11983,won,312", ("2023-05-14", 11983, 312), []),
        (
            "date,deal,result,duration (min)\n2023-05-14,11983,won,5.2",
            ("2023-05-14", 11983, 5.2),
            [],
        ),
        (
            "date,deal,result,secs\n23-05-14,11983,won,312",
            ("2014-05-23", 11983, 312),
            ["--year-first"],
        ),
    ],
)
def test_what_the_first_release_imported_never_comes_twice(
    bring, history, data_dir, text, stored, flags
):
    day, deal, seconds = stored
    ended = (date.fromisoformat(day) - date(1970, 1, 1)).total_seconds()
    game_id = foreign_id(f"{day} {deal} won", 1)
    fill(data_dir, [Record(game_id, deal, Result.WON, ended, seconds=seconds, source="Sheet")])
    for _ in range(2):
        assert "Added 0 games" in bring(text, *flags)
        assert (history(), history("seconds")) == (GAMES_PLAYED[:1], [312])


def test_ids_are_those_of_the_first_release():
    assert foreign_id("2024-03-13 28670 won", 1) == "59977e141f639444336441bb86f6d19d"


def locked_ods():
    parts = unzipped(ods({"a": tab()}))
    entry = rb'(<manifest:file-entry [^>]*"content.xml"[^>]*)/>'
    locked = rb"\1><manifest:encryption-data/></manifest:file-entry>"
    parts["META-INF/manifest.xml"] = re.sub(entry, locked, parts["META-INF/manifest.xml"])
    return zipped(parts | {"content.xml": bytes(range(256))})


def tab(scale=1):
    games = zip(DAYS, DEALS, RESULTS, SECONDS, strict=True)
    cells = [[None, date.fromisoformat(a), b, c, timedelta(0, d * scale)] for a, b, c, d in games]
    return [["My games"], [], [None, "Date", "Deal", "Result", "Time"], *cells]


@pytest.mark.parametrize("write", [xlsx, xls, ods, lambda tabs: xlsx(tabs, from_1904=True)])
@pytest.mark.parametrize("scale", [1, 60], ids=["0:05:12", "5:12"])
def test_workbooks(bring, history, write, scale):
    later = [["Date", "Deal", "Result"], [date(2024, 1, 1), 5, "won"]]
    book = write({"Chart": [["Wins", 3]], "2023": tab(scale), "2024": later})
    assert "Another tab has games too" in bring(book, name="log.xlsx")
    assert (history(), history("seconds")) == (GAMES_PLAYED, SECONDS)
    assert "Added 1 game" in bring(book, "--tab", "2024")
    assert "Added 0 games" in bring(CLEAN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: zipped({"content.xml": bytes(100_000_001)}), "may unpack to 100 MB"),
        (lambda: ods({"a": tab()}, copies=10**9), "The sheet is too large"),
        (lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
        (lambda: xlsx({"a": tab()})[:-40], "damaged"),
        (lambda: zipped({"Index/Document.iwa": ""}), "no .xlsx, .xls or .ods"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (lambda: xlsx({"a": tab()}, stray="CZ900000"), "The sheet is too large"),
        (lambda: ods({"a": [[1] * 200]}, copies=400_000), "The sheet is too large"),
        (locked_ods, "has a password"),
        (lambda: '<kpat-game game-type="freecell" deal-number="5">', "saved by KPatience"),
        (lambda: "date,deal,result\n2023-05-14,12345-5,won", "freecell.net"),
        (lambda: "date,deal,result\n2023-05-14,-1,lost", "hidden deals"),
        (lambda: "REGEDIT4\n[HKEY_CURRENT_USER\\Software]\n", "no games of FreeCell"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(bring, content, message):
    assert message in bring(content())


@pytest.mark.parametrize(
    "text",
    [
        "[Scores]\ntotal3=300\nwon3=258\n",
        "[Scores]\ntotal3=200\nwon3=158\ntotal30=100\nwon30=100\n",
        'REGEDIT4\r\n\r\n[HKEY_USERS\\S-1\\Applets\\Hearts]\r\n"won"=dword:00000001\r\n'
        '[HKEY_USERS\\S-1\\Applets\\FreeCell]\r\n"won"=hex:02,01,00,00\r\n"lost"=dword:0000002a\r\n',
    ],
)
def test_older_kpatience_and_windows_xp(bring, tally, text):
    bring(text.encode("utf-16"))
    assert tally() == (300, 258)


@pytest.mark.parametrize(("kind", "current"), [(1, 3), (0, None)])
def test_windows_xp_brings_a_streak_of_wins(bring, data_dir, kind, current):
    values = {"won": 9, "lost": 4, "wins": 5, "streak": 3, "stype": kind}
    lines = (f'"{name}"=dword:{value:08x}' for name, value in values.items())
    bring("\n".join(["REGEDIT4", "[A\\Applets\\FreeCell]", *lines]))
    with opened(data_dir) as store:
        (totals,) = store.rows(TOTALS)
    assert (totals.best_streak, totals.current_streak) == (5, current)


def test_the_sheets_and_records_that_players_brought(
    reference_data, bring, tally, monkeypatch, tmp_path
):
    def imported(*names, flags=()):
        folder = tmp_path / f"history of {names[0]}"
        monkeypatch.setenv("FREECELL_DATA_DIR", str(folder))
        files = (reference_data / "brought" / name for name in names)
        said = "".join(bring(file.read_bytes(), *flags) for file in files)
        return said, [(r.ended.date(), r.deal, r.result, r.seconds) for r in all_records(folder)]

    clean = imported("clean.csv")[1]
    assert len(clean) == 6
    timed = "minutes milliseconds time-is-a-duration minutes-saved-as-hours fraction-of-a-day"
    for name in (*(f"{stem}.csv" for stem in timed.split()), "log.xlsx"):
        assert imported(name)[1] == clean
    untimed = [(*game[:3], None) for game in clean]
    for stem in ("year-first", "ditto-marks", "row-numbers", "german", "french"):
        assert imported(f"{stem}.csv")[1] == untimed
    assert imported("log.ods")[1] == untimed
    assert "28,670 or 28" in imported("thousands.csv")[0]
    assert imported("thousands.csv", flags=["--thousands", "yes"])[1] == untimed
    said, games = imported("future-date.csv")
    assert "line 5" in said and not games
    assert (imported("no-dates.csv")[1], tally()) == ([], (6, 4))
    assert len(imported("same-day-morning.csv", "same-day-evening.csv")[1]) == 2
    for name in ("kpatrc-before-21.04", "windows-xp.reg"):
        assert (imported(name)[1], tally()) == ([], (90, 71))


@pytest.mark.parametrize("heading", ["Time (min.sec)", "Dauer (mm,ss)"])
def test_a_point_is_a_colon_where_the_heading_says_so(bring, history, heading):
    times = ["5.12", "0,45", "25.3", "7.06"]
    bring(sheet(f"Date;Deal;Result;{heading}", DAYS, DEALS, RESULTS, times))
    assert history("seconds") == SECONDS


@pytest.mark.parametrize(("won", "lost"), ["JN", "ON", "GV", "VP", "VD", "+-"])
def test_two_initials_explain_each_other(bring, history, won, lost):
    bring(sheet("Date;Deal;Result", DAYS, DEALS, [won, lost, won, won]))
    assert history() == GAMES_PLAYED


def test_a_column_of_ticks_is_asked_about_for_its_blanks_too(bring, history):
    text = sheet("Date;Deal;Won", DAYS, DEALS, ["x", "", "x", "x"])
    assert "--lost ''" in bring(text, "--won", "x")
    bring(text, "--won", "x", "--lost", "")
    assert history() == GAMES_PLAYED


def test_a_count_that_begins_anew_each_day_is_not_the_deal(bring, history):
    bring(sheet("Date;Game;No.;Result", DAYS, [1, 2, 1, 1], DEALS, RESULTS))
    assert history() == GAMES_PLAYED


def test_the_cells_that_were_used_do_not_change_the_rules(bring, history):
    bring(sheet("Date;Deal;Result;Free cells (used)", DAYS, DEALS, RESULTS, [2, 4, 3, 1]))
    assert history("rules_key") == ["freecell"] * 4


def test_a_note_of_two_lines_may_stand_before_the_result(bring, history):
    bring(sheet("Date;Note;Deal;Result", DAYS, ['"hard\nat first"', "", "", ""], DEALS, RESULTS))
    assert history() == GAMES_PLAYED


def test_games_that_an_earlier_import_had_with_other_dates_or_none_are_pointed_out(bring):
    dated = "date,deal,result\n01/02/2024,10,won\n03/04/2024,11,lost\n05/04/2024,12,won\n"
    assert "seems" not in bring("deal,result\n10,won\n11,won\n13,won\n")
    assert "seems to have 1 of these games" in bring(dated, "--month-first")
    assert "seems" not in bring(dated, "--month-first")
    assert "seems to have 1 of these" in bring(
        "date,deal,result\n2024-04-03,11,lost\n", name="b.csv"
    )
