"""`freecell rate`."""

import json
from argparse import ArgumentParser, Namespace

from freecell.cli.arguments import add_rule_flags
from freecell.cli.solve import add_targets, each_origin
from freecell.coach.deal_analysis import DealAnalysis, analyse_deal
from freecell.coach.questions import run_now
from freecell.languages.wording import counted
from freecell.play.difficulty import describe_rating
from freecell.rules import Position, Rules
from freecell.solver import Verdict


def add_arguments(parser: ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each result")
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    for name, origin, rules in each_origin(arguments):
        _rate(name, origin, rules, as_json=arguments.json)
    return 0


def _rate(name: str, origin: int | Position, rules: Rules, *, as_json: bool) -> None:
    facts = run_now(analyse_deal(origin, rules))
    fields = {
        "target": name,
        "verdict": facts.verdict,
        "chances": facts.chances,
        "fewest_cells": facts.fewest_cells,
        "rating": facts.rating,
        "par": facts.par,
    }
    title = f"#{name}" if isinstance(origin, int) else name
    print(json.dumps(fields) if as_json else f"{title}: {_summary(facts)}", flush=True)


def _summary(facts: DealAnalysis) -> str:
    if facts.unwinnable:
        return "It cannot be won"
    parts = [describe_rating(facts.rating)] if facts.rating else []
    if facts.verdict is Verdict.UNKNOWN:
        parts.append("No win was found, but there may be one")
    if facts.chances is None:
        parts.append("Chances need the compiled solver")
    else:
        parts.append(f"A simulated player wins {facts.chances:.0%} of its games")
    if facts.fewest_cells is not None:
        parts.append(f"It needs {counted(facts.fewest_cells, 'free cell')}")
    if facts.par is not None:
        parts.append(f"Par is {facts.par}")
    return ". ".join(parts)
