"""Things that end in the background while the player is doing something else."""

import threading

import pygame

from freecell.coach.deal_supply import DealSupply, RandomDeal
from freecell.exchange import files
from freecell.history.errors import HistoryError


def test_a_deal_that_is_found_late_leaves_the_settings_open(open_window, monkeypatch):
    window, found = open_window(deal=1, cells=0, kings_only=True), []
    monkeypatch.setattr(DealSupply, "take", lambda *_: found[0] if found else None)
    window.key("f2", "f5")
    found.append(RandomDeal(77))
    window.wait(1)
    assert window.screen == "SettingsDialog"
    window.key("escape")
    assert (window.screen, window.game.number) == ("GameScreen", 77)


def test_a_deal_dropped_during_an_import_neither_waits_nor_hides_its_error(
    open_window, monkeypatch, tmp_path
):
    may_end = threading.Event()

    def slow_import(*_):
        assert may_end.wait(20), "the window waited for the import"
        raise HistoryError("line 9 is wrong")

    monkeypatch.setattr(files, "open_file", slow_import)
    (tmp_path / "mine.csv").write_text("date,deal,result")
    window = open_window(deal=1)
    window.send(pygame.DROPFILE, file=str(tmp_path / "mine.csv"))
    window.send(pygame.DROPTEXT, text="617")
    window.until(lambda: window.game.number == 617)
    assert window.screen == "Working"
    may_end.set()
    window.until(lambda: window.screen == "Message")
    window.send(pygame.DROPTEXT, text="618")
    window.until(lambda: window.game.number == 618)
    assert "line 9 is wrong" in window.top.text


def test_the_warning_shows_until_saving_works_again_and_no_move_is_lost(open_window, data_dir):
    data_dir.write_text("a file where the folder should be")
    window = open_window(deal=1)
    window.type("3a")
    assert window.notice().startswith("Not saving: ")
    window.key("escape")
    assert "Play on" in window.notice()
    data_dir.unlink()
    window.until(lambda: not window.notice(), pause=0)
    window.close()
    assert open_window().position == window.game.position
