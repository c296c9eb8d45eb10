"""PySolFC's statistics: a pickle, read so that nothing in it can run."""

import io
import pickle
import pickletools
import re
from datetime import UTC, datetime
from typing import Any

from freecell.exchange.batch import Batch
from freecell.exchange.other_programs import PYSOL, source_name
from freecell.history.errors import HistoryError
from freecell.history.records import Record, Totals
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Result
from freecell.rules import MAX_DEAL, Rules
from freecell.rules.deals import LAST_PYSOL_DEAL

_GAMES = {
    8: Rules.named("freecell"),
    45: Rules.named("bakers-game"),
    258: Rules.named("eight-off"),
    9: Rules.named("seahaven"),
    46: Rules.named("forecell"),
}
"""By PySolFC's numbers."""
_CLASSES = {"Statistics", "GameStat", "GameStatResult", "Struct"}


class _InertUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        if module.partition(".")[0] != "pysollib" or name not in _CLASSES:
            fault = phrase("This is not PySolFC's statistics: it asks for {name}.")
            raise HistoryError(tr(fault, name=f"{module}.{name}"[:80]))
        return type(name, (), {})


def is_pickle(head: bytes) -> bool:
    return bool(re.match(rb"\x80[\x02-\x05]|\(?[ci]pysollib\.", head))


def read_pysol(data: bytes) -> Batch:
    try:
        for opcode, index, _ in pickletools.genops(data):
            # The unpickler would make room for this many objects.
            if opcode.name.endswith("PUT") and int(index or 0) > len(data):
                raise ValueError
        batch = _read(_InertUnpickler(io.BytesIO(data), encoding="latin-1").load())
    except HistoryError:
        raise
    except Exception:
        # A broken pickle can raise nearly anything.
        raise HistoryError(tr("This is not PySolFC's statistics, or it is damaged.")) from None
    if not batch.records and not batch.totals:
        raise HistoryError(
            tr("{program} has recorded no games of FreeCell in this file.", program=PYSOL)
        )
    return batch


def _read(statistics: Any) -> Batch:
    batch = Batch()
    # The player None is the demo.
    logs = {
        player: [entry for entry in log if entry[0] in _GAMES and entry[2] in (0, 1, 2)]
        for player, log in statistics.prev_games.items()
        if player is not None
    }
    for log in logs.values():
        for game, number, status, started, *_ in log:
            when = datetime.fromtimestamp(started, UTC).astimezone()
            result, key = Result.WON if status else Result.LOST, _GAMES[game].key
            record = Record("", _deal(number), result, rules_key=key, source=PYSOL)
            batch.add_foreign(record, when, f"{PYSOL} {started:.3f} {record.deal} {status}")
    if (players := sum(map(bool, logs.values()))) > 1:
        batch.notes.append(
            trn(
                "The games of {count} PySolFC player were taken together.",
                "The games of {count} PySolFC players were taken together.",
                players,
            )
        )
    for game in _GAMES:
        _add_unlogged(statistics, game, batch)
    return batch


def _add_unlogged(statistics: Any, game: int, batch: Batch) -> None:
    """Games that PySolFC counted but no longer lists become totals."""
    counts = [
        games[game]
        for player, games in statistics.games_stats.items()
        if player is not None and game in games
    ]
    rules = _GAMES[game]
    logged = [record for record in batch.records if record.rules_key == rules.key]
    logged_wins = sum(record.result is Result.WON for record in logged)
    won = max(0, int(sum(each.num_won + each.num_perfect for each in counts)) - logged_wins)
    lost = max(0, int(sum(each.num_lost for each in counts)) - len(logged) + logged_wins)
    if won + lost:
        totals = Totals(source_name(PYSOL, rules), won + lost, won, rules_key=rules.key)
        batch.totals.append(totals.checked())


def _deal(number: object) -> int | None:
    match = re.fullmatch(r"(ms)?(\d{1,10})", number if isinstance(number, str) else "")
    if match and 1 <= int(match[2]) <= (MAX_DEAL if match[1] else LAST_PYSOL_DEAL):
        return int(match[2])
    return None
