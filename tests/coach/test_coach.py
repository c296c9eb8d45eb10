from functools import reduce

import pytest

from freecell.coach.coach import Coach
from freecell.notation import read_board, read_move
from freecell.play.game import Game, Help, Result
from freecell.rules import (
    STANDARD,
    Area,
    Autoplay,
    IllegalMoveError,
    Move,
    Pile,
    Position,
    Rules,
    legal_moves,
    take_turn,
)
from freecell.rules.autoplay import autoplay_moves
from freecell.rules.position import shape
from freecell.solver import Verdict
from tests.coach.coaching import LOSING_TURN, LOST_GAME, cut_short, game_from, wait

SAMPLE = [
    (1, STANDARD),
    (2, Rules(cells=2, group_moves="additive")),
    (15, Rules(take_back=True)),
    (18, Rules(cells=6, kings_only=True, group_moves="single")),
]


def follow(coach, autoplay):
    """Play hints to the end, and return the positions on the way."""
    game, shapes = coach.game, [shape(coach.game.position)]
    while game.result is None:
        move = wait(coach.hint, autoplay).plans[0].turns[0].move
        game.play_turn(coach.turn_for(move, autoplay))
        assert shape(game.position) not in shapes
        shapes.append(shape(game.position))
    assert game.result is Result.WON
    return shapes


def last_empty_pile(game, move):
    if move.target.area is Area.FOUNDATION or game.position.cards(move.target):
        return move
    piles = [pile for pile in game.position.piles if pile.area is move.target.area]
    return move._replace(target=[pile for pile in piles if not game.position.cards(pile)][-1])


@pytest.mark.parametrize(("number", "rules"), SAMPLE)
def test_hints_alone_win_in_every_autoplay_mode_and_repeat_nothing(engine, worker, number, rules):
    for autoplay in Autoplay:
        game = Game.from_deal(number, rules)
        follow(Coach(game, worker), autoplay)
        assert autoplay is not Autoplay.OFF or not any(turn.automatic for turn in game.turns)


def test_eager_autoplay_holds_back_only_for_a_hint(worker):
    game = Game.from_deal(1941)
    coach, held_back = Coach(game, worker), 0
    while game.result is None:
        turn = wait(coach.hint, Autoplay.EAGER).plans[0].turns[0]
        usual, _ = take_turn(game.position, turn.move, STANDARD, Autoplay.EAGER)
        held_back += len(turn.automatic) < len(usual.automatic)
        hinted = shape(game.position.after(turn.move))
        for move in legal_moves(game.position):
            if shape(game.position.after(move)) != hinted:
                usual, _ = take_turn(game.position, move, STANDARD, Autoplay.EAGER)
                assert coach.turn_for(move, Autoplay.EAGER) == usual
        assert coach.turn_for(turn.move, Autoplay.EAGER) == turn
        game.play_turn(turn)
    assert held_back and game.result is Result.WON


def test_safe_autoplay_is_as_usual_along_the_hints(worker):
    game = Game.from_deal(7)
    follow(Coach(game, worker), Autoplay.SAFE)
    for before, turn, after in zip(game.positions, game.turns, game.positions[1:], strict=False):
        assert take_turn(before, turn.move)[1] == after


def test_hints_win_where_only_take_back_does(worker, reference_data):
    for line in (reference_data / "take-back.txt").read_text().splitlines():
        for autoplay in Autoplay:
            game = Game(read_board(line), Rules(take_back=True))
            follow(Coach(game, worker), autoplay)
            assert any(turn.move.source.area is Area.FOUNDATION for turn in game.turns)


def test_a_plan_is_kept_across_undo_and_other_empty_piles_and_dropped_off_its_line(worker):
    game = Game.from_deal(700004)
    coach = Coach(game, worker)
    (plan,) = wait(coach.hint).plans
    other = next(m for m in legal_moves(game.position) if m.source != plan.turns[0].move.source)
    game.play_turn(coach.turn_for(other, Autoplay.SAFE))
    assert coach.plan_in_hand(Autoplay.SAFE) is None
    game.undo()
    for left in range(len(plan.turns), 0, -1):
        rest = coach.plan_in_hand(Autoplay.SAFE)
        assert (rest.goal, len(rest.turns)) == (plan.goal, left)
        game.play_turn(coach.turn_for(last_empty_pile(game, rest.turns[0].move), Autoplay.SAFE))
    assert shape(game.position) == shape(plan.end)


def test_a_hint_with_no_move_is_not_help(worker):
    game = game_from(LOST_GAME)
    hint = wait(Coach(game, worker).hint)
    assert hint == (Verdict.UNWINNABLE, ())
    assert game.help == Help.NONE


def test_a_search_cut_short_is_unknown_and_not_help(worker, monkeypatch):
    game = game_from(LOST_GAME)
    settled = reduce(Position.after, autoplay_moves(game.position, game.rules), game.position)
    cut_short(monkeypatch, [game.position, settled])
    coach = Coach(game, worker)
    assert wait(coach.verdict) is Verdict.UNKNOWN
    assert wait(coach.hint) == (Verdict.UNKNOWN, ())
    assert game.help == Help.NONE


def test_deal_11982_is_proven_lost(worker):
    coach = Coach(Game.from_deal(11982), worker)
    assert wait(coach.verdict) is Verdict.UNWINNABLE
    assert wait(coach.rewind) == ((None, 0), None, None)
    assert wait(coach.solution) == (None, ())


def test_a_verdict_is_never_about_another_position(engine, worker):
    game = game_from(LOST_GAME)
    coach = Coach(game, worker)
    for step, cursor in enumerate([9, 0, 5, 4, 6, 3, 5, 4, 9, 1] * 3):
        game.cursor = cursor
        truth = Verdict.WINNABLE if cursor <= LOSING_TURN else Verdict.UNWINNABLE
        assert coach.verdict() in (None, truth)
        if step % 3 == 0:
            assert wait(coach.verdict) is truth


def test_an_illegal_move_is_refused(worker):
    coach = Coach(Game.from_deal(1), worker)
    with pytest.raises(IllegalMoveError):
        coach.turn_for(Move(Pile.cell(0), Pile.cell(1)), Autoplay.SAFE)


def test_rewind_finds_the_losing_move(worker):
    game = game_from(LOST_GAME)
    rewind = wait(Coach(game, worker).rewind)
    before = game.positions[LOSING_TURN]
    losing = rewind.losing_move
    assert (losing.cursor, losing.played.move) == (LOSING_TURN, read_move(before, "2b"))
    assert rewind.turning_point.cursor <= LOSING_TURN


def test_rewind_blames_no_move_when_a_verdict_is_unknown(worker, monkeypatch):
    game = game_from(LOST_GAME)
    cut_short(monkeypatch, [game.positions[LOSING_TURN]])
    rewind = wait(Coach(game, worker).rewind)
    assert (rewind.boundary.last_winnable, rewind.losing_move) == (LOSING_TURN - 1, None)


def test_the_solution_of_a_lost_game_starts_where_it_could_be_won(worker):
    game = game_from(LOST_GAME)
    cursor, turns = wait(Coach(game, worker).solution)
    assert (cursor, game.help) == (LOSING_TURN, Help.NONE)
    game.restore([*game.turns[:cursor], *turns])
    assert game.position.is_won
