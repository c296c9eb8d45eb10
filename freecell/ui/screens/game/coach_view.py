"""Asking the coach at the table. It is silent until asked, and about any earlier position."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from freecell.coach.briefing import Point
from freecell.coach.coach import Coach
from freecell.coach.moments import Moment
from freecell.coach.plans import Plan
from freecell.coach.worker import Worker
from freecell.languages.wording import tr, trn
from freecell.play.game import Game, Help
from freecell.play.session import Session
from freecell.rules import Move, Position, Rules, Turn
from freecell.solver import Verdict
from freecell.solver.ladder import Level
from freecell.stats.summary import Summary
from freecell.ui.screens.game.coach_state import LIGHTS, CoachMessage, Light
from freecell.ui.screens.game.leaving import SolutionDialog
from freecell.ui.screens.game.presenter import Presenter
from freecell.ui.screens.game.rewinding import (
    RewindDialog,
    mistake_said,
    second_thought_said,
    slip_said,
    without_a_mistake,
)
from freecell.ui.screens.requests import Go, WatchLine
from freecell.ui.settings import Preferences
from freecell.ui.table.marks import Notes
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.screen import Stage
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
    notes = Notes(cards=plan.cards, piles=goal.piles, tone="info", spent=plan.payoff.parked)
    has_more = shown is Shown.GOAL or (shown is Shown.NEXT_MOVE and moves > 1)
    buttons = [
        Button("more", tr("Show more"), show_more if has_more else None, "primary", "hint", "F6")
    ]
    if shown is Shown.GOAL:
        length = trn("It takes {count} move.", "It takes {count} moves.", moves)
        text, move = " ".join(filter(None, [plan.why, length])), None
    else:
        buttons.insert(0, Button("play", tr("Play it"), play, "plain", "play", "P"))
        text, move = plan.sentences[0], plan.turns[0].move
        notes = notes._replace(suggestion=move, piles=())
    if shown is Shown.ALL_MOVES and moves > 1:
        text = tr("Gold numbers move, in order, to the dark ones.")
        notes = notes._replace(suggestion=None, numbered=plan.turns[:_MOST_NUMBERED])
    notice = Notice("hint", "accent", goal.sentence.rstrip(".。"), text, buttons)
    return CoachMessage(notice, notes, move)


def spoken_moves(plan: Plan) -> str:
    return " ".join(f"{number}. {words}" for number, words in enumerate(plan.sentences, 1))


_VERDICTS = {Verdict.WINNABLE: Light.WINNABLE, Verdict.UNWINNABLE: Light.LOST}


class CoachView:
    def __init__(
        self,
        session: Session,
        presenter: Presenter,
        worker: Worker,
        preferences: Preferences,
        stage: Stage,
        go: Go,
        summary: Callable[[Rules], Summary],
        level: Callable[[Rules], Level],
    ) -> None:
        self._summary, self._level = summary, level
        self._session, self._presenter, self._worker = session, presenter, worker
        self._preferences, self._stage, self._go = preferences, stage, go
        self._coach = Coach(session.game, worker)
        self._about: Position | None = None
        self._said, self._light = CoachMessage(), Light.THINKING
        self._plan: tuple[Plan, Shown] | None = None
        self._question: Callable[[], bool] | None = None
        """Polled until it returns True."""
        self._points: tuple[Point, ...] = ()
        self._point = 0
        self._slip: Moment | None = None
        """That the teacher has offered to go back to."""
        self._taught_to = session.game.cursor
        """The teacher has said all that it will of the moves before this."""
        self._is_watched = False

    @property
    def said(self) -> CoachMessage:
        self._forget_if_stale()
        return self._said

    @property
    def light(self) -> Light:
        self._forget_if_stale()
        return self._light

    def turn_for(self, move: Move) -> Turn:
        self._forget_if_stale()
        return self._coach.turn_for(move, self._preferences.now.autoplay_mode)

    def hint(self) -> None:
        """A plan's goal; when asked again its next move, and then all of them."""
        self._forget_if_stale()
        if self._plan is None:
            self._ask(self._poll_hint)
            return
        plan, shown = self._plan
        self._show_plan(plan, shown.further())
        if shown is not Shown.GOAL:
            self._stage.feedback.say(spoken_moves(plan))

    def read_deal(self) -> None:
        """When asked again, the next point."""
        self._forget_if_stale()
        if self._points:
            self._show_point(self._point + 1)
        else:
            self._ask(self._poll_briefing)

    def play_hint(self) -> None:
        if move := self.said.next_move:
            self._presenter.show(self._session.play(self.turn_for(move)))

    def rewind(self) -> None:
        self._forget_if_stale()
        if self._slip:
            self._think_again(self._slip)
        else:
            self._ask(self._poll_rewind)

    def watch_solution(self) -> None:
        game = self._session.game
        if game.unwinnable:
            self._presenter.tell(tr("There is no solution: this deal cannot be won"))
        elif game.practice or game.result:
            self._ask(self._poll_solution)
        else:
            watch, summary = partial(self._ask, self._poll_solution), self._summary(game.rules)
            self._stage.push(SolutionDialog(self._stage, game, summary, watch))

    def dismiss(self) -> None:
        self._said, self._plan, self._question = CoachMessage(), None, None
        self._points, self._slip = (), None

    def update(self) -> None:
        self._forget_if_stale()
        if not self._session.game.may_be_coached:
            self.dismiss()
            return
        if self._question and self._question():
            self._question = None
            self._stage.feedback.redraw()
        if self._session.game.is_taught and not (self._is_watched or self._question):
            self._watch()
        if not self._preferences.now.winnable_light:
            self._light = Light.THINKING
        elif self._light is Light.THINKING:
            self._poll_light()

    def _forget_if_stale(self) -> None:
        session = self._session
        if self._coach.game is not session.game:
            self._coach.stop()
            self._coach, self._about = Coach(session.game, self._worker), None
            self._taught_to = session.game.cursor
        if self._about is not session.position:
            followed = self._plan if self._about else None
            self._about, self._light = session.position, Light.THINKING
            self._taught_to, self._is_watched = min(self._taught_to, session.game.cursor), False
            self.dismiss()
            if followed and session.game.result is None:
                self._follow(*followed)

    def _follow(self, plan: Plan, shown: Shown) -> None:
        """A plan stays on the table for as long as the player keeps to it."""
        rest = self._coach.plan_in_hand(self._preferences.now.autoplay_mode)
        if rest and rest.goal == plan.goal:
            self._show_plan(rest, shown)
        elif plan.goal.is_reached(self._session.position):
            self._presenter.message = tr("Goal reached")
            self._stage.feedback.say(self._presenter.message, interrupt=False)

    def _show_plan(self, plan: Plan, shown: Shown) -> None:
        self._plan = plan, shown
        self._said = plan_said(plan, shown, self.hint, self.play_hint)

    def _ask(self, question: Callable[[], bool]) -> None:
        self._forget_if_stale()
        self.dismiss()
        self._question = question
        self._presenter.message = tr("Thinking…")
        self.update()

    def _poll_briefing(self) -> bool:
        if (points := self._coach.briefing()) is None:
            return False
        self._presenter.tell("" if points else tr("The coach knows no win for this deal"))
        self._session.note_help(Help.HINT)
        if points:
            self._points = points
            self._show_point(0)
        return True

    def _show_point(self, number: int) -> None:
        count = len(self._points)
        self._point, point = number % count, self._points[number % count]
        title = tr("Reading the deal: {number} of {total}", number=self._point + 1, total=count)
        onward = Button("more", tr("Next point"), self.read_deal, "primary", "right", "R")
        notice = Notice("deal", "info", title, point.text, [onward])
        self._said = CoachMessage(notice, Notes(cards=point.cards, piles=point.piles, tone="info"))

    def _watch(self) -> None:
        cursor = self._session.game.cursor
        if self._plan or (found := self._coach.slip(self._taught_to)) is None:
            return
        self._is_watched = True
        for moment in found:
            self._slip, self._taught_to = moment, cursor
            self._said = slip_said(moment, cursor, self.rewind)
            self._stage.feedback.redraw()

    def _think_again(self, moment: Moment) -> None:
        def why() -> None:
            self._said = mistake_said(moment, self.hint)

        self._go_back(moment)
        self._said = second_thought_said(moment, why)

    def _poll_light(self) -> None:
        if verdict := self._coach.verdict():
            self._light = _VERDICTS.get(verdict, Light.UNKNOWN)
            self._session.note_help(Help.LIGHT)
            self._stage.feedback.say(tr(LIGHTS[self._light][0]), interrupt=False)
            self._stage.feedback.redraw()

    def _poll_hint(self) -> bool:
        outlook = self._coach.hint(self._preferences.now.autoplay_mode)
        if outlook is None:
            return False
        words = ""
        if outlook.plans:
            self._session.note_plan(outlook.plans[0].goal.text)
            self._show_plan(outlook.plans[0], Shown.GOAL)
        elif outlook.verdict is Verdict.UNWINNABLE:
            self._said = CoachMessage(is_lost=True)
            words = tr("This position cannot be won") if self._session.dead_end else ""
        else:
            words = tr("No win was found in the time allowed, but there may be one")
        self._presenter.tell(words)
        return True

    def _poll_rewind(self) -> bool:
        game = self._session.game
        found, cursor = self._coach.rewind(self._level(game.rules)), game.cursor
        if found is None or len(self._stage.screens) > 1:
            return False
        last = found.boundary.last_winnable
        self._presenter.tell("")
        if last is not None:
            self._session.note_help(Help.REWIND)  # Learning that it can be won is help too.
        if found.losing_move and found.losing_move is found.turning_point:
            self._go_back(found.losing_move)
        elif found.turning_point:
            self._stage.push(RewindDialog(self._stage, found, cursor, self._go_back))
        else:
            if last is not None and last < cursor:
                self._presenter.show(self._session.rewind(last))
            self._presenter.tell(without_a_mistake(found, cursor))
        return True

    def _go_back(self, moment: Moment) -> None:
        self._presenter.show(self._session.rewind(moment.cursor))
        self.dismiss()
        self._forget_if_stale()
        self._said = mistake_said(moment, self.hint)

    def _poll_solution(self) -> bool:
        game, solution = self._session.game, self._coach.solution()
        if solution is None:
            return False
        if solution.cursor is None:
            self._presenter.tell(tr("No solution was found, so the game goes on"))
            return True
        shown = Game(game.positions[solution.cursor], game.rules)
        shown.restore(solution.turns)
        self._presenter.show(self._session.concede())
        self._stage.clear()
        back = game.cursor - solution.cursor
        start = trn("from {count} move back", "from {count} moves back", back)
        note = start if back else tr("from here")
        self._go(WatchLine(shown, tr("Solution"), note, plays=True))
        return True
