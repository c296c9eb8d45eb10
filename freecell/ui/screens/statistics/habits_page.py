"""The page of habits: which themes cost the most games, each with an example and a cure."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pygame import FRect

from freecell.history import queries
from freecell.history.store import Store
from freecell.languages.formats import number, percent
from freecell.languages.wording import phrase, tr, trn
from freecell.stats.figures import Figures
from freecell.training.examples import Instance, latest_instance
from freecell.training.habits import FEWEST_GAMES, PHASE_NAMES, Drift, Habit, find_habits
from freecell.training.texts import HABIT_TEXTS
from freecell.ui.screens.requests import Go, ReviewGame, TrainTheme
from freecell.ui.table.miniature import Miniature
from freecell.ui.table.view import TableOptions
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.theme import (
    BODY,
    CAPTION,
    CONTROL_HEIGHT,
    HEADING,
    LABEL,
    PAD,
    TAG,
    Tone,
)
from freecell.ui.toolkit.widgets.buttons import Button, button_row
from freecell.ui.toolkit.widgets.panels import (
    SIDE_BY_SIDE,
    SPACE,
    cut_left,
    cut_top,
    placeholder,
    tile,
)

_MOST_SHOWN = 6
_HEIGHT, _STACKED_HEIGHT = 232, 340
_DRIFTS: dict[Drift | None, tuple[str, str, Tone]] = {
    Drift.BETTER: (phrase("Getting better: from {earlier} of games to {recent}"), "down", "good"),
    Drift.WORSE: (phrase("Getting worse: from {earlier} of games to {recent}"), "up", "bad"),
    Drift.LEVEL: (phrase("No clear change: {earlier} of games, then {recent}"), "minus", "muted"),
    None: (phrase("Too few games to show a trend"), "minus", "muted"),
}


class HabitsPage:
    def __init__(
        self,
        store: Store,
        table: TableOptions,
        on_table: int | None,
        analyse: Callable[[], object],
        go: Go,
    ) -> None:
        self._store, self._on_table, self._go = store, on_table, go
        self._analyse: Callable[[], object] | None = analyse
        self._pictures = [Miniature(table) for _ in range(_MOST_SHOWN)]

    def show(self, figures: Figures) -> None:
        self.report = find_habits(self._store, figures.selection)
        barred = queries.deals_in_play(self._store) | {self._on_table}
        habits = self.report.habits[:_MOST_SHOWN]
        self._shown = [(each, latest_instance(self._store, each, barred)) for each in habits]
        if self._analyse:
            self._analyse()
            self._analyse = None

    def draw(self, canvas: Canvas, rect: FRect) -> float:
        """`rect` is the room that needs no scrolling. Returns the height used."""
        words = self._summary()
        if not self._shown:
            inner = tile(canvas, rect, key="summary", spoken=words)
            canvas.icon("review", (inner.centerx, inner.centery - 50), canvas.theme.muted, 44)
            placeholder(canvas, inner.inflate(min(0, 460 - inner.w), 0).move(0, 20), words)
            return rect.h
        height = len(canvas.wrap(words, rect.w - 2 * PAD - 4)) * BODY.line_height + 2 * PAD - 4
        place, rest = cut_top(rect, height, SPACE)
        inner = tile(canvas, place, key="summary", spoken=words)
        canvas.paragraph(words, inner, BODY, canvas.theme.muted)
        for (habit, instance), picture in zip(self._shown, self._pictures, strict=False):
            height = _HEIGHT if rect.w >= SIDE_BY_SIDE else _STACKED_HEIGHT
            place, rest = cut_top(rest, height, SPACE)
            self._draw_habit(canvas, place, habit, instance, picture)
        return place.bottom - rect.y

    def _summary(self) -> str:
        games, pending, gone_wrong, habits, _ = self.report
        if habits:
            words = trn(
                "The coach found a turning point in {wrong} of your last {count} game. "
                "These themes explain the most.",
                "The coach found a turning point in {wrong} of your last {count} games. "
                "These themes explain the most.",
                games,
                wrong=gone_wrong,
            )
        elif games < FEWEST_GAMES:
            words = trn(
                "Habits show after {enough} games with their moves. So far there is {count}.",
                "Habits show after {enough} games with their moves. So far there are {count}.",
                games,
                enough=FEWEST_GAMES,
            )
        else:
            words = tr("No theme has come up often enough in these games to be called a habit.")
        more = trn(
            "{count} more game is being analysed.",
            "{count} more games are being analysed.",
            pending,
        )
        return f"{words}\n{more}" if pending else words

    def _draw_habit(
        self,
        canvas: Canvas,
        rect: FRect,
        habit: Habit,
        instance: Instance | None,
        picture: Miniature,
    ) -> None:
        theme, (name, cure) = canvas.theme, HABIT_TEXTS[habit.theme]
        phases = [f"{tr(label)}: {habit.phases[phase]}" for phase, label in PHASE_NAMES.items()]
        story = (_source(instance), instance.reason.text) if instance else ()
        said = spoken.listed(tr(name), _cost(habit), *phases, _drift(habit), tr(cure), *story)
        inner = tile(canvas, rect, key=habit.theme, spoken=said)
        if rect.w >= SIDE_BY_SIDE:
            about, rest = cut_left(inner, inner.w * 0.3, 28)
            figures, example = cut_left(rest, inner.w * 0.24, 28)
        else:
            top, example = cut_top(inner, 156, 10)
            about, figures = cut_left(top, inner.w * 0.52, 20)
        height = canvas.paragraph(tr(name), about, HEADING)
        canvas.paragraph(tr(cure), about.move(0, height + 4), BODY, theme.muted)
        train = partial(self._go, TrainTheme(habit.theme))
        buttons = [Button(f"train {habit.theme}", tr("Train it"), train, "primary", "target")]
        if instance:
            review = partial(self._review, instance)
            buttons.append(Button(f"review {habit.theme}", tr("Review that game"), review))
        button_row(canvas, about.x, about.bottom - CONTROL_HEIGHT / 2 - 2, buttons)
        _draw_figures(canvas, figures, habit)
        if instance:
            board, words = cut_left(example, min(250, example.w * 0.55), 14)
            lit = {*instance.reason.cards, instance.played.card}
            position = instance.played.after if instance.reason.is_after else instance.played.before
            picture.draw(canvas, board, position, lit)
            height = canvas.paragraph(_source(instance), words, TAG, theme.accent)
            canvas.paragraph(instance.reason.text, words.move(0, height + 4))

    def _review(self, instance: Instance) -> None:
        # An imported diagnosis may belong to a game whose moves do not replay.
        with suppress(ValueError):
            self._go(ReviewGame(instance.record.to_game()))


def _source(instance: Instance) -> str:
    deal = instance.record.deal or 0
    return tr("Move {number} of your game on deal #{deal:d}", number=instance.cursor + 1, deal=deal)


def _cost(habit: Habit) -> str:
    count = len(habit.cases)
    if habit.lost == count:
        return trn("{count} game lost", "{count} games lost", count)
    return trn(
        "{count} game: {lost} lost, {saved} saved by undo",
        "{count} games: {lost} lost, {saved} saved by undo",
        count,
        lost=habit.lost,
        saved=count - habit.lost,
    )


def _drift(habit: Habit) -> str:
    return tr(_DRIFTS[habit.drift][0], earlier=percent(habit.earlier), recent=percent(habit.recent))


def _draw_figures(canvas: Canvas, rect: FRect, habit: Habit) -> None:
    theme, is_roomy = canvas.theme, rect.h > 180
    line, rest = cut_top(rect, 26, 8)
    canvas.text(
        _cost(habit), line, HEADING if canvas.measure(_cost(habit), HEADING) < line.w else LABEL
    )
    for phase, label in PHASE_NAMES.items():
        row, rest = cut_top(rest, 36 if is_roomy else 27)
        name, bar = cut_left(row, 104)
        track, count = cut_left(FRect(bar.x, bar.centery - 4, bar.w, 8), bar.w - 30)
        canvas.text(tr(label), name, CAPTION, theme.muted)
        canvas.box(track, theme.raised, 4)
        if share := habit.phases[phase] / len(habit.cases):
            ink = theme.accent if phase is habit.phase else theme.muted
            canvas.box(cut_left(track, max(8, track.w * share))[0], ink, 4)
        canvas.text(number(habit.phases[phase]), count, LABEL, align="right")
    _, icon, tone = _DRIFTS[habit.drift]
    _, words = cut_left(rest.move(0, 12 if is_roomy else 4), 24)
    canvas.icon(icon, (rest.x + 8, words.y + 10), theme.ink(tone), 16)
    canvas.paragraph(_drift(habit), words, BODY if is_roomy else CAPTION, theme.ink(tone))
