"""The error for text that cannot be understood."""


class NotationError(ValueError):
    """Unreadable text. The message is one line that names the cause and the place."""
