"""The words and marks for a puzzle, at each stage of a try."""

import time

from freecell.coach.lines import steps_along
from freecell.coach.sentences import describe
from freecell.languages.wording import capitalised, tr, trn
from freecell.rules import Move, Position, Turn
from freecell.training.judging import Mark
from freecell.training.puzzles import Puzzle, PuzzleKind
from freecell.training.texts import HABIT_TEXTS, KIND_NAMES, idea, question
from freecell.training.trainer import Drill, Mode
from freecell.ui.screens.commentary import Comment
from freecell.ui.screens.train.trial import Trial
from freecell.ui.table.marks import NO_NOTES, Notes
from freecell.ui.toolkit.theme import Tone

# Keys that name no pile, in any layout.
LETTERS = "XYZ"
TONES: tuple[Tone, ...] = ("accent", "info", "text")
_MOST_NUMBERED = 6
_DAY = 86400


def drill_name(drill: Drill) -> str:
    if drill.unit:
        return tr(drill.unit.title)
    if drill.theme in HABIT_TEXTS:
        return tr(HABIT_TEXTS[drill.theme].habit)
    if drill.mode is Mode.THINKING:
        return tr("Think first")
    if drill.kind is PuzzleKind.OPENING:
        return tr("Openings")
    return tr("Your mistakes") if drill.mode is Mode.MISTAKES else tr("Puzzles")


def origin(puzzle: Puzzle) -> str:
    if puzzle.kind is PuzzleKind.OPENING:
        return tr("The start of your game on deal #{deal:d}", deal=puzzle.deal or 0)
    return tr(
        "Move {number} of your game on deal #{deal:d}",
        number=puzzle.cursor + 1,
        deal=puzzle.deal or 0,
    )


def return_of(due: float | None) -> str:
    if due is None:
        return tr("You have learnt this one, and it will not come back.")
    return trn(
        "It comes back in {count} day, in other suits and columns.",
        "It comes back in {count} days, in other suits and columns.",
        days_until(due),
    )


def days_until(due: float) -> int:
    return max(1, round((due - time.time()) / _DAY))


def choice_text(puzzle: Puzzle, move: Move) -> str:
    return capitalised(describe(puzzle.position, move))


def shows_choices(trial: Trial) -> bool:
    return bool(trial.puzzle.choices) and not (trial.turns or trial.is_revealed)


def comment_on(trial: Trial) -> Comment:
    puzzle, ruling = trial.puzzle, trial.ruling
    if ruling and ruling.mark is Mark.SOLVED:
        return Comment(ruling.title, ruling.text, "good", tr("Solved"), advice=ruling.figures)
    if ruling and ruling.mark is Mark.UNDECIDED:
        return Comment(ruling.title, ruling.text, "info", tr("Not counted"))
    if ruling:
        is_told = not (ruling.run_out and ruling.reason and ruling.reason.theme)
        advice = ruling.figures if is_told else tr("The numbers show how the game runs out.")
        return Comment(ruling.title, ruling.text, "bad", tr("Not this time"), advice=advice)
    title, text = question(puzzle)
    if trial.is_revealed:
        advice = tr("Play it on the table, or go on.")
        return Comment(title, idea(puzzle), "info", tr("The answer"), advice=advice)
    if puzzle.trap and trial.turns:
        title = tr("Now prove it")
        text = trn(
            "Go on until you have more free cells and columns than at the start. "
            "You have {count} move left.",
            "Go on until you have more free cells and columns than at the start. "
            "You have {count} moves left.",
            puzzle.moves_allowed - len(trial.turns),
        )
    return Comment(title, text, "accent", tr(KIND_NAMES[puzzle.kind]))


def notes_on(trial: Trial) -> Notes:
    puzzle, ruling = trial.puzzle, trial.ruling
    if ruling and ruling.reason:
        cards = ruling.reason.cards if ruling.reason.theme else ()
        return Notes(cards=cards, tone="bad", numbered=_plain_start(trial.position, ruling.run_out))
    if shows_choices(trial):
        return Notes(choices=tuple(zip(LETTERS, TONES, puzzle.choices, strict=False)))
    notes = NO_NOTES
    if puzzle.goal:
        tone: Tone = "good" if trial.is_solved else "info"
        notes = Notes(cards=puzzle.goal.cards, piles=puzzle.goal.piles, tone=tone)
    if trial.is_revealed and not ruling and (rest := trial.rest_of_solution):
        if not (puzzle.trap or trial.turns) and _plain_start(trial.position, rest) == rest:
            return notes._replace(numbered=rest)
        return notes._replace(suggestion=rest[0].move)
    return notes


def _plain_start(position: Position, turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """Numbers stand where the cards are now, so they stop before a card moves a second time."""
    cards = [step.card_move.card for step in steps_along(position, turns[:_MOST_NUMBERED])]
    return turns[: next((at for at, card in enumerate(cards) if card in cards[:at]), len(cards))]
