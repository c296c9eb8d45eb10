"""`freecell review`."""

from argparse import ArgumentParser, Namespace

from freecell.cli.game_files import GameReport, add_file_arguments, replay_report, report_games
from freecell.coach.analyser import MoveAnalyser
from freecell.coach.moments import Moment
from freecell.coach.questions import run_now
from freecell.coach.review import find_turning_points
from freecell.coach.routes import after_turn
from freecell.coach.sentences import describe
from freecell.coach.verdicts import Boundary
from freecell.notation import GameRecord, Outcome, write_move

# For `better_move`, which begins a short win whatever its chances.
_BETTER_MOVE_POSITIONS = 60_000
_TURNING_KEYS = (
    *("turning_point", "chances_before", "chances_after"),
    *("theme", "explanation", "turning_better_move"),
)


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser)


def run(arguments: Namespace) -> int:
    return report_games(arguments, _report if arguments.json else _text_report)


def _text_report(game: GameRecord) -> GameReport:
    """The text says nothing more of a win, so that is not worth a review."""
    return replay_report(game) if game.result is Outcome.WON else _report(game)


def _report(game: GameRecord) -> GameReport:
    analyser = MoveAnalyser(game.rules)
    boundary, turning, losing = run_now(find_turning_points(analyser, game.start, game.turns))
    losing_move = better_move = None
    finding = _without_losing_move(game, boundary)
    if losing:
        losing_move, position = game.move_numbers[losing.cursor], losing.position
        better = run_now(analyser.win(position, _BETTER_MOVE_POSITIONS))[0].move
        better_move = write_move(position, better)
        finding = (
            f"Move {losing_move} ({game.words[losing_move - 1]}) lost it: "
            f"{describe(position, losing.played.move)}. "
            f"{better_move} still wins: {describe(position, better)}"
        )
    sentence, fields = replay_report(game)
    fields |= {
        "losing_move": losing_move,
        "better_move": better_move,
        "start_verdict": boundary.verdict(0),
        "verdict": boundary.verdict(len(game.turns)),
        **_turning_fields(game, turning),
    }
    turn = f". {_turning_sentence(game, turning)}" if turning else ""
    return GameReport(f"{sentence}. {finding}{turn}", fields)


def _turning_fields(game: GameRecord, turning: Moment | None) -> dict[str, object]:
    if turning is None:
        return dict.fromkeys(_TURNING_KEYS)
    values = (
        game.move_numbers[turning.cursor],
        turning.chances_before,
        turning.chances_after,
        turning.reason.theme,
        _explanation(turning),
        write_move(turning.position, turning.line[0].move),
    )
    return dict(zip(_TURNING_KEYS, values, strict=True))


def _turning_sentence(game: GameRecord, turning: Moment) -> str:
    number = game.move_numbers[turning.cursor]
    fall = "chances need the compiled solver"
    if turning.chances_before is not None and turning.chances_before < 0.005:
        fall = "even before it, a simulated player hardly ever wins"
    elif turning.chances_before is not None and turning.chances_after is not None:
        fall = (
            f"a simulated player's chances went from {turning.chances_before:.0%} "
            f"to {turning.chances_after:.0%}"
        )
    better = write_move(turning.position, turning.line[0].move)
    return (
        f"The turning point was move {number} ({game.words[number - 1]}): {fall}. "
        f"{_explanation(turning)} The coach would play {better}"
    )


def _explanation(moment: Moment) -> str:
    """A reason with no theme speaks of a line, which a window shows and a text must write."""
    if moment.reason.theme or not moment.run_out:
        return moment.reason.text
    position, words = after_turn(moment.position, moment.played), []
    for move in (move for turn in moment.run_out for move in turn.moves):
        words.append(write_move(position, move))
        position = position.after(move)
    return f"{moment.reason.text} It goes {' '.join(words)}."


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
