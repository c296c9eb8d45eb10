"""Where the art, sounds and fonts are, in a checkout and in an installed package."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import pygame

from freecell.ui.toolkit.system_fonts import (
    FontPair,
    has_narrow_letters,
    has_wide_letters,
    missing_glyphs,
    wide_fonts,
    wide_letters,
)

_PACKAGE = Path(__file__).parents[2]
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"

Face = Literal["regular", "semibold", "bold", "serif-bold"]

_FONT_FILES: dict[Face, tuple[str, str]] = {
    "regular": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "semibold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "serif-bold": ("font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
}


@cache
def font_path(face: Face) -> Path:
    package, name = _FONT_FILES[face]
    # Importing a font package would list its whole folder, so only locate it.
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"the font package {package} is not installed")
    return Path(spec.origin).parent / "files" / name


def font(face: Face, pixels: int) -> pygame.Font:
    return open_font(font_path(face), pixels)


def font_for(text: str, face: Face, pixels: int) -> pygame.Font | FontPair:
    """Ours, unless the text needs one of the system's."""
    paths = wide_fonts() if has_wide_letters(text) else []
    for path in paths:
        # Such letters fill their square, and look larger than ours of the same size.
        wide = open_font(path, round(pixels * 0.94))
        if path == paths[-1] or not missing_glyphs(wide, wide_letters(text)):
            return wide if has_narrow_letters(path) else FontPair(wide, font(face, pixels))
    return font(face, pixels)


@lru_cache(maxsize=48)
def open_font(path: Path, pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(path, max(1, pixels))
