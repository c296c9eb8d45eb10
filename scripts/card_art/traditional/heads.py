"""Heads, looking to the right, with the origin between the eyes."""

import cmath
from collections.abc import Sequence

from card_art.drawing import discs, group, place
from card_art.traditional import trims as t
from card_art.traditional.pen import (
    BLACK,
    BLUE,
    RED,
    WHITE,
    YELLOW,
    Course,
    between,
    disc,
    flat,
    line,
    points,
    shape,
    spline,
    through,
    written,
)
from card_art.traditional.trims import Motif, Trim, piping, ribbon

_STRANDS = {WHITE: BLUE, YELLOW: BLACK, BLACK: WHITE}


def _tress(first: str, second: str, colour: str, strands: int) -> str:
    """Hair combed between two splines."""
    a, b = points(first), points(second)
    combed = (
        spline([p + (q - p) * strand / strands for p, q in zip(a, b, strict=True)])
        for strand in range(1, strands)
    )
    return shape(between(a, b), colour) + line("".join(combed), _STRANDS[colour], 0.55)


def _curls(centres: str, colour: str, radius: float = 4, way: int = 1) -> str:
    def curl(centre: complex) -> str:
        def at(share: float) -> complex:
            return centre + way * cmath.rect(radius * (0.95 - 0.85 * share), way * share * 11)

        return disc(centre, radius, colour) + line(spline(through(at, 5)), _STRANDS[colour], 0.6)

    return "".join(map(curl, points(centres)))


def _eye(gaze: float) -> str:
    """The outer corner is on the left."""
    return (
        flat(discs(1.85, (gaze, -0.1)), BLUE)
        + flat(discs(1, (gaze, -0.2)) + "M-5.2 .5Q-.2-5 4.5 .8Q0-2.8-5.2 .5Z", BLACK)
        + line("M-4.4 .5Q0 3 4.2 .8M-4.2-1.8Q0-5 3.8-1.6", BLACK, 0.45)
    )


def _features(gaze: float) -> str:
    brows = "M-10-3.6Q-4.4-9 2.6-4Q-4.2-6.8-10-3.6ZM6.6-3.8Q9.5-8.4 14.6-5Q9.5-6.4 6.6-3.8"
    return (
        _eyes(_eye(gaze), _eye(-gaze))
        + line("M14.4-5Q9.5-7.4 6.6-3.8C5.6 0 7.6 5 9.2 8.6Q8.6 10.6 6.2 10.8Q4.6 9.6 3.2 10.2")
        + line("M2.8 7.4Q1 9 2.4 10.2M2.2-4Q3.4-2.4 3.2 0", BLACK, 0.5)
        + flat(brows, BLACK)
        + flat("M1.6 14.9Q3.6 13.6 5.4 14.2Q7 13.6 8.8 14.8Q5.4 18.4 1.6 14.9Z", RED)
        + line("M.4 14.6Q3 15.3 5.4 15.2T9.6 14.5", BLACK, 0.55)
    )


def _eyes(near: str, far: str) -> str:
    return place((-3.6, 0), near) + group("translate(10.7 0) scale(-.74 1)", far)


def _youth(gaze: float = 1) -> str:
    outline = "M-13-15H14C15.5-8 15.4-4 14.8-1C15.8 4 15 9 13 14C12 19 10 23 5 23C-3 23-12 18-13 8Z"
    return shape(outline, WHITE) + _features(gaze) + line("M3 19.4Q5.2 18.2 7.4 19.3", BLUE, 0.5)


def _lady(gaze: float = 1) -> str:
    outline = "M-13-15H14C15.5-8 15.4-4 14.8-1C16 9 10.6 21 4.6 21C-2 21-12 15-13 6Z"
    nose = "M14-5.6Q9.6-8.4 6.8-4.4C5.6-1 7 4 8.2 7.4Q7.6 9 5.8 9.2Q4.8 8.4 3.6 8.7"
    lash = flat("M-3.4-1L-6.4-1.4L-4.8 .7Z", BLACK)
    return (
        shape(outline, WHITE)
        + _eyes(_eye(gaze) + lash, _eye(-gaze))
        + line(nose, BLACK, 0.55)
        + line("M-10-4.4Q-4.4-9 1.8-5", BLACK, 0.7)
        + line("M-7.4 6.4L-8.4 8.8M-5.4 6.4L-6.6 9.4M-3.4 6.6L-4.4 9M12 5.8L11.2 8", RED, 0.35)
        + flat("M1.2 13.2Q3.6 10.8 5.2 12Q6.8 10.8 8.8 13Q7.4 15.8 5.2 15.8T1.2 13.2Z", RED)
        + line("M.8 12.8Q5 14.6 9.1 12.7", BLACK, 0.45)
    )


def _bearded(gaze: float = 1) -> str:
    outline = "M-13-15H14C15.5-8 15.4-4 14.8-1C16 5 15 10 11 14Q9 19.5 5 19.5T-2 15Q-11 13-13 3Z"
    lines = "M-7 3.6Q-3.6 5.4-.4 3.6M9.4 3.6Q11.4 4.6 13.2 3.4M-6-9Q2-10.8 11-9"
    return shape(outline, WHITE) + _features(gaze) + line(lines, BLUE, 0.45)


def _moustache(colour: str, curled: bool = False) -> str:
    if curled:
        near = "M5.4 11.4C0 9.6-2 14-6 12.6Q-8 11.6-7.4 9.6C-11 13-6 18 5.4 13Z"
        return shape(near + "M6 11.4C10 10 12 14 15 12L16 9.6C19 14 13 17 6 13Z", colour)
    return _tress("5.4 11.2-2 9.6-5 14-8 21", "5.4 13 1 13.6-2 18-8 21", colour, 2) + _tress(
        "6 11.2 12 10 14 14 16.5 20", "6 13 10 13.6 12 17 16.5 20", colour, 2
    )


def _profile(jaw: str = "Q13 18.3 13.6 20C14 24 9 24.5 5 23C0 21.5-6 18-10 12Z") -> str:
    front = "M-10-15H12C13.5-10 14.4-6 13.6-2.5C15 2 17.5 6 19.3 8.6Q18.6 10.8 14.8 11L15.6 13.8"
    return (
        shape(f"{front}L14 15.2L15 16.6{jaw}", WHITE)
        + flat("M15.4 13.6L14 15.2L14.9 16.8Q12 17.6 10 15.2Z", RED)
        + flat(discs(1.7, (8.6, 0)), BLUE)
        + flat(discs(0.9, (9, 0)) + "M1.6 .4Q6.5-4.6 11.2-1Q6.5-2.4 1.6 .4Z", BLACK)
        + flat("M0-3.6Q6.5-8.6 13-4.6Q6.5-6.6 0-3.6Z", BLACK)
        + line("M2.4 .5Q7 2.8 10.2 1.6M3-2Q7-4.8 10.8-2.8M14 15.2L9.4 15.3", BLACK, 0.45)
        + line("M13.6 6.6Q11.2 8.6 13 10Q14.6 8.8 16 9.6", BLACK, 0.55)
    )


def _side_hair(colour: str, drop: int = 20) -> str:
    inner, outer = f"-10-14-14-2-8 8-12 {drop}", f"-17-14-26-3-18 8-27 {drop - 1}"
    return _tress(inner, outer, colour, 6)


def _far_hair(colour: str, drop: int = 19) -> str:
    return _tress(f"11-14 12 0 10 8 11 {drop}", f"17-14 24-4 18 8 24 {drop}", colour, 6)


def _back_hair(colour: str, drop: int = 18) -> str:
    return _tress(f"4-14-5-6 2 6-3 {drop}", f"-16-14-25-4-18 8-25 {drop}", colour, 10)


_FLEURY = "M0 0L0 7Q1.4 3 3.2 3Q4.6 3.4 4.4 5.4C1 4 1.6 8.4 4.2 7.2Q3.6 8.8 5 10Q6.4 8.8 5.8 7.2"
_FLEURY += "C8.4 8.4 9 4 5.6 5.4Q5.4 3.4 6.8 3Q8.6 3 10 7L10 0Z"
_RAYS = "M0 0L0 2L5 9.6L10 2L10 0Z"
_ARCHES = "M0 0L0 9.6Q1.4 3 5 3Q8.6 3 10 9.6L10 0Z"
_CROSSES = "M0 0L0 4Q4 1 4.4 5.4L2 4.6L2 8L4.4 7L3.4 9.6L6.6 9.6L5.6 7L8 8L8 4.6L5.6 5.4Q6 1 10 4"
_CROSSES += "L10 0Z"


def _crown(band: Trim, lining: str, tines: str, count: int, height: float = 13) -> str:
    motifs = [Motif(tines, YELLOW), Motif(tines, BLACK, 0.55), Motif("M4.8 1.6L5.2 1.6", RED, 2)]
    top = Trim(height, lining, 38 / count, motifs)
    return ribbon("-18-9.5-7-13.6 7-13.6 18.6-9.5", [band, top])


def _cap(colour: str, band: Trim, seams: str) -> str:
    """Soft, flat on top, and slashed."""
    crown = "M-16-14C-22-18-28-23-25-27C-16-32 14-32 25-28C28-24 21-19 15-15Z"
    slashes = "".join(
        f"M{x * 0.62:g}-19Q{x * 0.8 - 3:g}-24 {x}-27.6Q{x * 0.8 + 3:g}-23 {x * 0.62:g}-19Z"
        for x in range(-18, 19, 9)
    )
    brim = ribbon("-18.6-8.6-7-12.6 7-13.2 17-10", [band])
    return shape(crown, colour) + shape(slashes, seams) + brim


def _plume(colour: str) -> str:
    """It falls from the back of a cap."""
    quill = "-18-22-34-30-42-16-35 6"
    course = Course(quill)

    def edge(side: int) -> list[complex]:
        return through(lambda at: course.at(at * course.length, side * 14 * at**0.6 * (1 - at)), 4)

    def barbs(along: int) -> str:
        reach = 4.8 - abs(along - 16) / 9
        left, right = (course.at(along + 3, side * reach) for side in (-1, 1))
        return f"M{written(left)}L{written(course.at(along), right)}"

    veins = spline(points(quill)) + "".join(map(barbs, range(8, 40, 4)))
    return shape(between(edge(1), edge(-1)), colour) + line(veins, WHITE, 0.55)


def _hooded(hair: str, veil: str, lappet: Sequence[Trim], gaze: float = 1) -> str:
    drape = "M-18-12C-30-2-28 16-39 28Q-26 34-14 26L-11 0ZM18-12C28-2 26 14 35 27Q24 33 14 26L10 0Z"
    near = "4-13-2-8-10-9-12 0-13 6-11 10-9 16", "2-17-8-17-17-14-18-2-19 6-17 14-13 22"
    far = "4-13 9-9 14-9 15-2 16 4 14 10 11 16", "6-17 12-17 19-14 19-3 20 4 19 13 14 22"
    return (
        shape(drape, veil)
        + line("M-26 8Q-27 20-33 28M24 8Q25 19 30 27", YELLOW)
        + _lady(gaze)
        + _tress(*near, hair, 4)
        + _tress(*far, hair, 3)
        + ribbon("-17 30-14 16-21 4-16-12", lappet)
        + ribbon("17-12 21 2 16 14 17 28", lappet[:1])
    )


def _flowing(hair: str) -> str:
    far = "10-14 14 0 12 8 11 16 10 22 14 26 14 32", "17-13 25-4 19 4 24 12 28 18 23 24 28 29"
    inner = "5-14 0-7-10-9-11 1-12 8-8 14-11 20-13 25-11 28-14 33"
    outer = "-8-17-16-17-23-10-22-2-21 5-29 9-27 16-25 22-32 24-31 30"
    return (
        _tress(*far, hair, 6)
        + _lady()
        + _tress(inner, outer, hair, 7)
        + shape("M5-14C9-9 14-9 15.4-2Q18-8 16-14Z", hair)
        + _curls("-27 31-18 33", hair, 4.4)
        + _curls("25 30 17 32", hair, 4, -1)
    )


def _ringlets(hair: str) -> str:
    return (
        _far_hair(hair)
        + _curls("20 2 21 10 19 18 21 26", hair, 4.4, -1)
        + _lady(-0.6)
        + _tress("5-14 0-7-10-9-12 4", "-8-17-20-17-25-8-24 4", hair, 6)
        + shape("M5-14C9-9 14-9 15.4-2Q18-8 16-14Z", hair)
        + _curls("-24 4-16.5 5-25 12-16.5 13-23 20-15 21-19 28", hair, 4.4)
    )


def king_of_spades() -> str:
    beard = "-13 2-15 16-6 20-6 28-6 32-2 36 4 39", "15 3 18 14 14 20 14 27 14 32 9 36 5 39"
    return (
        _far_hair(WHITE)
        + _curls("21 20", WHITE, 4.6, -1)
        + _tress(*beard, WHITE, 11)
        + _bearded()
        + _moustache(WHITE)
        + _side_hair(WHITE)
        + _curls("-24 20-15 22", WHITE, 4.8)
        + _crown(t.jewels(RED, YELLOW, WHITE), BLUE, _FLEURY, 3)
    )


def king_of_hearts() -> str:
    return (
        _far_hair(YELLOW, 15)
        + _curls("21 16", YELLOW, 4.6, -1)
        + _tress("-13 2-14 14-9 20-7 27", "15 3 17 14 15 20 14 26", YELLOW, 11)
        + _curls("-5 27 12.5 26.5 4 29.5", YELLOW, 4.2)
        + _bearded(0.4)
        + line("M0 10Q-2.4 12-2.4 14.6M10.6 10Q12 11 12 13", BLUE, 0.5)
        + _side_hair(YELLOW, 15)
        + _curls("-24 16-15 18", YELLOW, 4.8)
        + _crown(t.jewels(BLUE, YELLOW, WHITE), RED, _FLEURY, 4, 12)
    )


def king_of_diamonds() -> str:
    return (
        _tress("-6 2-8 16-2 22 4 32", "13 12 16 20 13 24 18 30", YELLOW, 9)
        + _curls("7 31 15 31", YELLOW, 4, -1)
        + _profile("Q13 19.6 9 18C3 16-2 12-4 4Z")
        + _tress("14.6 11 8 9.6 5 14 2 20", "15.4 13.2 10 13 8 18 2 20", YELLOW, 2)
        + _back_hair(YELLOW)
        + _curls("-23 19-14.5 21-6 20", YELLOW, 4.5)
        + _crown(t.jewels(BLUE, WHITE, YELLOW), BLACK, _RAYS, 5, 12)
    )


def king_of_clubs() -> str:
    return (
        _far_hair(BLACK)
        + _curls("21 19", BLACK, 4.6, -1)
        + _tress("3 12 5 22 4 30 13 37", "15 3 19 16 13 26 14 37", WHITE, 5)
        + _tress("-13 2-14 18-4 26-4 37", "5 12 5 22 6 30-3 37", WHITE, 7)
        + _bearded(0)
        + _moustache(WHITE, curled=True)
        + _side_hair(BLACK)
        + _curls("-24 20-15 22", BLACK, 4.8)
        + _crown(t.beads(BLUE, WHITE), RED, _CROSSES, 3, 13)
    )


def queen_of_spades() -> str:
    lappet = [t.beads(YELLOW, RED), piping(WHITE)]
    return _hooded(BLACK, BLUE, lappet) + _crown(t.beads(BLACK, WHITE), RED, _RAYS, 4, 12)


def queen_of_hearts() -> str:
    lappet = [t.jewels(BLACK, YELLOW, WHITE), piping(YELLOW)]
    return _hooded(YELLOW, RED, lappet, -0.6) + _crown(t.rope(YELLOW, BLACK), BLUE, _FLEURY, 3)


def queen_of_diamonds() -> str:
    return _flowing(YELLOW) + _crown(t.jewels(RED, WHITE, YELLOW), BLUE, _ARCHES, 5, 11)


def queen_of_clubs() -> str:
    return _ringlets(BLACK) + _crown(t.beads(YELLOW, BLUE), RED, _CROSSES, 4, 11)


def jack_of_spades() -> str:
    return (
        _profile()
        + shape("M14.6 11C10 10 9 14 6 12.6L5 10.6C3 15 9 17 15.2 13Z", YELLOW)
        + _back_hair(YELLOW, 12)
        + _curls("-23 12-15 13-6.5 12-25 20-16.5 21.5-8 20.5", YELLOW, 4.4)
        + _cap(RED, t.jewels(YELLOW, BLUE, BLACK), WHITE)
    )


def jack_of_hearts() -> str:
    return (
        _profile()
        + shape("M14.6 11.2Q10 11 6.4 14.6Q11 13.6 15.2 12.8Z", BLACK)
        + _back_hair(YELLOW)
        + _curls("-21 19-8 20", YELLOW, 6)
        + _cap(RED, t.beads(BLACK, YELLOW), YELLOW)
    )


def jack_of_diamonds() -> str:
    return (
        _far_hair(YELLOW, 10)
        + _curls("21 10 18 18", YELLOW, 4.4, -1)
        + _youth(-0.6)
        + _side_hair(YELLOW, 10)
        + _curls("-24 10-15.5 11-22 18.5-13.5 19.5", YELLOW, 4.4)
        + _cap(BLUE, t.beads(RED, WHITE), YELLOW)
    )


def jack_of_clubs() -> str:
    return (
        _far_hair(YELLOW, 16)
        + _curls("19 17", YELLOW, 5.4, -1)
        + _youth()
        + _side_hair(YELLOW, 16)
        + _curls("-19.5 18", YELLOW, 6.8)
        + _plume(RED)
        + _cap(BLACK, t.teeth(YELLOW, RED), RED)
    )
