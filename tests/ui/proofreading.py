"""Watches every screen's words: whether they fit, and whether they went through translation."""

import re
from contextlib import contextmanager
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from pygame import FRect

from freecell.ui.toolkit import canvas as canvas_module
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.lettering import fit, text_width
from freecell.ui.toolkit.system_fonts import has_wide_letters
from freecell.ui.toolkit.theme import BODY

_PATH = re.compile(r"\S*[/\\]\S+[/\\]\S*")
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áбçďéфġĥíĵķĺмńóрĝŕšťúвŵхýžÁБÇĎÉФĠĤÍĴĶĹМŃÓРĜŔŠŤÚВŴХÝŽ",
)


class Pseudo:
    """A language in which no letter is ASCII, so any word that is has not been translated."""

    def gettext(self, message):
        pieces = re.split(r"(\{[^}]*\})", message)
        return "".join(p if p.startswith("{") else p.translate(_ACCENTED) for p in pieces)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


class Written(NamedTuple):
    text: str
    ink: FRect
    """The part that shows, in layout units."""
    is_cut: bool
    surface: object


@contextmanager
def _watching(form, written, broken):
    draw, wrap = Canvas.text, canvas_module.wrap

    def text(canvas, text, rect, style=BODY, colour=None, align="left"):
        width = draw(canvas, text, rect, style, colour, align)
        clip = FRect([side / canvas.scale for side in canvas.surface.get_clip()])
        is_layer = canvas.rect.size != (640, 480)
        if text and clip and (canvas.form is form or is_layer):
            size, room = canvas.px(style.size), canvas.pixels(rect).width
            is_long = text_width(text, style.face, size) > room + 1
            is_cut = is_long and fit(text, style.face, size, room)[0] != text
            left = rect.x + {"left": 0, "centre": 0.5, "right": 1}[align] * (rect.w - width)
            ink = FRect(left, rect.centery - style.size * 0.36, width, style.size * 0.72)
            is_cut = is_cut or ink.left < clip.left - 1 or ink.right > clip.right + 1
            if canvas.form.clip is None:  # Only what scrolls may run off the top or the foot.
                is_cut = is_cut or ink.top < -1 or ink.bottom > clip.bottom + 1
            written.append(Written(text, ink.clip(clip), is_cut, is_layer and canvas.surface))
        return width

    def wrapped(text, *how):
        lines = wrap(text, *how)
        is_split = len(" ".join(lines).split()) != len(text.split())
        if is_split and not (_PATH.search(text) or has_wide_letters(text)):
            broken.append((text, lines))
        return lines

    with patch.object(Canvas, "text", text), patch.object(canvas_module, "wrap", wrapped):
        yield


def read_screen(driver):
    """What the top screen writes in one frame, and the texts in which it splits a word."""
    written, broken = [], []
    driver.top.form.pointer = None
    with _watching(driver.top.form, written, broken):
        driver.app.feedback.redraw()
        driver.app.frames.paint()
    # A notice tries several layouts, and draws only one.
    drawn = {each.text for each in written}
    return written, [text for text, lines in broken if drawn >= set(lines)]


def misfits(driver):
    written, broken = read_screen(driver)
    faults = [f"splits a word: {text!r}" for text in broken]
    faults += [f"is cut: {w.text!r}" for w in written if w.is_cut and not _PATH.search(w.text)]
    for one, other in combinations(written, 2):
        if one.surface is other.surface and one.ink.inflate(-1, 0).colliderect(other.ink):
            faults.append(f"overlap: {one.text!r} and {other.text!r}")
    form = driver.top.form
    pressed = [(c.key, reach) for c, reach in form.reaches if c.activate or c.key == "track"]
    for key, reach in pressed:
        if reach and not FRect(-1, -1, 642, 482).contains(reach):
            faults.append(f"off the window: {key}")
        for each in written:
            if not each.surface and _straddles(each.ink, reach):
                faults.append(f"{each.text!r} crosses the edge of {key}")
    for (key, one), (other_key, other) in combinations(pressed, 2):
        is_on_track = "track" in (key, other_key) or key.startswith("mark.")
        if not is_on_track and _straddles(one, other) and _straddles(other, one):
            faults.append(f"overlap: {key} and {other_key}")
    return list(dict.fromkeys(faults))


def _straddles(rect, other):
    return rect.inflate(-2, -2).colliderect(other) and not other.inflate(3, 3).contains(rect)


def english_words(driver, spoken=()):
    """Under the pseudo-language."""
    texts = [each.text for each in read_screen(driver)[0]]
    controls = driver.top.form.controls
    texts += [*spoken, *(c.spoken for c in controls), *(c.tooltip for c in controls)]
    return {word for text in texts for word in re.findall("[A-Za-z]{3,}", _PATH.sub("", text))}
