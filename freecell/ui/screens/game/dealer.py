"""Choosing the next game, and asking before one is given up."""

import time
from datetime import date
from functools import partial

from freecell.coach.deal_supply import Aim, DealSupply, RandomDeal
from freecell.coach.worker import Worker
from freecell.history import queries
from freecell.history.kinds import UNFINISHED
from freecell.history.records import Unfinished
from freecell.history.store import Store
from freecell.languages.wording import tr
from freecell.play.daily import daily_game
from freecell.play.difficulty import Difficulty
from freecell.play.events import AtStake, Happening, Started
from freecell.play.game import Game, Help
from freecell.play.session import Session
from freecell.rules import Rules
from freecell.rules.variant import RULE_BOOK
from freecell.stats.progress import CLASSIC, deal_marks, first_unwon
from freecell.stats.summary import summary_of
from freecell.ui.launch import Launch
from freecell.ui.screens.game.leaving import LeaveDialog, LostDialog, StudyDialog
from freecell.ui.screens.game.presenter import Presenter
from freecell.ui.screens.names import game_name
from freecell.ui.screens.requests import DealAtLevel, Open
from freecell.ui.screens.services import Records, Window
from freecell.ui.settings import DealOrder, Settings
from freecell.ui.toolkit.form import Action
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.widgets.buttons import Button


class DealSequence:
    def __init__(self, session: Session, store: Store) -> None:
        self._session, self._store = session, store

    def upcoming(self, settings: Settings, after: int | None, *, aside: bool) -> int | None:
        """None for a random deal. `after` is the deal on the table, if it is one of the sequence.

        With `aside`, the game at stake is about to be set aside.
        """
        order, rules = settings.deal_order, settings.rules
        if order == DealOrder.RANDOM:
            return None
        if order == DealOrder.NEXT and (last := after or queries.latest_deal(self._store, rules)):
            return last + 1 if last < settings.last_deal else 1
        held = self._session.at_stake
        waiting = [*self._session.waiting_games(), *([held] if held and aside else [])]
        passing = {game.number for game in waiting if game.rules.key == rules.key}
        return first_unwon(self._store, rules, passing)


_PATIENCE_AT_START = 0.5
# Most searches end within this, so there is no need to say that one has begun.
_PATIENCE_AT_TABLE = 0.05


class Dealer:
    def __init__(
        self,
        window: Window,
        records: Records,
        session: Session,
        presenter: Presenter,
        worker: Worker,
    ) -> None:
        store, self._skills = records.store, records.skills
        self._store, self._sequence = store, DealSequence(session, store)
        self._session, self._presenter = session, presenter
        self._supply = DealSupply(
            worker,
            played=lambda rules: deal_marks(store, rules, CLASSIC),
            last=lambda: window.preferences.now.last_deal,
        )
        self._preferences, self._stage, self._go = window.preferences, window.stage, window.go
        self._commands = window.commands
        self._drawn: Game | None = None
        self._stand_in: Game | None = None
        self._waiting_at: object = None
        """The position on the table when a new game was asked for that has yet to be found."""
        self._sets_aside = False
        """Whether that new game is to set the one at stake aside."""
        self._wish: DealAtLevel | None = None
        """What the trainer asked of that new game."""
        self._opening: Game | None = None
        """The game that the window chose by itself to open with."""
        self._latest = queries.game_to_resume(store)

    def begin(self, launch: Launch) -> None:
        """A deal named on the command line leaves another unfinished game for next time."""
        session, rules = self._session, self._preferences.now.rules
        session.prefer_strict(self._preferences.now.strict)
        if launch.daily:
            self._set_aside_for(daily_game(date.today(), rules))
        elif launch.deal:
            self._set_aside_for(Game.from_deal(launch.deal, rules), any_rules=not launch.has_rules)
        else:
            self._resume_or_deal()
            if launch.has_rules and session.game.has_begun and session.game.rules != rules:
                words = tr("Your unfinished game keeps its rules: the next one takes the new")
                self._presenter.tell(words)
        self._opening = None if launch.daily or launch.deal or launch.records else session.game

    def follow_other_computers(self) -> None:
        """Put on the table what was played elsewhere, unless the player is busy with it here."""
        session, store, game = self._session, self._store, self._session.game
        before, latest = self._latest, queries.game_to_resume(store)
        self._latest = latest
        if session.parked or game.practice or game.result:
            return
        if game.in_progress and store.is_outdated(game):
            store.forget(game)
            session.drop()
            if store.get(UNFINISHED, game.id) and game.number:
                self._go_on_with(game.number, game.rules)
            else:
                self._resume_or_deal()
                if store.has_ended(game.id):
                    words = tr("{game} has ended on another computer", game=game_name(game))
                    self._presenter.tell(words)
        elif latest and latest.deal and latest.id != game.id and _is_news(latest, before):
            is_free = not game.has_begun or (game is self._opening and store.is_untouched(game))
            if (
                is_free
                and self._opening
                and not (game.strict and game.has_begun)
                and store.is_free(latest.id)
            ):
                self._go_on_with(latest.deal, Rules.from_key(latest.rules_key))

    def _resume_or_deal(self) -> None:
        if resumed := self._session.resume():
            self._show(resumed)
        elif number := self._upcoming(None):
            self._show(self._session.start(Game.from_deal(number, self._preferences.now.rules)))
        else:
            self._begin_at_random()

    def _go_on_with(self, number: int, rules: Rules) -> None:
        self._set_aside_for(Game.from_deal(number, rules))
        name = game_name(self._session.game)
        self._presenter.tell(tr("{game} goes on from another computer", game=name))

    def update(self, *, is_on_top: bool) -> None:
        """A deal that is found late waits until the player is back at the table."""
        settings = self._preferences.now
        self._session.prefer_strict(settings.strict)
        self._supply.prepare(settings.rules, self._aim())
        if self._waiting_at is not self._session.position:
            if self._waiting_at and self._session.game is self._stand_in:
                self._presenter.tell(tr("This deal is not known to be winnable"))
            self._waiting_at, self._sets_aside, self._wish = None, False, None
        elif is_on_top:
            self._deal_at_random()

    def new_game(self) -> None:
        if held := self._session.at_stake:
            self._ask_to_leave(held, self._deal, self.set_aside)
        else:
            self._deal()

    def deal_at_level(self, wish: DealAtLevel) -> None:
        def deal(*, aside: bool) -> None:
            self._wish, self._sets_aside = wish, aside
            self._deal_at_random()

        held = self._session.at_stake
        if held and (held.is_stuck or held.strict):
            self._ask_to_leave(held, partial(deal, aside=False), self.set_aside)
        else:
            deal(aside=True)

    def switch_to(self, rules: Rules) -> None:
        """Make these the player's rules. A deal with no move yet is still the next game."""
        self._preferences.change(**{rule.name: getattr(rules, rule.name) for rule in RULE_BOOK})
        game = self._session.game
        is_waiting = not (game.has_begun or game.practice or game.daily or game is self._drawn)
        if is_waiting and game.number and rules.game in (None, game.rules.game):
            self.play(Game.from_deal(game.number, rules))
        elif game.rules != rules or game.result or game.practice:
            self.new_game()

    def restart(self) -> None:
        def restart() -> None:
            self._presenter.show(self._session.restart())

        if self._preferences.now.classic:
            text = tr("The cards go back to the deal. It is still the same game.")
            answer = Button("restart", tr("Restart"), restart, "primary")
            self._stage.push(Message(self._stage, tr("Restart this game?"), text, answer))
        else:
            restart()

    def set_aside(self) -> None:
        if (held := self._session.at_stake) and held.is_stuck:
            self.new_game()
        else:
            self._deal(aside=True)

    def upcoming(self, *, aside: bool = False) -> int | None:
        """The deal that a new game would be, unless that is left to chance."""
        game = self._session.parked or self._session.game
        is_same_game = game.rules.key == self._preferences.now.rules.key
        is_in_sequence = is_same_game and not (game.practice or game.daily or game is self._drawn)
        return self._upcoming(game.number if is_in_sequence else None, aside=aside)

    def play_daily(self) -> None:
        self.play(daily_game(date.today(), self._preferences.now.rules))

    def play(self, game: Game) -> None:
        if game.practice:
            self.before_study(game, partial(self._choose, game))
        else:
            self._choose(game)

    def before_study(self, other: Game, study: Action) -> None:
        """A copy of a position can cost the game its standing unawares, so that is asked first."""
        if game := self._session.would_aid(other):
            summary = summary_of(self._store, game.rules)
            self._stage.push(StudyDialog(self._stage, game, summary, study))
        else:
            study()

    def _choose(self, game: Game, *, agreed: bool = False) -> None:
        match self._session.choose(game, agreed=agreed):
            case AtStake(held):
                leave = partial(self._choose, game, agreed=True)
                self._ask_to_leave(held, leave, partial(self._start, game, aside=True))
            case happening:
                self._show(happening)

    def _set_aside_for(self, wanted: Game, *, any_rules: bool = False) -> None:
        match self._session.set_aside_for(wanted, any_rules=any_rules):
            case AtStake(strict):
                self._show(Started(strict))
                self.play(wanted)
            case started:
                self._show(started)

    def _upcoming(self, after: int | None, *, aside: bool = False) -> int | None:
        return self._sequence.upcoming(self._preferences.now, after, aside=aside)

    def _deal(self, *, aside: bool = False) -> None:
        old, self._sets_aside = self._session.game, aside
        if number := self.upcoming(aside=aside):
            self._start(Game.from_deal(number, self._preferences.now.rules), aside=aside)
            if number == old.number and not old.practice:
                words = tr("#{deal:d} is the first deal that you have not won", deal=number)
                self._presenter.tell(words)
        else:
            self._deal_at_random()

    def _start(self, game: Game, *, aside: bool) -> None:
        if aside:
            self._set_aside_for(game)
        else:
            self._show(self._session.give_up_for(game))

    def _begin_at_random(self) -> None:
        """If the search is long, any deal stands in until it ends or the player moves."""
        draw = self._take(_PATIENCE_AT_START)
        self._start_draw(
            draw
            if draw and draw.is_winnable
            else self._supply.any_deal(self._preferences.now.rules)
        )
        if draw is None:
            self._stand_in = self._session.game
            self._deal_at_random()
        elif not draw.is_winnable:
            self._offer(draw)

    def _aim(self) -> Aim:
        settings = self._preferences.now
        if settings.difficulty == "level" or self._wish:
            return float(self._skills().skill(settings.rules, wait=True).fitting_chances)
        return None if settings.difficulty == "any" else Difficulty(settings.difficulty)

    def _take(self, patience: float) -> RandomDeal | None:
        settings, deadline = self._preferences.now, time.monotonic() + patience
        while not (draw := self._supply.take(settings.rules, self._aim())):
            if time.monotonic() >= deadline:
                break
            time.sleep(0.002)
        return draw

    def _deal_at_random(self) -> None:
        if draw := self._take(_PATIENCE_AT_TABLE * (self._waiting_at is None)):
            (self._start_draw if draw.is_winnable else self._offer)(draw)
            return
        if self._waiting_at is None:
            self._stage.clear()
            self._presenter.tell(tr("Looking for a deal that can be won…"))
        self._waiting_at = self._session.position

    def _offer(self, unproven: RandomDeal) -> None:
        """No winnable deal turned up, so the player decides what happens."""
        aside, self._waiting_at = self._sets_aside, None
        game = Game.from_deal(unproven.number, self._preferences.now.rules)
        answers = (
            Button("anyway", tr("Deal anyway"), partial(self._start, game, aside=aside)),
            Button("again", tr("Look again"), partial(self._deal, aside=aside)),
            Button("game", tr("Variants and rules"), partial(self._go, Open.GAME), "primary"),
        )
        text = tr("A deal that cannot be won does not count as a loss.")
        self._presenter.tell("")
        title = tr("No winnable deal was found")
        self._stage.push(Message(self._stage, title, f"{unproven.note} {text}", *answers))

    def _start_draw(self, draw: RandomDeal) -> None:
        self._drawn = Game.from_deal(draw.number, self._preferences.now.rules)
        wish, self._wish = self._wish, None
        self._start(self._drawn, aside=self._sets_aside)
        if wish:
            wish.on_dealt(self._session.game)
        if wish and wish.is_taught and self._session.game is self._drawn:
            self._session.note_help(Help.TEACHER)
            self._presenter.tell(tr("The coach is watching, and speaks only if you go wrong"))
        if draw.note:
            self._presenter.tell(draw.note)

    def _show(self, happening: Happening) -> None:
        self._waiting_at, self._sets_aside = None, False
        self._stage.clear()
        self._presenter.show(happening)

    def _ask_to_leave(self, game: Game, leave: Action, set_aside: Action) -> None:
        summary = summary_of(self._store, game.rules)
        if not game.is_stuck:
            self._stage.push(LeaveDialog(self._stage, game, summary, leave, set_aside))
            return

        def at_table(command: str) -> None:
            if game is not self._session.game:
                self._show(self._session.start(game))
            self._stage.clear()
            self._commands[command].run()

        ways_on = partial(at_table, "review"), partial(at_table, "rewind")
        self._stage.push(LostDialog(self._stage, game, summary, leave, *ways_on))


def _is_news(latest: Unfinished, before: Unfinished | None) -> bool:
    return before is None or (latest.id != before.id and latest.saved_at > before.saved_at)
