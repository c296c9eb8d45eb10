"""What a screen reader is told about each kind of control."""

from freecell.languages.wording import tr
from freecell.ui.toolkit.keys import key_name


def button(label: str, shortcut: str = "", *, enabled: bool = True) -> str:
    words = tr("{label}, button", label=label)
    if not enabled:
        words = tr("{label}, button, unavailable", label=label)
    return f"{words}, {key_name(shortcut)}" if shortcut else words


def switch(label: str, on: bool) -> str:
    return tr("{label}, switch, on", label=label) if on else tr("{label}, switch, off", label=label)


def listed(*parts: object) -> str:
    """Words that are on the screen, one after another."""
    said = ". ".join(str(part).rstrip(".。") for part in parts if part)
    return said.replace("?. ", "? ").replace("!. ", "! ")
