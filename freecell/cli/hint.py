"""`freecell hint`."""

import json
from argparse import ArgumentParser, Namespace

from freecell.cli.arguments import add_rule_flags
from freecell.cli.solve import add_targets, each_origin
from freecell.coach.lines import steps_along
from freecell.coach.plans import Outlook, Planner
from freecell.coach.questions import run_now
from freecell.notation import write_moves
from freecell.rules import Position, deal
from freecell.solver import Verdict

_NO_PLAN = {
    Verdict.WINNABLE: "The game is won.",
    Verdict.UNWINNABLE: "This position cannot be won.",
    Verdict.UNKNOWN: "No win was found in the time allowed, but there may be one.",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each plan")
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    write = _as_json if arguments.json else _as_text
    for name, origin, rules in each_origin(arguments):
        position = deal(origin, rules) if isinstance(origin, int) else origin
        print(write(name, position, run_now(Planner(rules).outlook(position))), flush=True)
    return 0


def _written_turns(position: Position, outlook: Outlook) -> list[str]:
    turns = outlook.plan.turns if outlook.plan else ()
    return [write_moves(step.before, step.turn.moves) for step in steps_along(position, turns)]


def _as_text(name: str, position: Position, outlook: Outlook) -> str:
    verdict, plan = outlook
    if plan is None:
        return f"{name}: {_NO_PLAN[verdict]}"
    steps = enumerate(zip(plan.sentences, _written_turns(position, outlook), strict=True), 1)
    lines = [f"  {number}. {sentence} ({moves})" for number, (sentence, moves) in steps]
    return "\n".join([f"{name}: {plan.goal.sentence} {plan.why or ''}".rstrip(), *lines])


def _as_json(name: str, position: Position, outlook: Outlook) -> str:
    verdict, plan = outlook
    moves = " ".join(_written_turns(position, outlook))
    fields = {
        "target": name,
        "verdict": verdict,
        "goal": plan and plan.goal.sentence,
        "moves": moves if verdict is Verdict.WINNABLE else None,
        "goal_code": plan and plan.goal.text,
        "why": plan and plan.why,
        "steps": plan and plan.sentences,
    }
    return json.dumps(fields)
