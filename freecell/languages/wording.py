"""How sentences are made, so that each can be translated whole.

Whatever the window shows or speaks is one literal passed to `tr`, `trn` or `phrase`, with named
placeholders. A card or a pile is passed as itself, since its name depends on the sentence.
Where the same English has two meanings, `##` and a context tell them apart: `Play##a tab`.
"""

from collections.abc import Mapping
from string import Formatter
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from gettext import NullTranslations

CONTEXT_MARK = "##"
NOUN_CONTEXT = "noun"


_catalogue: "NullTranslations | None" = None


def use_catalogue(catalogue: "NullTranslations | None") -> None:
    """Only the window calls this, so the text commands and the library stay in English."""
    global _catalogue
    _catalogue = catalogue


class Noun(NamedTuple):
    """A name that a language may give several forms: `Pik-Dame | dat=der Pik-Dame`.

    A sentence asks for one by `{card:dat}`. The first form has no name, and is the default.
    """

    text: str
    values: Mapping[str, object] = {}

    def form(self, name: str = "") -> str:
        default, *others = _translated(f"{self.text}{CONTEXT_MARK}{NOUN_CONTEXT}").split("|")
        forms = dict(other.strip().partition("=")[::2] for other in others)
        return _fill(forms.get(name, default.strip()), (), self.values)


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        form, is_first = format_spec.removesuffix("cap").rstrip(","), format_spec.endswith("cap")
        value = getattr(value, "noun", value)
        if isinstance(value, Noun):
            text = value.form(form)
        elif type(value) is int and form != "d":
            text = local_digits(f"{value:,}")
        else:
            text = str(value)
        return capitalised(text) if is_first else text


_fill = _Filler().vformat


def _translated(text: str) -> str:
    text, _, context = text.partition(CONTEXT_MARK)
    if _catalogue is None or not text:
        return text
    return _catalogue.pgettext(context, text) if context else _catalogue.gettext(text)


def tr(text: str, /, **values: object) -> str:
    """A whole number gets separators unless it is `{deal:d}`; `:cap` begins a sentence.

    >>> column = Noun("column {number}", {"number": 1})
    >>> tr("{pile:cap} of deal {deal:d}, game {game}", pile=column, deal=1941, game=1200)
    'Column 1 of deal 1941, game 1,200'
    """
    return _fill(_translated(text), (), values) if values else _translated(text)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """
    >>> trn("{count} loss", "{count} losses", 1), trn("{count} loss", "{count} losses", 1200)
    ('1 loss', '1,200 losses')
    """
    text = _catalogue.ngettext(one, many, count) if _catalogue else one if count == 1 else many
    return _fill(text, (), {"count": count, **values})


def local_digits(english: str) -> str:
    """A number such as `1,204.5`, with the marks of the language in use."""
    if _catalogue is None:
        return english
    marks = {",": tr(",##between thousands"), ".": tr(".##before decimals")}
    return english.translate(str.maketrans(marks))


def phrase(text: str) -> str:
    """Marks words in a table, which go through `tr` when they are shown."""
    return text


def counted(number: int, noun: str, plural: str = "") -> str:
    """For the text commands, which are in English only.

    >>> counted(1, "game"), counted(1200, "loss", "losses")
    ('1 game', '1,200 losses')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
