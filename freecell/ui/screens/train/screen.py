"""The trainer's front page: the day's practice, puzzles, other ways to train, and the course."""

from functools import partial
from typing import NamedTuple

from pygame import Event, FRect

from freecell.languages.wording import phrase, tr, trn
from freecell.solver.playouts import can_play_out
from freecell.training.course import STAGES, UNITS
from freecell.training.puzzles import PuzzleKind
from freecell.training.trainer import Drill, Mode, Trainer
from freecell.ui.screens.places import change_place, draw_places
from freecell.ui.screens.requests import DealAtLevel, Open
from freecell.ui.screens.services import Window
from freecell.ui.screens.train import captions
from freecell.ui.screens.train.course_list import STAGE_HEIGHT, CourseList
from freecell.ui.screens.train.rating_chart import RatingChart
from freecell.ui.screens.train.runs import Runs
from freecell.ui.screens.train.today_panel import TodayPanel
from freecell.ui.table.miniature import Miniature
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Action, Control
from freecell.ui.toolkit.screen import Screen
from freecell.ui.toolkit.theme import (
    BAR_HEIGHT,
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    HEADING,
    LABEL,
    PAD,
    mix,
)
from freecell.ui.toolkit.widgets.buttons import Button, button, button_row, focus_ring, row_width
from freecell.ui.toolkit.widgets.choices import Choice, segmented
from freecell.ui.toolkit.widgets.panels import (
    HEADER,
    PANEL_RADIUS,
    SIDE_BY_SIDE,
    SPACE,
    cut_left,
    cut_top,
    grid,
    tile,
)
from freecell.ui.toolkit.widgets.scroll import Scroll

_WIDEST, _TOP_HEIGHT, _WAY_HEIGHT = 1360, 300, 104
_FEWEST_TO_CHART = 5
_KINDS = {
    "all": phrase("All"),
    PuzzleKind.TRAP: phrase("Traps"),
    PuzzleKind.GOAL: phrase("Goals"),
    PuzzleKind.FINISH: phrase("Endings"),
}
_MISTAKES = Drill(Mode.MISTAKES)


class Way(NamedTuple):
    """Another way to train."""

    key: str
    icon: str
    title: str
    text: str
    start: Action | None


class TrainScreen(Screen):
    title = phrase("Train")

    def __init__(self, window: Window, trainer: Trainer, runs: Runs, skill: float | None) -> None:
        super().__init__(window.stage)
        self._trainer, self._analyst, self._runs = trainer, trainer.analyst, runs
        self._go, self._skill = window.go, skill
        self._pictures = [Miniature(window.view.options) for _ in range(2)]
        self._scroll = Scroll()
        self._kind: str = "all"
        self._is_stale = False
        self._makes_puzzles = can_play_out()
        self._load()

    @property
    def introduction(self) -> str:
        return spoken.listed(tr(self.title), self.today.words)

    def update(self, elapsed: float) -> None:
        self._trainer.update()
        if not self.is_on_top:
            self._is_stale = True
        elif self._is_stale:
            self._is_stale, task = False, self.today.task
            self._trainer.reload()
            self._load()
            if task is not self.today.task:
                self.feedback.say(self.today.words)
        elif self._analysis != (self._analyst.batches, self._analyst.is_busy):
            self._trainer.find_mistakes()
            self._load_mistakes()

    def handle(self, event: Event) -> None:
        if not (change_place(event, Open.TRAIN, self._go) or self._scroll.on_key(event)):
            super().handle(event)

    def closed(self) -> None:
        self._trainer.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.rect, canvas.theme.bar)
        width = min(_WIDEST, canvas.rect.w - 2 * PAD)
        bar = FRect(canvas.rect.centerx - width / 2, 0, width, BAR_HEIGHT)
        self._draw_bar(canvas)
        view, is_wide = cut_top(canvas.rect, BAR_HEIGHT)[1], width >= SIDE_BY_SIDE
        ways = (_WAY_HEIGHT + SPACE) * (1 if is_wide else 2)
        course = (STAGE_HEIGHT + SPACE) * (1 if is_wide else len(STAGES))
        spare = view.h - ways - course - 2 * SPACE
        top = max(_TOP_HEIGHT, min(440, spare))
        tops = (top + SPACE) * (1 if is_wide else 2)
        with self._scroll.area(canvas, view, SPACE + tops + ways + course) as y:
            first, rest = cut_top(FRect(bar.x, y + SPACE, width, 0), tops)
            today, puzzles = grid(first, 1, top, 2)
            if is_wide:
                today, puzzles = cut_left(today, (width + SPACE) * 2 / 3 - SPACE, SPACE)
            self._draw_today(canvas, today)
            self._draw_puzzles(canvas, puzzles)
            second, rest = cut_top(rest, ways)
            places = grid(second, 4 if is_wide else 2, _WAY_HEIGHT, 4)
            for way, place in zip(self._ways(), places, strict=True):
                _draw_way(canvas, place, way)
            places = grid(rest, len(STAGES) if is_wide else 1, STAGE_HEIGHT, len(STAGES))
            for stage, place in zip(STAGES, places, strict=True):
                self._course.draw_stage(canvas, place, stage)

    def _load(self) -> None:
        self._chart = RatingChart(self._trainer.track.rated)
        self._choose_kind(self._kind)
        self._load_mistakes()
        if self.form.focus in (None, "today"):
            self.form.focus = "today" if self.today.task else "start"

    def _load_mistakes(self) -> None:
        trainer, unit = self._trainer, self._trainer.suggested_unit(self._skill)
        self._analysis = self._analyst.batches, self._analyst.is_busy
        self._due = len(trainer.due_mistakes())
        self._dates = [each.due for each in trainer.mistakes()]
        self.today, self._upcoming = TodayPanel(trainer, unit), trainer.todays_picture()
        marks = {each: trainer.course_marks(each) for each in UNITS}
        self._course = CourseList(marks, unit, self._runs.teach)
        self.feedback.redraw()

    def _choose_kind(self, kind: str) -> None:
        self._kind, self._drill = kind, Drill(kind=None if kind == "all" else PuzzleKind(kind))
        self._puzzle = self._trainer.draw(self._drill, 0)

    def _draw_bar(self, canvas: Canvas) -> None:
        bar = cut_top(canvas.rect, BAR_HEIGHT)[0]
        rest = cut_left(bar, draw_places(canvas, Open.TRAIN, self._go) + GAP)[1].inflate(-GAP, 0)
        habits = [
            Button("habits", tr("Your habits"), partial(self._go, Open.HABITS), "quiet", "review")
        ]
        rest, place = cut_left(rest, rest.w - row_width(canvas, habits) - GAP, GAP)
        note, ink = tr("Puzzles never touch your win rate or a streak."), canvas.theme.muted
        if not self._trainer.is_saved:
            note, ink = tr("Your latest attempts are not saved yet."), canvas.theme.bad
        canvas.text(note, rest, CAPTION, ink, "centre")
        button_row(canvas, place.x, bar.centery, habits)
        canvas.rule(0, canvas.rect.w, bar.bottom - 1, canvas.theme.raised)

    def _draw_today(self, canvas: Canvas, rect: FRect) -> None:
        title = tr("Today") if self.today.task else tr("Done for today")
        icon = "calendar" if self.today.task else "check"
        inner = tile(canvas, rect, title, icon, key="plan", spoken=self.today.words)
        steps, picture = cut_left(inner, max(300, inner.w * 0.46), PAD + GAP)
        if self.today.task:
            heading = FRect(steps.x, steps.y - HEADER, steps.w, HEADER)
            canvas.text(tr("About ten minutes"), heading, BODY, canvas.theme.muted, "right")
        self.today.draw(canvas, steps, self._runs.go_on_today)
        picture = FRect(picture.x, picture.y - HEADER + 2, picture.w, picture.h + HEADER - 2)
        self._pictures[0].draw(canvas, picture, self._upcoming)

    def _draw_puzzles(self, canvas: Canvas, rect: FRect) -> None:
        theme, track, words = canvas.theme, self._trainer.track, self._rating_words()
        note = tr("Puzzles are rated by simulated players, not by people.")
        said = spoken.listed(*words, note)
        inner = tile(canvas, rect, tr("Puzzles"), "target", key="rating", spoken=said)
        picture, rest = cut_top(inner, inner.h - 2 * (CONTROL_HEIGHT + GAP), GAP)
        if track.rating is not None:
            heading = FRect(inner.centerx - 40, inner.y - HEADER, inner.w / 2 + 40, HEADER)
            canvas.text(words[0], heading, LABEL, theme.accent, "right")
        if len(track.rated) >= _FEWEST_TO_CHART:
            tally, picture = cut_top(picture, 18)
            canvas.text(words[1], tally.move(0, -4), CAPTION, theme.muted, "right")
            picture, foot = cut_top(picture, picture.h - 18)
            self._chart.draw(canvas, picture)
            canvas.text(note, foot, CAPTION, theme.muted)
        elif puzzle := self._puzzle:
            cards = puzzle.goal.cards if puzzle.goal else ()
            self._pictures[1].draw(canvas, picture, puzzle.position, cards)
        row, foot = cut_top(rest, CONTROL_HEIGHT, GAP)
        kinds = {str(kind): tr(name) for kind, name in _KINDS.items()}
        segmented(canvas, row, Choice("kind", tr("Kind"), kinds, self._kind, self._choose_kind))
        start = partial(self._runs.start, self._drill)
        button(canvas, foot, Button("start", tr("Solve puzzles"), start, icon="play"))

    def _ways(self) -> list[Way]:
        start, length = self._runs.start, self._trainer.track.thinking_length
        ahead = trn(
            "See {count} move ahead, before any card moves.",
            "See {count} moves ahead, before any card moves.",
            length,
        )
        return [
            Way(
                "openings",
                "deal",
                tr("Openings"),
                tr("Find the best start to a fresh deal."),
                partial(start, Drill(kind=PuzzleKind.OPENING)),
            ),
            Way("think", "hint", tr("Think first"), ahead, partial(start, Drill(Mode.THINKING))),
            Way(
                "teaching",
                "player",
                tr("Teaching game"),
                tr("The coach speaks only when your moves cost you. It counts as aided."),
                partial(self._go, DealAtLevel(is_taught=True)),
            ),
            Way(
                "mistakes",
                "restart",
                tr("Your mistakes"),
                self._mistake_words(),
                partial(start, _MISTAKES) if self._due else None,
            ),
        ]

    def _mistake_words(self) -> str:
        if self._due:
            return trn(
                "{count} turning point from your games is waiting.",
                "{count} turning points from your games are waiting.",
                self._due,
            )
        if self._analysis[1]:
            return tr("The coach is looking through your games…")
        if coming := [due for due in self._dates if due]:
            return trn(
                "All done for now. The next comes back in {count} day.",
                "All done for now. The next comes back in {count} days.",
                captions.days_until(min(coming)),
            )
        if self._dates:
            return tr("You have learnt every one so far.")
        if not self._makes_puzzles:
            return tr("Making puzzles from your own games needs the compiled solver.")
        return tr("When a game goes wrong, its turning point comes here as a puzzle.")

    def _rating_words(self) -> tuple[str, str]:
        track = self._trainer.track
        if track.rating is None:
            return tr("No puzzle rating yet"), ""
        tally = trn(
            "{solved} of {count} puzzle solved",
            "{solved} of {count} puzzles solved",
            len(track.rated),
            solved=sum(attempt.solved for attempt, _ in track.rated),
        )
        if track.skill.is_provisional:
            return tr("Puzzle rating {rating:d}, still settling", rating=track.rating), tally
        return tr("Puzzle rating {rating:d}", rating=track.rating), tally


def _draw_way(canvas: Canvas, rect: FRect, way: Way) -> None:
    theme = canvas.theme
    said = spoken.listed(spoken.button(way.title, enabled=bool(way.start)), way.text)
    look = canvas.form.add(Control(key=way.key, rect=rect, spoken=said, activate=way.start))
    canvas.box(rect, theme.raised if look.hovered and way.start else theme.panel, PANEL_RADIUS)
    canvas.outline(rect, mix(theme.panel, theme.line, 0.45), PANEL_RADIUS)
    if look.focused:
        focus_ring(canvas, rect, PANEL_RADIUS)
    heading, words = cut_top(rect.inflate(-2 * PAD - 4, -20), HEADER)
    canvas.icon(way.icon, (heading.x + 10, heading.centery), theme.accent)
    canvas.text(way.title, cut_left(heading, 28)[1].inflate(-16, 0).move(-8, 0), HEADING)
    if way.start:
        canvas.icon("right", (heading.right - 4, heading.centery), theme.muted, 16)
    style = BODY if len(canvas.wrap(way.text, words.w)) <= 2 else CAPTION
    canvas.paragraph(way.text, words, style, theme.muted)
