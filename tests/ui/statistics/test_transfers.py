from pathlib import Path

import pygame

from freecell.exchange.exporting import export_file
from freecell.history import edits
from tests.stats.support import all_records, ended, opened, save_all

SHEET = "date,deal,result\n2024-01-05,617,won\n2024-01-06,618,lost\n"


def finish(window):
    """Wait for the work, and return what the player is told."""
    window.until(lambda: window.screen != "Working")
    window.step()
    return getattr(window.top, "text", "")


def accept(window):
    finish(window)
    window.key("return")
    return finish(window)


def played(window):
    window.step()
    return window.top.figures.summary.played


def test_a_dropped_sheet_is_imported_and_shown(open_statistics, tmp_path):
    (tmp_path / "mine.csv").write_text(SHEET)
    window = open_statistics()
    window.send(pygame.DROPFILE, file=str(tmp_path / "mine.csv"))
    assert "Added 2 games" in accept(window)
    window.key("return")
    assert played(window) == 2


def test_a_bad_sheet_names_its_line(open_statistics, tmp_path, data_dir):
    (tmp_path / "mine.csv").write_text(SHEET + "soon,1,won")
    window = open_statistics()
    window.send(pygame.DROPFILE, file=str(tmp_path / "mine.csv"))
    finish(window)
    assert "line 4" in window.top.introduction
    window.choose("import")
    assert all_records(data_dir) == []


def test_the_player_settles_a_date_that_reads_two_ways(open_statistics, tmp_path, data_dir):
    (tmp_path / "mine.csv").write_text("date,deal,result\n01/02/2024,1,won")
    window = open_statistics()
    window.send(pygame.DROPFILE, file=str(tmp_path / "mine.csv"))
    finish(window)
    window.choose("answer.1")
    window.until(lambda: window.top.reading.games)
    assert "Added 1 game" in accept(window)
    assert str(all_records(data_dir)[0].ended.date()) == "2024-01-02"


def test_a_file_can_be_found_with_the_keyboard(open_statistics, data_dir):
    (data_dir / "a folder").mkdir(parents=True)
    (data_dir / "a folder" / "mine.csv").write_text(SHEET)
    window = open_statistics(tab="data")
    window.choose("import")
    while not window.control("files").spoken.startswith("a folder"):
        window.key("down")
    window.key("return", "return")
    assert "Added 2 games" in accept(window)


def test_a_typed_path_is_opened(open_statistics, tmp_path):
    (tmp_path / "mine.csv").write_text(SHEET)
    window = open_statistics(tab="data")
    window.choose("import")
    window.choose("path")
    window.send(pygame.TEXTINPUT, text=f'"{tmp_path / "mine.csv"}"')
    window.key("return")
    assert "Added 2 games" in accept(window)


def test_export_asks_where_says_what_it_wrote_and_never_overwrites(open_statistics, data_dir):
    save_all(data_dir, ended("won", 617))
    window = open_statistics(tab="data")
    paths = set()
    for _ in range(2):
        window.choose("export")
        window.choose("use")
        paths.add(Path(finish(window).splitlines()[-1]))
        window.key("return")
    assert [",617,won," in path.read_text("utf-8") for path in paths] == [True, True]


def test_a_folder_that_is_picked_in_the_list_is_the_one_used(open_statistics, data_dir):
    save_all(data_dir, ended("won", 617))
    for name in ("A", "B"):
        (data_dir / name).mkdir()
    window = open_statistics(tab="data")
    window.choose("export")
    window.key("down")
    window.choose("use")
    assert Path(finish(window).splitlines()[-1]).parent == data_dir / "B"


def test_reset_asks_first_and_its_backup_can_be_restored(open_statistics, data_dir):
    save_all(data_dir, ended("won"), ended("lost"))
    window = open_statistics(tab="data")
    window.choose("reset")
    window.key("return")
    assert (window.screen, played(window)) == ("StatisticsScreen", 2)
    window.choose("reset")
    window.choose("reset")
    assert "A backup of 2 games" in finish(window)
    window.key("return")
    assert played(window) == 0
    window.choose("restore.0")
    window.choose("restore")
    assert "Added 2 games" in finish(window)
    window.key("return")
    assert played(window) == 2


def test_old_totals_are_checked_added_and_removed(open_statistics):
    window = open_statistics(tab="data")
    window.choose("totals")
    window.key("x", "p", "tab", "5", "0", "tab", "6", "0", "return")
    assert window.screen == "TotalsDialog"
    window.key("backspace", "return")
    finish(window)
    assert (played(window), window.top.figures.summary.won) == (50, 6)
    window.choose(next(c.key for c in window.top.form.controls if c.key.startswith("totals.")))
    window.choose("remove")
    finish(window)
    assert played(window) == 0


def test_another_games_record_is_offered_until_it_is_brought_in(open_statistics):
    path = Path.home() / ".config" / "gnome-games" / "aisleriot"
    path.parent.mkdir(parents=True)
    path.write_text("[freecell.scm]\nStatistic=3;7;65;90;\n")
    window = open_statistics()
    form = window.top.form
    window.until(lambda: form.find("Aisleriot"))
    window.choose("Aisleriot")
    assert "Added 7 games" in accept(window)
    window.key("return")
    window.until(lambda: not form.find("Aisleriot"))
    assert played(window) == 7


def test_the_preview_names_the_game_and_can_change_it(open_statistics, tmp_path, data_dir):
    (tmp_path / "mine.csv").write_text(SHEET)
    window = open_statistics()
    window.send(pygame.DROPFILE, file=str(tmp_path / "mine.csv"))
    finish(window)
    assert "FreeCell" in window.control("game").spoken
    window.choose("game")
    window.key("down", "return")
    window.until(lambda: window.control("import").activate)
    window.choose("import")
    assert "Added 2 games" in finish(window)
    assert {record.rules.title for record in all_records(data_dir)} == {"Baker's Game"}


def test_an_import_offers_to_restore_what_had_been_removed(open_statistics, tmp_path, data_dir):
    save_all(data_dir, ended("won", 7))
    with opened(data_dir) as store:
        export_file(store, tmp_path / "export.csv")
        edits.reset(store)
    window = open_statistics()
    window.send(pygame.DROPFILE, file=str(tmp_path / "export.csv"))
    assert "Left out 1 game" in finish(window)
    window.choose("restore")
    assert "Added 1 game" in finish(window)
