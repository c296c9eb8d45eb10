"""Sentences on what was left out of a sheet, or is missing from it."""

from collections.abc import Sequence
from itertools import compress

from freecell.exchange.batch import SheetGame
from freecell.languages.wording import trn


def on_other_tabs(others: list[str]) -> list[str]:
    note = trn(
        "Another tab has games too, and can be imported by itself: {names}.",
        "Other tabs have games too, and can be imported one by one: {names}.",
        len(others),
        names=_listed([f"“{name[:40]}”" for name in others]),
    )
    return [note] if others else []


def on_skipped_rows(remarks: list[int], unplayed: list[int]) -> list[str]:
    on_remarks = trn(
        "Skipped {count} row of notes or sums (line {lines}).",
        "Skipped {count} rows of notes or sums (lines {lines}).",
        len(remarks),
        lines=_listed(remarks),
    )
    on_unplayed = trn(
        "Skipped {count} deal with no result (line {lines}).",
        "Skipped {count} deals with no result (lines {lines}).",
        len(unplayed),
        lines=_listed(unplayed),
    )
    return [*compress([on_remarks, on_unplayed], [remarks, unplayed])]


def on_games(games: list[SheetGame], unreadable: list[int]) -> list[str]:
    unknown = sum(game.record.deal is None for game in games)
    undated = sum(game.when is None for game in games)
    on_unknown = trn(
        "The deal is missing from {count} game.", "The deal is missing from {count} games.", unknown
    )
    on_unreadable = trn(
        "Left out times or moves that could not be read (line {lines}).",
        "Left out times or moves that could not be read (lines {lines}).",
        len(unreadable),
        lines=_listed(unreadable),
    )
    on_undated = trn(
        "{count} game has no date, so it fills the map of deals and counts in "
        "lifetime figures, but not in charts or streaks.",
        "{count} games have no date, so they fill the map of deals and count in "
        "lifetime figures, but not in charts or streaks.",
        undated,
    )
    return [*compress([on_unknown, on_unreadable, on_undated], [unknown, unreadable, undated])]


def _listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:5])) + ", …" * (len(items) > 5)
