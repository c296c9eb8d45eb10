"""The review of a game: the table above a curve of chances, with the moves that mattered."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Event, FRect

from freecell.coach.analyser import MoveAnalyser
from freecell.coach.moments import Findings, Grade, Moment
from freecell.coach.retries import LineEnd, find_line_ends
from freecell.coach.review import Review
from freecell.coach.worker import Priority, Worker
from freecell.languages.wording import phrase, tr
from freecell.play.game import Game
from freecell.rules import Position, Turn
from freecell.solver import Verdict
from freecell.ui.screens.commentary import Comment
from freecell.ui.screens.names import dead_ends_and_hints, side_by_side
from freecell.ui.screens.requests import Go, WatchLine
from freecell.ui.screens.review import remarks
from freecell.ui.screens.review.attempts import AttemptsDialog, worth_listing
from freecell.ui.screens.review.key_moves import draw_key_moves
from freecell.ui.screens.review.playback import PlaybackScreen
from freecell.ui.screens.review.retry import RetryScreen
from freecell.ui.screens.review.timeline import draw_timeline
from freecell.ui.table.marks import NO_NOTES, Notes
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.spoken import listed
from freecell.ui.toolkit.widgets.buttons import Button


class ReviewScreen(PlaybackScreen):
    title = phrase("Review")
    findings: Findings

    def __init__(
        self, stage: Stage, view: TableView, game: Game, go: Go, worker: Worker, *, from_start: bool
    ) -> None:
        super().__init__(stage, view, game, go)
        self._worker, self._study, self._lines = worker, MoveAnalyser(game.rules), game.lines()
        # The move that lost a game is often among those undone before it was given up.
        self._whole = self._replayed(game, game.turns)
        self._ends_job = worker.submit(
            find_line_ends(self._study, game.start, self._lines), Priority.REVIEW
        )
        self.ends: Sequence[LineEnd] = ()
        self._listed: list[int] = []
        self._begin_line(len(self._lines) - 1)
        self._seeks_moment = not from_start

    @property
    def moment(self) -> Moment | None:
        return next((each for each in self.findings.moments if each.cursor == self.cursor), None)

    def update(self, elapsed: float) -> None:
        super().update(elapsed)
        if not self.ends and (ends := self._ends_job.result):
            self._learn_ends(ends)
        if (findings := self._review.findings) is self.findings:
            return
        self.findings = findings
        self.feedback.redraw()
        first = findings.moments[0] if findings.is_complete and findings.moments else None
        if self._seeks_moment and not self.playing and (moment := findings.turning_point or first):
            self.go_to(moment.cursor)

    def closed(self) -> None:
        self._worker.cancel(self._ends_job)
        self._review.stop()

    def go_to(self, cursor: int, *, keep_playing: bool = False) -> None:
        self._seeks_moment = False
        super().go_to(cursor, keep_playing=keep_playing)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            self._leap(-1 if event.key == pygame.K_UP else 1)
            return
        letter = pygame.key.name(event.key).upper() if event.type == pygame.KEYDOWN else ""
        for spec in (*self.comment().buttons, *self.top_buttons(is_wide=True)) if letter else ():
            if spec.shortcut == letter and spec.action:
                spec.action()
                return
        super().handle(event)

    def subtitle(self, *, is_wide: bool) -> str:
        game, findings = self._whole, self.findings
        name = tr("Game #{deal:d}", deal=game.number) if game.number else tr("A board")
        aids = dead_ends_and_hints(sum(end.is_dead_end for end in self.ends), game.hints)
        par = tr("par {par}", par=findings.par) if findings.par else ""
        state = par if findings.is_complete else tr("thinking…")
        if is_wide:
            return side_by_side(name, remarks.ending(game), *aids, state)
        return side_by_side(remarks.ending(game), aids[0] if aids else state)

    def comment(self) -> Comment:
        moment = self.moment
        if moment is None:
            return remarks.on_position(self.game, self.findings, self.cursor)
        is_revealed = moment.cursor in self._revealed
        comment = remarks.on_moment(moment, self.findings, is_revealed=is_revealed)
        return comment._replace(buttons=self._moment_buttons(moment))

    def notes(self) -> Notes:
        moment = self.moment
        if moment is None or self.playing:
            return NO_NOTES
        if moment.better is None:
            return Notes(moment.played.move)
        reason, notes = moment.reason.veiled(), Notes(mistake=moment.played.move, tone="info")
        if moment.cursor in self._revealed:
            reason, notes = moment.reason, notes._replace(suggestion=moment.better.move)
        if reason.theme:
            moved = moment.played.move[:2]
            piles = [pile for pile in reason.piles if pile not in moved]
            notes = notes._replace(cards=reason.cards, piles=piles)
        return notes

    def draw_track(self, canvas: Canvas, rect: FRect) -> None:
        draw_timeline(canvas, rect, self.findings, self.cursor, self.go_to)

    def draw_side(self, canvas: Canvas, rect: FRect) -> None:
        draw_key_moves(canvas, rect, self.findings, self.cursor, self.go_to)

    def extra_transport(self) -> list[Button]:
        leap = partial(self._leap, 1) if self.findings.moments else None
        return [Button("leap", tr("Next key move"), leap, "quiet", "hint", "Down", icon_only=True)]

    def top_buttons(self, *, is_wide: bool) -> list[Button]:
        line, buttons = self.findings.par_line, []
        if len(self._listed) > 1:
            number = self._listed.index(self.line_index) + 1
            label = tr("Line {number} of {total}", number=number, total=len(self._listed))
            buttons.append(Button("lines", label, self._choose_line, "quiet", "down", "L"))
        par = partial(self._watch, self.game.start, line, tr("Par line")) if line else None
        buttons.append(Button("par", tr("Par line"), par, "quiet", "trophy", "P", not is_wide))
        return [*buttons, *super().top_buttons(is_wide=is_wide)]

    def _moment_buttons(self, moment: Moment) -> list[Button]:
        if moment.better is None:
            return []
        retry = partial(self._try_again, moment)
        buttons = [
            Button("retry", tr("Try again"), retry, "primary", "restart", "T"),
            Button(
                "better", tr("Better move"), partial(self._reveal, moment), "plain", "hint", "B"
            ),
        ]
        if moment.cursor in self._revealed:
            watch = partial(self._watch, moment.position, moment.line, tr("The better line"))
            buttons = [Button("better", tr("See the better line"), watch, "primary", "play", "B")]
        if moment.run_out and moment.grade is not Grade.DETOUR:
            line, title = (moment.played, *moment.run_out), tr("How it runs out")
            watch = partial(self._watch, moment.position, line, title)
            # With no theme to name, that line is the explanation.
            place = len(buttons) if moment.reason.theme else 0
            buttons.insert(place, Button("run out", title, watch, "plain", "cross", "R"))
        return buttons

    def _learn_ends(self, ends: Sequence[LineEnd]) -> None:
        """A game that came right in the end has most to teach where it first went wrong."""
        self.ends, self._listed = ends, worth_listing(self._whole, ends)
        dead = [index for index in self._listed if ends[index].is_dead_end]
        if dead and self._seeks_moment and ends[-1].verdict is not Verdict.UNWINNABLE:
            self._switch_to(dead[0])
        self.feedback.redraw()

    def _begin_line(self, index: int) -> None:
        self.line_index, self.game = index, self._replayed(self._whole, self._lines[index])
        self._review = Review(self._study, self.game.start, self.game.turns, self._worker)
        self.findings = self._review.findings
        self._revealed: set[int] = set()

    def _switch_to(self, index: int) -> None:
        self._review.stop()
        self._begin_line(index)
        self.cursor, self.playing, self._seeks_moment = 0, False, True

    def _choose_line(self) -> None:
        dialog = AttemptsDialog(
            self.stage, self._whole, self.ends, self.line_index, self._switch_to
        )
        self.stage.push(dialog)

    def _try_again(self, moment: Moment) -> None:
        reveal = partial(self._reveal, moment)
        self.stage.push(
            RetryScreen(
                self.stage, self.view, moment, self.findings, self._study, self._worker, reveal
            )
        )

    def _reveal(self, moment: Moment) -> None:
        self._revealed.add(moment.cursor)
        self.feedback.say(
            listed(moment.reason.teaser and moment.reason.text, self.comment().advice)
        )

    def _watch(self, start: Position, turns: Sequence[Turn], title: str) -> None:
        self.go(WatchLine(self._replayed(Game(start, self.game.rules), turns), title))

    def _leap(self, step: int) -> None:
        cursors = [moment.cursor for moment in self.findings.moments][::step]
        if cursors:
            self.go_to(next((at for at in cursors if (at - self.cursor) * step > 0), cursors[0]))

    @staticmethod
    def _replayed(game: Game, turns: Sequence[Turn]) -> Game:
        copy = replace(game)
        copy.restore(turns)
        return copy
