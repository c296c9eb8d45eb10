"""What the figures hold, with the origin in the fist."""

from card_art.drawing import (
    BRONZE,
    CLUBS,
    CREAM,
    DIAMONDS,
    GOLD,
    HEARTS,
    INK,
    LEAF,
    RED,
    SPADES,
    STEEL,
    Palette,
    both_sides,
    discs,
    flat,
    line,
    lozenges,
    mirrored,
    pips,
    place,
    shape,
)

WOOD = "#9a5226"


def fist(colours: Palette) -> str:
    return (
        shape("M-5 3L-8 13Q2 18 12 11L6 2Z", CREAM)
        + line("M-6 10.5Q2 14.5 9.5 9", colours.accent, 1.6)
        + shape(
            "M-4-6H3Q8-5 7.5 1Q7 7 1 7H-4Q-7 6-6 3.5Q-7.5 2-6.3 .4Q-7.5-1.4-6-2.8Q-7-6-4-6Z",
            colours.skin,
        )
        + line("M-6-2.8H0M-6.3 .4H0M-6 3.5H-.5", INK, 0.7)
    )


def _staff(top: float, colour: str = GOLD) -> str:
    return shape(f"M-1.8 6V{top}H1.8V6Z", colour)


def _leaf(y: float, turn: float) -> str:
    blade = shape("M0 0Q-7-9 0-18Q7-9 0 0Z", LEAF)
    return place((0, y), blade, line("M0-2V-12", INK, 0.6), turn=turn)


def sword() -> str:
    return (
        shape("M-4.6-10V-62L0-73L4.6-62V-10Z", CREAM)
        + flat("M0-71.5L4.1-62V-10H0Z", STEEL)
        + _staff(-8, WOOD)
        + shape("M-14-15Q0-9 14-15L15-11Q0-3-15-11Z", GOLD)
        + shape(discs(2.6, (-15, -13.5), (15, -13.5)), GOLD)
        + shape(lozenges(3.6, 4.6, (0, -10.5)), RED)
    )


def sceptre() -> str:
    return (
        _staff(-46)
        + line("M-1.5-12L1.5-15M-1.5-18L1.5-21M-1.5-32L1.5-35", HEARTS.dark)
        + both_sides(shape("M0-42C10-42 17-50 14-58C12-52 8-48 0-48Z", GOLD))
        + shape(discs(3.4, (0, -26), (0, -42)), GOLD)
        + shape(pips(HEARTS.suit, 21, (0, -57)), RED)
        + line("M-7-61Q-7-64-4.5-64", CREAM, 1.3)
    )


def axe() -> str:
    return (
        _staff(-62, WOOD)
        + shape("M0-57Q8-57 12-66C23-58 23-42 12-34Q8-45 0-45Z", STEEL)
        + flat("M12.2-65C22-58 22-42 12.2-35L11-38C18-45 18-55 11-62Z", CREAM)
        + shape("M0-55L-13-51L0-47Z", STEEL)
        + shape("M-3-59H3V-43H-3Z" + lozenges(3.6, 6, (0, -66)), GOLD)
        + flat(lozenges(2.4, 3.6, (9, -51)), DIAMONDS.dark)
    )


def orb() -> str:
    return (
        _staff(-22)
        + shape("M-7-22Q0-10 7-22Z", GOLD)
        + shape(pips(CLUBS.suit, 18, (0, -55)), GOLD)
        + shape(discs(13.5, (0, -33)), CLUBS.accent)
        + shape("M-2.4-46.3H2.4V-33H-2.4Z", GOLD)
        + shape("M-13.3-35.5Q0-32 13.3-35.5V-30.5Q0-26-13.3-30.5Z", GOLD)
        + flat(discs(1.2, (-8, -32), (0, -31.2), (8, -32)), CLUBS.dark)
        + line("M-9.5-38.5Q-8-41.5-5.5-42.5", CREAM, 1.3)
    )


def lily() -> str:
    return (
        _staff(-42, LEAF)
        + _leaf(-12, 38)
        + _leaf(-22, -38)
        + shape("M0-40C-10-52-7-61 0-70C7-61 10-52 0-40Z", CREAM)
        + line("M0-46V-59M0-46L-3-56M0-46L3-56", BRONZE, 0.9)
        + both_sides(shape("M0-37C0-50 7-58 14-55Q19-52 17-45C13-52 7-46 4-38Z", CREAM))
        + shape("M-5-40H5Q4-34 0-34Q-4-34-5-40Z", GOLD)
    )


def rose() -> str:
    def petals(colour: str, turn: float, scale: float) -> str:
        petal = shape("M0 0L-8-9C-9-16-2-17 0-15C2-17 9-16 8-9Z", colour)
        return "".join(place((0, -51), petal, turn=turn + 72 * n, scale=scale) for n in range(5))

    return (
        _staff(-40, LEAF)
        + _leaf(-12, 45)
        + _leaf(-20, -48)
        + petals(RED, 0, 1)
        + petals(CREAM, 36, 0.58)
        + shape(discs(3.4, (0, -51)), GOLD)
    )


def mirror() -> str:
    return (
        _staff(-26)
        + both_sides(shape("M0-20Q9-20 10-28L0-30Z", GOLD))
        + shape(lozenges(4, 5.5, (0, -65)), DIAMONDS.main)
        + shape("M0-62C19-62 19-26 0-26C-19-26-19-62 0-62Z", GOLD)
        + shape("M0-58C14-58 14-30 0-30C-14-30-14-58 0-58Z", "#bfe0e2")
        + line("M-6-43L2-53M-4-37L6-49", CREAM, 1.6)
        + shape(discs(3, (0, -19)), DIAMONDS.accent)
    )


def songbird() -> str:
    bird = (
        shape("M-6-6L-19 6L-13 8L-1-2Z", CLUBS.dark)
        + shape("M12-22L19-19.5L12-17Z", GOLD)
        + shape("M-10-4C-6-10 0-14 1-20C2-28 14-27 13.5-18C16-6 6 2-10-4Z", CREAM)
        + flat("M13-17C15-9 10-4 4-3C4-9 7-15 13-17Z", CLUBS.accent)
        + shape("M-12-2C-7-9-1-17 4-13C7-8-2-3-12-2Z", CLUBS.main)
        + flat(discs(1.3, (8.5, -20.5)), INK)
        + line("M1-2V4M5-3V3")
    )
    return (
        _leaf(-12, -45)
        + _leaf(-18, 50)
        + shape("M-1.6 6V-24Q-2-32-13-34L-12-37Q-2-36 0-30Q4-35 12-35V-32Q2-31 1.6-22V6Z", WOOD)
        + place((-2, -38), mirrored(bird), scale=1.1)
    )


def lance() -> str:
    return (
        shape("M0-53C8-56 14-49 21-52L15-43L21-35C14-32 8-39 0-36Z", RED)
        + flat(pips(SPADES.suit, 10, (8.5, -45)), CREAM)
        + _staff(-56, WOOD)
        + shape("M0-55Q-9-60 0-74Q9-60 0-55Z", STEEL)
        + shape(discs(2.8, (0, -55)), GOLD)
    )


def lute() -> str:
    return (
        shape(discs(1.9, (-6.5, -67), (-6.5, -61), (6.5, -67), (6.5, -61)), CREAM)
        + shape("M-3-30V-58L-4.5-59V-70Q0-73 4.5-70V-59L3-58V-30Z", WOOD)
        + shape("M-3-44C-5-34-16-27-16-16C-16 2 16 2 16-16C16-27 5-34 3-44Z", GOLD)
        + flat(pips(HEARTS.suit, 11, (0, -23)), HEARTS.dark)
        + line("M-5.5-12H5.5", INK, 2)
        + line("M-1.2-12V-60M1.2-12V-60", CREAM, 0.6)
    )


def trumpet() -> str:
    return (
        shape("M1-46H20V-16L11-22L1-16Z", DIAMONDS.accent)
        + flat(pips(DIAMONDS.suit, 15, (11, -34.5)), GOLD)
        + shape("M-1.8 6V-44C-2-56-5-63-11-68H11C5-63 2-56 1.8-44V6Z", GOLD)
        + shape("M-11-68C-9-72 9-72 11-68C9-65-9-65-11-68Z", BRONZE)
        + shape(discs(2.8, (0, -45), (0, -18)), GOLD)
    )


def arrows() -> str:
    arrow = (
        shape("M-1.2 6V-66H1.2V6Z", WOOD)
        + both_sides(shape("M1.2-46L6-52V-69L1.2-64Z", CREAM))
        + both_sides(flat("M1.7-52L5.5-56.5V-62L1.7-57.5Z", CLUBS.accent))
    )
    return (
        place((0, 0), arrow, turn=-13, scale=0.88)
        + place((0, 0), arrow, turn=13, scale=0.88)
        + arrow
    )
