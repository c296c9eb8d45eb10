"""Write the court figures and the aces of both decks to assets/cards/."""

from card_art import ace, courts
from card_art.traditional import ace as traditional_ace
from card_art.traditional import courts as traditional_courts

from freecell.ui.toolkit.resources import ASSETS


def main() -> None:
    drawings = {
        **{name: courts.draw(court) for name, court in courts.COURTS.items()},
        "AS": ace.draw_spade(),
        "ace": ace.draw_ring(),
        **{f"traditional/{name}": traditional_courts.draw(name) for name in courts.COURTS},
        "traditional/AS": traditional_ace.draw(),
    }
    for name, drawing in drawings.items():
        (ASSETS / "cards" / f"{name}.svg").write_text(drawing, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
