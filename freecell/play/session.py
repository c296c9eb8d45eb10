"""Which game is on the table, and what counts. Every change is saved before it is reported."""

from typing import Protocol

from freecell.languages.wording import tr
from freecell.play.events import AtStake, Conceded, Played, Refused, Returned, Started, WentBack
from freecell.play.game import Game, Help, Result, TooLongError
from freecell.rules import DeadEnd, Position, Turn, dead_end

# Only a kill can lose this much of the clock, and each save wakes the disk.
_CLOCK_SAVE_SECONDS = 20


class Keeper(Protocol):
    """Where games are kept between moves, and between sessions."""

    def resume(self) -> Game | None:
        """Claim the latest unfinished game that nobody holds."""

    def save(self, game: Game) -> None: ...

    def release(self, game: Game) -> None:
        """Save a game and give up the claim to it."""

    def has_played(self, game: Game) -> bool:
        """Whether the deal has had a result under rules that rehearse this game."""

    def note_seen(self, board: Position) -> None:
        """Remember for good that the player has been shown play from this board."""

    def has_seen(self, board: Position, since: float = 0.0) -> bool: ...


class Session:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self.game = Game.from_deal(1)
        self.parked: Game | None = None
        """A counted game that waits while the player practises."""
        self.last_finished: Game | None = None
        self.dead_end: DeadEnd | None = None
        self._wants_strict = False
        self._saved_seconds = 0.0
        self._last_plan: tuple[Game, str] | None = None

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def at_stake(self) -> Game | None:
        """The game that would be lost by starting another."""
        game = self.parked or self.game
        return game if game.in_progress and not game.practice and not game.can_finish else None

    def prefer_strict(self, strict: bool) -> None:
        """For games that are yet to begin, and that the coach has not spoken about."""
        self._wants_strict, game = strict, self.game
        if not game.has_begun:
            game.strict = strict and not game.practice and not game.help

    def waiting_games(self) -> list[Game]:
        """Those set aside, the latest first. They are for looking at: `choose` takes one up."""
        unfinished = list(iter(self._keeper.resume, None))
        for game in reversed(unfinished):
            self._keeper.release(game)
        return [game for game in unfinished if not game.practice]

    def resume(self) -> Started | None:
        """The latest unfinished game. Behind practice, the counted game goes on waiting."""
        game = self._keeper.resume()
        if game is None:
            return None
        started = self.start(game)
        while game.practice and not self.parked and (other := self._keeper.resume()):
            if other.practice:
                self._keeper.release(other)
            else:
                self.parked = other
        return started

    def drop(self) -> None:
        """Take the game off the table, unsaved: another computer has gone on with it."""
        self.game = Game.from_deal(1)

    def choose(
        self, wanted: Game, *, agreed: bool = False
    ) -> Started | Returned | AtStake | Refused:
        """Play this deal, taking up its unfinished game if it has one."""
        held = self.at_stake
        if wanted.practice and (refused := self.refusal_to_study(wanted)):
            return refused
        if wanted.practice or wanted is self.parked:
            return self.start(wanted)
        if held and _is_same_deal(held, wanted):
            _take_day(held, wanted)
            from_practice = held is not self.game
            if from_practice:
                self.start(held)
            return Returned(held, from_practice)
        if held and not agreed:
            return AtStake(held)
        return self.start(self._take_up(wanted, any_rules=False)[0])

    def give_up_for(self, wanted: Game) -> Started:
        """Leave the game at stake, even if it is of the same deal."""
        return self.start(self._take_up(wanted, any_rules=False)[0])

    def set_aside_for(self, wanted: Game, *, any_rules: bool = False) -> Started | AtStake:
        """Play this deal, and keep any other unfinished game for later, without a loss.

        One that is strict or stuck stays on the table, or comes back to it, and is at stake.
        """
        if (held := self.at_stake) and not _can_wait(held):
            return AtStake(held)
        if held:
            held.is_set_aside = True
            self._keeper.release(held)
            self.parked = None
            self.game = wanted if held is self.game else self.game
        urgent = next((game for game in self.waiting_games() if not _can_wait(game)), None)
        game, others = self._take_up(urgent or wanted, any_rules=any_rules)
        if urgent and not _fits(game, wanted, any_rules=any_rules):
            self.start(game)
            return AtStake(game)
        _take_day(game, wanted)
        return self.start(game)._replace(set_aside=next(iter(others), None))

    def start(self, game: Game) -> Started:
        """Practice parks the counted game; any other game ends it."""
        old = self.game
        if game.practice:
            self.note_study_of(game)
        if game.practice and old.in_progress and not old.practice:
            self._keeper.save(old)
            self.parked = old
        else:
            self._leave(old)
        if self.parked and not game.practice:
            parked, self.parked = self.parked, None
            if parked is not game:
                self._leave(parked)
        self.game, game.is_set_aside = game, False
        self.prefer_strict(self._wants_strict)
        if game.result is None:
            self._recall(game)
        self._changed()
        return Started(game)

    def play(self, turn: Turn) -> Played | Refused:
        """Raises IllegalMoveError."""
        if self.game.result is not None:
            return Refused(tr("This game is over"))
        before = self.position
        if not self.game.has_begun:
            self._recall(self.game)
        try:
            self.game.play_turn(turn)
        except TooLongError as error:
            return Refused(str(error))
        return self._played(before)

    def finish(self) -> Played:
        before = self.position
        self.game.finish()
        return self._played(before)

    def redo(self) -> Played:
        before = self.position
        self.game.redo()
        return self._played(before)

    def undo(self) -> WentBack | Refused:
        self.game.undo()
        return self._went_back(Help.UNDO)

    def restart(self) -> WentBack | Refused:
        self.game.restart()
        return self._went_back(Help.RESTART)

    def rewind(self, cursor: int) -> WentBack | Refused:
        self.game.rewind(cursor)
        return self._went_back(Help.REWIND)

    def resign(self) -> None:
        """End the game where it stands, and leave it on the table."""
        self._recall(self.game)
        self.game.abandon()
        self._changed()

    def concede(self) -> Conceded | Refused:
        """The solver is about to show its win. Practice goes on, as it counts for nothing."""
        if not self.game.may_be_coached:
            return strict_refusal()
        self._keeper.note_seen(self.game.start)
        if not self.game.practice:
            self.game.concede()
            self._changed()
        return Conceded(self.game)

    def note_help(self, kind: Help) -> None:
        """The coach has told the player something about the position on the table."""
        if self.game.result is None and kind not in self.game.help:
            self._keeper.note_seen(self.game.start)
            self.game.take_help(kind)
            self.save()

    def note_plan(self, goal: str) -> None:
        """Asking again for the plan that was just shown is not another hint."""
        if self.game.result is None and (self.game, goal) != self._last_plan:
            self._last_plan = self.game, goal
            self._keeper.note_seen(self.game.start)
            self.game.take_help(Help.HINT)
            self.game.hints += 1
            self.save()

    def note_study_of(self, other: Game) -> None:
        """Reviewing or practising a position of the game in progress is help with that game.

        Any later game of that deal is no first attempt.
        """
        self._keeper.note_seen(other.start)
        if game := self._at_stake_in(other):
            game.take_help(Help.HINT)
            self._keeper.save(game)
        elif not self.game.has_begun:
            self._recall(self.game)

    def would_aid(self, other: Game) -> Game | None:
        """The unaided game that studying a copy of one of its positions would make aided."""
        game = self._at_stake_in(other)
        return game if game and game is not other and game.is_unaided and not game.strict else None

    def refusal_to_study(self, other: Game) -> Refused | None:
        game = self._at_stake_in(other)
        return strict_refusal() if game and game.strict else None

    def tick(self, elapsed: float) -> None:
        self.game.thought.tick(elapsed)
        if self.game.in_progress:
            self.game.clock.tick(elapsed)
            if self.game.clock.seconds - self._saved_seconds >= _CLOCK_SAVE_SECONDS:
                self.save()

    def save(self) -> None:
        self._saved_seconds = self.game.clock.seconds
        self._keeper.save(self.game)

    def _take_up(self, wanted: Game, *, any_rules: bool) -> tuple[Game, list[Game]]:
        """The unfinished game of the same deal, else `wanted`; and the others that stay kept."""
        unfinished = list(iter(self._keeper.resume, None))
        counted = [game for game in unfinished if not game.practice]
        game = next((each for each in counted if _fits(each, wanted, any_rules=any_rules)), wanted)
        _take_day(game, wanted)
        # The oldest first, so that the latest is still the next to resume.
        for other in reversed(unfinished):
            if other is not game:
                other.is_set_aside = not other.practice
                self._keeper.release(other)
        return game, [other for other in counted if other is not game]

    def _at_stake_in(self, other: Game) -> Game | None:
        game = self.at_stake
        return game if game and not set(game.positions).isdisjoint(other.positions) else None

    def _recall(self, game: Game) -> None:
        """Charge the game with what was shown in another game, window or run."""
        keeper = self._keeper
        if game.practice:
            return
        if game.started_at is None:
            game.seen_before = game.seen_before or keeper.has_played(game)
            game.seen_before |= not game.help and keeper.has_seen(game.start)
        elif not game.help:
            since = game.started_at * game.seen_before
            for cursor, position in enumerate(game.positions):
                if not position.is_decided and keeper.has_seen(position, since):
                    game.take_help(Help.HINT, cursor)
                    break

    def _leave(self, game: Game) -> None:
        if game.in_progress and not game.practice:
            self._recall(game)
            game.abandon()
            self.last_finished = game
        self._keeper.release(game)

    def _changed(self) -> None:
        game = self.game
        self.save()
        self.dead_end = None if game.result else dead_end(game.position, game.rules)
        if game.result:
            self.last_finished = game

    def _went_back(self, how: Help) -> WentBack | Refused:
        if self.game.strict:
            return strict_refusal()
        self._changed()
        return WentBack(how)

    def _played(self, before: Position) -> Played:
        game = self.game
        if self.position.is_decided:
            self._recall(game)
        self._changed()
        return Played(before, game.turns[game.cursor - 1], game.result is Result.WON)


def strict_refusal() -> Refused:
    return Refused(tr("A strict game has no undo, restart or coach"))


def _can_wait(game: Game) -> bool:
    return not game.strict and (game.is_set_aside or not game.is_stuck)


def _is_same_deal(game: Game, other: Game) -> bool:
    return (game.number, game.rules.key) == (other.number, other.rules.key)


def _fits(game: Game, wanted: Game, *, any_rules: bool) -> bool:
    return _is_same_deal(game, wanted) or (any_rules and game.number == wanted.number)


def _take_day(game: Game, wanted: Game) -> None:
    if game.daily is None:
        game.daily, game.late = wanted.daily, wanted.late
