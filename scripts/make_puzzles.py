"""Mine the puzzles in assets/puzzles/. It needs the kernel, and gives the same ones every time.

python scripts/make_puzzles.py [GAME ...]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

from freecell.coach.lines import after_turn
from freecell.coach.themes import THEMES
from freecell.rules import STANDARD, Area, Rules, legal_moves
from freecell.rules.variant import GAMES
from freecell.training.course import UNITS
from freecell.training.finding import find_trap, shows_soon
from freecell.training.lookahead import QuickSearch, room
from freecell.training.mining import REMOTE_DEALS, completed, mine, puzzles_in, simulated_game
from freecell.training.puzzles import Puzzle, PuzzleKind, write_puzzle

FOLDER = Path(__file__).parents[1] / "assets" / "puzzles"
STANDARD_PUZZLES, PUZZLES_OF_A_RELATIVE = 1200, 150
FEWEST_OF_A_THEME = 12
MOST_DEALS_FOR_THEMES = 1500
UNIT_RATINGS = (950, 1150, 1350)


def is_opening(puzzle: Puzzle) -> bool:
    return puzzle.theme == "free-card" and puzzle.goal.card.rank <= 2 and puzzle.cursor <= 4


FITS_UNIT = {
    "read-the-deal": is_opening,
    "keep-cells-free": lambda puzzle: puzzle.theme in ("last-cell", "missed-cell"),
    "win-cells-back": lambda puzzle: puzzle.theme == "empty-cells",
    "empty-column": lambda puzzle: puzzle.theme == "empty-column",
    "what-you-cover": lambda puzzle: puzzle.theme in ("buried-exit", "buried-card"),
    "one-place": lambda puzzle: puzzle.theme == "wrong-card",
    "not-home-yet": lambda puzzle: puzzle.theme == "early-home",
    "count-it-out": lambda puzzle: puzzle.kind is PuzzleKind.FINISH and puzzle.length <= 12,
}


def rare_traps(known: list[Puzzle]) -> list[Puzzle]:
    """So that every habit has puzzles to train it."""
    counts, found = Counter(puzzle.theme for puzzle in known), []
    for number in REMOTE_DEALS[::-1][:MOST_DEALS_FOR_THEMES]:
        if all(counts[theme] >= FEWEST_OF_A_THEME for theme in THEMES):
            break
        game = simulated_game(number, STANDARD)
        for puzzle in puzzles_in(
            game, [PuzzleKind.TRAP], lambda each: counts[each.theme] < FEWEST_OF_A_THEME
        ):
            counts[puzzle.theme] += 1
            found.append(puzzle)
    return found


def hurried_traps() -> Iterator[Puzzle]:
    """The simulated player seldom sends a card home too early, so try each such move for it."""
    for number in REMOTE_DEALS[len(REMOTE_DEALS) // 2 :]:
        search, game = QuickSearch(STANDARD), simulated_game(number, STANDARD)
        line = enumerate(accumulate(game.turns, after_turn, initial=game.start))
        found = (
            completed(search, puzzle, number, cursor)
            for cursor, position in line
            if cursor and room(position) <= 2
            for move in legal_moves(position)
            if move.target.area is Area.FOUNDATION and search.is_plainly_lost(position.after(move))
            if not search.is_plainly_lost(position)
            and (puzzle := find_trap(search, position, move))
            if puzzle.theme == "early-home" and shows_soon(search, puzzle.change(move))
        )
        yield from islice(found, 1)


def write(path: Path, puzzles: list[Puzzle]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{write_puzzle(each)}\n" for each in puzzles), "ascii", newline="\n")


def mined(rules: Rules, count: int) -> list[Puzzle]:
    return list(islice(mine(simulated_game(number, rules) for number in REMOTE_DEALS), count))


def make_standard() -> list[Puzzle]:
    """The course takes its puzzles out of these."""
    puzzles = mined(STANDARD, STANDARD_PUZZLES)
    puzzles += islice(hurried_traps(), FEWEST_OF_A_THEME + len(UNIT_RATINGS))
    puzzles += rare_traps(puzzles)
    for unit in UNITS:
        chosen = []
        for rating in UNIT_RATINGS:
            fitting = filter(FITS_UNIT[unit.id], puzzles)
            chosen.append(min(fitting, key=lambda each: abs(each.rating - rating)))
            puzzles.remove(chosen[-1])
        write(FOLDER / "course" / f"{unit.id}.jsonl", sorted(chosen, key=lambda each: each.rating))
    write(FOLDER / "standard.jsonl", puzzles)
    return puzzles


def make_relative(name: str) -> list[Puzzle]:
    puzzles = mined(Rules.named(name), PUZZLES_OF_A_RELATIVE)
    write(FOLDER / f"{name}.jsonl", puzzles)
    return puzzles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    for name in parser.parse_args().games or GAMES:
        puzzles = make_standard() if Rules.named(name).is_standard else make_relative(name)
        print(name, dict(Counter(f"{puzzle.kind} {puzzle.theme}" for puzzle in puzzles)))


if __name__ == "__main__":
    main()
