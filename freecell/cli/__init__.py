"""The `freecell` command."""

from freecell.cli.main import main

__all__ = ["main"]
