"""Every catalogue is whole, fresh, fillable and drawable."""

import subprocess
import sys
from datetime import date
from functools import cache

import polib
import pytest
from babel.dates import format_date
from babel.numbers import format_decimal, format_percent

from freecell.languages import catalogues, formats
from freecell.languages.catalogues import (
    FOLDER,
    CatalogueError,
    entry_faults,
    load_catalogue,
    noun_forms,
)
from freecell.languages.choosing import ENGLISH, LANGUAGES, system_language
from freecell.languages.wording import NOUN_CONTEXT, tr, trn, use_catalogue
from freecell.rules import DECK, Card, Pile, deal
from freecell.ui.toolkit import system_fonts
from freecell.ui.toolkit.resources import font_path, missing_glyphs, open_font
from scripts.update_languages import template

CODES = [code for code in LANGUAGES if code != ENGLISH]
every_language = pytest.mark.parametrize("code", CODES)


@cache
def entries(code):
    return polib.pofile(str(FOLDER / f"{code}.po"))


@cache
def in_the_source():
    ids = ((m.context, *(m.id if m.pluralizable else (m.id, ""))) for m in template() if m.id)
    return set(ids)


def texts(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


@pytest.fixture
def own_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)

    def load(text):
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
        (tmp_path / "de.po").write_text(header + text, "utf-8")
        use_catalogue(load_catalogue("de", tmp_path / "cache"))

    return load


@every_language
def test_no_message_is_missing_or_stale(code):
    found = {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries(code)}
    assert found ^ in_the_source() == set(), "run scripts/update_languages.py"
    assert [entry.msgid for entry in entries(code) if not entry.translated()] == []
    assert "no native speaker" in entries(code).header


@every_language
def test_every_placeholder_and_plural_can_be_filled(code):
    forms, catalogue = noun_forms(entries(code)), load_catalogue(code, None)
    plurals = len(set(map(catalogue.plural, range(200))))
    for entry in entries(code):
        assert entry_faults(entry, forms) == [], entry.msgid
        assert not entry.msgid_plural or len(entry.msgstr_plural) >= plurals, entry.msgid


@every_language
def test_every_card_has_the_same_forms(code):
    cards = [
        e for e in entries(code) if e.msgctxt == NOUN_CONTEXT and e.msgid.endswith("of {suit}")
    ]
    assert len(cards) == 13
    assert len({frozenset(noun_forms([entry])) for entry in cards}) == 1
    use_catalogue(load_catalogue(code, None))
    assert len({card.noun.form() for card in DECK}) == 52


@every_language
def test_the_font_has_every_glyph(code):
    if not system_fonts.can_show(code):
        pytest.skip("this system has no font for it")
    ours = [font_path(face) for face in ("regular", "semibold", "bold")]
    assert missing_glyphs(open_font(ours[0], 20), "a简") == ["简"]
    wide = [system_fonts.font_for(code)] if code in ("ja", "zh_CN") else []
    letters = {False: set(), True: set()}
    for text in (LANGUAGES[code], *(text for entry in entries(code) for text in texts(entry))):
        letters[system_fonts.has_wide_letters(text)] |= set(text) - set("\n \xa0")
    for fonts, needed in ((ours, letters[False]), (wide, letters[True])):
        for path in fonts:
            assert missing_glyphs(open_font(path, 20), "".join(needed)) == []


@every_language
def test_numbers_and_dates_agree_with_the_locale_data(code):
    use_catalogue(load_catalogue(code, None))

    def plain(text):
        return " ".join(text.removesuffix("г.").split())

    assert plain(formats.number(12345.5)) == plain(format_decimal(12345.5, locale=code))
    assert plain(formats.percent(0.07)) == plain(format_percent(0.07, locale=code))
    day = date(2026, 3, 7)
    assert tr("Mon Tue Wed Thu Fri Sat Sun").split()[5] == format_date(day, "ccc", locale=code)
    assert plain(formats.long_date(day)) == plain(format_date(day, "long", locale=code))


def test_a_sentence_asks_a_card_for_its_case_and_the_library_stays_in_english(own_catalogue):
    own_catalogue("""
msgctxt "noun"
msgid "queen of {suit}"
msgstr "{suit}-Dame | dat=der {suit}-Dame"

msgctxt "noun"
msgid "spades"
msgstr "Pik"

msgid "On the {card}"
msgstr "{card:dat,cap} und {card}"
""")
    queen = Card.parse("QS")
    assert tr("On the {card}", card=queen) == "Der Pik-Dame und Pik-Dame"
    assert (queen.name, Pile.foundation(queen.suit).name) == (
        "queen of spades",
        "the spades foundation",
    )


def test_a_correction_shows_at_the_next_start_and_a_broken_one_stays_in_english(own_catalogue):
    entry = 'msgid "Game {number}"\nmsgstr "%s"\n'
    for text, shown in (
        ("Spiel {number}", "Spiel 1"),
        ("Partie {number}", "Partie 1"),
        ("{numer", "Game 1"),
    ):
        own_catalogue(entry % text)
        assert tr("Game {number}", number=1) == shown


def test_a_garbled_cache_is_made_again_and_a_garbled_catalogue_is_named(own_catalogue, tmp_path):
    own_catalogue('msgid "Hint"\nmsgstr "Tipp"\n')
    (compiled,) = (tmp_path / "cache").iterdir()
    compiled.write_bytes(compiled.read_bytes()[:30])
    own_catalogue('msgid "Hint"\nmsgstr "Tipp"\n')
    assert tr("Hint") == "Tipp"
    with pytest.raises(CatalogueError, match=r"de\.po"):
        own_catalogue("not a catalogue")


def test_russian_has_its_three_plurals():
    use_catalogue(load_catalogue("ru", None))
    moves = [trn("{count} move", "{count} moves", count) for count in (21, 3, 11)]
    assert moves == ["21 ход", "3 хода", "11 ходов"]


@pytest.mark.parametrize(
    ("variables", "system", "expected"),
    [
        ({"LANGUAGE": "xx:fr:de", "LANG": "it_IT.UTF-8"}, [], "fr"),
        ({"LC_ALL": "pl_PL", "LC_MESSAGES": "de_DE", "LANG": "it_IT"}, [], "pl"),
        ({"LC_MESSAGES": "pt_PT@euro", "LANG": "it_IT"}, ["de_DE"], "pt_BR"),
        ({"LANG": "C.UTF-8"}, ["de_DE"], "en"),
        ({}, ["zh_TW", "nl_BE"], "nl"),
        ({"LANGUAGE": "ja:ru"}, [], "ru"),
        ({}, [], "en"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, system, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    without_a_japanese_font = set(LANGUAGES) - {"ja"}
    assert system_language(without_a_japanese_font, lambda: system) == expected


def test_the_text_commands_stay_in_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    command = [sys.executable, "-m", "freecell", "replay", "-"]
    done = subprocess.run(command, input="#617 83 1h", capture_output=True, text=True)
    assert "The foundation needs the ace of diamonds first" in done.stdout
    assert deal(1).columns[0][0].name == "jack of diamonds"
