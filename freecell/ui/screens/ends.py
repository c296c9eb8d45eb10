"""The end of the player's stretch, beside the end of the better plan."""

from pygame import FRect

from freecell.coach.moments import Grade, Moment
from freecell.coach.payoff import room_in_words
from freecell.languages.formats import percent
from freecell.languages.wording import capitalised, tr, trn
from freecell.ui.table.miniature import Miniature
from freecell.ui.table.view import TableOptions
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import CAPTION, GAP, HEADING, LABEL
from freecell.ui.toolkit.widgets.panels import cut_left, cut_top, tile


class Ends:
    def __init__(self, table: TableOptions) -> None:
        self._pictures = Miniature(table), Miniature(table)

    def draw(self, canvas: Canvas, rect: FRect, moment: Moment) -> None:
        theme, plan, inner = canvas.theme, moment.plan, rect.inflate(-2 * GAP, -2 * GAP)
        canvas.fill(rect, theme.bar)
        own = trn("After your {count} move", "After your {count} moves", len(moment.stretch))
        own_ink = theme.good if moment.grade is Grade.GOOD else theme.bad
        sides = (
            ("own end", own, moment.stretch[-1].after, moment.chances_reached, own_ink),
            ("plan end", tr("After the plan"), plan.end, plan.chances, theme.good),
        )
        lit = tuple(dict.fromkeys([*moment.reason.cards, *plan.cards]))
        places = cut_left(inner, (inner.w - GAP) / 2, GAP)
        for place, picture, (key, title, end, chances, ink) in zip(
            places, self._pictures, sides, strict=True
        ):
            share, room = (
                "" if chances is None else percent(chances),
                capitalised(room_in_words(end)),
            )
            tile(canvas, place, key=key, spoken=spoken.listed(title, room, share))
            head, rest = cut_top(place.inflate(-20, -12), 24)
            used = canvas.text(share, head, HEADING, ink, "right")
            canvas.text(title, cut_left(head, head.w - used - GAP)[0], LABEL)
            note, rest = cut_top(rest, 18, 4)
            canvas.text(room, note, CAPTION, theme.muted)
            picture.draw(canvas, cut_top(rest, rest.h - 4)[0], end, lit)
