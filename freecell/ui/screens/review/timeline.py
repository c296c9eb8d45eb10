"""The review's chart: the curve of chances, its marked moves, and where no win was left."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

import pygame
from pygame import FRect

from freecell.coach.moments import Findings, Grade, Moment
from freecell.languages.formats import percent
from freecell.languages.wording import tr
from freecell.solver import Verdict
from freecell.ui.screens.review.remarks import BADGES, draw_badge, is_turning_point, moment_name
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.form import Control, Point
from freecell.ui.toolkit.theme import CAPTION, TAG, Colour, mix

_HATCH = 9
_BADGE = 22


def draw_timeline(
    canvas: Canvas, rect: FRect, findings: Findings, cursor: int, go_to: Callable[[int], object]
) -> None:
    chart = _Timeline(canvas, FRect(rect.x, rect.y + 6, rect.width, rect.height - 8), findings)
    chart.draw_spans()
    chart.draw_cursor(cursor)
    for moment in findings.moments:
        chart.draw_moment(moment, partial(go_to, moment.cursor))
    chart.draw_labels()
    chart.draw_hover()


class _Timeline:
    def __init__(self, canvas: Canvas, rect: FRect, findings: Findings) -> None:
        self._canvas, self._theme, self._rect, self._findings = canvas, canvas.theme, rect, findings
        self._last = max(1, len(findings.verdicts) - 1)
        self._taken: list[FRect] = []
        self._labels: list[tuple[list[str], Colour, list[Point]]] = []
        """Each goes in the first of its wordings and places that is clear, or nowhere."""

    def draw_spans(self) -> None:
        canvas, theme, rect, findings = self._canvas, self._theme, self._rect, self._findings
        canvas.box(rect, theme.panel, 4)
        canvas.rule(rect.x, rect.right, self._y(0.5), mix(theme.panel, theme.line, 0.5))
        start = 0
        for verdict, group in groupby(findings.verdicts):
            end = start + len(list(group))
            span = FRect(self._x(start), rect.y, self._x(end) - self._x(start), rect.height)
            if verdict is Verdict.UNWINNABLE:
                self._hatch(span)
                self._label_span(tr("No win left"), theme.bad, span)
            elif verdict is not Verdict.WINNABLE:
                self._label_span(tr("Unknown") if verdict else tr("Thinking…"), theme.muted, span)
            elif not findings.has_chances:
                canvas.fill(span, mix(theme.panel, theme.good, 0.16))
                self._label_span(tr("Winnable"), theme.good, span)
            start = end
        if points := [point for at in range(len(findings.chances)) if (point := self._point(at))]:
            self._draw_curve(points)

    def draw_cursor(self, cursor: int) -> None:
        canvas, rect = self._canvas, self._rect
        canvas.box(FRect(self._x(cursor) - 1, rect.y - 3, 2, rect.height + 5), self._theme.text, 1)
        if point := self._point(cursor):
            canvas.dot(point, 4.5, self._theme.text)

    def draw_moment(self, moment: Moment, go: Callable[[], object]) -> None:
        canvas, name = self._canvas, moment_name(moment, self._findings)
        x, y = self._point(moment.cursor) or (self._x(moment.cursor), self._rect.centery)
        box = FRect(x - _BADGE / 2, y - _BADGE / 2, _BADGE, _BADGE)
        box = self._first_clear([box.move(shift, 0) for shift in (0, 8, 16, 24)]) or box
        self._taken.append(box)
        words = tr("Move {number}: {grade}", number=moment.cursor + 1, grade=name)
        look = canvas.form.add(
            Control(key=f"mark.{moment.cursor}", rect=box, spoken=words, tooltip=words, activate=go)
        )
        draw_badge(canvas, box.center, moment.grade)
        if look.focused or look.hovered:
            canvas.outline(box.inflate(5, 5), self._theme.text, _BADGE, 2)
        if is_turning_point(moment, self._findings) or moment.grade is Grade.LOSING:
            reach = canvas.measure(name, TAG) / 2 + 19
            spots = [(reach, 0), (-reach, 0), (0, -21), (0, 21), (reach, -21), (-reach, 21)]
            places = [(box.centerx + dx, box.centery + dy) for dx, dy in spots]
            self._labels.insert(0, ([name], self._theme.ink(BADGES[moment.grade].tone), places))

    def draw_labels(self) -> None:
        canvas = self._canvas
        for wordings, ink, centres in self._labels:
            for text in wordings:
                box = FRect(0, 0, canvas.measure(text, TAG) + 14, 18)
                if place := self._first_clear(box.move_to(center=centre) for centre in centres):
                    self._taken.append(place)
                    canvas.box(place, self._theme.bar, 9)
                    canvas.text(text, place, TAG, ink, "centre")
                    break

    def draw_hover(self) -> None:
        canvas, form = self._canvas, self._canvas.form
        if not (form.pointer and form.hovered and form.hovered.key == "track"):
            return
        cursor = round((form.pointer[0] - self._rect.x) / self._rect.width * self._last)
        cursor = max(0, min(cursor, len(self._findings.verdicts) - 1))
        text = tr("After move {number}", number=cursor) if cursor else tr("The start")
        if (chances := self._findings.chances[cursor]) is not None:
            text += f": {percent(chances)}"
        box = FRect(0, self._rect.y - 32, canvas.measure(text, CAPTION) + 16, 22)
        box.centerx = self._x(cursor)
        box.clamp_ip(canvas.rect)
        canvas.box(box, self._theme.text, 6)
        canvas.text(text, box, CAPTION, self._theme.bar, "centre")

    def _x(self, cursor: float) -> float:
        return self._rect.x + self._rect.width * min(cursor, self._last) / self._last

    def _y(self, chances: float) -> float:
        return self._rect.bottom - 3 - (self._rect.height - 9) * chances

    def _point(self, cursor: int) -> Point | None:
        chances = self._findings.chances[cursor]
        return None if chances is None else (self._x(cursor), self._y(chances))

    def _first_clear(self, places: Iterable[FRect]) -> FRect | None:
        inside = (place.clamp(self._rect.inflate(_BADGE, 6)) for place in places)
        return next((place for place in inside if place.collidelist(self._taken) < 0), None)

    def _draw_curve(self, points: list[Point]) -> None:
        canvas, theme, rect = self._canvas, self._theme, self._rect
        lost = self._findings.verdicts.count(Verdict.UNWINNABLE)
        points = points[: len(points) - lost + 1] if self._findings.is_complete else points
        outline = [(points[0][0], rect.bottom), *points, (points[-1][0], rect.bottom)]
        corners = [(canvas.px(x), canvas.px(y) - 1) for x, y in outline]
        pygame.draw.polygon(canvas.surface, mix(theme.panel, theme.good, 0.18), corners)
        canvas.line(points, theme.good, 2)
        name = tr("Chances (a model’s estimate)")
        x = rect.x + canvas.measure(name, TAG) / 2 + 10
        beneath = [y for at, y in points if at < 2 * x - rect.x]
        is_high = rect.bottom - max(beneath) > min(beneath) - rect.y
        edges = (rect.bottom - 11, rect.y + 11)[:: 1 if is_high else -1]
        shifts = (0, -32, *range(16, int(rect.w), 16))
        places = [(x + shift, y) for y in edges for shift in shifts]
        self._labels.append(([name, tr("Estimated chances")], theme.muted, places))

    def _hatch(self, span: FRect) -> None:
        canvas, theme = self._canvas, self._theme
        canvas.fill(span, mix(theme.panel, theme.bad, 0.08))
        with canvas.clipped(span):
            for x in range(int(span.x - span.h), int(span.right), _HATCH):
                stripe = [(x, span.bottom), (x + span.h, span.top)]
                canvas.line(stripe, mix(theme.panel, theme.bad, 0.3), 1 / canvas.scale)

    def _label_span(self, text: str, ink: Colour, span: FRect) -> None:
        if self._canvas.measure(text, TAG) + 14 <= span.width:
            self._labels.append(([text], ink, [span.center, (span.centerx, span.y + 11)]))
