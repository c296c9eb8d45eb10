"""Moves to and from text: one, a line of them, or those among a game's names and notes."""

import re
import sys
from collections.abc import Iterable

from freecell.languages.wording import tr
from freecell.notation.card_lines import is_like_a_move, unknown_form
from freecell.notation.text import Line, NotationError, pattern, quoted
from freecell.rules import (
    STANDARD,
    Area,
    Move,
    Pile,
    Position,
    Rules,
    Suit,
    Turn,
    move_between,
    play,
)
from freecell.rules.cards import SUIT_LETTERS
from freecell.rules.moves import CELL_LETTERS, MOST_MOVES

PILE_LETTERS = "1234567890" + CELL_LETTERS
"""The keys of the columns and the cells. Column 10 is typed `0`, but written `10`."""
_PILE = f"10|[1-9{CELL_LETTERS}]"
_MOVE = pattern(rf"({_PILE}|h[cdhs])({_PILE}|h)(?:v([1-9a-d]))?", re.IGNORECASE | re.ASCII)

_WORD = pattern(r"""[^\s,;|+"'`]+""")
_NUMBERING = pattern(
    r"(?<!\S)\d{1,4}[.):](?=[\s,;]*+[^\s,;])|(?i:^\s*(?:moves|solution):(?= *\d\w\b))"
)
_COUNT = pattern(r"(?i)(?<=\b[1-9]{2}) ?[(\[](?:[x×] ?(\d\d?)|(\d\d?) cards?)[)\]]")
_ASIDE = pattern(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|(?:#|//).*")
_LONE_TIME = pattern(r"^(\D*)\d+(?::\d\d)+\b(?! 2:)")
_LONG_WORD = pattern(r"[^\W\d_]{4}")
_LETTER_OR_DIGIT = pattern(r"[^\W_]")


def is_move(text: str) -> bool:
    return _MOVE.fullmatch(text) is not None


def pile_letter(pile: Pile) -> str:
    if pile.area is Area.COLUMN:
        return str(pile.slot + 1)
    return CELL_LETTERS[pile.slot] if pile.area is Area.CELL else "h"


def pile_key(pile: Pile) -> str:
    """What is typed for it."""
    return pile_letter(pile)[-1]


def pile_from_letter(letter: str) -> Pile:
    """`1`-`10` or `0`, `a`-`g`, `k`, `h` for any foundation, or `h` and a suit for one of them."""
    if letter.isdigit():
        return Pile.column((int(letter) or 10) - 1)
    if letter in CELL_LETTERS:
        return Pile.cell(CELL_LETTERS.index(letter))
    return Pile.foundation(Suit(SUIT_LETTERS.index(letter[1:].upper())))


def write_move(position: Position, move: Move) -> str:
    """`3a`, `72`, `5h`; `38v5` for five cards to an empty column; `hs3` to take back a spade."""
    source, target, size = move
    suit = Suit(source.slot).letter.lower() if source.area is Area.FOUNDATION else ""
    count = f"v{size:x}" if size > 1 and not position.cards(target) else ""
    return f"{pile_letter(source)}{suit}{pile_letter(target)}{count}"


def read_move(position: Position, text: str, rules: Rules = STANDARD) -> Move:
    """The move that `write_move` spells this way. It may be illegal."""
    match = _MOVE.fullmatch(text)
    if match is None:
        raise NotationError(
            tr("{word} is not a move, such as '3a', '72' or '5h'.", word=quoted(text))
        )
    source, target = pile_from_letter(match[1].lower()), pile_from_letter(match[2].lower())
    move = move_between(position, source, target, rules)
    if match[3]:
        return move._replace(size=int(match[3], 16))
    if target in position.column_piles and not position.cards(target):
        return move._replace(size=1)
    return move


def write_moves(position: Position, moves: Iterable[Move]) -> str:
    """A legal line from this position, with every move written."""
    return write_turns(position, map(Turn, moves))


def write_turns(position: Position, turns: Iterable[Turn]) -> str:
    """The stored form of a game: autoplay is joined to its move by `+`, as in `3a 32+3h+5h`."""
    words = []
    for turn in turns:
        parts = []
        for move in turn.moves:
            parts.append(write_move(position, move))
            position = position.after(move)
        words.append("+".join(parts))
    return " ".join(words)


def read_turns(position: Position, text: str, rules: Rules = STANDARD) -> list[Turn]:
    """Undo `write_turns`. Raises NotationError or IllegalMoveError."""
    turns = []
    for word in text.split():
        moves = []
        for part in word.split("+"):
            moves.append(read_move(position, part, rules))
            position = play(position, moves[-1], rules)
        turns.append(Turn(moves[0], tuple(moves[1:])))
    return turns


def words_on(line: Line) -> list[str]:
    text = _COUNT.sub(lambda count: f"v{int(count[1] or count[2]):x}", line.text)
    text = _NUMBERING.sub(" ", _ASIDE.sub(" ", text))
    words = _WORD.findall(text.rstrip().removesuffix("."))
    return words if _LETTER_OR_DIGIT.search(text) else []


def moves_after_header(remark: Line) -> list[str]:
    """A header's line may go on into the moves, after a name such as Ed that looks like one."""
    words = words_on(remark._replace(text=_LONE_TIME.sub(r"\1", remark.text)))
    for index, word in enumerate(words):
        is_closing_number = word.isdigit() and 0 < index == len(words) - 1
        if (
            word[0].isdigit()
            and not is_closing_number
            and all(map(is_move, words[index : index + 2]))
        ):
            return _checked(remark, words[index:])
    return []


def read_move_lines(lines: Iterable[Line], moves: list[str]) -> list[str]:
    """Add to `moves`. A note may stand before or after them, but not between or in their place."""
    note = None
    for line in lines:
        words = words_on(line)
        if not words:
            continue
        if not all(map(is_move, words)) and is_like_a_move(line):
            raise unknown_form(line)
        if _is_note(words, has_moves=bool(moves)):
            note = note or (line, words, bool(moves))
            continue
        if note and note[2]:
            _checked(*note[:2])
        note = None
        moves += _checked(line, words, len(moves))
    if note and not moves:
        _checked(*note[:2])
    return moves


def _is_note(words: list[str], *, has_moves: bool) -> bool:
    if words[0].lower() == "move" and "from" in words:
        return False
    if is_move(words[0]) or (has_moves and len(words) == 1):
        return False
    return 2 * sum(map(is_move, words)) <= len(words) and any(map(_LONG_WORD.search, words))


def check_length(line: Line, moves: int) -> None:
    if moves > MOST_MOVES:
        raise line.error(tr("This is too long: a game is at most {most} moves.", most=MOST_MOVES))


def _checked(line: Line, words: list[str], earlier: int = 0) -> list[str]:
    for count, word in enumerate(words, earlier + 1):
        if not is_move(word):
            fault = tr("{word} is not a move, such as '3a', '72' or '5h'.", word=quoted(word))
            raise line.error(fault)
        check_length(line, count)
    # A long file repeats a few hundred words, which need be in memory only once.
    return list(map(sys.intern, words))
