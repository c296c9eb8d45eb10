"""Faces, looking to the right, with the origin between the eyes."""

from card_art.drawing import CREAM, INK, Palette, discs, flat, group, line, place, shape

_LIPS = "#bf2438"
_PALE_LIPS = "#b85a52"
_MOUTH = "#7c1226"

_JAWS = {
    "broad": "M-16-16H16C17-6 17 3 16 9C14.5 17 9 22 2 22C-7 22-16 16-16 4Z",
    "fine": "M-15-16H15.5C17-6 17 1 15.5 7C14 14 7.5 21 2.5 21C-5 21-15 13-15 3Z",
}


def neck(colours: Palette) -> str:
    return shape("M-6 10V34H6V10Z", colours.shade)


def _eye(lashes: bool, gaze: float) -> str:
    """An eye whose outer corner is on the left."""
    flick = "L-5.6-1.7L-3.9-.9" if lashes else "L-4.3-.2"
    return (
        flat("M-3.8 .2Q0-4 3.6 .5Q0 3.3-3.8 .2Z", "#fff")
        + flat(discs(1.95, (gaze, -0.1)), INK)
        + flat(f"M3.9 .8Q0-3.5-4 .7{flick}Q.2-5.5 3.9 .8Z", INK)
    )


def _eyes(lashes: bool) -> str:
    return place((-5.5, 0), _eye(lashes, 0.5)) + group(
        "translate(9.8 0) scale(-.9 1)", _eye(lashes, -0.4)
    )


def _cheeks(colours: Palette) -> str:
    return flat(discs(3.6, (-7.5, 8)) + discs(2.7, (11.6, 7.6)), colours.blush)


def _nose(colours: Palette, length: float) -> str:
    return flat(f"M3.6-2L6 {length - 1}L2 {length + 0.4}Z", colours.shade) + line(
        f"M4-1.5Q4.4 3 6.3 {length - 1.4}Q5.4 {length + 0.4} 2 {length}", INK, 0.85
    )


def king_face(colours: Palette, brows: str) -> str:
    return (
        shape(_JAWS["broad"], colours.skin)
        + _cheeks(colours)
        + _eyes(lashes=False)
        + line("M-10.5-4.6Q-6-7.4-1.4-5.2M6-5.2Q10-7.4 14-4.8", brows, 2)
        + _nose(colours, 8.6)
    )


def queen_face(colours: Palette) -> str:
    return (
        shape(_JAWS["fine"], colours.skin)
        + _cheeks(colours)
        + _eyes(lashes=True)
        + line("M-10.5-4.8Q-6-8-1.6-5.4M6.2-5.4Q10-8 13.8-5", INK, 0.9)
        + _nose(colours, 8)
        + flat(
            "M-2.2 12.6Q0 12.6 1.6 11.5L3 12.2L4.3 11.5Q5.6 12.6 7.6 12.4"
            "Q6 16.2 2.9 16.2Q-.4 16.2-2.2 12.6Z",
            _LIPS,
        )
        + line("M-1.6 12.9Q3 14.5 7 12.7", _MOUTH, 0.6)
    )


def jack_face(colours: Palette) -> str:
    return (
        shape(_JAWS["broad"], colours.skin)
        + _cheeks(colours)
        + _eyes(lashes=False)
        + line("M-10-5Q-6-7.4-1.6-5.4M6.2-5.8Q10-8.2 13.8-5.6", INK, 1.3)
        + _nose(colours, 8.4)
        + flat("M-3 13Q3 14.6 8.4 12.4Q6.6 17.2 3 17.2Q-1 17.2-3 13Z", _MOUTH)
        + flat("M-2 13.4Q3 14.4 7.5 12.9Q6 15.2 3 15.3Q0 15.3-2 13.4Z", CREAM)
    )


def profile(colours: Palette, brow: str = INK) -> str:
    outline = (
        "M-15-16H13C14.5-10 15.4-6 14.6-2C16 2 18.5 5 19.8 7.6Q19.6 9.6 15.4 10"
        "L16 12.8L14.6 14.3L15.3 16C13.6 17.6 16 22.4 10 22.6C2 23-15 16-15 2Z"
    )
    return (
        shape(outline, colours.skin)
        + flat(discs(4, (4, 9)), colours.blush)
        + place((7, 0), _eye(lashes=False, gaze=1.2))
        + line("M2-5Q7-7.6 12-5.4", brow, 1.5)
        + line("M14.4 14.3Q11.5 14.6 9.6 13", _MOUTH, 1.1)
    )


def moustache(colour: str, curled: bool) -> str:
    if curled:
        path = (
            "M3.5 10.4C0 8-3 11.6-6 11.6Q-8.5 11.6-9.6 9C-10 16-1 16.6 3.5 12.8"
            "C7 16.4 15.4 15.6 15 9Q14 11.6 12 11.6C9.5 11.6 7 8 3.5 10.4Z"
        )
    else:
        path = (
            "M3.5 10C-2 8.4-7 12-9 19.5C-5 16 0 16 3.5 12.8"
            "C6.5 16 11 16 14.4 19.5C13 12 9 8.4 3.5 10Z"
        )
    return flat("M-1 13H8Q7 17.2 3.5 17.2Q0 17.2-1 13Z", _PALE_LIPS) + shape(path, colour)
