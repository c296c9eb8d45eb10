"""The felt and the cards. One view serves every screen, so cards glide from one to the next."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

from pygame import FRect, Rect, Surface, Vector2

from freecell.rules import STANDARD, Area, Position, Rules, Suit, Turn, single_moves
from freecell.ui.table.art.deck import render_suit
from freecell.ui.table.art.felt import render_felt
from freecell.ui.table.art.own_picture import render_picture
from freecell.ui.table.art.shadow import render_shadow
from freecell.ui.table.art.style import PAPER, DeckStyle, corner_radius, index_height
from freecell.ui.table.layout import Layout
from freecell.ui.table.marks import NO_NOTES, MarkPainter, Marks
from freecell.ui.table.pictures import Pictures, shadow_margin
from freecell.ui.table.sprites import Sprite, Sprites
from freecell.ui.toolkit import shapes
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.feedback import Feedback
from freecell.ui.toolkit.theme import Theme, faded, mix

# Windows holds up the loop during a resize; cards should carry on, not jump.
_LONGEST_STEP = 0.05
_CARD_BY_CARD_WAIT = 0.13
_FIRST_AUTOPLAY_WAIT, _QUICKEST_AUTOPLAY_WAIT, _AUTOPLAY_SPEED_UP = 0.17, 0.035, 0.86


class TableOptions(NamedTuple):
    deck: DeckStyle
    pace: float
    """Multiplies every duration; 0 is no animation."""
    card_by_card: bool
    single_click: bool
    classic: bool
    mark_needed: bool
    mark_targets: bool
    left_handed: bool
    picture: Path | None


class _Beat(NamedTuple):
    wait: float
    position: Position
    sound: str


class TableView:
    def __init__(self, feedback: Feedback, options: TableOptions) -> None:
        self.options = options
        self._feedback = feedback
        self.position = self._shown = Position(((),) * STANDARD.columns)
        self.layout = Layout((0, 0, 640, 480), STANDARD.columns, STANDARD.cells, DeckStyle())
        self.sprites = Sprites()
        self.pictures = Pictures()
        self.cards_hidden = False
        self._backdrop = Backdrop()
        self._beats: deque[_Beat] = deque()
        self._waited = 0.0
        self._deal_due = False
        self._lift_shadow: tuple[tuple[int, int], Surface] | None = None

    @property
    def is_moving(self) -> bool:
        return bool(self._beats) or self.sprites.is_moving

    def show(self, position: Position) -> None:
        """Glide straight to a position."""
        self._beats.clear()
        self.position = position
        self._aim(position)

    def deal(self, position: Position | None = None) -> None:
        """Without a position, deal whichever is drawn next."""
        self.show(position or self.position)
        self._deal_due = True
        self._feedback.sounds.play("deal")

    def play(self, before: Position, turn: Turn, rules: Rules, *, dragged: bool = False) -> None:
        """Show a move, then its autoplay card by card and ever faster."""
        self.show(before)
        stepwise = self.options.card_by_card and not dragged
        moves = single_moves(before, turn.move, rules) if stepwise else [turn.move]
        waits = [0.0] + [_CARD_BY_CARD_WAIT] * (len(moves) - 1)
        for number in range(len(turn.automatic)):
            wait = _FIRST_AUTOPLAY_WAIT * _AUTOPLAY_SPEED_UP**number
            waits.append(max(wait, _QUICKEST_AUTOPLAY_WAIT))
        for move, wait in zip([*moves, *turn.automatic], waits, strict=True):
            self.position = self.position.after(move)
            sound = "home" if move.target.area is Area.FOUNDATION else "place"
            self._beats.append(_Beat(wait * self.sprites.pace, self.position, sound))
        self._waited = 0.0
        self._take_beats()

    def catch_up(self) -> None:
        """Stop holding cards back: the player is reaching for them."""
        self.show(self.position)
        self.sprites.hurry()

    def update(self, elapsed: float) -> None:
        if self.is_moving:
            self._waited += min(elapsed, _LONGEST_STEP)
            self.sprites.advance(min(elapsed, _LONGEST_STEP))
            self._take_beats()
            self._feedback.redraw_scene()
        if self.pictures.update(elapsed):
            self._feedback.redraw_scene()
        if self.is_moving or not self.pictures.is_sharp:
            self._feedback.stay_alert()

    def draw(self, canvas: Canvas, area: FRect, position: Position, marks: Marks) -> None:
        if position != self.position:
            self.show(position)
        self._fit(canvas.pixels(area))
        surface, theme = canvas.surface, canvas.theme
        if not surface.get_clip():
            return
        with canvas.clipped(area):
            surface.blit(
                self._backdrop.picture(surface.size, theme, self.layout, self.options.picture),
                (0, 0),
            )
            if not self.cards_hidden:
                self._draw_cards(surface, MarkPainter(surface, theme, self.layout, position), marks)

    def _take_beats(self) -> None:
        sound = ""
        while self._beats and self._beats[0].wait <= self._waited:
            wait, position, sound = self._beats.popleft()
            self._waited -= wait
            self._aim(position)
        if sound:
            self._feedback.sounds.play(sound)

    def _aim(self, position: Position) -> None:
        self._shown = position
        self.sprites.pace = self.options.pace
        if (len(position.columns), len(position.cells)) == (self.layout.columns, self.layout.cells):
            self.sprites.arrange(self.layout.places(position))
        else:
            self._fit(Rect(self.layout.area))

    def _fit(self, room: Rect) -> None:
        style, before = self.options.deck, self.layout
        piles = len(self._shown.columns), len(self._shown.cells)
        layout = Layout((room.x, room.y, room.w, room.h), *piles, style, self.options.left_handed)
        if layout != before:
            self.layout = layout
            self.sprites.card_width = layout.card[0]
            self.sprites.arrange(layout.places(self._shown), glide=layout.area == before.area)
        self.pictures.prepare(self.layout.card[0], style)
        if self._deal_due:
            self._deal_due = False
            width, height = layout.card
            self.sprites.deal(
                Vector2(room.centerx - width / 2, room.bottom - height * 1.1), layout.columns
            )
            self._feedback.stay_alert()

    def _draw_cards(self, surface: Surface, painter: MarkPainter, marks: Marks) -> None:
        order = self.sprites.bottom_to_top()
        lying = [sprite for sprite in order if not sprite.held]
        width = self.layout.card[0]
        margin, radius = shadow_margin(width), corner_radius(width)
        index = index_height(width, self.layout.style)
        widest_sliver = min(self.layout.step(1), index + width // 5)
        for sprite, cover in zip(lying, [*lying[1:], None], strict=False):
            # Whatever the next card hides need not be drawn, and that is most of the table.
            showing = cover.at.y - sprite.at.y if cover and cover.at.x == sprite.at.x else -1
            if showing == 0:
                continue
            if 0 < showing <= widest_sliver:
                most = round(widest_sliver) + margin + radius
                picture = self.pictures.top(sprite.card, sprite.place.strip, most)
            else:
                picture = self.pictures.sprite(sprite.card, sprite.place.strip)
            height = round(showing) + margin + radius if showing > 0 else picture.height
            corner = (round(sprite.at.x) - margin, round(sprite.at.y) - margin)
            surface.blit(picture, corner, (0, 0, picture.width, height))
            if index < showing <= widest_sliver:
                # The tips of pips that peep out above the next card are only clutter.
                edge = max(2, width // 50)
                left, top = corner[0] + margin + edge, corner[1] + margin + index
                surface.fill(PAPER, (left, top, width - 2 * edge, round(showing) - index + radius))
            if marks.needed and self.position.fits_foundation(sprite.card):
                painter.needed(Rect(sprite.at, self.layout.card), sprite.place.strip or index)
        if self.is_moving:  # Arrows describe the position, which the cards have yet to reach.
            marks.notes, marks.hovered = NO_NOTES, None
        painter.paint(marks)
        if held := order[len(lying) :]:
            self._draw_lifted(surface, held, Vector2())
        elif marks.peeked:
            self._draw_lifted(surface, [self.sprites.by_card[marks.peeked]], Vector2(0, -margin))

    def _draw_lifted(self, surface: Surface, sprites: list[Sprite], offset: Vector2) -> None:
        width, height = self.layout.card
        size = (width, height + round(sprites[-1].at.y - sprites[0].at.y))
        blur, margin = max(4, width // 9), shadow_margin(width)
        if self._lift_shadow is None or self._lift_shadow[0] != size:
            self._lift_shadow = (size, render_shadow(size, corner_radius(width), blur, 120))
        cast = sprites[0].at + offset + Vector2(-blur * 0.8, -blur * 0.35)
        surface.blit(self._lift_shadow[1], cast)
        for sprite in sprites:
            corner = sprite.at + offset - Vector2(margin, margin)
            surface.blit(self.pictures.sprite(sprite.card), (round(corner.x), round(corner.y)))


class Backdrop:
    def __init__(self) -> None:
        self._made_for: object = None
        self._picture = Surface((0, 0))

    def picture(
        self, size: tuple[int, int], theme: Theme, layout: Layout, own: Path | None
    ) -> Surface:
        wanted = (size, theme, layout.slots, own)
        if wanted != self._made_for:
            self._made_for = wanted
            picture = render_picture(own, size) if own else None
            self._picture = picture or render_felt(
                size, theme.felt_centre, theme.felt_edge, theme.grain
            )
            _draw_slots(self._picture, theme, layout, is_felt=picture is None)
        return self._picture


def _draw_slots(felt: Surface, theme: Theme, layout: Layout, *, is_felt: bool) -> None:
    width = layout.card[0]
    radius, line = corner_radius(width), max(1, round(width / 75))
    ghost = mix(theme.felt_centre, theme.text, theme.slot_alpha / 400 + 0.08)
    shade, edge = 38, theme.slot_alpha
    if not is_felt:  # A picture may be light or busy.
        shade, edge, ghost = 150, max(edge, 150), mix((0, 0, 0), theme.text, 0.7)
    for tray in layout.trays:
        shapes.rounded(felt, tray, (0, 0, 0, 30), radius * 2)
        shapes.rounded(felt, tray, faded(theme.text, theme.slot_alpha // 3), radius * 2, line)
    for pile, slot in layout.slots.items():
        shapes.rounded(felt, slot, (0, 0, 0, shade), radius)
        shapes.rounded(felt, slot, faded(theme.text, edge), radius, line)
        if pile.area is Area.FOUNDATION:
            emblem = render_suit(Suit(pile.slot), round(width * 0.46), ghost)
            felt.blit(emblem, emblem.get_rect(center=slot.center))
