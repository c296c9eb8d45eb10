"""The coach's view of the position on the board: its verdict, its best plans, and each move."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from freecell.coach.chances import NOISE
from freecell.coach.options import Fate, weigh_moves
from freecell.coach.plans import SHOWN_PLANS, Outlook, Plan, Planner
from freecell.coach.questions import SolverWork
from freecell.coach.worker import Job, Priority, Worker
from freecell.languages.formats import percent
from freecell.languages.wording import tr, trn
from freecell.rules import Move, Pile, Position
from freecell.solver import Verdict
from freecell.ui.screens.commentary import Comment
from freecell.ui.screens.review.remarks import outlook_words
from freecell.ui.table.miniature import Miniature
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import BODY, CAPTION, GAP, LABEL, Tone, mix
from freecell.ui.toolkit.widgets.buttons import focus_ring
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top, floating_panel

PLAN_ROW = 46
_PREVIEW = 330, 330


class Analysing:
    def __init__(self, worker: Worker, picture: Miniature) -> None:
        self._worker, self._picture = worker, picture
        self._jobs: dict[str, Job[Any]] = {}
        self._about: tuple[Position, Planner] | None = None
        self._moves: Sequence[Move] = ()
        self._done: set[str] = set()
        self.chosen: Plan | None = None
        """The plan that was last drawn under the pointer, or with the keyboard's focus."""

    @property
    def plans(self) -> Sequence[Plan]:
        outlook: Outlook | None = self._result("plans")
        return outlook.plans if outlook else ()

    @property
    def fates(self) -> Sequence[Fate]:
        """Of the moves of the card that is held."""
        return self._result("fates") or ()

    def update(self, position: Position, planner: Planner, moves: Sequence[Move]) -> set[str]:
        """Returns what has just been answered: `standing`, `plans` or `fates`."""
        if self._about != (position, planner):
            self.stop()
            self._about = position, planner
            self._ask("standing", _standing(planner, position), Priority.PLAYER)
            self._ask("plans", planner.outlook(position, SHOWN_PLANS), Priority.REVIEW)
        if moves != self._moves:
            self._moves = moves
            self._ask("fates", weigh_moves(planner, position, moves), Priority.PLAYER)
        known, self._done = self._done, {name for name, job in self._jobs.items() if job.is_done}
        return self._done - known

    def stop(self) -> None:
        for job in self._jobs.values():
            self._worker.cancel(job)
        self._jobs, self._done, self._about, self._moves = {}, set(), None, ()
        self.chosen = None

    def comment(self, position: Position) -> Comment:
        standing = self._result("standing") if self._about and self._about[0] is position else None
        if standing is None:
            return Comment(tr("Thinking…"))
        verdict, chances = standing
        if chances and not position.is_won:
            return Comment(tr("Winnable. Chances: {chances}", chances=percent(chances)))
        return Comment(outlook_words(position, verdict, chances))

    def labels(self) -> list[tuple[Pile, str, Tone]]:
        _, now = self._result("standing") or (None, None)
        return [(each.move.target, *_label(each, now or 0)) for each in self.fates]

    def spoken_fates(self) -> str:
        return spoken.listed(
            *(tr("{pile:cap}: {fate}", pile=pile, fate=words) for pile, words, _ in self.labels())
        )

    def draw_plans(
        self, canvas: Canvas, rect: FRect, pitch: float, follow: Callable[[Plan], object]
    ) -> None:
        theme, self.chosen = canvas.theme, None
        if "standing" in self._done and "plans" not in self._done:
            canvas.text(tr("Thinking…"), cut_top(rect, pitch)[0], BODY, theme.muted)
        for at, plan in enumerate(self.plans):
            row = FRect(rect.x - 6, rect.y + at * pitch, rect.w + 12, pitch)
            length = trn("{count} move", "{count} moves", len(plan.line))
            share = "" if plan.chances is None else percent(plan.chances)
            said = spoken.listed(plan.goal.sentence, plan.why, length, share, *plan.sentences)
            look = canvas.form.add(
                Control(key=f"plan.{at}", rect=row, spoken=said, activate=partial(follow, plan))
            )
            if look.hovered or look.focused:
                self.chosen = plan if look.hovered else self.chosen or plan
                canvas.box(row, theme.raised)
            if look.focused:
                focus_ring(canvas, row.inflate(-6, -6))
            figure, words = cut_left(row.inflate(-12, 0), 44 * bool(share), GAP * bool(share))
            canvas.text(share, figure, LABEL, theme.accent if at == 0 else theme.text, "right")
            if pitch >= PLAN_ROW:
                canvas.text(plan.goal.sentence.rstrip(".。"), words.move(0, -9), BODY)
                canvas.text(length, words.move(0, 10), CAPTION, theme.muted)
            else:
                used = canvas.text(length, words, CAPTION, theme.muted, "right")
                canvas.text(plan.goal.sentence, cut_left(words, words.w - used - GAP)[0], BODY)

    def draw_preview(self, canvas: Canvas, table: FRect, plan: Plan) -> None:
        """Where it ends, on the side of the table that it uses least."""
        theme, columns = canvas.theme, len(plan.end.columns)
        used = [p.slot for turn in plan.turns for p in turn.move[:2] if p in plan.end.column_piles]
        panel = FRect(0, 0, min(_PREVIEW[0], table.w * 0.48), min(_PREVIEW[1], table.h - GAP))
        panel.bottomright = table.right - GAP, table.bottom - GAP / 2
        if 2 * sum(used) > (columns - 1) * len(used):
            panel.x = table.x + GAP
        floating_panel(canvas, panel)
        inner = panel.inflate(-20, -20)
        height = len(canvas.wrap(plan.why, inner.w, CAPTION)) * CAPTION.line_height
        picture, words = cut_top(inner, inner.h - height - 6, 6)
        self._picture.draw(canvas, picture, plan.end, plan.cards)
        canvas.paragraph(plan.why, words, CAPTION, mix(theme.text, theme.muted, 0.2))

    def _ask(self, name: str, work: SolverWork[Any], priority: Priority) -> None:
        if name in self._jobs:
            self._worker.cancel(self._jobs[name])
        self._done.discard(name)
        self._jobs[name] = self._worker.submit(work, priority)

    def _result(self, name: str) -> Any:
        return self._jobs[name].result if name in self._done else None


def _standing(planner: Planner, position: Position) -> SolverWork[tuple[Verdict, float | None]]:
    return (yield from planner.verdict(position)), (yield from planner.chances.estimate(position))


def _label(fate: Fate, now: float) -> tuple[str, Tone]:
    if fate.verdict is Verdict.UNWINNABLE:
        return tr("Loses"), "bad"
    if fate.verdict is Verdict.UNKNOWN:
        return tr("Unknown"), "muted"
    if fate.chances is None:
        return tr("Winnable"), "good"
    return percent(fate.chances), "good" if fate.chances >= now - NOISE else "accent"
