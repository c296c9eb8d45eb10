"""The screen on which games are played: the table between its bars, and its notices."""

from collections.abc import Iterator

import pygame
from pygame import Event, FRect

from freecell.languages.wording import tr
from freecell.play.game import Result
from freecell.play.session import Session, strict_refusal
from freecell.rules import Move, Position, Rules, Turn, take_turn
from freecell.ui.screens.game import notices
from freecell.ui.screens.game.coach_state import LazyCoach, Light
from freecell.ui.screens.game.finder import Finder
from freecell.ui.screens.game.notices import Caution, LightGuard
from freecell.ui.screens.game.presenter import Presenter
from freecell.ui.screens.game.status import Badges, Status, draw_light, draw_status, draw_tick
from freecell.ui.screens.game.toolbar import draw_toolbar
from freecell.ui.screens.names import back_to
from freecell.ui.screens.playing import PlayingScreen
from freecell.ui.screens.services import Records, Window
from freecell.ui.table.marks import Notes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import CONFIRM_KEYS
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.theme import PAD
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.notice import Notice, draw_notice
from freecell.ui.toolkit.widgets.panels import SIDE_BY_SIDE, between_bars, foot_bar

_WELCOME_MOVES = 20
_NOT_WHEN_STRICT = ("undo", "restart", "hint", "read", "light", "rewind", "solution", "analyse")


class GameScreen(PlayingScreen):
    def __init__(
        self,
        window: Window,
        session: Session,
        presenter: Presenter,
        coach: LazyCoach,
        finder: Finder,
        records: Records,
    ) -> None:
        super().__init__(window.stage, window.view, self)
        self._session, self._presenter, self._coach = session, presenter, coach
        self._store, self._player, self._skills = records.store, records.player, records.skills
        self._commands, self._preferences = window.commands, (preferences := window.preferences)
        self.badges = Badges(session, records.store, preferences)
        self._caution = Caution(session, self._play)
        self._light_guard = LightGuard(session, preferences)
        self._warning: str | None = None
        self._finder, self._go, self._announced = finder, window.go, ""

    @property
    def position(self) -> Position:
        return self._session.position

    @property
    def rules(self) -> Rules:
        return self._session.game.rules

    @property
    def light(self) -> Light | None:
        is_on = self._preferences.now.winnable_light and self._session.game.may_be_coached
        return self._coach.view.light if is_on else None

    def make(self, move: Move, *, dragged: bool = False) -> None:
        if self._coach.loaded:
            turn = self._coach.loaded.turn_for(move)
        else:
            autoplay = self._preferences.now.autoplay_mode
            turn, _ = take_turn(self.position, move, self.rules, autoplay)
        asks = self._preferences.now.ask_about_risks
        if asks and self._caution.holds_back(turn, dragged=dragged):
            self.feedback.sounds.play("refuse")
        else:
            self._play(turn, dragged=dragged)

    def tell(self, text: str) -> None:
        self._presenter.tell(text)

    def notice(self) -> Notice | None:
        """The most pressing. A failure to save always shows."""
        notice = next(self._about_the_game(), None)
        return notices.not_saving(self._warning, notice) if self._warning else notice

    def update(self, elapsed: float) -> None:
        super().update(elapsed)
        self._light_guard.update()
        if self.badges.update(is_on_top=self.is_on_top):
            self.feedback.redraw()
        game, settings = self._session.game, self._preferences.now
        if self.is_on_top and self.stage.has_focus:
            second = int(game.clock.seconds)
            self._session.tick(elapsed)
            if int(game.clock.seconds) != second and settings.show_clock and not self._announced:
                status = self._status()
                self.feedback.patch(lambda canvas: draw_tick(canvas, game, status, second))
        if game.result or game.cursor >= _WELCOME_MOVES:
            self._withdraw_lesson_offer()
        if self._coach.loaded or settings.winnable_light or game.is_taught:
            self._coach.view.update()
        if self._store.warning != self._warning:
            self._warning = self._store.warning
            self.feedback.redraw()
        for text in self._store.notices.take():
            self.stage.push(Message(self.stage, tr("About your history"), text))

    def draw(self, canvas: Canvas) -> None:
        self._draw_table(canvas)
        is_due = self.badges.is_daily_due
        draw_toolbar(canvas, self._commands, self._go, self._player.name, is_daily_due=is_due)
        notice, bar = self.notice(), foot_bar(canvas)
        if notice is None:
            show_clock = self._preferences.now.show_clock
            draw_status(canvas, self._session.game, self._status(), show_clock=show_clock)
        else:
            if light := self.light:
                canvas.fill(bar, canvas.theme.bar)
                room = FRect(bar.x + PAD - 2, bar.y, bar.w - PAD + 2, bar.h)
                bar = draw_light(canvas, room, light, is_named=bar.w >= SIDE_BY_SIDE)
            draw_notice(canvas, bar, notice._replace(text=self._presenter.message or notice.text))
        announced, self._announced = self._announced, str(notice or "")
        if self._announced not in ("", announced):
            self.feedback.say(self._announced, interrupt=False)

    def draw_scene(self, canvas: Canvas) -> bool:
        self._draw_table(canvas)
        return True

    def intercept(self, event: Event) -> bool:
        if self._finder.take_key(event):
            return True
        is_enter = event.type == pygame.KEYDOWN and event.key in CONFIRM_KEYS
        if is_enter and self._caution.move and not (self.form.focused or self.gestures.hand.grip):
            self._caution.confirm()
            return True
        return super().intercept(event)

    def handle_other(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._dismiss()
        elif event.type == pygame.KEYDOWN and not self._commands.run_shortcut(event):
            command, game = self._commands.matching(event), self._session.game
            if command and not game.may_be_coached and command.key in _NOT_WHEN_STRICT:
                self._presenter.show(strict_refusal())
            elif command and not game.may_be_coached and command.key == "set aside":
                self.tell(tr("A strict game cannot be set aside."))

    def interrupt(self) -> None:
        super().interrupt()
        self._session.save()

    def closed(self) -> None:
        self._session.save()

    def _play(self, turn: Turn, *, dragged: bool = False) -> None:
        self._presenter.show(self._session.play(turn), dragged=dragged)

    def _about_the_game(self) -> Iterator[Notice]:
        session, commands = self._session, self._commands
        game, last, back = session.game, session.last_finished, []
        if parked := session.parked:
            back = [
                Button("back", back_to(parked), lambda: self._presenter.show(session.start(parked)))
            ]
        if game.result:
            if self.is_on_top:
                yield notices.game_over(game, self._skills().worth(game), commands, back)
            return
        dismiss = Button("dismiss", tr("Dismiss"), self._dismiss, "quiet", "close", "Esc", True)
        yield from self._caution.notices()
        yield from self._finder.notices(self.view.options.deck.letters, dismiss)
        yield from notices.about_the_position(session, self._coach.said, commands, back, dismiss)
        yield from self._light_guard.notices(commands["light"], dismiss)
        if not self._preferences.now.lesson_offered:
            yield notices.welcome(commands, self._preferences, dismiss)
        if (
            last
            and last.result is Result.LOST
            and not game.has_begun
            and last is not self._presenter.declined
        ):
            yield notices.review_offer(last, self._skills().worth(last), commands, dismiss)

    def _dismiss(self) -> None:
        if self._coach.loaded:
            self._coach.loaded.dismiss()
        self._caution.cancel()
        self._finder.dismiss()
        self._light_guard.dismiss()
        self._presenter.tell("")
        self.form.focus, self._presenter.declined = None, self._session.last_finished
        self._withdraw_lesson_offer()

    def _withdraw_lesson_offer(self) -> None:
        if not self._preferences.now.lesson_offered:
            self._preferences.change(lesson_offered=True)

    def _draw_table(self, canvas: Canvas) -> None:
        marks, risky = self.gestures.marks(), self._caution.move
        marks.notes = Notes(risky) if risky else self._coach.said.notes
        marks.found = marks.found or self._finder.cards
        self.view.draw(canvas, between_bars(canvas), self.position, marks)

    def _status(self) -> Status:
        return Status(self._presenter.message, self.badges.standing, self.badges.streak, self.light)
