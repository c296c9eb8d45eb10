"""Which notice the table shows, as a function of its state."""

from collections.abc import Iterator

from freecell.play.game import Game, Result
from freecell.play.session import Session
from freecell.rules import DeadEnd
from freecell.rules.wording import tr
from freecell.ui.screens.game.coach_state import CoachMessage
from freecell.ui.screens.names import game_name
from freecell.ui.toolkit.commands import Commands
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.notice import Notice


def not_saving(warning: str) -> Notice:
    return Notice("warning", "bad", warning, tr("Play on: saving resumes as soon as it can."))


def game_over(game: Game, commands: Commands, back: list[Button]) -> Notice:
    buttons = [_review(commands), *back, commands["new"].button(kind="primary")]
    if game.result is Result.WON:
        return Notice("trophy", "accent", tr("{game} is won", game=game_name(game)), "", buttons)
    return Notice("review", "accent", tr("{game} is over", game=game_name(game)), "", buttons)


def about_the_position(
    session: Session, said: CoachMessage, commands: Commands, back: list[Button], dismiss: Button
) -> Iterator[Notice]:
    """The most pressing first. `back` leads from practice to the game that waits."""
    game, rewind = session.game, commands["rewind"].button(kind="primary")
    leave = back[0] if back else commands["new"].button()
    ways_out = [commands["undo"].button(), commands["restart"].button(), leave, rewind]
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


def lesson_offer(commands: Commands, large_print: Button, dismiss: Button) -> Notice:
    buttons = [large_print, commands["lesson"].button(kind="primary"), dismiss]
    text = tr("A two-minute lesson shows you how.")
    return Notice("learn", "accent", tr("New to FreeCell?"), text, buttons)


def review_offer(lost: Game, commands: Commands, dismiss: Button) -> Notice:
    title = tr("{game} was lost", game=game_name(lost))
    text = tr("See where it could still have been won.")
    return Notice("review", "info", title, text, [_review(commands), dismiss])


def _review(commands: Commands) -> Button:
    return commands["review"].button(label=tr("Review"))
