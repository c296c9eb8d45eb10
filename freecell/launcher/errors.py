"""How adding or removing a launcher fails."""


class LauncherError(Exception):
    """Its text is a sentence for the player."""
