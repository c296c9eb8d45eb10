"""Every screen of the game, reached as a player would reach it."""

import tempfile
from pathlib import Path

import pygame

from freecell.exchange.exporting import export_file
from freecell.history.folders import data_folder
from freecell.history.players import Players
from freecell.history.sync import Sync
from freecell.notation import read_board, write_board, write_move, write_moves
from freecell.play.game import Game
from freecell.rules import STANDARD, Rules, deal
from freecell.rules.autoplay import split_into_turns
from freecell.solver import Limit, solve
from tests.stats.support import ended, opened, save_all

# Deal 1, played until no move is left. The tenth move loses it.
LOSING_LINE = "8a 5b 87 52 82 5c 5d 51 17 42 65 65 38"
LONGEST_COLUMN = read_board("""
: 3C 2D AH AS 4H 7D KS QH JC TD 9S 8H 7C 6D 5S 4D 3S 2H AC
: AD 8C 5H KH QS JD
: 2C 9H 6S TC 9D
: 2S KD 3H 5C
: 3D 7S QD JS TH 9C 8D
: 4C 6H JH TS
: 4S KC QC 7H
: 5D 8S 6C
""")


def winning_turns(position, rules=STANDARD):
    answer = solve(position, rules, limit=Limit(positions=200_000))
    return split_into_turns(position, answer.moves, rules)


def written_solution(number):
    return f"#{number}\n{write_moves(deal(number), solve(deal(number)).moves)}"


def play_turns(driver, turns):
    for turn in turns:
        driver.app.parts.screen.make(turn.move)
        driver.wait(0.1)


def scenes(driver):
    """Yields each scene's name while it is on the screen."""
    yield from _table(driver)
    yield from _dialogs(driver)
    yield from _family(driver)
    yield from _coach(driver)
    yield from _trainer(driver)
    yield from _regulars(driver)
    yield from _lesson(driver)
    yield from _players(driver)


def _table(driver):
    yield "first-start"
    turns = winning_turns(driver.position)
    play_turns(driver, turns[:12])
    driver.settle()
    move = turns[12].move
    start = driver.card_point(str(driver.position.cards(move.source)[-move.size]))
    end = driver.layout.slots[move.target].move(25, 40).midtop
    driver.press(start)
    driver.move_to(end)
    yield "drag"
    driver.key("escape")
    driver.send(pygame.DROPTEXT, text=write_board(driver.position))
    driver.until(lambda: driver.screen == "StudyDialog")
    yield "study-question"
    driver.key("escape", "escape", "right", "right", "space", "right")
    driver.app.preferences.change(mark_needed=True, mark_targets=True)
    driver.settle()
    yield "keyboard"
    driver.app.preferences.change(mark_needed=False, mark_targets=False)
    driver.click((2, driver.layout.floor - 2))
    driver.key("f7", "f6")
    driver.until(lambda: driver.said.notice)
    driver.settle()
    for step in ("goal", "move", "plan"):
        yield f"hint-{step}"
        driver.key("f6")
        driver.settle()
    driver.key("f7", "f2")
    yield "leave"
    driver.key("escape")
    game = driver.game
    driver.set_up(LONGEST_COLUMN)
    yield "longest-column"
    driver.start(game)
    driver.until(lambda: game.par)
    play_turns(driver, turns[12:])
    driver.settle()
    driver.wait(2.2)
    yield "win"
    driver.key("f9")
    driver.until(lambda: driver.top.review.findings.is_complete)
    driver.settle()
    yield "review-won"
    driver.key("escape", "escape")
    driver.settle()
    yield "won"


def _dialogs(driver):
    driver.key("f2")
    driver.settle()
    for key, name in (("f10", "menu"), ("f3", "deal"), ("ctrl+o", "open")):
        driver.key(key)
        yield name
        driver.key("escape")
    driver.key("f10")
    driver.choose("share")
    yield "share"
    driver.key("escape", "s")
    yield "find"
    driver.key("5")
    yield "found"
    driver.key("escape")
    for key, name, pages in (("f5", "settings", 3), ("f1", "help", 4), ("f4", "statistics", 5)):
        driver.key(key)
        for page in range(1, pages + 1):
            driver.wait(0.1)
            yield f"{name}-{page}"
            driver.key("right")
        driver.key("escape")
    driver.send(pygame.DROPTEXT, text=f"{written_solution(5)}\n#6 1a 1a")
    driver.until(lambda: driver.screen == "WrittenGames")
    driver.step()
    yield "written-games"
    driver.key("escape", "f5")
    driver.choose("language")
    yield "language"
    driver.key("escape", "escape")
    driver.send(pygame.DROPTEXT, text="#0")
    driver.until(lambda: driver.screen == "Message")
    driver.step()
    yield "refusal"
    driver.key("escape")
    yield from _import(driver)


def _family(driver):
    driver.key("shift+f3")
    yield "game-picker"
    driver.choose("custom")
    yield "custom-game"
    driver.key("escape", "escape")
    before = driver.game
    for name, rules in (
        ("eight-off", Rules.named("eight-off")),
        ("seahaven", Rules.named("seahaven")),
        ("four-columns", Rules(columns=4)),
    ):
        driver.start(Game.from_deal(2, rules))
        driver.settle()
        yield name
    driver.start(Game.from_deal(before.number))
    driver.settle()


def _import(driver):
    sheet = data_folder() / "my games.csv"
    rows = (f"{n},0{n}/03/2024,{617 * n},won,{n + 3}.5,{80 + n},Good fun" for n in range(1, 10))
    sheet.write_text("\n".join(["No.,Played,Game #,Result,Time (min),Moves,Notes", *rows]))
    driver.send(pygame.DROPFILE, file=str(sheet))
    driver.until(lambda: driver.screen == "ImportPreview")
    driver.step()
    yield "import-question"
    driver.key("return")
    driver.until(lambda: driver.top.reading.games)
    yield "import-preview"
    driver.choose("column.2")
    yield "import-column"
    driver.key("escape", "escape")


def _coach(driver):
    driver.start(Game.from_deal(1))
    driver.key("r")
    driver.until(lambda: driver.said.notice)
    driver.settle()
    yield "read-the-deal"
    driver.type(LOSING_LINE)
    driver.click((2, driver.layout.floor - 2))
    driver.key("f6")
    driver.until(lambda: driver.said.is_lost)
    driver.settle()
    yield "dead-end"
    driver.key("f2")
    yield "lost"
    driver.choose("back")
    driver.until(lambda: driver.screen == "RewindDialog" or driver.said.notice)
    if driver.screen == "RewindDialog":  # Without the kernel there is only one place to go.
        driver.step()
        yield "rewind-choice"
        driver.key("return")
    driver.settle()
    yield "rewind"
    driver.key("ctrl+r")
    driver.type("6a 6b")
    driver.click((2, driver.layout.floor - 2))
    driver.key("ctrl+l")
    yield "solution-question"
    driver.key("w")
    driver.until(lambda: driver.screen == "BoardScreen")
    driver.key("right", "right", "right")
    driver.settle()
    yield "solution"
    driver.key("escape", "f9")
    driver.until(lambda: driver.top.review.ends and driver.top.review.findings.is_complete)
    driver.settle()
    yield "review-reading"
    driver.key("down")
    driver.settle()
    yield "review-lost"
    driver.key("l")
    yield "review-lines"
    driver.key("escape", "t")
    driver.drag_move(driver.app.stage.screens[-2].moment.played.move)
    driver.key("j")
    driver.until(lambda: driver.top.ruling)
    driver.settle()
    yield "review-retry"
    driver.choose("show")
    driver.settle()
    yield "review-better"
    driver.key("b")
    yield "review-ends"
    if driver.top.form.find("level"):
        driver.key("v")
        yield "review-level"
        driver.key("escape")
    driver.key("escape", "return")
    driver.until(lambda: driver.top.coach.plans)
    driver.move_to(driver.control_point("plan.0"))
    yield "analysis"
    driver.key("u")
    yield "set-up"
    driver.key("escape", "escape", "escape")


def _trainer(driver):
    driver.key("ctrl+t")
    yield "train"
    driver.top.form.focus = "kind"
    driver.key("right", "tab", "return")
    driver.settle()
    yield "puzzle-trap"
    trial = driver.top.trial
    for moves, name in (([trial.puzzle.trap], "missed"), (_answer(trial), "solved")):
        for move in moves:
            driver.settle()
            driver.drag_move(move)
        driver.until(lambda: trial.ruling)
        driver.settle()
        yield f"puzzle-{name}"
        driver.key("return")
    driver.key("escape")
    driver.top.form.focus = "empty-column"
    steps = ("return", "course"), ("return", "example"), ("t", "puzzle-goal"), ("t", "answer")
    for key, name in steps:
        driver.key(key)
        driver.settle()
        yield name
    driver.key("escape")
    driver.top.form.focus = "think"
    driver.key("return")
    driver.type(write_move(driver.position, _answer(driver.top.trial)[0])[:2])
    driver.settle()
    yield "think-first"
    driver.key("escape")
    driver.top.form.focus = "today"
    driver.key("return")
    driver.settle()
    driver.drag_move(_answer(driver.top.trial)[0])
    driver.settle()
    yield "today"
    driver.key("escape")
    driver.top.form.focus = "openings"
    driver.key("return")
    driver.type("1a")
    driver.key("j")
    driver.until(lambda: driver.top.trial.ruling)
    driver.key("b")
    yield "opening-judged"
    driver.key("escape")
    yield "train-rated"
    driver.key("escape")


def _answer(trial):
    return [turn.move for turn in trial.puzzle.plan.turns]


def _regulars(driver):
    driver.key("f7", "f2")
    driver.settle()
    yield "light-went-off"
    for deal_number in (2, 3):
        driver.start(Game.from_deal(deal_number))
        driver.type("1a 2b")
        driver.key("ctrl+s")
    driver.settle()
    for key, name in (("ctrl+shift+s", "waiting-games"), ("ctrl+shift+d", "calendar")):
        driver.key(key)
        yield name
        driver.key("escape")
    driver.key("ctrl+g")
    driver.choose("past")
    driver.type("1-1200,1305")
    driver.key("return")
    yield "past-progress"
    driver.key("escape")
    for scale in ("all", "thousand", "hundred"):
        driver.wait(0.3)
        yield f"map-{scale}"
        driver.key("=")
    driver.choose("back")
    driver.key("f4")
    driver.choose("page.history")
    driver.choose("star")
    driver.choose("note")
    driver.type("tricky")
    yield "note"
    driver.key("return")
    driver.choose("show.starred")
    yield "starred"
    driver.key("escape")
    driver.app.preferences.change(strict=True, show_streak=True)
    driver.start(Game.from_deal(4))
    driver.type("1a 2b 3c 4d")
    driver.settle()
    yield "risky-move"
    driver.key("escape")
    driver.app.preferences.change(strict=False, show_streak=False)


def _lesson(driver):
    driver.key("f1")
    driver.choose("lesson")
    driver.settle()
    yield "lesson-1"
    for _ in range(4):
        while move := driver.top.expected:
            driver.drag_move(move)
        driver.key("return")
        driver.settle()
    yield "lesson-5"
    while move := driver.top.expected:
        driver.drag_move(move)
    driver.key("return")
    driver.settle()
    driver.drag_move(driver.top.expected)
    driver.settle()
    yield "lesson-undo"
    driver.key("escape")


def choose_folder(driver, folder):
    driver.choose("path")
    driver.key("ctrl+a")
    driver.send(pygame.TEXTINPUT, text=str(folder))
    driver.choose("use")


def _players(driver):
    driver.key("ctrl+u")
    yield "players-alone"
    for name in ("Maximiliane-Josephine W.", "Ann", "Guest"):
        driver.choose("add")
        driver.send(pygame.TEXTINPUT, text=name)
        driver.key("return")
    _, _, ann, guest = Players(data_folder()).present()
    driver.choose(f"delete.{guest.id}")
    yield "player-delete"
    driver.choose("delete")
    yield "players"
    driver.key("escape", "f4")
    driver.choose("page.history")
    driver.choose("move")
    yield "move-games"
    driver.key("escape", "escape")
    with tempfile.TemporaryDirectory() as scratch:
        (carried := Path(scratch, "Dropbox")).mkdir()
        laptop = Players(Path(scratch, "laptop"))
        save_all(laptop.root, ended("won", 71), ended("lost", 72))
        save_all(laptop.add("Bob").folder, ended("won", 73))
        Sync(laptop, carried).run()
        with opened(laptop.root) as store:
            export_file(store, Path(scratch, "laptop.csv"))
        driver.send(pygame.DROPFILE, file=str(Path(scratch, "laptop.csv")))
        driver.until(lambda: driver.screen == "Message")
        yield "import-check"
        driver.key("escape", "ctrl+u")
        driver.choose("sync")
        yield "sync-off"
        driver.choose("choose")
        yield "sync-folder"
        choose_folder(driver, carried)
        driver.until(lambda: driver.screen == "JoinDialog")
        driver.step()
        yield "sync-join"
        driver.choose("join")
        driver.until(lambda: driver.app.sync.outcome and not driver.app.sync.is_busy)
        driver.step()
        yield "sync-on"
        driver.choose("stop")
    driver.key("escape")
    driver.choose("players")
    driver.choose(f"player.{ann.id}")
    driver.settle()
    yield "second-player"
