"""The little grammar that messages need."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "game"), counted(1200, "loss", "losses")
    ('1 game', '1,200 losses')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
