"""The puzzles at hand: those that are shipped, and more that are mined when they run short."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple

from freecell.coach.processes import ProcessJob
from freecell.rules import DECK, Rules
from freecell.solver.playouts import can_play_out
from freecell.training.habits import Phase
from freecell.training.mining import REMOTE_DEALS, mine_deals

_DEALS_A_BATCH = 16
# Some themes and ratings are rare, and the search for them must end.
_BATCHES_A_REQUEST = 4


class PuzzleSummary(NamedTuple):
    """Enough of a puzzle to choose it by. `read_puzzle` makes the rest from `text`."""

    id: str
    kind: str
    theme: str | None
    rating: int
    rules_key: str
    deal: int | None
    length: int
    cursor: int
    board: str
    text: str

    @property
    def phase(self) -> Phase:
        cards_in_play = len(re.findall(r" [2-9TJQKA][CDHS]", self.board))
        return Phase.at(self.cursor, len(DECK) - cards_in_play)

    @classmethod
    def of(cls, text: str) -> "PuzzleSummary":
        fields = json.loads(text)
        names = ("id", "kind", "theme", "rating", "rules", "deal", "length", "cursor", "board")
        return cls._make([*map(fields.get, names), text])


class PuzzleSupply:
    def __init__(self, folder: Path, chooser: Random, rules: Rules) -> None:
        """Standard puzzles are always at hand, to stand in until those of other rules are mined."""
        self._folder, self._chooser = folder, chooser
        self.summaries = self._read("standard.jsonl")
        if rules.game and not rules.game.rules.is_standard:
            self.summaries += self._read(f"{rules.game.name}.jsonl")
        self._job: ProcessJob[list[str]] | None = None
        self._request: tuple[str, Callable[[Iterable[PuzzleSummary]], bool]] | None = None
        self._batches = 0

    def for_unit(self, unit_id: str) -> list[PuzzleSummary]:
        """Three to try, and last the one that is shown first."""
        return self._read(f"course/{unit_id}.jsonl")

    def request(self, rules_key: str, is_enough: Callable[[Iterable[PuzzleSummary]], bool]) -> None:
        """Mine under these rules, for a while, until there are enough puzzles."""
        self._request, self._batches = (rules_key, is_enough), _BATCHES_A_REQUEST * can_play_out()

    def update(self) -> None:
        if self._job and self._job.is_done:
            self.summaries += map(PuzzleSummary.of, self._job.result or ())
            self._job = None
        if self._job is None and self._request:
            rules_key, is_enough = self._request
            if self._batches and not is_enough(self.summaries):
                self._batches -= 1
                numbers = [self._remote_deal() for _ in range(_DEALS_A_BATCH)]
                self._job = ProcessJob(mine_deals, numbers, rules_key)
            else:
                self._request = None

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._request = None

    def _remote_deal(self) -> int:
        return self._chooser.randrange(REMOTE_DEALS.start, REMOTE_DEALS.stop)

    def _read(self, name: str) -> list[PuzzleSummary]:
        return list(map(PuzzleSummary.of, (self._folder / name).read_text("ascii").splitlines()))
