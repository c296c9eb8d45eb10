"""What the player must be told once, and the folder for files that cannot be used."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path
from zlib import crc32

from freecell.history import files
from freecell.languages.wording import tr, trn

DAMAGED = "damaged-*"


class Notices:
    """Each is a file until it is taken, so one found while quitting is told at the next start."""

    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self._folder = data_folder / "notices"
        self._untold: dict[str, Path | None] = {}
        self._passed_over: set[Path] = set()

    def post(self, text: str, *, lasting: bool = True) -> None:
        path = None
        if lasting:
            data = text.encode(errors="replace")
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                with files.replacing(self._path_of(data), durable=False) as scratch:
                    scratch.write_bytes(data)
                path = self._path_of(data)
                text = data.decode()
        self._untold[text] = path

    def collect(self) -> None:
        """Pick up what earlier runs, and other stores on this folder, have left untold."""
        with suppress(OSError):
            for path in sorted(files.ending_in(self._folder, ".txt"), key=os.path.getmtime):
                if self._path_of(data := path.read_bytes()) == path and data:
                    self._untold[data.decode()] = path
                else:
                    path.unlink()

    def take(self) -> list[str]:
        taken = []
        for text in list(self._untold):
            # Whoever deletes the file tells it.
            with suppress(OSError):
                if path := self._untold.pop(text):
                    path.unlink()
                taken.append(text)
        return taken

    def post_recovered(self, games: int) -> None:
        if games > 0:
            self.post(
                trn(
                    "Your history lacked {count} game. It has been put back from another copy.",
                    "Your history lacked {count} games. They have been put back from another copy.",
                    games,
                )
            )

    @property
    def damaged_folder(self) -> Path:
        return self._data_folder / f"damaged-{date.today()}"

    def put_away(self, path: Path) -> None:
        """Move a file that cannot be used out of the way, and name it."""
        try:
            self.damaged_folder.mkdir(exist_ok=True)
            kept = path.rename(files.unused(self.damaged_folder / path.name))
        except OSError:
            if os.path.lexists(path) and path not in self._passed_over:
                self._passed_over.add(path)
                self.post(tr("The file {path} cannot be used.", path=path), lasting=False)
            return
        self.post_put_away(path, kept)

    def post_put_away(self, path: Path, kept: Path) -> None:
        self.post(
            tr(
                "The file {name} could not be used, and has been moved to {folder}.",
                name=path.name,
                folder=kept.parent,
            )
        )

    def put_away_game(self, text: str) -> None:
        """Keep the text of an unfinished game that cannot be resumed, and say so once."""
        data = text.encode(errors="replace")
        name = f"unfinished-{crc32(data):08x}.txt"
        if any(self._data_folder.glob(f"{DAMAGED}/{name}")):
            return
        with suppress(OSError):
            self.damaged_folder.mkdir(exist_ok=True)
            (self.damaged_folder / name).write_bytes(data)
        self.post(
            tr(
                "Your unfinished game could not be resumed, and does not count. "
                "What is left of it is in {folder}.",
                folder=self.damaged_folder,
            )
        )

    def _path_of(self, data: bytes) -> Path:
        return self._folder / f"{crc32(data):08x}.txt"
