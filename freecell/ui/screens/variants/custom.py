"""A layout of the player's own, with its picture and how often it can be won."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import pygame
from pygame import FRect, Rect, Surface

from freecell.coach.deal_analysis import Share, sample_share
from freecell.coach.worker import Job, Priority, Worker
from freecell.languages.wording import phrase, tr, trn
from freecell.rules import Area, Rules, Suit, deal
from freecell.rules.variant import RULE_BOOK, Rule
from freecell.ui.table.art.style import PAPER, DeckStyle, suit_colour
from freecell.ui.table.layout import Layout
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import (
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    PAD,
    RADIUS,
    Theme,
    faded,
)
from freecell.ui.toolkit.widgets.buttons import Button
from freecell.ui.toolkit.widgets.choices import (
    SWITCH_WIDTH,
    Choice,
    choice_width,
    segmented,
    switch,
)

# It is drawn at least this wide, and then shrunk.
_DRAWN_WIDTH = 480


@lru_cache(maxsize=12)
def game_picture(rules: Rules, size: tuple[int, int], radius: int, theme: Theme) -> Surface:
    """Cards this small have no faces. A stripe on each shows how the columns build."""
    zoom = max(1, _DRAWN_WIDTH / size[0])
    felt = Surface((size[0] * zoom, size[1] * zoom), pygame.SRCALPHA)
    shapes.rounded(felt, felt.get_rect(), theme.felt_centre, round(radius * zoom))
    area = felt.get_rect().inflate(-felt.height // 10, -felt.height // 14)
    layout = Layout((*area.topleft, *area.size), rules.columns, rules.cells, DeckStyle())
    width = layout.card[0]
    corner = width // 8
    for slot in layout.slots.values():
        shapes.rounded(felt, slot, (0, 0, 0, 70), corner)
        shapes.rounded(felt, slot, faded(theme.text, 110), corner, max(1, width // 16))
    for card, place in layout.places(deal(1, rules)).items():
        face = Rect((place.x, place.y), layout.card)
        shapes.rounded(felt, face.inflate(2, 2), theme.felt_edge, corner)
        shapes.rounded(felt, face, PAPER, corner)
        is_red = card.is_red
        if place.pile.area is Area.COLUMN:
            is_red = (place.pile.slot + place.depth * (not rules.by_suit)) % 2 == 0
        stripe = Rect(face.x + width // 6, face.y + width // 10, width * 2 // 3, width // 5)
        ink = suit_colour(Suit.HEARTS if is_red else Suit.SPADES, DeckStyle())
        shapes.rounded(felt, stripe, ink, width // 12)
    return pygame.transform.smoothscale(felt, size)


_GROUP_NAMES = {
    "doubling": phrase("Doubling"),
    "additive": phrase("Additive"),
    "single": phrase("Single"),
}
_PICTURE = (176, 100)
_ROW, _SEGMENT = 44, 30
# With more of the sample undecided than this, its wins are only a floor.
_MOST_UNKNOWN = 0.03


def describe_share(share: Share) -> str:
    """
    >>> describe_share(Share(wins=120, unknown=30, deals=200))
    'At least 60% of deals can be won, judging by the first 200.'
    """
    wins, unknown, deals = share
    if not wins:
        return trn(
            "No win was found in the first {count} deal.",
            "No win was found in the first {count} deals.",
            deals,
        )
    if wins == deals:
        return tr("Each of the first {deals} deals can be won.", deals=deals)
    text = phrase("About {percent}% of deals can be won, judging by the first {deals}.")
    if unknown > _MOST_UNKNOWN * deals:
        text = phrase("At least {percent}% of deals can be won, judging by the first {deals}.")
    return tr(text, percent=max(1, 100 * wins // deals), deals=deals)


class CustomGameDialog(Dialog):
    title = phrase("Your own rules")
    width = 600

    def __init__(
        self, stage: Stage, rules: Rules, worker: Worker, play: Callable[[Rules], object]
    ) -> None:
        super().__init__(stage)
        self._rules, self._worker, self._play = rules, worker, play
        self._job: Job[Share] = worker.submit(sample_share(rules), Priority.REVIEW)
        self._share = ""

    def update(self, elapsed: float) -> None:
        if not self._share and (share := self._job.result):
            self._share = describe_share(share)
            self.feedback.say(self._share, interrupt=False)
            self.feedback.redraw()

    def closed(self) -> None:
        self._worker.cancel(self._job)

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme, rules = canvas.theme, self._rules
        place = FRect(rect.topleft, _PICTURE)
        size = canvas.px(place.w), canvas.px(place.h)
        canvas.image(game_picture(rules, size, canvas.px(RADIUS), theme), place.center)
        words = FRect(place.right + PAD, place.y + 4, rect.right - place.right - PAD, 0)
        words.y += canvas.paragraph(rules.title, words, LABEL) + 4
        share = self._share or tr("Working out how many deals can be won…")
        canvas.paragraph(share, words, BODY, theme.accent if self._share else theme.muted)
        y = place.bottom + GAP
        for rule in RULE_BOOK:
            self._draw_rule(canvas, FRect(rect.x, y, rect.w, _ROW), rule)
            y += _ROW
        return y - rect.y

    def buttons(self) -> list[Button]:
        play = self.closing(lambda: self._play(self._rules))
        return [self.cancel_button(), Button("play", tr("Play"), play, "primary", shortcut="Enter")]

    def _draw_rule(self, canvas: Canvas, row: FRect, rule: Rule) -> None:
        label, value = tr(rule.label), getattr(self._rules, rule.name)
        change, width = partial(self._change, rule.name), float(SWITCH_WIDTH)
        if isinstance(value, bool):
            switch(canvas, row, rule.name, label, value, change)
        else:
            is_too_many = rule.name == "filled_cells"
            values = (e for e in rule.values if not (is_too_many and e > self._rules.cells))
            names = {e: tr(_GROUP_NAMES[e]) if e in _GROUP_NAMES else str(e) for e in values}
            width = max(_SEGMENT * len(names) + 4, choice_width(canvas, names))
            place = FRect(
                row.right - width, row.centery - CONTROL_HEIGHT / 2, width, CONTROL_HEIGHT
            )
            segmented(canvas, place, Choice(rule.name, label, names, value, change))
        line = FRect(row.x, row.y + 2, row.w - width - GAP, 20)
        canvas.text(label, line, LABEL)
        note = rule.explain(value)
        if rule.name == "group_moves" and self._rules.kings_only and value != "single":
            note = tr("1 + free cells, since only kings fill a column.")
        canvas.text(note, line.move(0, 19), CAPTION, canvas.theme.muted)

    def _change(self, name: str, value: int) -> None:
        self._rules, self._share = replace(self._rules, **{name: value}), ""  # type: ignore[arg-type]
        self._worker.cancel(self._job)
        self._job = self._worker.submit(sample_share(self._rules), Priority.REVIEW)
