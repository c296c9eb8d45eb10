"""Play deals by plans alone, through the game's own code, and report any that go wrong.

python scripts/check_hints.py [LAST_DEAL] [--autoplay MODE] [--afresh] [rule flags]
"""

import sys
import time
from argparse import ArgumentParser
from collections import Counter
from statistics import mean, median

from freecell.cli.arguments import add_rule_flags, rules_from
from freecell.coach.coach import Coach
from freecell.coach.plans import Plan
from freecell.coach.worker import Worker
from freecell.play.game import Game, Result
from freecell.rules import Autoplay
from freecell.rules.position import shape
from freecell.solver import Verdict

_PROMPT_SECONDS = 0.3


_WORKER = Worker()


class Tally:
    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.goals: Counter[str] = Counter()
        self.lengths: Counter[int] = Counter()
        self.plain = 0

    def add(self, plan: Plan, seconds: float) -> None:
        self.seconds.append(seconds)
        self.goals[plan.goal.id] += 1
        self.lengths[len(plan.turns)] += 1
        self.plain += plan.payoff.is_plain

    def show(self) -> None:
        count = len(self.seconds)
        slow = sum(seconds > _PROMPT_SECONDS for seconds in self.seconds)
        print(
            f"{count} plans: median {1000 * median(self.seconds):.0f} ms, "
            f"worst {1000 * max(self.seconds):.0f} ms, {slow} over {_PROMPT_SECONDS} s"
        )
        print("goals:", ", ".join(f"{k} {n / count:.0%}" for k, n in self.goals.most_common()))
        lengths = sorted(self.lengths.items())
        print("moves:", ", ".join(f"{k}: {n / count:.0%}" for k, n in lengths))
        print(f"{self.plain / count:.0%} gain room or dig out a card")


def follow_plans(game: Game, autoplay: Autoplay, tally: Tally, *, afresh: bool) -> str:
    """`won`, `unwinnable` for a deal that is so from the start, or what went wrong."""
    coach, seen = Coach(game, _WORKER), {shape(game.position)}
    while game.result is not Result.WON:
        coach = Coach(game, _WORKER) if afresh else coach
        began = time.perf_counter()
        while (outlook := coach.hint(autoplay)) is None:
            time.sleep(0.002)
        if not outlook.plans:
            is_proven = outlook.verdict is Verdict.UNWINNABLE and not game.turns
            return "unwinnable" if is_proven else f"no plan after {game.cursor} moves"
        tally.add(plan := outlook.plans[0], time.perf_counter() - began)
        if plan.goal.is_reached(game.position):
            return f"the goal {plan.goal.text} was true already, after {game.cursor} moves"
        for turn in plan.turns:
            game.play_turn(coach.turn_for(turn.move, autoplay))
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
        "--afresh", action="store_true", help="forget all after each plan, as the command does"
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
