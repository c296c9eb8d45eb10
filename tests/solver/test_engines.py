"""The kernel against the plain engine, and the choice between them."""

import subprocess
import sys
from collections import Counter

import pytest

from freecell.rules import MAX_DEAL, STANDARD
from freecell.solver import Limit, Verdict, engine_name, plain, solve, weights
from freecell.solver.packed import UNLIMITED, FoundationMode, pack
from freecell.solver.search import task_for, verdict_of
from freecell.solver.weights import Attempt
from tests.solver.support import assert_wins, needs_kernel, random_case


def test_the_engine_can_be_chosen(engine):
    assert engine_name() == engine


def test_the_plain_engine_steps_in_when_there_is_no_kernel():
    script = (
        "import sys; sys.modules['freecell.solver.kernel'] = None;"
        "from freecell import rules, solver;"
        "print(solver.engine_name(), solver.solve(rules.deal(3)).verdict)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"python",
        b"winnable",
    ]


@needs_kernel
def test_the_engines_agree_on_random_positions_under_random_rules(monkeypatch):
    agreed = Counter()
    for seed in range(1000, 1200):
        position, rules = random_case(seed, ranks_home=(0, 7))
        verdicts = set()
        for name, positions in (("python", 200), ("kernel", 20_000)):
            monkeypatch.setenv("FREECELL_ENGINE", name)
            answer = solve(position, rules, Limit(positions=positions))
            verdicts.add(answer.verdict)
            if answer.moves is not None:
                assert_wins(position, rules, answer)
        assert verdicts != {Verdict.WINNABLE, Verdict.UNWINNABLE}, seed
        if len(verdicts) == 1:
            agreed.update(verdicts)
    assert min(agreed[Verdict.WINNABLE], agreed[Verdict.UNWINNABLE]) >= 30


@needs_kernel
@pytest.mark.parametrize("family", [False, True])
def test_a_proof_visits_the_same_number_of_positions_in_both_engines(family):
    from freecell.solver import kernel

    one_attempt = kernel.Schedule([Attempt(weights.SHORTENING, UNLIMITED)], weights.SHORTENING)
    compared = 0
    for seed in range(200):
        position, rules = random_case(seed, ranks_home=(0, 5), family=family, take_back=False)
        question = pack(position, rules), task_for(rules, Limit(positions=1000))
        outcome = kernel.search(*question, one_attempt)
        if outcome.exhausted:
            assert plain.search(*question) == outcome, seed
            compared += outcome.positions
    assert compared > 5000


@needs_kernel
@pytest.mark.parametrize(
    "relaxed_ranks", sorted({each.relaxed_ranks for each in weights.ATTEMPTS} - {0})
)
def test_pruning_with_the_relaxed_game_changes_no_verdict(relaxed_ranks):
    from freecell.solver import kernel

    exact, pruned = (
        kernel.Schedule([Attempt(weights.QUICK[0], UNLIMITED, ranks)], weights.SHORTENING)
        for ranks in (0, relaxed_ranks)
    )
    compared = Counter()
    for seed in range(1500):
        position, rules = random_case(seed, most_cells=4)
        board, task = pack(position, rules), task_for(rules, Limit(positions=3000))
        task = task._replace(
            homes=FoundationMode.TAKE_BACK if rules.take_back else FoundationMode.LOCKED
        )
        verdicts = {verdict_of(kernel.search(board, task, plan)) for plan in (exact, pruned)}
        if Verdict.UNKNOWN not in verdicts:
            assert len(verdicts) == 1, seed
            compared.update(verdicts)
    assert min(compared[Verdict.WINNABLE], compared[Verdict.UNWINNABLE]) >= 300


@needs_kernel
@pytest.mark.parametrize("around", [20, 2**31, 2**32, MAX_DEAL - 20])
def test_the_kernel_deals_as_the_rules_do(around):
    from freecell.solver import kernel

    for number in range(around - 19, around + 21):
        assert kernel.deal_board(number, STANDARD) == plain.deal_board(number, STANDARD)
