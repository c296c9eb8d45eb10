"""`freecell review`."""

from argparse import ArgumentParser, Namespace
from functools import partial

from freecell.cli.arguments import add_level_flag
from freecell.cli.game_files import GameReport, add_file_arguments, replay_report, report_games
from freecell.cli.hint import written
from freecell.coach.moments import Moment
from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.coach.review import find_turning_points
from freecell.coach.sentences import describe
from freecell.coach.verdicts import Boundary
from freecell.notation import GameRecord, Outcome, write_move
from freecell.solver.ladder import Level

# For `better_move`, which begins a short win whatever its chances.
_BETTER_MOVE_POSITIONS = 60_000
_TURNING_KEYS = (
    *("turning_point", "turning_turn", "chances_before", "chances_after", "theme", "explanation"),
    *("turning_better_move", "better_plan", "better_chances"),
)


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)
    add_level_flag(parser)


def run(arguments: Namespace) -> int:
    return report_games(arguments, partial(_report, arguments.level, arguments.json))


def _report(level: Level, is_json: bool, game: GameRecord) -> GameReport:
    if game.result is Outcome.WON and not is_json:
        return replay_report(game)  # The text says nothing more of a win.
    planner = Planner(game.rules, level)
    boundary, turning, losing = run_now(find_turning_points(planner, game.start, game.turns))
    better_move, finding = None, _without_losing_move(game, boundary)
    if losing:
        position = losing.position
        win = run_now(planner.verdicts.steady_answer(position, _BETTER_MOVE_POSITIONS)).moves
        better = win[0] if win else losing.plan.turns[0].move
        better_move = write_move(position, better)
        finding = (
            f"Move {_numbered(game, losing)} lost it: {describe(position, losing.played.move)}. "
            f"{better_move} still wins: {describe(position, better)}"
        )
    sentence, fields = replay_report(game)
    fields |= {
        "losing_move": losing and game.move_numbers[losing.cursor],
        "losing_turn": losing and losing.cursor + 1,
        "better_move": better_move,
        "start_verdict": boundary.verdict(0),
        "verdict": boundary.verdict(len(game.turns)),
        **_turning_fields(game, turning),
    }
    turn = f". {_turning_sentence(game, turning)}" if turning else ""
    return GameReport(f"{sentence}. {finding}{turn}", fields)


def _numbered(game: GameRecord, moment: Moment) -> str:
    """The window counts the player's own moves, and a file may have the automatic ones too."""
    number, turn = game.move_numbers[moment.cursor], moment.cursor + 1
    return f"{number} ({game.words[number - 1]}{f', move {turn} in the window' * (turn != number)})"


def _turning_fields(game: GameRecord, turning: Moment | None) -> dict[str, object]:
    if turning is None:
        return dict.fromkeys(_TURNING_KEYS)
    values = (
        *(game.move_numbers[turning.cursor], turning.cursor + 1),
        *(turning.chances_before, turning.chances_after),
        *(turning.reason.theme, _explanation(turning)),
        write_move(turning.position, turning.plan.turns[0].move),
        *(written(turning.plan.line), turning.plan.chances),
    )
    return dict(zip(_TURNING_KEYS, values, strict=True))


def _turning_sentence(game: GameRecord, turning: Moment) -> str:
    fall, before = "chances need the compiled solver", turning.chances_before
    if before is not None and not turning.plan.chances:
        fall = "even before it, a simulated player hardly ever wins"
    elif before is not None:
        fall = (
            f"a simulated player's chances went from {before:.0%} to {turning.chances_after:.0%}, "
            f"where a plan reaches {turning.plan.chances:.0%}"
        )
    return (
        f"The turning point was move {_numbered(game, turning)}: {fall}. "
        f"{_explanation(turning)} The coach would play {written(turning.plan.line)}"
    )


def _explanation(moment: Moment) -> str:
    plan = moment.plan
    return f"{moment.reason.text} The plan: {plan.goal.sentence} {plan.why}".strip()


def _without_losing_move(game: GameRecord, boundary: Boundary) -> str:
    last_winnable, first_lost = boundary
    if last_winnable == len(game.turns):
        return "It can still be won"
    if first_lost == 0:
        return "It could not be won from the start"
    written = [*(number - 1 for number in game.move_numbers), len(game.steps)]
    known = [
        f"{state} {f'after move {written[cursor]}' if cursor else 'at the start'}"
        for state, cursor in (("winnable", last_winnable), ("lost", first_lost))
        if cursor is not None
    ]
    return f"It was {' and '.join(known)}; the rest is unknown" if known else "No verdict was found"
