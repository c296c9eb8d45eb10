"""Data folders that stand for computers, used through the commands as a player would."""

import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

from freecell.cli import main


class Computer:
    def __init__(self, root, name):
        self.root, self.folder = root, root / name

    def run(self, *words, status=0):
        with (
            patch.dict(os.environ, FREECELL_DATA_DIR=str(self.folder)),
            redirect_stdout(io.StringIO()) as said,
            redirect_stderr(said),
        ):
            assert main(list(map(str, words))) == status, said.getvalue()
        return said.getvalue()

    def stats(self, *flags):
        return json.loads(self.run("stats", "--json", *flags).splitlines()[-1])

    def tally(self, *flags):
        stats = self.stats(*flags)
        return stats["won"], stats["played"]

    def bring(self, name, text, *flags):
        path = self.root / f"{self.folder.name} files" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return self.run("import", path, *flags)

    def export(self, *flags):
        return self.run("export", *flags)

    def players(self):
        found = map(json.loads, self.run("players", "--json").splitlines())
        return {each["name"]: each["games"] for each in found}


def by_export(one, other):
    for source, target in ((one, other), (other, one)):
        target.bring("export.csv", source.export())


def by_sync(one, other):
    (folder := one.root / "carried").mkdir(exist_ok=True)
    for each in (one, other, one):
        each.run("sync", folder)
