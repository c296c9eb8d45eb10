"""Save a picture of the whole deck, to look at after changing the art."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import pygame

from freecell.rules import DECK, Card, Suit
from freecell.rules.cards import JACK
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.felt import render_felt
from freecell.ui.table.art.style import DESIGNS, DeckStyle, card_size, index_height


def grid(
    rows: Sequence[Sequence[Card]], width: int, style: DeckStyle, strip: int | None
) -> pygame.Surface:
    """Rows of cards, which overlap as columns do if there is a `strip`."""
    gap, height = max(4, width // 14), card_size(width)[1]
    across, down = width + gap, strip or height + gap
    size = (gap + across * len(rows[0]), 2 * gap + down * (len(rows) - 1) + height)
    sheet = render_felt(size, (36, 125, 86), (16, 78, 54))
    for y, row in enumerate(rows):
        for x, card in enumerate(row):
            sheet.blit(render_card(card, width, style, strip), (gap + x * across, gap + y * down))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path, help="the PNG file to write")
    parser.add_argument("--width", type=int, default=130, help="of a card, in pixels")
    parser.add_argument("--design", choices=DESIGNS, default=DESIGNS[0])
    parser.add_argument("--large-print", action="store_true")
    parser.add_argument("--four-colour", action="store_true")
    parser.add_argument("--show", choices=["deck", "courts", "columns"], default="deck")
    parser.add_argument("--strip", type=int, help="the pixels that show of a card in a column")
    options = parser.parse_args()
    style = DeckStyle(options.large_print, options.four_colour, design=options.design)
    strip = None
    if options.show == "deck":
        rows = [[card for card in DECK if card.suit == suit] for suit in Suit]
    elif options.show == "courts":
        rows = [[Card(rank, suit) for suit in Suit] for rank in range(JACK + 2, JACK - 1, -1)]
    else:
        rows = [[Card(rank, Suit((suit + rank) % 4)) for suit in Suit] for rank in range(13, 0, -1)]
        strip = options.strip or index_height(options.width, style)
    pygame.image.save(grid(rows, options.width, style, strip), options.picture)


if __name__ == "__main__":
    main()
