"""Which notices the table shows, as a function of its state."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from freecell.play.game import Result
from freecell.rules import DeadEnd
from freecell.ui.form import Action
from freecell.ui.table.session import game_name
from freecell.ui.widgets.buttons import Button
from freecell.ui.widgets.notice import Notice

if TYPE_CHECKING:
    from freecell.ui.table.screen import TableScreen

_DEAD_ENDS = {
    DeadEnd.NO_MOVES: ("No moves left", ""),
    DeadEnd.SHUTTLE: ("Dead end", "The moves left only shuttle cards about."),
}


def table_notices(table: "TableScreen") -> list[Notice]:
    """A failure to save always shows; of the others, only the most pressing."""
    notices = list(islice(_about_the_game(table), 1))
    if warning := table.app.store.warning:
        text = "Play on: saving resumes as soon as it can."
        notices.insert(0, Notice("warning", table.app.theme.bad, warning, text))
    return notices


def _dismiss(action: Action) -> Button:
    return Button("Dismiss", action, "quiet", "close", "Esc", icon_only=True)


def _about_the_game(table: "TableScreen") -> Iterator[Notice]:
    app, session, commands, said = table.app, table.session, table.commands, table.coaching.said
    theme, game, last = app.theme, session.game, session.last_finished
    new, dismiss = commands["new"].button(), _dismiss(table.dismiss)
    review = commands["review"].button(label="Review")
    rewind = commands["rewind"].button(kind="primary")
    back = []
    if parked := session.parked:
        back = [Button(f"Back to #{parked.number}", lambda: session.start(parked))]
    if game.result and app.top is table:
        won = game.result is Result.WON
        title = f"{game_name(game)} {'is won' if won else 'is over'}"
        buttons = [review, *back, new._replace(kind="primary")]
        yield Notice("trophy" if won else "review", theme.accent, title, buttons=buttons)
    if game.result:
        return
    new = back[0] if back else new  # In practice, the way out leads to the waiting game.
    if session.dead_end:
        buttons = [commands["undo"].button(), commands["restart"].button(), new, rewind]
        yield Notice("warning", theme.bad, *_DEAD_ENDS[session.dead_end], buttons)
    if said.is_lost and game.can_undo and not game.unwinnable:
        text = "Rewind goes back to the last one that could."
        yield Notice("cross", theme.bad, said.text, text, [rewind, dismiss])
    if said.is_lost:
        text = "" if game.practice else "Leaving it is no loss."
        yield Notice("cross", theme.bad, "This game could never be won", text, [new, dismiss])
    if said.losing_move:
        hint = commands["hint"].button(kind="primary")
        yield Notice(
            "rewind", theme.bad, "Here it can still be won", f"{said.text}.", [hint, dismiss]
        )
    if game.can_finish:
        finish = commands["finish"].button(kind="primary")
        yield Notice("check", theme.good, "Every card can go home", buttons=[finish])
    if back:
        yield Notice("learn", theme.info, "Practice does not count", buttons=back)
    if not app.settings.lesson_offered:
        learn = commands["lesson"].button(kind="primary")
        text = "A two-minute lesson shows you how."
        yield Notice("learn", theme.accent, "New to FreeCell?", text, [learn, dismiss])
    if last and last.result is Result.LOST and not game.has_begun and last is not table.dismissed:
        text = "See where it could still have been won."
        yield Notice("review", theme.info, f"{game_name(last)} was lost", text, [review, dismiss])
