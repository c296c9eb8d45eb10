"""F1: the rules in force, a little strategy, and every shortcut."""

from functools import lru_cache

from pygame import FRect, Surface

from freecell.languages.wording import phrase, tr
from freecell.rules import Card, Rules
from freecell.ui.screens.help import text as help_text
from freecell.ui.screens.help.text import Topic
from freecell.ui.settings import Settings
from freecell.ui.table.art.deck import render_card
from freecell.ui.table.art.style import DeckStyle
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.commands import Commands
from freecell.ui.toolkit.dialog import TabbedDialog
from freecell.ui.toolkit.form import Control
from freecell.ui.toolkit.keys import key_name
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, HEADING, PAD, TAG, faded
from freecell.ui.toolkit.widgets.buttons import Button

_PAGES = {
    "rules": phrase("Rules"),
    "strategy": phrase("Strategy"),
    "pointer": phrase("Mouse and touch"),
    "keys": phrase("Keys"),
}
_PICTURE = (168, 108)
_CARD_WIDTH, _CARD_STEP = 44, 15


@lru_cache(maxsize=20)
def _face(text: str, width: int, style: DeckStyle) -> Surface:
    return render_card(Card.parse(text), width, style)


class HelpDialog(TabbedDialog):
    title = phrase("How to play")
    width = 700
    height = 640
    pages = _PAGES

    def __init__(self, stage: Stage, rules: Rules, settings: Settings, commands: Commands) -> None:
        super().__init__(stage)
        self._rules, self._settings, self._commands = rules, settings, commands

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        rect = rect.move(0, 10)
        if self.page == "keys":
            return self._draw_keys(canvas, rect) + 10
        topics = (
            help_text.strategy(self._rules)
            if self.page == "strategy"
            else help_text.pointer(is_classic=self._settings.classic)
        )
        if self.page == "rules":
            topics = help_text.rules(self._rules, self._settings.autoplay_mode)
        y = rect.y
        for topic in topics:
            y += self._draw_topic(canvas, FRect(rect.x, y, rect.w, 0), topic) + 14
        return y - rect.y

    def buttons(self) -> list[Button]:
        lesson = self.closing(self._commands["lesson"].run)
        return [Button("lesson", tr("Take the lesson"), lesson, icon="learn"), self.done_button()]

    def _readable(self, canvas: Canvas, rect: FRect, text: str) -> None:
        """A screen reader can reach only what takes the focus."""
        if self._settings.speech:
            key = f"{self.page}.{len(canvas.form.controls)}"
            canvas.form.add(Control(key=key, rect=rect, spoken=text))

    def _draw_topic(self, canvas: Canvas, rect: FRect, topic: Topic) -> float:
        indent = _PICTURE[0] + PAD if topic.picture else 0
        words = FRect(rect.x + indent, rect.y, rect.w - indent, 26)
        canvas.text(topic.heading, words, HEADING)
        height = 27 + canvas.paragraph(topic.text, words.move(0, 27), BODY, canvas.theme.muted)
        if topic.picture:
            self._draw_picture(canvas, FRect(rect.topleft, _PICTURE), topic.picture)
            height = max(height, _PICTURE[1])
        self._readable(
            canvas, FRect(rect.x, rect.y, rect.w, height), f"{topic.heading}. {topic.text}"
        )
        return height

    def _draw_picture(self, canvas: Canvas, frame: FRect, piles: tuple[str, ...]) -> None:
        theme = canvas.theme
        canvas.box(frame, theme.felt_centre, 10)
        canvas.outline(frame, theme.line, 10)
        card = FRect(0, 0, _CARD_WIDTH, _CARD_WIDTH * 1.4)
        tallest = max(len(pile.split()) for pile in piles)
        card.centery = frame.centery - (tallest - 1) * _CARD_STEP / 2
        for number, pile in enumerate(piles):
            card.centerx = frame.centerx + (number - (len(piles) - 1) / 2) * (_CARD_WIDTH + 7)
            if pile == ">":
                canvas.icon("right", (card.centerx, frame.centery), theme.text, 26)
            elif not pile:
                canvas.outline(card, faded(theme.text, 150), 4)
            else:
                for depth, text in enumerate(pile.split()):
                    face = _face(text, canvas.px(_CARD_WIDTH), self._settings.table.deck)
                    canvas.image(face, card.move(0, depth * _CARD_STEP).center)

    def _draw_keys(self, canvas: Canvas, rect: FRect) -> float:
        y = rect.y
        for keys, meaning in help_text.playing_keys(self._rules):
            y += self._draw_key(canvas, FRect(rect.x, y, rect.w, 0), [keys], meaning, 116)
        canvas.rule(rect.x, rect.right, y + 6)
        commands = [c for c in self._commands.values() if c.shortcuts]
        half, top, bottom = (len(commands) + 1) // 2, y + 18, y
        for column, part in enumerate((commands[:half], commands[half:])):
            y = top
            for command in part:
                row = FRect(rect.x + column * rect.w / 2, y, rect.w / 2 - 8, 0)
                y += self._draw_key(
                    canvas, row, [str(each) for each in command.shortcuts], tr(command.label), 124
                )
            bottom = max(bottom, y)
        return bottom - rect.y

    def _draw_key(
        self, canvas: Canvas, row: FRect, keys: list[str], meaning: str, room: float
    ) -> float:
        x, keys = row.x, list(map(key_name, keys))
        for key in keys:
            cap = FRect(x, row.y, canvas.measure(key, TAG) + 14, 22)
            canvas.box(cap, canvas.theme.raised, 5)
            canvas.text(key, cap, TAG, align="centre")
            x = cap.right + 5
        room = max(room, x - row.x)
        words = FRect(row.x + room, row.y, row.w - room, 0)
        height = canvas.paragraph(meaning, words, BODY, canvas.theme.muted) + 7
        self._readable(canvas, FRect(row.x, row.y, row.w, height), f"{', '.join(keys)}: {meaning}")
        return height
