"""Players and sync, in the window."""

import threading

import pygame
import pytest

from freecell.exchange.exporting import export_file
from freecell.exchange.importing import import_file
from freecell.history import edits, queries, sync, syncing
from freecell.history.players import Players
from freecell.history.sync import Sync
from scripts.sample_history import write_sample
from tests.stats.support import all_records, begun, ended, opened, save_all
from tests.ui.scenes import choose_folder


def name(window, text):
    window.send(pygame.TEXTINPUT, text=text)
    window.key("return")


def finish(window):
    window.until(lambda: window.screen != "Working")
    window.step()


def synced(window):
    window.step()
    window.until(lambda: not window.app.sync.is_busy)
    window.step()


@pytest.fixture
def carried(tmp_path):
    (tmp_path / "carried").mkdir()
    return tmp_path / "carried"


@pytest.fixture
def laptop(tmp_path):
    return Players(tmp_path / "laptop")


def test_with_one_player_the_table_shows_nothing_of_players(open_window):
    assert open_window().top.form.find("players") is None


def test_two_clicks_switch_to_another_player_s_game_record_and_settings(open_window, data_dir):
    save_all(data_dir, ended("won"))
    window = open_window(deal=617)
    window.type("1a 2b")
    window.app.preferences.change(theme="dark", interface_size=125)
    window.key("ctrl+u", "return")
    name(window, "Ann")
    window.key("escape")
    first, ann = Players(data_dir).present()
    assert "Player 1" in window.control("players").spoken
    window.choose("players")
    window.choose(f"player.{ann.id}")
    settings = window.app.preferences.now
    assert (window.game.has_begun, settings.theme, settings.interface_size) == (False, "green", 125)
    window.settle()
    window.type("1a")
    window.close()

    window = open_window()
    assert "Ann" in window.control("players").spoken
    assert (window.game.cursor, queries.size(window.app.parts.records.store)) == (1, 0)
    window.key("ctrl+u", "return")
    assert (window.game.number, window.game.cursor, window.app.preferences.now.theme) == (
        617,
        2,
        "dark",
    )
    assert (Players(data_dir).computer.last_player, len(all_records(data_dir))) == (first.id, 1)


def test_a_player_is_renamed_deleted_and_brought_back(open_window, data_dir, heard):
    save_all(data_dir, ended("won"))
    ann = Players(data_dir).add("Ann")
    window = open_window(speech=True)
    window.choose("players")
    window.choose("rename.first")
    name(window, "ann")
    assert "already" in heard[-1] and window.screen == "NameDialog"
    window.key("ctrl+a")
    name(window, "Bob")
    window.choose("delete.first")
    assert "Delete Bob?" in window.top.introduction
    window.choose("delete")
    assert (window.app.parts.records.player.id, window.screen) == (ann.id, "GameScreen")
    assert window.top.form.find("players") is None
    window.key("ctrl+u")
    window.choose("back.first")
    assert "Bob" in window.control("player.first").spoken
    assert "1 game" in window.control("player.first").spoken


def test_games_are_moved_to_the_right_player_and_that_can_be_undone(open_window, data_dir):
    save_all(data_dir, *(ended("won", number) for number in (1, 2, 3)))
    ann = Players(data_dir).add("Ann")
    window = open_window()
    window.key("f4")
    window.choose("page.history")
    window.top.form.focus = "games"
    window.key("down")
    window.choose("move")
    window.choose("scope")
    window.choose("pick.later")
    window.choose("move")
    finish(window)
    assert "2 games now belong to Ann" in window.top.text
    assert [[e.deal for e in all_records(f)] for f in (data_dir, ann.folder)] == [[1], [2, 3]]
    window.choose("undo")
    finish(window)
    assert [len(all_records(folder)) for folder in (data_dir, ann.folder)] == [3, 0]


def test_joining_a_folder_shows_what_it_holds_and_asks_who_is_who(
    open_window, data_dir, carried, laptop
):
    save_all(laptop.root, ended("won", 1))
    save_all(laptop.add("Bob").folder, ended("won", 2), ended("won", 3))
    Sync(laptop, carried).run()
    save_all(data_dir, ended("lost", 4))
    window = open_window()
    window.key("ctrl+u")
    window.choose("sync")
    window.choose("choose")
    choose_folder(window, carried)
    window.until(lambda: window.screen == "JoinDialog")
    window.step()
    assert "Player 1 (1 game), Bob (2 games)" in window.top.introduction
    window.choose("who.first")
    window.choose(f"pick.{laptop.named('Bob').id}")
    window.choose("join")
    window.until(lambda: "Last heard from" in window.top.introduction)
    window.key("escape")
    assert "Bob" in window.control("players").spoken
    assert sorted(record.deal for record in all_records(data_dir)) == [2, 3, 4]


def test_a_game_left_on_the_laptop_goes_on_here_and_its_end_goes_back(
    open_window, data_dir, carried, laptop
):
    save_all(laptop.root, game := begun(617, turns=5))
    Sync(laptop, carried).run()
    Players(data_dir).remember(sync_folder=str(carried))
    window = open_window()
    synced(window)
    assert (window.game.id, window.game.cursor) == (game.id, 5)
    assert "another computer" in window.message
    game.undo()
    save_all(laptop.root, game)
    Sync(laptop, carried).run()
    window.step(130)
    synced(window)
    assert (window.game.id, window.game.cursor, window.game.result) == (game.id, 4, None)
    window.key("f2")
    window.choose("leave")
    window.step(4)
    synced(window)
    assert Sync(laptop, carried).run().games == 1
    window.settle()
    window.type("1a")
    window.close()
    Sync(laptop, carried).run()
    with opened(laptop.root) as store:
        assert store.resume().id == window.game.id


def test_a_game_that_was_won_elsewhere_leaves_the_table_without_a_loss(
    open_window, data_dir, carried, laptop
):
    save_all(data_dir, begun(617))
    Sync(Players(data_dir), carried).join({})
    Sync(laptop, carried).run()
    with opened(laptop.root) as store:
        game = store.resume()
        store.save(ended("won", 617, id=game.id))
    Sync(laptop, carried).run()
    window = open_window()
    synced(window)
    assert not window.game.has_begun and "has ended on another computer" in window.message
    assert [record.result for record in all_records(data_dir)] == ["won"]


def test_a_folder_that_hangs_never_holds_up_the_table(open_window, data_dir, carried, monkeypatch):
    answer = threading.Event()
    monkeypatch.setattr(sync, "_files_in", lambda folder: answer.wait() and {})
    monkeypatch.setattr(syncing, "PATIENCE", 0.2)
    Players(data_dir).remember(sync_folder=str(carried))
    window = open_window(deal=617)
    window.type("1a 2b")
    window.key("ctrl+u")
    window.choose("sync")
    window.until(lambda: "does not answer" in window.top.introduction)
    window.close()
    answer.set()
    for thread in threading.enumerate():
        if thread.name == "sync":
            thread.join()
    with opened(data_dir) as store:
        assert store.resume().cursor == 2


def test_removal_and_reset_say_that_they_reach_the_other_computers(open_window, data_dir, carried):
    save_all(data_dir, ended("won", 1), ended("won", 2))
    Players(data_dir).remember(sync_folder=str(carried))
    window = open_window((1400, 1000))
    window.key("f4")
    window.choose("page.history")
    window.key("delete")
    assert "other computers" in window.top.text
    window.key("return")
    window.choose("page.data")
    window.choose("reset")
    assert "other computers" in window.top.text and len(all_records(data_dir)) == 1


def test_someone_else_s_export_is_shown_first_and_can_be_undone(open_window, data_dir, tmp_path):
    write_sample(tmp_path / "theirs", 60)
    with opened(tmp_path / "theirs") as store:
        export_file(store, tmp_path / "theirs.csv")
    window = open_window()
    window.send(pygame.DROPFILE, file=str(tmp_path / "theirs.csv"))
    finish(window)
    assert "New games: 60" in window.top.text and all_records(data_dir) == []
    window.choose("import")
    finish(window)
    assert len(all_records(data_dir)) == 60
    window.choose("undo")
    finish(window)
    assert all_records(data_dir) == []


def test_someone_else_s_game_under_way_leaves_with_their_import(open_window, data_dir, tmp_path):
    save_all(tmp_path / "theirs", game := begun(617))
    with opened(tmp_path / "theirs") as theirs, opened(data_dir) as store:
        export_file(theirs, tmp_path / "theirs.csv")
        report = import_file(store, tmp_path / "theirs.csv")
    window = open_window()
    window.wait(25)
    assert window.game.id == game.id
    with opened(data_dir) as store:
        edits.remove_import(store, report.import_id)
    window.wait(6)
    assert not window.game.has_begun
    window.close()
    with opened(data_dir) as store:
        assert (queries.size(store), store.resume()) == (0, None)


def test_quitting_with_games_that_are_nowhere_asks_first_and_offers_an_export(
    open_window, data_dir, tmp_path
):
    data_dir.write_text("in the way of the folder")
    window = open_window(deal=617)
    window.type("1a")
    window.key("f2")
    window.choose("leave")
    window.settle()
    window.type("1a")
    for _ in range(2):
        window.send(pygame.QUIT)
    assert window.app.running and "2 games could not be saved" in window.top.text
    window.choose("export")
    choose_folder(window, tmp_path)
    finish(window)
    with opened(tmp_path / "later") as store:
        assert import_file(store, *tmp_path.glob("*.csv")).added == 1
        assert store.resume().id == window.game.id
    window.key("return")
    window.send(pygame.QUIT)
    window.choose("leave")
    assert not window.app.running
