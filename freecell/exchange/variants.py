"""Which game of the family a sheet's rows were played in."""

from functools import lru_cache

from freecell.exchange.cells import plain_word
from freecell.exchange.choices import Alternative, Choices, DoubtError
from freecell.languages.wording import tr
from freecell.rules import STANDARD, Rules
from freecell.rules.variant import GAMES, game_named_in

# Beside each game's own name and title.
_OTHER_NAMES = {
    "freecell": "classicfreecell standardfreecell msfreecell microsoftfreecell cartablanca "
    "свободнаяячейка フリーセル 空当接龙",
    "bakers-game": "baker bakers bakergame пасьянсбейкера ベーカーズゲーム",
    "eight-off": "8off エイトオフ",
    "seahaven": "seahaventower seatowers シーヘイブンタワー",
}
# They mean FreeCell in a column of games, but do not show that a column is one.
_PLAIN_NAMES = "standard classic normal regular original default fc"
_STRANGERS = (
    "klondike spider spidersolitaire pyramid tripeaks golf yukon canfield scorpion penguin "
    "fortythieves bakersdozen doublefreecell relaxedfreecell"
)
_RULES = {
    plain_word(word): game.rules
    for name, game in GAMES.items()
    for word in (name, game.title, *_OTHER_NAMES.get(name, "").split())
}


def is_game_name(cell: str) -> bool:
    """Of any well-known patience, whether or not it is played here."""
    return (word := plain_word(cell)) in _RULES or word in _STRANGERS.split()


def is_other_game(cell: str) -> bool:
    return is_game_name(cell) and _RULES.get(plain_word(cell)) != STANDARD


@lru_cache(maxsize=64)
def rules_named(cell: str) -> Rules:
    """Raises ValueError.

    >>> str(rules_named("bakers game")), rules_named("Classic").is_standard
    ("Baker's Game", True)
    """
    word = plain_word(cell)
    if word in _RULES or word in _PLAIN_NAMES.split():
        return _RULES.get(word, STANDARD)
    raise ValueError(
        tr(
            "The variant {text!r} is none of these: {names}. "
            "Correct or remove its rows, or leave that column out.",
            text=cell[:40],
            names=", ".join(tr(game.title) for game in GAMES.values()),
        )
    )


def check_no_relative(text: str) -> None:
    """Raises DoubtError if words near rows that name no game speak of one of FreeCell's kin."""
    game = game_named_in(text)
    if game is None and _RULES.get(plain_word(text), STANDARD) != STANDARD:
        game = rules_named(text).game
    if game:
        question = tr(
            "The sheet mentions {game}, so the rows that name no variant may not be FreeCell.",
            game=tr(game.title),
        )
        answers = (game, GAMES["freecell"])
        raise DoubtError(
            question, *(Alternative(tr(e.title), Choices(game=e.name)) for e in answers)
        )
