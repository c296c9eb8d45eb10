"""The little that the table says about the player: the streak, and that today's deal is open."""

from datetime import date

from freecell.history.store import Store
from freecell.play.session import Session
from freecell.rules.wording import tr
from freecell.stats.days import is_daily_due
from freecell.stats.summary import summary_of
from freecell.ui.settings import Preferences


class Badges:
    def __init__(self, session: Session, store: Store, preferences: Preferences) -> None:
        self._session, self._store, self._preferences = session, store, preferences
        self._read_for: object = None
        self.streak = ""
        self.is_daily_due = False

    @property
    def standing(self) -> str:
        """What kind of game this is, where that matters to the player."""
        game, settings = self._session.game, self._preferences.now
        if game.strict and not game.seen_before:
            return tr("Strict")
        if game.strict:
            return tr("Strict, seen before")
        if game.practice or not (settings.show_streak or settings.winnable_light):
            return ""
        return tr("Aided") if game.help else tr("Seen before") if game.seen_before else ""

    def forget(self) -> None:
        self._read_for = None

    def update(self, *, is_on_top: bool) -> bool:
        """Returns whether they were read afresh. Another screen may have changed the history."""
        game, today, shows = self._session.game, date.today(), self._preferences.now.show_streak
        state = game, game.result, today, shows, is_on_top
        read_for, self._read_for = self._read_for, state
        if state == read_for or not (is_on_top or game.result):
            return False
        self.is_daily_due = game.daily != today and is_daily_due(self._store, today)
        self.streak = ""
        if shows:
            summary = summary_of(self._store, game.rules)
            self.streak = tr(
                "Streak {wins}, unaided {unaided}",
                wins=max(0, summary.current_streak),
                unaided=summary.unaided_streak,
            )
        return True
