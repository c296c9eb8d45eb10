"""The twelve heads, with hair and headgear, in the coordinates of a face."""

import math
from typing import NamedTuple

from card_art.drawing import (
    BRONZE,
    CLUBS,
    CREAM,
    DIAMONDS,
    GOLD,
    HEARTS,
    INK,
    RED,
    SPADES,
    STEEL,
    Point,
    both_sides,
    discs,
    flat,
    line,
    lozenges,
    pips,
    place,
    polygon,
    shape,
)
from card_art.faces import jack_face, king_face, moustache, profile, queen_face

# Each hair colour, and the colour of its strands.
SILVER = ("#eef0f4", "#a3aec2")
CHESTNUT = ("#9a5226", "#622e17")
COPPER = ("#c4592a", "#843216")
FLAXEN = ("#f6cd68", BRONZE)
RAVEN = ("#2e2b45", "#6c6a90")


class Head(NamedTuple):
    """What hangs behind the shoulders, and what is in front of the collar."""

    behind: str
    front: str


def _circlet(jewel: str, metal: str = GOLD) -> str:
    return shape("M-18.5-17Q0-20.5 18.5-17L18-10.5Q0-14-18-10.5Z", metal) + flat(
        lozenges(2.8, 2.2, (-12, -14.7), (0, -15.5), (12, -14.7))
        + discs(1, (-6, -15.3), (6, -15.3)),
        jewel,
    )


def _feather(root: Point, turn: float, colour: str, scale: float = 1) -> str:
    vane = "M0 0C-3-10-14-15-25-12C-32-10-36-4-36 3L-31-1L-30 3L-24-2L-22 2L-16-2.5L-14 1Q-7-2 0 0Z"
    quill = line("M0 0C-8-8-22-11-32-4", BRONZE, 0.8)
    return place(root, shape(vane, colour), quill, turn=turn, scale=scale)


def _arc(radius: float, *degrees: float) -> list[Point]:
    """Points above the head, by their angle from the upright."""
    turns = map(math.radians, degrees)
    return [(radius * math.sin(turn), -6 - radius * math.cos(turn)) for turn in turns]


def king_of_spades() -> Head:
    hair, strand = SILVER
    return Head(
        both_sides(
            shape("M0-14H18C23-6 20 2 24 9C28 15 27 24 19 25H0Z", hair),
            line("M19-4C19 4 19 8 22 13Q24 18 20 21", strand),
        ),
        king_face(SPADES, "#7f8aa3")
        + shape("M-16 2C-14 9-10 12-5 12H11Q15 10 16.5 4C20 20 14 32 3 43C-10 34-19 20-16 2Z", hair)
        + line("M-11 20Q-8 29-2 35M-3 21Q-2 29 2 37M4 22V33M11 21Q10 27 7 33", strand)
        + moustache(hair, curled=False)
        + shape("M-17-16C-17-34 17-34 17-16Z", SPADES.main)
        + shape("M-18-16L-23-33L-14-24L-11-34L-5.5-24L0-35L5.5-24L11-34L14-24L23-33L18-16Z", GOLD)
        + flat(discs(1.4, (-10, -22.5), (10, -22.5), (0, -23.5)), RED)
        + _circlet(SPADES.dark, CREAM),
    )


def king_of_hearts() -> Head:
    hair, strand = CHESTNUT
    return Head(
        both_sides(
            shape("M0-14H18Q24-8 22-2Q27 3 24 9Q29 16 23 21Q20 24 14 22H0Z", hair),
            line("M18 0Q22 2 20 6M19 11Q24 13 21 18", strand),
        ),
        king_face(HEARTS, strand)
        + shape(
            "M-16 1Q-14 11-6 12H11Q15 10 16.5 3Q21 10 18 16Q20 24 13 26Q11 33 5 31Q0 35-4 30"
            "Q-12 32-13 24Q-20 22-17 14Q-20 8-16 1Z",
            hair,
        )
        + line("M-12 18Q-11 22-7 22M-5 24Q-2 28 1 25M5 26Q9 27 10 23M12 20Q15 20 15 17", strand)
        + moustache("#b86c35", curled=True)
        + shape("M-17-16C-29-27-16-37 0-29C16-37 29-27 17-16Z", HEARTS.main)
        + both_sides(shape("M17-16C29-27 16-37 0-29V-26C14-33 23-26 13-16Z", GOLD))
        + shape("M-3.5-17L-2.5-30H2.5L3.5-17Z", GOLD)
        + shape(discs(3.2, (0, -32.5)), GOLD)
        + _circlet(HEARTS.accent),
    )


def king_of_diamonds() -> Head:
    hair, strand = SILVER
    return Head(
        "",
        profile(DIAMONDS, "#7f8aa3")
        + shape("M-4 0C-2 9 3 14 9 15L15 17C19 23 20 30 18 37C6 35-7 26-9 10Z", hair)
        + line("M-3 14Q1 26 11 31M4 19Q8 25 15 30M12 20Q15 23 16 26", strand)
        + shape("M15.6 10.2C10 8.6 6 12 3 18C9 16.5 13 15 16.8 13.6Z", hair)
        + shape(
            "M-17-14H1C-2-6-3 0-4 7C-4 16-8 25-17 25C-27 25-28 15-22 11C-19 5-21-6-17-14Z", hair
        )
        + line("M-6-8C-9 2-7 12-12 18M-13-8C-15 0-13 8-17 14C-22 14-22 21-17 21", strand)
        + place(
            (-1.5, 0),
            shape("M-17-16V-27Q0-33 17-27V-16Z", DIAMONDS.dark),
            shape("M-18-16L-22-30Q-11-16-7.5-30Q0-17 7.5-30Q11-16 22-30L18-16Z", GOLD),
            shape(lozenges(3, 4, (-22, -31), (-7.5, -32), (7.5, -32), (22, -31)), DIAMONDS.main),
            _circlet(CREAM, DIAMONDS.accent),
        ),
    )


def king_of_clubs() -> Head:
    hair, strand = RAVEN
    return Head(
        both_sides(
            shape("M0-14H18C22-6 23 6 25 18Q22 23 14 22H0Z", hair), line("M19-4L21.5 17", strand)
        ),
        king_face(CLUBS, INK)
        + shape(
            "M-16 2Q-13 12-5 12H11Q15 10 16.5 4C18 16 16 26 15 35Q2 39-11 35C-14 26-17 16-16 2Z",
            hair,
        )
        + line("M-8 21L-6.5 33M-2.5 22L-2 34M3 22V34.5M8 22L7.5 34M13 20L12 33", strand)
        + moustache("#55527a", curled=True)
        + shape("M-17-16C-17-31 17-31 17-16Z", CLUBS.accent)
        + shape(
            pips(CLUBS.suit, 13, (-16.5, -27), (16.5, -27)) + pips(CLUBS.suit, 15, (0, -29)), GOLD
        )
        + shape("M-18-16L-20-22Q-9-18-8-25Q0-19 8-25Q9-18 20-22L18-16Z", GOLD)
        + _circlet(CLUBS.main),
    )


def _parting(hair: str) -> str:
    return shape(
        "M2-13C-2-7-10-8-14.5 3L-18 4C-22-12-12-21 0-21C12-21 22-12 18.5 4L16 3C14-8 6-7 2-13Z",
        hair,
    )


def _earrings(colour: str) -> str:
    return shape(discs(2, (-15.5, 10), (16.5, 10)), colour)


def queen_of_spades() -> Head:
    hair, strand = RAVEN
    return Head(
        both_sides(
            shape("M0-20H16C27-12 27 12 38 34H0Z", CREAM),
            line("M22-4C25 8 27 20 32 31", STEEL),
            shape("M0-16H15C23-6 20 10 25 34H0Z", hair),
            line("M18 12Q19 22 20 30", strand),
        ),
        queen_face(SPADES)
        + _parting(hair)
        + _earrings(CREAM)
        + shape("M-17-14L-21-27L-12-22L-10-30L-5-24H5L10-30L12-22L21-27L17-14Q0-19-17-14Z", GOLD)
        + shape(pips(SPADES.suit, 15, (0, -28.5)), SPADES.main)
        + flat(discs(1.3, (-14, -18.5), (-7, -20), (7, -20), (14, -18.5)), RED),
    )


def queen_of_hearts() -> Head:
    hair, strand = FLAXEN
    points = [(-19, -27), (-10.5, -30), (10.5, -30), (19, -27)]
    return Head(
        both_sides(
            shape("M0-18H14C25-12 21-2 26 5C31 12 25 16 30 23C34 29 31 35 26 36H0Z", hair),
            line("M20 2C26 12 20 16 25 24Q27 28 25 31M15 16Q19 22 18 29", strand),
        ),
        queen_face(HEARTS)
        + _parting(hair)
        + _earrings(CREAM)
        + shape(
            "M-15-15L-19-27Q-11-19-10.5-30Q-4-20 0-27Q4-20 10.5-30Q11-19 19-27L15-15Z", HEARTS.main
        )
        + shape(discs(2.1, *points), CREAM)
        + shape(pips(HEARTS.suit, 10, (0, -30.5)), HEARTS.main)
        + shape("M-16.5-18Q0-22 16.5-18L16-12.5Q0-16.5-16-12.5Z", GOLD),
    )


def queen_of_diamonds() -> Head:
    hair, strand = COPPER
    rays = [
        _arc(30 - abs(turn) / 24 if turn % 24 == 0 else 24, turn)[0] for turn in range(-72, 73, 12)
    ]
    return Head(
        shape(polygon([(-16, -6), *rays, (16, -6)]), GOLD)
        + flat(lozenges(2, 3, *_arc(22.5, -72, -48, -24, 0, 24, 48, 72)), DIAMONDS.dark)
        + both_sides(
            shape(discs(9, (18, 6)), hair),
            line("M14-1L26 9M13 5L22 13.5M20-2L26.5 3.5M24 0L15 13M26.5 6L21 14", GOLD, 0.8),
        ),
        queen_face(DIAMONDS)
        + _parting(hair)
        + line("M-3-14Q-12-12-16-4M6-14Q14-12 17-4", strand, 0.8)
        + shape("M-18-12Q0-29 18-12L17-9.5Q0-24-17-9.5Z", DIAMONDS.accent)
        + shape(lozenges(3.6, 5, (1, -17)), CREAM),
    )


def queen_of_clubs() -> Head:
    hair, strand = RAVEN
    plait = [(18 + n * 0.9, 8 + n * 6) for n in range(5)]
    return Head(
        shape("M-17-8H17V22H-17Z", hair),
        both_sides(
            shape("M22 34L18 44Q23 46 27 43Z", hair),
            *(shape(discs(4.6 - n * 0.2, link), hair) for n, link in enumerate(plait)),
            line("".join(f"M{x - 2.5:g} {y - 1}l2.5 2.5l2.5-2.5" for x, y in plait), strand),
            shape("M18.5 35H25.5V38H18.5Z", GOLD),
        )
        + queen_face(CLUBS)
        + _parting(hair)
        + _earrings(GOLD)
        + "".join(
            place(
                (0, 10),
                shape("M0-25Q-8-34 0-43Q8-34 0-25Z", GOLD),
                flat(lozenges(1.6, 3.4, (0, -34)), CLUBS.accent),
                turn=turn,
            )
            for turn in (-32, 32, -16, 16)
        )
        + shape(pips(CLUBS.suit, 16, (0, -28)), GOLD)
        + shape("M-17-16Q0-25 17-16L16-12Q0-20-16-12Z", CLUBS.main)
        + flat(discs(1.1, (-12, -15.8), (-6, -17.7), (0, -18.2), (6, -17.7), (12, -15.8)), CREAM),
    )


def jack_of_spades() -> Head:
    hair, strand = FLAXEN
    return Head(
        _feather((-2, -23), -6, RED, 1.05),
        profile(SPADES)
        + shape("M-17-10H1C-1-2-3 4-2 10C-1 19-8 23-15 22C-25 21-24 12-20 8Z", hair)
        + line("M-6-4C-8 4-5 11-9 16M-13-3C-14 4-12 8-15 12Q-19 16-14 18", strand)
        + shape("M-19-9C-21-33 15-35 16-11Z", STEEL)
        + flat("M2-25Q10-23 12.5-14L8-13.5Q7-20 2-25Z", CREAM)
        + shape("M-25 1Q-22-6-20-13Q0-17 23-12L15-8.5Q-8-11-25 1Z", GOLD)
        + shape(discs(3.8, (-8, -11)), SPADES.main),
    )


def jack_of_hearts() -> Head:
    hair, strand = CHESTNUT
    return Head(
        both_sides(
            shape("M0-14H18C23-6 21 4 24 11C26 19 18 22 12 19H0Z", hair),
            line("M19-2C19 6 23 13 19 16", strand),
        ),
        jack_face(HEARTS)
        + shape("M-18-14H18L17-5Q14-7 12-10Q2-6-6-10Q-11-6-15 2L-18 2Z", hair)
        + shape("M-18-13C-33-15-27-30-4-32C16-34 33-23 19-15Z", HEARTS.main)
        + line("M-14-17Q-18-22-13-28M-3-18Q-5-25-1-30M9-18Q11-24 9-29", HEARTS.dark)
        + shape("M-19-16Q0-21 19-17L18.5-12Q0-15.5-18.5-10.5Z", HEARTS.accent)
        + _feather((8, -18), 16, CREAM)
        + shape(discs(3.4, (9, -16.5)), GOLD),
    )


def jack_of_diamonds() -> Head:
    hair, strand = RAVEN
    curls = [(19, -7), (21, 1), (20, 9), (16, 15)]
    return Head(
        both_sides(
            shape(discs(5.5, *curls), hair),
            line("".join(f"M{x} {y - 2.5}q4 2 1 5" for x, y in curls), strand, 0.8),
        ),
        jack_face(DIAMONDS)
        + flat(discs(4.4, (-14, -8), (-8, -11), (-1, -12), (7, -12.5), (14, -10.5)), hair)
        + _feather((-10, -20), 14, GOLD, 0.75)
        + shape("M-16-16L-14-31Q2-37 18-31L16-16Z", DIAMONDS.main)
        + flat(lozenges(3.4, 5, (-7, -26), (1.5, -27), (10, -26)), CREAM)
        + shape("M-20-20Q0-23 20-20Q22-15 18-11.5Q0-15-18-11.5Q-22-15-20-20Z", DIAMONDS.accent)
        + line("M-13-19L-10-14.5M-5-20L-2-15M3-20L6-15M11-19.5L14-14", GOLD, 1.4),
    )


def jack_of_clubs() -> Head:
    hair, strand = COPPER
    return Head(
        shape("M-17-12H17L21 4L18 3L19 14L12 12L-12 16L-22 18L-20 11L-25 10Q-20 2-17-12Z", hair)
        + line("M-18 0Q-18 8-17 13", strand),
        jack_face(CLUBS)
        + shape("M-18-12H17V-6L12-10L5-8L4-11L-6-7.5L-6-10Q-12-6-15 3L-18 0Z", hair)
        + shape("M-20-12Q-16-28-5-35Q10-29 21-15Z", CLUBS.main)
        + line("M-5-33Q-1-26-1-20", CLUBS.dark)
        + _feather((-6, -18), 24, CLUBS.accent, 0.85)
        + shape("M-24-6L-23-21Q0-21 30-13Q2-15-24-6Z", GOLD)
        + flat(discs(1.2, (-18, -14.5), (-12, -15.5), (-6, -16)), CLUBS.dark),
    )
