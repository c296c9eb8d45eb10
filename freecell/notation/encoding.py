"""Bytes to text, in whichever encoding an editor or a spreadsheet chose."""

import codecs

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE_BYTES = 4096


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, else Windows-1252.

    It never fails: a byte that means nothing becomes U+FFFD. Line ends are left as they are.

    >>> decode_text("7♠".encode("utf-16")), decode_text("Zoë".encode("cp1252"))
    ('7♠', 'Zoë')
    """
    if encoding := _marked_encoding(data) or _wide_encoding(data[:_SAMPLE_BYTES]):
        return data.decode(encoding, errors="replace").lstrip("\ufeff")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _wide_encoding(sample: bytes) -> str | None:
    """Digits, spaces and Latin letters leave zero bytes, whose places give the encoding away."""
    lanes = [sample[offset::4] for offset in range(4)]
    match [3 * lane.count(0) > len(lane) for lane in lanes]:
        case [False, _, True, True]:
            return "utf-32-le"
        case [True, True, _, False]:
            return "utf-32-be"
        case [False, True, False, _] | [False, _, False, True]:
            return "utf-16-le"
        case [True, False, _, False] | [_, False, True, False]:
            return "utf-16-be"
    return None
