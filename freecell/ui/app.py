"""Builds the parts, runs the loop, and opens a screen when asked.

Only here may an import stand inside a function: what the first frame does not need loads later.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import Any

import pygame
from pygame import Event

from freecell.coach.worker import Worker
from freecell.history import folders
from freecell.history.errors import HistoryError
from freecell.history.players import Players
from freecell.history.store import Store
from freecell.history.syncing import AutoSync
from freecell.languages.wording import phrase
from freecell.play.session import Session
from freecell.stats.summary import summary_of
from freecell.ui.language import Language
from freecell.ui.launch import Launch
from freecell.ui.screens import requests
from freecell.ui.screens.game import commands
from freecell.ui.screens.game.coach_state import Coaching, LazyCoach
from freecell.ui.screens.game.dealer import Dealer
from freecell.ui.screens.game.finder import Finder
from freecell.ui.screens.game.leaving import UnsavedDialog
from freecell.ui.screens.game.presenter import Presenter
from freecell.ui.screens.game.screen import GameScreen
from freecell.ui.screens.game.sharing import Sharing
from freecell.ui.screens.requests import Open, Request
from freecell.ui.screens.services import CurrentPlayer, Play, Records, Window
from freecell.ui.settings import Preferences, pass_on
from freecell.ui.table.view import TableView
from freecell.ui.toolkit import keys, memory, native
from freecell.ui.toolkit.commands import Command, Commands
from freecell.ui.toolkit.devices import Devices
from freecell.ui.toolkit.display import Display
from freecell.ui.toolkit.feedback import Feedback
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.frames import Frames
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import THEMES

_QUIET_START_SECONDS = 1.0
# After this long with nothing going on, the last move is safe and little is left to look after.
_REST_SECONDS, _RESTING_POLL_SECONDS = 10.0, 5.0
_ANALYSIS_WAIT_SECONDS = 5.0

# The module in `screens` whose `build` answers each request. It is loaded when first asked.
_SCREENS: dict[object, str] = {
    Open.CALENDAR: "calendar",
    Open.DEAL: "choose_deal",
    Open.GAME: "variants",
    Open.HABITS: "statistics",
    Open.HELP: "help",
    Open.LANGUAGE: "settings",
    Open.LESSON: "lesson",
    Open.MAP: "deal_map",
    Open.MENU: "menu",
    Open.PLAYERS: "players",
    Open.RESET: "transfers",
    Open.SETTINGS: "settings",
    Open.SHARE: "share",
    Open.STATISTICS: "statistics",
    Open.SYNC: "players",
    Open.TRAIN: "train",
    Open.WAITING_GAMES: "waiting_games",
    Open.WIN: "win",
    requests.ChooseFile: "choose_file",
    requests.ChooseGame: "written_games",
    requests.EditPastDeals: "past_deals",
    requests.EditTotals: "transfers",
    requests.Export: "transfers",
    requests.ImportFile: "transfers",
    requests.MoveGames: "players",
    requests.RemoveImport: "transfers",
    requests.ReviewGame: "review",
    requests.TrainTheme: "train",
    requests.UndoReset: "transfers",
    requests.WatchLine: "review",
}


class PlayerParts:
    """Everything that is one player's, from their settings to the game on their table."""

    def __init__(
        self,
        window: Window,
        worker: Worker,
        player: CurrentPlayer,
        sync: AutoSync,
        set_title: Callable[[str], None],
    ) -> None:
        stage, view, preferences, _, orders, go = self.window = window
        store = Store(player.players.folder_of(player.id))
        if preferences.damaged_file:
            store.notices.post_put_away(preferences.path, preferences.damaged_file)
        session = Session(store)
        self.presenter = presenter = Presenter(session, view, stage.feedback, go, set_title)
        late = lambda: self.grader.catch_up(), lambda: self.skills, lambda: self.analyst
        self.records = Records(store, player, sync, *late)
        self.dealer = Dealer(window, self.records, session, presenter, worker)
        self.sharing = Sharing(session, presenter, preferences, stage, go)
        self.coach = LazyCoach(self._load_coach)
        self.finder = Finder(lambda: session.position, stage.feedback)
        self.play = Play(session, self.dealer, worker)
        every = (
            *commands.game_commands(session, presenter, self.dealer, go),
            *commands.coach_commands(session, self.coach, preferences),
            *commands.review_commands(session, presenter, self.coach, store.last_game, go),
            *commands.sharing_commands(self.sharing),
            commands.find_command(self.finder),
            *commands.screen_commands(go, presenter, preferences),
        )
        orders.update((each.key, each) for each in every)
        self.screen = GameScreen(window, session, presenter, self.coach, self.finder, self.records)
        self._late_parts = ExitStack()

    @cached_property
    def grader(self) -> Any:
        from freecell.stats.grading import Grader

        return Grader(self.records.store, self.play.worker)

    @cached_property
    def skills(self) -> Any:
        from freecell.stats.grading import SkillTracker

        return SkillTracker(self.records.store, self.play.worker)

    @cached_property
    def analyst(self) -> Any:
        from freecell.training.analyst import Analyst

        return self._late_parts.enter_context(closing(Analyst(self.records.store)))

    @property
    def is_in_use(self) -> bool:
        """Until then, nothing is judged, and the solver and the coach take no memory."""
        session = self.play.session
        return bool(session.game.has_begun or session.last_finished or not self.screen.is_on_top)

    def grade(self) -> bool:
        """Returns whether there is something new to show."""
        session = self.play.session
        if self.is_in_use:
            self.skills.follow(session.last_finished, session.game.rules)
        return any([self.grader.update(session.game), self.skills.update()])

    def close(self) -> None:
        try:
            self.window.stage.empty()
            self._late_parts.close()
        finally:
            self.records.store.close()

    def _load_coach(self) -> Coaching:
        from freecell.ui.screens.game.coach_view import CoachView

        window, summary = self.window, partial(summary_of, self.records.store)
        given = self.play.session, self.presenter, self.play.worker, window.preferences
        return CoachView(*given, window.stage, window.go, summary, self.skills.level)


class App:
    def __init__(self, launch: Launch, clock: Callable[[], float] = time.perf_counter) -> None:
        self.running = True
        self._clock, self._overrides = clock, launch.overrides
        players = Players(folders.data_folder())
        player = CurrentPlayer(players, launch.player or players.computer.last_player)
        if player.successor:
            player = CurrentPlayer(players, player.successor)
        self.preferences = Preferences(player.id, launch.overrides, self._apply_settings)
        settings = self.preferences.now
        self.display = Display(
            (settings.window_width, settings.window_height),
            (settings.window_x, settings.window_y),
            maximised=settings.maximised,
            full_screen=settings.full_screen,
        )
        self._language = Language(settings.language)
        self._devices = Devices(self.display)
        memory.free_large_blocks_at_once()
        self.feedback = Feedback(clock())
        self._opened_at = self._last_chores = self._last_poll = self.feedback.now
        self.stage = Stage(self.feedback)
        self._trimmer = memory.MemoryTrimmer(self.stage)
        self.frames = Frames(self.display, self.stage, THEMES[settings.theme])
        self.view = TableView(self.feedback, settings.table)
        self._on_any_screen = self._window_commands()
        self.sync = AutoSync(players)
        self._apply_settings()
        self._open_player(player, launch)

    def run(self) -> None:
        self.step(native.events_so_far())
        while self.running:
            events = self.frames.wait_for_events(self._clock() - self.feedback.now)
            if events and not self.feedback.is_alert:
                # The wait belongs to what came before: it is no part of a new move's time.
                self.step([])
            self.step(events)

    def step(self, events: list[Event]) -> None:
        feedback, game = self.feedback, self.parts.play.session.game
        before, feedback.now = feedback.now, self._clock()
        played = game.clock.seconds
        self.display.observe(events)
        for event in self._devices.translate(events, feedback.now):
            self._dispatch(event)
        self.view.update(feedback.now - before)
        self.parts.dealer.update(is_on_top=self.parts.screen.is_on_top)
        self.parts.sharing.update()
        for screen in self.stage.screens[:]:
            screen.update(feedback.now - before)
        has_started = feedback.now >= self._opened_at + _QUIET_START_SECONDS or game.result
        if has_started and self.parts.grade():
            feedback.redraw()
        if self.parts.play.worker.busy or self.sync.is_busy:
            feedback.stay_alert()
        self._sync()
        # One wake-up a second serves both the game's clock and the chores.
        if feedback.now - self._last_chores >= 1 or int(game.clock.seconds) != int(played):
            self._do_chores()
        feedback.wake_in(self._last_chores + 1 - feedback.now)
        if game.clock.seconds != played:
            feedback.wake_in(1 - game.clock.seconds % 1)
        self.frames.paint()

    def close(self) -> None:
        try:
            self._close_player()
            self._remember_window()
            self.display.window.destroy()
            self.feedback.sounds.close()
        finally:
            self.sync.finish()

    def open(self, request: Request) -> None:
        parts = self.parts
        match request:
            case Open.PLAY:
                self.stage.clear()
            case Open.TRAIN | Open.STATISTICS | Open.HABITS:
                self.stage.clear()
                self._show(request)
            case requests.PlayGame(game):
                parts.dealer.play(game)
            case requests.DealAtLevel():
                parts.dealer.deal_at_level(request)
            case requests.SwitchPlayer(player_id):
                if player_id != parts.records.player.id:
                    self._once_saved(partial(self._switch_to, player_id))
            case requests.ReviewGame(game) if refused := parts.play.session.refusal_to_study(game):
                self.stage.clear()
                parts.presenter.show(refused)
            case requests.ReviewGame(game):
                parts.dealer.before_study(game, partial(self._show, request))
            case requests.OpenFile(path):
                from freecell.exchange.files import looks_like_history

                if looks_like_history(path):
                    self.open(requests.ImportFile(path))
                else:
                    parts.sharing.open_file(path)
            case _:
                self._show(request)

    def _show(self, request: Request) -> None:
        name = _SCREENS[request if isinstance(request, Open) else type(request)]
        build = import_module(f"freecell.ui.screens.{name}").build
        self.stage.push(build(request, self.parts.window, self.parts.play, self.parts.records))

    def _open_player(self, player: CurrentPlayer, launch: Launch) -> None:
        orders = Commands(*self._on_any_screen.values())
        window = Window(self.stage, self.view, self.preferences, self._language, orders, self.open)
        self.parts = parts = PlayerParts(
            window, Worker(on_done=native.wake), player, self.sync, self._set_title
        )
        self.stage.push(parts.screen)
        parts.dealer.begin(launch)
        if self._language.fault:
            parts.presenter.tell(self._language.fault)
        if launch.records:
            parts.sharing.open_records(launch.records)
        if player.id != player.players.computer.last_player:
            with suppress(HistoryError):
                player.players.remember(last_player=player.id)

    def _close_player(self) -> None:
        try:
            self.parts.close()
        finally:
            self.parts.play.worker.close()

    def _switch_to(self, player_id: str) -> None:
        players = self.parts.records.player.players
        self._remember_window()
        self._close_player()
        pass_on(self.preferences.now, player_id)
        self.preferences = Preferences(player_id, self._overrides, self._apply_settings)
        self._apply_settings()
        self._open_player(
            player := CurrentPlayer(players, player_id), Launch(overrides=self._overrides)
        )
        self.feedback.say(player.name, interrupt=False)
        self.sync.start()

    def _once_saved(self, leave: Action) -> None:
        """Games that could not be saved anywhere would be lost, so that is asked first."""
        store = self.parts.records.store
        self.parts.play.session.save()
        if store.unsaved:
            store.poll()
        if not store.unsaved_games:
            leave()
        elif not isinstance(self.stage.top, UnsavedDialog):
            self.stage.push(UnsavedDialog(self.stage, store, leave, self.open))

    def _sync(self) -> None:
        store, player, *_ = self.parts.records
        outcome = self.sync.update(self.feedback.now, store.changes)
        if outcome and outcome.has_received:
            player.refresh()
            self.parts.screen.badges.forget()
            self.feedback.redraw()
        if player.successor and not store.unsaved_games:
            self._switch_to(player.successor)
        elif outcome and self.parts.screen.is_on_top:
            self.parts.dealer.follow_other_computers()

    def _window_commands(self) -> Commands:
        def toggle_full_screen() -> None:
            self.preferences.change(full_screen=not self.preferences.now.full_screen)

        full_screen = Command(
            "full screen",
            phrase("Full screen"),
            "fullscreen",
            (keys.full_screen(),),
            toggle_full_screen,
        )
        leave = Command("quit", phrase("Quit"), "close", (keys.QUIT,), self._quit)
        return Commands(full_screen, leave)

    def _dispatch(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._quit()
        elif event.type == pygame.DROPFILE:
            self.open(requests.OpenFile(Path(event.file)))
        elif event.type == pygame.DROPTEXT:
            self.parts.sharing.open_text(event.text)
        elif not (event.type == pygame.KEYDOWN and self._on_any_screen.run_shortcut(event)):
            self.frames.take(event)

    def _quit(self) -> None:
        self._once_saved(partial(setattr, self, "running", False))

    def _set_title(self, title: str) -> None:
        self.display.window.title = title

    def _apply_settings(self) -> None:
        settings, feedback = self.preferences.now, self.feedback
        if self._language.follow(settings.language):
            self.parts.presenter.name_window()
            self.parts.presenter.tell(self._language.fault)
            if self.parts.coach.loaded:
                self.parts.coach.loaded.dismiss()
        feedback.sounds.volume = settings.volume / 100 if settings.sound else 0
        feedback.voice.is_on = settings.speech
        if settings.speech:
            feedback.voice.connect()
        self.display.set_full_screen(settings.full_screen)
        self.display.interface_size = settings.word_size
        self.frames.theme, self.view.options = THEMES[settings.theme], settings.table
        feedback.redraw()

    def _do_chores(self) -> None:
        self._last_chores = now = self.feedback.now
        is_resting = self.parts.screen.is_on_top and now > self.feedback.alert_until + _REST_SECONDS
        if is_resting and now < self._last_poll + _RESTING_POLL_SECONDS:
            return
        self._last_poll = now
        self.parts.records.store.poll()
        if self.parts.screen.is_on_top:
            self.parts.dealer.follow_other_computers()
        if now >= self._opened_at + _ANALYSIS_WAIT_SECONDS and self.parts.is_in_use:
            self.parts.analyst.update()
        self.feedback.sounds.poll()
        self._remember_window()
        self._trimmer.update()

    def _remember_window(self) -> None:
        (width, height), (x, y) = self.display.windowed_size, self.display.windowed_position
        place = {"window_width": width, "window_height": height, "window_x": x, "window_y": y}
        place["maximised"] = self.display.maximised
        if self.preferences.now.changed(place) != self.preferences.now:
            self.preferences.change(**place)
