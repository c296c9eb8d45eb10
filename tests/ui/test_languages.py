"""The window in other languages: nothing bypasses translation, and everything fits."""

import re
import shutil
from pathlib import Path

import pygame
import pytest

from freecell.exchange.exporting import export_file
from freecell.history import folders
from freecell.languages.choosing import ENGLISH, LANGUAGES
from freecell.languages.wording import use_catalogue
from freecell.ui.language import SHOWABLE
from freecell.ui.toolkit import lettering, system_fonts
from freecell.ui.toolkit.resources import font_path
from scripts.sample_history import write_sample
from tests.ui.proofreading import Pseudo, english_words, misfits, read_screen
from tests.ui.scenes import play_turns, scenes, winning_turns

DROID = Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf")
# Names, what the scenes type, and each language's name for itself.
_AS_THEY_ARE = {"FreeCell", "tricky", *" ".join(LANGUAGES.values()).split()}
_AS_THEY_ARE |= {"Maximiliane-Josephine", "Ann", "Guest", "Bob", "laptop", "Dropbox", "home"}


def shown(window):
    return [each.text for each in read_screen(window)[0]]


def choose_language(window, code):
    window.key("f5")
    window.choose("language")
    window.choose(f"language.{code}")


def test_no_word_on_any_screen_or_in_speech_bypasses_translation(open_window, heard, tmp_path):
    write_sample(folders.data_folder(), 60)
    window = open_window((640, 480), deal=617, speech=True, animation="none")
    use_catalogue(Pseudo())
    heard.clear()
    found = {}
    for name in scenes(window):
        files = [path.name for path in tmp_path.rglob("*")]
        sheets = [path.read_text() for path in tmp_path.rglob("*.csv")]
        for word in english_words(window, heard):
            if not any(word in each for each in (*_AS_THEY_ARE, *files, *sheets)):
                found.setdefault(word, name)
        heard.clear()
    assert found == {}


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_text_is_cut_or_overlaps_in_the_smallest_window(open_window, code):
    if code not in SHOWABLE:
        pytest.skip("this system has no font for it")
    write_sample(folders.data_folder(), 60)
    window = open_window((640, 480), deal=617, language=code, animation="none")
    assert re.fullmatch("FreeCell .*#617.*", window.app.display.window.title)
    # Frames between the scenes are laid out but not painted. The other tours paint them.
    surface, faults = window.app.display.surface, []
    for name in scenes(window):
        surface.set_clip(None)
        faults += [(name, fault) for fault in misfits(window)]
        surface.set_clip((0, 0, 0, 0))
    assert faults == []


def test_the_setting_changes_the_language_at_once_and_is_remembered(open_window):
    window = open_window(deal=617)
    choose_language(window, "de")
    assert "Sprache" in shown(window)
    assert window.app.display.window.title == "FreeCell – #617"
    window.close()
    again = open_window()
    assert "Neue Partie" in shown(again)
    choose_language(again, ENGLISH)
    assert any("made by a language model" in text for text in shown(again))


def test_with_no_setting_the_window_follows_the_system(open_window, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    assert "Новая партия" in shown(open_window())


def test_local_letters_change_the_court_cards_and_no_others(open_window):
    window = open_window(deal=1, language="de")

    def corner(card):
        x, y = window.card_point(card)
        area = (x - window.layout.card[0] / 2, y, window.layout.card[0] / 2, 30)
        return pygame.image.tobytes(window.app.display.surface.subsurface(area), "RGB")

    before = corner("JD"), corner("2D")
    choose_language(window, "de")
    window.choose("local_letters")
    window.key("escape", "escape")
    window.settle()
    assert window.app.view.options.deck.letters == "ABDK"
    assert (corner("JD") == before[0], corner("2D") == before[1]) == (False, True)


@pytest.fixture
def fonts(tmp_path, monkeypatch):
    """An empty folder, which is the only place where the system has fonts."""

    def forget():
        system_fonts._known.cache_clear()
        system_fonts._any_font.cache_clear()
        lettering.forget_fonts()

    monkeypatch.setattr(system_fonts, "_font_folders", lambda: [tmp_path / "fonts"])
    (tmp_path / "fonts").mkdir()
    forget()
    yield tmp_path / "fonts"
    forget()


def test_a_language_with_no_font_is_shown_as_unavailable_with_the_reason(open_window, fonts):
    (fonts / "damaged.ttf").write_bytes(bytes(2_000_000))
    (fonts / "latin.ttf").write_bytes(font_path("regular").read_bytes() + bytes(2_000_000))
    window = open_window((640, 480), deal=1, language="ja")
    assert "no font" in window.message
    choose_language(window, ENGLISH)
    assert {"Japanese", "Chinese"} <= set(shown(window))
    assert "Japanese needs a font that this system lacks." in window.top.introduction
    assert any("Japanese needs a font" in text for text in shown(window))
    assert not window.top.form.find("language.ja")
    window.choose("language.de")
    assert misfits(window) == []


@pytest.mark.skipif(not DROID.exists(), reason="needs Droid Sans Fallback")
@pytest.mark.parametrize(("code", "word"), [("ja", "言語"), ("zh_CN", "语言")])
def test_any_font_with_the_letters_serves_even_if_it_has_no_digits(open_window, fonts, code, word):
    shutil.copy(DROID, fonts / "unheard of.ttf")
    window = open_window(deal=1)
    choose_language(window, code)
    assert word in shown(window)
    pictures = [lettering.render_text(word + end, "regular", 20, "white") for end in "12"]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 2
    assert pictures[0].width == lettering.text_width(f"{word}1", "regular", 20)


def test_what_is_stored_and_copied_is_the_same_in_every_language(open_window, tmp_path):
    window = open_window(deal=617, language="ru", animation="none", cells=5, kings_only=True)
    play_turns(window, winning_turns(window.position, window.game.rules))
    window.key("escape")
    # The game's par arrives from the background, and must not fall between the two exports.
    window.until(lambda: window.game.par)
    results = []
    for code in ("ru", ENGLISH):
        window.app.preferences.change(language=code)
        export_file(window.app.parts.records.store, tmp_path / code)
        window.key("ctrl+shift+c")
        results.append(((tmp_path / code).read_text("utf-8-sig"), pygame.scrap.get_text()))
    assert results[0] == results[1]
    assert results[0][0].isascii()
    assert "#617" in results[0][1]
