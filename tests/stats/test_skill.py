"""Skill: where a game is judged, and what a history is told."""

import json
import random
from dataclasses import replace
from datetime import date

import pytest

from freecell.cli import main
from freecell.coach.questions import run_now
from freecell.history.queries import Trial
from freecell.history.records import Basis, Record
from freecell.notation import read_move
from freecell.play.game import Game, Help, Result
from freecell.rules import STANDARD, Rules
from freecell.solver import engine_name
from freecell.stats.comparisons import by_difficulty, by_opening_time
from freecell.stats.judging import judge, judged_at
from freecell.stats.skill import ORDINARY, Trend, skill_from
from freecell.stats.skill_model import logistic
from freecell.stats.standing import grounds, standing, worth
from tests.stats.support import ended, fill, save_all

needs_kernel = pytest.mark.skipif(engine_name() != "kernel", reason="it needs chances")
DEAD_END = "8a 5b 87 52 82 5c 5d 51 17 42 65 65 38"


def played(script):
    """Moves of deal 1, and `undo`, `restart`, `redo` and `hint`."""
    game = Game.from_deal(1)
    for word in script.split():
        if word == "hint":
            game.take_help(Help.HINT)
        elif word in ("undo", "restart", "redo"):
            getattr(game, word)()
        else:
            game.play(read_move(game.position, word))
    return game


@pytest.mark.parametrize("is_noted", [True, False])
@pytest.mark.parametrize(
    ("script", "up_to"),
    [
        ("1a 2b undo 3b", None),
        ("1a restart 2a undo 3a undo redo", None),
        ("1a 2b 3c undo undo 4b", "1a 2b 3c"),
        ("1a undo 2a 3b restart 4a 5b restart 6a", "2a 3b"),
        ("1a 2b 3c undo undo", "1a 2b 3c"),
        (f"{DEAD_END} undo", DEAD_END),
    ],
)
def test_a_game_is_judged_where_it_first_went_back_by_more_than_a_slip(script, up_to, is_noted):
    game = played(script)
    game.result = Result.WON
    if not is_noted:
        game.helps = []
    expected = (Basis.POSITION, played(up_to).position) if up_to else (Basis.RESULT, None)
    assert judged_at(game) == expected


def test_a_hint_is_judged_where_it_was_taken_and_at_the_deal_says_nothing():
    assert judged_at(played("1a hint 2b 3c restart")) == (Basis.POSITION, played("1a").position)
    assert judged_at(played("hint 1a 2b")) == (Basis.NOTHING, None)
    unnoted = played("1a hint 2b")
    unnoted.helps = []
    assert judged_at(unnoted) == (Basis.UNPLACED, None)


def changed(game, **changes):
    vars(game).update(changes)
    return game


def stats(capsys, *flags):
    capsys.readouterr()
    assert main(["stats", "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_game_that_waits_in_a_lost_position_counts_and_a_replay_does_not(capsys, data_dir):
    save_all(data_dir, *(ended("won", number) for number in range(2, 27)))
    before = stats(capsys)["skill"]
    save_all(data_dir, ended("won", 2), ended("won", 90, seen_before=True))
    assert stats(capsys)["skill"] == before
    save_all(data_dir, changed(played(DEAD_END), is_set_aside=True))
    after = stats(capsys)["skill"]
    assert (before["games"], after["games"]) == (25, 26)
    assert after["estimate"] < before["estimate"]


def test_a_game_that_ends_after_it_was_judged_is_judged_again(capsys, data_dir):
    game = played(DEAD_END)
    save_all(data_dir, *(ended("won", number) for number in range(2, 27)), game)
    waiting = stats(capsys)["skill"]
    save_all(data_dir, changed(game, result=Result.WON, ended_at=game.started_at))
    assert stats(capsys)["skill"]["estimate"] > waiting["estimate"]


@needs_kernel
def test_each_set_of_rules_has_its_own_skill(capsys, data_dir):
    few_cells = replace(STANDARD, cells=3)
    save_all(data_dir, *(ended("lost", number) for number in range(1, 23)))
    save_all(data_dir, *(ended("won", number, few_cells) for number in range(101, 123)))
    assert stats(capsys)["skill"]["estimate"] < 0.2
    assert stats(capsys, "--cells", "3")["skill"]["estimate"] > 0.8
    assert stats(capsys, "--all-rules")["skill"] is None


def test_a_sheet_gets_a_marked_curve_and_no_trend_is_claimed_across_it(capsys, data_dir):
    sheet = [
        Record(str(n), None, Result.LOST if n % 5 else Result.WON, 1e9 + n, 0, 1e9 + n, source="s")
        for n in range(100)
    ]
    fill(data_dir, sheet)
    imported = stats(capsys)["skill"]
    assert (imported["help_known"], round(imported["estimate"], 1)) == (False, 0.2)
    save_all(data_dir, *(ended("won", number) for number in range(1, 26)))
    own = stats(capsys)["skill"]
    assert (own["help_known"], own["games"], own["trend"]) == (True, 25, None)


@needs_kernel
def test_a_deal_that_cannot_be_won_says_nothing():
    record = Record("a", 1, Result.LOST, help=0, rules_key=Rules(cells=1).key)
    assert run_now(judge(record, "")).basis is Basis.NOTHING


def test_without_the_kernel_it_goes_by_the_cells_and_says_so(capsys, data_dir, monkeypatch):
    for module in ("freecell.stats.judging", "freecell.stats.grading"):
        monkeypatch.setattr(f"{module}.can_play_out", lambda: False)
    results = ["won", "lost"] * 15
    save_all(data_dir, *(ended(r, n, cells_needed=3) for n, r in enumerate(results, 1)))
    skill = stats(capsys)["skill"]
    assert skill["has_chances"] is False and skill["estimate"] > 0.65
    main(["stats"])
    assert "Without the compiled solver" in capsys.readouterr().out


def history(strengths, eases=None, seed=1, **more):
    """Games of a player who follows the model, one a day until today."""
    chooser, trials = random.Random(seed), []
    for at, strength in enumerate(strengths):
        ease = eases[at] if eases else chooser.gauss(*ORDINARY["freecell"])
        is_won, after = chooser.random() < logistic(strength + 0.8 * ease), len(strengths) - at - 1
        day, judged = date.today().toordinal() - after, (logistic(ease), float(is_won), None)
        trials.append(Trial(str(at), "", after, day, True, None, Basis.RESULT, True, *judged))
    return trials


def skill_of(trials):
    return skill_from(trials, Rules(), ORDINARY["freecell"])


def test_too_few_games_say_how_many_more_it_takes():
    assert standing(skill_of(history([0] * 13))) == (
        "Your skill shows after about 7 more games on new deals."
    )
    skill = skill_of(history([0] * 45))
    assert skill.own.trend is None
    assert grounds(skill, 50) == (
        "It rests on 45 of your 50 games. A trend takes about 15 more games."
    )


def test_a_year_of_real_progress_is_told_with_its_start():
    skill = skill_of(history([at / 130 for at in range(320)]))
    assert skill.own.trend is Trend.BETTER and skill.own.today.low > 0.7
    assert "of ordinary deals unaided, up from" in standing(skill)
    times = round(10 * skill.chance_of(0.02))
    assert 1 < times < 6
    assert worth(skill, 0.02) == f"At your level this deal is won {times} times in 10."
    assert "nearly every time" in worth(skill, 1.0)
    assert 0.6 < skill.chance_of(skill.fitting_chances) < 0.8


def test_easy_deals_are_no_progress():
    eases = [random.Random(at).gauss(0, 1.8) for at in range(300)] + [3.0] * 100
    curve = skill_of(history([0.2] * 400, eases)).own
    assert curve.trend is Trend.LEVEL and curve.today.low < 0.5 < curve.today.high


def test_wins_among_games_with_unplaced_hints_are_no_fair_sample():
    trials = history([0.2] * 300)
    trials[200:] = [
        each if each.reached else each._replace(basis=Basis.UNPLACED, reached=None)
        for each in trials[200:]
    ]
    skill = skill_of(trials)
    assert skill.own.trend is Trend.LEVEL and skill.own.today.share < 0.6
    assert "are left out" in grounds(skill, 300)


def test_a_weakness_for_easy_deals_and_the_worth_of_a_slow_start_are_found():
    trials = history([1.0] * 600)
    fair = skill_of([each._replace(opening=10.0 + int(each.id) % 50) for each in trials])
    assert by_difficulty(fair, None).finding.startswith("No kind of deal")
    assert "no clear difference" in by_opening_time(fair, None).finding
    hasty = [int(each.id) % 3 == 0 and each.deal > 0.76 for each in trials]
    careless = skill_of(
        [
            each._replace(reached=0.0, opening=5.0)
            if is_hasty
            else each._replace(opening=60.0 - int(each.id) % 9)
            for each, is_hasty in zip(trials, hasty, strict=True)
        ]
    )
    assert by_difficulty(careless, None).finding.startswith("Easy deals go worse")
    assert "take longer" in by_opening_time(careless, None).finding


@needs_kernel
@pytest.mark.parametrize(
    ("name", "trend", "truth"),
    [
        ("steady", "level", 0.55),
        ("easy-deals-lately", "level", 0.55),
        ("hard-deals-lately", "level", 0.55),
        ("hints-lately", "level", 0.55),
        ("one-deal-again", "level", 0.55),
        ("always-restarts", "level", 0.55),
        ("improving", "better", 0.74),
        ("declining", "worse", 0.2),
    ],
)
def test_the_reference_histories_get_their_verdicts(capsys, reference_data, name, trend, truth):
    assert main(["import", str(reference_data / "histories" / f"{name}.csv")]) == 0
    skill = stats(capsys)["skill"]
    assert skill["trend"] == trend and abs(skill["estimate"] - truth) < 0.11
