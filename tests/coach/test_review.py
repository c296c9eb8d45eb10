from functools import cache
from itertools import accumulate

import pytest

from freecell.coach.deal_analysis import analyse_deal
from freecell.coach.lines import after_turn, steps_along
from freecell.coach.moments import Grade
from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.coach.retries import find_line_ends, judge
from freecell.coach.review import Review, find_turning_points, review
from freecell.coach.verdicts import Verdicts
from freecell.notation import read_games
from freecell.notation.moves import read_turns
from freecell.play.game import Game
from freecell.rules import STANDARD, Turn, deal
from freecell.rules.autoplay import split_into_turns, would_autoplay
from freecell.solver import Verdict, solve
from freecell.solver.playouts import play_out
from tests.coach.coaching import (
    LOSING_TURN,
    LOST_GAME,
    TURNED_GAME,
    cut_short,
    game_from,
    needs_chances,
    wait,
)
from tests.solver.support import random_case


def completed(game, worker):
    running = Review(Planner(game.rules), game.start, game.turns, worker)
    assert len(running.findings.verdicts) == len(running.findings.chances) == game.cursor + 1
    wait(lambda: running.findings.is_complete)
    return running.findings


@cache
def reviewed(text):
    game, planner = game_from(text), Planner(STANDARD)
    return game, planner, run_now(review(planner, game.start, game.turns))


def end_of(position, turns, rules=STANDARD):
    game = Game(position, rules)
    game.restore(turns)
    return game.position


def test_a_lost_game_has_its_losing_move_and_a_better_line(worker, engine):
    game = game_from(LOST_GAME)
    findings = completed(game, worker)
    assert findings.verdicts == (Verdict.WINNABLE,) * 5 + (Verdict.UNWINNABLE,) * 5
    losing = findings.losing_move
    assert (losing.cursor, losing.grade, losing.played) == (4, Grade.LOSING, game.turns[4])
    assert losing.plan.turns[0] != losing.played
    assert solve(losing.plan.end).verdict is Verdict.WINNABLE
    assert end_of(game.start, findings.par_line).is_won and len(findings.par_line) == findings.par


def test_without_the_kernel_the_review_is_the_proof_alone(monkeypatch):
    monkeypatch.setenv("FREECELL_ENGINE", "python")
    game = game_from(LOST_GAME)
    findings = run_now(review(Planner(STANDARD), game.start, game.turns))
    assert not findings.has_chances and set(findings.chances) == {None}
    assert findings.moments == (findings.turning_point,) == (findings.losing_move,)
    assert findings.losing_move.chances_before is None and findings.losing_move.reason.text


@needs_chances
def test_the_turning_point_can_come_before_the_losing_move():
    game, _, findings = reviewed(TURNED_GAME)
    turning, losing = findings.turning_point, findings.losing_move
    assert turning.cursor < losing.cursor == 13 and turning.plan.chances > 0.7
    assert (turning.chances_before, turning.chances_after) == findings.chances[turning.cursor :][:2]
    assert findings.chances[14:] == (0, 0, 0)
    rewind = run_now(find_turning_points(Planner(STANDARD), game.start, game.turns))
    assert rewind == ((13, 14), turning, losing)


MISSED = "#25 4a 4b 1c a1 12 7a 71 7d 73 a3 d7 4a 64 64 8d"
LAST_CELL = "#500004 76 1h 1h 2h 7h 7h 7h 8a 3b 3c 3h 8h c6 1c 14 75 3d 3h 75 87 8h 8h 67"


@needs_chances
def test_a_chance_that_was_missed_is_marked():
    (missed,) = (each for each in reviewed(MISSED)[2].moments if each.cursor == 8)
    assert missed.grade is Grade.MISSED and missed.plan.chances > missed.chances_after + 0.3
    assert "two of clubs" in missed.reason.text


@needs_chances
@pytest.mark.parametrize("text", [MISSED, LAST_CELL, TURNED_GAME, LOST_GAME])
def test_nothing_is_blamed_that_the_plan_does_too(text):
    for moment in reviewed(text)[2].moments:
        ends = [step.after for step in moment.plan.line]
        if moment.reason.theme == "last-cell":
            assert all(end.empty_cells for end in ends[1:])
        if moment.reason.theme == "stranded-card":
            assert moment.reason.cards[0] not in moment.plan.end.cells
        assert moment.grade is Grade.GOOD or ends[0] != moment.stretch[0].after


@needs_chances
def test_the_middle_of_a_combination_is_no_mistake(reference_data):
    games = list(read_games((reference_data / "catalogue.txt").read_text()))[:6]
    for game in games:
        findings = run_now(review(Planner(game.rules), game.start, game.turns))
        for moment in findings.moments:
            following = findings.chances[moment.cursor + 1 :][:8]
            assert moment.grade is Grade.GOOD or max(following) < moment.plan.chances - 0.3
            assert moment.grade is not Grade.RISK or max(following) < moment.chances_before - 0.2


@needs_chances
def test_par_is_the_same_as_in_the_facts():
    assert reviewed(TURNED_GAME)[2].par == run_now(analyse_deal(113, STANDARD)).par


@needs_chances
def test_a_safe_card_sent_home_is_never_marked():
    game = game_from("#1 8a 87 57 52 82 42 6b")
    moves = [*(move for turn in game.turns for move in turn.moves), *solve(game.position).moves]
    findings = run_now(review(Planner(STANDARD), game.start, list(map(Turn, moves))))
    assert findings.moments
    assert not any(
        would_autoplay(each.position, each.played.move, STANDARD)
        for each in findings.moments
        if each.grade is not Grade.GOOD
    )


@needs_chances
def test_a_won_game_fills_in_and_has_moments_of_its_own():
    turns, updates = split_into_turns(deal(104), play_out(deal(104), seed=777).moves, STANDARD), []
    findings = run_now(review(Planner(STANDARD), deal(104), turns, updates.append))
    unknown = [update.chances.count(None) for update in updates]
    assert unknown == sorted(unknown, reverse=True) and len(set(unknown)) > 5
    assert findings.chances[-1] == 1 and findings.losing_move is None
    (best,) = (moment for moment in findings.moments if moment.grade is Grade.GOOD)
    assert best.chances_reached > best.chances_before + 0.15 and best.plan.line == best.stretch


@needs_chances
def test_every_line_of_a_moment_can_be_played_under_any_rules():
    marks = 0
    for seed in range(40):
        position, rules = random_case(seed, ranks_home=(2, 5), most_cells=4)
        turns = split_into_turns(position, play_out(position, rules, seed=999).moves, rules)[:12]
        for moment in run_now(review(Planner(rules), position, turns)).moments:
            assert end_of(moment.position, moment.plan.turns, rules) == moment.plan.end
            assert solve(moment.plan.end, rules).verdict is Verdict.WINNABLE and moment.reason.text
            marks += 1
    assert marks >= 5


def test_an_unknown_position_is_not_called_the_losing_move(worker, monkeypatch):
    game = game_from(LOST_GAME)
    cut_short(monkeypatch, [game.positions[LOSING_TURN + 1]])
    findings = completed(game, worker)
    assert findings.losing_move is None
    assert findings.verdicts[4:7] == (Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE)


def test_a_deal_lost_from_the_start_has_no_par_and_no_marks(worker):
    findings = completed(game_from("#1 (0 freecells)"), worker)
    assert (findings.verdicts, findings.par, findings.moments) == ((Verdict.UNWINNABLE,), None, ())


@needs_chances
def test_trying_again_is_judged_by_where_it_ends():
    game, planner, _ = reviewed(MISSED)
    start = game.positions[14]

    def tried(moves):
        turns = read_turns(start, moves) if isinstance(moves, str) else moves
        return run_now(judge(planner, tuple(steps_along(start, turns))))

    assert tried("42")[:2] == (False, "That only moves cards about.")
    assert tried("8d")[:2] == (False, "That loses the game.") and tried("8d").reason.text
    plan = tried("42").plan
    assert tried(plan.turns).is_good and not tried(plan.turns[:2]).is_good


def test_dead_ends_are_counted_once_and_a_slip_is_not_one():
    lost = game_from(LOST_GAME)
    slip, other = lost.turns[: LOSING_TURN + 1], lost.turns[:LOSING_TURN]
    *_, fork = accumulate(other, after_turn, initial=lost.start)
    other += split_into_turns(fork, solve(fork).moves, STANDARD)[:1]

    def ends(*lines):
        return run_now(find_line_ends(Verdicts(STANDARD), lost.start, lines))

    assert ends(slip, other) == ((Verdict.UNWINNABLE, False), (Verdict.WINNABLE, False))
    assert [end.is_dead_end for end in ends(lost.turns, lost.turns[:7], other)] == [1, 0, 0]
    assert [end.is_dead_end for end in ends(slip, lost.turns[:1])] == [1, 0]
