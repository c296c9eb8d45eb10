"""The words for a puzzle: what it asks, its idea, and the names of its themes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from freecell.coach.goals import is_home
from freecell.coach.lines import Step, steps_along
from freecell.coach.plans import LONGEST_PLAN
from freecell.coach.reasons import depth
from freecell.coach.sentences import describe
from freecell.languages.wording import phrase, tr, trn
from freecell.rules import Area, Position, Turn
from freecell.training.puzzles import Puzzle, PuzzleKind

# How many turns may lie between a move and the one that it prepares.
_SOON = 6

KIND_NAMES = {
    PuzzleKind.TRAP: phrase("Avoid the trap"),
    PuzzleKind.GOAL: phrase("Reach the goal"),
    PuzzleKind.FINISH: phrase("Finish it"),
    PuzzleKind.OPENING: phrase("Open well"),
    PuzzleKind.PLAN: phrase("Find a plan"),
}


class HabitText(NamedTuple):
    habit: str
    cure: str


HABIT_TEXTS = {
    "last-column": HabitText(
        phrase("Filling the last empty column"),
        phrase("Fill it only with a card that can move on, or that frees another column."),
    ),
    "lost-place": HabitText(
        phrase("Taking away a card's only place"),
        phrase("Before you cover or move a card, ask which card could have gone on it."),
    ),
    "run-too-long": HabitText(
        phrase("Leaving no room for a run"),
        phrase("Move a long run while you still have the room for it."),
    ),
    "buried-exit": HabitText(
        phrase("Burying the way out of a cell"),
        phrase("Keep the card that a parked one fits on within reach."),
    ),
    "last-cell": HabitText(
        phrase("Filling the last free cell"),
        phrase("Use the last cell only when you can see a card coming out again."),
    ),
    "early-home": HabitText(
        phrase("Sending cards home too early"),
        phrase("Keep a card in play while another may need to be built on it."),
    ),
    "missed-column": HabitText(
        phrase("Missing an empty column"),
        phrase("Before you use a cell, look for a column that a move or two would empty."),
    ),
    "buried-card": HabitText(
        phrase("Burying a card that you need"),
        phrase("Read a column for low cards and needed places before you build on it."),
    ),
    "wrong-card": HabitText(
        phrase("Giving a place to the wrong card"),
        phrase("When two cards want one place, give it to the one that gains you room."),
    ),
    "missed-cell": HabitText(
        phrase("Wasting a free cell"),
        phrase("When cells are short, take a card out whenever it has a place."),
    ),
    "stranded-card": HabitText(
        phrase("Stranding a card in a cell"),
        phrase("Park the cards that will soon have a place, and not kings."),
    ),
    "wrong-column": HabitText(
        phrase("Digging in the wrong column"),
        phrase("Spend your room on the column that gives a card back at once."),
    ),
}


def question(puzzle: Puzzle) -> tuple[str, str]:
    """A title and a sentence or two."""
    if puzzle.goal:
        text = trn(
            "Do it in {count} move, and keep the game winnable.",
            "Do it in {count} moves, and keep the game winnable.",
            puzzle.length,
        )
        return puzzle.goal.sentence.rstrip(".。"), text
    if puzzle.kind.is_open_ended:
        text = tr(
            "Play up to {count} moves. They are judged by where they end.", count=LONGEST_PLAN
        )
        is_opening = puzzle.kind is PuzzleKind.OPENING
        return tr("Find the best start") if is_opening else tr("Find a better plan"), text
    if puzzle.kind is PuzzleKind.FINISH:
        text = trn(
            "There is no undo, so plan first. It can be done in {count} move.",
            "There is no undo, so plan first. It can be done in {count} moves.",
            puzzle.length,
        )
        return tr("Win from here"), text
    text = tr(
        "One of these moves loses the game. Play the other, and go on until you have more room."
    )
    if len(puzzle.choices) > 2:
        text = tr(
            "Two of these moves lose the game. Play the third, and go on until you have more room."
        )
    return tr("Which move keeps the win?"), text


def idea(puzzle: Puzzle, turns: Sequence[Turn] = ()) -> str:
    """Of the puzzle's own solution, or of another line that solves it."""
    if puzzle.kind.is_open_ended:
        return f"{puzzle.plan.goal.sentence} {puzzle.plan.why}"
    is_trap = puzzle.kind is PuzzleKind.TRAP
    line = list(
        steps_along(puzzle.position, puzzle.win[:_SOON] if is_trap else turns or puzzle.solution)
    )
    for at, step in enumerate(line[: 1 if is_trap else _SOON]):
        if words := next(
            filter(None, (_prepares(puzzle.position, step, later) for later in line[at + 1 :])),
            None,
        ):
            return words
    if not is_trap:
        for step, later in pairwise(line):
            if step.turn.move.source.area is later.card_move.area is Area.CELL:
                return tr(
                    "The idea is to get the {out} out of its cell, to make room for the {card}.",
                    out=step.card_move.card,
                    card=later.card_move.card,
                )
    return _by_itself(line[0])


def _prepares(start: Position, step: Step, later: Step) -> str | None:
    """How one move makes a later one possible, where that is plain to see."""
    (card, area, onto), moved, source = later.card_move, step.card_move.card, step.turn.move.source
    if card == moved:
        return None
    if onto and step.left[-1:] == (onto,):
        return tr(
            "The idea is to uncover the {onto}, as a place for the {card}.", onto=onto, card=card
        )
    if onto == moved and source.area is Area.CELL:
        return tr(
            "The idea is to bring the {onto} out of its cell, as a place for the {card}.",
            onto=onto,
            card=card,
        )
    if onto == moved:
        return tr(
            "The idea is to move the {onto} first, and then put the {card} on it.",
            onto=onto,
            card=card,
        )
    if area is Area.COLUMN and not onto and later.turn.move.target == source and not step.left:
        return tr("The idea is to empty {pile}, as a place for the {card}.", pile=source, card=card)
    if onto and card in step.left and depth(start, onto) == 0:
        return tr(
            "The idea is to reach the {card}, which has a place on the {onto}.",
            card=card,
            onto=onto,
        )
    if area is Area.FOUNDATION and card in step.left:
        return tr("The idea is to reach the {card}, which can then go home.", card=card)
    return None


def _by_itself(step: Step) -> str:
    source = step.turn.move.source
    if homed := [card for card in step.left if is_home(step.after, card)]:
        return tr("The idea is to free the {card}, which goes home at once.", card=homed[-1])
    if source.area is Area.CELL:
        return tr(
            "The idea is to win a cell back first, with the {card}.", card=step.card_move.card
        )
    if source.area is Area.COLUMN and not step.left:
        return tr("The idea is to empty {pile} first.", pile=source)
    return tr("The idea is to play {move} first.", move=describe(step.before, step.turn.move))
