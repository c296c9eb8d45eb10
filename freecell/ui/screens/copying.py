"""Putting text on the clipboard."""

import pygame

from freecell.languages.wording import tr


def copy_text(text: str) -> str | None:
    """Returns what went wrong, if anything."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        return tr("The clipboard is not available: {reason}", reason=error)
    return None
