"""`freecell hint`."""

import json
from argparse import ArgumentParser, Namespace

from freecell.cli.arguments import add_level_flag, add_rule_flags
from freecell.cli.solve import add_targets, each_origin
from freecell.coach.lines import Line
from freecell.coach.plans import Outlook, Planner
from freecell.coach.questions import run_now
from freecell.notation import write_moves
from freecell.rules import deal
from freecell.solver import Verdict

NO_PLAN = {
    Verdict.WINNABLE: "The game is won.",
    Verdict.UNWINNABLE: "This position cannot be won.",
    Verdict.UNKNOWN: "No win was found in the time allowed, but there may be one.",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each plan")
    add_level_flag(parser)
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    write = _as_json if arguments.json else _as_text
    for name, origin, rules in each_origin(arguments):
        position = deal(origin, rules) if isinstance(origin, int) else origin
        print(write(name, run_now(Planner(rules, arguments.level).outlook(position))), flush=True)
    return 0


def written(line: Line) -> str:
    return " ".join(write_moves(step.before, step.turn.moves) for step in line)


def _as_text(name: str, outlook: Outlook) -> str:
    if not outlook.plans:
        return f"{name}: {NO_PLAN[outlook.verdict]}"
    plan = outlook.plans[0]
    steps = enumerate(zip(plan.sentences, plan.line, strict=True), 1)
    lines = [f"  {number}. {sentence} ({written((step,))})" for number, (sentence, step) in steps]
    return "\n".join([f"{name}: {plan.goal.sentence} {plan.why}".rstrip(), *lines])


def _as_json(name: str, outlook: Outlook) -> str:
    verdict, plan = outlook.verdict, next(iter(outlook.plans), None)
    fields = {
        "target": name,
        "verdict": verdict,
        "goal": plan and plan.goal.sentence,
        "moves": written(plan.line if plan else ()) if verdict is Verdict.WINNABLE else None,
        "goal_code": plan and plan.goal.text,
        "why": plan and (plan.why or None),
        "steps": plan and plan.sentences,
        "chances": plan and plan.chances,
    }
    return json.dumps(fields)
