from functools import cache
from itertools import accumulate

import pytest

from freecell.coach.analyser import MoveAnalyser
from freecell.coach.deal_analysis import analyse_deal
from freecell.coach.grading import LEAST_DROP
from freecell.coach.moments import Grade
from freecell.coach.questions import run_now
from freecell.coach.retries import find_line_ends, judge
from freecell.coach.review import Review, find_turning_points, review
from freecell.coach.routes import after_turn
from freecell.notation import read_board, read_move
from freecell.play.game import Game
from freecell.rules import STANDARD, Autoplay, Rules, Turn, deal, legal_moves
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
from tests.support import table


def completed(game, worker):
    running = Review(MoveAnalyser(game.rules), game.start, game.turns, worker)
    assert len(running.findings.verdicts) == len(running.findings.chances) == game.cursor + 1
    wait(lambda: running.findings.is_complete)
    return running.findings


@cache
def reviewed(text):
    game, analyser = game_from(text), MoveAnalyser(STANDARD)
    return game, analyser, run_now(review(analyser, game.start, game.turns))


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
    assert losing.better != losing.played and end_of(losing.position, losing.line).is_won
    assert end_of(game.start, findings.par_line).is_won and len(findings.par_line) == findings.par


def test_without_the_kernel_the_review_is_the_proof_alone(monkeypatch):
    monkeypatch.setenv("FREECELL_ENGINE", "python")
    game = game_from(LOST_GAME)
    findings = run_now(review(MoveAnalyser(STANDARD), game.start, game.turns))
    assert not findings.has_chances and set(findings.chances) == {None}
    assert findings.moments == (findings.turning_point,) == (findings.losing_move,)
    assert findings.losing_move.chances_before is None and findings.losing_move.reason.text


@needs_chances
def test_the_turning_point_can_come_before_the_losing_move():
    game, _, findings = reviewed(TURNED_GAME)
    turning, losing = findings.turning_point, findings.losing_move
    assert (turning.cursor, turning.grade, losing.cursor) == (12, Grade.BLUNDER, 13)
    assert turning.reason.theme == "last-column"
    assert (turning.chances_before, turning.chances_after) == findings.chances[12:14]
    assert findings.chances[14:] == (0, 0, 0)
    rewind = run_now(find_turning_points(MoveAnalyser(STANDARD), game.start, game.turns))
    assert rewind == ((13, 14), turning, losing)


@needs_chances
def test_par_is_the_same_as_in_the_facts():
    assert reviewed(TURNED_GAME)[2].par == run_now(analyse_deal(113, STANDARD)).par


@needs_chances
def test_a_move_that_stands_far_above_the_rest_is_praised():
    *_, findings = reviewed("#101 8a 45 8b 87 4c 57")
    (good,) = (moment for moment in findings.moments if moment.grade is Grade.GOOD)
    assert (good.cursor, good.better, good.line[0]) == (5, None, good.played)
    assert good.chances_after > good.chances_before


@needs_chances
def test_a_safe_card_sent_home_is_never_marked():
    game = game_from("#1 8a 87 57 52 82 42 6b")
    moves = [*(move for turn in game.turns for move in turn.moves), *solve(game.position).moves]
    findings = run_now(review(MoveAnalyser(STANDARD), game.start, list(map(Turn, moves))))
    assert findings.moments
    assert not any(
        would_autoplay(each.position, each.played.move, STANDARD) for each in findings.moments
    )


@needs_chances
def test_a_won_game_fills_in_and_has_moments_of_its_own():
    turns, updates = split_into_turns(deal(104), play_out(deal(104), seed=777).moves, STANDARD), []
    findings = run_now(review(MoveAnalyser(STANDARD), deal(104), turns, updates.append))
    unknown = [update.chances.count(None) for update in updates]
    assert unknown == sorted(unknown, reverse=True) and len(set(unknown)) > 5
    assert findings.chances[-1] == 1 and findings.losing_move is None
    risk = findings.turning_point
    assert risk.grade is Grade.RISK and risk.chances_before - risk.chances_after >= LEAST_DROP


@needs_chances
def test_every_line_of_a_moment_can_be_played_under_any_rules():
    marks = 0
    for seed in range(40):
        position, rules = random_case(seed, ranks_home=(2, 5), most_cells=4)
        turns = split_into_turns(position, play_out(position, rules, seed=999).moves, rules)[:12]
        for moment in run_now(review(MoveAnalyser(rules), position, turns)).moments:
            assert end_of(moment.position, moment.line, rules).is_won
            if moment.run_out:
                assert not end_of(moment.position, (moment.played, *moment.run_out), rules).is_won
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


def test_a_detour_is_marked_with_a_shorter_line(worker):
    """One move would free the nine of spades and win; the player buries it deeper."""
    columns = ("9S KS", "QH", "KH QS JH TS", "KD QD", "JS", "KC QC", "JD TD", "JC")
    start = table(*columns, cells="-", home=(10, 9, 10, 8))
    game = Game(start, Rules(cells=1, group_moves="single"))
    game.play(read_move(start, "21"), Autoplay.OFF)
    game.play(read_move(game.position, "12"), Autoplay.OFF)
    game.play(read_move(game.position, "1a"))
    (detour,) = completed(game, worker).moments
    assert (detour.cursor, detour.grade, len(detour.line)) == (0, Grade.DETOUR, 1)
    assert detour.reason.text.endswith("in 1 move. The shortest found with this move takes 3.")
    assert run_now(judge(MoveAnalyser(game.rules), detour, detour.better.move)).is_good


@needs_chances
@pytest.mark.parametrize("which", ["turning_point", "losing_move"])
def test_trying_again_accepts_only_moves_that_keep_the_chances(which):
    _, analyser, findings = reviewed(TURNED_GAME)
    moment = getattr(findings, which)
    tries = {move: run_now(judge(analyser, moment, move)) for move in legal_moves(moment.position)}
    assert tries[moment.better.move].is_good and not tries[moment.played.move].is_good
    for tried in tries.values():
        assert tried.verdict is solve(after_turn(moment.position, tried.turn)).verdict
        if tried.is_good:
            assert tried.chances > moment.line_chances - LEAST_DROP
        elif tried.verdict is Verdict.UNWINNABLE:
            assert tried.reason.text


def test_dead_ends_are_counted_once_and_a_slip_is_not_one():
    lost = game_from(LOST_GAME)
    slip, other = lost.turns[: LOSING_TURN + 1], lost.turns[:LOSING_TURN]
    *_, fork = accumulate(other, after_turn, initial=lost.start)
    other += split_into_turns(fork, solve(fork).moves, STANDARD)[:1]

    def ends(*lines):
        return run_now(find_line_ends(MoveAnalyser(STANDARD), lost.start, lines))

    assert ends(slip, other) == ((Verdict.UNWINNABLE, False), (Verdict.WINNABLE, False))
    assert [end.is_dead_end for end in ends(lost.turns, lost.turns[:7], other)] == [1, 0, 0]
    assert [end.is_dead_end for end in ends(slip, lost.turns[:1])] == [1, 0]


@needs_chances
def test_the_better_move_does_not_park_a_card_that_can_as_well_go_home():
    position = read_board(
        "Foundations: H-0 C-A D-2 S-4\nFreecells: - 7S KC -\n: 7D AH QH KD QS JH TS\n"
        ": 6C 5S 8S TC 5H\n: 8H 6D 6S 5D 4C 3D\n: 8D 4D KH 2H\n: KS QD JC\n"
        ": 2C 9D 9H TD 5C JS TH 9S\n: 7H 4H 3C\n: 8C 9C QC 3H JD 7C 6H"
    )
    analyser = MoveAnalyser(STANDARD)
    better_move = run_now(
        analyser.better_move(analyser.change(position, read_move(position, "47")))
    )
    assert better_move.line[0].move == read_move(position, "3h")
