"""What the command line asked the window to open with."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from freecell.notation import GameRecord
from freecell.rules.variant import RULE_BOOK


class Launch(NamedTuple):
    deal: int | None = None
    daily: bool = False
    records: Sequence[GameRecord] = ()
    """What the file that was named holds."""
    overrides: Mapping[str, Any] = {}
    """Settings for this window alone, which are never saved."""
    player: str | None = None
    """An id; None for whoever played last."""

    @property
    def has_rules(self) -> bool:
        return any(rule.name in self.overrides for rule in RULE_BOOK)
