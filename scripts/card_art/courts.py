"""The upper end of each court card. The game turns a copy round to make the lower end."""

from collections.abc import Callable
from typing import NamedTuple

from card_art import attributes, heads, robes
from card_art.cloth import WAIST
from card_art.drawing import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    Palette,
    discs,
    document,
    flat,
    group,
    place,
)
from card_art.faces import neck

WIDTH = 176
_EYES = (0, 42)
_HEAD_SCALE = 1.08
_FIST = (60, 78)
LEFT, RIGHT = -1, 1


class Court(NamedTuple):
    colours: Palette
    head: Callable[[], heads.Head]
    facing: int
    robe: Callable[[], str]
    attribute: Callable[[], str]


COURTS = {
    "KS": Court(SPADES, heads.king_of_spades, RIGHT, robes.king_of_spades, attributes.sword),
    "QS": Court(SPADES, heads.queen_of_spades, LEFT, robes.queen_of_spades, attributes.lily),
    "JS": Court(SPADES, heads.jack_of_spades, RIGHT, robes.jack_of_spades, attributes.lance),
    "KH": Court(HEARTS, heads.king_of_hearts, LEFT, robes.king_of_hearts, attributes.sceptre),
    "QH": Court(HEARTS, heads.queen_of_hearts, RIGHT, robes.queen_of_hearts, attributes.rose),
    "JH": Court(HEARTS, heads.jack_of_hearts, RIGHT, robes.jack_of_hearts, attributes.lute),
    "KD": Court(DIAMONDS, heads.king_of_diamonds, LEFT, robes.king_of_diamonds, attributes.axe),
    "QD": Court(
        DIAMONDS, heads.queen_of_diamonds, RIGHT, robes.queen_of_diamonds, attributes.mirror
    ),
    "JD": Court(DIAMONDS, heads.jack_of_diamonds, LEFT, robes.jack_of_diamonds, attributes.trumpet),
    "KC": Court(CLUBS, heads.king_of_clubs, LEFT, robes.king_of_clubs, attributes.orb),
    "QC": Court(CLUBS, heads.queen_of_clubs, RIGHT, robes.queen_of_clubs, attributes.songbird),
    "JC": Court(CLUBS, heads.jack_of_clubs, LEFT, robes.jack_of_clubs, attributes.arrows),
}


def draw(court: Court) -> str:
    head = court.head()
    colours = court.colours

    def on_shoulders(drawing: str) -> str:
        return place(_EYES, group(f"scale({court.facing} 1)", drawing), scale=_HEAD_SCALE)

    # A little is drawn past the waist, so that the last row of pixels is whole at any size.
    height = WAIST + 4
    return document(
        WIDTH,
        height,
        flat(f"M0 0H{WIDTH}V{height}H0Z", colours.ground),
        place(
            (WIDTH / 2, 0),
            flat(discs(44, (0, 50)), colours.halo),
            on_shoulders(head.behind + neck(colours)),
            court.robe(),
            on_shoulders(head.front),
            place(_FIST, court.attribute(), attributes.fist(colours)),
        ),
    )
