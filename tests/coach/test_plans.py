from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell.coach.briefing import briefing
from freecell.coach.goals import covering, read_goal
from freecell.coach.lines import after_turn, steps_along
from freecell.coach.options import weigh_moves
from freecell.coach.plans import LONGEST_PLAN, SHOWN_PLANS, Planner, plan_of
from freecell.coach.questions import run_now
from freecell.notation import read_board
from freecell.notation.moves import read_turns
from freecell.rules import STANDARD, Area, Position, Rules, deal, legal_moves, play, take_turn
from freecell.rules.autoplay import would_autoplay
from freecell.rules.position import shape
from freecell.solver import Answer, Verdict, solve
from freecell.solver.ladder import Level, nearest_level, player_at
from freecell.solver.playouts import tally
from tests.coach.coaching import needs_chances
from tests.support import any_rules, random_game, table


def plan_for(position, rules=STANDARD):
    return run_now(Planner(rules).plan(position))


def follow(position, rules, *, afresh=False):
    """Play by plans alone, checking what each promises. Returns the plans."""
    planner, seen, plans = Planner(rules), {shape(position)}, []
    while plan := run_now((Planner(rules) if afresh else planner).plan(position)):
        plans.append(plan)
        assert read_goal(plan.goal.text, rules) == plan.goal
        assert len(plan.sentences) == len(plan.turns) <= LONGEST_PLAN
        for move in (move for turn in plan.turns for move in turn.moves):
            position = play(position, move, rules)
        assert plan.goal.is_reached(position) and position == plan.end
        assert shape(position) not in seen
        seen.add(shape(position))
    assert position.is_won or not plans
    return plans


@needs_chances
@settings(max_examples=8)
@given(any_rules, st.integers(1, 500), st.integers(0, 6))
def test_plans_win_under_any_rules(rules, number, turns):
    position = random_game(number, rules, turns=turns).position
    if not follow(position, rules):
        assert run_now(Planner(rules).outlook(position)) == (Verdict.UNWINNABLE, ())


def test_plans_win_with_each_engine_and_are_the_same_on_every_run(engine):
    plans = follow(deal(7), STANDARD)
    assert plans and plans[0] == plan_for(deal(7))


@needs_chances
def test_plans_win_with_no_memory_and_have_no_idle_move():
    for plan in follow(deal(1941), STANDARD, afresh=True):
        assert not plan.goal.is_reached(plan.line[0].before)
        card_moves = [step.card_move for step in plan.line]
        assert len(set(card_moves)) == len(card_moves)
        for left_out in range(len(card_moves)):
            assert _end_without(plan, left_out) != shape(plan.end)
        for step, sentence in zip(plan.line, plan.sentences, strict=True):
            assert step.card_move.card.name in sentence


def _end_without(plan, left_out):
    position = plan.line[0].before
    for step in (*plan.line[:left_out], *plan.line[left_out + 1 :]):
        try:
            _, position = take_turn(position, step.card_move.move_in(position))
        except (StopIteration, ValueError):
            return None
    return shape(position)


@needs_chances
def test_the_order_of_the_columns_and_the_level_change_no_plan():
    start = deal(700004)
    turned = Position(start.columns[::-1])
    plans = plan_for(start), plan_for(turned), run_now(Planner(STANDARD, Level.EXPERT).plan(start))
    assert len({tuple(step.card_move for step in plan.line) for plan in plans}) == 1


@needs_chances
def test_a_first_hint_does_more_than_send_an_exposed_card_home():
    for number in (852030, 2, 5):
        plan = plan_for(deal(number))
        assert any(not would_autoplay(e.before, e.turn.move, STANDARD) for e in plan.line)


@needs_chances
def test_a_plan_that_turns_a_game_says_what_it_gains():
    plan = plan_for(deal(700004))
    assert plan.chances > 0.85 and plan.goal.sentence == "Free the ace of hearts."
    assert "The key is the queen of diamonds: once uncovered, it takes the run" in plan.why


@pytest.mark.parametrize(
    ("moves", "goal", "why"),
    [
        ("12+1h", "free-card AS", "It costs no free cell."),
        ("3a 3b+3h", "empty-column 3", "The ace of hearts goes home. It costs 2 free cells."),
        (
            "4a 54",
            "build 8H 9C",
            "The key is the nine of clubs: once uncovered, it takes the eight of hearts. "
            "It costs 1 free cell.",
        ),
    ],
)
def test_the_reason_is_a_difference_between_the_ends(moves, goal, why):
    start = table("KC AS 9D", "TS", "AH 5C KD", "QD 9C 3D", "KS 8H", "KH", "QC", "QS")
    plan = plan_of(tuple(steps_along(start, read_turns(start, moves))), STANDARD)
    assert plan.goal.text == goal and plan.why.endswith(why)


@needs_chances
def test_the_best_three_plans_differ_and_keep_the_win():
    _, plans = run_now(Planner(STANDARD).outlook(deal(5), SHOWN_PLANS))
    assert len({plan.goal.text for plan in plans}) == 3 and plans[0] == plan_for(deal(5))
    assert all(solve(plan.end).verdict is Verdict.WINNABLE for plan in plans)


def test_every_move_gets_the_solvers_verdict():
    start = reduce(after_turn, read_turns(deal(15), "8a ac 2a 5d"), deal(15))
    fates = run_now(weigh_moves(Planner(STANDARD), start, legal_moves(start), distinct=True))
    ends = [take_turn(start, fate.move)[1] for fate in fates]
    assert [fate.verdict for fate in fates] == [solve(end).verdict for end in ends]
    assert len({*map(shape, ends)}) == len(ends) and len({fate.verdict for fate in fates}) == 2


def test_a_search_cut_short_gives_no_plan_and_no_false_verdict():
    work = Planner(STANDARD).outlook(deal(1))
    next(work)
    with pytest.raises(StopIteration) as stop:
        while True:
            work.send(Answer(Verdict.UNKNOWN))
    assert stop.value.value == (Verdict.UNKNOWN, ())


@needs_chances
def test_plans_win_where_only_take_back_does(reference_data):
    for line in (reference_data / "take-back.txt").read_text().splitlines():
        found = follow(read_board(line), Rules(take_back=True))
        assert Area.FOUNDATION in [turn.move.source.area for plan in found for turn in plan.turns]


@needs_chances
def test_each_level_wins_more_than_the_one_below():
    players = [player_at(level, STANDARD) for level in Level]
    wins = [sum(tally(deal(n), STANDARD, range(2), p).wins for n in range(1, 101)) for p in players]
    assert wins == sorted(wins) and wins[0] < 80 and wins[-1] > 160
    skills = None, 0.2, 0.55, 0.72, 0.99
    assert [nearest_level(skill, STANDARD) for skill in skills] == [Level.STANDARD, *Level]


@needs_chances
def test_a_briefing_warns_of_a_costly_ace_and_ends_with_where_to_begin():
    points = run_now(briefing(Planner(STANDARD), deal(700004)))
    assert 3 <= len(points) <= 4 and points[-1].text == "Begin here: Free the ace of hearts."
    (ace,) = next(point.cards for point in points if "looks near" in point.text)
    assert (str(ace), len(covering(deal(700004), ace)) <= 3) == ("AC", True)
    assert run_now(briefing(Planner(STANDARD), deal(11982))) == ()
