"""What a window needs from the history: to save games, to resume them, and to rate them."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from freecell.history import queries, tables
from freecell.history.database import Database
from freecell.history.facts import Fact
from freecell.history.files import Lock
from freecell.history.kinds import GAMES, SEEN_BOARDS, UNFINISHED
from freecell.history.records import TICK, Record, SeenBoard, Unfinished
from freecell.history.transcript import Transcript
from freecell.notation import read_board, write_board
from freecell.play.game import Game, Result
from freecell.rules import Position, Rules

# Two computers' clocks may differ by this much without either being wrong.
_CLOCK_MARGIN = 600
# With more games than this in the future, it is today's date that is wrong.
_MOST_MISDATED = 500
# A game that was moved in this lately stays on the table, whatever another computer did with it.
_AT_PLAY_SECONDS = 30


class _Held(NamedTuple):
    transcript: Transcript
    saved: Unfinished | None = None
    play: tuple[Any, ...] = ()
    """What the player had done by that save, as opposed to what the clock or the solver did."""
    played_at: float | None = None
    via: str = ""
    """The import that brought it, and takes it away again until the player moves in it."""


class Store(Database):
    """Nothing here raises."""

    def __init__(self, folder: Path) -> None:
        self._locks: dict[str, Lock] = {}
        self._held: dict[str, _Held] = {}
        self._saved_at = 0.0
        super().__init__(folder)

    def resume(self) -> Game | None:
        """Claim the latest unfinished game that no other window holds."""
        for game_id, saved_at in self.select("SELECT id, saved_at FROM unfinished ORDER BY 2 DESC"):
            self._saved_at = max(self._saved_at, saved_at)
            if game_id not in self._held and self._claim(game_id):
                # Read only now, as its last holder may just have finished it.
                if game := self._load(game_id):
                    return game
                self._let_go(game_id)
        return None

    def save(self, game: Game) -> None:
        """Commit the game as it stands. With a result, it becomes history exactly once."""
        if not game.has_begun:
            return
        held = self._held.get(game.id) or _Held(Transcript(game))
        record = Record.of(game)._replace(**held.transcript.follow(game))
        if game.result:
            self._end(game, record)
        else:
            self._keep(game, record, held)

    def release(self, game: Game) -> None:
        """Put a game down without ending it. Only a counted game can then be resumed."""
        if game.practice and game.in_progress:
            self._end(game, Record.of(game))
        else:
            self.save(game)
            self._let_go(game.id)

    def is_free(self, game_id: str) -> bool:
        """Whether no window of this computer holds the game."""
        is_free = game_id not in self._held and self._claim(game_id)
        if is_free:
            self._let_go(game_id)
        return is_free

    def is_untouched(self, game: Game) -> bool:
        """Whether the player has made no move in it since it was resumed."""
        return game.id not in self._held or self._held[game.id].played_at is None

    def is_outdated(self, game: Game) -> bool:
        """Whether another computer has played on in this game, or ended it, while it lay here."""
        held = self._held.get(game.id)
        if not (held and held.saved):
            return False
        if held.played_at is not None and time.monotonic() < held.played_at + _AT_PLAY_SECONDS:
            return False
        if (steps := self._steps(game.id)) is None:
            return bool(held.via) or self.has_ended(game.id)
        return steps > held.saved.steps

    def has_ended(self, game_id: str) -> bool:
        return bool(self.read(tables.facts_about, GAMES, game_id))

    def forget(self, game: Game) -> None:
        """Give up an outdated game without saving it."""
        self._let_go(game.id)

    def close(self) -> None:
        super().close()
        for game_id in list(self._locks):
            self._let_go(game_id)

    def has_played(self, game: Game) -> bool:
        number = game.number or 0
        keys = self.select("SELECT DISTINCT rules_key FROM games WHERE deal = ?", number)
        if any(_rehearses(Rules.from_key(key), game.rules) for (key,) in keys):
            return True
        return queries.past_result(self, number, game.rules) is not None

    def note_seen(self, board: Position) -> None:
        """Seeing it again matters only to a game that is under way elsewhere."""
        elsewhere = {each for (each,) in self.select("SELECT id FROM unfinished")} - {*self._held}
        if not self.has_seen(board, time.time() - 1 if elsewhere else 0.0):
            self.add([SEEN_BOARDS.fact(SeenBoard.of(board), round(time.time() - TICK, 3))])

    def has_seen(self, board: Position, since: float = 0.0) -> bool:
        """A reset does not make the player forget."""
        state = self.state(SEEN_BOARDS, SeenBoard.of(board).id)
        return bool(state.row or state.removal) and state.clock >= since

    def last_game(self) -> Game | None:
        """The latest finished game that has its moves."""
        with suppress(ValueError):
            for record in self.rows(GAMES, "WHERE has_moves ORDER BY sequence DESC LIMIT 1"):
                return record.to_game()
        return None

    def rate(
        self,
        game_id: str,
        *,
        cells_needed: int | None = None,
        par: int | None = None,
        unwinnable: bool = False,
    ) -> None:
        """Keep what the solver found, even if nothing."""
        self._amend(game_id, rated=True, cells_needed=cells_needed, par=par, void=unwinnable)

    def put_in_order(self) -> None:
        """Games that lie in the future had a wrong clock, so each goes back to where it was played.

        Their dates stay. Otherwise they would end every streak for as long as they were ahead.
        """
        now = time.time() + _CLOCK_MARGIN
        clause = "WHERE sequence > ? AND source = '' ORDER BY sequence, id LIMIT ?"
        ahead = self.rows(GAMES, clause, now, _MOST_MISDATED + 1)
        if not 0 < len(ahead) <= _MOST_MISDATED:
            return
        ((place,),) = self.select(
            "SELECT coalesce(max(sequence), 0) FROM games WHERE sequence <= ?", now
        )
        facts, moved = [], dict[float, float]()
        for record in ahead:
            if record.follows is not None:
                place = moved.get(
                    record.follows, record.follows if record.follows <= now else place
                )
            place = round(max(place + TICK, record.ended_at * (record.ended_at <= now)), 3)
            moved[record.sequence] = place
            facts.append(Fact.of(GAMES.name, record.id, {"sequence": place}))
        self.add(facts)

    def _load(self, game_id: str) -> Game | None:
        if (saved := self.get(UNFINISHED, game_id)) is None:
            return None
        try:
            record = GAMES.read(json.loads(saved.game))
            game = record.to_game(read_board(saved.board, record.rules) if saved.board else None)
        except (ValueError, AttributeError, RecursionError):
            self.notices.put_away_game(saved.game)
            return None
        game.id, game.practice, game.unwinnable = game_id, saved.practice, saved.unwinnable
        game.is_set_aside = saved.is_set_aside
        transcript = Transcript(game, record.moves, record.branches)
        saved = saved._replace(game=_as_json(Record.of(game)._replace(**transcript.follow(game))))
        best = UNFINISHED.best(self.read(tables.facts_about, UNFINISHED, game_id))
        self._held[game_id] = _Held(transcript, saved, _play(record), via=best.via if best else "")
        return game

    def _keep(self, game: Game, record: Record, held: _Held) -> None:
        last, play = held.saved or self.get(UNFINISHED, game.id), _play(record)
        board = last.board if last else write_board(game.start) if game.practice else None
        steps, played_at = last.steps if last else 0, held.played_at
        if play != held.play:
            steps, played_at = max(steps, self._steps(game.id) or 0) + 1, time.monotonic()
        flags = game.practice, game.unwinnable, game.is_set_aside
        text = _as_json(record)
        new = Unfinished(game.id, record.deal, record.rules_key, text, steps, 0.0, board, *flags)
        if last and new == last._replace(saved_at=0.0):
            return
        # The clock may have been put back.
        latest = max(self._saved_at, last.saved_at if last else 0)
        self._saved_at = round(max(time.time(), latest + TICK), 3)
        self._claim(game.id)
        new = new._replace(saved_at=self._saved_at)
        via = held.via if played_at is None else ""
        self._held[game.id] = _Held(held.transcript, new, play, played_at, via)
        self.add([UNFINISHED.fact_of_checked(new, 0.0, via)])

    def _steps(self, game_id: str) -> int | None:
        found = self.select("SELECT steps FROM unfinished WHERE id = ?", game_id)
        return found[0][0] if found else None

    def _end(self, game: Game, record: Record) -> None:
        if game.practice:
            if self.get(UNFINISHED, game.id):
                self.remove(UNFINISHED, [game.id])
        elif (known := self.state(GAMES, game.id)).row and not _is_better(record, known.row):
            void = game.unwinnable or game.result is Result.VOID
            self._amend(game.id, cells_needed=game.cells_needed, par=game.par, void=void)
        else:
            self.put_in_order()
            # A sheet may be dated tomorrow, which is no reason to move the games played today.
            query = "SELECT sequence FROM games WHERE source = '' OR sequence <= ? ORDER BY 1 DESC"
            last = max(self.select(f"{query} LIMIT 1", time.time()), default=[0.0])[0]
            is_void = game.unwinnable and game.result is Result.LOST
            record = record._replace(
                result=Result.VOID if is_void else game.result,
                sequence=round(max(record.sequence, last + TICK), 3),
                follows=last,
            )
            self.add([GAMES.fact(record, record.ended_at)])
        self._let_go(game.id, for_good=True)

    def _amend(self, game_id: str, **found: Any) -> None:
        if record := self.get(GAMES, game_id):
            values = {
                name: value
                for name, value in found.items()
                if value is not None and value is not False
            }
            fact = Fact.of(GAMES.name, game_id, values)
            if GAMES.fold([GAMES.fact(record), fact]).row != record:
                self.add([fact])

    def _claim(self, game_id: str) -> bool:
        lock = self._locks.get(game_id) or Lock(self.folder, game_id)
        # Where no lock can be made, nothing can be saved either, so playing on does no harm.
        with suppress(OSError):
            if not lock.acquire():
                return False
        self._locks[game_id] = lock
        return True

    def _let_go(self, game_id: str, *, for_good: bool = False) -> None:
        self._held.pop(game_id, None)
        if lock := self._locks.pop(game_id, None):
            lock.release(for_good=for_good)


@contextmanager
def checked_store(folder: Path) -> Iterator[Store]:
    """A store for one job, whose files have been checked all through and mended if need be."""
    with closing(Store(folder)) as store:
        store.verify()
        store.put_in_order()
        yield store


def _as_json(record: Record) -> str:
    values = record._replace(utc_offset=0)._asdict()
    defaults = Record._field_defaults
    changed = {name: value for name, value in values.items() if value != defaults.get(name, ...)}
    return json.dumps(changed, separators=(",", ":"))


def _play(record: Record) -> tuple[Any, ...]:
    return record.moves, record.undone, record.help, record.hints


def _is_better(ending: Record, known: Record) -> bool:
    return ending.result is Result.WON and known.result is not Result.WON


def _rehearses(played: Rules, rules: Rules) -> bool:
    """Whether a deal has the same board and the same runs in both, as with one more free cell."""
    return len({(each.columns, each.filled_cells, each.by_suit) for each in (played, rules)}) == 1
