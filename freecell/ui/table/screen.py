"""The screen on which games are played. It only joins the parts that do the work."""

from typing import TYPE_CHECKING

import pygame
from pygame import Event

from freecell.play.game import Game
from freecell.rules import Rules
from freecell.ui.canvas import Canvas
from freecell.ui.dialogs.message import Message
from freecell.ui.launch import Launch
from freecell.ui.screen import Screen
from freecell.ui.table.coaching import Coaching
from freecell.ui.table.commands import Command, table_commands
from freecell.ui.table.dealer import Dealer
from freecell.ui.table.gestures import Gestures
from freecell.ui.table.grader import Grader
from freecell.ui.table.notices import table_notices
from freecell.ui.table.session import Session
from freecell.ui.table.sharing import Sharing
from freecell.ui.table.status import STATUS_HEIGHT, between_bars, draw_status
from freecell.ui.table.toolbar import draw_toolbar
from freecell.ui.widgets.notice import draw_notices, notices_height

if TYPE_CHECKING:
    from freecell.ui.app import App


class TableScreen(Screen):
    """Other screens are imported when they are opened, which keeps the start quick."""

    keeps_focus = False

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.session = Session(app)
        self.gestures = Gestures(app, self.session)
        self.dealer = Dealer(app, self.session)
        self.coaching = Coaching(app, self.session)
        self.sharing = Sharing(app, self.session, self.dealer)
        self.commands = table_commands(self)
        self.dismissed: Game | None = None
        """The lost game whose review was declined."""
        self._grader = Grader(app)
        self._warning: str | None = None
        self._notices: list[str] = []

    def begin(self, launch: Launch) -> None:
        self.dealer.begin(launch)
        if launch.records:
            self.sharing.open_records(launch.records)

    def update(self, elapsed: float) -> None:
        app, game = self.app, self.session.game
        if app.top is self and app.focused:
            second = int(game.clock.seconds)
            self.session.tick(elapsed)
            if int(game.clock.seconds) != second and app.settings.show_clock:
                app.patch(self._draw_status)
        if game.in_progress:
            self._withdraw_lesson_offer()
        self.gestures.pointer.update()
        self.dealer.update()
        self.coaching.update()
        self.sharing.update()
        self._grader.update(self.session.game)
        if app.store.warning != self._warning:
            self._warning = app.store.warning
            app.redraw()
        for text in app.store.take_notices():
            app.push(Message(app, "About your history", text))

    def draw(self, canvas: Canvas) -> None:
        notices = table_notices(self)
        self._draw_table(canvas, notices_height(canvas, notices))
        draw_notices(canvas, canvas.rect.bottom - STATUS_HEIGHT, notices)
        draw_toolbar(canvas, self.commands, self.coaching.light)
        self._draw_status(canvas)
        spoken = list(map(str, notices))
        for sentence in spoken:
            if sentence not in self._notices:
                self.app.say(sentence, interrupt=False)
        self._notices = spoken

    def draw_cards(self, canvas: Canvas) -> bool:
        if not self._notices:
            self._draw_table(canvas, 0)
        return not self._notices

    def intercept(self, event: Event) -> bool:
        return self.gestures.intercept(event)

    def handle(self, event: Event) -> None:
        if self.gestures.handle(event):
            self.form.focus = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.dismiss()
        elif event.type == pygame.KEYDOWN:
            self.run_shortcut(event)

    def command_for(self, event: Event) -> Command | None:
        return next((each for each in self.commands.values() if each.matches(event)), None)

    def run_shortcut(self, event: Event) -> bool:
        """Returns whether the key ran a command."""
        command = self.command_for(event)
        if command is None or not command.is_available():
            return False
        command.run()
        return True

    def interrupt(self) -> None:
        super().interrupt()
        self.gestures.cancel()
        self.session.save()

    def closed(self) -> None:
        self.session.save()

    def dismiss(self) -> None:
        self.coaching.dismiss()
        self.form.focus, self.dismissed = None, self.session.last_finished
        self._withdraw_lesson_offer()

    def celebrate(self) -> None:
        from freecell.ui.dialogs.win import WinPanel

        self.app.push(WinPanel(self.app, self.session.game))

    def open_deal(self, number: int, rules: Rules | None = None) -> None:
        self.dealer.play_deal(number, rules)

    def open_review(self, game: Game, *, from_start: bool = False) -> None:
        from freecell.ui.review.screen import ReviewScreen

        self.session.note_study_of(game)
        self.app.push(ReviewScreen(self.app, game, from_start=from_start))

    def review_last_game(self) -> None:
        self.dismissed = self.session.last_finished
        if game := self.session.last_finished or self.app.store.last_game():
            self.open_review(game)
        else:
            self.session.tell("There is no finished game to review yet")

    def choose_deal(self) -> None:
        from freecell.ui.dialogs.deal import DealDialog

        self.app.push(DealDialog(self.app))

    def open_statistics(self) -> None:
        from freecell.ui.statistics import StatisticsScreen

        self._grader.catch_up()
        self.app.push(StatisticsScreen(self.app))

    def open_settings(self) -> None:
        from freecell.ui.dialogs.settings import SettingsDialog

        self.app.push(SettingsDialog(self.app))

    def open_help(self) -> None:
        from freecell.ui.dialogs.help import HelpDialog

        self.app.push(HelpDialog(self.app))

    def open_menu(self) -> None:
        from freecell.ui.dialogs.menu import Menu

        self.app.push(Menu(self.app))

    def open_lesson(self) -> None:
        from freecell.ui.lesson.screen import LessonScreen

        self._withdraw_lesson_offer()
        self.app.push(LessonScreen(self.app))

    def _withdraw_lesson_offer(self) -> None:
        if not self.app.settings.lesson_offered:
            self.app.change_settings(lesson_offered=True)

    def _draw_table(self, canvas: Canvas, floor: float) -> None:
        marks, said = self.gestures.marks(), self.coaching.said
        marks.suggestion, marks.mistake = said.hint and said.hint.move, said.losing_move
        self.app.view.draw(canvas, between_bars(canvas), self.session.position, marks, floor)

    def _draw_status(self, canvas: Canvas) -> None:
        session, show_clock = self.session, self.app.settings.show_clock
        draw_status(canvas, session.game, session.message, show_clock=show_clock)
