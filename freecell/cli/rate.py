"""`freecell rate`."""

import json
from argparse import ArgumentParser, Namespace

from freecell.cli.arguments import add_level_flag, add_rule_flags
from freecell.cli.solve import add_targets, each_origin
from freecell.coach.chances import Chances
from freecell.coach.deal_analysis import DealAnalysis, analyse_deal
from freecell.coach.questions import run_now
from freecell.languages.wording import counted
from freecell.play.difficulty import describe_rating
from freecell.rules import Position, Rules, deal
from freecell.solver import Verdict
from freecell.solver.ladder import Level


def add_arguments(parser: ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each result")
    add_level_flag(parser)
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    for name, origin, rules in each_origin(arguments):
        _rate(name, origin, rules, arguments.level, as_json=arguments.json)
    return 0


def _rate(name: str, origin: int | Position, rules: Rules, level: Level, *, as_json: bool) -> None:
    analysis = run_now(analyse_deal(origin, rules))
    if level is not Level.STANDARD:
        start = deal(origin, rules) if isinstance(origin, int) else origin
        analysis = analysis._replace(chances=run_now(Chances(rules, level).estimate(start)))
    fields = {
        "target": name,
        "verdict": analysis.verdict,
        "chances": analysis.chances,
        "fewest_cells": analysis.fewest_cells,
        "rating": analysis.rating,
        "par": analysis.par,
    }
    title = f"#{name}" if isinstance(origin, int) else name
    print(json.dumps(fields) if as_json else f"{title}: {_summary(analysis)}", flush=True)


def _summary(analysis: DealAnalysis) -> str:
    if analysis.unwinnable:
        return "It cannot be won"
    parts = [describe_rating(analysis.rating)] if analysis.rating else []
    if analysis.verdict is Verdict.UNKNOWN:
        parts.append("No win was found, but there may be one")
    if analysis.chances is None:
        parts.append("Chances need the compiled solver")
    else:
        parts.append(f"A simulated player wins {analysis.chances:.0%} of its games")
    if analysis.fewest_cells is not None:
        parts.append(f"It needs {counted(analysis.fewest_cells, 'free cell')}")
    if analysis.par is not None:
        parts.append(f"Par is {analysis.par}")
    return ". ".join(parts)
