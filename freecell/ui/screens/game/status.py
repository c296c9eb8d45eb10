"""The status line under the table."""

from string import digits

from pygame import FRect

from freecell.play.formats import format_duration
from freecell.play.game import Game
from freecell.rules import move_limit
from freecell.rules.cards import KING
from freecell.rules.wording import tr, trn
from freecell.ui.screens.names import game_name, side_by_side
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import CAPTION, LABEL, PAD, STATUS_HEIGHT, TAG

_SPACE = 22


def _capacity(game: Game) -> str:
    onto_card = min(KING, move_limit(game.position, game.rules))
    to_empty = move_limit(game.position, game.rules, to_empty=True)
    if onto_card == 1:
        return tr("1 card at a time")
    if to_empty >= onto_card:
        return trn("Up to {count} card can move", "Up to {count} cards can move", onto_card)
    return trn(
        "Up to {count} card can move, {fewer} to an empty column",
        "Up to {count} cards can move, {fewer} to an empty column",
        onto_card,
        fewer=to_empty,
    )


def _bar(canvas: Canvas) -> FRect:
    return FRect(0, canvas.rect.bottom - STATUS_HEIGHT, canvas.rect.width, STATUS_HEIGHT)


def _room(canvas: Canvas) -> FRect:
    return _bar(canvas).inflate(-2 * PAD + 4, 0)


def _draw_clock(canvas: Canvas, time: str, shown: str = "") -> FRect:
    """From the right, as far as it differs from what is `shown`. Returns the area drawn.

    Each digit has a cell of its own, so that a tick neither shifts the others nor sets new type.
    """
    room, widest = _room(canvas), max(canvas.measure(digit, CAPTION) for digit in digits)
    area = FRect(room.right, room.y, 0, room.height)
    same = next((at for at, sign in enumerate(shown) if sign != time[at]), 0)
    for sign in reversed(time[same:]):
        width = widest if sign in digits else canvas.measure(sign, CAPTION)
        cell = FRect(area.x - width, area.y, width, area.height)
        canvas.fill(cell, canvas.theme.bar)
        canvas.text(sign, cell, CAPTION, canvas.theme.muted)
        area.union_ip(cell)
    return area


def draw_tick(canvas: Canvas, game: Game, words: tuple[str, str, str], before: int) -> FRect:
    """The clock alone, if nothing else can have moved since it showed `before`."""
    time, shown = format_duration(game.clock.seconds), format_duration(before)
    if words[0] or len(time) != len(shown):
        draw_status(canvas, game, *words, show_clock=True)
        return _bar(canvas)
    return _draw_clock(canvas, time, shown)


def draw_status(
    canvas: Canvas, game: Game, message: str, standing: str, streak: str, *, show_clock: bool
) -> None:
    """A message has first claim to the room; the facts give way to it, least useful first."""
    theme, bar = canvas.theme, _bar(canvas)
    canvas.fill(bar, theme.bar)
    room = _room(canvas)
    name = side_by_side(
        game_name(game), "" if game.rules.is_standard else str(game.rules), standing
    )
    facts = [_capacity(game)] if game.result is None else []
    facts += [streak] * bool(streak)
    facts.append(trn("{count} move", "{count} moves", game.move_count))
    facts += [format_duration(game.clock.seconds)] * show_clock

    def spare() -> float:
        taken = sum(canvas.measure(text, TAG) + _SPACE for text in (name, *facts) if text)
        return room.width - taken - canvas.measure(message, LABEL)

    while facts and spare() < 0:
        if name and message and len(facts) <= 1 + show_clock:
            name = ""
        else:
            del facts[0]
    left = room.x + (canvas.text(name, room, TAG) + _SPACE if name else 0)
    right = _draw_clock(canvas, facts.pop()).x - _SPACE if facts and show_clock else room.right
    for fact in reversed(facts):
        place = FRect(left, room.y, right - left, room.height)
        right -= canvas.text(fact, place, CAPTION, theme.muted, "right") + _SPACE
    place = FRect(left, room.y, right - left, room.height)
    width = canvas.measure(message, LABEL)
    if width <= place.width:
        centred = FRect(bar.centerx - width / 2, room.y, width, room.height).clamp(place)
        canvas.text(message, centred, LABEL, theme.accent)
    else:
        canvas.text(message, place, TAG, theme.accent, "centre")
