"""A short lesson for a first game."""

from freecell.ui.screens.lesson.screen import LessonScreen
from freecell.ui.screens.requests import Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    window.preferences.change(lesson_offered=True)
    return LessonScreen(window.stage, window.view, window.preferences)
