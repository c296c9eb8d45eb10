"""A line of the coach's, with each move shown and explained before it is made."""

from freecell.coach.purposes import advise
from freecell.languages.wording import tr, trn
from freecell.rules import dead_end
from freecell.ui.screens.commentary import Comment
from freecell.ui.screens.names import side_by_side
from freecell.ui.screens.requests import Go, WatchLine
from freecell.ui.screens.review.playback import PlaybackScreen
from freecell.ui.table.marks import NO_NOTES, Notes
from freecell.ui.table.view import TableView
from freecell.ui.toolkit.screen import Stage


class LineScreen(PlaybackScreen):
    def __init__(self, stage: Stage, view: TableView, request: WatchLine, go: Go) -> None:
        super().__init__(stage, view, request.line, go)
        self.title, self._note, self.playing = request.title, request.note, request.plays
        self._wins = request.line.positions[-1].is_won

    @property
    def introduction(self) -> str:
        return f"{self.title}. {self.comment()}"

    def subtitle(self, *, is_wide: bool) -> str:
        length = trn("{count} move", "{count} moves", self.last)
        if self._wins:
            length = trn("A win in {count} move", "A win in {count} moves", self.last)
        return side_by_side(length, self._note)

    def comment(self) -> Comment:
        position, turns = self.game.positions[self.cursor], self.game.turns[self.cursor :]
        if not turns and self._wins:
            return Comment(tr("Won"), tr("Every card is home."))
        if not turns:
            text = tr("Every move from here leads back to a position that the line has passed.")
            if dead_end(position, self.game.rules):
                text = tr("No move leads anywhere new.")
            return Comment(tr("The line runs out"), text)
        title = tr("Move {number} of {total}", number=self.cursor + 1, total=self.last)
        return Comment(title, advise(position, turns))

    def notes(self) -> Notes:
        if self.cursor == self.last:
            return NO_NOTES
        return Notes(self.game.turns[self.cursor].move)
