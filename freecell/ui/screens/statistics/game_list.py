"""The third page: every game, to sort, filter, play again or review."""

from functools import partial

import pygame
from pygame import Event, FRect

from freecell.history.kinds import GAMES
from freecell.history.queries import Order, Selection, Show, list_games, tries
from freecell.history.records import Record
from freecell.history.store import Store
from freecell.languages.wording import phrase, tr, trn
from freecell.play.game import Game, Result
from freecell.stats.figures import Figures
from freecell.ui.screens.requests import (
    Go,
    PlayGame,
    ReviewGame,
)
from freecell.ui.screens.statistics.editing import GameEditor
from freecell.ui.screens.statistics.game_columns import COLUMNS, RESULT, ListColumn, describe
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.keys import Shortcut
from freecell.ui.toolkit.message import Message
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP, TAG
from freecell.ui.toolkit.widgets.buttons import Button, button_row, focus_ring, row_width
from freecell.ui.toolkit.widgets.choices import Choice, choice_width, segmented
from freecell.ui.toolkit.widgets.panels import SIDE_BY_SIDE, cut_left, cut_top, placeholder, tile
from freecell.ui.toolkit.widgets.scroll import BAR_WIDTH, RowList
from freecell.ui.toolkit.widgets.text_field import TextField

_SHOWS = {
    Show.ALL: phrase("All"),
    Show.WON: phrase("Won"),
    Show.LOST: phrase("Lost"),
    Show.VOID: phrase("Void"),
    Show.UNBEATEN: phrase("Never won"),
    Show.STARRED: phrase("Starred"),
}
_NOTHING_TO_LIST = {
    Show.ALL: phrase("Every game that you finish is listed here."),
    Show.WON: phrase("No wins to list."),
    Show.LOST: phrase("No losses to list."),
    Show.VOID: phrase("No void games. A game is void when its deal cannot be won."),
    Show.UNBEATEN: phrase("No deal here has been lost and never won."),
    Show.STARRED: phrase("Star a game, and it is listed here."),
}
_MARGIN = 8


class GameList:
    def __init__(self, stage: Stage, store: Store, editor: GameEditor, go: Go) -> None:
        self._stage, self._store, self._go = stage, store, go
        self._editor = editor
        self._search = TextField("search", tr("Search"), longest=60, hint=tr("Deal or note"))
        self._searched = ""
        self._selection: Selection | None = None
        self._show, self._order, self._descending = Show.ALL, Order.DATE, True
        self._keys: list[str] = []
        self._rows = RowList("games", tr("Games"), self._open)
        self._records: dict[int, Record | None] = {}
        """By row, for those that may be drawn."""
        self._tried: tuple[Record, str] | None = None

    def show(self, figures: Figures) -> None:
        """With the same filters as before, the selected game stays selected."""
        is_same = figures.selection == self._selection
        kept = self._keys[self._rows.selected :][:1] if is_same else []
        self._selection = figures.selection
        self._load()
        if kept and kept[0] in self._keys:
            self._rows.selected = self._keys.index(kept[0])
        elif is_same:
            self._rows.selected = max(0, min(self._rows.selected, len(self._keys) - 1))
        else:
            self._rows.restart(len(self._keys))

    def on_key(self, event: Event) -> bool:
        """A key that no control has used."""
        form, editor = self._stage.top.form, self._editor
        if event.type != pygame.KEYDOWN:
            return False
        self.fetch()
        edits = {pygame.K_s: editor.star, pygame.K_F2: editor.write, pygame.K_DELETE: editor.remove}
        record = self._record(self._rows.selected)
        if Shortcut(pygame.K_z, command=True).matches(event):
            editor.undo()
        elif Shortcut(pygame.K_f, command=True).matches(event):
            form.focus = self._search.key
        elif record and form.focus != self._search.key and event.key in edits:
            edits[event.key](record)
        else:
            return False
        return True

    def fetch(self) -> None:
        if self._search.text != self._searched:
            self._change_show(self._show)
            self._stage.feedback.say(self._tally(), interrupt=False)
            self._stage.feedback.redraw()
        known, keys = self._records, self._keys
        self._records = {
            row: known.get(row) or self._store.get(GAMES, keys[row])
            for row in self._rows.within_reach
            if row < len(keys)
        }
        record = self._record(self._rows.selected)
        if record is None or record.deal is None:
            self._tried = None
        elif self._tried is None or self._tried[0] is not record:
            won, played = tries(self._store, record)
            words = trn(
                "Deal #{deal:d}: {count} game, {won} won",
                "Deal #{deal:d}: {count} games, {won} won",
                played,
                deal=record.deal,
                won=won,
            )
            self._tried = record, words

    def draw(self, canvas: Canvas, rect: FRect) -> float:
        controls, rest = cut_top(rect, CONTROL_HEIGHT, GAP + 2)
        names, count = {show: tr(name) for show, name in _SHOWS.items()}, len(self._keys)
        place, rest_of_row = cut_left(controls, choice_width(canvas, names), GAP)
        segmented(canvas, place, Choice("show", tr("Show"), names, self._show, self._change_show))
        tally = max(100, canvas.measure(self._tally(), BODY) + GAP)
        if rest_of_row.w - tally < canvas.measure(self._search.hint, BODY) + 24:
            rest_of_row, rest = cut_top(rest, CONTROL_HEIGHT, GAP + 2)
        field, rest_of_row = cut_left(rest_of_row, min(260, rest_of_row.w - tally), GAP)
        self._search.draw(canvas, field, BODY)
        canvas.text(self._tally(), rest_of_row, BODY, canvas.theme.muted, "right")
        nothing = "" if count else tr(_NOTHING_TO_LIST[self._show])
        if nothing and self._searched.strip():
            nothing = tr("No game here has that deal or note.")
        tile(canvas, rest, key="nothing", spoken=nothing)
        inner = rest.inflate(-2 * _MARGIN, -2 * _MARGIN)
        if nothing:
            placeholder(canvas, inner, nothing)
            button_row(
                canvas, inner.x, inner.bottom - CONTROL_HEIGHT / 2, self._editor.undo_buttons()
            )
            return rect.height
        header, inner = cut_top(inner, 28, 3)
        below = CONTROL_HEIGHT + _MARGIN + 38 * (rect.w < SIDE_BY_SIDE)
        body, footer = cut_top(inner, inner.height - below, _MARGIN)
        body.width += _MARGIN - 2
        cells = _lay_out(cut_left(body, body.width - BAR_WIDTH)[0])
        self._draw_header(canvas, header, cells)
        self._rows.draw(canvas, body, partial(self._draw_row, cells), self._describe)
        self._draw_footer(canvas, footer, COLUMNS[len(cells) :])
        return rect.height

    def _tally(self) -> str:
        if self._show is Show.UNBEATEN:
            return trn("{count} deal", "{count} deals", len(self._keys))
        return trn("{count} game", "{count} games", len(self._keys))

    def _load(self) -> None:
        self._searched = self._search.text
        shown = self._selection or Selection(), self._show, self._order
        self._keys = list_games(
            self._store, *shown, descending=self._descending, search=self._searched
        )
        self._rows.length = len(self._keys)
        self._records, self._tried = {}, None

    def _record(self, row: int) -> Record | None:
        """None until it is fetched, or if another window has just reset the history."""
        return self._records.get(row)

    def _describe(self, row: int) -> str:
        record = self._record(row)
        return (
            spoken.listed(tr("Starred") * bool(record.starred), describe(record)) if record else ""
        )

    def _change_show(self, show: Show) -> None:
        self._show = show
        self._load()
        self._rows.restart(len(self._keys))

    def _sort_by(self, order: Order) -> None:
        self._descending = not self._descending if order is self._order else order is Order.DATE
        self._order = order
        self._change_show(self._show)

    def _sort_words(self, column: ListColumn) -> str:
        words = spoken.button(tr("Sort by {column}", column=tr(column.title)))
        if column.order is not self._order:
            return words
        state = tr("sorted descending") if self._descending else tr("sorted ascending")
        return f"{words}, {state}"

    def _draw_header(self, canvas: Canvas, rect: FRect, cells: dict[ListColumn, FRect]) -> None:
        theme = canvas.theme
        for column, cell in cells.items():
            place, is_sorted = (
                FRect(cell.x, rect.y, cell.width, rect.height),
                column.order is self._order,
            )
            lit = is_sorted
            if column.order:
                look = canvas.form.add(
                    Control(
                        key=f"sort.{column.order.name.lower()}",
                        rect=place,
                        spoken=self._sort_words(column),
                        activate=partial(self._sort_by, column.order),
                    )
                )
                lit = lit or look.hovered
                if look.focused:
                    focus_ring(canvas, place.inflate(4, -6), 4)
            width = canvas.text(
                tr(column.title), place, TAG, theme.text if lit else theme.muted, column.align
            )
            if is_sorted:
                x = {
                    "left": place.x + width + 10,
                    "centre": place.centerx + width / 2 + 9,
                    "right": place.right - width - 10,
                }[column.align]
                canvas.icon(
                    "down" if self._descending else "up", (x, place.centery), theme.accent, 14
                )
        canvas.rule(rect.x, rect.right, rect.bottom)

    def _draw_row(
        self, cells: dict[ListColumn, FRect], canvas: Canvas, rect: FRect, row: int
    ) -> None:
        theme, record = canvas.theme, self._record(row)
        if record is None:
            return
        for column, cell in cells.items():
            place = FRect(cell.x, rect.y, cell.width, rect.height)
            colour = theme.muted if column in COLUMNS[-3:] else theme.text
            if column is RESULT:
                marks = {Result.WON: ("check", theme.good), Result.LOST: ("cross", theme.bad)}
                icon, colour = marks.get(record.result or Result.VOID, ("minus", theme.muted))
                canvas.icon(icon, (place.x + 7, place.centery), colour, 16)
                _, place = cut_left(place, 21)
            used = canvas.text(column.text(record), place, BODY, colour, column.align)
            if column.order is Order.DEAL:
                icons = ["star"] * bool(record.starred) + ["note"] * bool(record.note)
                for at, icon in enumerate(icons):
                    canvas.icon(
                        icon, (place.x + used + 10 + 14 * at, place.centery), theme.accent, 14
                    )

    def _draw_footer(self, canvas: Canvas, rect: FRect, hidden: tuple[ListColumn, ...]) -> None:
        record = self._record(self._rows.selected)
        if record is None:
            return
        play = partial(self._play_again, record) if record.deal else None
        review = partial(self._review, record) if record.deal and record.moves else None
        buttons = [
            *self._editor.undo_buttons(),
            *self._editor.buttons(record),
            Button("again", tr("Play again"), play, icon="restart"),
            Button("review", tr("Review"), review, "primary", icon="review"),
        ]
        width = row_width(canvas, buttons)
        details = [describe(record, hidden), tr("No moves were kept") * (not record.moves)]
        tried = self._tried[1] if self._tried else ""
        lines = [line for line in (tried, ". ".join(filter(None, details))) if line]
        words, row_of_buttons = rect.inflate(-2 * _MARGIN, 0), rect
        if rect.h > CONTROL_HEIGHT + 1:
            words, row_of_buttons = cut_top(words, rect.h / 2)
        else:
            words.width -= width
        place = FRect(words.x, 0, words.w, 17)
        for row, line in enumerate(lines):
            place.y = words.centery + place.height * (row - len(lines) / 2)
            canvas.text(line, place, CAPTION, canvas.theme.muted)
        button_row(canvas, rect.right - width, row_of_buttons.centery, buttons)

    def _open(self, row: int) -> None:
        self.fetch()
        record = self._record(row)
        if record and record.deal:
            wants_review = record.moves and self._show is not Show.UNBEATEN
            (self._review if wants_review else self._play_again)(record)

    def _play_again(self, record: Record) -> None:
        if record.deal:
            self._go(PlayGame(Game.from_deal(record.deal, record.rules)))

    def _review(self, record: Record) -> None:
        try:
            game = record.to_game()
        except ValueError as error:
            text = tr("The moves kept for this game do not replay: {reason}", reason=error)
            self._stage.push(Message(self._stage, tr("Cannot review this game"), text))
        else:
            self._go(ReviewGame(game))


def _lay_out(rect: FRect) -> dict[ListColumn, FRect]:
    """The columns that fit, widened in proportion."""
    room, columns = rect.width - _MARGIN, list(COLUMNS)
    while sum(column.width for column in columns) > room + 6:
        columns.pop()
    stretch = room / sum(column.width for column in columns)
    cells, x = {}, rect.x + _MARGIN
    for column in columns:
        cells[column] = FRect(x, 0, column.width * stretch - 6, 0)
        x += column.width * stretch
    return cells
