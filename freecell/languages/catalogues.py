"""Loading a `.po` file. It is compiled when first used, and again whenever it has changed."""

import os
import struct
from collections.abc import Iterable
from contextlib import suppress
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING
from zlib import crc32

from freecell.languages.wording import NOUN_CONTEXT

if TYPE_CHECKING:
    from polib import POEntry

_PACKAGE = Path(__file__).parents[1]
FOLDER = (_PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent) / "assets" / "languages"

_UNREADABLE = (OSError, ValueError, LookupError, struct.error)
_LISTS = ("January ", "Jan ", "Monday ", "Mon ")
"""These begin a message that is split at its spaces."""
_LETTERS = "A J Q K"


class CatalogueError(Exception):
    """Its text is in English, as the language is what could not be loaded."""


def load_catalogue(code: str, cache: Path | None) -> GNUTranslations:
    source = FOLDER / f"{code}.po"
    try:
        if cache is None:
            return GNUTranslations(BytesIO(_compile(source)))
        compiled = cache / f"{code}-{crc32(source.read_bytes()):08x}.mo"
        with suppress(*_UNREADABLE), compiled.open("rb") as file:
            return GNUTranslations(file)
        data = _compile(source)
        catalogue = GNUTranslations(BytesIO(data))
    except _UNREADABLE as error:
        raise CatalogueError(f"{source} cannot be used: {error}") from error
    with suppress(OSError):
        _keep(data, compiled, f"{code}-*")
    return catalogue


def _compile(source: Path) -> bytes:
    """An entry whose placeholders are broken is left out, so that it shows in English."""
    import polib

    entries = polib.pofile(str(source), encoding="utf-8")
    forms = noun_forms(entries)
    entries[:] = [entry for entry in entries if not entry_faults(entry, forms)]
    entries.metadata["Content-Type"] = "text/plain; charset=utf-8"
    return entries.to_binary()


def _keep(data: bytes, path: Path, older: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for each in path.parent.glob(older):
        each.unlink()
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    draft.write_bytes(data)
    draft.replace(path)


def noun_forms(entries: Iterable["POEntry"]) -> set[str]:
    nouns = (entry for entry in entries if entry.msgctxt == NOUN_CONTEXT)
    return {form.strip().partition("=")[0] for each in nouns for form in each.msgstr.split("|")[1:]}


def entry_faults(entry: "POEntry", forms: set[str]) -> list[str]:
    """Why a translation cannot be filled in as its English is."""
    english = _fields(entry.msgid) + _fields(entry.msgid_plural)
    names = {name for name, _ in english}
    may_omit = {"count"} if entry.msgid_plural else set()
    faults = []
    for text in entry.msgstr_plural.values() if entry.msgid_plural else [entry.msgstr]:
        try:
            fields = _fields(text)
        except ValueError as error:
            return [str(error)]
        used = {name for name, _ in fields}
        faults += [f"{{{name}}} is not in the English" for name in used - names - may_omit]
        faults += [f"{{{name}}} is missing" for name in names - used - may_omit]
        for name, spec in fields:
            if (spec == "d") != ((name, "d") in english):
                faults.append(f"{{{name}}} must have :d just where the English has")
            elif spec.removesuffix("cap").rstrip(",") not in {"", "d", *forms}:
                faults.append(f"no noun has the form {spec!r}")
        if entry.msgid.startswith(_LISTS) and len(text.split()) != len(entry.msgid.split()):
            faults.append("it must have as many words as the English")
        if entry.msgid == _LETTERS and [len(word) for word in text.split()] != [1] * 4:
            faults.append("it must be four single letters")
    return faults


def _fields(text: str) -> list[tuple[str, str]]:
    parts = list(Formatter().parse(text))
    if any(conversion not in (None, "r") for *_, conversion in parts):
        raise ValueError("only !r may follow a placeholder's name")
    return [(name, spec or "") for _, name, spec, _ in parts if name is not None]
