"""The slim bar above the table."""

from collections.abc import Mapping

from pygame import FRect

from freecell.languages.wording import tr
from freecell.ui.screens.places import draw_places
from freecell.ui.screens.requests import Go, Open
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.commands import Command
from freecell.ui.toolkit.theme import CONTROL_HEIGHT, GAP
from freecell.ui.toolkit.widgets.buttons import Button, button, button_row, button_width, row_width
from freecell.ui.toolkit.widgets.panels import top_bar

_GROUPS = (("new", "deal"), ("undo", "redo"), ("hint", "review"), ("menu",))
# The labels that stay as the window narrows.
_LABELLED = (
    {"new", "deal", "undo", "redo", "hint", "review"},
    {"new", "deal", "undo", "hint", "review"},
    {"new", "undo", "hint", "review"},
    {"new", "hint"},
    {"hint"},
    set[str](),
)
_WIDEST_NAME = 150
_DIVIDER, _SPACING = 13, 2


def draw_toolbar(
    canvas: Canvas, commands: Mapping[str, Command], go: Go, player: str, *, is_daily_due: bool
) -> None:
    """`player` is empty while there is only one."""
    bar = top_bar(canvas)
    left = draw_places(canvas, Open.PLAY, go)
    whose = commands["players"].button(label=player, kind="quiet", icon="player")
    name_width = min(button_width(canvas, whose), _WIDEST_NAME) if player else 0

    def spec(name: str, labelled: set[str]) -> Button:
        command = commands[name]
        return command.button(kind="quiet", icon=command.icon, icon_only=name not in labelled)

    for labelled in _LABELLED:
        groups = [[spec(name, labelled) for name in names] for names in _GROUPS]
        needed = sum(row_width(canvas, group, _SPACING) + _DIVIDER for group in groups)
        if left + needed + name_width <= bar.width:
            break
    x = bar.right - GAP + 2 - needed + _DIVIDER - name_width
    for group in groups:
        if group is not groups[0]:
            canvas.fill(FRect(x + 4, bar.centery - 9, 1, 18), canvas.theme.line)
            x += _DIVIDER - _SPACING
        if group is groups[-1] and player:
            button(
                canvas,
                FRect(x, bar.centery - CONTROL_HEIGHT / 2, name_width, CONTROL_HEIGHT),
                whose,
            )
            control, x = canvas.form.controls[-1], x + name_width
            control.spoken = spoken.listed(tr("Players"), control.spoken)
        x = button_row(canvas, x, bar.centery, group, _SPACING)
    if is_daily_due:
        menu, words = canvas.form.controls[-1], tr("Today’s daily deal is open")
        menu.spoken, menu.tooltip = spoken.listed(menu.spoken, words), f"{menu.tooltip}  {words}"
        canvas.dot((menu.rect.right - 5, menu.rect.y + 7), 3.5, canvas.theme.accent)
