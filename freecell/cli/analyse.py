"""`freecell analyse`."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from freecell.cli.arguments import add_level_flag, add_rule_flags
from freecell.cli.hint import NO_PLAN, written
from freecell.cli.solve import add_targets, each_origin
from freecell.coach.briefing import briefing
from freecell.coach.options import weigh_moves
from freecell.coach.plans import SHOWN_PLANS, Planner
from freecell.coach.questions import run_now
from freecell.languages.formats import percent
from freecell.notation import write_move
from freecell.rules import Position, deal, legal_moves
from freecell.solver import Verdict


def add_arguments(parser: ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each")
    add_level_flag(parser)
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    for name, origin, rules in each_origin(arguments):
        position = deal(origin, rules) if isinstance(origin, int) else origin
        found = {"target": name} | _analysis(Planner(rules, arguments.level), position)
        print(json.dumps(found) if arguments.json else _as_text(found), flush=True)
    return 0


def _analysis(planner: Planner, position: Position) -> dict[str, Any]:
    verdict, plans = run_now(planner.outlook(position, SHOWN_PLANS))
    moves = legal_moves(position, planner.rules)
    options = run_now(weigh_moves(planner, position, moves, distinct=True))
    options.sort(key=lambda each: (each.verdict is not Verdict.WINNABLE, -(each.chances or 0)))
    return {
        "verdict": verdict,
        "chances": run_now(planner.chances.estimate(position)),
        "level": planner.level,
        "plans": [
            {
                "moves": written(plan.line),
                "chances": plan.chances,
                "goal": plan.goal.sentence,
                "why": plan.why,
                "goal_code": plan.goal.text,
            }
            for plan in plans
        ],
        "moves": [each._asdict() | {"move": write_move(position, each.move)} for each in options],
        "briefing": [point.text for point in run_now(briefing(planner, position))],
    }


def _as_text(found: dict[str, Any]) -> str:
    if not found["plans"]:
        return f"{found['target']}: {NO_PLAN[found['verdict']]}"
    lines = [f"{found['target']}: winnable, chances {percent(found['chances'])}"]
    lines += [f"  {point}" for point in found["briefing"]]
    for number, plan in enumerate(found["plans"], 1):
        lines.append(f"Plan {number}, {percent(plan['chances'])}: {plan['goal']} {plan['why']}")
        lines.append(f"  {plan['moves']}")
    words = {Verdict.UNWINNABLE: "loses", Verdict.UNKNOWN: "unknown"}
    fates = (
        f"{e['move']} {words.get(e['verdict']) or percent(e['chances'])}" for e in found["moves"]
    )
    return "\n".join([*lines, f"Moves: {', '.join(fates)}"])
