"""Sheets that hold games of more than one of the family."""

import json

import pytest

from freecell.cli import main
from freecell.rules import Rules
from tests.exchange.test_brought_sheets import DAYS, DEALS, RESULTS, bring, history, sheet
from tests.exchange.workbooks import ods

__all__ = ["bring", "history"]

NAMES = ["FreeCell", "baker’s game", "8 Off", "Seahaven"]
KEYS = [Rules.named(name).key for name in ("freecell", "bakers-game", "eight-off", "seahaven")]


@pytest.mark.parametrize("header", ["Game;Game #", "Variant;Game", "Spiel;Nummer", "What;Deal"])
def test_a_column_of_names_gives_each_row_its_game(bring, history, header):
    text = sheet(f"Date;{header};Result", DAYS, NAMES, DEALS, RESULTS)
    assert f"Variant is read from “{header.partition(';')[0]}”" in bring(text)
    assert (history("rules_key"), history("deal")) == (KEYS, DEALS)
    assert "Added 0 games" in bring(text)


def test_a_blank_is_freecell_unless_other_rows_spell_that_out(bring, history):
    def log(*names):
        return sheet("Date;Deal;Result;Type", DAYS, DEALS, RESULTS, names)

    assert "--game forecell or --game freecell" in bring(log("FreeCell", "ForeCell", "", ""))
    bring(log("", "Baker's", "", "classic"))
    assert history("rules_key") == [KEYS[0], KEYS[1], KEYS[0], KEYS[0]]


@pytest.mark.parametrize(
    ("heading", "name"), [("Game", "Klondike"), ("Variant", "Fortress"), ("Mode", "Seahaven 9x3")]
)
def test_an_unknown_game_is_refused_until_its_column_is_left_out(bring, history, heading, name):
    text = sheet(f"Date;Deal;Result;{heading}", DAYS, DEALS, RESULTS, ["classic", name] * 2)
    assert f"line 3. The variant '{name}' is none of these: FreeCell, Baker's" in bring(text)
    assert history() == []
    bring(text, "--column", "variant=")
    assert history("rules_key") == [KEYS[0]] * 4


def test_a_column_of_cells_changes_the_named_game(bring, history):
    bring("date,deal,result,variant,cells\n2024-01-05,7,won,Baker's Game,5\n")
    assert history("rules_key") == [Rules(by_suit=True, cells=5).key]


@pytest.mark.parametrize(
    "content",
    [
        "My Eight Off log\nDate,Deal,Result\n2024-01-05,7,won\n",
        "Date,Deal,Result\nEight Off,,\n2024-01-05,7,won\n",
        ods({"Eight Off": [["Date", "Deal", "Result"], ["2024-01-05", 7, "won"]]}),
    ],
    ids=["title", "section", "tab"],
)
def test_a_game_that_is_named_near_the_rows_is_asked_about(bring, history, content):
    assert "Add --game eight-off or --game freecell" in bring(content)
    bring(content, "--game", "eight-off")
    assert history("rules_key") == [KEYS[2]]


def test_undated_games_count_for_their_own_game(bring, capsys):
    bring(sheet("Game;Deal;Result", ["FreeCell", *["Seahaven"] * 3], DEALS, RESULTS))
    for name, expected in (("freecell", (1, 1)), ("seahaven", (3, 2))):
        main(["stats", "--json", "--game", name])
        figures = json.loads(capsys.readouterr().out)
        assert (figures["played"], figures["won"]) == expected
