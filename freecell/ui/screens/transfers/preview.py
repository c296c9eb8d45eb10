"""How a sheet was understood, for the player to check and correct before it is imported."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from freecell.exchange import sheet_summary
from freecell.exchange.batch import Batch
from freecell.exchange.choices import Choices, DoubtError, Role
from freecell.exchange.durations import UNIT_NAMES
from freecell.exchange.grid import Grid
from freecell.exchange.sheets import SheetReading, read_sheet
from freecell.languages.wording import phrase, tr, trn
from freecell.rules.variant import GAMES
from freecell.ui.screens.transfers.sheet_table import SheetTable, table_width
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import MARGIN, Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.task import Task
from freecell.ui.toolkit.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP, PAD, mix
from freecell.ui.toolkit.widgets.buttons import Button, button, button_width
from freecell.ui.toolkit.widgets.choices import Choice
from freecell.ui.toolkit.widgets.picker import picker, picker_width

# A sheet that is read again sooner than this never shows that it is being read.
_PATIENCE = 0.1
_ROOMY = 640


class ImportPreview(Dialog):
    title = phrase("Check before importing")

    def __init__(
        self,
        stage: Stage,
        name: str,
        grids: list[Grid],
        reading: SheetReading,
        accept: Callable[[Batch], object],
    ) -> None:
        super().__init__(stage)
        self._name, self._grids, self._accept = name, grids, accept
        self.reading = reading
        self._choices = Choices()
        self._task: Task[SheetReading] | None = None
        self._table = SheetTable(stage, self._assign)
        self.width = min(max(600.0, table_width(reading) + 2 * MARGIN), 1100)
        self._focus_next_step()

    @property
    def introduction(self) -> str:
        parts = (*sheet_summary.column_sentences(self.reading), *self.reading.notes)
        return spoken.listed(tr(self.title), self._name, self._verdict, *parts)

    @property
    def _verdict(self) -> str:
        return str(self.reading.problem or sheet_summary.headline(self.reading))

    def update(self, elapsed: float) -> None:
        if self._task is None:
            return
        self.feedback.stay_alert()
        if not self._task.is_alive():
            self.reading, self._task = self._task.result(), None
            if self.reading.problem or str(self.form.focus).startswith("answer."):
                self._focus_next_step()
            self.feedback.say(self._verdict, interrupt=False)
            self.feedback.redraw()

    def buttons(self) -> list[Button]:
        reading, label, action = self.reading, tr("Import"), None
        if reading.games and not (reading.problem or self._task):
            label = trn("Import {count} game", "Import {count} games", len(reading.games))
            action = self.closing(partial(self._accept, reading.batch()))
        return [self.cancel_button(), Button("import", label, action, "primary")]

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme, reading, y = canvas.theme, self.reading, rect.y - 4
        status = "" if reading.problem else sheet_summary.headline(reading)
        status = tr("Reading…") if self._task else status
        line = FRect(rect.x, y, rect.w, BODY.line_height)
        taken = canvas.text(status, line, BODY, theme.text, "right")
        canvas.text(
            self._name, FRect(line.topleft, (rect.w - taken - PAD, line.h)), BODY, theme.muted
        )
        y = line.bottom + GAP
        if reading.problem:
            y += self._draw_problem(canvas, FRect(rect.x, y, rect.w, 0)) + GAP
        rows = 8 if canvas.rect.height >= _ROOMY else 3 if reading.problem else 5
        y += self._table.draw(canvas, FRect(rect.x, y, rect.w, 0), reading, rows)
        y += self._draw_settings(canvas, FRect(rect.x, y, rect.w, 0))
        for note in reading.notes:
            y += GAP + canvas.paragraph(
                note, FRect(rect.x, y + GAP, rect.w, 0), CAPTION, theme.muted
            )
        return y - rect.y

    def _draw_problem(self, canvas: Canvas, rect: FRect) -> float:
        theme, problem = canvas.theme, self.reading.problem
        answers = problem.answers if isinstance(problem, DoubtError) else ()
        words = FRect(rect.x + 44, rect.y + 10, rect.w - 56, 0)
        words.h = len(canvas.wrap(str(problem), words.w)) * BODY.line_height
        box = FRect(rect.topleft, (rect.w, words.h + 20 + (CONTROL_HEIGHT + GAP) * bool(answers)))
        icon, ink = ("question", theme.info) if answers else ("warning", theme.bad)
        canvas.box(box, mix(theme.panel, ink, 0.12), 10)
        canvas.icon(icon, (box.x + 23, words.y + BODY.line_height / 2), ink, 22)
        canvas.paragraph(str(problem), words)
        x = words.x
        for at, (label, choices) in enumerate(answers):
            spec = Button(f"answer.{at}", label, partial(self._add, choices))
            width = min(button_width(canvas, spec), (words.right - x) / (len(answers) - at) * 1.2)
            width = min(width, words.right - x)
            button(canvas, FRect(x, words.bottom + GAP, width, CONTROL_HEIGHT), spec)
            x += width + GAP
        return box.h

    def _draw_settings(self, canvas: Canvas, rect: FRect) -> float:
        x, y, choices = rect.x, rect.y + 10, self._settings()
        for choice in choices:
            label, width = (
                canvas.measure(choice.label) + GAP,
                min(picker_width(canvas, choice), 220),
            )
            if x > rect.x and x + label + width > rect.right:
                x, y = rect.x, y + CONTROL_HEIGHT + GAP
            canvas.text(choice.label, FRect(x, y, label, CONTROL_HEIGHT), BODY, canvas.theme.muted)
            picker(canvas, FRect(x + label, y, width, CONTROL_HEIGHT), self.stage, choice)
            x += label + width + PAD
        return y + CONTROL_HEIGHT - rect.y if choices else 0

    def _settings(self) -> list[Choice[Any]]:
        """Those that this sheet gives a reason for."""
        reading = self.reading
        found: list[Choice[Any]] = []
        if reading.tabs[1:]:
            tabs = {name: name for name in reading.tabs}
            found.append(Choice("tab", tr("Tab"), tabs, reading.tab, self._turn_to))
        for key, label, names, chosen in (
            ("order", tr("Dates"), sheet_summary.ORDER_NAMES, reading.order),
            ("unit", tr("Times"), UNIT_NAMES, reading.unit),
        ):
            if chosen:
                options = {value: tr(name) for value, name in names.items()}
                found.append(Choice(key, label, options, chosen, partial(self._set, key)))
        if reading.games and Role.VARIANT not in reading.roles:
            games = {name: tr(game.title) for name, game in GAMES.items()}
            game = self._choices.game or next(iter(games))
            found.append(Choice("game", tr("Variant"), games, game, partial(self._set, "game")))
        return found

    def _turn_to(self, tab: str) -> None:
        self._read(Choices(tab=tab))

    def _set(self, name: str, value: Any) -> None:
        self._read(replace(self._choices, **{name: value}))

    def _add(self, answer: Choices) -> None:
        self._read(self._choices.updated(answer))

    def _assign(self, index: int, role: Role | None) -> None:
        """The other columns stay as they are, but for one that had this role."""
        columns: dict[Role, int | str | None] = {**self._choices.columns, **self.reading.roles}
        columns = {each: None if at == index else at for each, at in columns.items()}
        unit = None if role is Role.DURATION else self._choices.unit
        self._read(
            replace(self._choices, columns=columns | ({role: index} if role else {}), unit=unit)
        )

    def _read(self, choices: Choices) -> None:
        self._choices = choices
        self._task = Task(partial(read_sheet, self._grids, choices))
        self._task.join(_PATIENCE)
        self.update(0)

    def _focus_next_step(self) -> None:
        problem = self.reading.problem
        if isinstance(problem, DoubtError) and problem.answers:
            self.form.focus = "answer.0"
        elif problem is None:
            self.form.focus = "import"
