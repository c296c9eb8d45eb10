"""The lines that a game tried, and choosing which of them to review."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from freecell.coach.retries import LineEnd
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Game
from freecell.rules import Turn
from freecell.solver import Verdict
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import GAP, Tone
from freecell.ui.toolkit.widgets.buttons import Option, option_row

_MOST_LISTED = 50


def worth_listing(game: Game, ends: Sequence[LineEnd]) -> list[int]:
    """The last line, each dead end, and any other that went more than one move its own way."""
    lines, listed = game.lines(), []
    for index, end in enumerate(ends[:-1]):
        if end.is_dead_end or len(lines[index]) - _shared(lines[index], lines[index + 1]) > 1:
            listed.append(index)
    listed.sort(key=lambda index: not ends[index].is_dead_end)
    return [*sorted(listed[:_MOST_LISTED]), len(lines) - 1]


def _shared(line: Sequence[Turn], other: Sequence[Turn]) -> int:
    pairs = enumerate(zip(line, other, strict=False))
    return next((at for at, (one, two) in pairs if one != two), min(len(line), len(other)))


class AttemptsDialog(Dialog):
    title = phrase("The lines that you tried")
    width = 460.0

    def __init__(
        self,
        stage: Stage,
        game: Game,
        ends: Sequence[LineEnd],
        chosen: int,
        choose: Callable[[int], object],
    ) -> None:
        super().__init__(stage)
        lines, self._options = game.lines(), []
        for number, index in enumerate(worth_listing(game, ends), 1):
            title = tr("Line {number}", number=number)
            icon, tone, text = _ending(ends[index], len(lines[index]), index == len(lines) - 1)
            action = self.closing(partial(choose, index))
            self._options.append(
                Option(f"line.{index}", icon, tone, title, text, action, index == chosen)
            )
        self.form.focus = f"line.{chosen}"

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        for option in self._options:
            y += option_row(canvas, FRect(rect.x, y, rect.w, 0), option) + GAP
        return y - rect.y - GAP


def _ending(end: LineEnd, moves: int, is_last: bool) -> tuple[str, Tone, str]:
    if end.verdict is Verdict.UNWINNABLE:
        return (
            "cross",
            "bad",
            trn("A dead end after {count} move", "A dead end after {count} moves", moves),
        )
    if is_last:
        return (
            "check",
            "good",
            trn("The last line: {count} move", "The last line: {count} moves", moves),
        )
    return (
        "undo",
        "muted",
        trn("Taken back after {count} move", "Taken back after {count} moves", moves),
    )
