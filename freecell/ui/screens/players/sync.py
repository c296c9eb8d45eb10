"""Choosing the sync folder, saying who is who in it, and how the syncing goes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from freecell.history.errors import HistoryError
from freecell.history.players import Player, is_same_name
from freecell.history.sync import Heard, Outcome, Sync, SyncedPlayer
from freecell.history.syncing import AutoSync, SyncJob, last_heard
from freecell.languages.wording import phrase, tr, trn
from freecell.ui.screens.requests import ChooseFile, Go
from freecell.ui.screens.services import CurrentPlayer
from freecell.ui.toolkit import spoken
from freecell.ui.toolkit.canvas import Canvas
from freecell.ui.toolkit.dialog import Dialog
from freecell.ui.toolkit.screen import Stage
from freecell.ui.toolkit.theme import BODY, CONTROL_HEIGHT, GAP, LABEL
from freecell.ui.toolkit.widgets.buttons import ActionRow, Button, action_row
from freecell.ui.toolkit.widgets.choices import Choice
from freecell.ui.toolkit.widgets.panels import cut_left
from freecell.ui.toolkit.widgets.picker import picker

_ABOUT = phrase(
    "Choose a folder that Dropbox, OneDrive, iCloud, Syncthing or a USB stick carries, and then "
    "the same one on your other computers. Your histories meet there by themselves. "
    "The game itself never uses the network."
)


class SyncDialog(Dialog):
    """It can be closed at any time, as the folder may hang."""

    title = phrase("Sync")
    width = 520.0

    def __init__(self, stage: Stage, current: CurrentPlayer, sync: AutoSync, go: Go) -> None:
        super().__init__(stage)
        self._current, self._players, self._sync, self._go = current, current.players, sync, go
        self._job: tuple[SyncJob[Any], Callable[[Any], object]] | None = None
        self._fault = ""
        sync.reload()
        self._shown = self._status
        self.form.focus = "done" if sync.folder else "choose"

    @property
    def introduction(self) -> str:
        return spoken.listed(tr(self.title), str(self._sync.folder or tr(_ABOUT)), self._status)

    @property
    def _status(self) -> str:
        if self._job or self._sync.is_busy:
            return tr("Syncing…")
        return self._fault or " ".join(self._sync.sentences if self._sync.folder else [])

    def update(self, elapsed: float) -> None:
        if self._job and (self._job[0].is_stuck or not self._job[0].is_alive()):
            (job, done), self._job = self._job, None
            try:
                done(job.result())
            except HistoryError as error:
                self._fault = str(error)
        if self._job or self._sync.is_busy:
            self.feedback.stay_alert()
        if self._status != self._shown:
            self._shown = self._status
            if self.is_on_top:
                self.feedback.say(self._shown, interrupt=False)
            self.feedback.redraw()

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        theme, y = canvas.theme, rect.y
        if folder := self._sync.folder:
            change = Button("choose", tr("Change…"), None if self._job else self._choose)
            row = ActionRow(folder.name or str(folder), str(folder), change)
            action_row(canvas, FRect(rect.x, y, rect.w, 44), row)
            y += 44
        else:
            y += canvas.paragraph(tr(_ABOUT), rect, colour=theme.muted)
        is_bad = (self._fault or self._sync.problem) and not (self._job or self._sync.is_busy)
        place = FRect(rect.x, y + GAP, rect.w, 0)
        return (
            place.y
            - rect.y
            + canvas.paragraph(self._shown, place, BODY, theme.bad if is_bad else theme.text)
        )

    def buttons(self) -> list[Button]:
        if not self._sync.folder:
            choose = None if self._job else self._choose
            return [
                self.cancel_button(),
                Button("choose", tr("Choose a folder…"), choose, "primary"),
            ]
        stop = Button("stop", tr("Stop syncing"), self._stop)
        return [stop, Button("now", tr("Sync now"), self._sync_now), self.done_button()]

    def _choose(self) -> None:
        self._go(ChooseFile(tr("Choose the folder to sync with"), self._look, wants_folder=True))

    def _look(self, folder: Path) -> None:
        def join(who: dict[str, SyncedPlayer | None]) -> None:
            self._start(folder, lambda sync: sync.join(who), self._joined)

        def ask(found: tuple[list[SyncedPlayer], list[Heard]]) -> None:
            there = [each for each in found[0] if not each.profile.deleted_at]
            if there:
                self.stage.push(
                    JoinDialog(self.stage, self._players.present(), there, found[1], join)
                )
            else:
                join({})

        self._start(folder, Sync.look, ask)

    def _start(
        self, folder: Path, work: Callable[[Sync], Any], done: Callable[[Any], object]
    ) -> None:
        self._job, self._fault = (SyncJob(self._players, folder.absolute(), work), done), ""

    def _joined(self, outcome: Outcome) -> None:
        self._sync.reload()
        self._sync.outcome = outcome
        self._current.refresh()
        self.form.focus = "done"

    def _sync_now(self) -> None:
        self._fault = ""
        self._sync.start()

    def _stop(self) -> None:
        try:
            self._players.remember(sync_folder="")
        except HistoryError as error:
            self._fault = str(error)
        self._sync.reload()
        self.feedback.say(self._fault or tr("Sync is off."))


class JoinDialog(Dialog):
    title = phrase("Who is who?")
    width = 540.0

    def __init__(
        self,
        stage: Stage,
        here: list[Player],
        there: list[SyncedPlayer],
        heard: list[Heard],
        join: Callable[[dict[str, SyncedPlayer | None]], object],
    ) -> None:
        super().__init__(stage)
        self._here, self._there, self._join = here, {each.id: each for each in there}, join
        self._heard = last_heard(heard)
        self._who: dict[str, str | None] = dict.fromkeys(each.id for each in here)
        # Named players are told by their names, and the first players are taken for one.
        for is_by_name in (True, False):
            for player in (each for each in here if self._who[each.id] is None):
                free = (each for each in there if each.id not in self._who.values())
                same = (
                    each.id
                    for each in free
                    if (
                        is_same_name(each.name, player.name)
                        if is_by_name
                        else each.id == player.sync_id
                    )
                )
                self._who[player.id] = next(same, None)

    @property
    def introduction(self) -> str:
        return spoken.listed(tr(self.title), self._holds, self._heard)

    @property
    def _holds(self) -> str:
        return tr(
            "This folder holds: {players}.",
            players=", ".join(map(_described, self._there.values())),
        )

    def draw_body(self, canvas: Canvas, rect: FRect) -> float:
        muted = canvas.theme.muted
        y = rect.y + canvas.paragraph(f"{self._holds} {self._heard}", rect) + 2 * GAP
        options: dict[str | None, str] = {
            key: _described(each) for key, each in self._there.items()
        }
        options[None] = tr("Not there yet")
        for heading, place in zip(
            (tr("On this computer"), tr("In the folder")), _halves(rect, y, 22), strict=True
        ):
            canvas.text(heading, place, LABEL, muted)
        y += 26
        for player in self._here:
            words, place = _halves(rect, y, CONTROL_HEIGHT)
            canvas.text(player.name, words)
            change = partial(self._set, player.id)
            picker(
                canvas,
                place,
                self.stage,
                Choice(f"who.{player.id}", player.name, options, self._who[player.id], change),
            )
            y += CONTROL_HEIGHT + GAP
        notes = [tr("The histories of each pair become one.")] * any(self._who.values())
        if new := [each.name for key, each in self._there.items() if key not in self._who.values()]:
            notes.append(tr("These will be added here: {players}.", players=", ".join(new)))
        return (
            y
            - rect.y
            + canvas.paragraph(" ".join(notes), FRect(rect.x, y, rect.w, 0), colour=muted)
        )

    def buttons(self) -> list[Button]:
        who = {key: self._there.get(other or "") for key, other in self._who.items()}
        join = self.closing(partial(self._join, who))
        return [self.cancel_button(), Button("join", tr("Start syncing"), join, "primary")]

    def _set(self, player_id: str, other: str | None) -> None:
        self._who = {key: None if each == other else each for key, each in self._who.items()}
        self._who[player_id] = other


def _described(player: SyncedPlayer) -> str:
    return f"{player.name} ({trn('{count} game', '{count} games', player.games)})"


def _halves(rect: FRect, y: float, height: float) -> tuple[FRect, FRect]:
    return cut_left(FRect(rect.x, y, rect.w, height), 0.42 * rect.w, GAP)
