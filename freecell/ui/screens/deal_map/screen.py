"""The map of deals, with the count of those won and the way to the next."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import Event, FRect

from freecell.history.store import Store
from freecell.languages.formats import number, percent
from freecell.languages.wording import capitalised, phrase, tr, trn
from freecell.play.game import Game
from freecell.rules.deals import parse_deal_number
from freecell.stats.deal_record import record_on_deal
from freecell.stats.progress import (
    DealMark,
    Milestone,
    deal_marks,
    is_done,
    milestones,
    span_of,
    still_to_win,
)
from freecell.ui.screens.deal_map.art import draw_mark
from freecell.ui.screens.deal_map.view import MapView
from freecell.ui.screens.requests import EditPastDeals, Go, PlayGame
from freecell.ui.settings import Settings
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.charts.layer import Layer
from freecell.ui.toolkit.charts.strokes import paint_ring
from freecell.ui.toolkit.form import CONFIRM_KEYS
from freecell.ui.toolkit.screen import Screen, Stage
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, DISPLAY, GAP, LABEL, PAD, TITLE
from freecell.ui.toolkit.widgets.buttons import Button, button, button_row, row_width
from freecell.ui.toolkit.widgets.panels import SPACE, cut_left, cut_top, tile
from freecell.ui.toolkit.widgets.text_field import TextField

_BAR_HEIGHT = 54
_LEGEND = {
    DealMark.WON: phrase("Won"),
    DealMark.LOST: phrase("Lost"),
    DealMark.UNPLAYED: phrase("Unplayed"),
    DealMark.IMPOSSIBLE: phrase("Impossible"),
}
_ZOOM_KEYS = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS, pygame.K_BACKSPACE), -1),
}
_TURN_KEYS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}


class MapScreen(Screen):
    title = phrase("Map of deals")

    def __init__(self, stage: Stage, store: Store, settings: Settings, go: Go) -> None:
        super().__init__(stage)
        self._store, self._rules, self._go = store, settings.rules, go
        self._field = TextField("find", tr("Go to deal"), hint=tr("Go to deal"), longest=14)
        self._ring, self._was_covered = Layer(), False
        self._load(span_of(1))
        self.view = MapView(self._next or 1, settings.table.pace, self._play)
        self._fetch()
        self.form.focus = "map"

    @property
    def introduction(self) -> str:
        return f"{tr(self.title)}. {self._tally(self._span)}"

    def update(self, elapsed: float) -> None:
        was_covered, self._was_covered = self._was_covered, not self.is_on_top
        if was_covered and self.is_on_top:
            self._load(self._span)
        if self.view.update(elapsed):
            self.feedback.stay_alert()
            self.feedback.redraw()
        self._fetch()

    def intercept(self, event: Event) -> bool:
        self._fetch()  # Input can outrun `update`.
        return False

    def handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else 0
        if event.type == pygame.MOUSEMOTION:
            self.view.point_at(event.point)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.view.zoom(-1)
        elif self.form.focus == "find" and key in CONFIRM_KEYS:
            self._find()
        elif key in _ZOOM_KEYS and self.form.focus != "find":
            self.view.zoom(_ZOOM_KEYS[key])
        elif key in _TURN_KEYS:
            self.view.turn(_TURN_KEYS[key])
        elif key == pygame.K_ESCAPE and self.view.depth:
            self.view.zoom(-1)
        else:
            super().handle(event)
        self._fetch()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.rect, canvas.theme.bar)
        bar, rest = cut_top(canvas.rect.inflate(-2 * SPACE, 0), _BAR_HEIGHT)
        rest.height -= SPACE
        side, chart = cut_left(rest, max(176, min(290, rest.w * 0.22)), GAP + 2)
        self._draw_map(canvas, chart)
        self._draw_side(canvas, side)
        self._draw_bar(canvas, bar.inflate(0, CONTROL_HEIGHT - bar.h))

    def _load(self, span: range) -> None:
        self._span, self._marks = span, bytes(deal_marks(self._store, self._rules, span))
        self._next = next(still_to_win(self._marks, span), None)
        self._milestones = milestones(self._marks, span)
        self._described: range | None = None

    def _fetch(self) -> None:
        block = self.view.block
        if block.start not in self._span:
            self._load(span_of(block.start))
        if block != self._described:
            self._described, self._description = block, self._describe(block)
            self.feedback.redraw()

    def _marks_of(self, deals: range) -> bytes:
        first = deals.start - self._span.start
        return self._marks[max(0, first) : max(0, first + len(deals))].ljust(len(deals), b"\0")

    def _tally(self, deals: range) -> str:
        marks = self._marks_of(deals)
        return tr(
            "Deals {first} to {last}: {won} won, {lost} lost, {unplayed} unplayed.",
            first=deals[0],
            last=deals[-1],
            won=marks.count(DealMark.WON),
            lost=marks.count(DealMark.LOST),
            unplayed=marks.count(DealMark.UNPLAYED),
        )

    def _describe(self, block: range) -> str:
        if not self.view.is_deepest:
            return self._tally(block)
        if self._marks_of(block)[0] == DealMark.IMPOSSIBLE:
            return tr("Deal #{deal:d} cannot be won.", deal=block.start)
        name = tr("Deal #{deal:d}.", deal=block.start)
        return f"{name} {record_on_deal(self._store, block.start, self._rules)}"

    def _find(self) -> None:
        with suppress(ValueError):
            self.view.show(parse_deal_number(self._field.text))
            self._field.text, self.form.focus = "", "map"
            return
        self._description = tr("There is no deal “{text}”.", text=self._field.text)
        self.feedback.say(self._description)

    def _play(self, deal: int) -> None:
        self._go(PlayGame(Game.from_deal(deal, self._rules)))

    def _draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        back, rest = cut_left(bar, CONTROL_HEIGHT + 2, GAP)
        button(canvas, back, Button("back", tr("Back"), self.close, "quiet", "back", "Esc", True))
        rest, field = cut_left(rest, rest.w - 150)
        _, rest = cut_left(rest, canvas.text(tr(self.title), rest, TITLE), PAD)
        if not self._rules.is_standard:
            canvas.text(capitalised(str(self._rules)), rest.move(0, 2), BODY, canvas.theme.muted)
        self._field.draw(canvas, field, BODY)

    def _draw_map(self, canvas: Canvas, rect: FRect) -> None:
        theme, view = canvas.theme, self.view
        tile(canvas, rect)
        header, rest = cut_top(rect.inflate(-20, -14), CONTROL_HEIGHT, 4)
        area, footer = cut_top(rest, rest.h - 2 * CAPTION.line_height - 2, 2)
        advice = tr("Click to play it.") if view.is_deepest else tr("Click to zoom in.")
        keys = tr("Enter plays it.") if view.is_deepest else tr("Enter zooms in.")
        view.draw(canvas, area, self._marks_of(view.deals), f"{self._description} {keys}")
        words = f"{self._description} {keys if canvas.form.keyboard else advice}"
        lines = len(canvas.wrap(words, footer.w, CAPTION))
        footer.y += CAPTION.line_height / 2 * (lines == 1)
        with canvas.clipped(footer):
            canvas.paragraph(words, footer, CAPTION, theme.muted, "centre")

        def icon(key: str, label: str, name: str, step: int, shortcut: str) -> Button:
            action = partial(view.turn, step) if view.can_turn(step) else None
            if name in ("plus", "minus"):
                can_zoom = view.depth if step < 0 else not view.is_deepest
                action = partial(view.zoom, step) if can_zoom else None
            return Button(key, label, action, "quiet", name, shortcut, icon_only=True)

        buttons = [
            icon("earlier", tr("Earlier deals"), "left", -1, tr("Page Up")),
            icon("later", tr("Later deals"), "right", 1, tr("Page Down")),
            icon("out", tr("Zoom out"), "minus", -1, "−"),
            icon("in", tr("Zoom in"), "plus", 1, "+"),
        ]
        words_place, right = cut_left(header, header.w - row_width(canvas, buttons, 0))
        name = tr("Deals {first} to {last}", first=view.deals[0], last=view.deals[-1])
        canvas.text(name, words_place.inflate(-12, 0), LABEL)
        button_row(canvas, right.x, right.centery, buttons, 0)

    def _draw_side(self, canvas: Canvas, rect: FRect) -> None:
        theme, marks = canvas.theme, self._marks
        won = marks.count(DealMark.WON)
        score = tr("{won} of {all}", won=won, all=len(marks))
        tile(canvas, rect, key="won", spoken=spoken.listed(score, self._feat(), *self._milestones))
        inner = rect.inflate(-24, -28)
        side = min(inner.w, inner.h - 240, 230)
        dial, rest = cut_top(inner, side, 10)
        dial = dial.inflate(side - dial.w, 0)
        share = 1 if is_done(marks) else won / len(marks)
        self._ring.draw(canvas, dial, share, partial(paint_ring, share=share))
        canvas.text(number(won), dial.move(0, -10), DISPLAY, align="centre")
        of_all = tr("of {all}", all=len(marks))
        canvas.text(of_all, dial.move(0, 20), BODY, theme.muted, "centre")
        rest.y += canvas.paragraph(self._feat(), rest, CAPTION, theme.accent, "centre") + 6
        pitch = max(22, min(34, (inner.bottom - rest.y - 86) / len(_LEGEND)))
        for mark, name in _LEGEND.items():
            if (count := marks.count(mark)) or mark is not DealMark.IMPOSSIBLE:
                row, rest = cut_top(rest, pitch)
                draw_mark(canvas, FRect(row.x + 2, row.centery - 7, 14, 14), mark)
                canvas.text(tr(name), row.move(24, 0), BODY, theme.muted)
                canvas.text(number(count), row, LABEL, align="right")
        place = FRect(inner.x, inner.bottom - 2 * CONTROL_HEIGHT - GAP, inner.w, CONTROL_HEIGHT)
        rest.y += GAP
        for milestone in self._milestones:
            row, rest = cut_top(rest, 52)
            if row.bottom + GAP <= place.y:
                _draw_milestone(canvas, row, milestone)
        if self._next:
            label = tr("Play #{deal:d}", deal=self._next)
            button(canvas, place, Button("play", label, partial(self._play, self._next), "primary"))
        past = Button("past", tr("Past progress…"), partial(self._go, EditPastDeals(self._rules)))
        button(canvas, place.move(0, CONTROL_HEIGHT + GAP), past)

    def _feat(self) -> str:
        if self._next is None:
            return tr("Every deal that can be won is won!")
        won = self._marks.count(DealMark.WON)
        in_order = self._marks.count(DealMark.WON, 0, self._next - self._span.start)
        if in_order > 1:
            return trn("{count} won in order", "{count} won in order", in_order)
        share = won / len(self._marks)
        places = 1 if share >= 0.01 else 2 if share >= 0.001 else 3
        return tr("{share} of the way", share=percent(share, places)) if won else ""


def _draw_milestone(canvas: Canvas, rect: FRect, milestone: Milestone) -> None:
    theme, (label, done, whole) = canvas.theme, milestone
    words, track = FRect(rect.x, rect.y + 10, rect.w, 22), FRect(rect.x, rect.y + 36, rect.w, 6)
    used = canvas.text(tr("{done} of {all}", done=done, all=whole), words, LABEL, align="right")
    canvas.text(label, cut_left(words, words.w - used - GAP)[0], BODY, theme.muted)
    canvas.box(track, theme.raised, 3)
    if done:
        canvas.box(cut_left(track, max(6, track.w * done / whole))[0], theme.accent, 3)
