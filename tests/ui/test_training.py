"""The trainer, through real events."""

from contextlib import closing
from dataclasses import replace

import pytest

from freecell.history import queries
from freecell.history.kinds import DIAGNOSES
from freecell.history.store import Store
from freecell.notation.moves import pile_letter
from freecell.play.game import Game, Help
from freecell.play.variations import turns_of
from freecell.stats.summary import summary_of
from freecell.training.attempts import TrackRecord
from freecell.training.course import UNITS
from freecell.training.diagnosing import diagnose
from freecell.training.judging import Mark
from tests.solver.support import needs_kernel
from tests.training.players import game_with_trap


def begin(window, kind):
    window.key("ctrl+t")
    window.choose(f"kind.{kind}")
    window.choose("start")
    window.settle()
    return window.top.trial


def play(window, turns):
    trial = window.top.trial
    for turn in turns:
        window.settle()
        window.drag_move(turn.move)
    window.until(lambda: trial.ruling)
    return trial.ruling


def track(window):
    return TrackRecord.load(window.app.parts.records.store)


@pytest.mark.parametrize("kind", ["trap", "goal", "finish"])
def test_each_kind_is_solved_on_the_table_while_the_game_waits(open_window, kind):
    window = open_window((960, 600), deal=617)
    window.type("1a")
    position, seconds = window.game.position, window.game.clock.seconds
    trial = begin(window, kind)
    assert trial.puzzle.kind == kind
    assert play(window, trial.puzzle.plan.turns).mark is Mark.SOLVED
    assert track(window).rating > 1200
    window.key("return")
    assert window.top.trial.puzzle.id != trial.puzzle.id
    window.key("escape", "escape")
    assert (window.screen, window.position, window.game.help) == ("GameScreen", position, Help.NONE)
    assert window.game.clock.seconds - seconds < 0.2
    assert summary_of(window.app.parts.records.store, window.game.rules).played == 0


@pytest.mark.parametrize("engine", ["kernel", "python"])
def test_a_trap_is_missed_explained_and_solved_by_keys_with_speech(
    open_window, engine, monkeypatch
):
    monkeypatch.setenv("FREECELL_ENGINE", engine)
    window, heard = open_window((640, 480)), []
    monkeypatch.setattr(window.app.feedback.voice, "say", lambda text, **how: heard.append(text))
    window.key("ctrl+t", "tab", "tab", "right", "tab", "return")
    trial = window.top.trial
    assert "Which move keeps the win?" in heard[-1]
    assert ". X. The " in heard[-1]
    window.key("xyz"[trial.puzzle.choices.index(trial.puzzle.trap)])
    window.until(lambda: trial.ruling)
    assert trial.ruling.reason.text.rstrip(".") in heard[-1]
    assert "Your rating" in heard[-1]
    missed = track(window).rating
    assert missed < 1200
    window.key("return")
    assert window.position == trial.puzzle.position
    window.key("xyz"[trial.puzzle.choices.index(trial.puzzle.win[0].move)])
    assert window.top.comment().title == "Now prove it"
    play(window, trial.puzzle.plan.turns[1:])
    assert "The idea is to" in heard[-1]
    window.key("w")
    window.until(lambda: trial.ruling)
    assert (trial.ruling.mark, track(window).rating) == (Mark.MISSED, missed)


def test_there_is_no_undo_and_starting_again_is_a_miss(open_window):
    window = open_window((960, 600))
    trial = begin(window, "finish")
    window.drag_move(trial.puzzle.win[0].move)
    window.key("ctrl+z")
    assert len(trial.turns) == 1
    window.key("r")
    assert (trial.turns, track(window).rating < 1200) == ([], True)


def test_a_move_between_free_cells_costs_nothing(open_window):
    window = open_window((960, 600))
    trial = begin(window, "trap")
    while None not in (cells := trial.position.cells) or not any(cells):
        window.key("t", "n")
        trial = window.top.trial
    piles = trial.position.piles[-4 - len(cells) : -4]
    full, empty = (
        next(p for p in piles if bool(trial.position.top(p)) is held) for held in (True, False)
    )
    window.type(pile_letter(full) + pile_letter(empty))
    assert trial.turns == []


def test_the_answer_can_be_shown_and_watched_and_leaving_does_not_skip(open_window):
    window = open_window((960, 600))
    puzzle = begin(window, "goal").puzzle
    window.key("escape")
    window.choose("start")
    assert window.top.trial.puzzle == puzzle
    window.key("t", "w")
    assert (window.screen, turns_of(window.top.line)) == ("BoardScreen", list(puzzle.win))
    window.key("escape")
    assert play(window, puzzle.plan.turns).mark is Mark.SOLVED
    assert [attempt.solved for attempt, _ in track(window).rated] == [False]


def test_a_unit_of_the_course_has_its_idea_and_three_unrated_puzzles(open_window):
    window, unit = open_window((1280, 800)), UNITS[1]
    window.key("ctrl+t")
    window.choose(unit.id)
    assert unit.text.rstrip(".") in window.top.introduction
    example = window.top
    for _ in example.pages[1:]:
        window.key("return")
    assert window.position == example.pages[-1].position != example.pages[0].position
    window.key("return")
    for _ in range(3):
        play(window, window.top.trial.puzzle.plan.turns)
        window.key("return")
    assert "3 of 3 solved" in window.control(unit.id).spoken
    assert track(window).rating is None


@needs_kernel
def test_a_lost_game_becomes_a_puzzle_by_itself(open_window):
    lost, _ = game_with_trap()
    window = open_window((960, 600), deal=lost.number)
    for turn in lost.turns:
        window.app.parts.screen.make(turn.move)
    window.start(Game.from_deal(617))
    window.wait(7)
    window.until(lambda: not window.app.parts.analyst.is_busy)
    window.key("ctrl+t")
    window.choose("mistakes")
    assert window.top.trial.puzzle.deal == lost.number
    play(window, window.top.trial.puzzle.plan.turns)
    assert "3 days" in window.top.comment().advice
    window.key("return")
    assert "unavailable" in window.control("mistakes").spoken


@needs_kernel
def test_a_habit_has_an_example_to_review_and_a_button_that_trains_it(open_window, data_dir):
    lost, _ = game_with_trap()
    with closing(Store(data_dir)) as store:
        for number in range(20):
            copy = replace(lost, id=f"copy{number}")
            copy.restore(lost.turns)
            store.save(copy)
        records = queries.games_of_deal(store, lost.number)
        found = diagnose(records[0])
        store.put(DIAGNOSES, [found._replace(id=r.id) for r in records])
    theme = found.theme
    window = open_window((640, 480), deal=617)
    window.key("ctrl+t")
    window.choose("habits")
    window.step()
    assert "20 games lost" in window.control(theme).spoken
    assert all(
        0 <= control.rect.left <= control.rect.right <= 640 for control in window.top.form.controls
    )
    window.choose(f"review {theme}")
    assert (window.screen, window.top.line[0].position) == ("BoardScreen", lost.start)
    window.key("escape")
    window.choose(f"train {theme}")
    assert window.top.trial.puzzle.theme == theme


def test_seeing_the_trap_after_avoiding_it_is_no_miss_and_leads_on(open_window):
    window = open_window()
    trial = begin(window, "trap")
    play(window, trial.puzzle.plan.turns)
    window.key("w")
    window.until(lambda: trial.ruling)
    assert (window.top.comment().tag, window.top.results) == ("The trap", [True])
    window.key("return")
    assert window.top.trial is not trial


@pytest.mark.parametrize(("moves", "results"), [(0, []), (1, [False])])
def test_leaving_a_puzzle_is_a_miss_once_it_has_a_move(open_window, moves, results):
    window = open_window()
    for turn in begin(window, "goal").puzzle.solution[:moves]:
        window.drag_move(turn.move)
    window.key("escape")
    assert [attempt.solved for attempt, _ in track(window).rated] == results


def test_without_the_kernel_no_puzzles_from_own_games_are_promised(open_window, monkeypatch):
    monkeypatch.setenv("FREECELL_ENGINE", "python")
    window = open_window(deal=1)
    window.key("ctrl+t")
    assert "needs the compiled solver" in window.control("mistakes").spoken
