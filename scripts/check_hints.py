"""Play deals by plans alone, through the game's own code, and report any that go wrong.

python scripts/check_hints.py [LAST_DEAL] [--autoplay MODE] [--afresh] [rule flags]
"""

import sys
import time
from argparse import ArgumentParser
from collections import Counter
from statistics import mean, median

from freecell.cli.arguments import add_rule_flags, rules_from
from freecell.coach.lines import better_than_parking, steps_along
from freecell.coach.plans import Plan, Planner
from freecell.coach.questions import run_now
from freecell.play.game import Game, Result
from freecell.rules import Autoplay
from freecell.rules.position import shape
from freecell.solver import Verdict

_PROMPT_SECONDS = 0.15


class Tally:
    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.goals: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.reasons = self.parkings = 0

    def add(self, game: Game, plan: Plan, seconds: float) -> None:
        self.seconds.append(seconds)
        self.goals[plan.goal.id] += 1
        self.lengths[min(len(plan.turns), 7)] += 1
        self.reasons += plan.why is not None
        line = steps_along(game.position, plan.turns)
        self.parkings += any(better_than_parking(x.before, x.card_move, game.rules) for x in line)

    def show(self) -> None:
        count = len(self.seconds)
        slow = sum(seconds > _PROMPT_SECONDS for seconds in self.seconds)
        print(
            f"{count} plans; CPU time: median {1000 * median(self.seconds):.0f} ms, "
            f"worst {1000 * max(self.seconds):.0f} ms, {slow} over {_PROMPT_SECONDS} s"
        )
        print("goals:", ", ".join(f"{k} {n / count:.0%}" for k, n in self.goals.most_common()))
        lengths = sorted(self.lengths.items())
        print("moves (7 or more as 7):", ", ".join(f"{k}: {n / count:.0%}" for k, n in lengths))
        print(f"{self.reasons / count:.0%} say why")
        print(f"{self.parkings / count:.1%} park a card that could go home or be built")


def follow_plans(game: Game, autoplay: Autoplay, tally: Tally, *, afresh: bool) -> str:
    """`won`, `unwinnable` for a deal that is so from the start, or what went wrong."""
    planner, seen = Planner(game.rules), {shape(game.position)}
    while game.result is not Result.WON:
        planner = Planner(game.rules) if afresh else planner
        began = time.process_time()
        verdict, plan = run_now(planner.outlook(game.position, autoplay))
        if plan is None:
            is_proven = verdict is Verdict.UNWINNABLE and not game.turns
            return "unwinnable" if is_proven else f"no plan after {game.cursor} moves"
        tally.add(game, plan, time.process_time() - began)
        for turn in plan.turns:
            if plan.goal.is_reached(game.position):
                return f"the goal {plan.goal.text} was true too soon, after {game.cursor} moves"
            game.play_turn(planner.turn_for(game.position, turn.move, autoplay))
            if game.result is Result.WON:
                break
            if shape(game.position) in seen:
                return f"a position came back after {game.cursor} moves"
            seen.add(shape(game.position))
        if not plan.goal.is_reached(game.position):
            return f"the goal {plan.goal.text} was false after {game.cursor} moves"
    return "won"


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("last_deal", type=int, nargs="?", default=1000)
    parser.add_argument("--autoplay", type=Autoplay, help="without it, the three modes take turns")
    parser.add_argument(
        "--afresh", action="store_true", help="forget the line after each plan, as the command does"
    )
    add_rule_flags(parser)
    arguments = parser.parse_args()
    wins, failures, tally = [], 0, Tally()
    for number in range(1, arguments.last_deal + 1):
        game = Game.from_deal(number, rules_from(arguments))
        autoplay = arguments.autoplay or list(Autoplay)[number % 3]
        outcome = follow_plans(game, autoplay, tally, afresh=arguments.afresh)
        if outcome == "won":
            wins.append(game.move_count)
        elif outcome != "unwinnable":
            failures += 1
            print(f"#{number}: {outcome}")
    print(f"{len(wins)} won, in {mean(wins or [0]):.1f} moves on average; {failures} failed")
    if tally.seconds:
        tally.show()
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
