"""Think first: the whole answer is entered before any card moves."""

from typing import Any

import pygame
from pygame import Event, FRect

from freecell.coach.lines import Line, Step
from freecell.languages.wording import tr, trn
from freecell.rules import Move, Pile, Position, Rules, take_turn
from freecell.training.puzzles import Puzzle
from freecell.training.texts import question
from freecell.ui.screens.commentary import Comment
from freecell.ui.screens.train import captions, panel
from freecell.ui.screens.train.puzzle import PuzzleScreen
from freecell.ui.table import spoken
from freecell.ui.table.hand import Hand
from freecell.ui.table.keyboard import Keyboard
from freecell.ui.table.marks import Marks
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.feedback import Feedback
from freecell.ui.toolkit.widgets.buttons import Button

_SECONDS_A_MOVE = 0.5


class ImaginedTable:
    """It takes moves as a table does, but nobody sees it."""

    def __init__(self, puzzle: Puzzle, feedback: Feedback) -> None:
        self._puzzle, self._feedback = puzzle, feedback
        self.line: Line = ()
        self.refusal = ""

    @property
    def position(self) -> Position:
        return self.line[-1].after if self.line else self._puzzle.position

    @property
    def rules(self) -> Rules:
        return self._puzzle.rules

    def make(self, move: Move, *, dragged: bool) -> None:
        if len(self.line) == self._puzzle.length:
            self.tell(tr("That is one move too many"))
            return
        self._feedback.sounds.play("place")
        self._feedback.say(spoken.move(self.position, move))
        step = Step(self.position, *take_turn(self.position, move, self.rules))
        self.line, self.refusal = (*self.line, step), ""

    def tell(self, text: str) -> None:
        self.refusal = text
        self._feedback.say(text)


class ThinkingScreen(PuzzleScreen):
    def __init__(self, *parts: Any) -> None:
        self._pressed: Pile | None = None
        self._waited = 0.0
        super().__init__(*parts)

    @property
    def is_entering(self) -> bool:
        return not (self._is_committed or self.trial.is_revealed)

    def update(self, elapsed: float) -> None:
        super().update(elapsed)
        trial, line = self.trial, self.imagined.line
        if self._is_committed and trial.takes_moves and not trial.is_revealed:
            self.feedback.stay_alert()
            self._waited += elapsed
            if self._waited >= _SECONDS_A_MOVE and not self.view.is_moving:
                self._waited = 0.0
                self.play(line[len(trial.turns)].turn.move, dragged=False)
                if len(trial.turns) == len(line):
                    trial.finish()

    def comment(self) -> Comment:
        comment, puzzle = super().comment(), self.trial.puzzle
        if self.trial.ruling or self.trial.is_revealed:
            return comment
        text = trn(
            "Enter all {count} move before any card moves: choose each pile, then where it goes.",
            "Enter all {count} moves before any card moves: choose each pile, then where it goes.",
            puzzle.length,
        )
        return comment._replace(title=question(puzzle)[0], text=text, tag=tr("Think first"))

    def handle(self, event: Event) -> None:
        if self.trial.ruling or self.trial.is_revealed:
            super().handle(event)
        elif self.run_shortcut(event):
            return
        elif not self.is_entering:
            self.handle_other(event)
        elif event.type == pygame.KEYDOWN:
            if self._keyboard.handle(event):
                self.form.focus = None
            elif event.key == pygame.K_BACKSPACE:
                self._take_back()
            else:
                self.handle_other(event)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == 1:
            self._point(self.view.layout.pile_at(event.pos), event.type == pygame.MOUSEBUTTONDOWN)

    def marks(self) -> Marks:
        if not self.is_entering:
            return super().marks()
        grip, keyboard = self._hand.grip, self._keyboard
        notes = captions.notes_on(self.trial)._replace(
            numbered=[step.turn for step in self.imagined.line],
            labels=[(grip.pile, tr("From here"), "accent")] if grip else [],
        )
        cursor = keyboard.cursor if keyboard.shows_cursor else None
        return Marks(cursor=cursor, keys=keyboard.in_use, notes=notes)

    def buttons(self) -> list[Button]:
        if self.trial.ruling or self.trial.is_revealed:
            return super().buttons()
        has_moves = self.imagined.line and self.is_entering
        commit, back = (self._commit, self._take_back) if has_moves else (None, None)
        return [
            Button("commit", tr("Play it out"), commit, "primary", "play", "P"),
            Button("back one", tr("Take one back"), back, "plain", "undo", "Backspace"),
            *super().buttons()[:1],
        ]

    def draw_status(self, canvas: Canvas, rect: FRect) -> None:
        if self.is_entering and not self.imagined.refusal:
            panel.draw_allowance(canvas, rect, len(self.imagined.line), self.trial.puzzle.length)
        elif self.is_entering:
            panel.draw_message(canvas, rect, self.imagined.refusal)
        else:
            super().draw_status(canvas, rect)

    def start_afresh(self) -> None:
        super().start_afresh()
        self.imagined, self._is_committed = ImaginedTable(self.trial.puzzle, self.feedback), False
        self._hand = Hand(self.imagined, self.feedback)
        self._keyboard = Keyboard(self._hand, self.view, self.feedback)

    def _point(self, pile: Pile | None, is_press: bool) -> None:
        """Two clicks make a move, and so does a drag."""
        hand = self._hand
        self._keyboard.rest()
        if pile and hand.grip and (is_press or pile != self._pressed):
            hand.put_down(pile)
        elif pile and is_press:
            hand.pick_up_run(pile)
        elif is_press:
            hand.put_back()
        self._pressed = pile
        self.feedback.redraw()

    def _take_back(self) -> None:
        self.imagined.line, self.imagined.refusal = self.imagined.line[:-1], ""
        self.feedback.say(tr("Put back."))

    def _commit(self) -> None:
        self._is_committed, self._waited = True, _SECONDS_A_MOVE
