import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.notation import NotationError
from freecell.notation.encoding import decode_text
from freecell.notation.files import BOARD_LIMIT, GAMES_LIMIT, read_file

TEXTS = ["#617\r\n3a 32\r\n", "7♦ A♦ 5♣ 3♠\n", "date,deal,résultat\n", "617"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_a_mark(text, mark, encoding):
    assert decode_text((mark + text).encode(encoding)) == text


def test_other_bytes_are_read_as_windows_text():
    assert decode_text("Zoë – 5€".encode("cp1252")) == "Zoë – 5€"


@given(st.sampled_from([b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE]), st.binary())
def test_any_bytes_give_text_that_can_be_stored(mark, data):
    text = decode_text(mark + data)
    assert text.encode().decode() == text


@pytest.mark.parametrize(("limit", "size"), [(BOARD_LIMIT, "64 KB"), (GAMES_LIMIT, "50 MB")])
def test_a_file_over_the_limit_is_refused(tmp_path, limit, size):
    with open(tmp_path / "big", "wb") as file:
        file.truncate(limit.most + 1)
    with pytest.raises(NotationError, match=size):
        read_file(tmp_path / "big", limit)


def test_a_file_at_the_limit_is_read(tmp_path):
    (tmp_path / "full").write_bytes(b" " * BOARD_LIMIT.most)
    assert len(read_file(tmp_path / "full", BOARD_LIMIT)) == BOARD_LIMIT.most


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "no such file"), (".", "folder"), ("picture", "not a plain text")],
)
def test_an_unreadable_file_names_the_cause(tmp_path, name, cause):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(NotationError, match=cause):
        read_file(tmp_path / name)
