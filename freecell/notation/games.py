"""Game files, and anything else that a player pastes, to and from text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from freecell.languages.wording import tr
from freecell.notation.boards import DeckError, read_board_lines, with_cells, write_board
from freecell.notation.card_lines import is_like_a_move, read_card_line
from freecell.notation.columns import WidthError
from freecell.notation.files import BOARD_LIMIT, GAMES_LIMIT, ONE_GAME_LIMIT, check_not_saved_game
from freecell.notation.headers import (
    CELL_SETTING,
    Header,
    is_rule_line,
    read_header,
    stated_rules,
    write_header,
)
from freecell.notation.labels import is_pile_line, numbers_the_columns
from freecell.notation.moves import (
    check_length,
    is_move,
    moves_after_header,
    read_move,
    read_move_lines,
    words_on,
    write_moves,
)
from freecell.notation.records import GameRecord
from freecell.notation.solver_output import plain_moves
from freecell.notation.text import Line, NotationError, numbered_lines, pattern
from freecell.rules import STANDARD, Area, Position, Rules, Turn, deal
from freecell.rules.cards import DECK
from freecell.rules.moves import MOST_MOVES
from freecell.rules.variant import GAMES, MAX_CELLS, MAX_COLUMNS

Override = Callable[[Rules], Rules]

_MOVES_A_LINE = 10
_BARE_NUMBER = pattern(r"\s*+-?\d[\d,]*(?: ?- ?\d\d?)?\s*")
_HEADER_AFTER_MOVE = pattern(
    r"(?:(?<=\s[1-9a-gk][1-9a-hk]\s)|(?<=\s10[1-9a-hk]\s)|(?<=\s[1-9a-gk]10\s))\s*+(?=#\d)", re.I
)
# `7d`, `10h` and `kc` are both cards and moves; spades, jacks and queens are only cards.
_ONLY_A_CARD = pattern(r"[TJQ][CDHS]|[0-9AK]S|\b[CDHS][TJQK]\b", re.IGNORECASE)
# A blank line, or the label of an empty column.
_NO_CARDS = pattern(r"\s*+|[\w\s#*\[(]{1,20}(?:[:=]|\d[.)\]]|->)[\s*]*+")
_FEWEST_BOARD_CARDS = 4
_MOST_BOARD_LINES = 100
_MOST_PREAMBLE = BOARD_LIMIT.most + 1
_MOST_LINES_UNCOUNTED = MOST_MOVES + 2 * _MOST_BOARD_LINES


@dataclass
class _Section:
    header: Header | None
    lines: list[Line] = field(default_factory=list)
    shown: Position | None = None
    """The first board of a solver's output."""


def write_game(origin: int | Position, turns: Iterable[Turn], rules: Rules = STANDARD) -> str:
    """A game from a deal's number or a board, with its rules and every move.

    For the game so far: `write_game(game.number or game.start, game.turns[:game.cursor],
    game.rules)`.
    """
    record = GameRecord(origin, rules)
    words = write_moves(record.start, (move for turn in turns for move in turn.moves)).split()
    rows = (words[at : at + _MOVES_A_LINE] for at in range(0, len(words), _MOVES_A_LINE))
    header = write_header(record.deal, rules, always_state_rules=not words)
    board = "" if record.deal else write_board(record.start)
    return f"{header}\n{board}" + "".join(" ".join(row) + "\n" for row in rows)


def read_games(
    text: str, rules: Rules = STANDARD, *, override: Override | None = None
) -> Iterator[GameRecord]:
    """Each game in turn. Raises NotationError on reaching what cannot be read, or with no game.

    A header changes the settings of `rules` that it names; `override` then has the last word.

    >>> [(game.deal, game.result.value, game.illegal_move) for game in read_games("#1 3a 3a")]
    [(1, 'illegal', 2)]
    """
    return _read(text, rules, rules, override or replace)


def read_any(
    text: str, rules: Rules = STANDARD, *, override: Override | None = None
) -> list[GameRecord]:
    """A deal's number, a board or games, as at least one record. Raises NotationError.

    A number or a board is a record with no `words`, and takes the player's `rules`. Moves were
    made under their own rules: those of the header, else the standard ones.

    >>> [(game.deal, game.words) for game in read_any("11,982")]
    [(11982, ())]
    """
    return list(_read(text, STANDARD, rules, override or replace))


def read_one_board(text: str, override: Override) -> GameRecord:
    """A board, with the rules that its header and its shape give it. Raises NotationError."""
    BOARD_LIMIT.check(len(text))
    records = read_any(text, override=override)
    # A footer such as `Game 617` is no second board.
    records = [record for record in records if record.deal is None] or records
    if any(record.words or record.start != records[0].start for record in records):
        raise NotationError(tr("This holds moves or several boards, where one board is needed."))
    return records[0]


def _read(text: str, rules: Rules, unplayed: Rules, last: Override) -> Iterator[GameRecord]:
    check_not_saved_game(text)
    GAMES_LIMIT.check(len(text))
    found, unread = False, None
    titled: Rules | None = None
    for section in _sections(text):
        header = section.header
        chosen = (stated_rules(header.remark, titled or rules) if header else None) or titled
        # Rules may stand on lines of their own, below a header or at the top of the file.
        for line in [*takewhile(is_rule_line, (e for e in section.lines if e.text.strip()))]:
            chosen = stated_rules(line, chosen or rules)
            section.lines.remove(line)
        tables = [*map(last, [chosen] if chosen else [unplayed, rules])]
        board, lines = _split_any_board(section.lines, tables, may_resize=not chosen)
        board = section.shown or board
        if header is None and board is None:
            for line in (line for line in lines if _is_mostly_moves(words_on(line))):
                raise line.error(tr("Moves need a header such as '#617', or a board, before them."))
            titled, unread = chosen, next((line for line in lines if line.text.strip()), None)
            continue
        header = header or Header(None, Line(1, ""))
        if header.refusal and board is None:
            raise header.remark.error(header.refusal)
        words = read_move_lines(lines, moves_after_header(header.remark))
        for line in section.lines:
            if setting := CELL_SETTING.search(line.text):
                chosen = stated_rules(line._replace(text=setting[0]), chosen or rules)
        if section.shown:
            chosen = chosen or _rules_shown(section.shown, words, rules)
        chosen = chosen or _with_room_for(board, [rules, unplayed] if words else [unplayed, rules])
        chosen = last(chosen)
        yield GameRecord(_origin(header, board, chosen), chosen, tuple(words))
        found = True
    if not found:
        fault = tr("No game was found: expected a deal such as '#617', or a board.")
        raise unread.error(fault) if unread else NotationError(fault)


def _sections(text: str) -> Iterator[_Section]:
    section = _Section(None)
    is_first, size = True, 0
    for whole in plain_moves(numbered_lines(text)):
        if isinstance(whole, Position):
            if section.shown:
                yield section
                section, size = _Section(None), 0
            section.shown, is_first = whole, False
            continue
        if is_first and _BARE_NUMBER.fullmatch(whole.text):
            whole = whole._replace(text=f"#{whole.text.strip()}")
        is_first = is_first and not whole.text.strip()
        for part in _HEADER_AFTER_MOVE.split(whole.text) if "#" in whole.text else [whole.text]:
            line = Line(whole.number, part)
            if header := read_header(line):
                yield section
                section, size = _Section(header), 0
            else:
                section.lines.append(line)
            size += len(part) + 1
            if section.header or section.shown:
                _check_size(section, line, size)
            elif size > _MOST_PREAMBLE:
                raise NotationError(
                    tr("There is no header like '#617' near the top, and a board is at most 64 KB.")
                )
    yield section


def _check_size(section: _Section, line: Line, size: int) -> None:
    """Refuse a game that is too long before the rest of it has been split into lines."""
    if size > ONE_GAME_LIMIT.most:
        raise line.error(tr(ONE_GAME_LIMIT.message))
    if len(section.lines) == _MOST_LINES_UNCOUNTED:
        moves = sum(is_move(word) for each in section.lines for word in words_on(each))
        # The cards of a board may look like moves.
        check_length(line, moves - len(DECK))


def _split_any_board(
    lines: list[Line], tables: list[Rules], *, may_resize: bool
) -> tuple[Position | None, list[Line]]:
    """Under the first of these rules that has the board's columns."""
    try:
        return _split_board(lines, tables[0])
    except WidthError as error:
        fitting = [each for each in tables[1:] if each.columns == error.count]
        # Ten columns may well be Seahaven's, which has other rules too.
        if may_resize and error.is_certain and error.count < MAX_COLUMNS:
            fitting.append(replace(tables[-1], columns=error.count))
        if not fitting:
            raise
        return _split_board(lines, fitting[0])


def _split_board(lines: list[Line], rules: Rules) -> tuple[Position | None, list[Line]]:
    """The board that the lines begin with, if any, and the lines after it."""
    end = cards = size = 0
    is_labelled = False
    for index, line in enumerate(lines):
        size += len(line.text) + 1
        if size > BOARD_LIMIT.most:
            break
        if is_pile_line(line):
            end, is_labelled = index + 1, True
        elif is_like_a_move(line) and (end or read_card_line(line).other_words):
            break
        elif line.text.lstrip().startswith(":") or _ONLY_A_CARD.search(line.text):
            row = read_card_line(line._replace(text=line.text.replace("/", " ")))
            if not row.is_prose:
                end, cards = index + 1, cards + sum(not is_move(str(card)) for card in row.cards)
                is_labelled |= len(row.spots) > len(row.cards) > 1 and not row.other_words
    if cards < _FEWEST_BOARD_CARDS and not is_labelled:
        return None, lines
    board, end = _shortest_board(lines, end, rules)
    rest = [line for line in lines[end:] if not numbers_the_columns(line)]
    return board, rest if any(map(_has_moves, rest)) else []


def _shortest_board(lines: list[Line], end: int, rules: Rules) -> tuple[Position, int]:
    """The last cards may look like moves, so they join the board only while it lacks some."""
    errors: list[DeckError] = []
    while True:
        while end < min(len(lines), _MOST_BOARD_LINES) and _NO_CARDS.fullmatch(lines[end].text):
            end += 1
        try:
            return read_board_lines(lines[:end], rules), end
        except DeckError as error:
            errors.insert(0, error)
        rows = enumerate(map(read_card_line, lines[end : end + rules.columns]), end + 1)
        end, row = next(((at, e) for at, e in rows if e.other_words or not e.is_blank), (0, None))
        words = words_on(row.line) if row and row.other_words else []
        is_spent = len(errors) * sum(len(line.text) for line in lines[:end]) > BOARD_LIMIT.most
        if row is None or is_spent or (words and all(map(is_move, words))):
            # A line of moves is not to blame for the cards that it doubles.
            raise min(errors, key=lambda error: error.faults)


def _has_moves(line: Line) -> bool:
    words = words_on(line)
    is_begun = any(is_move(word) and (not word.isdigit() or len(words) < 3) for word in words[:1])
    return is_begun or _is_mostly_moves(words) or (bool(words) and is_like_a_move(line))


def _is_mostly_moves(words: list[str]) -> bool:
    return 2 * sum(map(is_move, words)) > len(words)


def _with_room_for(board: Position | None, choices: list[Rules]) -> Rules:
    """The first with the board's columns. More cells in use than it has bring their own count."""
    if board is None:
        return choices[0]
    # A board with a number of its own keeps the other rules of a game with the usual one.
    widths = (len(board.columns), STANDARD.columns)
    rules = next((e for width in widths for e in choices if e.columns == width), choices[0])
    rules = replace(rules, columns=widths[0]) if widths[0] < MAX_COLUMNS else rules
    is_short = sum(map(bool, board.cells)) > rules.cells
    return replace(rules, cells=min(len(board.cells), MAX_CELLS)) if is_short else rules


def _rules_shown(board: Position, words: list[str], rules: Rules) -> Rules:
    """A solver does not name its game, but its boards and moves give it away."""
    drawn = replace(_with_cells_shown(board, words, rules), columns=len(board.columns))
    start = with_cells(board, drawn.cells)
    shape = drawn.columns, drawn.cells
    named = [game.rules for game in GAMES.values()]
    relatives = [replace(drawn, **e.layout) for e in named if (e.columns, e.cells) == shape]
    choices = [drawn, *relatives, replace(drawn, by_suit=True)]
    legal = (each for each in choices if GameRecord(start, each, tuple(words)).reason is None)
    return next(legal, drawn)


def _with_cells_shown(board: Position, words: list[str], rules: Rules) -> Rules:
    """A solver draws every cell, but an editor may have trimmed the blank ones away."""
    piles = (read_move(board, word).target for word in words)
    used = max((pile.slot + 1 for pile in piles if pile.area is Area.CELL), default=0)
    drawn = len(board.cells) if not any(board.cells[-1:]) else 0
    return replace(rules, cells=min(max(used, len(board.cells), drawn or rules.cells), MAX_CELLS))


def _origin(header: Header, board: Position | None, rules: Rules) -> int | Position:
    number = header.deal
    if board is not None:
        if len(board.columns) != rules.columns:
            raise WidthError(len(board.columns), rules)
        board = with_cells(board, rules.cells)
        return number if number and board == deal(number, rules) else board
    if number is None:
        raise header.remark.error(tr("A board must follow '#board'."))
    return number
