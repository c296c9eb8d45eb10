"""Weighs single moves. One analyser serves every line of a game, and remembers what it learns."""

from typing import NamedTuple

from freecell.coach.chances import NOISE, Chances
from freecell.coach.goals import is_home
from freecell.coach.questions import Sample, SolverWork
from freecell.coach.reasons import Change, Reason
from freecell.coach.routes import after_turn
from freecell.coach.themes import explain
from freecell.coach.verdicts import Verdicts
from freecell.languages.wording import tr, trn
from freecell.rules import Move, Position, Rules, Turn, dead_end, legal_moves, take_turn
from freecell.rules.autoplay import split_into_turns
from freecell.rules.position import shape
from freecell.solver import Verdict
from freecell.solver.playouts import Tally

_LINE_POSITIONS = 10_000
_FINALISTS = 3
_RUN_OUT_SEEDS = range(32)
_LONGEST_WALK = 30


class BetterMove(NamedTuple):
    """A win that begins with a better move, and the other moves that are about as good."""

    line: tuple[Turn, ...]
    as_good: tuple[Change, ...] = ()


class MoveAnalyser:
    """Its pieces of work may take turns in one worker, but must not run in two threads."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.verdicts = Verdicts(rules)
        self.chances = Chances(rules)

    def change(self, position: Position, move: Move) -> Change:
        """With safe autoplay. Raises IllegalMoveError."""
        return Change(position, *take_turn(position, move, self.rules), self.rules)

    def replay(self, position: Position, turn: Turn) -> Change:
        return Change(position, turn, after_turn(position, turn), self.rules)

    def alternatives(self, played: Change) -> list[Change]:
        """One move for each other position that could have been reached."""
        changes: dict[object, Change] = {}
        for move in legal_moves(played.before, self.rules):
            change = self.change(played.before, move)
            changes.setdefault(shape(change.after), change)
        same = shape(played.before), shape(played.after)
        return [change for name, change in changes.items() if name not in same]

    def win(
        self, position: Position, positions: int = _LINE_POSITIONS
    ) -> SolverWork[tuple[Turn, ...]]:
        """A short one; empty if none is known."""
        answer = yield from self.verdicts.steady_answer(position, positions)
        return tuple(split_into_turns(position, answer.moves or (), self.rules))

    def better_move(self, played: Change) -> SolverWork[BetterMove | None]:
        """The move with the best chances. Where they are level, the one with the shortest win."""
        glances, estimates = {}, {}
        for change in self.alternatives(played):
            glances[change] = (yield from self.chances.glance(change.after)) or 0.0
        finalists = sorted(glances, key=lambda each: -glances[each])[:_FINALISTS]
        needless = {each.card for each in finalists if _parks_needlessly(each)}
        finalists += (e for e in glances if e.card in needless and is_home(e.after, e.card))
        for change in finalists:
            if glances[change]:
                estimates[change] = (yield from self.chances.estimate(change.after)) or 0.0
        if not estimates:
            win = yield from self.win(played.before)
            return BetterMove(win) if win else None
        best = max(estimates.values())
        level = [each for each in estimates if estimates[each] >= max(best - NOISE, 0.8 * best)]
        wins = {}
        for change in level:
            wins[change] = yield from self.win(change.after)
        chosen = min(level, key=lambda e: (_parks_needlessly(e), len(wins[e]), -estimates[e]))
        level.remove(chosen)
        return BetterMove((chosen.turn, *wins[chosen]), tuple(level))

    def blame(
        self, played: Change, better_move: BetterMove
    ) -> SolverWork[tuple[Reason, tuple[Turn, ...]]]:
        """Why the move is worse, and a way that the game runs out after it."""
        run_out = yield from self._run_out(played.after)
        reason = explain(played, *better_move)
        if reason is None:
            is_lost = (yield from self.verdicts.verdict(played.after)) is Verdict.UNWINNABLE
            reason = _without_theme(played, run_out, is_lost=is_lost)
        return reason, run_out

    def _run_out(self, position: Position) -> SolverWork[tuple[Turn, ...]]:
        reply = yield Sample(position, self.rules, _RUN_OUT_SEEDS)
        if isinstance(reply, Tally) and reply.dead_end is not None:
            return tuple(split_into_turns(position, reply.dead_end, self.rules))
        return self._walk(position)

    def _walk(self, position: Position) -> tuple[Turn, ...]:
        """Without the simulated player: keep the most room, until no move leads anywhere new."""
        seen, turns = {shape(position)}, list[Turn]()
        while len(turns) < _LONGEST_WALK and not position.is_won:
            reached = {
                move: after
                for move in legal_moves(position, self.rules)
                if shape(after := position.after(move)) not in seen
            }
            if not reached:
                return tuple(turns)
            move = max(reached, key=lambda each: _room(reached[each]))
            turn, position = take_turn(position, move, self.rules)
            seen.add(shape(position))
            turns.append(turn)
        return ()


def _parks_needlessly(change: Change) -> bool:
    """No person would, unless the card must stay in play."""
    return change.is_parked and change.before.fits_foundation(change.card)


def _room(position: Position) -> tuple[int, int]:
    return position.empty_cells + position.empty_columns, sum(position.foundations)


def _without_theme(played: Change, run_out: tuple[Turn, ...], *, is_lost: bool) -> Reason:
    if dead_end(played.after, played.rules):
        text = tr("After this, no move leads anywhere new.")
    elif run_out and is_lost:
        text = trn(
            "No line wins after this. One try runs out after {count} move.",
            "No line wins after this. One try runs out after {count} moves.",
            len(run_out),
        )
    elif run_out:
        text = trn(
            "Natural play goes wrong more often after this. "
            "One such line runs out after {count} move.",
            "Natural play goes wrong more often after this. "
            "One such line runs out after {count} moves.",
            len(run_out),
        )
    elif is_lost:
        text = tr("No line wins after this.")
    else:
        text = tr("The simulated player wins less often after this, for no single plain reason.")
    return Reason(None, tr("How the game runs out"), text, (played.card,))
