"""Who plays here, and the folder through which their histories reach other computers."""

from freecell.ui.screens.players.moving import MoveDialog
from freecell.ui.screens.players.player_list import PlayersDialog
from freecell.ui.screens.players.sync import SyncDialog
from freecell.ui.screens.requests import MoveGames, Open, Request
from freecell.ui.screens.services import Play, Records, Window
from freecell.ui.toolkit.screen import Screen


def build(request: Request, window: Window, play: Play, records: Records) -> Screen:
    if isinstance(request, MoveGames):
        return MoveDialog(window.stage, records.store, records.player, request.record)
    if request is Open.SYNC:
        return SyncDialog(window.stage, records.player, records.sync, window.go)
    return PlayersDialog(
        window.stage, records.player, window.go, is_synced=bool(records.sync.folder)
    )
