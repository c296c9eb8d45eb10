"""The puzzle rating through time."""

from collections.abc import Sequence

from pygame import FRect

from freecell.history.records import PuzzleAttempt
from freecell.languages.wording import tr
from freecell.training.ratings import PlayerRating
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.charts import strokes
from freecell.ui.toolkit.charts.layer import Layer
from freecell.ui.toolkit.charts.plot import Cursor, Plot, Readout, covering, number_ticks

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
