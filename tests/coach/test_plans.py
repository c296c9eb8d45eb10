from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell.coach.goals import read_goal
from freecell.coach.lines import better_than_parking, steps_along
from freecell.coach.plans import Planner
from freecell.coach.questions import run_now
from freecell.coach.routes import after_turn
from freecell.notation import read_board, read_move
from freecell.notation.moves import read_turns
from freecell.rules import STANDARD, Area, Autoplay, Card, Rules, deal, legal_moves, play, take_turn
from freecell.rules.position import shape
from freecell.solver import Answer, Verdict, engine_name
from tests.support import any_rules, random_game

needs_kernel = pytest.mark.skipif(engine_name() != "kernel", reason="too slow in plain Python")


def plan_for(position, autoplay=Autoplay.SAFE):
    return run_now(Planner(STANDARD).outlook(position, autoplay)).plan


def with_last_space(position, move, rules):
    """The same move, but to the last empty cell or column instead of the first."""
    if move.target.area is Area.FOUNDATION or position.cards(move.target):
        return move
    key = shape(position.after(move))
    return [m for m in legal_moves(position, rules) if shape(position.after(m)) == key][-1]


def follow(position, rules, autoplay=Autoplay.SAFE, *, contrary=False):
    """Play by plans alone, checking what each promises. Returns each with its position."""
    planner, seen, given_plans = Planner(rules), {shape(position)}, []
    while plan := run_now(planner.outlook(position, autoplay)).plan:
        given_plans.append((position, plan))
        assert read_goal(plan.goal.text, rules) == plan.goal
        for left in range(len(plan.turns), 0, -1):
            assert not plan.goal.is_reached(position)
            rest = planner.plan_in_hand(position, autoplay)
            assert (rest.goal, len(rest.turns), len(rest.sentences)) == (plan.goal, left, left)
            move = rest.turns[0].move
            move = with_last_space(position, move, rules) if contrary else move
            for step in planner.turn_for(position, move, autoplay).moves:
                position = play(position, step, rules)
            assert shape(position) not in seen
            seen.add(shape(position))
        assert plan.goal.is_reached(position)
    assert position.is_won or not given_plans
    return given_plans


@needs_kernel
@settings(max_examples=30)
@given(any_rules, st.integers(1, 500), st.sampled_from(Autoplay), st.integers(0, 6), st.booleans())
def test_plans_win_under_any_rules(rules, number, autoplay, turns, contrary):
    position = random_game(number, rules, autoplay, turns=turns).position
    if not follow(position, rules, autoplay, contrary=contrary):
        assert run_now(Planner(rules).outlook(position)) == (Verdict.UNWINNABLE, None)


@pytest.mark.parametrize("autoplay", Autoplay)
def test_plans_win_with_each_engine(engine, autoplay):
    assert follow(deal(1941), STANDARD, autoplay, contrary=True)


def test_plans_are_the_same_on_every_run(engine):
    assert follow(deal(7), STANDARD) == follow(deal(7), STANDARD)


@needs_kernel
def test_plans_are_short_and_natural_and_explain_their_moves():
    found = [pair for number in range(1, 16) for pair in follow(deal(number), STANDARD)]
    assert sum(len(plan.turns) for _, plan in found) <= 45 * 15
    assert sum(2 <= len(plan.turns) <= 6 for _, plan in found) > 0.7 * len(found)
    for position, plan in found:
        for step, sentence in zip(steps_along(position, plan.turns), plan.sentences, strict=True):
            assert not better_than_parking(step.before, step.card_move, STANDARD)
            assert step.card_move.card.name in sentence


def test_exposed_aces_go_home_first(engine):
    plan = plan_for(deal(852030))
    assert plan.goal.sentence == "Send the aces home."
    assert [turn.move for turn in plan.turns] == [read_move(deal(852030), "8h")]


def test_a_three_that_can_go_home_is_not_parked(engine):
    position = reduce(after_turn, read_turns(deal(3), "28+5h+6h 5a+5h+2h 27+2h 35"), deal(3))
    card_moves = [
        step.card_move
        for start, plan in follow(position, STANDARD)
        for step in steps_along(start, plan.turns)
        if step.card_move.card == Card.parse("3H")
    ]
    assert [card_move.area for card_move in card_moves] == [Area.FOUNDATION]


def test_each_move_says_what_it_does_for_the_goal():
    position = reduce(after_turn, read_turns(deal(3), "5h+6h 28 5a+5h+2h 27+2h"), deal(3))
    plan = plan_for(position)
    assert plan.goal.sentence == "Free the two of spades."
    assert plan.why == "It is the next card that its foundation needs."
    assert plan.sentences == (
        "Move the five of spades onto the six of hearts to dig towards the two of spades.",
        "Move the three of hearts home to free the two of spades.",
    )


def test_a_plan_is_dropped_off_its_line_and_comes_back_with_undo():
    planner, start = Planner(STANDARD), deal(617)
    assert planner.plan_in_hand(start) is None
    plan = run_now(planner.outlook(start)).plan
    other = next(m for m in legal_moves(start) if m.source != plan.turns[0].move.source)
    assert (
        planner.turn_for(start, other, Autoplay.EAGER) == take_turn(start, other, mode="eager")[0]
    )
    assert planner.plan_in_hand(start.after(other)) is None
    assert run_now(planner.outlook(reduce(after_turn, plan.turns, start))).plan.goal != plan.goal
    assert planner.plan_in_hand(start) == plan


def test_eager_autoplay_is_held_back():
    turns = [
        (step.turn, take_turn(step.before, step.turn.move, mode=Autoplay.EAGER)[0])
        for start, plan in follow(deal(1941), STANDARD, Autoplay.EAGER)
        for step in steps_along(start, plan.turns)
    ]
    assert any(len(planned.moves) < len(usual.moves) for planned, usual in turns)


def test_a_search_cut_short_gives_no_plan_and_no_false_verdict():
    work = Planner(STANDARD).outlook(deal(1))
    next(work)
    with pytest.raises(StopIteration) as stop:
        work.send(Answer(Verdict.UNKNOWN))
    assert stop.value.value == (Verdict.UNKNOWN, None)


@needs_kernel
@pytest.mark.parametrize("autoplay", Autoplay)
def test_plans_win_where_only_take_back_does(reference_data, autoplay):
    for line in (reference_data / "take-back.txt").read_text().splitlines():
        found = follow(read_board(line), Rules(take_back=True), autoplay)
        sources = [turn.move.source.area for _, plan in found for turn in plan.turns]
        assert Area.FOUNDATION in sources
