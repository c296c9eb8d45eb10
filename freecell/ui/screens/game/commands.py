"""Everything that the player can ask at the table. The toolbar, menu, keys and help read it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import pygame

from freecell.languages.wording import phrase, tr
from freecell.play.events import Happening
from freecell.play.game import Game
from freecell.play.session import Session
from freecell.ui.screens.game.coach_state import LazyCoach
from freecell.ui.screens.game.dealer import Dealer
from freecell.ui.screens.game.finder import Finder
from freecell.ui.screens.game.presenter import Presenter
from freecell.ui.screens.game.sharing import Sharing
from freecell.ui.screens.places import STATISTICS_KEY, TRAIN_KEY
from freecell.ui.screens.requests import Go, Open, ReviewGame
from freecell.ui.settings import Preferences
from freecell.ui.toolkit import keys
from freecell.ui.toolkit.commands import Command
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.keys import Shortcut


def _plain(*codes: int) -> tuple[Shortcut, ...]:
    return tuple(map(Shortcut, codes))


def _ctrl(code: int, *, shift: bool = False) -> tuple[Shortcut, ...]:
    return (Shortcut(code, command=True, shift=shift),)


def game_commands(
    session: Session, presenter: Presenter, dealer: Dealer, go: Go
) -> Iterator[Command]:
    def shown(change: Callable[[], Happening]) -> Action:
        return lambda: presenter.show(change())

    def can_undo() -> bool:
        return session.game.can_undo

    new = _plain(pygame.K_F2) + _ctrl(pygame.K_n)
    redo = _ctrl(pygame.K_y) + _ctrl(pygame.K_z, shift=True)
    yield Command("new", phrase("New game"), "new", new, dealer.new_game)
    yield Command(
        "deal", phrase("Choose deal"), "deal", _plain(pygame.K_F3), partial(go, Open.DEAL)
    )
    picker = (Shortcut(pygame.K_F3, shift=True),)
    yield Command("game", phrase("Variants and rules"), "games", picker, partial(go, Open.GAME))
    yield Command(
        "daily", phrase("Today’s daily deal"), "calendar", _ctrl(pygame.K_d), dealer.play_daily
    )
    yield Command(
        "set aside",
        phrase("Set this game aside"),
        "pause",
        _ctrl(pygame.K_s),
        dealer.set_aside,
        lambda: session.at_stake and not session.at_stake.strict,
    )
    yield Command(
        "restart", phrase("Restart"), "restart", _ctrl(pygame.K_r), dealer.restart, can_undo
    )
    yield Command("undo", phrase("Undo"), "undo", _ctrl(pygame.K_z), shown(session.undo), can_undo)
    yield Command(
        "redo", phrase("Redo"), "redo", redo, shown(session.redo), lambda: session.game.can_redo
    )
    yield Command(
        "finish",
        phrase("Finish"),
        "check",
        _ctrl(pygame.K_f),
        shown(session.finish),
        lambda: session.game.can_finish,
    )


def coach_commands(
    session: Session, coach: LazyCoach, preferences: Preferences
) -> Iterator[Command]:
    def toggle_light() -> None:
        preferences.change(winnable_light=not preferences.now.winnable_light, keep_light=False)

    yield Command(
        "hint",
        phrase("Hint"),
        "hint",
        _plain(pygame.K_F6, pygame.K_t),
        lambda: coach.view.hint(),
        lambda: session.game.result is None and not session.game.strict,
    )
    yield Command(
        "read",
        phrase("Read the deal"),
        "deal",
        _plain(pygame.K_r),
        lambda: coach.view.read_deal(),
        lambda: session.game.cursor == 0 and session.game.may_be_coached,
    )
    yield Command(
        "play hint",
        phrase("Play the hinted move"),
        "play",
        (Shortcut(pygame.K_p), Shortcut(pygame.K_F6, shift=True)),
        lambda: coach.view.play_hint(),
        lambda: coach.said.next_move,
    )
    yield Command(
        "light",
        phrase("Winnable light"),
        "light",
        _plain(pygame.K_F7),
        toggle_light,
        lambda: session.game.may_be_coached,
    )
    yield Command(
        "rewind",
        phrase("Rewind"),
        "rewind",
        _plain(pygame.K_F8),
        lambda: coach.view.rewind(),
        lambda: session.game.can_undo,
    )
    yield Command(
        "solution",
        phrase("Watch the solution"),
        "play",
        _ctrl(pygame.K_l),
        lambda: coach.view.watch_solution(),
        lambda: not session.position.is_decided and session.game.may_be_coached,
    )


def review_commands(
    session: Session,
    presenter: Presenter,
    coach: LazyCoach,
    last_stored: Callable[[], Game | None],
    go: Go,
) -> Iterator[Command]:
    def copy_of_game() -> Game:
        copy = replace(game := session.game)
        copy.restore(game.turns, game.cursor)
        return copy

    def analyse() -> None:
        go(ReviewGame(copy_of_game(), analyse=True))

    def review() -> None:
        if session.dead_end and session.game.strict:
            session.resign()  # With no way back, it is lost already.
        presenter.declined = session.last_finished
        if session.game.practice:
            go(ReviewGame(copy_of_game()))
            return
        is_stuck = session.game.turns and (session.dead_end or coach.said.is_lost)
        if game := session.game if is_stuck else session.last_finished or last_stored():
            go(ReviewGame(game))
        else:
            presenter.tell(tr("There is no finished game to review yet"))

    yield Command("review", phrase("Review"), "review", _plain(pygame.K_F9), review)
    keys = (Shortcut(pygame.K_F9, shift=True),)
    yield Command(
        "analyse",
        phrase("Analyse this position"),
        "games",
        keys,
        analyse,
        lambda: session.game.may_be_coached,
    )


def sharing_commands(sharing: Sharing) -> Iterator[Command]:
    copy, copy_game = _ctrl(pygame.K_c), _ctrl(pygame.K_c, shift=True)
    yield Command("copy board", phrase("Copy board"), "copy", copy, sharing.copy_board)
    yield Command("copy game", phrase("Copy game"), "copy", copy_game, sharing.copy_game)
    yield Command("paste", phrase("Paste"), "paste", (keys.PASTE,), sharing.paste)
    yield Command("open", phrase("Open a file"), "folder", _ctrl(pygame.K_o), sharing.choose_file)


def find_command(finder: Finder) -> Command:
    shortcuts = _plain(pygame.K_s, pygame.K_SLASH)
    return Command("find", phrase("Find a card"), "review", shortcuts, finder.ask)


def screen_commands(go: Go, presenter: Presenter, preferences: Preferences) -> Iterator[Command]:
    def toggle_sound() -> None:
        preferences.change(sound=not preferences.now.sound)
        presenter.tell(tr("Sound is on") if preferences.now.sound else tr("Sound is off"))

    for key, label, icon, shortcuts, screen in (
        ("statistics", phrase("Statistics"), "statistics", (STATISTICS_KEY,), Open.STATISTICS),
        ("map", phrase("Map of deals"), "map", _ctrl(pygame.K_g), Open.MAP),
        (
            "calendar",
            phrase("Daily deal"),
            "calendar",
            _ctrl(pygame.K_d, shift=True),
            Open.CALENDAR,
        ),
        (
            "waiting games",
            phrase("Games set aside"),
            "box",
            _ctrl(pygame.K_s, shift=True),
            Open.WAITING_GAMES,
        ),
        ("train", phrase("Train"), "target", (TRAIN_KEY,), Open.TRAIN),
        ("players", phrase("Players and sync"), "player", _ctrl(pygame.K_u), Open.PLAYERS),
        ("share", phrase("Share"), "copy", (), Open.SHARE),
        ("settings", phrase("Settings"), "settings", _plain(pygame.K_F5), Open.SETTINGS),
        ("help", phrase("Help"), "help", _plain(pygame.K_F1), Open.HELP),
        ("lesson", phrase("Learn to play"), "learn", (), Open.LESSON),
        ("menu", phrase("Menu"), "menu", _plain(pygame.K_F10), Open.MENU),
    ):
        yield Command(key, label, icon, shortcuts, partial(go, screen))
    yield Command("mute", phrase("Sound on or off"), "", _plain(pygame.K_m), toggle_sound)
