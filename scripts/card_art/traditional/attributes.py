"""What the figures hold. Each is upright, with the origin in the fist."""

from card_art.drawing import both_sides, group, place
from card_art.traditional import trims as t
from card_art.traditional.pen import (
    BLACK,
    BLUE,
    RED,
    WHITE,
    YELLOW,
    around,
    disc,
    flat,
    line,
    shape,
)
from card_art.traditional.trims import piping, ribbon


def fist(cuff: str) -> str:
    """The wrist is on the right."""
    fingers = (f"M2.4 {y}h-6.6c-2.8 0-2.8 3.3 0 3.3h6q2-1.6 .6-3.3" for y in (-5.6, -2.3, 1, 4.3))
    frill = t.rungs(WHITE, BLUE)._replace(width=3.4)
    return (
        shape("M1-6C6-7 9-3 13-2L11 8C7 8 4 8 0 7Z", WHITE)
        + ribbon("12-4 12.6 0 12 5 9.6 10", [frill, t.beads(cuff, YELLOW)])
        + shape("".join(fingers), WHITE)
        + shape("M7-4.4C5-9 0-9.4-3-8.2Q-4.4-6-2-5.6Q2-6 3.6-3", WHITE)
    )


def _staff(top: int, colour: str = YELLOW, foot: int = 14) -> str:
    """A foot above the fist's place is for a staff that stands behind the shoulder."""
    twist = t.rope(colour, BLACK)._replace(width=4, pitch=4.6)
    pole = ribbon(f"0 {foot} 0 {foot - 9} 0 {top + 9} 0 {top}", [twist], centred=True)
    return pole + (disc(foot * 1j, 3.2, WHITE) + disc(foot * 1j, 1.3, RED) if foot > 0 else "")


def sword(length: int = 76, guard: str = YELLOW) -> str:
    return (
        shape(f"M-5-12L-4.2 {10 - length}L0-{length}L4.2 {10 - length}L5-12Z", WHITE)
        + flat(f"M0-12V-{length - 1}L3.9 {10 - length}L4.7-12Z", BLUE)
        + line(f"M-2.2-14V{14 - length}", BLUE, 0.5)
        + shape("M-2.4-10H2.4V11H-2.4Z", RED)
        + disc(13j, 4, YELLOW)
        + disc(13j, 1.5, RED)
        + both_sides(shape("M0-15Q7-12 13-16L14-12Q8-8 0-10", guard), disc(14 - 15j, 2.7, RED))
        + shape("M0-19L4-13L0-8L-4-13Z", RED)
    )


def axe(colour: str, foot: int = 14) -> str:
    return (
        _staff(-64, colour, foot)
        + shape("M0-77Q6-68 2-63H-2Q-6-68 0-77Z", BLUE)
        + shape("M-2-56L-13-52L-2-47Z", BLUE)
        + shape("M2-56Q10-56 14-67C25-59 25-43 14-35Q10-47 2-47Z", WHITE)
        + shape("M2-56Q9-56 12-62C18-56 18-46 12-40Q9-47 2-47Z", BLUE)
        + flat(around("M0 0C-4-5 4-5 0 0", 4, 11 - 51.5j), YELLOW)
        + shape("M-3.4-58H3.4V-45H-3.4Z", RED)
    )


def halberd() -> str:
    return (
        _staff(-50)
        + shape("M0-78L5-60L2-52H-2L-5-60Z", WHITE)
        + shape("M0-78L5-60L2-52H0Z", BLUE)
        + shape("M2-50Q11-50 20-60Q14-46 20-32Q11-42 2-42Z", BLUE)
        + line("M5-46H13M16-54Q13-46 16-38", WHITE)
        + shape("M-2-50Q-10-50-12-55Q-17-44-2-42Z", BLUE)
        + shape("M-3.4-52H3.4V-40H-3.4Z", YELLOW)
        + shape("M-2-38H2Q6-32 6-25H-6Q-6-32-2-38Z", RED)
        + line("M-3-26L-1-34M0-26V-34M3-26L1-34", YELLOW, 0.5)
    )


def pike() -> str:
    return (
        _staff(-50, RED)
        + shape("M0-78Q3-64 10-52L2-56V-48H-2V-56L-10-52Q-3-64 0-78Z", WHITE)
        + shape("M0-78Q3-64 10-52L2-56V-48H0Z", BLUE)
        + shape("M2-44C10-48 14-40 22-43L16-35L22-29C14-26 10-34 2-30Z", YELLOW)
        + flat(around("M0 0C-4-5 4-5 0 0", 4, 9 - 37.4j), RED)
        + disc(-47j, 3.2, YELLOW)
    )


def knotted_staff() -> str:
    loop = "0-38 16-48 14-54 0-60-10-65-8-73 0-73"
    cord = [piping(YELLOW, 3.6)]
    return (
        _staff(-38, WHITE)
        + both_sides(ribbon(loop, cord, centred=True))
        + "".join(disc(y * 1j, r, c) for y, r, c in [(-37, 4, RED), (-50, 3, BLUE), (-73, 3, RED)])
    )


def sceptre() -> str:
    return (
        _staff(-50)
        + both_sides(shape("M1-54C3-68 16-66 11-56Q8-62 4-53Z", YELLOW))
        + shape("M0-76C8-67 4-60 2-53H-2C-4-60-8-67 0-76Z", YELLOW)
        + line("M0-70V-57", RED, 1.2)
        + disc(-46j, 5.4, BLUE)
        + shape("M-6-54H6V-50.6H-6Z", RED)
        + shape("M-5.4-47.2H5.4V-44.8H-5.4Z", YELLOW)
    )


def orb() -> str:
    return shape("M-2 10V-8L-6-13H6L2-8V10Z", YELLOW) + place(
        (0, -21),
        shape(around("M0 0L-2.8-6L2.8-6Z", 4, -15j), YELLOW),
        disc(0, 10.5, BLUE),
        shape("M-2-10.4H2V0H-2Z", YELLOW),
        ribbon("-10.4 0-4 3 4 3 10.4 0", [t.beads(YELLOW, RED)], centred=True),
    )


def leaf(colour: str = YELLOW) -> str:
    veins = "M0 0V-21M-4-12L0-7L4-12M-3-17L0-13L3-17"
    blade = shape("M0-2C-10-8-6-18 0-25C6-18 10-8 0-2Z", colour)
    return blade + line(veins, BLACK if colour == YELLOW else WHITE, 0.55)


def _blossom(petals: int, colour: str, heart: str) -> str:
    return (
        shape(around("M-2 7L0 13L2 7", petals), BLUE)
        + shape(around("M0 0L-4.6-6C-9-14 9-14 4.6-6Z", petals), colour)
        + shape(around("M0 0C-8 9 8 9 0 0", petals), heart)
        + disc(0, 2.6, YELLOW)
    )


def _stem(path: str) -> str:
    return line(path, BLACK, 2.4) + line(path, YELLOW, 1.1)


def _leafy(*tops: str) -> str:
    return (
        _stem("M0 13C0-10-3-24 0-42")
        + place((-1, -15), leaf(BLUE), turn=48, scale=0.85)
        + place((-1, -22), leaf(YELLOW), turn=-48, scale=0.75)
        + "".join(tops)
    )


def rose() -> str:
    return _leafy(place((0, -52), _blossom(5, RED, WHITE), scale=1.25))


def tulip() -> str:
    side = both_sides(
        shape("M0-40C14-40 8-56 15-64C4-64 0-54 0-40Z", RED), line("M4-44Q5-54 9-60", YELLOW)
    )
    middle = shape("M0-40C-11-50-7-62 0-71C7-62 11-50 0-40Z", YELLOW)
    return _leafy(middle, line("M0-48V-65", RED), side, disc(-40j, 2.6, BLUE))


def sprig() -> str:
    heads = [((0, -62), RED, WHITE), ((-12, -46), YELLOW, RED), ((12, -44), WHITE, RED)]
    return _leafy(
        _stem("M0-42V-60M-1-30Q-4-40-12-46M-1-28Q4-38 12-44"),
        *(place(spot, _blossom(5, *colours), scale=0.72) for spot, *colours in heads),
    )


def posy() -> str:
    flower = place((0, -23), _blossom(5, RED, WHITE), scale=0.75)
    return _stem("M0 11V-20") + flower


def held_leaf() -> str:
    return _stem("M0 11V-12") + place((0, -8), leaf(), scale=1.3)


def held(thing: str, x: int, y: int, cuff: str, turn: int = 0) -> str:
    """The wrist comes from the nearer side of the card."""
    hand = fist(cuff) if x > 0 else group("scale(-1 1)", fist(cuff))
    return place((x, y), thing, hand, turn=turn)


def raised_sword() -> str:
    """Held level behind the head."""
    sleeve = [piping(YELLOW), t.vine(RED, YELLOW, WHITE), piping(BLUE, 3)]
    return ribbon("58 37 61 46 66 52 66 65", sleeve, centred=True) + place(
        (57, 21), sword(89), group("scale(-1 1)", fist(YELLOW)), turn=-90
    )
