"""Which deal comes next for a player who takes them in order."""

from freecell.history import queries
from freecell.history.store import Store
from freecell.play.session import Session
from freecell.rules import MAX_DEAL, Rules
from freecell.stats.progress import first_unwon
from freecell.ui.settings import DealOrder


class DealSequence:
    def __init__(self, session: Session, store: Store) -> None:
        self._session, self._store = session, store

    def upcoming(self, order: str, rules: Rules, after: int | None, *, aside: bool) -> int | None:
        """None for a random deal. `after` is the deal on the table, if it is one of the sequence.

        With `aside`, the game at stake is about to be set aside.
        """
        if order == DealOrder.RANDOM:
            return None
        if order == DealOrder.NEXT and (last := after or queries.latest_deal(self._store, rules)):
            return last % MAX_DEAL + 1
        held = self._session.at_stake
        waiting = [*self._session.waiting_games(), *([held] if held and aside else [])]
        passing = {game.number for game in waiting if game.rules.key == rules.key}
        return first_unwon(self._store, rules, passing)
