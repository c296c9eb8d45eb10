"""The player's choices, and the JSON file that keeps them."""

import json
import re
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from freecell.history import files, folders
from freecell.history.players import FIRST
from freecell.languages.choosing import LANGUAGES, SYSTEM
from freecell.languages.wording import tr
from freecell.play.difficulty import Difficulty
from freecell.rules import MAX_DEAL, STANDARD, Autoplay, Rules
from freecell.rules.variant import RULE_BOOK
from freecell.ui.table.art.style import DESIGNS, DeckStyle
from freecell.ui.table.view import TableOptions
from freecell.ui.toolkit.display import NOWHERE, SMALLEST_WINDOW
from freecell.ui.toolkit.theme import THEMES

VERSION = 1
# How long each speed makes a movement, against normal.
ANIMATION_PACE = {"none": 0.0, "fast": 0.6, "normal": 1.0, "slow": 1.8}
INTERFACE_SIZES = (90, 100, 125, 150, 200)
_LARGEST_FILE = 64 * 1024
_CLASSIC_DEALS, _LARGE_WORDS = 32_000, 125


class DealOrder(StrEnum):
    """What "New game" deals."""

    RANDOM = "random"
    NEXT = "next"
    UNWON = "unwon"


@dataclass(frozen=True, kw_only=True)
class Settings:
    rules: Rules = STANDARD
    """Stored and changed under the name of each rule."""
    autoplay: str = Autoplay.SAFE.value
    deal_order: str = DealOrder.RANDOM.value
    difficulty: str = "any"
    strict: bool = False
    ask_about_risks: bool = True
    single_click: bool = False
    classic: bool = False
    """The mouse, the deals and Restart behave as on Windows."""
    mark_needed: bool = False
    mark_targets: bool = False
    show_clock: bool = True
    show_streak: bool = False
    winnable_light: bool = False
    keep_light: bool = False
    language: str = SYSTEM
    local_letters: bool = False
    theme: str = "green"
    deck: str = DESIGNS[0]
    picture: str = ""
    """The name of a file in the folder of settings, shown in place of the felt."""
    left_handed: bool = False
    large_print: bool = False
    four_colour: bool = False
    interface_size: int = 100
    animation: str = "normal"
    card_by_card: bool = False
    sound: bool = True
    volume: int = 50
    speech: bool = False
    lesson_offered: bool = False
    window_width: int = 0
    """With `window_height`, 0 until the player has had a window."""
    window_height: int = 0
    window_x: int = NOWHERE
    window_y: int = NOWHERE
    maximised: bool = False
    full_screen: bool = False

    def value(self, name: str) -> Any:
        return getattr(self.rules if name in _RULES else self, name)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        rules = replace(self.rules, **{n: v for n, v in changes.items() if n in _RULES})
        return replace(self, rules=rules, **{n: v for n, v in changes.items() if n not in _RULES})

    @property
    def autoplay_mode(self) -> Autoplay:
        return Autoplay(self.autoplay)

    @property
    def last_deal(self) -> int:
        """Of those that a new game may bring."""
        return _CLASSIC_DEALS if self.classic else MAX_DEAL

    @property
    def word_size(self) -> int:
        return max(self.interface_size, _LARGE_WORDS * self.large_print)

    @property
    def table(self) -> TableOptions:
        letters = local_letters() if self.local_letters else DeckStyle().letters
        return TableOptions(
            DeckStyle(self.large_print, self.four_colour, letters, self.deck),
            ANIMATION_PACE[self.animation],
            self.card_by_card,
            self.single_click and not self.classic,
            self.classic,
            self.mark_needed,
            self.mark_targets,
            self.left_handed,
            picture_path(self.picture) if self.picture else None,
        )


def local_letters() -> str:
    return tr("A J Q K##on the ace, jack, queen and king").replace(" ", "")


class Preferences:
    """The settings in force. A change is saved, and then `changed` is called."""

    def __init__(
        self, player: str, overrides: Mapping[str, Any], changed: Callable[[], object]
    ) -> None:
        """`overrides` hold for this window alone, and are never saved."""
        self.path, self._changed = settings_path(player), changed
        self.damaged_file = _put_away_if_damaged(self.path)
        """Where a file that was no longer JSON has just been kept."""
        self.now = load_settings(self.path).changed(overrides)

    def change(self, **changes: Any) -> None:
        filled, self.now = self.now.rules.filled_cells, self.now.changed(changes)
        if self.now.rules.filled_cells != filled:  # Fewer cells may hold fewer cards.
            changes["filled_cells"] = self.now.rules.filled_cells
        save_settings(self.path, changes)
        self._changed()


_RULES = {rule.name: rule.values for rule in RULE_BOOK}
_ALLOWED: dict[str, Container[Any]] = {
    **_RULES,
    "autoplay": list(Autoplay),
    "deal_order": list(DealOrder),
    "difficulty": ("any", "level", *Difficulty),
    "language": (SYSTEM, *LANGUAGES),
    "theme": THEMES,
    "deck": DESIGNS,
    "interface_size": INTERFACE_SIZES,
    "animation": ANIMATION_PACE,
    "volume": range(101),
    "window_width": range(SMALLEST_WINDOW[0] // 2, 16384),
    "window_height": range(SMALLEST_WINDOW[1] // 2, 16384),
    "window_x": range(NOWHERE, -NOWHERE),
    "window_y": range(NOWHERE, -NOWHERE),
}
_PAIR = re.compile(r'"(\w+)"\s*:\s*("[\w .]*"|true|false|-?(?:0|[1-9][0-9]{0,8})(?![\w.]))')


def settings_path(player: str = FIRST) -> Path:
    folder = folders.settings_folder()
    return (folder if player == FIRST else folder / "players" / player) / "settings.json"


def picture_path(name: str) -> Path:
    return folders.settings_folder() / "pictures" / Path(name).name


def pass_on(settings: Settings, player: str) -> None:
    """The window stays as it is for the next player, and a new one can read it from the start."""
    path = settings_path(player)
    names = ["window_width", "window_height", "window_x", "window_y", "maximised", "full_screen"]
    names += ["language", "interface_size", "speech"] * (not path.exists())
    save_settings(path, {name: settings.value(name) for name in names})


def load_settings(path: Path) -> Settings:
    """Each missing or wrong value falls back to its default, and the others stand."""
    stored, standard = _read(path)[0], Settings()

    def is_valid(name: str) -> bool:
        default, value = standard.value(name), stored.get(name)
        kind = str if isinstance(default, str) else type(default)
        return type(value) is kind and value in _ALLOWED.get(name, [value])

    names = [*_RULES, *(field.name for field in fields(Settings))]
    return standard.changed({name: stored[name] for name in names if is_valid(name)})


def save_settings(path: Path, changes: dict[str, Any]) -> bool:
    """Write only what changed, so that another window's or a newer version's values survive."""
    text = json.dumps({"version": VERSION, **_read(path)[0], **changes}, indent=2) + "\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with files.replacing(path, durable=False) as scratch:
            scratch.write_text(text, encoding="utf-8")
    except OSError:
        return False
    return True


def _put_away_if_damaged(path: Path) -> Path | None:
    """What can be read of it takes its place."""
    readable, is_whole = _read(path)
    if is_whole:
        return None
    kept = files.unused(path.with_name("settings-damaged.json"))
    try:
        path.rename(kept)
    except OSError:
        return None
    save_settings(path, readable)
    return kept


def _read(path: Path) -> tuple[dict[str, Any], bool]:
    """The values, and whether they are all that the file held."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE)
    except OSError:
        return {}, True
    text = data.decode(json.detect_encoding(data), errors="replace")
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError):
        # A stray comma or a cut-off file should cost one value, not all of them.
        return {name: json.loads(value) for name, value in _PAIR.findall(text)}, not text.strip()
    return (stored, True) if isinstance(stored, dict) else ({}, False)
