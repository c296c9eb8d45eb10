"""The slim bar above the table."""

from collections.abc import Mapping

from pygame import FRect

from freecell.languages.wording import phrase, tr
from freecell.ui.screens.game.coach_state import Light
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.commands import Command
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.theme import CONTROL_HEIGHT, GAP, LABEL, Tone, mix
from freecell.ui.toolkit.widgets.buttons import (
    Button,
    button,
    button_row,
    button_width,
    focus_ring,
    row_width,
)
from freecell.ui.toolkit.widgets.panels import top_bar

_LEFT = (("new", "deal", "restart"), ("undo", "redo"), ("hint",))
_RIGHT = ("statistics", "settings", "help", "menu")
# The labels that stay as the window narrows.
_LABELLED = (
    {"new", "deal", "restart", "undo", "redo", "hint", "statistics", "settings", "help"},
    {"new", "deal", "restart", "undo", "redo", "hint", "statistics"},
    {"new", "undo", "hint", "statistics"},
    {"new", "hint"},
    {"hint"},
    set[str](),
)
_LEAST_LIGHT_WIDTH = 112
_WIDEST_NAME = 170
_DIVIDER = 13
_SPACING = 2
_LIGHTS: dict[Light | None, tuple[str, Tone, str]] = {
    None: (phrase("Winnable?"), "text", "light"),
    Light.THINKING: (phrase("Thinking"), "muted", "clock"),
    Light.WINNABLE: (phrase("Winnable"), "good", "check"),
    Light.LOST: (phrase("Lost##a position that cannot be won"), "bad", "close"),
    Light.UNKNOWN: (phrase("Unknown"), "accent", "question"),
}


def light_word(light: Light | None) -> str:
    return tr(_LIGHTS[light][0])


def draw_toolbar(
    canvas: Canvas,
    commands: Mapping[str, Command],
    light: Light | None,
    player: str,
    *,
    is_daily_due: bool,
) -> None:
    """`player` is empty while there is only one."""
    bar = top_bar(canvas)

    def buttons(names: tuple[str, ...], labelled: set[str]) -> list[Button]:
        return [
            commands[name].button(
                kind="quiet", icon=commands[name].icon, icon_only=name not in labelled
            )
            for name in names
        ]

    widest = max(canvas.measure(light_word(each), LABEL) for each in _LIGHTS)
    light_width = max(_LEAST_LIGHT_WIDTH, widest + 42)
    whose = commands["players"].button(label=player, kind="quiet", icon="player")
    name_width = min(button_width(canvas, whose), _WIDEST_NAME) if player else 0
    for labelled in _LABELLED:
        *left, right = (buttons(names, labelled) for names in (*_LEFT, _RIGHT))
        needed = sum(row_width(canvas, group, _SPACING) + _DIVIDER for group in (*left, right))
        if needed + light_width + name_width <= bar.width:
            break
    x: float = GAP - 2
    for group in left:
        if group is not left[0]:
            canvas.fill(FRect(x + 4, bar.centery - 9, 1, 18), canvas.theme.line)
            x += _DIVIDER - _SPACING
        x = button_row(canvas, x, bar.centery, group, _SPACING)
    place = FRect(x, bar.centery - CONTROL_HEIGHT / 2, light_width, CONTROL_HEIGHT)
    _draw_light(canvas, place, commands["light"], light)
    x = bar.right - GAP + 2 - row_width(canvas, right, _SPACING)
    if player:
        width = min(name_width, x - place.right - _SPACING)
        button(canvas, FRect(x - width - _SPACING, place.y, width, place.h), whose)
        control = canvas.form.controls[-1]
        control.spoken = spoken.listed(tr("Players"), control.spoken)
    button_row(canvas, x, bar.centery, right, _SPACING)
    if is_daily_due and (deal := canvas.form.find("deal")):
        words = tr("Today’s daily deal is open")
        deal.spoken, deal.tooltip = spoken.listed(deal.spoken, words), f"{deal.tooltip}  {words}"
        canvas.dot((deal.rect.right - 5, deal.rect.y + 7), 3.5, canvas.theme.accent)


def _draw_light(canvas: Canvas, rect: FRect, command: Command, light: Light | None) -> None:
    theme, word, (_, tone, icon) = canvas.theme, light_word(light), _LIGHTS[light]
    state, colour = spoken.switch(tr(command.label), bool(light)), theme.ink(tone)
    tip = tr("Show whether this position can be won. The game then counts as aided.")
    if not command.is_available():
        colour = mix(theme.muted, theme.raised, 0.5)
    look = canvas.form.add(
        Control(
            key=command.key,
            rect=rect,
            spoken=f"{state}, {word}" if light else state,
            tooltip=f"{tip}  ({command.shortcuts[0]})",
            activate=command.button().action,
        )
    )
    if light or look.hovered:
        canvas.box(rect, theme.raised)
    if look.focused:
        focus_ring(canvas, rect)
    spot = (rect.x + 19, rect.centery)
    if light:
        canvas.dot(spot, 9, colour)
    canvas.icon(icon, spot, theme.bar if light else colour, 14 if light else 20)
    canvas.text(word, FRect(rect.x + 35, rect.y, rect.w - 37, rect.h), LABEL, colour)
