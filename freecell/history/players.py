"""The players of a data folder, and what that folder knows of its own computer.

The first player's history lies in the folder itself, and each other's in `players/`. A name, and
whether its player is deleted, are facts in that history, so they are kept and synced with it.
"""

import json
import os
import re
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from freecell.history import files
from freecell.history.database import Database
from freecell.history.errors import HistoryError, reason
from freecell.history.kinds import PROFILE
from freecell.history.notices import Notices
from freecell.history.records import ID_PATTERN, Profile
from freecell.languages.wording import tr

FIRST = "first"
LONGEST_NAME = 24
DAYS_TO_UNDO = 30
_COMPUTER_VERSION = 1


class Player(NamedTuple):
    id: str
    folder: Path
    profile: Profile
    name: str
    """As it is shown, which no other player's is."""

    @property
    def sync_id(self) -> str:
        return self.profile.sync_id or self.id


class Computer(NamedTuple):
    id: str = ""
    place: str = ""
    """Where the data folder was when it got that id. A copy of it is another computer."""
    last_player: str = FIRST
    sync_folder: str = ""


def profile_of(history: Database) -> Profile:
    return history.get(PROFILE, Profile().id) or Profile()


def shown_name(profile: Profile) -> str:
    return profile.name or tr("Player 1")


class Players:
    def __init__(self, root: Path) -> None:
        self.root = root

    @classmethod
    def around(cls, folder: Path) -> "Players":
        """From any one player's folder."""
        is_other = folder.parent.name == "players" and re.fullmatch(ID_PATTERN, folder.name)
        return cls(folder.parent.parent if is_other else folder)

    def folder_of(self, player_id: str) -> Path:
        return self.root if player_id == FIRST else self.root / "players" / player_id

    def ids(self) -> list[str]:
        """Deleted ones too. An id begins with its moment, so the oldest comes first."""
        names = (each.name for each in files.ending_in(self.root / "players", "") if each.is_dir())
        return [
            FIRST,
            *(name for name in names if re.fullmatch(ID_PATTERN, name) and name != FIRST),
        ]

    def everyone(self) -> list[Player]:
        """Deleted ones too."""
        found: list[Player] = []
        for player_id in self.ids():
            with closing(Database(self.folder_of(player_id))) as history:
                profile = profile_of(history)
            # Two computers may each have given the same name to someone.
            name = shown_name(profile)
            alike = sum(
                is_same_name(shown_name(e.profile), name) and not e.profile.deleted_at
                for e in found
            )
            name += f" ({alike + 1})" * bool(alike and not profile.deleted_at)
            found.append(Player(player_id, history.folder, profile, name))
        return found

    def present(self) -> list[Player]:
        """Never empty, even if two computers have each deleted the other's last player."""
        everyone = self.everyone()
        return [each for each in everyone if not each.profile.deleted_at] or everyone[:1]

    def lately_deleted(self) -> list[Player]:
        since = time.time() - DAYS_TO_UNDO * 86400
        return [each for each in self.everyone() if (each.profile.deleted_at or 0) > since]

    def named(self, name: str | None) -> Player:
        """The first player, with no name. Raises HistoryError for an unknown one."""
        present = self.present()
        for player in present:
            if name is None or is_same_name(player.name, name):
                return player
        names = ", ".join(each.name for each in present)
        raise HistoryError(
            tr(
                "There is no player called “{name}”. The players are: {names}.",
                name=name,
                names=names,
            )
        )

    def add(self, name: str) -> Player:
        """Raises HistoryError."""
        profile, player_id = Profile(name=self._checked(name)), new_id()
        self.write_profile(self.folder_of(player_id), profile)
        return Player(player_id, self.folder_of(player_id), profile, profile.name)

    def rename(self, player: Player, name: str) -> None:
        self.write_profile(player.folder, player.profile._replace(name=self._checked(name, player)))

    def delete(self, player: Player) -> None:
        """Nothing leaves the disk."""
        self.write_profile(player.folder, player.profile._replace(deleted_at=round(time.time(), 3)))

    def bring_back(self, player: Player) -> None:
        self.write_profile(player.folder, player.profile._replace(deleted_at=None))

    def write_profile(self, folder: Path, profile: Profile) -> None:
        with closing(Database(folder)) as history, history.changing():
            history.put(PROFILE, [profile])

    def _checked(self, name: str, own: Player | None = None) -> str:
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise HistoryError(tr("A name needs 1 to {most} characters.", most=LONGEST_NAME))
        if any(is_same_name(e.name, name) and e.id != (own and own.id) for e in self.present()):
            raise HistoryError(tr("There is a player called “{name}” already.", name=name))
        return name

    @property
    def computer(self) -> Computer:
        """Its id is empty until `identified` has been asked for it."""
        path = self.root / "computer.json"
        try:
            stored = json.loads(path.read_bytes())
            known = {name: stored[name] for name in Computer._fields if name in stored}
            if all(isinstance(value, str) for value in known.values()):
                return Computer(**known)
        except OSError:
            return Computer()
        except (ValueError, TypeError):
            pass
        Notices(self.root).put_away(path)
        return Computer()

    def identified(self) -> Computer:
        computer = self.computer
        place = f"{os.path.realpath(self.root)} {(files.identity(self.root) or (0, 0))[1]}"
        if computer.place != place or not re.fullmatch(ID_PATTERN, computer.id):
            computer = computer._replace(id=os.urandom(6).hex(), place=place)
            with suppress(HistoryError):
                self.remember(id=computer.id, place=place)
        return computer

    def remember(self, **changes: Any) -> None:
        """Raises HistoryError."""
        stored = {"version": _COMPUTER_VERSION, **self.computer._replace(**changes)._asdict()}
        path = self.root / "computer.json"
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            with files.replacing(path) as scratch:
                scratch.write_text(json.dumps(stored, indent=2) + "\n", "utf-8")
        except OSError as error:
            words = tr("Cannot write {path}. {reason}", path=path, reason=reason(error))
            raise HistoryError(words) from error


def new_id() -> str:
    return f"{time.time_ns() // 10**6:011x}{os.urandom(4).hex()}"


def is_same_name(name: str, other: str) -> bool:
    return (
        len({" ".join(normalize("NFKC", each).casefold().split()) for each in (name, other)}) == 1
    )
