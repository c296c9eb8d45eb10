"""Makes the history file from all the others: the first time, after damage, and to upgrade.

The new file is built aside, so a start after a kill or a full disk just goes on.
"""

import os
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from sqlite3 import Connection

from freecell.history import errors, files, journal, merging, old_formats, schema, tables
from freecell.history.errors import FAILURES
from freecell.history.facts import VERSION
from freecell.history.kinds import EXPORTED, REMOVALS, Copies
from freecell.history.notices import DAMAGED, Notices
from freecell.history.salvage import salvaged
from freecell.languages.wording import tr, trn

LOCK = "repair"


def rebuild(folder: Path, notices: Notices, damaged: tuple[int, int] | None) -> None:
    """Replace a missing or older file, or the one that `damaged` identifies. Raises FAILURES."""
    path = folder / schema.FILE_NAME
    new = path.with_name(f"{path.name}.new")
    with files.exclusively(folder, LOCK, patience=120):
        # Another window may have done it while this one waited.
        is_damaged = damaged is not None and damaged == files.identity(path)
        if not new.exists():
            if path.exists() and not is_damaged and not _close_older_file(path):
                return
            _build(folder, new, notices, is_damaged=is_damaged)
        if path.exists() or any(os.path.exists(f"{path}{each}") for each in schema.COMPANIONS):
            _move_away(path, _place_for(path, notices, is_damaged=is_damaged))
        new.replace(path)


def _close_older_file(path: Path) -> bool:
    """False if the file is of this version."""
    with closing(schema.connect(path, timeout=1)) as old:
        if schema.version(old) == VERSION:
            return False
        # Takes in the log, and fails while an older window still has the file open.
        old.execute("PRAGMA journal_mode = DELETE")
        schema.check_pages(old)
    return True


def _place_for(path: Path, notices: Notices, *, is_damaged: bool) -> Path:
    """A sound file of an older version is kept as a backup."""
    with suppress(*FAILURES), schema.opened_to_read(path) as old:
        if not is_damaged and schema.version(old) < VERSION:
            schema.check_pages(old)
            return files.unused(path.parent / "backups" / f"upgrade-{date.today()}.sqlite")
    return files.unused(notices.damaged_folder / path.name)


def _move_away(path: Path, place: Path) -> None:
    """Windows refuses while another window has the file open."""
    place.parent.mkdir(exist_ok=True)
    # A log that stayed would be played into the new file.
    for suffix in (*schema.COMPANIONS, ""):
        if os.path.exists(f"{path}{suffix}"):
            os.replace(f"{path}{suffix}", f"{place}{suffix}")


def _build(folder: Path, path: Path, notices: Notices, *, is_damaged: bool) -> None:
    for leftover in folder.glob(f"{path.name}.*.part*"):
        files.remove(leftover)
    is_missing = not (folder / schema.FILE_NAME).exists()
    with files.replacing(path) as scratch, closing(schema.connect(scratch, "mode=rwc")) as new:
        new.executescript(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -32000"
        )
        with schema.transaction(schema.create(new)):
            copied, lacked = _gather(new, folder, notices)
            # What only the old files had must be in two places before they are left behind.
            if tables.revision(new) > copied:
                copy = folder / journal.FOLDER / journal.new_name()
                copy.parent.mkdir(exist_ok=True)
                lines = new.execute("SELECT line FROM facts WHERE key > ?", (copied,))
                size = journal.write_whole(copy, (line for (line,) in lines))
                tables.note_local_file(new, copy.name, size)
        games = tables.size(new)
        new.execute("PRAGMA journal_mode = WAL")
        # Before the rename: a kill between the two only leads to the same words again.
        if is_damaged:
            notices.post(_on_damage(games, notices.damaged_folder))
        elif not is_missing:
            notices.post_recovered(lacked)
        elif games:
            missing = trn(
                "Your history file was missing. It has been restored, with {count} game.",
                "Your history file was missing. It has been restored, with {count} games.",
                games,
            )
            notices.post(missing)


def _on_damage(games: int, kept_in: Path) -> str:
    outcome = trn(
        "Your history file was damaged. It has been restored, with {count} game.",
        "Your history file was damaged. It has been restored, with {count} games.",
        games,
    )
    return " ".join([outcome, tr("The damaged file is kept in {folder}.", folder=kept_in)])


def _gather(new: Connection, folder: Path, notices: Notices | None) -> tuple[int, int]:
    """Returns the revision after the journal, and the games that only older copies had."""
    for path in journal.paths(folder):
        with suppress(OSError):
            if journal.is_closed(folder, path):
                tables.note_local_file(new, path.name, path.stat().st_size)
        tables.take_in(new, journal.read(path))
    copied = tables.revision(new)
    own = [folder / schema.FILE_NAME, folder / "repairing" / schema.FILE_NAME]
    backups = sorted(files.ending_in(folder / "backups", ".sqlite"), reverse=True)
    paths = [*own, *backups, *sorted(folder.glob(f"{DAMAGED}/*.sqlite"))]
    return copied, take_in_files(new, filter(os.path.isfile, paths), folder, notices)


def take_in_files(
    connection: Connection, paths: Iterable[Path], folder: Path | None, notices: Notices | None
) -> int:
    """History files of any version, the latest first, and the loose games of an older `folder`.

    Returns how many games the first of the older files lacked.
    """
    old = old_formats.OldHistory()
    for at, path in enumerate(paths):
        try:
            with salvaged(path) as source:
                if source.has_facts:
                    tables.take_in(connection, source.facts())
                    continue
                old.add(source, is_reset="-reset-" in path.name)
                # Never from a backup: its games may have ended since, and must not come back.
                if path.parent.name != "backups":
                    old.add_unfinished(source)
        except FAILURES as error:
            # A backup that cannot be opened stays where it is. The history must not be left out.
            if at == 0 and path.name.startswith("history") and not errors.is_damage(error):
                raise
    merging.merge(connection, old.copies(), keeps_removed=True)
    if folder:
        merging.merge(connection, old_formats.loose_games(folder, connection, notices)[0])
    if notices:
        for text in old.unreadable_games:
            notices.put_away_game(text)
    return old.lacked


def take_in_loose_games(connection: Connection, folder: Path, notices: Notices) -> None:
    """Those that an older version has saved while it could not use the history."""
    with schema.write_lock(folder, patience=0.1), schema.transaction(connection):
        copies, paths = old_formats.loose_games(folder, connection, notices)
        merging.merge(connection, copies)
    (folder / "backups").mkdir(exist_ok=True)
    for path in paths:
        path.replace(files.unused(folder / "backups" / path.name))


def copies_in(path: Path) -> Copies | None:
    """The rows of a history file of any version; None unless it is whole. Raises FAILURES."""
    with salvaged(path) as source:
        if source.is_sound():
            kinds = (*EXPORTED, REMOVALS)
            with closing(schema.in_memory()) as memory:
                # Its tables are made again, so that only checked facts are believed.
                tables.take_in(memory, source.facts())
                return {kind: list(merging.copies_of(memory, kind)) for kind in kinds}
        if source.has_facts or not source.is_whole:
            return None
        (old := old_formats.OldHistory()).add(source)
        old.add_unfinished(source)
        return old.copies() if source.is_whole else None


def stand_in(folder: Path, sound: Connection | None) -> Connection:
    """The history in memory, to be read for as long as its file cannot be written."""
    memory = schema.in_memory()
    if sound:
        sound.backup(memory)
        return memory
    with suppress(*FAILURES), salvaged(folder / schema.FILE_NAME) as source:
        if source.is_sound():
            source.connection.backup(memory)
            for path, start in journal.unread(folder, tables.local_files(memory)):
                tables.take_in(memory, journal.read(path, start))
            return memory
    with suppress(*FAILURES):
        _gather(memory, folder, None)
    return memory
