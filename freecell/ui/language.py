"""Puts the window into the language that the settings or the system ask for."""

import pygame

from freecell.history import folders
from freecell.languages.catalogues import CatalogueError, load_catalogue
from freecell.languages.choosing import ENGLISH, LANGUAGES, SYSTEM, system_language
from freecell.languages.wording import use_catalogue
from freecell.ui.toolkit import lettering, system_fonts


class _Showable:
    """Fonts are looked for only when a language that needs one is asked about."""

    def __contains__(self, code: object) -> bool:
        return code in LANGUAGES and system_fonts.can_show(str(code))


SHOWABLE = _Showable()


def resolve(setting: str) -> str:
    return setting if setting in SHOWABLE else system_language(SHOWABLE, _preferred_locales)


class Language:
    def __init__(self, setting: str) -> None:
        self._setting: str | None = None
        self.fault = ""
        """Why the window has had to stay in English."""
        self.follow(setting)

    def follow(self, setting: str) -> bool:
        """Returns whether the setting has changed."""
        if setting == self._setting:
            return False
        self._setting, self.fault, catalogue = setting, "", None
        code = resolve(setting)
        if setting not in (code, SYSTEM):
            self.fault = "This system has no font for the language that was chosen"
        try:
            if code != ENGLISH:
                catalogue = load_catalogue(code, folders.cache_folder())
        except CatalogueError as error:
            self.fault = str(error)
        use_catalogue(catalogue)
        system_fonts.prefer(code)
        lettering.forget_fonts()
        return True


def _preferred_locales() -> list[str]:
    locales = pygame.system.get_pref_locales()
    return [f"{each['language']}_{each['country'] or ''}" for each in locales]
