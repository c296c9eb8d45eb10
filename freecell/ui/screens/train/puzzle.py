"""A run of puzzles on the real table."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, FRect

from freecell.coach.lines import after_turn
from freecell.coach.worker import Worker
from freecell.languages.formats import signed
from freecell.languages.wording import tr, trn
from freecell.play.game import Game
from freecell.rules import Move, Position, Rules, Turn
from freecell.training.judging import Mark
from freecell.training.puzzles import Puzzle, PuzzleKind
from freecell.training.trainer import Drill, Mode, Trainer
from freecell.ui.screens.commentary import (
    Comment,
    Rooms,
    back_button,
    divide,
    draw_comment,
    draw_heading,
)
from freecell.ui.screens.ends import Ends
from freecell.ui.screens.names import side_by_side
from freecell.ui.screens.playing import PlayingScreen
from freecell.ui.screens.requests import ReviewGame, WatchLine
from freecell.ui.screens.services import Window
from freecell.ui.screens.train import captions, panel
from freecell.ui.screens.train.trial import Trial
from freecell.ui.table import spoken
from freecell.ui.table.marks import Marks
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS, Action
from freecell.ui.toolkit.spoken import listed
from freecell.ui.toolkit.theme import BODY, CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button, button
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top

_FOOT_HEIGHT, _STRIP_HEIGHT = 40, 92
_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT


class PuzzleScreen(PlayingScreen):
    trial: Trial

    def __init__(
        self,
        window: Window,
        worker: Worker,
        trainer: Trainer,
        drill: Drill,
        first: Puzzle,
        then: Action | None = None,
    ) -> None:
        """`then` follows a run that is played to its end."""
        super().__init__(window.stage, window.view, self)
        self.title = captions.drill_name(drill)
        self._worker, self._trainer, self._go, self._drill = worker, trainer, window.go, drill
        self._then, self._ends = then, Ends(window.view.options)
        self.results: list[bool] = []
        self._begin(first)

    @property
    def position(self) -> Position:
        return self.trial.position

    @property
    def rules(self) -> Rules:
        return self.trial.puzzle.rules

    @property
    def introduction(self) -> str:
        offers = (listed(offer.letter, offer.text) for offer in self._offers())
        return listed(self.comment(), *offers) + "."

    def make(self, move: Move, *, dragged: bool) -> None:
        trial = self.trial
        if not trial.takes_moves:
            self.tell(tr("This puzzle is solved") if trial.is_solved else tr("This try is over"))
        elif trial.is_idle(move):
            self.tell(tr("That changes nothing"))
        else:
            self.play(move, dragged=dragged)

    def play(self, move: Move, *, dragged: bool) -> None:
        trial, before, self._message = self.trial, self.position, ""
        turn = trial.play(move)
        self.view.play(before, turn, self.rules, dragged=dragged)
        self.feedback.say(spoken.turn(before, turn))
        if trial.puzzle.kind is not PuzzleKind.FINISH and trial.takes_moves:
            self.feedback.say(self._moves_left(), interrupt=False)

    def tell(self, text: str) -> None:
        self._message = text
        self.feedback.say(text)

    def update(self, elapsed: float) -> None:
        super().update(elapsed)
        self._trainer.update()
        if ruling := self.trial.update():
            if ruling.mark is not Mark.UNDECIDED:
                self._note(solved=self.trial.is_solved)
            self._message = ""
            self.gestures.cancel()
            self.feedback.sounds.play("home" if self.trial.is_solved else "refuse")
            self.feedback.say(listed(self.comment(), self._rating_news()), interrupt=False)
            self.feedback.redraw()

    def comment(self) -> Comment:
        trial, comment = self.trial, captions.comment_on(self.trial)
        if self._is_shown_trap:
            comment = comment._replace(tone="info", tag=tr("The trap"))
        if trial.is_solved and self._trainer.is_own(trial.puzzle):
            comment = comment._replace(advice=captions.return_of(self._due))
        return comment._replace(buttons=self.buttons())

    def draw(self, canvas: Canvas) -> None:
        rooms = divide(canvas, _FOOT_HEIGHT, strip_height=_STRIP_HEIGHT)
        if self._shows_ends and self.trial.ruling and self.trial.ruling.ends:
            self._ends.draw(canvas, rooms.table, self.trial.ruling.ends)
        else:
            self.view.draw(canvas, rooms.table, self.position, self.marks())
        canvas.fill(rooms.foot, canvas.theme.bar)
        (self._draw_wide if rooms.is_wide else self._draw_narrow)(canvas, rooms)
        back = back_button(self.close, is_wide=rooms.is_wide)
        draw_heading(canvas, back, self.title, self._subtitle(is_wide=rooms.is_wide), [])

    def marks(self) -> Marks:
        marks = self.gestures.marks()
        marks.notes = captions.notes_on(self.trial)
        return marks

    def handle(self, event: Event) -> None:
        if not self.run_shortcut(event):
            super().handle(event)

    def run_shortcut(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN or event.mod & _MODIFIERS:
            return False
        name = "Enter" if event.key in CONFIRM_KEYS else pygame.key.name(event.key).upper()
        actions = {spec.shortcut: spec.action for spec in self.buttons()}
        actions |= {offer.letter: offer.action for offer in self._offers()}
        if action := actions.get(name):
            action()
        return action is not None

    def start_afresh(self) -> None:
        self.trial.start_again()
        self._message, self._shows_ends = "", False

    def closed(self) -> None:
        super().closed()
        # Otherwise leaving would be a way to start again with no miss.
        if self.trial.turns and self.trial.takes_moves:
            self._note(solved=False)
        self.trial.stop()
        self._trainer.close()

    def _begin(self, puzzle: Puzzle) -> None:
        self.trial = Trial(puzzle, self._worker)
        self.start_afresh()
        self._is_rated = self._trainer.is_rated(self._drill, puzzle)
        self._is_noted = self._is_shown_trap = False
        self._change: int | None = None
        self._next: Puzzle | None = None
        self._due: float | None = None
        self.gestures.cancel()
        self.view.deal(puzzle.position)

    def _note(self, *, solved: bool) -> None:
        """Only the first try counts."""
        if not self._is_noted:
            trainer, puzzle, self._is_noted = self._trainer, self.trial.puzzle, True
            self._change = trainer.note(self._drill, puzzle, solved=solved)
            self.results.append(solved)
            self._next = trainer.draw(self._drill, len(self.results))
            self._due = trainer.due(puzzle.id)

    def buttons(self) -> list[Button]:
        trial, ruling = self.trial, self.trial.ruling
        onward = Button(
            "next",
            tr("Next puzzle") if self._next or self._then else tr("Done"),
            self._go_on,
            "plain",
            "right",
            "N",
        )
        again = Button("again", tr("Try again"), self._try_again, "primary", "restart", "Enter")
        reveal = Button("reveal", tr("Show the answer"), self._reveal, "plain", "hint", "T")
        board = ReviewGame(Game(trial.puzzle.position, self.rules), analyse=True)
        analyse = Button("analyse", tr("Analyse"), partial(self._go, board), "plain", "review", "Y")
        label = tr("The position") if self._shows_ends else tr("Compare")
        ends = [Button("ends", label, self._toggle_ends, "plain", "games", "B")]
        ends *= bool(ruling and ruling.ends)
        if trial.is_solved or self._is_shown_trap:
            more = self._trap_line() if trial.is_solved else self._run_out()
            return [onward._replace(kind="primary", shortcut="Enter"), *more, *ends, analyse]
        if ruling:
            return [again, *self._run_out(), *ends, reveal]
        if trial.is_revealed:
            watch = partial(self._watch, trial.puzzle.position, trial.puzzle.win, tr("The answer"))
            return [
                onward,
                Button("watch", tr("Watch it win"), watch, "plain", "play", "W"),
                analyse,
            ]
        again = again._replace(label=tr("Start again"), kind="plain", shortcut="R")
        is_under_way = bool(trial.turns and trial.takes_moves)
        finish = trial.finish if is_under_way else None
        judge = [Button("judge", tr("Judge it"), finish, "primary", "check", "J")]
        return [*judge * trial.puzzle.kind.is_open_ended, reveal, *[again] * is_under_way]

    def _toggle_ends(self) -> None:
        self._shows_ends = not self._shows_ends

    def _run_out(self) -> list[Button]:
        trial, title = self.trial, tr("How it runs out")
        if not (trial.ruling and trial.ruling.run_out):
            return []
        line = (trial.turns[-1], *trial.ruling.run_out)
        watch = partial(self._watch, trial.positions[-2], line, title)
        return [Button("watch", title, watch, "plain", "cross", "W")]

    def _trap_line(self) -> list[Button]:
        """Whoever avoided a trap may still want to see why it was one."""
        if (trap := self.trial.puzzle.trap) is None:
            return []
        return [
            Button("trap", tr("See the trap"), partial(self._spring, trap), "plain", "cross", "W")
        ]

    def _spring(self, trap: Move) -> None:
        self._is_shown_trap = True
        self.start_afresh()
        self.make(trap, dragged=False)

    def _offers(self) -> list[panel.Offer]:
        puzzle = self.trial.puzzle
        moves = puzzle.choices if captions.shows_choices(self.trial) else ()
        return [
            panel.Offer(
                letter,
                captions.choice_text(puzzle, move),
                tone,
                partial(self.make, move, dragged=False),
            )
            for letter, tone, move in zip(captions.LETTERS, captions.TONES, moves, strict=False)
        ]

    def _try_again(self) -> None:
        """Going back to the start is an undo, so it is a miss unless nothing could be decided."""
        if self.trial.ruling is None:
            self._note(solved=False)
        self.start_afresh()
        self._announce()

    def _reveal(self) -> None:
        self._note(solved=False)
        self.start_afresh()
        self.trial.is_revealed = True
        self._announce()
        position = self.position
        for turn in self.trial.puzzle.plan.turns:
            self.feedback.say(spoken.turn(position, turn), interrupt=False)
            position = after_turn(position, turn)

    def _go_on(self) -> None:
        self.trial.stop()
        if self._next is None:
            self.close()
            if self._then:
                self._then()
        else:
            self._begin(self._next)
            self._announce()

    def _announce(self) -> None:
        self.form.focus, self._message = None, ""
        self.gestures.cancel()
        self.feedback.say(self.introduction)

    def _watch(self, start: Position, turns: Sequence[Turn], title: str) -> None:
        line = Game(start, self.rules)
        line.restore(turns)
        self._go(WatchLine(line, title))

    def _rating_news(self) -> str:
        if self._change is None:
            return ""
        rating, change = self._trainer.track.rating or 0, signed(self._change)
        return tr("Your rating {rating:d} ({change})", rating=rating, change=change)

    def _moves_left(self) -> str:
        left = self.trial.puzzle.moves_allowed - len(self.trial.turns)
        return trn("{count} move left", "{count} moves left", left)

    def _subtitle(self, *, is_wide: bool) -> str:
        puzzle, drill = self.trial.puzzle, self._drill
        is_expected = puzzle.rules.is_standard and self._trainer.rules.is_standard
        rules = "" if is_expected else str(puzzle.rules)
        if self._trainer.is_own(puzzle):
            return side_by_side(captions.origin(puzzle), rules)
        if drill.mode is Mode.THINKING:
            return rules
        if drill.unit or drill.most:
            number, total = len(self.results) + (not self._is_noted), len(self._results())
            place = tr("Puzzle {number} of {total}", number=number, total=total)
            return side_by_side(place, "" if is_wide else self._rating_news(), rules)
        level = tr("Rated {rating:d} by the model", rating=puzzle.rating)
        if not self._is_rated:
            level = tr("Seen before, so not rated")
        return side_by_side("" if is_wide else self._rating_news(), level, rules)

    def _results(self) -> Sequence[bool | None]:
        if unit := self._drill.unit:
            return self._trainer.course_marks(unit)
        most = self._drill.most if self._drill.mode is Mode.RATED else None
        return [*self.results, *[None] * (most - len(self.results) if most else not self._is_noted)]

    def draw_status(self, canvas: Canvas, rect: FRect) -> None:
        puzzle = self.trial.puzzle
        if self._message:
            panel.draw_message(canvas, rect, self._message)
        elif puzzle.goal or puzzle.kind.is_open_ended:
            panel.draw_allowance(canvas, rect, len(self.trial.turns), puzzle.moves_allowed)

    def _draw_wide(self, canvas: Canvas, rooms: Rooms) -> None:
        comment, unit = self.comment(), self._drill.unit
        self.draw_status(canvas, rooms.foot)
        rest = draw_comment(canvas, rooms, comment._replace(buttons=()), FRect())
        _, rest = cut_top(rest, panel.draw_offers(canvas, rest, self._offers()), GAP / 2)
        for spec in comment.buttons:
            place, rest = cut_top(rest, CONTROL_HEIGHT, GAP)
            button(canvas, place, spec)
        rest, foot = cut_top(rest, rest.h - panel.SCORE_HEIGHT)
        if rest.h < 0:
            return
        if self._drill.mode is Mode.RATED:
            rating = round(self._trainer.track.skill.rating)
            panel.draw_score(canvas, foot, rating, self._change, self._results())
            return
        foot, results = cut_top(rest.union(foot), rest.h + foot.h - 30)
        panel.draw_results(canvas, results, self._results())
        if unit:
            height = len(canvas.wrap(tr(unit.text), foot.w)) * BODY.line_height + GAP
            if height <= foot.h:
                place = cut_top(foot, foot.h - height)[1]
                canvas.paragraph(tr(unit.text), place, BODY, canvas.theme.muted)

    def _draw_narrow(self, canvas: Canvas, rooms: Rooms) -> None:
        comment, offers, row = self.comment(), self._offers(), rooms.foot.inflate(-2 * GAP, 0)
        letters = [Button(o.key, o.letter, o.action, shortcut=o.letter) for o in offers]
        named = "\n".join(f"{offer.letter}: {offer.text}" for offer in offers)
        comment = comment._replace(buttons=[*letters, *comment.buttons], text=named or comment.text)
        draw_comment(canvas, rooms, comment, row)
        for offer in offers:
            if control := canvas.form.find(offer.key):
                control.spoken = listed(offer.text, control.spoken)
        edge = min(c.rect.x for c in canvas.form.controls if c.rect.colliderect(row))
        self.draw_status(canvas, cut_left(row, edge - row.x - GAP)[0])
