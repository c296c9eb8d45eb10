"""Time the art in processor milliseconds, and as a ratio to a plain frame of the same size.

A plain frame is the felt and 52 ready-made cards. The deck is timed in a fresh process that has
loaded only pygame and the rules, so its imports and fonts count. Each figure is the best of
five runs; for the celebration, each frame's best at 60 frames a second.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import pygame

from freecell.rules import DECK
from freecell.ui.table.art.celebration import Celebration
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.felt import render_felt
from freecell.ui.table.art.style import DESIGNS, DeckStyle, card_size

RUNS = 5
GREENS = ((36, 125, 86), (12, 66, 46))
COLD_DECK = """
import sys, time, pygame
from freecell.rules import DECK
start = time.process_time()
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.table.art.deck import render_card
cards = [render_card(card, 160, DeckStyle(design=sys.argv[1])) for card in DECK]
print((time.process_time() - start) * 1000)
"""


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def best(work: Callable[[], object]) -> float:
    return min(milliseconds(work) for _ in range(RUNS))


def cold_deck(design: str) -> float:
    command = [sys.executable, "-c", COLD_DECK, design]
    return min(float(subprocess.check_output(command).split()[-1]) for _ in range(RUNS))


def report(size: tuple[int, int], width: int) -> None:
    felt = render_felt(size, *GREENS)
    screen = felt.copy()
    faces = {card: render_card(card, width, DeckStyle()) for card in DECK}
    table = [(faces[card], (n % 8 * width, n // 8 * width // 2)) for n, card in enumerate(DECK)]
    plain = best(lambda: screen.fblits([(felt, (0, 0)), *table]))
    origins = {
        card: pygame.Rect((size[0] // 2 + card.suit * width * 1.1, width // 2), card_size(width))
        for card in DECK
    }

    def show() -> list[float]:
        celebration = Celebration(screen.get_rect(), origins, faces.__getitem__)
        frames = range(round(celebration.duration * 60))
        return [milliseconds(partial(celebration.draw, screen, frame / 60)) for frame in frames]

    frames = list(map(min, *(show() for _ in range(RUNS))))
    print(f"{size[0]}x{size[1]}: a plain frame {plain:.1f} ms")
    for name, taken in {
        "felt": best(lambda: render_felt(size, *GREENS)),
        "celebration, median frame": statistics.median(frames),
        "celebration, slowest frame": max(frames),
    }.items():
        print(f"  {name}: {taken:.1f} ms, {taken / plain:.1f} plain frames")


def main() -> None:
    for design in DESIGNS:
        print(f"52 {design} cards at 160 px from cold: {cold_deck(design):.1f} ms")
    for size, width in ((1400, 900), 150), ((1920, 1080), 185), ((3840, 2160), 380):
        report(size, width)


if __name__ == "__main__":
    main()
