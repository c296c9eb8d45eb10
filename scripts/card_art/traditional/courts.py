"""The upper end of each court card. The top left corner is kept bare for the suit."""

from typing import NamedTuple

from card_art.cloth import WAIST
from card_art.courts import LEFT, RIGHT, WIDTH
from card_art.drawing import document, group, place
from card_art.traditional import attributes as a
from card_art.traditional import heads, robes
from card_art.traditional.attributes import held
from card_art.traditional.pen import BLUE, RED, YELLOW, inked
from freecell.rules import Card

_EYES = (0, 35)
_HEAD_SCALE = 1.08


class Court(NamedTuple):
    head: str
    facing: int
    held: str
    behind: str = ""


COURTS = {
    "KS": Court(heads.king_of_spades(), RIGHT, held(a.sword(), 60, 80, RED)),
    "QS": Court(
        heads.queen_of_spades(),
        RIGHT,
        held(a.sceptre(), 60, 80, RED) + held(a.posy(), -49, 74, RED),
    ),
    "JS": Court(heads.jack_of_spades(), RIGHT, held(a.knotted_staff(), 58, 80, RED)),
    "KH": Court(heads.king_of_hearts(), LEFT, "", a.raised_sword()),
    "QH": Court(heads.queen_of_hearts(), LEFT, held(a.rose(), 60, 78, BLUE)),
    "JH": Court(
        heads.jack_of_hearts(),
        LEFT,
        held(a.held_leaf(), -46, 73, RED),
        place((56, 80), a.axe(YELLOW, foot=-14)),
    ),
    "KD": Court(heads.king_of_diamonds(), LEFT, held(a.axe(RED), 56, 80, BLUE)),
    "QD": Court(heads.queen_of_diamonds(), RIGHT, held(a.tulip(), 60, 78, BLUE)),
    "JD": Court(heads.jack_of_diamonds(), LEFT, held(a.halberd(), 58, 81, BLUE)),
    "KC": Court(
        heads.king_of_clubs(),
        LEFT,
        held(a.sword(74, RED), 56, 79, BLUE, 7) + held(a.orb(), -52, 76, BLUE),
    ),
    "QC": Court(heads.queen_of_clubs(), LEFT, held(a.sprig(), 60, 79, BLUE)),
    "JC": Court(heads.jack_of_clubs(), LEFT, held(a.pike(), 60, 81, RED)),
}


def draw(name: str) -> str:
    court, robe = COURTS[name], robes.ROBES[name]
    head = place(_EYES, group(f"scale({court.facing} 1)", court.head), scale=_HEAD_SCALE)
    figure = inked(robes.body(robe, Card.parse(name).suit, court.behind), head, court.held)
    return document(WIDTH, WAIST + 4, place((WIDTH / 2, 0), figure))
