import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.notation import NotationError
from freecell.notation.files import BOARD_LIMIT, GAMES_LIMIT, decode, read_file

TEXTS = ["#617\r\n3a 32\r\n", "date,deal,résultat\n", "617"]
SUITS = "Foundations:\n: J♦ K♦ 2♠ 4♣ 3♠ 6♦ 6♠\n: 2♦ K♣ K♠ 5♣ T♦ 8♠ 9♣\n"
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
def test_unicode_is_read_with_or_without_a_mark(text, mark, encoding):
    assert decode((mark + text).encode(encoding))[0] == text


@pytest.mark.parametrize("encoding", WIDE)
def test_suit_symbols_in_wide_text_need_a_mark_or_may_be_refused(tmp_path, encoding):
    assert decode(f"\ufeff{SUITS}".encode(encoding))[0] == SUITS
    (tmp_path / "board").write_bytes(SUITS.encode(encoding))
    try:
        assert read_file(tmp_path / "board") == SUITS
    except NotationError as error:
        assert "UTF-8" in str(error)


@pytest.mark.parametrize("rows", [1, 4, 40, 3000])
@pytest.mark.parametrize(
    ("header", "result", "page"),
    [
        ("Jour;Donne;Résultat", "Gagné", "cp1252"),
        ("Dzień;Rozdanie;Wynik", "porażka", "cp1250"),
        ("Дата;Игра;Итог", "нет", "cp1251"),
        ("日付;ゲーム番号;結果", "勝ち", "cp932"),
        ("日期;牌局;结果", "胜利", "gbk"),
        ("date;deal;result", "✓", "utf-8"),
    ],
)
def test_a_sheet_is_read_in_its_code_page_and_always_in_utf_8(header, result, page, rows):
    text = header + "".join(f"\r\n2023-05-14;{617 * at};{result}" for at in range(rows))
    assert decode(text.encode(page))[0] == decode(text.encode())[0] == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_sound_utf_8_is_never_taken_for_something_else(note):
    text = f"date,deal,result,note\n2024-01-05,617,won,{note}\n"
    assert decode(text.encode())[0] == text


@given(st.sampled_from([b"", b"\xff\xfe", b"\0\0\xfe\xff"]), st.binary())
def test_any_bytes_give_text_that_can_be_stored(mark, data):
    text = decode(mark + data)[0]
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
