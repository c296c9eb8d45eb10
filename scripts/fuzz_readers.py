"""Feed damaged files to the readers of sheets and games. Only a clear refusal may stop them.

python scripts/fuzz_readers.py [--seconds 60] [--seed 1] [SAMPLE...]

Each input has a cap on processor time, and the whole run one on memory. Needs Linux.
"""

import argparse
import io
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from contextlib import closing, suppress
from datetime import date, timedelta
from itertools import zip_longest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from freecell.exchange.choices import NO_CHOICES, DoubtError
from freecell.exchange.files import as_batch, open_stream
from freecell.exchange.importing import import_batch
from freecell.history.errors import HistoryError
from freecell.history.store import Store
from freecell.notation import NotationError, read_board, read_games, write_board, write_moves
from freecell.notation.files import GAMES_LIMIT, read_stream
from freecell.notation.games import read_any
from freecell.rules import DECK, Rules, deal
from freecell.solver import solve
from tests.exchange.workbooks import ods, unzipped, xls, xlsx, zipped
from tests.notation.layouts import any_style, drawn

SECONDS_AN_INPUT = 5
MEMORY = 1024 * 2**20
LONGEST_MESSAGE = 400
PIECES = [
    *"0123456789,;:.\"'\t\r\n /-#=()[]<>&|\0é²٣♠〃",
    *("99999999999999999999", "1e999", "nan", "-1", "ms", "v9", "10H", "1S", "won", "pm", "Z"),
    *("NumFcs=", "8x4", "H-K", "--  --", "====================\n", "-=-=-=-=-=-=-\n", "(min)"),
]


class OutOfTime(BaseException):
    """No reader can mistake it for damage in the file."""


def sheets() -> list[bytes]:
    header = ["No.", "Date", "Game #", "Result", "Time", "Moves"]
    games = [
        [n, date(2024, 3, 10 + n), 617 * n, "won", timedelta(0, 99 * n), 80] for n in range(1, 6)
    ]
    texts = [
        "\n".join(",".join(map(str, row)) for row in [header, *games]),
        'Tag;Spiel;Ergebnis;Dauer (min);Uhrzeit\n13.03.24;11.982;Sieg;5,2;21:10\n";7;";5m 3s;9:00',
        "Deal,Won?,cells\n1,yes,4\n2,no,2\n3,yes,\n",
        "Eight Off\nGame,Deal,Result,Time (min.sec)\nBaker's,7,J,5.3\n,8,N,4.12\nFreeCell,9,J,\n",
        "[Scores]\ntotal3=9\nwon3=7\nmaxwinstreak3=2\n",
        'REGEDIT4\n[A\\Applets\\FreeCell]\n"won"=hex:47,00,00,00\n"lost"=dword:00000013\n',
    ]
    export = Path(__file__).parents[1] / "tests/exchange/fixtures/v1/export.csv"
    books = [write({"Log": [header, *games]}) for write in (xlsx, xls, ods)]
    return [*(text.encode() for text in texts), export.read_bytes(), *books]


def games() -> list[bytes]:
    start = deal(1)
    board, moves = write_board(start), write_moves(start, solve(start).moves)
    rows = "\n".join(" ".join(str(c or "  ") for c in row) for row in zip_longest(*start.columns))
    texts = [board, rows, f"#1 NumFcs=4\n{moves}", f"ms1\n{re.sub('v.', '', moves)}", board + moves]
    texts.append(f"6C -- -- -- -- -- -- --\n\n{rows.replace('6C', '  ')}")
    chooser, later = random.Random(1), next(read_games("#1 6a 6b 6h 6h bh 1c")).end
    texts += [drawn(later, any_style(chooser)) for _ in range(8)]
    texts.append(write_board(deal(1, Rules(columns=6))) + "1a 2b")
    for flags in ("", "-m", "-sam -p -sn") if shutil.which("fc-solve") else ():
        command = ["fc-solve", "-l", "lg", *flags.split()]
        output = subprocess.run(command, input=board, capture_output=True, text=True).stdout
        texts.append(f"#1\n{output[:3000]}")
    return [text.encode() for text in texts]


def damaged(data: bytes, chance: random.Random) -> bytes:
    if zipfile.is_zipfile(io.BytesIO(data)) and chance.random() < 0.8:
        parts = unzipped(data)
        name = chance.choice(list(parts))
        return zipped(parts | {name: damaged(parts[name], chance)})
    for _ in range(chance.choice((1, 1, 1, 1, 1, 2, 3, 8))):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 0, 1, 2, 5, 40))
        piece = chance.choice(PIECES).encode()
        kind = chance.random()
        if kind < 0.3 and (words := list(re.finditer(rb"\w+", data[:5000]))):
            start, end = chance.choice(words).span()
        elif kind < 0.45:
            piece = data[
                (other := chance.randrange(len(data) + 1)) : other + chance.choice((3, 30))
            ]
        elif kind < 0.6:
            piece = chance.randbytes(chance.choice((0, 0, 1)))
        if chance.random() < 0.02:
            piece *= chance.choice((300, 20_000))
        data = data[:start] + piece + data[end:]
    return data


def read_game(data: bytes) -> None:
    text = read_stream(io.BytesIO(data), GAMES_LIMIT)
    with suppress(NotationError):
        read_board(text)
    for game in read_any(text):
        assert sorted(card for pile in game.end.piles for card in game.end.cards(pile)) == [*DECK]
        assert len(game.turns) == len(game.move_numbers)


def read_history(store: Store, data: bytes, chance: random.Random) -> None:
    """Answers a few of the sheet's questions at random."""
    choices = NO_CHOICES
    for _ in range(3):
        try:
            import_batch(store, as_batch(open_stream(io.BytesIO(data), choices), choices), None)
        except DoubtError as doubt:
            if not doubt.answers:
                raise
            choices = choices.updated(chance.choice(doubt.answers).choices)
        else:
            break
    import_batch(store, as_batch(open_stream(io.BytesIO(data), choices), choices), None)


def attempt(store: Store, kind: str, data: bytes, chance: random.Random) -> str:
    signal.setitimer(signal.ITIMER_PROF, SECONDS_AN_INPUT)
    try:
        read_game(data) if kind == "game" else read_history(store, data, chance)
    except (NotationError, HistoryError) as error:
        message = str(error)
        if message.endswith(".") and "\n" not in message and len(message) <= LONGEST_MESSAGE:
            return "refused"
        print(f"An unclear refusal: {message[:LONGEST_MESSAGE]!r}")
    except (Exception, OutOfTime):
        traceback.print_exc(limit=-3)
    else:
        return "read"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "failed"


def out_of_time(*_: object) -> None:
    raise OutOfTime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "samples", nargs="*", type=Path, help="more files to damage; .txt is a game"
    )
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    samples = {"game": games(), "sheet": sheets()}
    for path in arguments.samples:
        samples["game" if path.suffix == ".txt" else "sheet"].append(path.read_bytes())
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, out_of_time)
    chance, counts, slowest = random.Random(arguments.seed), Counter[str](), 0.0
    deadline = time.monotonic() + arguments.seconds
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        while time.monotonic() < deadline:
            kind = chance.choice(list(samples))
            data, began = damaged(chance.choice(samples[kind]), chance), time.process_time()
            outcome = attempt(store, kind, data, chance)
            slowest = max(slowest, time.process_time() - began)
            counts[f"{kind}s {outcome}"] += 1
            if outcome == "failed":
                with tempfile.NamedTemporaryFile(prefix=f"fuzz-{kind}-", delete=False) as kept:
                    kept.write(data)
                print(f"The input is in {kept.name}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())))
    print(f"The slowest input took {slowest:.2f} s; memory peaked at {peak:.0f} MB.")
    return int(any(name.endswith("failed") for name in counts))


if __name__ == "__main__":
    sys.exit(main())
