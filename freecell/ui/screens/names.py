"""Names that several screens use."""

from freecell.history.folders import export_folder
from freecell.history.records import Import
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Game
from freecell.ui.screens.requests import ChooseFile, Export, Go
from freecell.ui.settings import Preferences
from freecell.ui.toolkit.widgets.buttons import Button

CLASSIC_NOTE = phrase(
    "As on Windows: a double-click goes to a free cell, the right button only peeks, "
    "deals run from 1 to 32,000, and Restart asks."
)


def game_name(game: Game) -> str:
    if game.number is None:
        return tr("Practice board")
    if game.practice:
        return tr("Practice #{deal:d}", deal=game.number)
    if game.daily:
        return tr("Daily deal #{deal:d}", deal=game.number)
    return tr("Deal #{deal:d}", deal=game.number)


def back_to(parked: Game) -> str:
    return tr("Back to #{deal:d}", deal=parked.number)


def large_print_button(preferences: Preferences) -> Button:
    is_on = preferences.now.large_print
    label = tr("Usual print") if is_on else tr("Large print")
    return Button(
        "large print", label, lambda: preferences.change(large_print=not is_on), icon="plus"
    )


def choose_where_to_export(go: Go) -> None:
    title = tr("Export to which folder?")
    go(ChooseFile(title, lambda folder: go(Export(folder)), True, start=export_folder()))


def reaches_other_computers(is_synced: bool) -> list[str]:
    return [tr("This reaches your other computers too.")] * is_synced


def import_size(past: Import) -> str:
    games = trn("{count} game", "{count} games", past.games)
    deals = trn("{count} deal on the map", "{count} deals on the map", past.deals)
    return side_by_side(games * bool(past.games), deals * bool(past.deals))


def side_by_side(*parts: str) -> str:
    return "  ·  ".join(filter(None, parts))


def dead_ends_and_hints(dead_ends: int, hints: int) -> list[str]:
    met = [trn("{count} dead end", "{count} dead ends", dead_ends)] if dead_ends else []
    return met + ([trn("{count} hint", "{count} hints", hints)] if hints else [])
