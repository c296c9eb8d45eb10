"""Bring every catalogue in assets/languages/ up to date with the words in the source.

python scripts/update_languages.py

New messages come in empty, reworded ones are marked fuzzy, and those that are gone are dropped.
The names of months and days, and the marks in numbers, are filled in from Babel's locale data.
"""

import ast
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from freecell import __version__
from freecell.languages.catalogues import FOLDER
from freecell.languages.choosing import ENGLISH, LANGUAGES
from freecell.languages.wording import CONTEXT_MARK, NOUN_CONTEXT

ROOT = Path(__file__).parents[1]
HEADER = """\
# FreeCell in {language}.
# This translation was made by a language model, and no native speaker has checked it.
# To correct it, edit this file with any .po editor and start the game again.
# docs/languages.md explains the placeholders and the forms of nouns."""


def marked_calls() -> Iterator[tuple[str, str, ast.Call]]:
    for path in sorted((ROOT / "freecell").rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        for call in sorted((n for n in nodes if isinstance(n, ast.Call)), key=lambda n: n.lineno):
            name = getattr(call.func, "id", "")
            if name in ("tr", "trn", "phrase", "Noun") and isinstance(call.args[0], ast.Constant):
                yield path.relative_to(ROOT).as_posix(), name, call


def template() -> Catalog:
    messages = Catalog()
    for file, name, call in marked_calls():
        text, _, context = call.args[0].value.partition(CONTEXT_MARK)
        key = (text, call.args[1].value) if name == "trn" else text
        context = NOUN_CONTEXT if name == "Noun" else context or None
        messages.add(key, locations=[(file, None)], context=context)
    return messages


def locale_facts(code: str) -> dict[tuple[str | None, str], str]:
    """By context and English. Our fonts lack the narrow space, so the ordinary hard one serves."""
    english, locale = Locale.parse(ENGLISH), Locale.parse(code)

    def names(of: Locale, kind: str, use: str, width: str) -> str:
        return " ".join(name for _, name in sorted(getattr(of, kind)[use][width].items()))

    lists = {
        ("in a date", "months", "format", "wide"),
        ("on their own", "months", "stand-alone", "wide"),
        (None, "months", "format", "abbreviated"),
        (None, "days", "stand-alone", "abbreviated"),
        (None, "days", "stand-alone", "wide"),
    }
    facts = {(context, names(english, *key)): names(locale, *key) for context, *key in lists}
    facts["between thousands", ","] = get_group_symbol(locale)
    facts["before decimals", "."] = get_decimal_symbol(locale)
    facts[None, "{number}%"] = format_percent(0.07, locale=locale).replace("7", "{number}")
    return {key: text.replace("\u202f", "\u00a0") for key, text in facts.items()}


def update(code: str, messages: Catalog) -> Catalog:
    path, catalogue = FOLDER / f"{code}.po", Catalog(code)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, code)
    created = catalogue.creation_date
    # Babel would share a new message between the catalogues.
    catalogue.update(deepcopy(messages))
    for (context, text), fact in locale_facts(code).items():
        if (message := catalogue.get(text, context)) and (message.fuzzy or not message.string):
            message.string = fact
            message.flags.discard("fuzzy")
    for message in catalogue:
        # gettext's own check knows nothing of `{card:dat}`.
        message.flags -= {"python-format", "python-brace-format"}
    catalogue.header_comment = HEADER.format(language=Locale.parse(code).english_name)
    catalogue.project, catalogue.version, catalogue.fuzzy = "FreeCell", __version__, False
    catalogue.creation_date = catalogue.revision_date = created
    catalogue.last_translator, catalogue.language_team = "A language model", "none"
    catalogue.msgid_bugs_address = ""
    return catalogue


def save(code: str, catalogue: Catalog) -> None:
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)


if __name__ == "__main__":
    messages = template()
    for code in sys.argv[1:] or [code for code in LANGUAGES if code != ENGLISH]:
        save(code, catalogue := update(code, messages))
        to_do = sum(
            message.fuzzy or not all(message.string if message.pluralizable else [message.string])
            for message in catalogue
            if message.id
        )
        print(f"{code}: {len(catalogue)} messages, {to_do} to translate")
