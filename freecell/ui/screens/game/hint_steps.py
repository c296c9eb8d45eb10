"""A plan in three steps, so that the player does the thinking."""

from enum import IntEnum

from freecell.coach.plans import Plan
from freecell.rules.wording import tr, trn
from freecell.ui.screens.game.coach_state import CoachMessage
from freecell.ui.table.marks import Notes
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.notice import Notice

_MOST_NUMBERED = 9


class Shown(IntEnum):
    GOAL = 1
    NEXT_MOVE = 2
    ALL_MOVES = 3

    def further(self) -> "Shown":
        return Shown(min(self + 1, Shown.ALL_MOVES))


def plan_said(plan: Plan, shown: Shown, show_more: Action, play: Action) -> CoachMessage:
    goal, moves = plan.goal, len(plan.turns)
    notes = Notes(cards=goal.cards, piles=goal.piles, tone="info")
    has_more = shown is Shown.GOAL or (shown is Shown.NEXT_MOVE and moves > 1)
    buttons = [
        Button("more", tr("Show more"), show_more if has_more else None, "primary", shortcut="F6")
    ]
    if shown is Shown.GOAL:
        length = trn("It takes {count} move.", "It takes {count} moves.", moves)
        text, move = " ".join(filter(None, [plan.why, length])), None
    else:
        buttons.insert(0, Button("play", tr("Play it"), play, shortcut="P"))
        text, move = plan.sentences[0], plan.turns[0].move
        notes = notes._replace(suggestion=move, piles=())
    if shown is Shown.ALL_MOVES and moves > 1:
        text = tr("Gold numbers move, in order, to the dark ones.")
        notes = notes._replace(suggestion=None, numbered=plan.turns[:_MOST_NUMBERED])
    notice = Notice("hint", "accent", goal.sentence.rstrip("."), text, buttons, is_steady=True)
    return CoachMessage(notice, notes, move)


def spoken_moves(plan: Plan) -> str:
    return " ".join(f"{number}. {words}" for number, words in enumerate(plan.sentences, 1))
