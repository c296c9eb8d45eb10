"""From a stored game to its diagnosis. A lost game takes about a second."""

from collections.abc import Iterable

from freecell.history.records import Diagnosis, Record
from freecell.notation.moves import write_turns
from freecell.rules import Rules
from freecell.solver.playouts import can_play_out
from freecell.training.mistakes import drill_from, find_mistakes, habit_of
from freecell.training.puzzles import one_line, write_puzzle


def diagnose_all(records: Iterable[Record]) -> list[Diagnosis]:
    return list(map(diagnose, records))


def diagnose(record: Record) -> Diagnosis:
    nothing = Diagnosis(record.id, can_play_out())
    try:
        game = record.to_game()
    except ValueError:
        return nothing
    # With the standard group moves, which allow whatever the others do.
    rules = Rules.from_key(record.rules_key)
    moments = find_mistakes(game.start, rules, game.lines())
    if not moments:
        return nothing
    turning = moments[0]
    by_cost = sorted(moments, key=lambda each: each.chances_before is None)
    puzzle = drill_from(by_cost, rules, record.deal) if can_play_out() else None
    return nothing._replace(
        cursor=turning.cursor,
        theme=habit_of(turning, rules),
        cards_home=sum(turning.position.foundations),
        board=one_line(turning.position),
        played=write_turns(turning.position, [step.turn for step in turning.stretch]),
        better=write_turns(turning.position, turning.plan.turns),
        puzzle=write_puzzle(puzzle) if puzzle else None,
    )
