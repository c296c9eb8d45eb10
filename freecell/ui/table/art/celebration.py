"""The show after a win: confetti bursts, and the four suits whirl round as fans and go home."""

import math
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

import pygame
from pygame.math import clamp, lerp, smoothstep

from freecell.rules import Card, Suit
from freecell.rules.cards import KING
from freecell.ui.table.art.deck import render_suit
from freecell.ui.table.art.shadow import render_shadow
from freecell.ui.table.art.style import CARD_ASPECT, card_size, corner_radius

# Times are in seconds. Bearings are in degrees, clockwise from the top of the wreath.
_FLIGHT = 1.15
_SUIT_DELAY = 0.1
_RANK_DELAY = 0.028
_HOMEWARD = 3.7
_BURSTS = (0.85, 2.1)
_FIRST_BEARING = 75
_FAN_STEP = 5.8
_SPIN = 30
_RIPPLE = 0.025
# Turning a card is slow, so it is done in steps, and smoothly only where jagged edges would
# show: on a slow card with large pixels.
_TILT_STEP = 2
_WIDEST_SMOOTH = 150
_WIDEST = 220

_COLOURS = ("#ffd45e", "#f2a93b", "#fff6dc", "#ff6670", "#8fd3ff")
_PIECES_PER_BURST = 55
_FADE_SECONDS = 0.7
_DRAG = 3.2
_LARGEST_AREA = 1500


class _Pose(NamedTuple):
    centre: pygame.Vector2
    tilt: float
    away: float  # From 0 on the foundation to 1 in the wreath.
    is_settled: bool


class Celebration:
    """Draws all the cards of `origins`, which are at rest there at the start and at the end."""

    duration = _HOMEWARD + KING * _RANK_DELAY + len(Suit) * _SUIT_DELAY + _FLIGHT

    def __init__(
        self,
        area: pygame.Rect,
        origins: Mapping[Card, pygame.Rect],
        face: Callable[[Card], pygame.Surface],
    ) -> None:
        self._origins = dict(sorted(origins.items()))
        self._face = face
        lefts = {card.suit: origin.x for card, origin in origins.items()}
        self._piles = sorted(lefts, key=lefts.__getitem__)
        self._middle = pygame.Vector2(area.center)
        self._width = round(clamp(min(area.height, area.width * 0.7) * 0.128, 8, _WIDEST))
        room = (pygame.Vector2(area.size) / 2).elementwise() - self._width * CARD_ASPECT * 0.62
        self._radii = pygame.Vector2(
            max(1, min(room.x, room.y * 1.65)), max(1, min(room.y, room.x * 1.3))
        )
        self._margin = max(2, self._width // 24)
        self._shadow = render_shadow(
            card_size(self._width), corner_radius(self._width), self._margin, 120
        )
        self._confetti = Confetti(area, _BURSTS, self.duration - 0.3)
        self._kings: dict[Card, pygame.Surface] = {}
        self._sprites: dict[Card, pygame.Surface] = {}
        self._tilted: dict[Card, tuple[int, pygame.Surface]] = {}

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        poses = {card: self._pose(card, seconds) for card in self._origins}
        # Cards come in order of rank, so the last of each suit is the top of its pile.
        for card in {card.suit: card for card, pose in poses.items() if not pose.away}.values():
            surface.blit(self._resting(card), self._origins[card])
        self._confetti.draw(surface, seconds)
        for card in sorted(poses, key=lambda card: self._piles.index(card.suit)):
            pose = poses[card]
            if pose.away:
                picture = self._flying(card, pose)
                surface.blit(picture, picture.get_rect(center=pose.centre))

    def _pose(self, card: Card, seconds: float) -> _Pose:
        # Kings leave first and land last. The rightmost pile leaves first and goes furthest.
        pile = self._piles.index(card.suit)
        leaves = (len(Suit) - 1 - pile) * _SUIT_DELAY + (KING - card.rank) * _RANK_DELAY
        returns = _HOMEWARD + (pile + 2) % len(Suit) * _SUIT_DELAY + card.rank * _RANK_DELAY
        out = smoothstep(0, 1, (seconds - leaves) / _FLIGHT)
        back = smoothstep(0, 1, (seconds - returns) / _FLIGHT)

        home = (self._origins[card].center - self._middle).elementwise() / self._radii
        home_bearing = math.degrees(math.atan2(home.x, -home.y))
        fan = _FIRST_BEARING + 90 * pile
        # A whole fan lands on the same lap: the first that lies ahead of its king.
        king_bearing = fan + KING * _FAN_STEP + _SPIN * (_HOMEWARD + _FLIGHT)
        laps = math.ceil((king_bearing - home_bearing) / 360)
        bearing = lerp(home_bearing, fan + card.rank * _FAN_STEP + _SPIN * seconds, out)
        bearing = lerp(bearing, home_bearing + 360 * laps, back)

        away = smoothstep(0, 1, 2.5 * min(out, 1 - back))
        ripple = _RIPPLE * math.sin(card.rank * math.tau / KING - seconds * 4.5)
        reach = lerp(home.length(), 1 + ripple, away)
        offset = pygame.Vector2(0, -reach).rotate(bearing).elementwise() * self._radii
        tilt = self._outwards(bearing) - (1 - away) * self._outwards(home_bearing)
        return _Pose(self._middle + offset, tilt, away, is_settled=out > 0.99 and back < 0.01)

    def _outwards(self, bearing: float) -> float:
        """The tilt of a card that stands square on the wreath's ellipse."""
        turn = math.radians(bearing)
        across, up = math.sin(turn) * self._radii.y, math.cos(turn) * self._radii.x
        return math.degrees(math.atan2(across, up))

    def _resting(self, card: Card) -> pygame.Surface:
        if card.rank == KING:
            if card not in self._kings:
                self._kings[card] = self._face(card)
            return self._kings[card]
        # The others are on top for a frame or two, too briefly to keep them at full size.
        inside = self._sprite(card).subsurface((self._margin,) * 2, card_size(self._width))
        return pygame.transform.smoothscale(inside, self._origins[card].size)

    def _flying(self, card: Card, pose: _Pose) -> pygame.Surface:
        sprite = self._sprite(card)
        if not pose.is_settled:
            self._tilted.pop(card, None)
            if pose.away < 1:
                scale = lerp(self._origins[card].width / self._width, 1, pose.away)
                sprite = pygame.transform.scale_by(sprite, scale)
            return pygame.transform.rotate(sprite, -pose.tilt)
        tilt = round(pose.tilt / _TILT_STEP) * _TILT_STEP
        if card not in self._tilted or self._tilted[card][0] != tilt:
            if self._width <= _WIDEST_SMOOTH:
                self._tilted[card] = (tilt, pygame.transform.rotozoom(sprite, -tilt, 1))
            else:
                self._tilted[card] = (tilt, pygame.transform.rotate(sprite, -tilt))
        return self._tilted[card][1]

    def _sprite(self, card: Card) -> pygame.Surface:
        """The card at its size in the wreath, on a shadow."""
        if card not in self._sprites:
            small = pygame.transform.smoothscale(self._face(card), card_size(self._width))
            self._sprites[card] = self._shadow.copy()
            self._sprites[card].blit(small, (self._margin, self._margin))
        return self._sprites[card]


class _Piece(NamedTuple):
    """Lengths are shares of the area's size."""

    picture: pygame.Surface
    start: float
    throw: pygame.Vector2
    fall: float
    spin: float
    phase: float


class Confetti:
    def __init__(self, area: pygame.Rect, bursts: tuple[float, ...], end: float) -> None:
        self._area, self._end = area, end
        pictures = [
            render_suit(suit, round(min(*area.size, _LARGEST_AREA) * share), colour)
            for suit in Suit
            for colour in _COLOURS
            for share in (0.024, 0.036)
        ]
        random = Random(0)
        self._pieces = [
            _Piece(
                picture=random.choice(pictures),
                start=burst + random.uniform(0, 0.2),
                throw=pygame.Vector2(random.uniform(0.25, 0.68), 0).rotate(random.uniform(0, 360)),
                fall=random.uniform(0.07, 0.16),
                spin=random.uniform(-200, 200),
                phase=random.uniform(0, math.tau),
            )
            for burst in bursts
            for _ in range(_PIECES_PER_BURST)
        ]

    def draw(self, surface: pygame.Surface, seconds: float) -> None:
        for piece in self._pieces:
            age = seconds - piece.start
            opacity = min(1, age / 0.15, (self._end - seconds) / _FADE_SECONDS)
            if opacity <= 0:
                continue
            flutter = piece.phase + age * 5
            slowed = 1 - math.exp(-_DRAG * age)
            drift = (0.008 * math.sin(flutter / 2), piece.fall * age - 0.12)
            place = ((piece.throw + drift) * slowed).elementwise() * pygame.Vector2(self._area.size)
            # Narrowing and widening looks like turning over in the air.
            side = piece.picture.width
            narrowed = (max(1, round(side * (0.65 + 0.35 * math.cos(flutter)))), side)
            picture = pygame.transform.scale(piece.picture, narrowed)
            picture = pygame.transform.rotozoom(picture, piece.spin * age, 1)
            if opacity < 1:
                picture.set_alpha(round(255 * opacity))
            surface.blit(picture, picture.get_rect(center=place + self._area.center))
