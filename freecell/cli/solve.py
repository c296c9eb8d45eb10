"""`freecell solve`: shares the targets among the cores, and prints the results in order."""

import json
import os
import re
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from itertools import islice
from math import isfinite
from shutil import get_terminal_size
from threading import Thread
from time import monotonic, perf_counter
from typing import NamedTuple, TextIO

from freecell.cli.arguments import UsageError, add_rule_flags, rules_from
from freecell.cli.inputs import read_board_file
from freecell.languages.wording import counted
from freecell.notation import write_board, write_move
from freecell.notation.headers import write_header
from freecell.rules import Position, Rules, deal
from freecell.rules.deals import parse_deal_number
from freecell.rules.variant import MAX_COLUMNS
from freecell.solver import Cancel, Limit, Verdict, engine_name
from freecell.solver.packed import TO_EMPTY_COLUMN, SearchResult, pack, unpack_move
from freecell.solver.search import Searcher, verdict_of

_EMPTY_COLUMNS = Position(((),) * MAX_COLUMNS)
_NO_EMPTY_COLUMN = deal(1, Rules(columns=MAX_COLUMNS))

_MOST_JOBS = 1024
_DEALS = re.compile(r"((?:#?-?|ms)\d[\d,_]*)(?:[-–](#?\d[\d,_]*))?")

_BATCH_SECONDS = 0.02
_MOST_DEALS_IN_BATCH = 256
# How far the other cores may run ahead of one slow deal. It is what keeps memory flat.
_BATCHES_AHEAD_PER_JOB = 32
_PULSE_SECONDS = 0.1
_MOST_PROCESSES = 61  # Windows allows no more.

_REDRAW_SECONDS = 0.1


class BoardFile(NamedTuple):
    name: str
    position: Position
    rules: Rules


Target = range | BoardFile


class SolveReport(NamedTuple):
    text: str
    verdicts: Counter[Verdict]
    seconds: float


class Reporter(NamedTuple):
    """Solves a target and words the result. It can be sent to another process."""

    rules: Rules
    limit: Limit
    shortest: bool
    as_json: bool
    cancel: Cancel

    def report(self, target: Target) -> SolveReport:
        began = perf_counter()
        rules = self.rules if isinstance(target, range) else target.rules
        searcher = Searcher(rules, self.limit, shortest=self.shortest, cancel=self.cancel)
        results: list[tuple[int | BoardFile, SearchResult]]
        if isinstance(target, range):
            results = [(number, searcher.search_deal(number)) for number in target]
        else:
            results = [(target, searcher.search(pack(target.position, rules)))]
        describe = _as_json if self.as_json else self._as_game
        return SolveReport(
            "\n".join(describe(*result) for result in results),
            Counter(verdict_of(outcome) for _, outcome in results),
            perf_counter() - began,
        )

    def _as_game(self, subject: int | BoardFile, outcome: SearchResult) -> str:
        """A game file, so that `freecell replay` can check it and the window can open it."""
        if outcome.player_moves is not None:
            verdict = f"winnable in {counted(outcome.player_moves, 'move')}"
        else:
            verdict = "unwinnable" if outcome.exhausted else "unknown: the search reached its limit"
        if isinstance(subject, int):
            lines = [f"{write_header(subject, self.rules, always_state_rules=False)}: {verdict}"]
        else:
            header = write_header(None, subject.rules, always_state_rules=True)
            name = "standard input" if subject.name == "-" else " ".join(subject.name.split())
            lines = [f"{header} {name}: {verdict}", *write_board(subject.position).splitlines()]
        return "\n".join([*lines, _written(outcome.line)] if outcome.line else lines)


def _as_json(subject: int | BoardFile, outcome: SearchResult) -> str:
    """Written out, since `json.dumps` would add a twentieth to the time of a range."""
    target = f'"{subject}"' if isinstance(subject, int) else json.dumps(subject.name)
    moves, count = "null", "null"
    if outcome.line is not None:
        moves, count = f'"{_written(outcome.line)}"', str(outcome.player_moves)
    return (
        f'{{"target": {target}, "verdict": "{verdict_of(outcome)}", "moves": {moves}, '
        f'"player_moves": {count}, "positions": {outcome.positions}}}'
    )


def _written(line: list[int]) -> str:
    return " ".join(map(_SPELLINGS.__getitem__, line))


class _Spellings(dict[int, str]):
    """A move's text depends on its position only through whether the target is empty."""

    def __missing__(self, packed_move: int) -> str:
        position = _EMPTY_COLUMNS if packed_move & TO_EMPTY_COLUMN else _NO_EMPTY_COLUMN
        return self.setdefault(packed_move, write_move(position, unpack_move(packed_move)))


_SPELLINGS = _Spellings()


def add_targets(parser: ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="TARGET",
        help="a deal, a range such as 1-32000, a board file, or - for standard input",
    )


def each_origin(arguments: Namespace) -> Iterator[tuple[str, int | Position, Rules]]:
    """The name, the deal's number or the board, and the rules, of all that the targets hold."""
    rules = rules_from(arguments)
    for target in _read_targets(arguments):
        if isinstance(target, range):
            yield from ((str(number), number, rules) for number in target)
        else:
            yield target


def _read_targets(arguments: Namespace) -> list[Target]:
    """All are read first, so that a mistake shows at once and standard input is read once."""
    read = {word: _read_target(word, arguments) for word in dict.fromkeys(arguments.targets)}
    return [read[word] for word in arguments.targets]


def add_arguments(parser: ArgumentParser) -> None:
    add_targets(parser)
    parser.add_argument("--shortest", action="store_true", help="keep shortening each win")
    parser.add_argument(
        "--time", type=_seconds, metavar="SECONDS", help="the most time for each deal or board"
    )
    parser.add_argument(
        "--jobs", type=_job_count, metavar="N", help="searches at once (default: one for each core)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each result")
    add_rule_flags(parser)


def run(arguments: Namespace) -> int:
    rules = rules_from(arguments)
    targets = _read_targets(arguments)
    total = sum(
        target.stop - target.start if isinstance(target, range) else 1 for target in targets
    )
    limit = Limit(seconds=arguments.time)
    reporter = Reporter(rules, limit, arguments.shortest, arguments.json, Cancel())
    reports = _solve_in_order(targets, reporter, min(total, arguments.jobs or _cores()))
    with closing(Progress(total, sys.stderr)) as progress, closing(reports):
        for report in reports:
            if report.text:
                progress.make_way()
                print(report.text, flush=True)
            progress.add(report.verdicts)
    return 0


def _read_target(word: str, arguments: Namespace) -> Target:
    if deals := read_deals(word):
        return deals
    board = read_board_file(word, arguments)
    return BoardFile(word, board.start, board.rules)


def read_deals(word: str) -> range | None:
    """None for what can only be the name of a file."""
    match = _DEALS.fullmatch(word)
    if match is None:
        return None
    try:
        first, last = parse_deal_number(match[1]), parse_deal_number(match[2] or match[1])
    except ValueError as error:
        raise UsageError(str(error)) from None
    if first > last:
        raise UsageError(f"the range {word} runs backwards: write {last}-{first}")
    return range(first, last + 1)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not (isfinite(seconds) and seconds > 0):
        raise ArgumentTypeError(f"the time must be a number of seconds above 0, not {text!r}")
    return seconds


def _job_count(text: str) -> int:
    if text not in map(str, range(1, _MOST_JOBS + 1)):
        raise ArgumentTypeError(f"jobs must be from 1 to {_MOST_JOBS:,}, not {text!r}")
    return int(text)


def _solve_in_order(
    targets: list[Target], reporter: Reporter, jobs: int
) -> Generator[SolveReport, None, None]:
    """Reports as they are ready, with an empty one now and then during a wait.

    Closing the generator stops every search.
    """
    batch_size = 1

    def batches() -> Iterator[Target]:
        for target in targets:
            if not isinstance(target, range):
                yield target
                continue
            while target:
                batch, target = target[:batch_size], target[batch_size:]
                yield batch

    waiting = batches()
    running: deque[Future[SolveReport]] = deque()
    with _workers(jobs, reporter) as workers:
        while True:
            with _ctrl_c_held_back():
                for batch in islice(waiting, jobs * _BATCHES_AHEAD_PER_JOB - len(running)):
                    running.append(workers.submit(reporter.report, batch))
                if not running:
                    return
                # Short waits, since Ctrl+C is heard only between them.
                is_ready = wait([running[0]], _PULSE_SECONDS).done
                report = running.popleft().result() if is_ready else None
            if report is None:
                yield SolveReport("", Counter(), 0)
                continue
            fitting = int(report.verdicts.total() * _BATCH_SECONDS / (report.seconds + 1e-6))
            batch_size = max(1, min(fitting, 2 * batch_size, _MOST_DEALS_IN_BATCH))
            yield report


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Raised inside `concurrent.futures`, it can leave a lock held, and the shutdown then hangs."""
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _workers(jobs: int, reporter: Reporter) -> Iterator[Executor]:
    """Threads, unless the plain engine would have them queue for the GIL."""
    if engine_name() == "python" and jobs > 1:
        with _processes(jobs) as processes:
            yield processes
        return
    threads = ThreadPoolExecutor(jobs)
    try:
        yield threads
    finally:
        reporter.cancel.set()
        threads.shutdown(cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")
    jobs = min(jobs, _MOST_PROCESSES)
    processes = ProcessPoolExecutor(jobs, context, _follow_parent)
    try:
        # Workers started now inherit this, so Ctrl+C cannot catch one half way through its imports.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(jobs):
                processes.submit(os.getpid)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield processes
    finally:
        for child in multiprocessing.active_children():
            child.terminate()
        processes.shutdown()


def _follow_parent() -> None:
    """A worker leaves Ctrl+C to its parent, and ends when the parent does."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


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
