"""What the board asks: which line, whose chances, and the words of a note."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from pygame import FRect

from freecell.history.analyses import spelt
from freecell.languages.formats import percent
from freecell.languages.wording import phrase, tr, trn
from freecell.play.variations import Node, in_reading_order
from freecell.rules import Rules
from freecell.solver.ladder import Level, share_won
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import CAPTION, GAP, Tone
from freecell.ui.toolkit.widgets.buttons import Option, option_row

LEVEL_NAMES = {
    Level.BEGINNER: phrase("Beginner"),
    Level.STANDARD: phrase("Careful"),
    Level.PRACTISED: phrase("Practised##one player"),
    Level.EXPERT: phrase("Expert##one player"),
}
_MOST_LISTED, _MOVES_NAMED = 60, 8


class _OptionsDialog(Dialog):
    width = 480.0
    about = ""

    def __init__(self, stage: Stage, options: Sequence[Option]) -> None:
        super().__init__(stage)
        self._options = [each._replace(action=self.closing(each.action)) for each in options]
        self.form.focus = next((each.key for each in options if each.is_chosen), None)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        if self.about:
            y += canvas.paragraph(tr(self.about), rect, CAPTION, canvas.theme.muted) + GAP
        for option in self._options:
            y += option_row(canvas, FRect(rect.x, y, rect.w, 0), option) + GAP
        return y - rect.y - GAP


class LinesDialog(_OptionsDialog):
    title = phrase("The lines of this game")

    def __init__(
        self,
        stage: Stage,
        current: Node,
        dead_ends: Collection[Node],
        go_to: Callable[[Node], object],
    ) -> None:
        root = current.path()[0]
        starts = [entry.node for entry in in_reading_order(root) if entry.opens]
        # A move that was undone at once is hardly a line.
        starts = [
            node for node in starts if node.children or node in dead_ends or not node.is_played
        ]
        is_lost = root.line()[-1] in dead_ends
        options = [
            Option(
                "line.0",
                "cross" if is_lost else "check",
                "bad" if is_lost else "good",
                tr("The main line"),
                _moves(root.line()[1:]),
                partial(go_to, root),
                current.branch is None,
            )
        ]
        for number, node in enumerate(starts[:_MOST_LISTED], 1):
            line = node.line()[node.number :]
            icon, tone, title = _kind(node, line[-1] in dead_ends)
            action, is_chosen = partial(go_to, node), current.branch is node
            options.append(
                Option(f"line.{number}", icon, tone, title, _moves(line), action, is_chosen)
            )
        super().__init__(stage, options)


def _kind(node: Node, is_dead_end: bool) -> tuple[str, Tone, str]:
    if is_dead_end:
        return "cross", "bad", tr("A dead end, from move {number}", number=node.number)
    if node.is_played:
        return "undo", "muted", tr("Taken back, from move {number}", number=node.number)
    return "review", "info", tr("A variation, from move {number}", number=node.number)


def _moves(line: Sequence[Node]) -> str:
    words = " ".join(map(spelt, line[:_MOVES_NAMED])) + " …" * (len(line) > _MOVES_NAMED)
    return f"{trn('{count} move', '{count} moves', len(line))}: {words}"


class LevelDialog(_OptionsDialog):
    title = phrase("Whose chances?")
    about = phrase(
        "Chances are how often a simulated player wins from a position with no undo. They are not "
        "people’s results. The analysis opens with the player that is nearest to your skill."
    )

    def __init__(
        self, stage: Stage, rules: Rules, chosen: Level, choose: Callable[[Level], object]
    ) -> None:
        options = []
        for level, name in LEVEL_NAMES.items():
            share = share_won(level, rules)
            text = tr("Wins about {share} of deals.", share=percent(share)) if share else ""
            action = partial(choose, level)
            options.append(
                Option(f"level.{level}", "player", "info", tr(name), text, action, level is chosen)
            )
        super().__init__(stage, options)
