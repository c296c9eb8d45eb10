import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.exchange.choices import Choices, DateOrder, DoubtError
from freecell.exchange.dates import read_date
from freecell.exchange.files import looks_like_history
from freecell.exchange.grid import Grid
from freecell.exchange.importing import import_file
from freecell.exchange.sheets import read_sheet
from freecell.history.errors import HistoryError
from tests.stats.support import all_records, opened

CLEAN = "date,deal,result\n2024-01-05,617,won\n2024-01-05,31999,lost\n2024-11-23,24,won\n"
GAMES = [("2024-01-05", 617, "won"), ("2024-01-05", 31999, "lost"), ("2024-11-23", 24, "won")]


@pytest.fixture
def bring(data_dir, tmp_path):
    def run(content, order=None):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with opened(data_dir) as store:
            return import_file(store, path, Choices(order=order))

    return run


def games(folder):
    return [(str(r.ended.date()), r.deal, r.result) for r in all_records(folder)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " | ").upper().replace("\n", "\r"),
        CLEAN.replace(",", "   "),
        ("Zoë’s games,,\n\nsep=,\n" + CLEAN.replace("\n", "\n,,\n")).encode("cp1252"),
        CLEAN + "Total,,2\nKept since January\n",
        CLEAN.replace("2024-11", "date,deal,result\n2024-11"),
        CLEAN.replace("won", "ｗｏｎ").replace("617", "617.0").replace("31999", '"31,999"'),
        'Notes,Won?,Game #,Date played\n"two\nlines",Yes,#617,5/1/24\n'
        ",no,31999,05.01.2024\n,Y,24,23-11-2024",
        "Date;Deal;Result\n11/23/2024;24;W\n1/5/2024;31.999;L\n1/5/2024;617;W\n",
        'date,deal,result\n(day),(number),\n"Jan 5, 2024",617,win\n'
        "45296,31999,loss\n23-Nov-24,24,win",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(bring, data_dir, content):
    assert bring(content).added == 3
    assert games(data_dir) == GAMES
    again = bring(CLEAN)
    assert (again.added, again.skipped) == (0, 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024/3/7", "2024-03-07 00:00:00"),
        ("20240307", "2024-03-07 00:00:00"),
        ("2024-03-07T21:05:09.250Z", "2024-03-07 21:05:09+00:00"),
        ("2024-03-07 21:05-05:30", "2024-03-07 21:05:00-05:30"),
        ("Thursday, 7th March 2024 at 12:05 a.m.", "2024-03-07 00:05:00"),
        ("7. März 2024", "2024-03-07 00:00:00"),
        ("7 de marzo de 2024", "2024-03-07 00:00:00"),
        ("07.03.99 21.05", "1999-03-07 21:05:00"),
        ("Sept 7 2024", "2024-09-07 00:00:00"),
        ("2024年3月7日", "2024-03-07 00:00:00"),
        ("45358,75", "2024-03-07 18:00:00"),
    ],
)
def test_date_spellings(text, expected):
    assert str(read_date(text, DateOrder.DAY_FIRST)) == expected


@pytest.mark.parametrize(
    ("order", "day"), [(DateOrder.DAY_FIRST, "2024-02-01"), (DateOrder.MONTH_FIRST, "2024-01-02")]
)
def test_a_date_that_reads_two_ways_waits_for_the_player(bring, data_dir, order, day):
    sheet = "date,deal,result\n03/03/2025,1,won\n\n01/02/2024,2,won\n"
    with pytest.raises(DoubtError, match=r"line 4.*1 February 2024 or 2 January 2024"):
        bring(sheet)
    assert games(data_dir) == []
    bring(sheet, order)
    assert games(data_dir)[0] == (day, 2, "won")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2024-02-30,1,won", "line 5. '2024-02-30' is not a date"),
        ("1900-01-01,1,won", "line 5. The date '1900-01-01' is not from 1971"),
        (",1,won", "line 5. This game has no date"),
        ("2024-12-01,0,won", "line 5. There is no deal '0'"),
        ("2024-12-01,8.59E+09,won", "line 5. There is no deal"),
        ('2024-12-01,"1,5",won', "line 5. The deal '1,5' is not a whole number"),
        ("2024-12-01,11,982,won", "line 5. A deal with a comma"),
        ("2024-12-01,1,maybe", "line 5. The result 'maybe'"),
        ("2024-12-01,1", "line 5. The result ''"),
        ("Dec 1 2024;1;won", "line 5. 'Dec 1 2024;1;won' is not a date"),
        ('2024-12-01,1,won,"oops\n2024-12-02,2,won', "line 5. A quotation mark is never closed"),
        ("13/01/2024,1,won\n01/13/2024,1,won", "line 5 .* day-first but line 6 .* month-first"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_added(bring, data_dir, row, message):
    with pytest.raises(HistoryError, match=message):
        bring(CLEAN + row)
    assert games(data_dir) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (b"Mine\ndate,deal\n2024-01-01,1", "line 2. The header has no 'result' column"),
        (b"date,deal,result\nsoon,any,won", "line 2. 'soon' is not a date"),
        (bytes(range(256)), "no header row"),
    ],
)
def test_a_file_that_is_no_sheet_says_why(bring, content, message):
    with pytest.raises(HistoryError, match=message):
        bring(content)


def test_a_file_over_the_limit_is_refused(data_dir, tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(200 * 10**6 + 1)
    with opened(data_dir) as store, pytest.raises(HistoryError, match="200 MB"):
        import_file(store, path)


def test_equal_rows_are_separate_games_and_a_longer_sheet_adds_only_the_new(bring, data_dir):
    row = "2024-01-05,7,lost\n"
    assert bring("date,deal,result\n" + 2 * row).added == 2
    report = bring("date,deal,result\n" + 3 * row + "2024-01-05,7,won")
    assert str(report) == "Added 2 games; skipped 2 already in your history."
    assert [result for *_, result in games(data_dir)] == ["lost"] * 3 + ["won"]


def test_a_loss_of_an_unwinnable_deal_is_void(bring, data_dir):
    bring("date,deal,result,cells\n2024-01-05,11982,lost,\n2024-01-06,11982,lost,5")
    assert [result for *_, result in games(data_dir)] == ["void", "lost"]


def test_times_and_moves_are_taken_when_they_can_be_read(bring, data_dir):
    times = ["1:05", "1.204,5", "1,204.5", "3.125e+02", "0", "slow", "1,204"]
    rows = "".join(f"2024-01-05;1;won;{time};50;x\n" for time in times)
    report = bring("date;deal;result;Duration;Moves;Mood\n" + rows)
    seconds = [record.seconds for record in all_records(data_dir)]
    assert seconds == [65, 1204.5, 1204.5, 312.5, None, None, 1204]
    assert "(line 7)" in str(report)


@given(st.lists(st.sampled_from([*'0123456789/-.,;:"\n\r #é\0', "2024", "won", "Jan", "pm", "²"])))
def test_any_rows_give_games_or_a_message(pieces):
    try:
        batch = read_sheet(
            [Grid.of_text(f"date,deal,result\n{''.join(pieces)},1,won")], Choices()
        ).batch()
    except HistoryError as error:
        assert "line " in str(error)
    else:
        assert all(not game.when or game.when.year > 1970 for game in batch.sheet_games)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("mine.txt", CLEAN, True),
        ("broken.csv", "when,how\n", True),
        ("kpatrc", "[Scores]\ntotal30=2\n", True),
        ("game.txt", "#617\n3a 32 7b\n", False),
        ("board.csv", "7D,AD,5C,3S,5S,8C,2D,AH\n" * 6, False),
    ],
)
def test_a_history_is_told_from_a_board_or_a_game(tmp_path, name, text, expected):
    (tmp_path / name).write_text(text)
    assert looks_like_history(tmp_path / name) is expected
