"""A sheet's reading in words, the same for the window and the command."""

from datetime import time

from freecell.exchange.batch import SheetGame
from freecell.exchange.choices import DateOrder, Role
from freecell.exchange.durations import UNIT_NAMES
from freecell.exchange.sheets import SheetReading
from freecell.languages.formats import duration, short_date
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Result

ROLE_NAMES = {
    Role.DATE: phrase("Date"),
    Role.DEAL: phrase("Deal"),
    Role.RESULT: phrase("Result"),
    Role.VARIANT: phrase("Variant"),
    Role.DURATION: phrase("Time taken"),
    Role.MOVES: phrase("Moves"),
    Role.CELLS: phrase("Free cells"),
    Role.TIME_OF_DAY: phrase("Time of day"),
}
ORDER_NAMES = {
    DateOrder.DAY_FIRST: phrase("Day first"),
    DateOrder.MONTH_FIRST: phrase("Month first"),
    DateOrder.YEAR_FIRST: phrase("Year first"),
}
_RESULT_NAMES = {
    Result.WON: phrase("Won"),
    Result.LOST: phrase("Lost"),
    Result.VOID: phrase("Void"),
}
_MOST_NAMED = 20


def understood(game: SheetGame, role: Role) -> str:
    """The game's value as the history will show it."""
    record, when = game.record, game.when
    clock = f"{when:%H:%M}" if when and when.time() != time() else ""
    return {
        Role.DATE: short_date(when.date()) if when else "",
        Role.DEAL: f"#{record.deal}" if record.deal else "",
        Role.RESULT: tr(_RESULT_NAMES[record.result]) if record.result else "",
        Role.VARIANT: record.rules.title,
        Role.DURATION: duration(record.seconds) if record.seconds else "",
        Role.MOVES: str(record.move_count or ""),
        Role.CELLS: str(record.rules.cells),
        Role.TIME_OF_DAY: clock,
    }[role] or "–"


def headline(reading: SheetReading) -> str:
    won = sum(game.record.result is Result.WON for game in reading.games)
    return trn(
        "The sheet has {count} game, with {won} won.",
        "The sheet has {count} games, with {won} won.",
        len(reading.games),
        won=won,
    )


def column_sentences(reading: SheetReading) -> list[str]:
    """Which column was taken for what, and which were left out."""
    said = [tr("The tab “{name}” is read.", name=reading.tab)] if reading.tabs[1:] else []
    forms = {
        Role.DATE: reading.order and ORDER_NAMES[reading.order],
        Role.DURATION: reading.unit and UNIT_NAMES[reading.unit],
    }
    for role, at in sorted(reading.roles.items(), key=lambda pair: pair[1]):
        names = {"role": tr(ROLE_NAMES[role]), "name": reading.columns[at].name}
        if form := forms.get(role):
            said.append(tr("{role} is read from “{name}” ({form}).", form=tr(form), **names))
        else:
            said.append(tr("{role} is read from “{name}”.", **names))
    used = reading.roles.values()
    unused = [c.name for c in reading.columns if c.index not in used and (c.heading or c.sample)]
    return said + unused_note(unused)


def unused_note(names: list[str]) -> list[str]:
    listed = ", ".join(map(repr, names[:_MOST_NAMED])) + ", …" * (len(names) > _MOST_NAMED)
    note = trn(
        "This column was not used: {names}.",
        "These columns were not used: {names}.",
        len(names),
        names=listed,
    )
    return [note] if names else []
