"""Files as text, within their size limits, and the saved games that we cannot read."""

import os
import re
from typing import BinaryIO, NamedTuple

from freecell.languages.wording import phrase, tr
from freecell.notation.text import NotationError

HEAD_SIZE = 1024
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    # What Windows saves in, for western languages, Polish, Russian, Japanese and Chinese.
    *("cp1252", "cp1250", "cp1251", "cp932", "gbk"),
]
# Compiled on first use, since this module is loaded as the window opens.
_KPATIENCE = r"<(?:kpat-game|dealer)\s|<!DOCTYPE kpat>"
_KPATIENCE_FREECELL = r'game-type="freecell"(?! game-type-options)|<dealer id="30?"'
_KPATIENCE_DEAL = r'number="(\d{1,10})"'
# A pickle whose first value is the program's name.
_PYSOL = r"(?s)(?:\x80.(?:\x95.{8})?)?(?:X.\0\0\0|[U\x8c].|S'|V)PySol(?:FC)?[q\x94'\n]"


class SizeLimit(NamedTuple):
    most: int
    message: str

    def check(self, size: int) -> None:
        if size > self.most:
            raise NotationError(tr(self.message))


BOARD_LIMIT = SizeLimit(64 * 1024, phrase("This is too large: a board is at most 64 KB."))
GAMES_LIMIT = SizeLimit(
    50 * 1024 * 1024, phrase("This is too large: a game file is at most 50 MB.")
)
ONE_GAME_LIMIT = SizeLimit(
    1024 * 1024, phrase("This is too large: one game with its notes is at most 1 MB.")
)


def read_file(path: str | os.PathLike[str], limit: SizeLimit = GAMES_LIMIT) -> str:
    """A file's text. Raises NotationError, whose message leaves the file's name to the caller."""
    try:
        with open(path, "rb") as stream:
            check_not_saved_game(stream.peek())
            limit.check(os.fstat(stream.fileno()).st_size)
            return read_stream(stream, limit)
    except OSError as error:
        if os.path.isdir(path):
            raise NotationError(tr("This cannot be read: it is a folder.")) from None
        cause = re.sub("^.", lambda first: first[0].lower(), error.strerror or str(error))
        raise NotationError(tr("This cannot be read: {cause}.", cause=cause)) from None


def read_stream(stream: BinaryIO, limit: SizeLimit) -> str:
    data = stream.read(limit.most + 1)
    check_not_saved_game(data)
    limit.check(len(data))
    text = decode(data)[0].rstrip("\0")
    # The second is a line end of UTF-16 with its bytes the wrong way round.
    if "\0" in text or "\u0a00" in text:
        raise NotationError(tr("This is not a plain text file, or it needs saving as UTF-8."))
    return text


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding. Bytes that fit none of ours give a NUL, which is no text."""
    from charset_normalizer import from_bytes

    # Cards and figures are too messy for the usual threshold, and would drown a sheet's headings.
    found = from_bytes(
        data, chunk_size=64, threshold=5, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    # Left to `best()`, a French sheet in sound UTF-8 would be Japanese.
    best = min(found, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None)
    return ("\0?", "") if best is None else (str(best).lstrip("\ufeff"), best.encoding)


def check_not_saved_game(head: bytes | str) -> None:
    if refusal := saved_game_refusal(head):
        raise NotationError(refusal)


def saved_game_refusal(head: bytes | str) -> str | None:
    """What this is and what to do instead, if a file begins like such a game."""
    text = head[:HEAD_SIZE].decode("latin-1") if isinstance(head, bytes) else head[:HEAD_SIZE]
    if re.search(_KPATIENCE_FREECELL, text) and (number := re.search(_KPATIENCE_DEAL, text)):
        return tr(
            "This is a game saved by KPatience, which cannot be read here. "
            "To play the same cards from the start, choose deal {deal:d}.",
            deal=int(number[1]),
        )
    if re.search(_KPATIENCE, text) or text.startswith("RGMH"):
        return tr(
            "This is a game saved by {program}, which cannot be read here. Its FreeCell deals "
            "have the same numbers as ours, so choose the deal by its number.",
            program="Windows" if text.startswith("RGMH") else "KPatience",
        )
    if re.match(_PYSOL, text):
        return tr(
            "This is a game saved by PySolFC, which cannot be read here. "
            "Have PySolFC export the current layout, and open that file."
        )
    return None
