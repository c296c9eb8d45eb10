"""The rating, the schedule and the habits, over a real history."""

import json
import time
from contextlib import closing
from random import Random

import pytest

from freecell.cli import main
from freecell.cli.stats import analyse_now
from freecell.history.kinds import ATTEMPTS, DIAGNOSES, GAMES
from freecell.history.queries import Selection
from freecell.history.records import Diagnosis, Record
from freecell.history.store import Store, checked_store
from freecell.play.game import Game, Result
from freecell.rules import Rules, legal_moves, variant
from freecell.solver.playouts import CASUAL, STRONG
from freecell.training import habits as habits_module
from freecell.training import supply
from freecell.training.analyst import Analyst
from freecell.training.habits import Drift, Phase, find_habits
from freecell.training.mistakes import find_mistakes, habit_of
from freecell.training.ratings import MODEL_PLAYERS, PlayerRating, expected_score
from freecell.training.trainer import Drill, Mode
from tests.solver.support import needs_kernel
from tests.stats.support import connected
from tests.training.players import (
    HABITS,
    SHIPPED_KINDS,
    game_with_trap,
    new_trainer,
    played_game,
    train,
)
from tests.training.proofs import assert_sound

MISTAKES = Drill(Mode.MISTAKES)
DAY = 86400


@pytest.fixture
def store(data_dir):
    with closing(Store(data_dir)) as opened:
        yield opened


@pytest.fixture
def calendar(monkeypatch):
    """`calendar[0]` is added to the time."""
    ahead, now = [0], time.time
    monkeypatch.setattr(time, "time", lambda: now() + ahead[0])
    return ahead


def habits(store, selection=Selection()):  # noqa: B008
    return find_habits(store, selection)


def read_all(store, table):
    return sorted(store.rows(table))


def add_games(store, themes, first=1, cursor=15):
    """Lost for each theme, won for None, and lost but not yet analysed for a question mark."""
    numbered = list(enumerate(themes, first))
    games = [
        Record(f"g{n}", n, Result.LOST if theme else Result.WON, 1e9 + n, sequence=n, moves="1a")
        for n, theme in numbered
    ]
    found = [
        Diagnosis(f"g{n}", True, theme and cursor, theme) for n, theme in numbered if theme != "?"
    ]
    store.add(map(GAMES.fact, games))
    store.put(DIAGNOSES, found)


def answer(trainer, solved, drill=Drill()):  # noqa: B008
    puzzle = trainer.draw(drill, 0)
    return puzzle, trainer.note(drill, puzzle, solved=solved)


def test_the_rating_moves_with_first_attempts_only_and_survives_a_restart(store):
    trainer = new_trainer(store)
    assert trainer.track.rating is None
    assert trainer.draw(Drill(), 0) == trainer.draw(Drill(), 0)
    puzzle, gain = answer(trainer, True)
    assert gain > 0
    assert trainer.note(Drill(), puzzle, solved=False) is None
    assert answer(trainer, False)[1] < 0
    assert new_trainer(store).track.rating == trainer.track.rating


@pytest.mark.parametrize("strength", [1150, 1600])
def test_the_puzzles_picked_are_solved_about_three_times_in_four(store, strength, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1.8e9)
    trainer, chooser, results = new_trainer(store), Random(1), []
    for _ in range(100):
        puzzle = trainer.draw(Drill(), 0)
        results.append((puzzle, chooser.random() < expected_score(strength, puzzle.rating)))
        trainer.note(Drill(), puzzle, solved=results[-1][1])
    assert 0.66 <= sum(solved for _, solved in results) / 100 <= 0.86
    assert abs(trainer.track.rating - strength) < 150
    assert len({puzzle.id for puzzle, _ in results}) == 100
    assert {puzzle.kind for puzzle, _ in results} == SHIPPED_KINDS


@needs_kernel
def test_simulated_players_end_with_ratings_in_the_order_of_their_strength(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1.8e9)
    ratings = []
    for model in MODEL_PLAYERS:
        with closing(Store(tmp_path / str(model.rating))) as store:
            ratings.append(train(store, model, 20).rating)
    assert ratings == sorted(set(ratings))


def test_time_away_lets_the_rating_move_further():
    settled = PlayerRating(1400, 60)
    assert settled.after(1400, solved=True, days_away=300) > settled.after(1400, solved=True)


def test_when_a_theme_runs_out_its_puzzles_return_in_disguise_and_unrated(store):
    trainer, drill = new_trainer(store), Drill(theme="early-home")
    firsts = []
    while (outcome := answer(trainer, True, drill))[1] is not None:
        firsts.append(outcome[0])
    assert outcome[0].id == firsts[0].id
    assert outcome[0].position != firsts[0].position


@pytest.mark.parametrize("name", variant.GAMES)
def test_each_named_game_has_puzzles_of_every_kind_from_the_first_start(store, name):
    rules = Rules.named(name)
    trainer = new_trainer(store, rules)
    for kind in SHIPPED_KINDS:
        puzzle = trainer.draw(Drill(kind=kind), 0)
        assert (puzzle.rules, puzzle.kind) == (rules, kind)


@needs_kernel
def test_more_are_mined_in_the_background_for_other_rules(store, monkeypatch):
    monkeypatch.setattr(supply, "_DEALS_A_BATCH", 1)
    monkeypatch.setattr(supply, "REMOTE_DEALS", range(3, 4))
    rules = Rules(cells=3)
    trainer = new_trainer(store, rules)
    assert trainer.draw(Drill(), 0).rules.is_standard
    deadline = time.monotonic() + 60
    while not any(summary.rules_key == rules.key for summary in trainer.supply.summaries):
        assert time.monotonic() < deadline
        trainer.update()
        time.sleep(0.02)
    trainer.close()
    puzzle = trainer.draw(Drill(), 0)
    assert puzzle.rules == rules
    assert_sound(puzzle)


@needs_kernel
def test_a_mistake_comes_back_at_growing_intervals_in_disguise_until_it_is_learnt(store, calendar):
    game, trap = game_with_trap()
    store.save(game)
    analyse_now(store)
    trainer = new_trainer(store)
    first, change = answer(trainer, False, MISTAKES)
    assert (first.position, first.trap, change) == (game.positions[-2], trap, None)
    waits = []
    while trainer.due(first.id) is not None:
        waits.append(0)
        while trainer.draw(MISTAKES, 0) is None:
            calendar[0] += DAY
            waits[-1] += 1
        again, _ = answer(trainer, True, MISTAKES)
        assert again.position != first.position
        assert_sound(again)
    assert waits == [1, 3, 10]
    calendar[0] += 1000 * DAY
    assert new_trainer(store).draw(MISTAKES, 0) is None


@needs_kernel
def test_a_dead_end_that_was_undone_in_a_won_game_is_found_too(store):
    game, trap = game_with_trap(then_win=True)
    store.save(game)
    analyse_now(store)
    assert game.result is Result.WON
    assert new_trainer(store).draw(MISTAKES, 0).trap == trap


@needs_kernel
def test_no_puzzle_comes_from_a_deal_in_play_or_from_a_removed_game(store):
    lost, _ = game_with_trap()
    store.save(lost)
    analyse_now(store)
    assert new_trainer(store).draw(MISTAKES, 0)
    assert new_trainer(store, on_table=lost.number).draw(MISTAKES, 0) is None
    again = Game.from_deal(lost.number)
    again.play(next(legal_moves(again.position)))
    store.save(again)
    assert new_trainer(store).draw(MISTAKES, 0) is None
    again.abandon()
    store.save(again)
    assert new_trainer(store).draw(MISTAKES, 0)
    store.remove(GAMES, [lost.id])
    assert new_trainer(store).draw(MISTAKES, 0) is None


@pytest.mark.parametrize("text", ["", "[]", "{", '{"id": "x", "version": 9}'])
def test_an_imported_puzzle_that_cannot_be_read_is_passed_over(store, text):
    add_games(store, ["?"])
    store.put(DIAGNOSES, [Diagnosis("g1", True, 3, puzzle=text)])
    trainer = new_trainer(store)
    assert trainer.draw(MISTAKES, 0) is None
    assert trainer.mistakes() == []


@needs_kernel
def test_attempts_and_diagnoses_are_exported_merged_and_backed_up(tmp_path, monkeypatch, capsys):
    def command(folder, *words):
        monkeypatch.setenv("FREECELL_DATA_DIR", str(tmp_path / folder))
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    for folder, solved in (("home", True), ("work", False)):
        with closing(Store(tmp_path / folder)) as store:
            store.save(game_with_trap()[0])
            for _ in range(3):
                answer(new_trainer(store), solved)
        command(folder, "stats", "--analyse")
        command(folder, "export", tmp_path / f"{folder}.csv")
    figures = []
    for folder, other in (("home", "work"), ("work", "home"), ("work", "home")):
        command(folder, "import", tmp_path / f"{other}.csv")
        figures.append(json.loads(command(folder, "stats", "--json")))
    assert len({each["puzzle_rating"] for each in figures}) == 1
    assert [(each["played"], each["games_to_analyse"]) for each in figures] == [(2, 0)] * 3
    with closing(Store(tmp_path / "home")) as store:
        kept = read_all(store, ATTEMPTS), read_all(store, DIAGNOSES)
    assert list(map(len, kept)) == [6, 2]
    (tmp_path / "home" / "history.sqlite").unlink()
    with checked_store(tmp_path / "home") as store:
        assert (read_all(store, ATTEMPTS), read_all(store, DIAGNOSES)) == kept


def test_an_attempt_made_while_the_history_is_busy_counts_and_is_saved_later(store):
    trainer = new_trainer(store)
    with connected(store.folder) as other:
        other.execute("BEGIN IMMEDIATE")
        answer(trainer, True)
        trainer.reload()
        assert (trainer.is_saved, len(trainer.track.rated)) == (True, 1)
    answer(trainer, True)
    assert trainer.is_saved
    assert len(read_all(store, ATTEMPTS)) == 2


def test_no_habit_is_claimed_from_too_few_games_or_too_few_cases(store):
    add_games(store, ["last-cell"] * 17 + ["early-home"] * 2)
    assert habits(store).habits == []
    add_games(store, [None], first=20)
    (habit,) = habits(store).habits
    assert (habit.theme, habit.lost, habit.phase, habit.drift) == (
        "last-cell",
        17,
        Phase.MIDDLE,
        None,
    )
    assert habits(store, Selection(Rules(cells=2))).games == 0


def test_a_habit_is_getting_better_or_worse_only_beyond_chance(store):
    add_games(store, ["last-cell"] * 14 + ["early-home"] * 4 + [None] * 12, cursor=2)
    add_games(store, ["last-cell"] * 2 + ["early-home"] * 2 + ["wrong-card"] * 8 + [None] * 18, 31)
    assert [(each.theme, each.drift, each.phase) for each in habits(store).habits] == [
        ("last-cell", Drift.BETTER, Phase.OPENING),
        ("wrong-card", Drift.WORSE, Phase.MIDDLE),
        ("early-home", Drift.LEVEL, Phase.OPENING),
    ]


def test_games_that_await_analysis_are_not_counted(store):
    add_games(store, ["?"] * 50 + ["last-cell", None] * 10)
    assert habits(store)[:3] == (20, 50, 10)


def test_the_analyst_takes_a_few_new_games_unasked_and_then_rests(store, monkeypatch):
    def run():
        analyst.update()
        deadline = time.monotonic() + 60
        while analyst.is_busy:
            assert time.monotonic() < deadline
            time.sleep(0.01)
            analyst.update()
        return sorted(int(each.id[1:]) for each in read_all(store, DIAGNOSES))

    monkeypatch.setattr(habits_module, "HORIZON", 12)
    add_games(store, ["?"] * 15)
    analyst = Analyst(store)
    assert run() == run() == list(range(8, 16))
    analyst.catch_up()
    assert run() == list(range(4, 16))


@needs_kernel
def test_a_diagnosis_made_without_the_kernel_is_made_again_with_it(store, monkeypatch):
    store.save(played_game(3, CASUAL, HABITS["last-cell"]))
    store.put(DIAGNOSES, [Diagnosis(store.last_game().id, False)])
    assert habits(store).pending == 1
    monkeypatch.setenv("FREECELL_ENGINE", "python")
    assert habits(store).pending == 0


@needs_kernel
def test_cards_that_are_sent_home_early_again_and_again_are_a_habit():
    def is_found(number, habit):
        game = played_game(number, STRONG, habit)
        moments = find_mistakes(game.start, game.rules, game.lines())
        return bool(moments) and habit_of(moments[0], game.rules) == "early-home"

    number = next(n for n in range(5001, 5020) if is_found(n, HABITS["early-home"]))
    assert not is_found(number, None)


@needs_kernel
def test_a_planted_habit_is_named_first(store, capsys):
    for number in range(1, 21):
        store.save(played_game(number, STRONG, HABITS["stranded-card"]))
    assert main(["stats", "--analyse", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["habits"][0]["theme"] == "stranded-card"
