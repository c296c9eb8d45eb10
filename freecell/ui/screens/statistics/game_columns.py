"""A game in words: the columns of the history, and what is spoken for a row."""

from collections.abc import Callable
from datetime import time
from typing import NamedTuple

from freecell.history.queries import Order
from freecell.history.records import Record
from freecell.languages.formats import NOTHING, duration, number, short_date, signed
from freecell.languages.wording import capitalised, phrase, tr
from freecell.play.game import Help, Result
from freecell.ui.screens.names import side_by_side
from freecell.ui.toolkit.canvas import Align


class ListColumn(NamedTuple):
    title: str
    order: Order | None
    width: float
    text: Callable[[Record], str]
    align: Align = "left"


_RESULTS = {Result.WON: phrase("Won"), Result.LOST: phrase("Lost"), Result.VOID: phrase("Void")}
_HELP = {
    Help.UNDO: phrase("undo"),
    Help.RESTART: phrase("restart"),
    Help.HINT: phrase("hint"),
    Help.REWIND: phrase("rewind"),
    Help.LIGHT: phrase("light"),
    Help.SOLVER: phrase("solver"),
    Help.TEACHER: phrase("teacher"),
}


def _date(record: Record) -> str:
    ended = record.ended
    is_day_only = record.source and ended.time() == time()
    return short_date(ended) + ("" if is_day_only else f", {ended:%H:%M}")


def _deal(record: Record) -> str:
    return tr("#{deal:d}", deal=record.deal) if record.deal else NOTHING


def _over_par(record: Record) -> str:
    if record.result is not Result.WON or record.par is None or record.move_count is None:
        return NOTHING
    return signed(record.move_count - record.par)


def _fewest_cells(record: Record) -> str:
    """Not as a word, which could differ from the one for the deal's rating."""
    return number(record.cells_needed)


def _help(record: Record) -> str:
    if record.help is None:
        return NOTHING
    used = (tr(name) for kind, name in _HELP.items() if kind.value & record.help)
    return capitalised(", ".join(used)) or (
        tr("Seen before") if record.seen_before else tr("Unaided")
    )


def notes(record: Record) -> str:
    parts = [tr("daily deal, late") if record.late else tr("daily deal")] * bool(record.daily)
    parts += [tr("strict")] * record.is_strict
    parts += [] if record.rules.is_standard else [str(record.rules)]
    parts += [tr("from {source}", source=record.source)] * bool(record.source)
    return side_by_side(record.note or "", capitalised(", ".join(parts)))


RESULT = ListColumn(
    phrase("Result"), Order.RESULT, 76, lambda record: tr(_RESULTS[record.result or Result.VOID])
)
# A narrow window drops columns from the end.
COLUMNS = (
    ListColumn(phrase("Date"), Order.DATE, 136, _date),
    ListColumn(phrase("Deal"), Order.DEAL, 98, _deal),
    RESULT,
    ListColumn(phrase("Time"), Order.TIME, 60, lambda record: duration(record.seconds), "right"),
    ListColumn(phrase("Moves"), Order.MOVES, 62, lambda record: number(record.move_count), "right"),
    ListColumn(phrase("Over par"), Order.OVER_PAR, 76, _over_par, "right"),
    ListColumn(phrase("Cells needed"), Order.CELLS_NEEDED, 96, _fewest_cells, "centre"),
    ListColumn(phrase("Help##that was used in a game"), Order.HELP, 110, _help),
    ListColumn(phrase("Notes"), None, 150, notes),
)


def describe(record: Record, columns: tuple[ListColumn, ...] = COLUMNS) -> str:
    cells = ((tr(column.title), column.text(record)) for column in columns)
    return ". ".join(f"{title}: {text}" for title, text in cells if text not in ("", NOTHING))
