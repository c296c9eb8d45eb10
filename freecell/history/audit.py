"""Makes the database and the journal whole, each from the other, and keeps the journal tidy."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from freecell.history import errors, files, folders, journal, repair, schema, tables
from freecell.history.facts import Fact, GarbledError, NewerError, is_sound
from freecell.history.kinds import checked_fact
from freecell.history.notices import Notices

# Files that hold less than this of what still counts are joined, once there are a few.
_SMALL_BYTES, _MOST_SMALL_FILES = 500_000, 8


class _JournalFile:
    """One file, beside the lines that the database has."""

    def __init__(self, folder: Path, path: Path, in_database: set[int]) -> None:
        self.path, self.is_closed = path, journal.is_closed(folder, path)
        self.lines: set[int] = set()
        self.others: list[Fact] = []
        self.size = useful = 0
        self.is_garbled = has_newer = False
        with path.open("rb") as file:
            for text in file:
                self.size += len(text)
                if hash(line := text.rstrip(b"\r\n")) in in_database:
                    self.lines.add(hash(line))
                    useful += len(text)
                    continue
                try:
                    self.others.append(checked_fact(line))
                except NewerError:
                    has_newer = True
                except GarbledError:
                    # A last line that stops short is only a write that a kill cut off.
                    self.is_garbled |= text.endswith(b"\n")
        is_small = self.is_garbled or useful < _SMALL_BYTES
        self.may_go = self.is_closed and is_small and not has_newer


def audit(connection: Connection, folder: Path, notices: Notices) -> bool:
    """Returns whether it wrote. Raises FAILURES; any damage is the database's."""
    schema.version(connection)
    schema.check_pages(connection)
    with files.exclusively(folder, repair.LOCK):
        _take_in_strays(connection, folder, notices)
        in_database = set(map(hash, _lines(connection)))
        found = []
        for path in journal.paths(folder):
            try:
                found.append(_JournalFile(folder, path, in_database))
            except IsADirectoryError:
                notices.put_away(path)
        sizes = tables.local_files(connection)
        unread = [
            each for each in found if each.is_closed and sizes.get(each.path.name) != each.size
        ]
        small = [each for each in found if each.may_go]
        is_untidy = len(small) > _MOST_SMALL_FILES or any(each.is_garbled for each in small)
        is_whole = in_database <= set().union(*(each.lines for each in found))
        if not (unread or is_untidy or any(each.others for each in found)) and is_whole:
            return False
        with schema.write_lock(folder), schema.transaction(connection):
            for each in found:
                _take_in(connection, each, notices)
            for each in unread:
                tables.note_local_file(connection, each.path.name, each.size)
        if is_untidy or not is_whole:
            _rewrite(connection, folder, found, notices)
    return True


def _lines(connection: Connection) -> Iterator[bytes]:
    for (line,) in connection.execute("SELECT line FROM facts"):
        if not (isinstance(line, bytes) and is_sound(line)):
            raise errors.DamagedError("a fact is garbled")
        yield line


def _take_in(connection: Connection, file: _JournalFile, notices: Notices) -> None:
    """Mostly these are old saves, which change nothing."""
    has_games = any(fact.kind == "games" for fact in file.others)
    tells = has_games and not file.path.name.startswith(journal.WAITING)
    before = tables.size(connection) if tells else 0
    tables.take_in(connection, file.others)
    if tells:
        notices.post_recovered(tables.size(connection) - before)


def _rewrite(
    connection: Connection, folder: Path, found: list[_JournalFile], notices: Notices
) -> None:
    """One new file takes the place of the small and garbled ones, with all that the rest lack."""
    kept = set().union(*(each.lines for each in found if not each.may_go))
    path = folder / journal.FOLDER / journal.new_name()
    path.parent.mkdir(exist_ok=True)
    size = journal.write_whole(path, (x for x in _lines(connection) if hash(x) not in kept))
    for each in found:
        if each.may_go and each.is_garbled:
            notices.put_away(each.path)
        elif each.may_go:
            files.remove(each.path)
    for leftover in files.ending_in(path.parent, ".part"):
        files.remove(leftover)
    with schema.write_lock(folder), schema.transaction(connection):
        tables.note_local_file(connection, path.name, size)
        names = {each.name for each in journal.paths(folder)}
        gone = [
            (n,)
            for n in tables.local_files(connection)
            if n.endswith(journal.SUFFIX) and n not in names
        ]
        connection.executemany("DELETE FROM local_files WHERE name = ?", gone)


def _take_in_strays(connection: Connection, folder: Path, notices: Notices) -> None:
    """Copies of the history that a sync tool or Windows has left, each once as it now is."""
    known = tables.local_files(connection)
    strays: dict[Path, Path | None] = dict.fromkeys(folder.glob("history?*.sqlite"))
    strays |= {path: path.parent for path in folders.stranded_histories(folder)}
    for path, own_folder in strays.items():
        name, stamp = ascii(str(path) if own_folder else path.name), path.stat().st_mtime_ns
        if known.get(name) == stamp:
            continue
        # One that cannot be read now, as from a later version, is tried at the next start.
        with suppress(*errors.FAILURES), schema.write_lock(folder), schema.transaction(connection):
            before = tables.size(connection)
            repair.take_in_files(connection, [path], own_folder, notices)
            tables.note_local_file(connection, name, stamp)
            notices.post_recovered(tables.size(connection) - before)
