"""What fc-solve prints: moves in words, and the board after every move."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from freecell.languages.wording import phrase, tr
from freecell.notation.boards import read_board_lines
from freecell.notation.card_lines import FOUNDATION
from freecell.notation.columns import WidthError
from freecell.notation.files import BOARD_LIMIT
from freecell.notation.headers import is_header
from freecell.notation.moves import pile_letter, write_move
from freecell.notation.text import Line
from freecell.rules import STANDARD, Move, Pile, Position, Suit
from freecell.rules.variant import MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS

# Compiled on first use, since this module is loaded as the window opens.
_BANNER = r"[\s\"]*+(?:-=){5,}-[\s\",;]*"
_DIVIDER = r"[\s\"]*+={10,}[\s\",;]*"
_VERDICT = (
    r"(?i)[\s\"]*+(?:this game is solve?able|i could not solve this|iterations count exceeded"
    r"|total number of states checked|this scan generated)"
)
_IN_WORDS = (
    r"(?i)[\s\"]*+move\s+(?:a|(?P<size>\d{1,2}))\s+cards?\s+from\s+(stack|freecell)\s+(\d{1,2})\s+to\s+"
    r"(?:(stack|freecell)\s+(\d{1,2})|the\s+foundations?)[\s\".,;]*"
)
_MOVE_LABEL = r"[\s\"]*+(?i:move):"
_BLANK_CELLS = r"Freecells:((?:    ){1,8})"


def plain_moves(lines: Iterable[Line]) -> Iterator[Line | Position]:
    """The lines with fc-solve's solutions as plain moves, each after its first board if shown."""
    step: list[Line] | None = None
    shown: Position | None = None
    size = 0
    for line in lines:
        is_banner, is_verdict = re.fullmatch(_BANNER, line.text), re.match(_VERDICT, line.text)
        if step is not None:
            is_over = is_banner or is_verdict or size > BOARD_LIMIT.most or is_header(line)
            if not (is_over or re.fullmatch(_DIVIDER, line.text)):
                step.append(line)
                size += len(line.text) + 1
                continue
            found, shown = _read_step(step, shown)
            yield from found
            step, size = None if is_over else [], 0
        if is_banner:
            step, shown = [], None
        elif step is None and not is_verdict:
            yield _shortened(line)
    yield from _read_step(step or [], shown)[0]


def _read_step(
    lines: list[Line], before: Position | None
) -> tuple[list[Line | Position], Position | None]:
    """A board says more than a move does: `48` alone leaves out how many cards went."""
    if not any(len(FOUNDATION.findall(line.text)) == len(Suit) for line in lines):
        return [_shortened(line) for line in lines if line.text.strip()], before
    moves = [e for e in lines if re.match(f"{_IN_WORDS}$|{_MOVE_LABEL}", e.text)]
    board = [line for line in lines if line not in moves]
    after = _read_shown(board)
    if before is None:
        blanks = (match[1] for line in board if (match := re.fullmatch(_BLANK_CELLS, line.text)))
        return [_widened(after, len(next(blanks, "")) // 4)], after
    place = next(line for line in lines if line.text.strip())
    move = _move_to(before, after)
    if move is None:
        raise place.error(tr("No single move leads to this board from the one before it."))
    word = write_move(before, move).partition("v")[0]
    counted = f"{word}v{move.size:x}" if word.isdigit() else word
    for line in moves:
        if _shortened(line).text.strip(' \t",;').lower() not in (word, counted):
            fault = phrase("The move {text} does not lead to the next board, which shows {move}.")
            raise line.error(tr(fault, text=repr(line.text.strip()[:60]), move=counted))
    return [place._replace(text=counted)], after


def _read_shown(lines: list[Line]) -> Position:
    """fc-solve marks every column, so its board says how many there are."""
    try:
        return read_board_lines(lines, STANDARD)
    except WidthError as error:
        if not MIN_COLUMNS <= error.count <= MAX_COLUMNS:
            raise
        return read_board_lines(lines, replace(STANDARD, columns=error.count))


def _widened(position: Position, cells: int) -> Position:
    return replace(position, cells=(*position.cells, *[None] * (cells - len(position.cells))))


def _move_to(before: Position, after: Position) -> Move | None:
    if len(before.columns) != len(after.columns):
        return None
    if max(len(before.cells), len(after.cells)) > MAX_CELLS:
        return None
    before, after = _widened(before, MAX_CELLS), _widened(after, MAX_CELLS)
    gains = {pile: len(after.cards(pile)) - len(before.cards(pile)) for pile in before.piles}
    source, target = min(gains, key=gains.__getitem__), max(gains, key=gains.__getitem__)
    move = Move(source, target, gains[target])
    return move if move.size and before.after(move) == after else None


def _shortened(line: Line) -> Line:
    """A move in words as `3a`. fc-solve counts its piles from 0."""
    if label := re.match(_MOVE_LABEL, line.text):
        return line._replace(text=line.text[label.end() :])
    match = re.fullmatch(_IN_WORDS, line.text)
    if match is None:
        return line
    letters = ""
    for kind, slot in (match.group(2, 3), match.group(4, 5)):
        if kind is None:
            letters += "h"
            continue
        is_column = kind.lower() == "stack"
        if int(slot) >= (MAX_COLUMNS if is_column else MAX_CELLS):
            raise line.error(tr("This move names a pile that the variant does not have."))
        letters += pile_letter((Pile.column if is_column else Pile.cell)(int(slot)))
    size = int(match["size"] or 1)
    return line._replace(text=letters + (f"v{size:x}" if letters.isdigit() or size != 1 else ""))
