"""The table's notices: which one shows, and the two that keep a state of their own."""

from collections.abc import Callable, Iterator

from freecell.languages.wording import phrase, tr
from freecell.play.game import Game, Result
from freecell.play.risky_moves import Risk, risk_of
from freecell.play.session import Session
from freecell.rules import DeadEnd, Move, Position, Turn
from freecell.ui.screens.game.coach_state import CoachMessage
from freecell.ui.screens.names import CLASSIC_NOTE, game_name, large_print_button
from freecell.ui.settings import Preferences
from freecell.ui.toolkit.commands import Command, Commands
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.notice import Notice

_WARNINGS = {
    Risk.DEAD_END: phrase("That move leaves no way on, and loses the game"),
    Risk.HOME_EARLY: phrase("That card may still be needed, and cannot come back"),
    Risk.LAST_SPACE: phrase("That move fills your last free space"),
}


class Caution:
    def __init__(self, session: Session, play: Callable[[Turn], object]) -> None:
        self._session, self._play = session, play
        self._held: tuple[Position, Turn, Risk] | None = None

    @property
    def move(self) -> Move | None:
        """The one that waits for an answer. It lapses when the position changes."""
        held = self._held
        return held[1].move if held and held[0] is self._session.position else None

    def holds_back(self, turn: Turn, *, dragged: bool) -> bool:
        game, is_repeated = self._session.game, turn.move == self.move
        self._held = None
        asks = game.strict and not is_repeated
        if asks and (risk := risk_of(game.position, turn, game.rules, dragged=dragged)):
            self._held = game.position, turn, risk
        return self._held is not None

    def confirm(self) -> None:
        if self._held and self.move:
            self._play(self._held[1])

    def cancel(self) -> None:
        self._held = None

    def notices(self) -> list[Notice]:
        if not (self._held and self.move):
            return []
        buttons = [
            Button("withdraw", tr("Cancel"), self.cancel, shortcut="Esc"),
            Button("confirm", tr("Play it"), self.confirm, "primary", shortcut="Enter"),
        ]
        text = tr("If you mean it, make it again or press Enter.")
        return [Notice("warning", "accent", tr(_WARNINGS[self._held[2]]), text, buttons)]


class LightGuard:
    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session, self._preferences = session, preferences
        self._game: Game | None = None
        self._went_out_at: object = None
        """The position on the table at the time."""

    def update(self) -> None:
        """Call it before the coach is updated."""
        game, settings = self._session.game, self._preferences.now
        if game is not self._game:
            self._game = game
            has_cost = not (game.practice or game.help or game.strict or game.result)
            if settings.winnable_light and not settings.keep_light and has_cost:
                self._went_out_at = game.position
                self._preferences.change(winnable_light=False)
        elif settings.winnable_light:
            self.dismiss()

    def dismiss(self) -> None:
        self._went_out_at = None

    def notices(self, light: Command, dismiss: Button) -> list[Notice]:
        if self._went_out_at is not self._session.position:
            return []
        buttons = [
            light.button(label=tr("Turn it on")),
            Button("always", tr("Always on"), self._keep_on),
            dismiss,
        ]
        title, text = tr("The winnable light went off"), tr("It would make this game aided.")
        return [Notice("light", "accent", title, text, buttons)]

    def _keep_on(self) -> None:
        self._preferences.change(winnable_light=True, keep_light=True)


def not_saving(warning: str, other: Notice | None) -> Notice:
    if other:
        return other._replace(icon="warning", tone="bad", title=warning, text=str(other))
    return Notice("warning", "bad", warning, tr("Play on: saving resumes as soon as it can."))


def game_over(game: Game, worth: str, commands: Commands, back: list[Button]) -> Notice:
    buttons = [_review(commands), *back, commands["new"].button(kind="primary")]
    if game.result is Result.WON:
        return Notice("trophy", "accent", tr("{game} is won", game=game_name(game)), worth, buttons)
    return Notice("review", "accent", tr("{game} is over", game=game_name(game)), worth, buttons)


def about_the_position(
    session: Session, said: CoachMessage, commands: Commands, back: list[Button], dismiss: Button
) -> Iterator[Notice]:
    """The most pressing first. `back` leads from practice to the game that waits."""
    game, rewind = session.game, commands["rewind"].button(kind="primary")
    leave = back[0] if back else commands["new"].button()
    ways_out = [
        commands["undo"].button(icon="undo"),
        commands["restart"].button(icon="restart"),
        leave,
        rewind,
    ]
    if game.strict:
        ways_out = [_review(commands), commands["new"].button(kind="primary")]
    if session.dead_end is DeadEnd.NO_MOVES:
        yield Notice("warning", "bad", tr("No moves left"), "", ways_out)
    if session.dead_end is DeadEnd.SHUTTLE:
        text = tr("The moves left only shuttle cards about.")
        yield Notice("warning", "bad", tr("Dead end"), text, ways_out)
    if said.is_lost and game.can_undo and not game.unwinnable:
        text = tr("Rewind goes back to where it went wrong.")
        yield Notice("cross", "bad", tr("This position cannot be won"), text, [rewind, dismiss])
    if said.is_lost:
        text = "" if game.practice else tr("Leaving it is no loss.")
        yield Notice("cross", "bad", tr("This game could never be won"), text, [leave, dismiss])
    if said.notice:
        yield said.notice._replace(buttons=[*said.notice.buttons, dismiss])
    if game.can_finish:
        finish = commands["finish"].button(kind="primary")
        yield Notice("check", "good", tr("Every card can go home"), "", [finish])
    if back:
        yield Notice("learn", "info", tr("Practice does not count"), "", back)


def welcome(commands: Commands, preferences: Preferences, dismiss: Button) -> Notice:
    is_classic = preferences.now.classic
    label = tr("Usual") if is_classic else tr("Classic")
    classic = Button("classic", label, lambda: preferences.change(classic=not is_classic))
    lesson = commands["lesson"].button(kind="primary", icon="learn")
    text = tr("Played on Windows? Choose Classic. New to it? Take a two-minute lesson.")
    buttons = [classic, large_print_button(preferences), lesson, dismiss]
    return Notice(
        "learn", "accent", tr("Welcome"), tr(CLASSIC_NOTE) if is_classic else text, buttons
    )


def review_offer(lost: Game, worth: str, commands: Commands, dismiss: Button) -> Notice:
    title = tr("{game} was lost", game=game_name(lost))
    text = worth or tr("See where it could still have been won.")
    return Notice("review", "info", title, text, [_review(commands), dismiss])


def _review(commands: Commands) -> Button:
    return commands["review"].button(icon="review")
