"""Measure the window against a bare pygame window of the same size, under Xvfb on Linux.

    python scripts/bench_window.py [start] [memory] [rest] [wake] [frames] [solver]
                                   [--bundle PROGRAM] [--against CHECKOUT]

start   From launch until white pixels reach the X server's frame buffer, at 1400×900, with
        bytecode cached: the median of shuffled runs. A resumed game draws all 52 cards first.
        With --bundle, the standalone application is timed too.
memory  Resident memory 8 s after the start of a new deal: the median of five runs.
rest    Resident memory after 12 moves, a hint and grading; then processor time over 20 quiet
        seconds with the game's clock running; then memory back at the table after three wins,
        each with its celebration, review and statistics.
wake    Processor time over a minute's rest with the game's clock running, and then the time from
        a key to a change in the X server's frame buffer, against the same key with no rest.
frames  A pass of the loop while a run is dragged, against felt, 52 cards and a flip.
solver  The same pass while the solver works without a break, against none, for each engine.

With --against, start and memory take turns with another checkout, whose kernel must be built.
"""

import argparse
import json
import mmap
import os
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import CDLL, byref, c_int, c_ulong, c_void_p
from pathlib import Path
from random import Random
from statistics import mean, median

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.update(SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from sample_history import write_sample

from freecell.coach.questions import Question, SolverWork
from freecell.coach.worker import Priority
from freecell.notation import write_move
from freecell.play.game import Game
from freecell.rules import STANDARD, deal
from freecell.ui.table.art.felt import render_felt
from tests.ui.driver import Driver
from tests.ui.scenes import winning_turns
from tests.window.desktop import RealWindow, x_display

SIZE = (1400, 900)
GAME = [sys.executable, "-m", "freecell"]
BARE = [
    sys.executable,
    "-c",
    f"""
import os, time, pygame
pygame.display.init()
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
window = pygame.Window("bare #", {SIZE}, resizable=True, allow_high_dpi=True)
while True:
    pygame.event.get()
    window.get_surface().fill("white")
    window.flip()
    time.sleep(0.05)
""",
]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{name}/bytecode"
        yield Path(name)


def data_folder(folder: Path, **settings: str) -> Path:
    folder.mkdir()
    size = {"window_width": SIZE[0], "window_height": SIZE[1]}
    (folder / "settings.json").write_text(json.dumps(size | settings))
    return folder


def play_a_little(display: str, folder: Path) -> RealWindow:
    window, game = RealWindow(display, folder, "--deal", "617"), Game.from_deal(617)
    for turn in winning_turns(game.position)[:12]:
        window.xdotool("type", "--delay", 100, write_move(game.position, turn.move)[:2])
        game.play(turn.move)
    window.xdotool("key", "F6")
    time.sleep(2)
    return window


def map_screen(frame_buffer: Path) -> mmap.mmap:
    with frame_buffer.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def white_probe(frame_buffer: Path) -> Callable[[], bool]:
    """Xvfb keeps the screen as an XWD file: a header, a colour map, then the pixels."""
    screen = map_screen(frame_buffer)
    header = struct.unpack(">20I", screen[:80])
    start, stride = header[0] + 12 * header[19], header[12]
    rows = [start + y * stride for y in range(330, 960, 45)]
    # The blue of every 16th pixel: a run of bright ones is a card, and never text.
    bright = bytes(level > 235 for level in range(256))
    return lambda: any(b"\1" * 4 in screen[at : at + stride : 64].translate(bright) for at in rows)


def checkouts(against: str | None) -> dict[str, str]:
    return (
        {"this checkout": str(Path(__file__).parents[1]), "the other": against} if against else {}
    )


def game_in(checkout: str) -> list[str]:
    """`env` costs a millisecond, so both sides of a comparison go through it."""
    return ["env", "--chdir", os.path.abspath(checkout), *GAME]


def measure_start(bundle: str | None, against: str | None) -> None:
    with scratch() as root, x_display((1600, 1000), "-fbdir", str(root)) as display:
        is_white = white_probe(root / "Xvfb_screen0")
        fresh, resumed, veteran = (data_folder(root / name) for name in "abc")
        write_sample(veteran, 100_000)
        for folder in (resumed, veteran):
            play_a_little(display, folder).close()
        runs = {
            "bare window": (BARE, fresh),
            "new deal": (GAME, fresh),
            "resumed game": (GAME, resumed),
            "resumed, 100,000 games": (GAME, veteran),
        }
        for code in ("en", "ru", "ja"):
            runs[f"new deal, language {code}"] = (GAME, data_folder(root / code, language=code))
        play_script = [sys.executable, str(Path(__file__).with_name("play.py"))]
        subprocess.run([*play_script, "--version"], check=True)
        runs["play script, new deal"] = (play_script, fresh)
        if bundle:
            runs["standalone application, new deal"] = ([bundle], fresh)
        for name, checkout in checkouts(against).items():
            runs[f"{name}, new deal"] = (game_in(checkout), data_folder(root / name))
        times: dict[str, list[float]] = {name: [] for name in runs}
        for number in range(42):
            # A start is slower after some programs than after others.
            for name, (command, folder) in Random(number).sample([*runs.items()], len(runs)):
                while is_white():
                    time.sleep(0.01)
                env = {**os.environ, "DISPLAY": display, "FREECELL_DATA_DIR": str(folder)}
                began = time.perf_counter()
                with subprocess.Popen(command, env=env) as process:
                    while not is_white():
                        assert process.poll() is None, f"{name} exited before it drew anything"
                        time.sleep(0.001)
                    times[name].append(time.perf_counter() - began)
                    process.kill()
    bare = median(times["bare window"][1:])
    for name, seconds in times.items():
        print(
            f"start, {name}: {median(seconds[1:]) * 1000:.0f} ms, {median(seconds[1:]) / bare:.2f}×"
        )


def megabytes(pid: int, field: str) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def processor_seconds(pid: int) -> float:
    """By the process's own clock, which also counts the threads that have ended."""
    clock = c_int()
    assert CDLL(None).clock_getcpuclockid(pid, byref(clock)) == 0
    return time.clock_gettime(clock.value)


def measure_memory(against: str | None) -> None:
    with scratch() as root, x_display((1600, 1000)) as display:
        runs = {"bare window": BARE, "new deal": GAME}
        runs |= {name: game_in(checkout) for name, checkout in checkouts(against).items()}
        sizes: dict[str, list[float]] = {name: [] for name in runs}
        for number in range(6):
            for name, command in runs.items():
                window = RealWindow(display, data_folder(root / f"{name}{number}"), command=command)
                time.sleep(8)
                sizes[name].append(megabytes(window.process.pid, "VmRSS"))
                window.kill()
    for name, found in sizes.items():
        print(f"memory, {name}: {median(found[1:]):.1f} MB")


def measure_rest() -> None:
    with scratch() as root, x_display((1600, 1000)) as display:
        play_a_little(display, data_folder(root / "warm-up")).close()
        bare = RealWindow(display, data_folder(root / "bare"), command=BARE)
        time.sleep(1)
        base = megabytes(bare.process.pid, "VmRSS")
        bare.kill()
        window = play_a_little(display, data_folder(root / "game"))
        pid = window.process.pid
        time.sleep(8)
        now, peak = megabytes(pid, "VmRSS"), megabytes(pid, "VmHWM")
        print(
            f"memory: {now - base:.1f} MB above the bare {base:.1f} MB; peak {peak - base:.1f} MB"
        )
        before = processor_seconds(pid)
        time.sleep(20)
        print(f"idle: {(processor_seconds(pid) - before) / 20:.2%} of a core")
        for _ in range(3):
            win_and_look_round(window)
        now, peak = megabytes(pid, "VmRSS"), megabytes(pid, "VmHWM")
        print(f"memory after three wins: {now - base:.1f} MB above; peak {peak - base:.1f} MB")
        window.close()


def key_to_pixels(window: RealWindow, screen: mmap.mmap) -> float:
    """The key picks up a card or puts it back. The status line, with its clock, is left out."""
    x11, test = CDLL("libX11.so.6"), CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = c_void_p
    display = c_void_p(x11.XOpenDisplay(window.env["DISPLAY"].encode()))
    key = x11.XKeysymToKeycode(display, c_ulong(ord("1")))
    rows = range(len(screen) * 3 // 10, len(screen) * 7 // 10, len(screen) // 50)

    def look() -> list[bytes]:
        return [screen[at : at + 6400] for at in rows]

    before, began = look(), time.perf_counter()
    for is_down in (1, 0):
        test.XTestFakeKeyEvent(display, key, is_down, c_ulong(0))
    x11.XFlush(display)
    while look() == before:
        assert time.perf_counter() < began + 5, "the key changed nothing"
        time.sleep(0.0005)
    seconds = time.perf_counter() - began
    x11.XCloseDisplay(display)
    return seconds


def measure_wake() -> None:
    with scratch() as root, x_display((1600, 1000), "-fbdir", str(root)) as display:
        window = play_a_little(display, data_folder(root / "game"))
        window.xdotool("key", "Escape", "1", "1", "sleep", 10)
        screen, pid = map_screen(root / "Xvfb_screen0"), window.process.pid
        for _ in range(3):
            time.sleep(8)
            before = processor_seconds(pid)
            time.sleep(60)
            idle = (processor_seconds(pid) - before) / 60
            rested, busy = key_to_pixels(window, screen), []
            for _ in range(9):
                time.sleep(0.3)
                busy.append(key_to_pixels(window, screen))
            print(
                f"idle: {idle:.3%} of a core; then a key shows in {rested * 1000:.1f} ms,"
                f" against {median(busy) * 1000:.1f} ms with no rest",
                flush=True,
            )
        window.close()


def win_and_look_round(window: RealWindow) -> None:
    won = window.figures()["won"]
    # One key at a time, since a key after the win would skip the celebration.
    while window.figures()["won"] == won:
        window.xdotool("key", "F6", "sleep", 0.1, "key", "F6", "key", "p")
    time.sleep(9)
    for keys in (["F9"], ["Escape", "F4"], ["Right"], ["Escape", "F2"]):
        window.xdotool("key", *keys, "sleep", 2)
    time.sleep(3)


def timed(frame: Callable[[int], None], count: int = 60) -> list[float]:
    """Frames at the loop's own pace, which leaves other threads their gaps."""
    times = []
    for number in range(count):
        began = time.perf_counter()
        frame(number)
        times.append(time.perf_counter() - began)
        time.sleep(max(0.001, 1 / 120 - times[-1]))
    return times


@contextmanager
def dragging(size: tuple[int, int]) -> Iterator[tuple[Driver, Callable[[int], None]]]:
    with scratch() as root, x_display(size) as display:
        os.environ.update(DISPLAY=display, FREECELL_DATA_DIR=str(root))
        driver = Driver(size, deal=617, lesson_offered=True, full_screen=True, sound=False)
        driver.type("83")
        driver.until(lambda: driver.game.par and driver.app.display.surface.size == size)
        driver.settle()
        start = driver.card_point("KC")
        driver.press(start)

        def frame(number: int) -> None:
            driver.move_to(start + pygame.Vector2(40 + number * size[0] / 150, -number * 2))
            assert driver.app.parts.screen.gestures.pointer.is_dragging

        yield driver, frame
        driver.close()
        pygame.display.quit()


def measure_frames() -> None:
    for size in ((1920, 1080), (3840, 2160)):
        with dragging(size) as (driver, frame):
            compare_with_plain_redraw(driver, frame)


def compare_with_plain_redraw(driver: Driver, frame: Callable[[int], None]) -> None:
    display, view, theme = driver.app.display, driver.app.view, driver.app.frames.theme
    surface = display.surface
    felt = render_felt(surface.size, theme.felt_centre, theme.felt_edge).convert(surface)
    places = view.layout.places(driver.position)
    cards = [(view.pictures.face(card), (place.x, place.y)) for card, place in places.items()]

    def redraw(_: int) -> None:
        surface.blit(felt, (0, 0))
        surface.blits(cards)
        display.window.flip()

    plain, dragged = [], []
    for _ in range(5):
        plain += timed(redraw)
        dragged += timed(frame)
    print(
        f"drag at {surface.width}×{surface.height}: {median(dragged) * 1000:.2f} ms, "
        f"{median(dragged) / median(plain):.2f}× the plain {median(plain) * 1000:.2f} ms"
    )


def endless_search() -> SolverWork[None]:
    while True:
        yield Question(deal(617), STANDARD, 0.25, shortest=True)


def measure_solver() -> None:
    for engine in ("kernel", "python"):
        os.environ["FREECELL_ENGINE"] = engine
        with dragging((1920, 1080)) as (driver, frame):
            quiet, busy = [], []
            for _ in range(5):
                quiet += timed(frame)
                job = driver.app.parts.play.worker.submit(endless_search(), Priority.PLAYER)
                busy += timed(frame)
                driver.app.parts.play.worker.cancel(job)
                time.sleep(0.3)
            print(
                f"frames while the {engine} engine searches: mean {mean(busy) / mean(quiet):.2f}×, "
                f"median {median(busy) / median(quiet):.2f}×, slowest {max(busy) * 1000:.1f} ms"
            )
    del os.environ["FREECELL_ENGINE"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--bundle", metavar="PROGRAM")
    parser.add_argument("--against", metavar="CHECKOUT")
    arguments = parser.parse_args()
    parts = {
        "start": lambda: measure_start(arguments.bundle, arguments.against),
        "memory": lambda: measure_memory(arguments.against),
        "rest": measure_rest,
        "wake": measure_wake,
        "frames": measure_frames,
        "solver": measure_solver,
    }
    for part in arguments.parts or parts:
        parts[part]()
