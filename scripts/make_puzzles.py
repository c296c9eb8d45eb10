"""Mine the puzzles in assets/puzzles/. It needs the kernel, and gives the same ones every time.

    python scripts/make_puzzles.py [GAME ...] [--only openings | ratings | course]

A unit of the course keeps the puzzles that still fit it, since players' progress is kept by them.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice
from pathlib import Path

from freecell.coach.briefing import costly_aces
from freecell.coach.lines import after_turn
from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.coach.reasons import runs
from freecell.coach.themes import THEMES
from freecell.rules import STANDARD, Area, Rules, legal_moves, move_limit
from freecell.rules.variant import GAMES
from freecell.training.course import UNITS, Unit
from freecell.training.finding import find_trap, shows_soon
from freecell.training.lookahead import QuickSearch, room
from freecell.training.mining import (
    REMOTE_DEALS,
    USUAL_KINDS,
    completed,
    mine,
    puzzles_in,
    simulated_game,
)
from freecell.training.openings import as_puzzle
from freecell.training.puzzles import Puzzle, PuzzleKind, read_puzzle, write_puzzle
from freecell.training.ratings import rating_of

FOLDER = Path(__file__).parents[1] / "assets" / "puzzles"
STANDARD_PUZZLES, PUZZLES_OF_A_RELATIVE = 1200, 150
STANDARD_OPENINGS, OPENINGS_OF_A_RELATIVE = 300, 30
FEWEST_OF_A_THEME = 12
MOST_DEALS_FOR_THEMES = 1500
UNIT_RATINGS = (950, 1150, 1350, 1000)
"""The last is for the example."""
MOST_UNIT_MOVES, UNIT_CANDIDATES = 7, 8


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


def read(path: Path) -> list[Puzzle]:
    return [*map(read_puzzle, path.read_text("ascii").splitlines())] if path.exists() else []


def path_of(name: str) -> Path:
    return FOLDER / f"{'standard' if name == 'freecell' else name}.jsonl"


def mined(rules: Rules, count: int, kinds: Sequence[PuzzleKind] = USUAL_KINDS) -> list[Puzzle]:
    # Openings come from deals of their own, which no other puzzle gives away.
    deals = REMOTE_DEALS if kinds is USUAL_KINDS else REMOTE_DEALS[len(REMOTE_DEALS) // 4 :]
    return list(islice(mine((simulated_game(number, rules) for number in deals), kinds), count))


def make_puzzles(name: str) -> None:
    rules = Rules.named(name)
    puzzles = mined(rules, STANDARD_PUZZLES if rules.is_standard else PUZZLES_OF_A_RELATIVE)
    if rules.is_standard:
        puzzles += islice(hurried_traps(), FEWEST_OF_A_THEME + len(UNIT_RATINGS))
        puzzles += rare_traps(puzzles)
    write(path_of(name), puzzles)


def make_openings(name: str) -> None:
    rules, kind = Rules.named(name), PuzzleKind.OPENING
    openings = mined(
        rules, STANDARD_OPENINGS if rules.is_standard else OPENINGS_OF_A_RELATIVE, [kind]
    )
    write(path_of(name), [each for each in read(path_of(name)) if each.kind is not kind] + openings)


def rate_traps(name: str) -> None:
    """After a change to the model players."""
    course = (FOLDER / "course").glob("*.jsonl") if name == "freecell" else ()
    for path in (path_of(name), *course):
        write(
            path,
            [
                replace(p, rating=rating_of(QuickSearch(p.rules), p)) if p.trap else p
                for p in read(path)
            ],
        )


def plan_drills(unit: Unit) -> Iterator[Puzzle]:
    """From the middle of games, for a unit that no shipped puzzle fits."""
    for number in REMOTE_DEALS[len(REMOTE_DEALS) // 8 :]:
        search, game = QuickSearch(STANDARD), simulated_game(number, STANDARD)
        for cursor, position in list(
            enumerate(accumulate(game.turns, after_turn, initial=game.start))
        )[8::4]:
            longest = max(map(len, runs(position, STANDARD)), default=0)
            if longest <= max(3, move_limit(position, STANDARD)) or search.glance(position) > 0.5:
                continue
            plan = (
                None if search.is_plainly_lost(position) else run_now(search.planner.plan(position))
            )
            puzzle = plan and plan.chances > 0.85 and as_puzzle(search, PuzzleKind.PLAN, plan, None)
            if puzzle and unit.evidence(puzzle):
                yield completed(search, puzzle, number, cursor)
                break


def fits(unit: Unit, puzzle: Puzzle) -> bool:
    if not unit.evidence(puzzle) or (puzzle.trap and len(puzzle.plan.line) > MOST_UNIT_MOVES):
        return False
    if unit.id != "costly-ace":
        return True
    points = run_now(costly_aces(Planner(STANDARD), puzzle.position, puzzle.plan))
    return {*unit.evidence(puzzle)} <= {point.cards[0] for point in points}


def make_course(name: str) -> None:
    """It takes its puzzles out of the standard ones."""
    if name != "freecell":
        return
    puzzles = read(path_of(name))
    for unit in UNITS:
        path = FOLDER / "course" / f"{unit.id}.jsonl"
        chosen = [each for each in read(path) if fits(unit, each)]
        if missing := UNIT_RATINGS[len(chosen) :]:
            fitting = [each for each in puzzles if fits(unit, each)]
            fitting = (
                fitting
                if fitting[len(missing) :]
                else [*islice(plan_drills(unit), UNIT_CANDIDATES)]
            )
            for rating in missing:
                chosen.append(min(fitting, key=partial(unsuitability, rating)))
                fitting.remove(chosen[-1])
        write(path, chosen)
        puzzles = [each for each in puzzles if each.id not in {taken.id for taken in chosen}]
    write(path_of(name), puzzles)


def unsuitability(rating: int, puzzle: Puzzle) -> float:
    return abs(puzzle.rating - rating) + 150 * max(0, len(puzzle.plan.line) - MOST_UNIT_MOVES + 1)


def main() -> None:
    parts = {"openings": make_openings, "ratings": rate_traps, "course": make_course}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    for name in arguments.games or GAMES:
        for make in (
            [parts[arguments.only]]
            if arguments.only
            else (make_puzzles, make_openings, make_course)
        ):
            make(name)
        print(name, dict(Counter(str(puzzle.kind) for puzzle in read(path_of(name)))), flush=True)


if __name__ == "__main__":
    main()
