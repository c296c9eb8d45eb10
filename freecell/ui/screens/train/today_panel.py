"""The day's practice on the front page: its steps, and at the end what went well."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import FRect

from freecell.languages.wording import tr, trn
from freecell.play.game import Result
from freecell.training.course import Unit
from freecell.training.texts import HABIT_TEXTS
from freecell.training.today import DRILLS, MOST_MISTAKES, Task, Today
from freecell.training.trainer import Trainer
from freecell.ui.screens.train import panel
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP, LABEL, TAG, mix
from freecell.ui.toolkit.widgets.buttons import Button, button
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top

_ROW = 46


class Part(NamedTuple):
    task: Task
    title: str
    note: str
    marks: list[bool | None]


class TodayPanel:
    def __init__(self, trainer: Trainer, unit: Unit | None) -> None:
        """`unit` is the one that the course suggests."""
        self.task, self._has_begun = trainer.next_task, trainer.today.began_at is not None
        self._parts = list(_parts(trainer))
        self._went_well, self._next = _went_well(trainer.today), _comes_next(trainer, unit)

    @property
    def words(self) -> str:
        if self.task is None:
            return spoken.listed(tr("Done for today"), self._went_well, self._next)
        steps = (part.title for part in self._parts if part.task.value >= self.task.value)
        return spoken.listed(tr("Today"), tr("About ten minutes"), *steps)

    def draw(self, canvas: Canvas, rect: FRect, go_on: Action) -> None:
        if self.task is None:
            for title, text in (
                (tr("What went well"), self._went_well),
                (tr("What comes next"), self._next),
            ):
                line, rest = cut_top(rect, 24, 2)
                canvas.text(title, line, LABEL, canvas.theme.accent)
                rect = cut_top(rest, canvas.paragraph(text, rest), 14)[1]
            return
        rest, foot = cut_top(rect, rect.h - CONTROL_HEIGHT - GAP, GAP)
        height = min(_ROW + GAP, rest.h / len(self._parts))
        for number, part in enumerate(self._parts, 1):
            row, rest = cut_top(rest, height)
            self._draw_part(canvas, row, number, part, self.task)
        label = tr("Go on with it") if self._has_begun else tr("Begin today’s practice")
        button(canvas, foot, Button("today", label, go_on, "primary", "play"))

    def _draw_part(self, canvas: Canvas, row: FRect, number: int, part: Part, task: Task) -> None:
        theme, centre = canvas.theme, (row.x + 14, row.centery)
        if part.task.value < task.value:
            canvas.dot(centre, 13, theme.good)
            canvas.icon("check", centre, theme.on_accent, 16)
        else:
            is_next = part.task is task
            canvas.dot(centre, 13, theme.accent if is_next else mix(theme.panel, theme.line, 0.6))
            ink = theme.on_accent if is_next else theme.text
            canvas.text(str(number), FRect(row.x, row.y, 28, row.h), TAG, ink, "centre")
        words, marks = cut_left(cut_left(row, 40)[1], row.w - 40 - 20 * len(part.marks))
        canvas.text(part.title, FRect(words.x, row.centery - 20, words.w, 21), BODY)
        canvas.text(part.note, FRect(words.x, row.centery + 1, words.w, 18), CAPTION, theme.muted)
        panel.draw_results(canvas, marks, part.marks)


def _marks(results: list[bool], total: int) -> list[bool | None]:
    return [*results, *[None] * (total - len(results))]


def _parts(trainer: Trainer) -> Iterator[Part]:
    today = trainer.today
    due = 0 if today.drills else len(trainer.due_mistakes())
    if count := min(MOST_MISTAKES, len(today.mistakes) + due):
        title, note = tr("Put your mistakes right"), tr("Turning points from your own games")
        yield Part(Task.MISTAKES, title, note, _marks(today.mistakes, count))
    title, note = tr("Drill the opening"), tr("Many games are lost there")
    if trainer.habits:
        title = tr("Drill your costliest habit")
        note = tr(HABIT_TEXTS[trainer.habits[0].theme].habit)
    yield Part(Task.DRILLS, title, note, _marks(today.drills, DRILLS))
    result = today.game and today.game.result is Result.WON
    yield Part(Task.GAME, tr("Play a game at your level"), tr("With no undo or hint"), [result])
    yield Part(Task.REVIEW, tr("Review it"), tr("The coach shows what decided it"), [])


def _went_well(today: Today) -> str:
    said, game = [], today.game
    if count := sum(today.mistakes):
        said.append(
            trn("You put {count} old mistake right.", "You put {count} old mistakes right.", count)
        )
    if count := sum(today.drills):
        said.append(
            trn(
                "You solved {count} drill at the first try.",
                "You solved {count} drills at the first try.",
                count,
            )
        )
    if game and game.result is Result.WON:
        said.append(tr("You won your game.") if game.help else tr("You won your game unaided."))
    return " ".join(said) or tr("It was a hard day, and you saw it through.")


def _comes_next(trainer: Trainer, unit: Unit | None) -> str:
    said = []
    if waiting := sum(bool(each.due) for each in trainer.mistakes()):
        said.append(
            trn(
                "{count} mistake of yours will come back until it is learnt.",
                "{count} mistakes of yours will come back until they are learnt.",
                waiting,
            )
        )
    if trainer.habits:
        said.append(tr(HABIT_TEXTS[trainer.habits[0].theme].cure))
    if unit:
        said.append(tr("Next in the course: {title}.", title=tr(unit.title)))
    return " ".join(said) or tr("There will be new drills and a new deal tomorrow.")
