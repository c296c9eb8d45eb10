"""The questions before something costs an unfinished game, or its standing."""

from functools import partial

import pygame
from pygame import Event, FRect

from freecell.history.store import Store
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Game
from freecell.stats.summary import Summary
from freecell.ui.screens.names import choose_where_to_export, game_name
from freecell.ui.screens.requests import Go
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import LABEL
from freecell.ui.toolkit.widgets.buttons import Button


def _unaided_stake(game: Game, summary: Summary) -> str:
    if game.seen_before or not summary.unaided_streak:
        return ""
    return trn(
        "Your unaided streak of {count} win is at stake.",
        "Your unaided streak of {count} wins is at stake.",
        summary.unaided_streak,
    )


def _stakes(game: Game, summary: Summary) -> str:
    wins, sentences = summary.current_streak, []
    if wins > 0:
        sentences.append(
            trn(
                "This ends your streak of {count} win.",
                "This ends your streak of {count} wins.",
                wins,
            )
        )
    if summary.unaided_streak != wins:
        sentences.append(_unaided_stake(game, summary))
    return "" if game.unwinnable else " ".join(filter(None, sentences))


class _StakesDialog(Dialog):
    """Enter and Escape both keep the game as it is."""

    def __init__(
        self, stage: Stage, text: str, stakes: str, answers: list[Button], way_out: str = ""
    ) -> None:
        """`answers` are besides the safe one. Each has a letter for its shortcut."""
        super().__init__(stage)
        self.text, self._stakes, self._way_out = text, stakes, way_out
        self._answers = self.all_closing(answers)

    @property
    def introduction(self) -> str:
        return " ".join(filter(None, [tr(self.title), self.text, self._stakes, self._way_out]))

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme = canvas.theme
        y = canvas.paragraph(self.text, rect, colour=theme.muted) + 8
        if self._stakes:
            canvas.icon("flame", (rect.x + 10, rect.y + y + 10), theme.accent)
            place = FRect(rect.x + 28, rect.y + y, rect.w - 28, 0)
            y += canvas.paragraph(self._stakes, place, LABEL, theme.accent) + 8
        if self._way_out:
            y += canvas.paragraph(self._way_out, rect.move(0, y), colour=theme.muted)
        return y

    def buttons(self) -> list[Button]:
        keep = Button("cancel", tr("Keep playing"), self.close, "primary", shortcut="Enter")
        return [*self._answers, keep]

    def handle(self, event: Event) -> None:
        for answer in self._answers if event.type == pygame.KEYDOWN else ():
            if answer.action and Shortcut(ord(answer.shortcut.lower())).matches(event):
                answer.action()
                return
        super().handle(event)


class LeaveDialog(_StakesDialog):
    title = phrase("Leave this game?")

    def __init__(
        self, stage: Stage, game: Game, summary: Summary, leave: Action, set_aside: Action
    ) -> None:
        text = phrase("{game} is not finished. It counts as lost.")
        if game.unwinnable:
            text = phrase("{game} is not finished. It cannot be won, so it will not count.")
        way_out = tr("Set it aside instead, and it waits for you with no loss.")
        if game.strict:
            way_out = tr("A strict game cannot be set aside.")
        answers = [
            Button("leave", tr("Leave"), leave, "danger", shortcut="L"),
            Button("aside", tr("Set aside"), None if game.strict else set_aside, shortcut="S"),
        ]
        text = tr(text, game=game_name(game))
        super().__init__(stage, text, _stakes(game, summary), answers, way_out)


class LostDialog(_StakesDialog):
    title = phrase("This game is lost")
    width = 520.0

    def __init__(
        self,
        stage: Stage,
        game: Game,
        summary: Summary,
        leave: Action,
        review: Action,
        back: Action,
    ) -> None:
        text = tr("{game} has come to a dead end.", game=game_name(game))
        way_out = tr("You can go back to where it went wrong. A win then counts as aided.")
        answers = [
            Button("leave", tr("Take the loss and deal"), leave, "danger", shortcut="L"),
            Button("review", tr("Review"), review, shortcut="R"),
        ]
        super().__init__(stage, text, _stakes(game, summary), answers, way_out * game.can_undo)
        self._last = self.cancel_button()._replace(kind="primary", shortcut="Enter")
        if game.can_undo:
            self._last = self._last._replace(key="back", label=tr("Go back"), action=back)

    def buttons(self) -> list[Button]:
        return [*self._answers, self._last]


class SolutionDialog(_StakesDialog):
    title = phrase("Watch the solution?")

    def __init__(self, stage: Stage, game: Game, summary: Summary, watch: Action) -> None:
        text = tr("The solver takes over, so this game ends now and counts as not won.")
        answer = Button("watch", tr("Watch"), watch, "danger", shortcut="W")
        super().__init__(stage, text, _stakes(game, summary), [answer])


class StudyDialog(_StakesDialog):
    title = phrase("Study this position?")

    def __init__(self, stage: Stage, game: Game, summary: Summary, study: Action) -> None:
        text = tr("It is from your game in progress, which would then count as aided.")
        answer = Button("study", tr("Study it"), study, shortcut="S")
        super().__init__(stage, text, _unaided_stake(game, summary), [answer])


class UnsavedDialog(Message):
    def __init__(self, stage: Stage, store: Store, leave: Action, go: Go) -> None:
        text = trn(
            "{count} game could not be saved anywhere, and is lost if you leave now. "
            "Export your history to another disk, and import it later.",
            "{count} games could not be saved anywhere, and are lost if you leave now. "
            "Export your history to another disk, and import it later.",
            store.unsaved_games,
        )
        answers = (
            Button("leave", tr("Leave anyway"), leave, "danger"),
            Button("export", tr("Export"), partial(choose_where_to_export, go), "primary"),
        )
        lines = filter(None, [store.warning, text])
        super().__init__(stage, tr("Leave without saving?"), "\n".join(lines), *answers)
