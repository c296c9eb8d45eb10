"""Puts this copy of the game in the desktop's menu, and takes it out again."""

from freecell.launcher.errors import LauncherError
from freecell.launcher.installing import install, is_installed, remove

__all__ = ["LauncherError", "install", "is_installed", "remove"]
