"""The status line under the table, and the little that it says about the player."""

from datetime import date
from string import digits
from typing import NamedTuple

from pygame import FRect

from freecell.history.store import Store
from freecell.languages.formats import format_duration
from freecell.languages.wording import tr, trn
from freecell.play.game import Game
from freecell.play.session import Session
from freecell.rules import move_limit
from freecell.rules.cards import KING
from freecell.stats.days import is_daily_due
from freecell.stats.summary import summary_of
from freecell.ui.screens.game.coach_state import LIGHTS, Light
from freecell.ui.screens.names import game_name, side_by_side
from freecell.ui.settings import Preferences
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import CAPTION, LABEL, PAD, TAG
from freecell.ui.toolkit.widgets.panels import cut_left, foot_bar


class Badges:
    def __init__(self, session: Session, store: Store, preferences: Preferences) -> None:
        self._session, self._store, self._preferences = session, store, preferences
        self._read_for: object = None
        self.streak = ""
        self.is_daily_due = False

    @property
    def standing(self) -> str:
        """What kind of game this is, where that matters to the player."""
        game, settings = self._session.game, self._preferences.now
        if game.is_taught:
            return tr("Teaching game")
        if game.strict and not game.seen_before:
            return tr("Strict")
        if game.strict:
            return tr("Strict, seen before")
        if game.practice or not (settings.show_streak or settings.winnable_light):
            return ""
        return tr("Aided") if game.help else tr("Seen before") if game.seen_before else ""

    def forget(self) -> None:
        self._read_for = None

    def update(self, *, is_on_top: bool) -> bool:
        """Returns whether they were read afresh. Another screen may have changed the history."""
        game, today, shows = self._session.game, date.today(), self._preferences.now.show_streak
        state = game, game.result, today, shows, is_on_top
        read_for, self._read_for = self._read_for, state
        if state == read_for or not (is_on_top or game.result):
            return False
        self.is_daily_due = game.daily != today and is_daily_due(self._store, today)
        self.streak = ""
        if shows:
            summary = summary_of(self._store, game.rules)
            self.streak = tr(
                "Streak {wins}, unaided {unaided}",
                wins=max(0, summary.current_streak),
                unaided=summary.unaided_streak,
            )
        return True


_SPACE = 22


class Status(NamedTuple):
    message: str
    standing: str
    streak: str
    light: Light | None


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


def _room(canvas: Canvas) -> FRect:
    return foot_bar(canvas).inflate(-2 * PAD + 4, 0)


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


def draw_tick(canvas: Canvas, game: Game, status: Status, before: int) -> FRect:
    """The clock alone, if nothing else can have moved since it showed `before`."""
    time, shown = format_duration(game.clock.seconds), format_duration(before)
    if status.message or len(time) != len(shown):
        draw_status(canvas, game, status, show_clock=True)
        return foot_bar(canvas)
    return _draw_clock(canvas, time, shown)


def draw_light(canvas: Canvas, room: FRect, light: Light, *, is_named: bool = True) -> FRect:
    """At the left of `room`. Returns what is left."""
    word, tone, icon = LIGHTS[light]
    canvas.dot((room.x + 9, room.centery), 9, canvas.theme.ink(tone))
    canvas.icon(icon, (room.x + 9, room.centery), canvas.theme.bar, 14)
    if not is_named:
        return cut_left(room, 30)[1]
    canvas.text(tr(word), room.move(25, 0), LABEL, canvas.theme.ink(tone))
    widest = max(canvas.measure(tr(each[0]), LABEL) for each in LIGHTS.values())
    return cut_left(room, 25 + widest, PAD)[1]


def draw_status(canvas: Canvas, game: Game, status: Status, *, show_clock: bool) -> None:
    """A message has first claim to the room; the facts give way to it, least useful first."""
    theme, bar = canvas.theme, foot_bar(canvas)
    canvas.fill(bar, theme.bar)
    room, (message, standing, streak, light) = _room(canvas), status
    if light:
        room = draw_light(canvas, room, light)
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
