"""Puts this copy of the game in the desktop's menu, and takes it out again."""

from freecell.launcher.installing import install, is_installed, remove
from freecell.launcher.program import LauncherError

__all__ = ["LauncherError", "install", "is_installed", "remove"]
