"""How the history can fail, and how to say so."""

import errno
import sqlite3

from freecell.languages.wording import tr

DATABASE_FAILURES = (sqlite3.Error, UnicodeDecodeError)
FAILURES = (*DATABASE_FAILURES, OSError)
"""What a full, read-only, busy or damaged history can raise."""


class HistoryError(Exception):
    """Nothing was changed. The message is whole sentences that name the cause and the place."""


class DamagedError(sqlite3.DatabaseError):
    """The file is not a sound history."""


class NewerVersionError(sqlite3.DatabaseError):
    """The file was written by a later version of the game."""


def on_line(line: int, problem: object) -> HistoryError:
    """`problem` is a sentence."""
    return HistoryError(
        tr("There is a problem on line {line:d}. {problem}", line=line, problem=problem)
    )


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    garbled = isinstance(error, UnicodeDecodeError) or str(error) == "unsupported file format"
    broken = _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return garbled or broken or isinstance(error, DamagedError)


def is_mistake(error: Exception) -> bool:
    """The statement was refused, which says nothing about the file or the disk."""
    codes = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
    is_refused = _code(error) in codes or isinstance(error, sqlite3.ProgrammingError)
    return is_refused and not is_damage(error)


def is_busy(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
    return _code(error) in codes or isinstance(error, TimeoutError)


def reason(error: Exception) -> str:
    """Why a read or a write failed, as a sentence for the player."""
    if isinstance(error, NewerVersionError):
        return tr("The history is from a newer version of FreeCell.")
    if is_damage(error):
        return tr("The history file is damaged.")
    if is_busy(error):
        return tr("Another program is using the history.")
    if isinstance(error, OSError):
        known = {
            errno.ENOSPC: tr("The disk is full."),
            errno.EROFS: tr("The disk is read-only."),
            errno.EACCES: tr("Permission is denied."),
            errno.ENOENT: tr("There is no such file or folder."),
            errno.EISDIR: tr("It is a folder."),
        }.get(error.errno or 0)
    else:
        known = {
            sqlite3.SQLITE_FULL: tr("The disk is full."),
            sqlite3.SQLITE_IOERR: tr("The disk is full or failing."),
            sqlite3.SQLITE_READONLY: tr("The data folder is read-only."),
            sqlite3.SQLITE_CANTOPEN: tr("The data folder cannot be written to."),
        }.get(_code(error))
    words = getattr(error, "strerror", None) or str(error)
    return known or tr("The system reports “{error}”.", error=words)
