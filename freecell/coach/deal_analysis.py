"""What the solver can say about deals: verdict, par and rating, and the share that can be won."""

from collections import Counter
from dataclasses import replace
from math import inf, log
from typing import NamedTuple

from freecell.coach.chances import Chances
from freecell.coach.questions import VERDICT_SECONDS, Question, SolverWork
from freecell.coach.verdicts import Verdicts
from freecell.play.difficulty import Difficulty
from freecell.play.game import Game
from freecell.rules import Position, Rules, deal
from freecell.solver import Verdict

# Another deal is cheaper than a long search.
_CANDIDATE_SECONDS = 0.2

EASIEST, HARDEST = 1.0, 10.0
# What the fewest cells say alone. Each lies in the band of `Difficulty.from_cells`.
_BY_CELLS = (1.0, 2.0, 4.5, 7.0, HARDEST)
_CHANCES_WEIGHT = 0.6

_NEAR_LOG_ODDS = 0.5

SAMPLE_DEALS = 200
_POSITIONS_A_DEAL = 20_000


class DealAnalysis(NamedTuple):
    """None is not known, or does not apply."""

    verdict: Verdict
    cells_needed: int | None = None
    """`fewest_cells`, where that says how hard the deal is."""
    par: int | None = None
    chances: float | None = None
    rating: float | None = None
    """From 1 to 10. `describe_rating` puts it in words."""
    fewest_cells: int | None = None
    """The fewest free cells that win it, with the other rules as they are."""

    @property
    def unwinnable(self) -> bool:
        return self.verdict is Verdict.UNWINNABLE

    def apply_to(self, game: Game) -> None:
        game.unwinnable = self.unwinnable
        if self.cells_needed is not None:
            game.cells_needed = self.cells_needed
        game.par, game.rating, game.chances = self.par or game.par, self.rating, self.chances


def analyse_deal(origin: int | Position, rules: Rules) -> SolverWork[DealAnalysis]:
    """For a deal's number, or a board, whose cells are not counted.

    `job = worker.submit(analyse_deal(617, rules), Priority.GRADING)`, then poll `job.result`.
    """
    start = deal(origin, rules) if isinstance(origin, int) else origin
    answer = yield from Verdicts(rules).par_answer(start)
    chances = yield from Chances(rules).estimate(start)
    if answer.verdict is Verdict.UNWINNABLE:
        return DealAnalysis(answer.verdict, chances=chances, rating=HARDEST)
    cells = None
    if isinstance(origin, int) and answer.verdict is Verdict.WINNABLE:
        cells = yield from fewest_cells(origin, rules)
    # A deal that fills some cells needs those however easy it is.
    cells_needed = None if rules.filled_cells else cells
    rating = rating_from(chances, cells_needed)
    return DealAnalysis(answer.verdict, cells_needed, answer.player_moves, chances, rating, cells)


def is_plainly_winnable(number: int, rules: Rules) -> SolverWork[bool]:
    verdict = yield from _verdict_with(rules.cells, number, rules, _CANDIDATE_SECONDS)
    return verdict is Verdict.WINNABLE


def quick_rating(number: int, rules: Rules) -> SolverWork[float | None]:
    """The rating that `analyse_deal` gives a winnable deal, or None if that would take long."""
    cells = None
    if not rules.filled_cells:
        cells = yield from fewest_cells(number, rules, _CANDIDATE_SECONDS)
        if cells is None:
            return None
    return rating_from((yield from Chances(rules).estimate(deal(number, rules))), cells)


def miss(number: int, rules: Rules, aim: Difficulty | float) -> SolverWork[float]:
    """How far a winnable deal is from a difficulty, or from some chances: 0 if it will do."""
    if not isinstance(aim, Difficulty):
        if (chances := (yield from Chances(rules).rough(deal(number, rules)))) is not None:
            return max(0.0, abs(log(chances / (1 - chances) * (1 - aim) / aim)) - _NEAR_LOG_ODDS)
        aim = Difficulty.from_rating(rating_from(aim, None) or EASIEST)
    if not (rating := (yield from quick_rating(number, rules))):
        return inf
    return 0 if Difficulty.from_rating(rating) is aim else abs(rating - aim.levels[0])


def fewest_cells(
    number: int, rules: Rules, seconds: float = VERDICT_SECONDS
) -> SolverWork[int | None]:
    """For a deal that is winnable with all the cells of the rules. Those that it fills stay."""
    for cells in range(rules.filled_cells, rules.cells):
        verdict = yield from _verdict_with(cells, number, rules, seconds)
        if verdict is not Verdict.UNWINNABLE:
            return cells if verdict is Verdict.WINNABLE else None
    return rules.cells


def _verdict_with(cells: int, number: int, rules: Rules, seconds: float) -> SolverWork[Verdict]:
    rules = replace(rules, cells=cells)
    return (yield Question(deal(number, rules), rules, seconds)).verdict


def rating_from(chances: float | None, fewest_cells: int | None) -> float | None:
    """Either measure stands in for the other where that is not known.

    >>> rating_from(1.0, 0), rating_from(0.5, 2), rating_from(None, 3), rating_from(0.0, None)
    (1.0, 5.1, 7.0, 10.0)
    """
    by_cells = None if fewest_cells is None else _BY_CELLS[min(fewest_cells, len(_BY_CELLS) - 1)]
    if chances is None:
        return by_cells
    by_chances = HARDEST - (HARDEST - EASIEST) * chances
    return round(_CHANCES_WEIGHT * by_chances + (1 - _CHANCES_WEIGHT) * (by_cells or by_chances), 2)


class Share(NamedTuple):
    wins: int
    unknown: int
    deals: int


def sample_share(rules: Rules) -> SolverWork[Share]:
    """From the first deals, each searched briefly. The same on every run."""
    verdicts: Counter[Verdict] = Counter()
    for number in range(1, SAMPLE_DEALS + 1):
        answer = yield Question(deal(number, rules), rules, positions=_POSITIONS_A_DEAL)
        verdicts[answer.verdict] += 1
    return Share(verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN], SAMPLE_DEALS)
