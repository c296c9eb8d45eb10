"""The trainer's front page: rated puzzles, the player's own mistakes, the rating and the course."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Event, FRect

from freecell.history.records import PuzzleAttempt
from freecell.languages.wording import phrase, tr, trn
from freecell.solver.playouts import can_play_out
from freecell.training.course import UNITS, Unit
from freecell.training.puzzles import Puzzle, PuzzleKind
from freecell.training.ratings import PlayerRating
from freecell.training.trainer import Drill, Mode, Trainer
from freecell.ui.screens.requests import Go, Open
from freecell.ui.screens.train import captions, panel
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.table.miniature import Miniature
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.charts import strokes
from freecell.ui.toolkit.charts.layer import Layer
from freecell.ui.toolkit.charts.plot import Cursor, Plot, Readout, covering, number_ticks
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import (
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    HEADING,
    LABEL,
    PAD,
    TITLE,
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
    placeholder,
    tile,
)
from freecell.ui.toolkit.widgets.scroll import Scroll

_FEWEST_ACROSS, _MOST_POINTS = 10, 400


class RatingChart:
    def __init__(self, rated: Sequence[tuple[PuzzleAttempt, PlayerRating]]) -> None:
        self._rated = list(rated)
        self._ratings = [PlayerRating().rating, *(skill.rating for _, skill in rated)]
        self._span = min(self._ratings) - 30, max(self._ratings) + 30
        self._layer, self._cursor = Layer(), Cursor()

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        count, accent = len(self._rated), canvas.theme.accent
        ticks = {float(value): str(value) for value in covering(*self._span, rect.h / 46)}
        plot = Plot.inside(canvas, rect, (0, max(_FEWEST_ACROSS, count)), ticks, 12)
        self._layer.draw(canvas, rect, None, lambda layer: self._paint(layer, plot.within(rect)))

        def read(index: int) -> Readout:
            attempt, skill = self._rated[index]
            outcome = tr("Missed one rated {rating:d}", rating=attempt.rating or 0)
            if attempt.solved:
                outcome = tr("Solved one rated {rating:d}", rating=attempt.rating or 0)
            title = tr("Puzzle {number}: {rating:d}", number=index + 1, rating=round(skill.rating))
            return Readout(index + 1, [title, outcome], [(skill.rating, accent)])

        first, last = (round(self._ratings[at]) for at in (0, -1))
        self._cursor.draw(
            canvas,
            plot,
            "rating chart",
            tr("Puzzle rating"),
            tr("From {first:d} to {last:d}.", first=first, last=last),
            count,
            lambda value: max(0, min(count - 1, round(value) - 1)),
            read,
        )

    def _paint(self, canvas: Canvas, plot: Plot) -> None:
        count, theme = len(self._rated), canvas.theme
        plot.draw_axes(canvas, number_ticks(0, int(plot.across[1]), plot.area.w / 70))
        shown = [*range(0, count, 1 + count // _MOST_POINTS), count]
        points = [(plot.x(at), plot.y(self._ratings[at])) for at in shown]
        glow = strokes.glow(points, plot.area.bottom, theme.accent)
        strokes.paint(canvas, glow, strokes.line(points, theme.accent, 2.5))
        canvas.dot(points[-1], 6.5, theme.panel)
        canvas.dot(points[-1], 4.5, theme.accent)


_WIDEST, _BAR_HEIGHT, _UNIT_HEIGHT, _COURSE_HEADING = 1360, 54, 76, 40
_KINDS = {
    "all": phrase("All"),
    PuzzleKind.TRAP: phrase("Traps"),
    PuzzleKind.GOAL: phrase("Goals"),
    PuzzleKind.FINISH: phrase("Endings"),
}
_MISTAKES = Drill(Mode.MISTAKES)


class TrainScreen(Screen):
    title = phrase("Train")

    def __init__(
        self,
        stage: Stage,
        trainer: Trainer,
        deck: DeckStyle,
        go: Go,
        play: Callable[[Drill, Puzzle], Screen],
    ) -> None:
        super().__init__(stage)
        self._trainer, self._analyst, self._go, self._play = trainer, trainer.analyst, go, play
        self._pictures = {mode: Miniature(deck) for mode in Mode}
        self._scroll = Scroll()
        self._kind: str = "all"
        self._is_stale = False
        self._makes_puzzles = can_play_out()
        self._load()
        self.form.focus = "start"

    @property
    def introduction(self) -> str:
        return spoken.listed(tr(self.title), *self._rating_words(), self._mistake_words())

    def update(self, elapsed: float) -> None:
        self._trainer.update()
        if not self.is_on_top:
            self._is_stale = True
        elif self._is_stale:
            self._is_stale = False
            self._trainer.reload()
            self._load()
        elif self._analysis != (self._analyst.batches, self._analyst.is_busy):
            self._trainer.find_mistakes()
            self._load_mistakes()

    def handle(self, event: Event) -> None:
        if not self._scroll.on_key(event):
            super().handle(event)

    def closed(self) -> None:
        self._trainer.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.rect, canvas.theme.bar)
        width = min(_WIDEST, canvas.rect.w - 2 * PAD)
        bar = FRect(canvas.rect.centerx - width / 2, 0, width, _BAR_HEIGHT)
        self._draw_bar(canvas, bar)
        view = cut_top(canvas.rect, _BAR_HEIGHT)[1]
        across = 4 if width >= SIDE_BY_SIDE else 2
        course = _COURSE_HEADING + len(UNITS) // across * (_UNIT_HEIGHT + SPACE)
        top = max(330, min(580, view.h - course - 2 * SPACE)) if across == 4 else 330
        height = SPACE + top + SPACE + course + (300 + SPACE) * (across == 2)
        with self._scroll.area(canvas, view, height) as y:
            page = FRect(bar.x, y + SPACE, width, height)
            rated, own, rating = grid(page, 3 if across == 4 else 2, top, 3)
            if across == 2:
                rating.size = width, 300
            self._draw_puzzles(canvas, rated)
            self._draw_mistakes(canvas, own)
            self._draw_rating(canvas, rating)
            self._draw_course(canvas, FRect(bar.x, rating.bottom + SPACE, width, course), across)

    def _load(self) -> None:
        self._chart = RatingChart(self._trainer.track.rated)
        self._choose_kind(self._kind)
        self._load_mistakes()

    def _load_mistakes(self) -> None:
        trainer = self._trainer
        self._analysis = self._analyst.batches, self._analyst.is_busy
        self._mistake = trainer.draw(_MISTAKES, 0)
        self._due = len(trainer.due_mistakes())
        self._dates = [each.due for each in trainer.mistakes()]
        self.feedback.redraw()

    def _choose_kind(self, kind: str) -> None:
        self._kind, self._drill = kind, Drill(kind=None if kind == "all" else PuzzleKind(kind))
        self._puzzle = self._trainer.draw(self._drill, 0)

    def _start(self, drill: Drill, first: Puzzle | None = None) -> None:
        if first := first or self._trainer.draw(drill, 0):
            self.stage.push(self._play(drill, first))

    def _draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        back = Button("back", tr("Back to the table"), self.close, "quiet", "back", "Esc", True)
        _, rest = cut_left(bar, button_row(canvas, bar.x, bar.centery, [back]) - bar.x)
        _, rest = cut_left(rest, canvas.text(tr(self.title), rest, TITLE), PAD)
        habits = [
            Button("habits", tr("Your habits"), partial(self._go, Open.HABITS), icon="review")
        ]
        rest, place = cut_left(rest, rest.w - row_width(canvas, habits) - GAP, GAP)
        note, ink = tr("Puzzles never touch your win rate or a streak."), canvas.theme.muted
        if not self._trainer.is_saved:
            note, ink = tr("Your latest attempts are not saved yet."), canvas.theme.bad
        canvas.text(note, rest.move(0, 2), BODY, ink)
        button_row(canvas, place.x, bar.centery, habits)
        canvas.rule(0, canvas.rect.w, bar.bottom - 1, canvas.theme.raised)

    def _draw_card(
        self, canvas: Canvas, inner: FRect, mode: Mode, puzzle: Puzzle | None
    ) -> tuple[FRect, FRect, FRect]:
        """The picture. Returns its place, and the two rows under it."""
        picture, rest = cut_top(inner.move(0, 6), inner.h - 2 * (CONTROL_HEIGHT + 10) - 8, 10)
        if puzzle:
            cards = puzzle.goal.cards if puzzle.goal else ()
            self._pictures[mode].draw(canvas, picture, puzzle.position, cards)
        row, rest = cut_top(rest, CONTROL_HEIGHT, 10)
        return picture, row, cut_top(rest, CONTROL_HEIGHT)[0]

    def _draw_puzzles(self, canvas: Canvas, rect: FRect) -> None:
        inner = tile(canvas, rect, tr("Puzzles"), "target")
        _, row, foot = self._draw_card(canvas, inner, Mode.RATED, self._puzzle)
        kinds = {str(kind): tr(name) for kind, name in _KINDS.items()}
        segmented(canvas, row, Choice("kind", tr("Kind"), kinds, self._kind, self._choose_kind))
        start = partial(self._start, self._drill, self._puzzle)
        button(canvas, foot, Button("start", tr("Solve puzzles"), start, "primary", "play"))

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

    def _draw_mistakes(self, canvas: Canvas, rect: FRect) -> None:
        words, muted = self._mistake_words(), canvas.theme.muted
        inner = tile(canvas, rect, tr("Your mistakes"), "restart", key="waiting", spoken=words)
        if learnt := self._dates.count(None):
            heading = FRect(inner.x, inner.y - HEADER, inner.w, HEADER)
            canvas.text(tr("{count} learnt", count=learnt), heading, BODY, muted, "right")
        picture, row, foot = self._draw_card(canvas, inner, Mode.MISTAKES, self._mistake)
        if self._mistake:
            placeholder(canvas, row, words)
        else:
            empty = picture.union(row)
            canvas.outline(empty, canvas.theme.raised, 10, 2)
            icon = "check" if self._dates else "review"
            canvas.icon(icon, (empty.centerx, empty.centery - 34), muted, 44)
            placeholder(canvas, empty.inflate(-48, 0).move(0, 26), words)
        start = partial(self._start, _MISTAKES, self._mistake) if self._mistake else None
        button(canvas, foot, Button("mistakes", tr("Put them right"), start, icon="play"))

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

    def _draw_rating(self, canvas: Canvas, rect: FRect) -> None:
        theme, track, words = canvas.theme, self._trainer.track, self._rating_words()
        note = tr("Puzzles are rated by simulated players, not by people.")
        said = spoken.listed(*words, note)
        inner = tile(canvas, rect, tr("Rating"), "statistics", key="rating", spoken=said)
        lines = len(canvas.wrap(note, inner.w, CAPTION))
        inner, foot = cut_top(inner, inner.h - lines * CAPTION.line_height - 4, 4)
        canvas.paragraph(note, foot, CAPTION, theme.muted)
        if track.rating is None:
            text = tr("Try a puzzle, and your rating starts here. It picks the next one for you.")
            canvas.icon("statistics", (inner.centerx, inner.centery - 44), theme.muted, 44)
            placeholder(canvas, inner.inflate(-48, 0).move(0, 16), text)
            return
        line, rest = cut_top(inner, 48, 4)
        _, beside = cut_left(line, panel.draw_rating(canvas, line, track.rating, None))
        tally, under = cut_top(beside.move(0, 4), 20)
        canvas.text(words[1], tally, BODY, theme.muted, "right")
        if track.skill.is_provisional:
            canvas.text(tr("Still settling"), cut_top(under, 20)[0], CAPTION, theme.muted, "right")
        self._chart.draw(canvas, rest)

    def _draw_course(self, canvas: Canvas, rect: FRect, across: int) -> None:
        heading, rest = cut_top(rect, _COURSE_HEADING - GAP, GAP)
        canvas.icon("learn", (heading.x + 12, heading.centery), canvas.theme.accent)
        _, heading = cut_left(heading, 32)
        _, heading = cut_left(heading, canvas.text(tr("A short course"), heading, HEADING), PAD)
        note = tr("Each idea is a few sentences and three puzzles.")
        canvas.text(note, heading.move(0, 1), BODY, canvas.theme.muted)
        upcoming = next((u for u in UNITS if None in self._trainer.course_marks(u)), None)
        for unit, place in zip(UNITS, grid(rest, across, _UNIT_HEIGHT, len(UNITS)), strict=True):
            self._draw_unit(canvas, place, unit, is_next=unit is upcoming)

    def _draw_unit(self, canvas: Canvas, rect: FRect, unit: Unit, *, is_next: bool) -> None:
        theme, marks = canvas.theme, self._trainer.course_marks(unit)
        score = tr("{solved} of {total} solved", solved=marks.count(True), total=len(marks))
        said = spoken.listed(spoken.button(tr(unit.title)), score)
        start = partial(self._start, Drill(Mode.COURSE, unit=unit))
        look = canvas.form.add(Control(key=unit.id, rect=rect, spoken=said, activate=start))
        canvas.box(rect, theme.raised if look.hovered else theme.panel, PANEL_RADIUS)
        canvas.outline(rect, mix(theme.panel, theme.line, 0.45), PANEL_RADIUS)
        if look.focused:
            focus_ring(canvas, rect, PANEL_RADIUS)
        disc = FRect(rect.x + 14, rect.centery - 17, 34, 34)
        is_lit = all(marks) or is_next
        face = theme.good if all(marks) else theme.accent if is_next else theme.line
        canvas.dot(disc.center, 17, face if is_lit else mix(theme.panel, face, 0.4))
        ink = theme.on_accent if is_lit else theme.text
        canvas.text(str(UNITS.index(unit) + 1), disc, HEADING, ink, "centre")
        words = FRect(disc.right + 12, rect.y + 13, rect.right - disc.right - 20, 22)
        canvas.text(tr(unit.title), words, LABEL)
        panel.draw_results(canvas, words.move(0, 27), marks)
