"""The one palette, type scale and spacing that every screen uses."""

from typing import Literal, NamedTuple

from freecell.languages.wording import phrase
from freecell.ui.toolkit.resources import Face

Colour = tuple[int, int, int]
Paint = Colour | tuple[int, int, int, int]
Tone = Literal["text", "muted", "accent", "good", "bad", "info"]

# Lengths in layout units, which the canvas scales to pixels.
GAP = 8
PAD = 16
CONTROL_HEIGHT = 34
RADIUS = 8
BAR_HEIGHT = 42
STATUS_HEIGHT = 42


class TextStyle(NamedTuple):
    face: Face
    size: int

    @property
    def line_height(self) -> float:
        return self.size * 1.4


CAPTION = TextStyle("regular", 13)
TAG = TextStyle("semibold", 13)
BODY = TextStyle("regular", 15)
LABEL = TextStyle("semibold", 15)
HEADING = TextStyle("semibold", 18)
TITLE = TextStyle("bold", 23)
DISPLAY = TextStyle("bold", 34)


class Theme(NamedTuple):
    """Any ink (text, muted, accent, good, bad, info) is legible on bar, panel and raised."""

    name: str
    felt_centre: Colour
    felt_edge: Colour
    bar: Colour
    """Toolbars, and the background of a whole screen."""
    panel: Colour
    """Dialogs and cards of content."""
    raised: Colour
    """Controls that sit on a panel."""
    line: Colour
    muted: Colour
    grain: float = 1.0
    text: Colour = (244, 246, 244)
    accent: Colour = (245, 200, 98)
    on_accent: Colour = (38, 28, 4)
    good: Colour = (118, 222, 160)
    bad: Colour = (255, 156, 143)
    info: Colour = (134, 200, 255)
    slot_alpha: int = 70
    """How strongly empty places are outlined on the felt."""

    def ink(self, tone: Tone) -> Colour:
        colour: Colour = getattr(self, tone)
        return colour


def mix(first: Colour, second: Colour, amount: float) -> Colour:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(first, second, strict=True))
    return red, green, blue


def faded(colour: Colour, alpha: int) -> Paint:
    return (*colour, alpha)


_GREEN = Theme(
    name=phrase("Green"),
    felt_centre=(34, 122, 82),
    felt_edge=(13, 70, 48),
    bar=(13, 31, 25),
    panel=(22, 44, 37),
    raised=(38, 65, 56),
    line=(60, 90, 79),
    muted=(170, 194, 183),
)

THEMES = {
    "green": _GREEN,
    "blue": _GREEN._replace(
        name=phrase("Ocean"),
        felt_centre=(38, 104, 152),
        felt_edge=(15, 50, 88),
        bar=(13, 25, 41),
        panel=(22, 38, 59),
        raised=(38, 58, 84),
        line=(60, 84, 114),
        muted=(172, 190, 212),
    ),
    "wine": _GREEN._replace(
        name=phrase("Wine"),
        felt_centre=(128, 42, 60),
        felt_edge=(66, 17, 32),
        bar=(33, 15, 21),
        panel=(48, 26, 33),
        raised=(72, 43, 52),
        line=(102, 68, 78),
        muted=(210, 182, 188),
    ),
    "dark": _GREEN._replace(
        name=phrase("Dark"),
        felt_centre=(50, 55, 64),
        felt_edge=(22, 24, 29),
        grain=0.7,
        bar=(15, 16, 20),
        panel=(29, 32, 38),
        raised=(47, 51, 60),
        line=(72, 78, 90),
        muted=(178, 184, 196),
    ),
    "contrast": Theme(
        name=phrase("High contrast"),
        felt_centre=(0, 0, 0),
        felt_edge=(0, 0, 0),
        grain=0.0,
        bar=(0, 0, 0),
        panel=(12, 12, 12),
        raised=(44, 44, 44),
        line=(200, 200, 200),
        text=(255, 255, 255),
        muted=(228, 228, 228),
        accent=(255, 226, 0),
        on_accent=(0, 0, 0),
        good=(80, 255, 150),
        bad=(255, 160, 160),
        info=(110, 220, 255),
        slot_alpha=255,
    ),
}
