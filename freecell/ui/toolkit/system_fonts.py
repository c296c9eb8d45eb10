"""The system's fonts for Japanese and Chinese, which ours do not have."""

import os
import re
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import pygame
from pygame import Font, Surface
from pygame.typing import ColorLike

_WIDE_RANGES = (("\u2e80", "\u9fff"), ("\uf900", "\ufaff"), ("\uff00", "\uffef"))
WIDE_LETTER = f"[{''.join(map('-'.join, _WIDE_RANGES))}]"
# The best first. These are known by name, so that most systems need no font opened to find one.
_FILES = {
    "ja": (
        *("YuGothM.ttc", "meiryo.ttc", "msgothic.ttc", "ヒラギノ角ゴシック W4.ttc"),
        *("NotoSansCJK-Regular.ttc", "NotoSansCJKjp-Regular.otf", "NotoSansJP-Regular.otf"),
        *("ipaexg.ttf", "ipagp.ttf", "VL-PGothic-Regular.ttf", "TakaoPGothic.ttf"),
    ),
    "zh_CN": (
        *("msyh.ttc", "simhei.ttf", "Hiragino Sans GB.ttc", "STHeiti Light.ttc"),
        *("NotoSansCJKsc-Regular.otf", "NotoSansSC-Regular.otf", "wqy-microhei.ttc"),
        *("wqy-zenhei.ttc", "NotoSansCJK-Regular.ttc"),
    ),
}
# Each has letters that fonts made only for the other language lack.
_SAMPLES = {"ja": "あア語択戻込", "zh_CN": "简语这戏选录"}
_NARROW_SAMPLE = "a1%×–“…←"
_IN_NO_FONT = "\u0378"
# Thousands of letters do not fit in a smaller file.
_LEAST_BYTES = 500_000
_OWN_FOLDERS = ("~/.local/share/fonts", "~/.fonts", "~/Library/Fonts")
_first_choice = "zh_CN"


def has_wide_letters(text: str) -> bool:
    return not text.isascii() and max(text) >= _WIDE_RANGES[0][0] and bool(wide_letters(text))


def wide_letters(text: str) -> str:
    """Not by `WIDE_LETTER`, which takes milliseconds to compile."""
    return "".join(c for c in text if any(low <= c <= high for low, high in _WIDE_RANGES))


def can_show(language: str) -> bool:
    return language not in _FILES or font_for(language) is not None


def prefer(language: str) -> None:
    """The two languages draw many of the same letters differently."""
    global _first_choice
    _first_choice = language if language in _FILES else "zh_CN"


def wide_fonts() -> list[Path]:
    """The best first."""
    return list(dict.fromkeys(filter(None, map(font_for, (_first_choice, *_FILES)))))


def font_for(language: str) -> Path | None:
    return next(filter(None, map(_known().get, _FILES[language])), None) or _any_font(language)


def missing_glyphs(typeface: Font, letters: str) -> list[str]:
    """`metrics` measures the empty box as if it were the letter, so the pictures decide."""

    def picture(letter: str) -> bytes:
        return pygame.image.tobytes(typeface.render(letter, True, "black"), "RGBA")

    box, *shapes = typeface.metrics(_IN_NO_FONT + letters)
    suspects = (letter for letter, shape in zip(letters, shapes, strict=True) if shape == box)
    return [letter for letter in suspects if picture(letter) == picture(_IN_NO_FONT)]


@cache
def has_narrow_letters(path: Path) -> bool:
    """Droid Sans Fallback, for one, has no Latin letters or digits."""
    return _has(path, _NARROW_SAMPLE)


class FontPair(NamedTuple):
    """Serves as one font, with the wide letters from the first and all others from the second."""

    wide: Font
    narrow: Font

    def size(self, text: str) -> tuple[int, int]:
        width = sum(font.size(run)[0] for font, run in self._runs(text))
        return width, self._ascent() - min(font.get_descent() for font in self)

    def render(self, text: str, antialias: bool, colour: ColorLike) -> Surface:
        picture, x = Surface(self.size(text), pygame.SRCALPHA), 0
        for font, run in self._runs(text):
            top = self._ascent() - font.get_ascent()
            x += picture.blit(font.render(run, antialias, colour), (x, top)).width
        return picture

    def _ascent(self) -> int:
        return max(font.get_ascent() for font in self)

    def _runs(self, text: str) -> list[tuple[Font, str]]:
        runs = groupby(text, has_wide_letters)
        return [(self.wide if is_wide else self.narrow, "".join(run)) for is_wide, run in runs]


@cache
def _any_font(language: str) -> Path | None:
    def oddness(path: Path) -> tuple[bool, bool]:
        name = path.name.lower()
        is_styled = re.search("bold|black|heavy|light|thin|italic|mono", name)
        return bool(is_styled), not re.search("sans|goth|hei", name)

    paths = sorted((Path(*each) for each in sorted(_installed())), key=oddness)
    return next((path for path in paths if _has(path, _SAMPLES[language])), None)


def _has(path: Path, letters: str) -> bool:
    pygame.font.init()
    with suppress(OSError, ValueError, pygame.error):
        return path.stat().st_size >= _LEAST_BYTES and not missing_glyphs(Font(path, 16), letters)
    return False


@cache
def _known() -> dict[str, Path]:
    wanted = {name.casefold(): name for names in _FILES.values() for name in names}
    return {
        wanted[folded]: Path(folder, name)
        for folder, name in _installed()
        if (folded := normalize("NFC", name).casefold()) in wanted
    }


def _installed() -> list[tuple[str, str]]:
    """The folder and the name of each font that can be drawn at any size."""
    return [
        (folder, name)
        for root in _font_folders()
        for folder, _, names in os.walk(root)
        for name in names
        if name.lower().endswith((".ttf", ".ttc", ".otf", ".otc"))
    ]


def _font_folders() -> list[str]:
    windows, local = os.environ.get("WINDIR"), os.environ.get("LOCALAPPDATA")
    folders = [f"{windows}/Fonts", f"{local}/Microsoft/Windows/Fonts"] if windows else []
    folders += ["/System/Library/Fonts", "/Library/Fonts", "/usr/share/fonts"]
    return [*folders, "/usr/local/share/fonts", *map(os.path.expanduser, _OWN_FOLDERS)]
