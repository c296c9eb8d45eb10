"""A picture of the player's own, in place of the felt."""

import io
import re
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Surface

from freecell.languages.wording import tr

SUFFIXES = (".png", ".jpg", ".jpeg")
_LARGEST_FILE, _MOST_PIXELS, _KEPT_SIDE = 40 * 10**6, 64 * 10**6, 2560
# Darkened, so that the cards and the empty places stand out from any picture.
_SHADE = (150, 150, 150)
_PNG_SIZE = rb"\x89PNG.{8}IHDR(.{4})(.{4})"
_JPEG_SIZE = rb"\xff[\xc0-\xc2]\0[\x0b\x11\x14]\x08(..)(..)"
# A camera stores the picture as it was held, with a note of the turn that it needs.
_ORIENTATION = rb"\x01\x12\0\x03\0\0\0\x01\0(.)|\x12\x01\x03\0\x01\0\0\0(.)"
_TURNS = {b"\x03": 180, b"\x06": -90, b"\x08": 90}


def read_picture(path: Path) -> Surface:
    """Upright, and no larger than is worth keeping. Raises OSError or ValueError."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    is_jpeg = data.startswith(b"\xff\xd8")
    sizes = re.findall(_JPEG_SIZE if is_jpeg else b"^" + _PNG_SIZE, data, re.DOTALL)
    pixels = max((int.from_bytes(a) * int.from_bytes(b) for a, b in sizes[:2]), default=0)
    if len(data) > _LARGEST_FILE or pixels > _MOST_PIXELS:
        raise ValueError(tr("A picture may have up to 40 MB and 64 megapixels."))
    try:
        picture = pygame.image.load(io.BytesIO(data if pixels else b""))
    except pygame.error:
        raise ValueError(tr("This is not a PNG or JPEG picture, or it is damaged.")) from None
    whole = Surface(picture.size, depth=32)
    whole.blit(picture, (0, 0))
    share = min(1, _KEPT_SIDE / max(whole.size))
    whole = pygame.transform.smoothscale(whole, [max(1, side * share) for side in whole.size])
    note = re.search(_ORIENTATION, data[:4096], re.DOTALL) if is_jpeg else None
    return pygame.transform.rotate(whole, _TURNS.get(note[1] or note[2], 0) if note else 0)


_kept_picture = lru_cache(maxsize=1)(read_picture)


def render_picture(path: Path, size: tuple[int, int]) -> Surface | None:
    """Its middle fills the size. None if it can no longer be read."""
    try:
        picture = _kept_picture(path)
    except (OSError, ValueError):
        return None
    part = pygame.Rect((0, 0), size).fit(picture.get_rect())
    part.size = max(1, part.w), max(1, part.h)
    table = pygame.transform.smoothscale(picture.subsurface(part), size)
    table.fill(_SHADE, special_flags=pygame.BLEND_RGB_MULT)
    return table
