"""Quiet card sounds."""

import pygame

from freecell.ui.resources import ASSETS

SAMPLE_RATE = 44100


class Sounds:
    def __init__(self) -> None:
        self.volume = 0.6
        self._failed = False

    def play(self, name: str) -> None:
        if self.volume <= 0 or self._failed:
            return
        try:
            pygame.mixer.init(SAMPLE_RATE)
        except pygame.error:
            self._failed = True
            return
        sound = pygame.mixer.Sound(ASSETS / "sounds" / f"{name}.wav")
        sound.set_volume(self.volume)
        sound.play()

    def poll(self) -> None:
        if pygame.mixer.get_init() and not pygame.mixer.get_busy():
            self.close()

    def close(self) -> None:
        pygame.mixer.quit()
