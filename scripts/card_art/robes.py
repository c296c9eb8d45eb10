"""The twelve costumes, from the shoulders to the waist, with x = 0 in the middle."""

from card_art.cloth import (
    WAIST,
    Pattern,
    Piece,
    arch,
    bars,
    chevrons,
    emblems,
    ermine,
    harlequin,
    panel,
    pleats,
    sew,
    slashes,
    spots,
    tails,
    teeth,
)
from card_art.drawing import (
    BRONZE,
    CLUBS,
    CREAM,
    DIAMONDS,
    GOLD,
    HEARTS,
    INK,
    SPADES,
    STEEL,
    Palette,
    Point,
    both_sides,
    discs,
    flat,
    lozenges,
    shape,
)

_NECK = (0, 62)
_SHOULDER = 31


def _sleeve(inner: float, outer: float, colour: str, *patterns: Pattern) -> str:
    return sew(arch((44, WAIST), (inner, outer), (-45, 90)), colour, *patterns)


def _strip(shoulder: Point, waist: Point, colour: str, *patterns: Pattern) -> str:
    return sew(panel(shoulder, waist), colour, *patterns)


def _front(half_shoulder: float, half_waist: float, colour: str, *patterns: Pattern) -> str:
    return _strip((-half_shoulder, half_shoulder), (-half_waist, half_waist), colour, *patterns)


def _collar(inner: float, outer: float, colour: str, *patterns: Pattern) -> str:
    return sew(arch(_NECK, (inner, outer), (98, 262), squash=0.72), colour, *patterns)


def _trim(outer: float, colour: str, *patterns: Pattern) -> str:
    """The border of a gown's low neck."""
    return sew(arch((0, 66), (17, outer), (94, 266), squash=0.72), colour, *patterns)


def _neckline(colours: Palette, beads: str) -> str:
    necklace = arch(_NECK, (11.5, 11.5), (112, 248))
    return (
        shape("M-6 60Q-6 66-19 67.3C-16 83 16 83 19 67.3Q6 66 6 60Z", colours.skin)
        + flat("M-5.5 60V64Q0 69 5.5 64V60Z", colours.shade)
        + spots(beads, 7, 1.6)(necklace)
    )


def _sash(colour: str, *patterns: Pattern) -> str:
    """It passes through the middle of the card, and so runs on into the other end."""

    def at(across: float, along: float) -> Point:
        side = 2 * across - 1
        return -36 * (1 - along) + side * 10, WAIST - (1 - along) * (32.6 + side * 1.5)

    return sew(Piece(at, 1, 0.2), colour, *patterns)


def _brooch(jewel: str) -> str:
    middle = (0, WAIST)
    return (
        shape(discs(9.5, middle), GOLD)
        + spots(CREAM, 6, 1.1)(arch(middle, (7.2, 7.2), (-90, 90)))
        + shape(discs(4.8, middle), jewel)
    )


def _buckle(jewel: str) -> str:
    return shape(lozenges(10, 11, (0, WAIST)), GOLD) + flat(lozenges(5, 5.5, (0, WAIST)), jewel)


def king_of_spades() -> str:
    suit = SPADES
    return (
        both_sides(
            _sleeve(0, 21, suit.dark, slashes(GOLD, 6)),
            _sleeve(21, _SHOULDER, suit.main, spots(CREAM, 9)),
            _strip((30, 47), (30, 45), suit.main, emblems(suit.suit, CREAM, 3)),
            _strip((14, 31), (14, 30), CREAM, ermine(INK, 4)),
        )
        + _front(14, 14, suit.accent, chevrons(GOLD, 5))
        + _collar(8, 32, suit.dark)
        + _collar(28, 35, GOLD, spots(suit.dark, 11))
    )


def king_of_hearts() -> str:
    suit = HEARTS
    return (
        both_sides(
            _sleeve(0, 15, suit.accent),
            _sleeve(15, _SHOULDER, suit.main, emblems(suit.suit, GOLD, 5)),
            _strip((34, 46), (34, 46), GOLD, harlequin(suit.dark, 3)),
            _strip((14, 34), (16, 34), suit.main, bars(suit.dark, 6)),
        )
        + _front(14, 16, suit.accent, harlequin(GOLD, 4, 3))
        + _collar(8, 27, CREAM)
        + _collar(25, 42, CREAM, tails(INK, 9))
        + _brooch(suit.main)
    )


def king_of_diamonds() -> str:
    suit = DIAMONDS
    return (
        both_sides(
            _sleeve(0, 20, suit.main, bars(suit.dark, 7)),
            _sleeve(20, _SHOULDER, GOLD, teeth(suit.dark, 8)),
            _strip((30, 48), (22, 46), suit.main, harlequin(GOLD, 3, 2)),
            _strip((14, 31), (8, 23), CREAM, ermine(INK, 4)),
        )
        + _front(14, 8, suit.accent, spots(GOLD, 5, 1.8))
        + _collar(7, 22, suit.accent)
        + _collar(21, 28, GOLD, harlequin(suit.dark, 9))
        + _buckle(suit.dark)
    )


def king_of_clubs() -> str:
    suit = CLUBS
    return (
        both_sides(
            _sleeve(0, 22, suit.dark, spots(GOLD, 5, 1.5, 2)),
            _sleeve(22, _SHOULDER, CREAM, tails(INK, 9)),
            _strip((28, 47), (30, 47), suit.main, emblems(suit.suit, GOLD, 3, 9)),
            _strip((18, 28), (20, 30), GOLD, teeth(suit.dark, 5)),
        )
        + _front(18, 20, suit.accent, harlequin(CREAM, 4, 4))
        + _collar(8, 34, CREAM, tails(INK, 8))
        + _brooch(suit.main)
    )


def queen_of_spades() -> str:
    suit = SPADES
    return (
        both_sides(
            _sleeve(0, 25, suit.dark, slashes(CREAM, 7)),
            _sleeve(25, 30, GOLD),
            _strip((26, 45), (14, 42), suit.main, spots(CREAM, 4, 1.3, 3)),
            _strip((19, 28), (7, 16), GOLD, bars(suit.dark, 7)),
        )
        + _front(19, 7, suit.dark, chevrons(suit.main, 5))
        + _trim(28, CREAM, pleats(suit.main, 14))
        + _neckline(suit, suit.main)
        + _buckle(suit.accent)
    )


def queen_of_hearts() -> str:
    suit = HEARTS
    return (
        both_sides(
            _sleeve(0, 30, CREAM, bars(suit.main, 7)),
            _strip((26, 45), (18, 42), suit.main, emblems(suit.suit, CREAM, 3)),
            _strip((19, 27), (11, 19), GOLD, spots(suit.dark, 6, 1.3)),
        )
        + _front(19, 11, suit.accent, harlequin(CREAM, 5, 3))
        + _trim(28, CREAM, spots(suit.main, 11, 1.3))
        + _neckline(suit, suit.main)
        + _brooch(suit.main)
    )


def queen_of_diamonds() -> str:
    suit = DIAMONDS
    return (
        both_sides(
            _sleeve(0, 18, suit.accent, slashes(GOLD, 5)),
            _sleeve(18, 30, suit.main, harlequin(CREAM, 7)),
            _strip((34, 45), (26, 42), suit.dark, spots(GOLD, 5)),
            _strip((18, 34), (8, 26), suit.main, chevrons(GOLD, 4)),
        )
        + _front(18, 8, CREAM, harlequin(suit.main, 4))
        + _trim(32, CREAM, pleats(BRONZE, 16))
        + _trim(24, suit.accent)
        + _neckline(suit, suit.dark)
        + _buckle(suit.accent)
    )


def queen_of_clubs() -> str:
    suit = CLUBS
    return (
        both_sides(
            _sleeve(0, 14, GOLD),
            _sleeve(14, 30, suit.main, emblems(suit.suit, CREAM, 5)),
            _strip((36, 45), (30, 40), GOLD, teeth(suit.accent, 5)),
            _strip((18, 36), (12, 30), suit.dark, harlequin(suit.main, 4, 2)),
        )
        + _front(18, 12, CREAM, chevrons(suit.accent, 6))
        + _trim(26, GOLD)
        + _neckline(suit, CREAM)
        + _brooch(suit.accent)
    )


def jack_of_spades() -> str:
    suit = SPADES
    return (
        both_sides(
            _sleeve(0, 13, suit.dark),
            _sleeve(13, 22, STEEL, spots(INK, 6, 1)),
            _sleeve(22, _SHOULDER, STEEL, spots(INK, 8, 1)),
            _strip((38, 46), (36, 44), GOLD),
            _strip((0, 38), (0, 36), suit.main, chevrons(suit.dark, 4, 2)),
        )
        + _sash(suit.accent, emblems(suit.suit, CREAM, 4, 7))
        + _collar(8, 19, STEEL)
        + _collar(18, 24, GOLD, spots(INK, 7, 1))
    )


def jack_of_hearts() -> str:
    suit = HEARTS
    return (
        both_sides(
            _sleeve(0, _SHOULDER, suit.accent, slashes(GOLD, 7)),
            _strip((37, 46), (33, 42), CREAM, bars(suit.main, 5)),
            _strip((0, 37), (0, 33), suit.main, harlequin(suit.dark, 3, 3)),
        )
        + _sash(GOLD, emblems(suit.suit, suit.main, 4, 7))
        + _collar(7, 25, CREAM, pleats(INK, 12))
    )


def jack_of_diamonds() -> str:
    suit = DIAMONDS
    return (
        both_sides(
            _sleeve(0, 24, GOLD, bars(suit.dark, 7)),
            _sleeve(24, _SHOULDER, suit.accent, spots(CREAM, 9, 1.2)),
            _strip((0, 45), (0, 42), suit.main, harlequin(CREAM, 2, 4)),
        )
        + _sash(suit.accent, spots(GOLD, 5, 2.2))
        + _collar(7, 18, suit.dark)
        + both_sides(shape("M0 73L8 61L23 67L15 81Z", CREAM))
    )


def jack_of_clubs() -> str:
    suit = CLUBS
    return (
        both_sides(
            _sleeve(0, _SHOULDER, GOLD, bars(suit.dark, 8)),
            _strip((24, 46), (22, 44), suit.dark, harlequin(suit.main, 4, 2)),
            _strip((0, 24), (0, 22), suit.main, spots(GOLD, 5, 1.2, 2)),
        )
        + _sash(CREAM, emblems(suit.suit, suit.dark, 4, 7))
        + flat("M-6 63H6L8 72H-8Z", suit.shade)
        + teeth(suit.accent, 8)(arch((0, 66), (25, 37), (98, 262), squash=0.72))
        + sew(arch((0, 66), (7, 26), (92, 268), squash=0.72), suit.accent, spots(GOLD, 7, 1.2))
    )
