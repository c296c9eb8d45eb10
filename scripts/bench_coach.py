"""Measure the coach: how fast it is, and how well its ratings and turning points hold up.

    python scripts/bench_coach.py [speed] [rating] [plans] [turning] [wins] [--data FOLDER]

speed    Through the background worker, polled every millisecond as the window does. Verdicts and
         hints are timed on every board of positions.tsv, each with a new coach, so that nothing is
         cached. Reviews are of five won games of 100 moves, made by random moves that keep the game
         winnable and then by the solver. A draw is a deal of each difficulty with nothing prepared.
rating   How well the rating tells the deals of catalogue.txt from others among 1 to 32,000.
plans    Hints on 100 fresh deals, and after six moves of each of fallible-games.tsv.
turning  The turning points of those games. Both are judged by players that are not the coach's.
wins     How many of the wins in catalogue.txt get a turning point.
"""

import random
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial, reduce
from pathlib import Path
from statistics import mean, median

from freecell.coach.coach import Coach
from freecell.coach.deal_analysis import analyse_deal
from freecell.coach.deal_supply import DealSupply
from freecell.coach.lines import after_turn
from freecell.coach.plans import SHOWN_PLANS, Planner
from freecell.coach.questions import answer, run_now
from freecell.coach.review import Review, find_turning_points, review
from freecell.coach.worker import Priority, Worker
from freecell.notation import read_board, read_games
from freecell.play.difficulty import Difficulty
from freecell.play.game import Game
from freecell.rules import STANDARD, Position, deal, legal_moves, take_turn
from freecell.rules.autoplay import split_into_turns
from freecell.solver import Verdict, engine_name, solve
from freecell.solver.ladder import Level
from freecell.solver.playouts import tally, weigh
from freecell.solver.weights import QUICK, Player

DATA = Path(__file__).parents[2] / "shared" / "data"
REVIEWED_MOVES = 100
ORDINARY_DEALS = 400
# Both think about every move, and have their noise set to win about half of all deals.
PLAIN_WEIGHTS = weigh(
    card=10, bottom=50, blocker=30, built_blocker=10, pinned=30, cell=45, no_room=30, next_depth=8
)
JUDGES = {
    "plain weights": Player(PLAIN_WEIGHTS, look_ahead=2, breadth=30, noise=8),
    "solver's weights": Player(QUICK[1], look_ahead=2, breadth=30, noise=70),
}
JUDGE_SEEDS = range(1_000_000, 1_000_040)


def seconds_until(ready: Callable[[], object]) -> float:
    started = time.perf_counter()
    while not ready():
        time.sleep(0.001)
    return time.perf_counter() - started


def show(name: str, times: list[float], target: float | None = None) -> None:
    times = sorted(times)
    figures = {"median": median(times), "95%": times[len(times) * 95 // 100], "worst": times[-1]}
    line = "  ".join(f"{label} {seconds * 1000:7.1f} ms" for label, seconds in figures.items())
    if target:
        line += (
            f"  {sum(seconds <= target for seconds in times) / len(times):.1%} within {target} s"
        )
    print(f"{name:<26}{line}")


def long_game(number: int) -> Game:
    game, chooser = Game.from_deal(number), random.Random(number)
    while True:
        ending = split_into_turns(game.position, solve(game.position).moves or (), game.rules)
        if game.cursor + len(ending) >= REVIEWED_MOVES:
            game.restore([*game.turns, *ending])
            return game
        move = chooser.choice(list(legal_moves(game.position)))
        if solve(take_turn(game.position, move)[1]).verdict is Verdict.WINNABLE:
            game.play(move)


def time_review(game: Game, worker: Worker, level: Level) -> tuple[float, float]:
    running = Review(Planner(game.rules, level), game.start, game.turns, worker)
    first = seconds_until(lambda: running.findings.verdicts[0])
    return first, first + seconds_until(lambda: running.findings.is_complete)


def longest_hold(game: Game) -> float:
    """The most CPU time that a review spends in Python between two questions."""
    work, reply, longest = review(Planner(game.rules), game.start, game.turns), None, 0.0
    with suppress(StopIteration):
        while True:
            started = time.thread_time()
            question = work.send(reply)
            longest = max(longest, time.thread_time() - started)
            reply = answer(question)
    return longest


def time_coach(boards: list[Position], worker: Worker) -> None:
    for name, question, target in (("verdict", Coach.verdict, 0.1), ("hint", Coach.hint, 0.3)):
        coaches = (Coach(Game(board), worker) for board in boards)
        show(name, [seconds_until(partial(question, coach)) for coach in coaches], target)


def time_board(boards: list[Position], worker: Worker, level: Level) -> None:
    times = []
    for board in boards:
        planner, times = Planner(STANDARD, level), [*times, []]
        for work in (
            planner.verdict(board),
            planner.chances.estimate(board),
            planner.outlook(board, SHOWN_PLANS),
        ):
            job = worker.submit(work, Priority.PLAYER)
            times[-1].append(seconds_until(partial(getattr, job, "is_done")))
    show(f"board, verdict, {level}", [sum(each[:2]) for each in times], 0.1)
    show(f"board, plans, {level}", [sum(each) for each in times], 0.5)


def time_draw(difficulty: Difficulty, seed: int) -> float:
    with closing(Worker()) as worker:
        supply = DealSupply(worker, random.Random(seed))
        return seconds_until(partial(supply.take, STANDARD, difficulty))


def table_rows(path: Path) -> list[list[str]]:
    return [row.split("\t") for row in path.read_text("utf-8").splitlines()[1:]]


def measure_speed(data: Path) -> None:
    boards = [read_board(row[1]) for row in table_rows(data / "positions.tsv")]
    games = [long_game(number) for number in range(1, 6)]
    for number, _, moves in table_rows(data / "fallible-games.tsv")[:15]:
        games.append(Game.from_deal(int(number)))
        games[-1].restore(next(read_games(f"#{number} {moves}")).turns)
    with closing(Worker()) as worker:
        time_coach([*boards[::3], *map(deal, range(1, 51))], worker)
        for level in (Level.STANDARD, Level.EXPERT):
            time_board([*boards[::12], *map(deal, range(1, 21))], worker, level)
            reviews = [time_review(game, worker, level) for game in games]
            show(f"review, first, {level}", [first for first, _ in reviews])
            show(f"review, all, {level}", [whole for _, whole in reviews], 3.0)
    show("review, Python at once", [longest_hold(game) for game in games])
    for difficulty in Difficulty:
        show(f"draw, {difficulty}", [time_draw(difficulty, seed) for seed in range(10)])


def area_under_curve(high: Sequence[float], low: Sequence[float]) -> float:
    """How often one of the first is above one of the second. A tie counts half."""
    return sum((a > b) + (a == b) / 2 for a in high for b in low) / (len(high) * len(low))


def measure_rating(data: Path) -> None:
    published = {game.deal for game in read_games((data / "catalogue.txt").read_text("utf-8"))}
    others = random.Random(0).sample(sorted(set(range(1, 32_001)) - published), ORDINARY_DEALS)
    facts, times = {}, []
    for number in (*published, *others):
        started = time.process_time()
        facts[number] = run_now(analyse_deal(number, STANDARD))
        times.append(time.process_time() - started)
    show("rating and par, CPU", times, 0.3)
    for name, hardness in (
        ("rating", lambda each: each.rating),
        ("chances alone", lambda each: -each.chances),
        ("fewest cells alone", lambda each: 5 if each.unwinnable else each.cells_needed),
    ):
        groups = ([hardness(facts[number]) for number in group] for group in (published, others))
        print(f"AUC, {name:<19}{area_under_curve(*groups):.3f}")
    words = Counter(Difficulty.from_rating(facts[number].rating) for number in others)
    print("ordinary deals:", ", ".join(f"{words[w] / len(others):.0%} {w}" for w in Difficulty))
    print(f"their chances: {mean(facts[number].chances for number in others):.0%} on average")


def measure_plans(data: Path) -> None:
    starts = [deal(number) for number in range(900_001, 900_101)]
    for number, _, moves in table_rows(data / "fallible-games.tsv"):
        (game,) = read_games(f"#{number} {moves}")
        starts.append(reduce(after_turn, game.turns[:6], game.start))
    plans = [plan for start in starts if (plan := run_now(Planner(STANDARD).plan(start)))]
    for name, judge in JUDGES.items():
        before, after = (
            win_rate(judge, [p.line[0].before for p in plans]),
            win_rate(judge, [p.end for p in plans]),
        )
        print(f"{name}: wins {before:.1%} before a hint, and {after:.1%} after it")
    print(f"{len(plans)} plans of {mean(len(plan.line) for plan in plans):.1f} moves on average")


def measure_turning_points(data: Path) -> None:
    places, themes, same, agreed = [], Counter(), 0, 0
    for number, losing_move, moves in table_rows(data / "fallible-games.tsv"):
        (game,) = read_games(f"#{number} {moves}")
        _, turning, losing = run_now(
            find_turning_points(Planner(game.rules), game.start, game.turns)
        )
        places.append((turning.position, turning.stretch[0].after, turning.plan.end))
        themes[turning.reason.theme] += 1
        same += turning.cursor == losing.cursor
        agreed += game.move_numbers[losing.cursor] == int(losing_move)
    print(f"{len(places)} games: {agreed} losing moves agree, and {same} are the turning point")
    for name, judge in JUDGES.items():
        before, after, better = (win_rate(judge, each) for each in zip(*places, strict=True))
        print(
            f"{name}: wins {before:.1%} before the turning point, {after:.1%} after it, "
            f"and {better:.1%} after the better plan"
        )
    print("themes:", ", ".join(f"{name} {count}" for name, count in themes.most_common()))


def measure_wins(data: Path) -> None:
    games = [*read_games((data / "catalogue.txt").read_text("utf-8"))]
    found = (run_now(find_turning_points(Planner(e.rules), e.start, e.turns)) for e in games)
    marked = sum(bool(each.turning_point) for each in found)
    print(f"{marked} of {len(games)} published wins get a turning point")


def win_rate(judge: Player, positions: Sequence[Position]) -> float:
    wins = sum(tally(position, STANDARD, JUDGE_SEEDS, judge).wins for position in positions)
    return wins / (len(positions) * len(JUDGE_SEEDS))


def main() -> None:
    parts = {"speed": measure_speed, "rating": measure_rating, "plans": measure_plans}
    parts |= {"turning": measure_turning_points, "wins": measure_wins}
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), help="all, if none is named")
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of reference data")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"there is no part named {min(unknown)}")
    print(f"{engine_name()} engine")
    for name in arguments.parts or parts:
        if name == "speed" or engine_name() == "kernel":
            parts[name](arguments.data)
        else:
            print(f"{name}: chances need the kernel")


if __name__ == "__main__":
    main()
