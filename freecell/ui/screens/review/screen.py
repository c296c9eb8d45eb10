"""The board: a game's tree of moves to step through, with its review or the coach's analysis."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, FRect

from freecell.coach.moments import Grade, Moment
from freecell.coach.plans import SHOWN_PLANS, Plan, Planner
from freecell.coach.worker import Worker
from freecell.history.analyses import Analysis
from freecell.languages.wording import tr
from freecell.play.game import Game
from freecell.play.variations import Node
from freecell.rules import Move, Position, Turn, take_turn
from freecell.solver import Verdict
from freecell.solver.ladder import Level
from freecell.solver.playouts import can_play_out
from freecell.ui.screens.commentary import (
    Comment,
    Rooms,
    back_button,
    divide,
    draw_comment,
    draw_heading,
)
from freecell.ui.screens.copying import copy_text
from freecell.ui.screens.ends import Ends
from freecell.ui.screens.notes import NoteDialog
from freecell.ui.screens.playing import PlayingScreen
from freecell.ui.screens.requests import ReviewGame, WatchLine
from freecell.ui.screens.review import remarks, transport
from freecell.ui.screens.review.analysing import PLAN_ROW, Analysing
from freecell.ui.screens.review.dialogs import LEVEL_NAMES, LevelDialog, LinesDialog
from freecell.ui.screens.review.move_list import MoveList
from freecell.ui.screens.review.retry import RetryScreen
from freecell.ui.screens.review.reviewing import Reviewing
from freecell.ui.screens.review.set_up import SetUpScreen
from freecell.ui.screens.review.timeline import draw_timeline
from freecell.ui.screens.services import Window
from freecell.ui.table import spoken
from freecell.ui.table.marks import NO_NOTES, Notes
from freecell.ui.table.miniature import Miniature
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS, Action
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.spoken import listed
from freecell.ui.toolkit.theme import GAP, PAD
from freecell.ui.toolkit.widgets.buttons import Button, row_width
from freecell.ui.toolkit.widgets.choices import sideways
from freecell.ui.toolkit.widgets.panels import cut_top

_PAUSE_BETWEEN_MOVES = 0.55
_SECONDS_TO_SAVE = 3.0
_TABLE_KEYS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_SPACE, *CONFIRM_KEYS)


class BoardScreen(PlayingScreen):
    def __init__(
        self,
        window: Window,
        worker: Worker,
        request: ReviewGame | WatchLine,
        root: Node,
        analysis: Analysis,
        level: Level,
        then: Action | None = None,
    ) -> None:
        """`then` follows when the player leaves."""
        super().__init__(window.stage, window.view, self)
        self._game = game = request[0]
        self._go, self._worker, self._analysis, self.rules = window.go, worker, analysis, game.rules
        self._watched = request if isinstance(request, WatchLine) else None
        self.planner = Planner(game.rules, level)
        self.review = Reviewing(game, root, self.planner, worker) if root.is_played else None
        table = window.view.options
        self.coach, self._ends = Analysing(worker, Miniature(table)), Ends(table)
        self._list, self._then = MoveList(root), then
        self.node, self.line = root, root.line()
        self.is_analysing = self.shows_ends = False
        self.playing = bool(self._watched and self._watched.plays)
        self._rested, self._message = 0.0, ""
        self._unsaved_for: float | None = None
        if isinstance(request, ReviewGame) and (request.analyse or not self.review):
            self.is_analysing, self.node = True, self.line[game.cursor]
        if self.review and isinstance(request, ReviewGame):
            self.review.is_briefing &= not request.analyse
            self.review.seeks_moment = not (request.from_start or request.analyse)

    @property
    def title(self) -> str:  # type: ignore[override]
        if self.is_analysing:
            return tr("Analysis")
        return self._watched.title if self._watched else tr("Review")

    @property
    def introduction(self) -> str:
        return f"{self.title}. {self.comment()}" if self._watched else self.title

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def moment(self) -> Moment | None:
        is_marked = self.review and not (self._is_away or self._is_at_briefing)
        return self.review.moment_at(self.node) if self.review and is_marked else None

    @property
    def _is_at_briefing(self) -> bool:
        return bool(self.review and self.review.is_briefing and not self._is_away)

    def make(self, move: Move, *, dragged: bool) -> None:
        """A move that the tree has already is followed, with the autoplay that it had."""
        known = (each.turn for each in self.node.children if each.turn and each.turn.move == move)
        turn = next(known, None) or take_turn(self.position, move, self.rules)[0]
        self.is_analysing = True
        self.go_to(self._add([turn], is_kept=True), dragged=dragged)

    def tell(self, text: str) -> None:
        self._message = text
        self.feedback.say(text)

    def go_to(self, node: Node, *, keep_playing: bool = False, dragged: bool = False) -> None:
        before, self.node = self.node, node
        if node not in self.line[node.number : node.number + 1]:
            self.line = node.line()
        if self.review:
            self.review.seeks_moment = False
            self.review.is_briefing &= node.parent is None
            self.review.follow(node)
        self.playing = self.playing and keep_playing and node is not self.line[-1]
        if node.parent is before and node.turn:
            self.view.play(before.position, node.turn, self.rules, dragged=dragged)
        if node is not before:
            self._rested, self.shows_ends, self._message = 0.0, False, ""
            made = node.parent and node.turn and spoken.turn(node.parent.position, node.turn)
            self.feedback.say(listed(made, node.note) if self.is_analysing else str(self.comment()))
        self.feedback.redraw()

    def step_to(self, cursor: int) -> None:
        self.go_to(self.line[max(0, min(cursor, len(self.line) - 1))])

    def update(self, elapsed: float) -> None:
        super().update(elapsed)
        had_point = self.review and self.review.point
        if self.review and self.review.update():
            self.feedback.redraw()
            if self._is_at_briefing:
                self.line = self.review.line
            if self._is_at_briefing and self.review.point and not had_point:
                self.feedback.say(str(self.comment()), interrupt=False)
            if not self.playing and (node := self.review.first_stop()):
                self.line = self.review.line
                self.go_to(node)
        if self.is_analysing and self.is_on_top:
            self._consult()
        if self.playing and self.is_on_top and not self.view.is_moving:
            self._rested += min(elapsed, 0.1)
            self.feedback.stay_alert()
            if self._rested >= _PAUSE_BETWEEN_MOVES:
                self.go_to(self.line[self.node.number + 1], keep_playing=True)
        if self._unsaved_for is not None:
            self._unsaved_for += elapsed
            if self._unsaved_for >= _SECONDS_TO_SAVE:
                self._save()

    def closed(self) -> None:
        super().closed()
        self._save()
        self.coach.stop()
        if self.review:
            self.review.stop()

    def comment(self) -> Comment:
        node, review = self.node, self.review
        if self.is_analysing:
            comment = self.coach.comment(node.position)
        elif review and self._is_at_briefing and (point := review.point):
            comment = remarks.on_point(point[0], len(review.points), point[1])
        elif review and (moment := self.moment):
            comment = remarks.on_moment(
                moment, review.findings, is_revealed=node in review.revealed
            )
        elif review and not self._is_away:
            comment = remarks.on_position(review.line, review.findings, node.number)
        else:
            comment = remarks.on_line(self.line, node.number, self.rules)
        return comment._replace(buttons=self._comment_buttons(), note=node.note)

    def draw(self, canvas: Canvas) -> None:
        rooms, comment = divide(canvas, transport.foot_height(canvas)), self.comment()
        canvas.fill(rooms.foot, canvas.theme.bar)
        track, row = cut_top(
            rooms.foot.inflate(-2 * GAP, 0), rooms.foot.h - transport.CONTROLS_HEIGHT
        )
        self._draw_side(canvas, rooms, draw_comment(canvas, rooms, comment, row))
        self._draw_table(canvas, rooms.table)
        if not rooms.is_wide:
            row.width -= row_width(canvas, [spec._replace(icon="") for spec in comment.buttons], 6)
        transport.draw_transport(
            canvas, row, self.node.number, len(self.line) - 1, self.step_to, self._more_transport()
        )
        self._draw_track(canvas, track.inflate(2 * (GAP - PAD - 4), 0))
        back = back_button(self._back, is_wide=rooms.is_wide)
        if self._is_away:
            back = back._replace(label=tr("Back to the game"))
        subtitle = self._message or remarks.subtitle(
            self._game, self._watched, self.review, is_wide=rooms.is_wide
        )
        draw_heading(canvas, back, self.title, subtitle, self._top_buttons(is_wide=rooms.is_wide))

    def draw_scene(self, canvas: Canvas) -> bool:
        self._draw_table(canvas, divide(canvas, transport.foot_height(canvas)).table)
        return self.form.hovered is None and not self.shows_ends

    def handle(self, event: Event) -> None:
        """Keys play cards only in analysis, where Left and Right step until Up or Down."""
        keyboard, key = self.gestures.keyboard, event.key if event.type == pygame.KEYDOWN else 0
        is_on_table = keyboard.shows_cursor or self.gestures.hand.grip
        if event.type == pygame.MOUSEWHEEL:
            self.step_to(self.node.number - event.y)
        elif self.shows_ends or (
            key and not (self.is_analysing and (is_on_table or key not in _TABLE_KEYS))
        ):
            self.handle_other(event)
        else:
            super().handle(event)

    def handle_other(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if step := sideways(event):
            self.step_to(self.node.number + step)
        elif event.key in (pygame.K_HOME, pygame.K_END):
            self.step_to(0 if event.key == pygame.K_HOME else len(self.line))
        elif event.key == pygame.K_UP:
            self._leap(-1)
        elif event.key == pygame.K_ESCAPE and self.gestures.keyboard.shows_cursor:
            self.gestures.keyboard.rest()
        elif event.key == pygame.K_ESCAPE:
            self._back()
        elif Shortcut(pygame.K_c, command=True).matches(event):
            self._copy()
        else:
            name = "enter" if event.key in CONFIRM_KEYS else pygame.key.name(event.key)
            for spec in (*self._comment_buttons(), *self._top_buttons(), *self._more_transport()):
                if spec.shortcut.lower() == name and spec.action:
                    spec.action()
                    return

    @property
    def _is_away(self) -> bool:
        """From the game as it was played, or the line that is being shown."""
        has_home = self.review or self._watched
        return bool(
            has_home and (self.is_analysing or (self.review and not self.line[-1].is_played))
        )

    def _consult(self) -> None:
        hand = self.gestures.hand
        news = self.coach.update(
            self.position, self.planner, hand.legal_moves(dragged=self.gestures.pointer.is_dragging)
        )
        if "standing" in news:
            self.feedback.say(self.coach.comment(self.position).title, interrupt=False)
        if "fates" in news:
            self.feedback.say(self.coach.spoken_fates(), interrupt=False)
        if news:
            self.feedback.redraw()

    def _draw_table(self, canvas: Canvas, table: FRect) -> None:
        if self.shows_ends and (moment := self.moment):
            self._ends.draw(canvas, table, moment)
            return
        marks, plan = self.gestures.marks(), self.is_analysing and self.coach.chosen
        marks.notes = remarks.plan_notes(plan) if plan else self._notes()
        self.view.draw(canvas, table, self.position, marks)
        if plan:
            self.coach.draw_preview(canvas, table, plan)

    def _notes(self) -> Notes:
        if self.is_analysing:
            return Notes(labels=self.coach.labels())
        if self.review and self._is_at_briefing and (point := self.review.point):
            return Notes(cards=point[1].cards, piles=point[1].piles, tone="info")
        if self.review and (moment := self.moment) and not self.playing:
            return remarks.moment_notes(moment, is_revealed=self.node in self.review.revealed)
        following = self.line[self.node.number + 1 :][:1]
        is_shown = following and not following[0].is_played
        return Notes(following[0].turn.move) if is_shown and following[0].turn else NO_NOTES

    def _draw_side(self, canvas: Canvas, rooms: Rooms, rest: FRect) -> None:
        if self.is_analysing and not rooms.is_wide:
            strip = cut_top(rooms.words.inflate(-PAD - GAP, -4), 22)[1]
            self.coach.draw_plans(canvas, strip, strip.h / SHOWN_PLANS, self._follow_plan)
        elif self.is_analysing:
            plans, rest = cut_top(rest, SHOWN_PLANS * PLAN_ROW, GAP)
            self.coach.draw_plans(canvas, plans, PLAN_ROW, self._follow_plan)
        if rooms.is_wide:
            grades = self.review.grades() if self.review else {}
            self._list.draw(canvas, rest, self.node, grades, self.go_to)

    def _draw_track(self, canvas: Canvas, track: FRect) -> None:
        if not (review := self.review):
            transport.add_track(canvas, track, len(self.line) - 1, self.step_to)
            transport.draw_rail(canvas, track, self.node.number / max(1, len(self.line) - 1))
            return

        def go_to(cursor: int) -> None:
            self.line = review.line
            self.step_to(cursor)

        transport.add_track(canvas, track, len(review.line) - 1, go_to)
        draw_timeline(canvas, track, review.findings, self._fork().number, go_to)

    def _fork(self) -> Node:
        """The last position on the way here that was played, or shown."""
        main = self.review.line if self.review else self.line[0].line()
        return [own for own, node in zip(main, self.node.path(), strict=False) if own is node][-1]

    def _more_transport(self) -> list[Button]:
        label, icon = (tr("Pause"), "pause") if self.playing else (tr("Play##a recording"), "play")
        buttons = [Button("play", label, self._toggle_playing, "plain", icon, "Space", True)]
        if self.review and not self.is_analysing:
            leap = partial(self._leap, 1) if self.review.findings.moments else None
            buttons.append(Button("leap", tr("Next key move"), leap, "quiet", "hint", "Down", True))
        return buttons

    def _top_buttons(self, *, is_wide: bool = True) -> list[Button]:
        def tool(key: str, label: str, action: Action | None, icon: str, shortcut: str) -> Button:
            return Button(key, label, action, "quiet", icon, shortcut, icon_only=True)

        name = tr(LEVEL_NAMES[self.planner.level])
        buttons = [
            Button("level", name, self._choose_level, "quiet", "player", "V")
        ] * can_play_out()
        buttons.append(tool("lines", tr("The lines of this game"), self._choose_line, "menu", "L"))
        if self.is_analysing:
            return [
                *buttons,
                tool("note", tr("A note on this move"), self._write_note, "note", "F2"),
                tool(
                    "delete",
                    tr("Delete from this move on"),
                    self._delete if self.node.is_kept else None,
                    "bin",
                    "Delete",
                ),
                tool("copy", tr("Copy the moves and notes"), self._copy, "copy", "Ctrl+C"),
                tool("set up", tr("Set up a position"), self._set_up, "games", "U"),
            ]
        if self.review:
            line = self.review.findings.par_line
            show = partial(self._step_into, self.line[0], line) if line else None
            buttons.append(tool("par", tr("Par line"), show, "trophy", "P"))
        analyse = Button("analyse", tr("Analyse"), self._analyse, "plain", "review", "Enter")
        return [*buttons, analyse._replace(icon_only=not is_wide)]

    def _comment_buttons(self) -> list[Button]:
        review, node, moment = self.review, self.node, self.moment
        if not review or self._is_away:
            return []
        if self._is_at_briefing:
            return self._briefing_buttons(review)
        retry = Button("retry", tr("Try again"), self._try_again, "plain", "restart", "T")
        if moment is None or moment.grade is Grade.GOOD:
            is_open = review.findings.verdicts[node.number] is Verdict.WINNABLE
            return [retry] * (is_open and not node.position.is_decided)
        if node not in review.revealed:
            reveal = Button("better", tr("Better plan"), self._reveal, "plain", "hint", "B")
            return [retry._replace(kind="primary"), reveal]
        label = tr("The position") if self.shows_ends else tr("Compare")
        step = partial(self._step_into, node, moment.plan.turns)
        return [
            Button("better", label, self._toggle_ends, "primary", "games", "B"),
            Button("through", tr("Step through it"), step, "plain", "play", "R"),
        ]

    def _briefing_buttons(self, review: Reviewing) -> list[Button]:
        def turn_page() -> None:
            review.turn_page()
            self.feedback.say(str(self.comment()))

        label = tr("Next point") if review.point else tr("Read the deal")
        page = Button("point", label, turn_page if review.points else None, "plain", "deal", "R")
        leap = partial(self._leap, 1) if review.turning_node else None
        onward = Button("turning", tr("Turning point"), leap, "primary", "warning", "Down")
        return [page, *[onward] * (not review.line[-1].position.is_won)]

    def _add(self, turns: Sequence[Turn], *, is_kept: bool) -> Node:
        end = self.node.add(turns)
        if is_kept:
            end.keep()
        self._changed()
        self.line = end.line()
        return end

    def _changed(self) -> None:
        self._list.forget()
        self._unsaved_for = self._unsaved_for or 0.0

    def _save(self) -> None:
        if self._unsaved_for is not None:
            self._analysis.save()
        self._unsaved_for = None

    def _step_into(self, start: Node, turns: Sequence[Turn]) -> None:
        """The line is ready to be stepped through, from its start."""
        self.go_to(start)
        self._add(turns, is_kept=False)
        self.shows_ends = False
        self.feedback.say(str(self.comment()))

    def _follow_plan(self, plan: Plan) -> None:
        self.form.focus = None
        self.go_to(self._add(plan.turns, is_kept=True))

    def _analyse(self) -> None:
        self.is_analysing, self.shows_ends, self.playing = True, False, False
        if self.review:
            self.review.seeks_moment = False
        self.feedback.say(self.title)

    def _back(self) -> None:
        if self.shows_ends:
            self.shows_ends = False
        elif self._is_away:
            self.gestures.cancel()
            self.coach.stop()
            self.is_analysing, fork = False, self._fork()
            self.line = self.review.line if self.review else fork.line()
            self.go_to(fork)
            self.feedback.say(f"{self.title}. {self.comment()}")
        else:
            self.close()
            if self._then:
                self._then()

    def _toggle_playing(self) -> None:
        if not self.playing and self.node is self.line[-1]:
            self.step_to(0)
        self.playing = not self.playing and self.node is not self.line[-1]

    def _toggle_ends(self) -> None:
        self.shows_ends = not self.shows_ends

    def _leap(self, step: int) -> None:
        if self.review:
            turning = self.review.turning_node if self._is_at_briefing else None
            node, self.line = turning or self.review.leap(self._fork(), step), self.review.line
            self.review.is_briefing = False
            self.go_to(node)
            self.feedback.say(str(self.comment()))

    def _reveal(self) -> None:
        if self.review and (moment := self.moment):
            self.review.revealed.add(self.node)
            self.feedback.say(
                listed(
                    moment.reason.teaser and moment.reason.text,
                    self.comment().advice,
                    *moment.plan.sentences,
                )
            )
        else:
            self._analyse()

    def _try_again(self) -> None:
        def finish(turns: Sequence[Turn]) -> None:
            line = self.line
            self._add(turns, is_kept=True)
            self.line = line
            if self.moment or not turns:
                self._reveal()

        self.stage.push(
            RetryScreen(self.stage, self.view, self.node, self.planner, self._worker, finish)
        )

    def _choose_line(self) -> None:
        dead_ends = self.review.dead_ends if self.review else ()

        def go_to(node: Node) -> None:
            self.line = node.line()
            self.go_to(node)
            if self.review and self.line[-1] is not self.review.line[-1]:
                self.review.follow(self.line[-1])

        self.stage.push(LinesDialog(self.stage, self.node, dead_ends, go_to))

    def _choose_level(self) -> None:
        def choose(level: Level) -> None:
            self.planner = Planner(self.rules, level)
            if self.review:
                self.review.start_again(self.planner)

        self.stage.push(LevelDialog(self.stage, self.rules, self.planner.level, choose))

    def _write_note(self) -> None:
        def keep(text: str) -> None:
            self.node.note = text
            self.node.keep()
            self._changed()
            self._save()

        self.stage.push(NoteDialog(self.stage, tr("A note on this move"), self.node.note, keep))

    def _delete(self) -> None:
        if parent := self.node.parent:
            parent.children.remove(self.node)
            self.line = parent.line()
            self.go_to(parent)
            self._changed()

    def _copy(self) -> None:
        self.tell(copy_text(self._analysis.text()) or tr("Copied"))

    def _set_up(self) -> None:
        def analyse(position: Position) -> None:
            self._go(ReviewGame(Game(position, self.rules), analyse=True))

        self.stage.push(SetUpScreen(self.stage, self.view, self.position, self.rules, analyse))
