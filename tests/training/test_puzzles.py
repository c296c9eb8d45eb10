"""What is shipped and what is mined is proven, and stays so in disguise and as text."""

import json
from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from freecell.coach.themes import THEMES, explain
from freecell.rules import STANDARD, GroupMoves, Rules, deal
from freecell.rules.variant import GAMES
from freecell.training.course import UNITS
from freecell.training.lookahead import GOOD_CHANCES, QuickSearch
from freecell.training.mining import REMOTE_DEALS, mine, simulated_game
from freecell.training.openings import settled
from freecell.training.puzzles import PuzzleKind, disguised, read_puzzle, write_puzzle
from freecell.training.supply import PuzzleSupply
from freecell.training.texts import HABIT_TEXTS, idea
from freecell.training.trainer import Drill
from tests.solver.support import needs_kernel
from tests.training.players import SHIPPED, SHIPPED_KINDS, shipped_puzzles
from tests.training.proofs import assert_sound, replayed

VERSION_1 = (SHIPPED.parents[1] / "tests/training/puzzles-v1.jsonl").read_text().splitlines()
VERSION_2 = (SHIPPED.parents[1] / "tests/training/puzzles-v2.jsonl").read_text().splitlines()


@pytest.fixture(scope="module")
def sample():
    return shipped_puzzles(step=20)


def test_a_sample_of_the_shipped_puzzles_agrees_with_a_search_that_prunes_nothing(sample):
    assert {puzzle.kind for puzzle in sample} == SHIPPED_KINDS
    for puzzle in sample:
        assert_sound(puzzle)
        assert idea(puzzle).startswith("The idea is to") or puzzle.kind.is_open_ended


def test_an_idea_says_that_a_card_has_a_place_only_where_that_place_is_open(sample):
    claims = [(p, idea(p).partition("has a place on the ")[2].rstrip(".")) for p in sample]
    assert any(place for _, place in claims)
    for puzzle, place in claims:
        tops = [column[-1].noun.form() for column in puzzle.position.columns if column]
        assert place in ("", *tops)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_named_game_has_shipped_puzzles(game):
    summaries = PuzzleSupply(SHIPPED, Random(), game.rules).summaries
    assert any(summary.rules_key == game.rules.key for summary in summaries)


def test_enough_are_shipped_for_every_kind_habit_and_unit():
    supply = PuzzleSupply(SHIPPED, Random(), STANDARD)
    kinds = Counter(summary.kind for summary in supply.summaries)
    assert min(kinds[kind] for kind in SHIPPED_KINDS) >= 250
    assert HABIT_TEXTS.keys() == THEMES.keys()
    assert min(sum(map(Drill(theme=theme).takes, supply.summaries)) for theme in THEMES) >= 10
    course = [summary for unit in UNITS for summary in supply.for_unit(unit.id)]
    assert len(course) == 4 * len(UNITS)
    every = [*supply.summaries, *course]
    assert len({summary.id for summary in every}) == len(every) >= 1000
    assert all(summary.deal in REMOTE_DEALS for summary in every)


@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.id)
def test_every_puzzle_of_a_unit_fits_its_words(unit):
    for summary in PuzzleSupply(SHIPPED, Random(), STANDARD).for_unit(unit.id):
        assert unit.evidence(read_puzzle(summary.text))


@needs_kernel
def test_an_opening_is_a_fresh_deal_whose_answer_gains_much():
    (puzzle,) = islice(
        mine((simulated_game(n, STANDARD) for n in count(1)), [PuzzleKind.OPENING]), 1
    )
    search = QuickSearch(STANDARD)
    assert puzzle.position == settled(deal(puzzle.deal), STANDARD)
    assert search.chances(puzzle.plan.end) - search.chances(puzzle.position) >= 0.45
    assert read_puzzle(write_puzzle(puzzle)) == puzzle


def test_a_disguise_changes_the_picture_and_keeps_the_proof(sample):
    for seed, puzzle in enumerate(sample[::2]):
        other = disguised(puzzle, Random(seed))
        assert_sound(other)
        assert set(other.position.columns) != set(puzzle.position.columns)
        assert (other.id, other.length) == (puzzle.id, puzzle.length)


@needs_kernel
@pytest.mark.parametrize(
    "rules",
    [
        STANDARD,
        Rules(cells=3, take_back=True),
        Rules(kings_only=True, cells=5, group_moves=GroupMoves.ADDITIVE),
    ],
    ids=str,
)
def test_mined_puzzles_are_proven_and_leave_good_chances(rules):
    puzzles = list(islice(mine(simulated_game(n, rules) for n in range(1, 200)), 3))
    assert len(puzzles) == 3
    for puzzle in puzzles:
        assert puzzle.rules == rules
        assert_sound(puzzle)
        end = replayed(puzzle.position, puzzle.solution, rules)
        assert QuickSearch(rules).chances(end) >= GOOD_CHANCES
        if puzzle.trap:
            assert explain(puzzle.change(puzzle.trap), puzzle.win).theme == puzzle.theme


@pytest.mark.parametrize("text", VERSION_1, ids=["trap", "goal", "finish"])
def test_the_first_version_of_the_text_is_read_whole(text):
    assert_sound(read_puzzle(text))
    assert write_puzzle(read_puzzle(text)) == text.replace('"version":1', '"version":2')


@pytest.mark.parametrize("text", VERSION_2, ids=lambda text: json.loads(text)["kind"])
def test_the_second_version_of_the_text_is_read_whole(text):
    assert_sound(read_puzzle(text))
    assert write_puzzle(read_puzzle(text)) == text


@pytest.mark.parametrize(
    "change",
    [
        {"version": 3},
        {"win": "1a"},
        {"length": 0},
        {"length": 1e999},
        {"choices": "1a"},
        {"trap": "zz"},
        {"goal": "win"},
        {"rules": "golf"},
        {"board": 7},
        {"kind": "riddle"},
    ],
    ids=str,
)
def test_a_puzzle_that_has_been_tampered_with_is_refused(change):
    with pytest.raises(ValueError, match=r"\w"):
        read_puzzle(json.dumps(json.loads(VERSION_1[0]) | change))
