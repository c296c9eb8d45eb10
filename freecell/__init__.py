"""FreeCell: a desktop game, with its rules, notation and solver usable as a library."""

__version__ = "1.2.0"
