"""Ways in which a lost position runs out, to show a player why it is lost."""

from freecell.coach.questions import Sample, SolverWork
from freecell.coach.reasons import Change, Reason
from freecell.languages.wording import tr, trn
from freecell.rules import Position, Rules, Turn, dead_end, legal_moves, take_turn
from freecell.rules.autoplay import split_into_turns
from freecell.rules.position import shape
from freecell.solver.playouts import Tally

_SEEDS = range(32)
_LONGEST_WALK = 30


def run_out(position: Position, rules: Rules) -> SolverWork[tuple[Turn, ...]]:
    """To a position with no new move. It is empty if none was found."""
    reply = yield Sample(position, rules, _SEEDS)
    if isinstance(reply, Tally) and reply.dead_end is not None:
        return tuple(split_into_turns(position, reply.dead_end, rules))
    # Without the simulated player: keep the most room, until no move leads anywhere new.
    seen, turns = {shape(position)}, list[Turn]()
    while len(turns) < _LONGEST_WALK and not position.is_won:
        reached = {
            move: after
            for move in legal_moves(position, rules)
            if shape(after := position.after(move)) not in seen
        }
        if not reached:
            return tuple(turns)
        move = max(reached, key=lambda each: _room(reached[each]))
        turn, position = take_turn(position, move, rules)
        seen.add(shape(position))
        turns.append(turn)
    return ()


def _room(position: Position) -> tuple[int, int]:
    return position.empty_cells + position.empty_columns, sum(position.foundations)


def without_theme(played: Change, line: tuple[Turn, ...]) -> Reason:
    """For a losing move, and how the game runs out after it."""
    text = tr("No line wins after this.")
    if dead_end(played.after, played.rules):
        text = tr("After this, no move leads anywhere new.")
    elif line:
        text = trn(
            "No line wins after this. One try runs out after {count} move.",
            "No line wins after this. One try runs out after {count} moves.",
            len(line),
        )
    return Reason(None, tr("How the game runs out"), text, (played.card,))
