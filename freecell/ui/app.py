"""Builds the parts, runs the loop, and opens a screen when asked.

Only here may an import stand inside a function: what the first frame does not need loads later.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Protocol

import pygame
from pygame import Event

from freecell.coach.deal_supply import DealSupply
from freecell.coach.worker import Priority, Worker
from freecell.play.game import Game
from freecell.play.session import Session
from freecell.rules.wording import phrase
from freecell.stats.summary import summary_of
from freecell.store import folders
from freecell.store.store import Store
from freecell.ui.language import Language
from freecell.ui.launch import Launch
from freecell.ui.screens import requests
from freecell.ui.screens.game import commands
from freecell.ui.screens.game.counsel import Counsel, Counsellor
from freecell.ui.screens.game.dealer import Dealer
from freecell.ui.screens.game.presenter import Presenter
from freecell.ui.screens.game.screen import GameScreen
from freecell.ui.screens.game.sharing import Sharing
from freecell.ui.screens.requests import Open, Request
from freecell.ui.settings import Preferences, settings_path
from freecell.ui.table.view import TableView
from freecell.ui.toolkit import keys, memory, native
from freecell.ui.toolkit.commands import Command, Commands
from freecell.ui.toolkit.devices import Devices
from freecell.ui.toolkit.display import Display
from freecell.ui.toolkit.feedback import Feedback
from freecell.ui.toolkit.frames import Frames
from freecell.ui.toolkit.resources import ASSETS
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import THEMES

_QUIET_START_SECONDS = 1.0
# After this long with nothing going on, the last move is safe and little is left to look after.
_REST_SECONDS, _RESTING_POLL_SECONDS = 10.0, 5.0
_ANALYSIS_WAIT_SECONDS = 5.0


class _Background(Protocol):
    def catch_up(self) -> None: ...

    def update(self, game: Game) -> bool: ...


class App:
    def __init__(self, launch: Launch, clock: Callable[[], float] = time.perf_counter) -> None:
        self.running = True
        self._clock = clock
        self.preferences = preferences = Preferences(launch.overrides, self._apply_settings)
        settings = preferences.now
        size = settings.window_width, settings.window_height
        self.display = Display(size, maximised=settings.maximised, full_screen=settings.full_screen)
        self._language = Language(settings.language)
        self._devices = Devices(self.display)
        self.store = Store.open(folders.data_folder())
        if preferences.damaged_file:
            self.store.database.notices.post_set_aside(settings_path(), preferences.damaged_file)
        memory.free_large_blocks_at_once()
        self.worker = Worker(on_done=native.wake)
        self._late_parts = ExitStack()
        self.feedback = Feedback(clock())
        self._opened_at = self._last_chores = self._last_poll = self.feedback.now
        self.stage = stage = Stage(self.feedback)
        self._sweeper = memory.MemoryTrimmer(stage)
        self.frames = Frames(self.display, stage, THEMES[settings.theme])
        self.view = view = TableView(self.feedback, settings.table)
        self._apply_settings()

        go = self.open
        self.session = session = Session(self.store)
        self.presenter = presenter = Presenter(session, view, self.feedback, go, self._set_title)
        self.supply = DealSupply(self.worker)
        self._dealer = Dealer(session, presenter, self.supply, preferences, stage, self.store, go)
        self._sharing = Sharing(session, presenter, preferences, stage, go)
        self._on_any_screen = self._window_commands()
        self.counsel = counsel = Counsel(self._hire_coach)
        self._commands = Commands(
            *commands.game_commands(session, presenter, self._dealer, go),
            *commands.coach_commands(session, counsel, preferences),
            commands.review_command(session, presenter, counsel, self.store.last_game, go),
            *commands.sharing_commands(self._sharing),
            *commands.screen_commands(go, presenter, preferences),
            *self._on_any_screen.values(),
        )
        self.game_screen = GameScreen(
            stage, view, session, presenter, self.store, preferences, counsel, self._commands
        )
        stage.push(self.game_screen)
        self._dealer.begin(launch)
        if self._language.fault:
            presenter.tell(self._language.fault)
        if launch.records:
            self._sharing.open_records(launch.records)

    def run(self) -> None:
        self.step(pygame.event.get())
        while self.running:
            events = self.frames.wait_for_events(self._clock() - self.feedback.now)
            if events and not self.feedback.is_alert:
                # The wait belongs to what came before: it is no part of a new move's time.
                self.step([])
            self.step(events)

    def step(self, events: list[Event]) -> None:
        feedback, game = self.feedback, self.session.game
        before, feedback.now = feedback.now, self._clock()
        played = game.clock.seconds
        self.display.observe(events)
        for event in self._devices.translate(events, feedback.now):
            self._dispatch(event)
        self.view.update(feedback.now - before)
        self._dealer.update(is_on_top=self.game_screen.is_on_top)
        self._sharing.update()
        for screen in self.stage.screens[:]:
            screen.update(feedback.now - before)
        has_started = feedback.now >= self._opened_at + _QUIET_START_SECONDS or game.result
        if has_started and self._grader.update(self.session.game):
            feedback.redraw()
        if self.worker.busy:
            feedback.stay_alert()
        # One wake-up a second serves both the game's clock and the chores.
        if feedback.now - self._last_chores >= 1 or int(game.clock.seconds) != int(played):
            self._do_chores()
        feedback.wake_in(self._last_chores + 1 - feedback.now)
        if game.clock.seconds != played:
            feedback.wake_in(1 - game.clock.seconds % 1)
        self.frames.paint()

    def close(self) -> None:
        try:
            for screen in self.stage.screens[::-1]:
                screen.closed()
            self._late_parts.close()
        finally:
            self.store.close()
            self.worker.close()
        self._remember_window()
        self.display.window.destroy()
        self.feedback.sounds.close()

    def open(self, request: Request) -> None:
        match request:
            case requests.PlayGame(game):
                self._dealer.play(game)
            case requests.ReviewGame(game) if refused := self.session.refusal_to_study(game):
                self.stage.clear()
                self.presenter.show(refused)
            case requests.ReviewGame(game):
                self._dealer.before_study(game, lambda: self.stage.push(self._build(request)))
            case requests.OpenFile(path):
                from freecell.stats.importing import looks_like_history

                if looks_like_history(path):
                    self.open(requests.ImportFile(path))
                else:
                    self._sharing.open_file(path)
            case _:
                self.stage.push(self._build(request))

    def _build(self, request: Request) -> Screen:
        stage, view, go, preferences = self.stage, self.view, self.open, self.preferences
        session, store, orders = self.session, self.store, self._commands
        match request:
            case Open.DEAL:
                from freecell.ui.screens.dialogs.deal import DealDialog

                return DealDialog(
                    stage,
                    session.game.number,
                    store,
                    self.worker,
                    preferences,
                    orders,
                    go,
                    self._dealer.upcoming,
                )
            case Open.GAME:
                from freecell.ui.screens.dialogs.game_picker import GamePicker

                return GamePicker(stage, preferences.now.rules, self.worker, self._dealer.switch_to)
            case Open.HELP:
                from freecell.ui.screens.dialogs.help import HelpDialog

                return HelpDialog(stage, session.game.rules, preferences.now, orders)
            case Open.LESSON:
                from freecell.ui.screens.lesson.screen import LessonScreen

                preferences.change(lesson_offered=True)
                return LessonScreen(stage, view, preferences)
            case Open.MENU:
                from freecell.ui.screens.dialogs.menu import Menu

                return Menu(stage, orders)
            case Open.SETTINGS:
                from freecell.ui.screens.dialogs.settings import SettingsDialog

                return SettingsDialog(stage, preferences, self._dealer.apply_new_rules, go)
            case Open.LANGUAGE:
                from freecell.ui.screens.dialogs.languages import LanguageDialog

                return LanguageDialog(stage, preferences, self._language)
            case Open.STATISTICS | Open.HABITS:
                from freecell.ui.screens.statistics.habits_page import HabitsPage
                from freecell.ui.screens.statistics.screen import StatisticsScreen

                self._grader.catch_up()
                deck, rules = view.options.deck, preferences.now.rules
                habits = HabitsPage(store, deck, session.game.number, self._tutor.catch_up, go)
                statistics = StatisticsScreen(stage, store, rules, go, self._unimported, habits)
                if request is Open.HABITS:
                    statistics.open_tab("habits")
                return statistics
            case Open.TRAIN | requests.TrainTheme():
                return self._train_screen(request)
            case Open.MAP:
                from freecell.ui.screens.progress.map_screen import MapScreen

                return MapScreen(stage, store, preferences.now, go)
            case Open.CALENDAR:
                from freecell.ui.screens.progress.calendar import CalendarDialog

                return CalendarDialog(stage, store, preferences.now.rules, go)
            case Open.SHELF:
                from freecell.ui.screens.progress.shelf import Shelf

                return Shelf(stage, session.waiting_games(), preferences.now.table.deck, go)
            case requests.EditPastDeals(rules):
                from freecell.ui.screens.progress.past_dialog import PastDealsDialog

                return PastDealsDialog(stage, store, rules)
            case requests.RemoveImport(past):
                from freecell.ui.screens.transfers.unimporting import ask_to_remove

                return ask_to_remove(stage, store, past)
            case Open.WIN:
                return self._win_panel(session.game)
            case requests.ReviewGame(game, from_start):
                from freecell.ui.screens.review.screen import ReviewScreen

                session.note_study_of(game)
                return ReviewScreen(stage, view, game, go, self.worker, from_start=from_start)
            case requests.WatchLine():
                from freecell.ui.screens.review.line import LineScreen

                return LineScreen(stage, view, request, go)
            case requests.ChooseGame(records):
                from freecell.ui.screens.dialogs.written_games import WrittenGames

                return WrittenGames(stage, records, go)
            case requests.ChooseFile(title, choose):
                from freecell.ui.toolkit.file_dialog import FileDialog

                return FileDialog(stage, title, folders.export_folder(), choose)
        from freecell.ui.screens.transfers.errands import Errands

        return Errands(stage, store).screen_for(request)

    def _win_panel(self, game: Game) -> Screen:
        from freecell.coach.analyser import MoveAnalyser
        from freecell.coach.retries import find_line_ends
        from freecell.ui.screens.dialogs.win import WinPanel

        summary, parked, ends = summary_of(self.store, game.rules), self.session.parked, None
        if game.branches:
            inquiry = find_line_ends(MoveAnalyser(game.rules), game.start, game.lines())
            ends = self.worker.submit(inquiry, Priority.REVIEW)
        return WinPanel(
            self.stage,
            self.view,
            game,
            parked,
            summary,
            ends,
            self._commands,
            self.open,
            self._dealer.upcoming(),
        )

    def _train_screen(self, request: Request) -> Screen:
        from freecell.stats.training.trainer import Drill, Trainer
        from freecell.ui.screens.train.puzzle import PuzzleScreen
        from freecell.ui.screens.train.screen import TrainScreen

        stage, view, tutor = self.stage, self.view, self._tutor
        rules, on_table = self.preferences.now.rules, self.session.game.number
        trainer = Trainer(self.store, tutor, ASSETS / "puzzles", rules, on_table)
        play = partial(PuzzleScreen, stage, view, self.worker, trainer, self.open)
        if isinstance(request, requests.TrainTheme):
            drill = Drill(theme=request.theme)
            if first := trainer.draw(drill, 0):
                return play(drill, first)
        tutor.catch_up()
        return TrainScreen(stage, trainer, view.options.deck, self.open, play)

    def _hire_coach(self) -> Counsellor:
        from freecell.ui.screens.game.consultation import Consultation

        parts = self.session, self.presenter, self.worker, self.preferences, self.stage
        return Consultation(*parts, self.open, partial(summary_of, self.store))

    @cached_property
    def _grader(self) -> _Background:
        from freecell.stats.grading import Grader

        return Grader(self.store, self.worker)

    @cached_property
    def _tutor(self) -> Any:
        from freecell.stats.training.tutor import Tutor

        return self._late_parts.enter_context(closing(Tutor(self.store)))

    def _unimported(self) -> dict[str, tuple[Path, int]]:
        """It runs in a thread, so it has a store of its own."""
        from freecell.stats.importing.merging import unimported_records

        with closing(Store.open(self.store.folder)) as store:
            return unimported_records(store)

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
            self._sharing.open_text(event.text)
        elif not (event.type == pygame.KEYDOWN and self._on_any_screen.run_shortcut(event)):
            self.frames.take(event)

    def _quit(self) -> None:
        self.running = False

    def _set_title(self, title: str) -> None:
        self.display.window.title = title

    def _apply_settings(self) -> None:
        settings, feedback = self.preferences.now, self.feedback
        if self._language.follow(settings.language):
            self.presenter.name_window()
            self.presenter.tell(self._language.fault)
            if self.counsel.hired:
                self.counsel.hired.dismiss()
        feedback.sounds.volume = settings.volume / 100 if settings.sound else 0
        feedback.voice.is_on = settings.speech
        if settings.speech:
            feedback.voice.connect()
        self.display.set_full_screen(settings.full_screen)
        self.display.interface_size = settings.interface_size
        self.frames.theme, self.view.options = THEMES[settings.theme], settings.table
        feedback.redraw()

    def _do_chores(self) -> None:
        self._last_chores = now = self.feedback.now
        is_resting = self.game_screen.is_on_top and now > self.feedback.alert_until + _REST_SECONDS
        if is_resting and now < self._last_poll + _RESTING_POLL_SECONDS:
            return
        self._last_poll = now
        self.store.poll()
        if now >= self._opened_at + _ANALYSIS_WAIT_SECONDS:
            self._tutor.update()
        self.feedback.sounds.poll()
        self._remember_window()
        self._sweeper.update()

    def _remember_window(self) -> None:
        now, (width, height) = self.preferences.now, self.display.windowed_size
        maximised = self.display.maximised
        if (width, height, maximised) != (now.window_width, now.window_height, now.maximised):
            self.preferences.change(window_width=width, window_height=height, maximised=maximised)
