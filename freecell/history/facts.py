"""A fact, and the checksummed line that it is kept, copied and synced as."""

import json
from typing import Any, NamedTuple
from zlib import crc32

VERSION = 3
"""Of the lines and of the database. An older program leaves a later one's alone."""

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class GarbledError(ValueError):
    """The line fails its checksum."""


class NewerError(ValueError):
    """The line is sound, but only a later version can use it."""


class Fact(NamedTuple):
    """It never changes. Its subject and its checksum are its id."""

    kind: str
    subject: str
    clock: float
    """Later than that of each fact about the subject that its writer knew, whatever the date."""
    via: str
    """The import that brought it, if any. It counts only while that import stands."""
    values: dict[str, Any]
    line: bytes

    @classmethod
    def of(
        cls, kind: str, subject: str, values: dict[str, Any], clock: float = 0.0, via: str = ""
    ) -> "Fact":
        line = sealed([VERSION, kind, subject, clock + 0.0, via, values])
        return cls(kind, subject, clock, via, values, line)

    @classmethod
    def read(cls, line: bytes) -> "Fact":
        """Raises GarbledError or NewerError."""
        match unsealed(line):
            case [int(version), str(kind), str(subject), float(clock), str(via), dict(values)]:
                if version <= VERSION:
                    return cls(kind, subject, clock, via, values, line)
        raise NewerError

    @property
    def checksum(self) -> int:
        return int(self.line[:8], 16)


def sealed(value: object) -> bytes:
    """
    >>> sealed([3, "games"])
    b'68766112 [3,"games"]'
    """
    text = _encode(value).encode()
    return b"%08x %s" % (crc32(text), text)


def is_sound(line: bytes) -> bool:
    return line[:9] == b"%08x " % crc32(line[9:])


def unsealed(line: bytes) -> Any:
    """Raises GarbledError."""
    try:
        if is_sound(line):
            return json.loads(line[9:].decode())
    except (ValueError, RecursionError):
        pass
    raise GarbledError
