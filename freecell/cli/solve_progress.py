"""The line that shows, on a terminal, how far `freecell solve` has got."""

import sys
from collections import Counter
from shutil import get_terminal_size
from time import monotonic
from typing import TextIO

from freecell.solver import Verdict

_REDRAW_SECONDS = 0.1


class Progress:
    """Silent unless there are several targets and the stream is a terminal."""

    def __init__(self, total: int, stream: TextIO | None) -> None:
        self._stream = stream if total > 1 and stream and stream.isatty() else None
        self._shares_screen = sys.stdout is not None and sys.stdout.isatty()
        self._total = total
        self._verdicts: Counter[Verdict] = Counter()
        self._began = self._drawn_at = monotonic()
        self._width = 0

    def add(self, verdicts: Counter[Verdict]) -> None:
        self._verdicts.update(verdicts)
        if not self._width or monotonic() - self._drawn_at >= _REDRAW_SECONDS:
            self._draw(self._summary())

    def make_way(self) -> None:
        """Call before printing a result."""
        if self._shares_screen:
            self._draw("")

    def close(self) -> None:
        if self._stream:
            self._draw("")
            print(self._summary(), file=self._stream, flush=True)

    def _summary(self) -> str:
        counts = [
            f"{self._verdicts[verdict]:,} {verdict}"
            for verdict in Verdict
            if self._verdicts[verdict]
        ]
        done = f"{self._verdicts.total():,} of {self._total:,} in {monotonic() - self._began:.1f} s"
        return f"{done}: {', '.join(counts)}" if counts else done

    def _draw(self, text: str) -> None:
        if self._stream:
            # A line that wrapped could not be drawn over.
            text = text[: get_terminal_size().columns - 1]
            print(f"\r{text:<{self._width}}\r", end="", file=self._stream, flush=True)
            self._width, self._drawn_at = len(text), monotonic()
