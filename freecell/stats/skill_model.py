"""The arithmetic of skill. `docs/skill.md` gives the method.

A player wins with log-odds `strength + weight * ease`. A position's ease is the log-odds of the
simulated player's chances. Strength drifts, in straight lines between knots.
"""

from collections.abc import Iterator, Sequence
from math import exp, isinf, log, sqrt
from operator import mul
from typing import NamedTuple

Vector = list[float]
Matrix = list[Vector]

TYPICAL_WEIGHT = 0.85
"""Other players feel a deal's ease a little less than the one that it is measured by."""
_WEIGHT_DOUBT, _STRENGTH_DOUBT = 0.25, 2.0
_GAMES_A_KNOT, _MOST_KNOTS = 25, 21
# How far strength may slope and wander in 500 games, and how likely each kind of player is.
_DRIFTS = ((0.05, 0.05, 0.2), (1.0, 0.15, 0.35), (1.8, 0.5, 0.3), (3.0, 1.5, 0.15))
_DRIFT_GAMES = 500
# The latest share of the games, and the standard errors by which it must show a change.
_SPANS = ((1.0, 2.15), (0.5, 2.9), (0.25, 3.1), (0.1, 3.2))
_SHORTEST_SPAN = 30
_BAND = 1.5
# Averaging a logistic curve over a normal spread flattens it by about this much.
_FLATTENING = 0.346


class Ease(NamedTuple):
    """Of one deal, or of deals like it."""

    mean: float
    spread: float = 0.0

    def scale(self, weight: float) -> float:
        return 1 / sqrt(1 + _FLATTENING * (weight * self.spread) ** 2)


class Evidence(NamedTuple):
    """One game."""

    deal: Ease
    reached: float
    """The ease where it is judged: infinite for a win or a loss."""


class Ability(NamedTuple):
    strength: float
    weight: float

    def chance(self, ease: Ease) -> float:
        return logistic(ease.scale(self.weight) * (self.strength + self.weight * ease.mean))

    def score(self, game: Evidence) -> tuple[float, float, float]:
        """The result or the chance that stands in for it, the chance expected, and the variance."""
        (strength, weight), (deal, reached) = self, game
        scale = deal.scale(weight) if deal.spread else 1.0
        expected = 1 / (1 + exp(-scale * (strength + weight * deal.mean)))
        variance = expected * (1 - expected)
        if isinf(reached):
            return reached > 0, expected, variance
        result = logistic(scale * (strength + weight * reached))
        # Both terms have the variance as their mean, and their noise partly cancels.
        variance += (result - expected) ** 2 - result * (1 - result)
        return result, expected, max(variance / 2, 0.0)


class Estimate(NamedTuple):
    """The share of ordinary deals that would be won, and its band of doubt."""

    share: float
    low: float
    high: float


class Fit(NamedTuple):
    knots: Sequence[tuple[int, Estimate]]
    """Each with the index of a game, from the first to the last."""
    now: Ability
    change: int
    """1 for a rise, -1 for a fall, or 0 if luck could explain the games."""
    since: int
    """The index of the game from which it changed."""


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def log_odds(chance: float) -> float:
    """
    >>> log_odds(0), log_odds(0.5), log_odds(1)
    (-inf, 0.0, inf)
    """
    return log(chance / (1 - chance)) if 0 < chance < 1 else (chance - 0.5) * float("inf")


def steady_ability(games: Sequence[Evidence], weight_doubt: float = _WEIGHT_DOUBT) -> Ability:
    """The one that fits best, if it never changed."""
    precision = [[_STRENGTH_DOUBT**-2, 0.0], [0.0, weight_doubt**-2]]
    strength, extra = _climb(games, precision, [0.0, 0.0])
    return Ability(strength, TYPICAL_WEIGHT + extra)


def whole_games(games: Sequence[Evidence], ability: Ability) -> float:
    """How many finished games would say as much. Help at an early move leaves little to judge."""
    if not (scores := [ability.score(game) for game in games]):
        return 0.0
    whole = sum(expected * (1 - expected) for _, expected, _ in scores)
    return len(games) * min(1.0, sum(variance for *_, variance in scores) / whole)


def fit(games: Sequence[Evidence], steady: Ability, ordinary: Ease) -> Fit:
    """For two games or more, the oldest first."""
    count = min(_MOST_KNOTS, len(games) // _GAMES_A_KNOT + 2)
    priors = [_inverse(_covariance(count, len(games), slope, walk)) for slope, walk, _ in _DRIFTS]
    start = [*[steady.strength] * count, steady.weight - TYPICAL_WEIGHT]
    information, pull = _likelihood(games, _climb(games, priors[-2][0], start))
    fits, log_weights = [], []
    for (precision, log_size), (*_, likely) in zip(priors, _DRIFTS, strict=True):
        covariance, log_sharpness = _inverse(_added(precision, information))
        best = _times(covariance, pull)
        fits.append((best, covariance))
        log_weights.append(log(likely) + (_dot(best, pull) - log_size - log_sharpness) / 2)
    weights = [exp(each - max(log_weights)) for each in log_weights]
    weights = [each / sum(weights) for each in weights]
    knots = []
    for knot in range(count):
        means, variances = zip(*(_share(*each, knot, ordinary) for each in fits), strict=True)
        mean = _dot(weights, means)
        spreads = [v + (m - mean) ** 2 for m, v in zip(means, variances, strict=True)]
        reach = _BAND * sqrt(_dot(weights, spreads))
        estimate = Estimate(*map(logistic, (mean, mean - reach, mean + reach)))
        knots.append((round(knot * (len(games) - 1) / (count - 1)), estimate))
    strength, extra = (_dot(weights, [best[at] for best, _ in fits]) for at in (-2, -1))
    return Fit(knots, Ability(strength, TYPICAL_WEIGHT + extra), *_change(games, steady))


def _change(games: Sequence[Evidence], steady: Ability) -> tuple[int, int]:
    """Tests a steady player against one who climbs or sinks over each span."""
    scores = [steady.score(game) for game in games]
    surprises = [result - expected for result, expected, _ in scores]
    variances = [variance for *_, variance in scores]
    found, total = [(0.0, 0, 0)], sum(variances)
    for share, needed in _SPANS:
        first = round(len(games) * (1 - share))
        if len(games) - first >= _SHORTEST_SPAN and total:
            ramp = [max(0, at - first) for at in range(len(games))]
            middle = _dot(ramp, variances) / total
            centred = [step - middle for step in ramp]
            error = sqrt(_dot([step * step for step in centred], variances))
            margin = _dot(centred, surprises) / (error or 1) / needed
            found += [(abs(margin), 1 if margin > 0 else -1, first)] * (abs(margin) >= 1)
    return max(found)[1:]


def _share(best: Vector, covariance: Matrix, knot: int, ordinary: Ease) -> tuple[float, float]:
    """Log-odds of winning an ordinary deal at this knot, and their variance."""
    weight = TYPICAL_WEIGHT + best[-1]
    scale = ordinary.scale(weight)
    mean = scale * (best[knot] + weight * ordinary.mean)
    by_weight = scale * (ordinary.mean - mean * scale * _FLATTENING * weight * ordinary.spread**2)
    variance = scale**2 * covariance[knot][knot] + by_weight**2 * covariance[-1][-1]
    return mean, variance + 2 * scale * by_weight * covariance[knot][-1]


def _covariance(count: int, games: int, slope: float, walk: float) -> Matrix:
    """Of the strengths at the knots and, last, of the weight, before any game is seen."""
    # People learn fastest at first, so a short history may change almost as much as a long one.
    length = sqrt(games / _DRIFT_GAMES)
    times = [length * knot / (count - 1) for knot in range(count)]

    def between(first: float, second: float) -> float:
        sloping = (first - length / 2) * (second - length / 2)
        return _STRENGTH_DOUBT**2 + slope**2 * sloping + walk**2 * min(first, second)

    rows = [[*(between(first, second) for second in times), 0.0] for first in times]
    return [*rows, [*[0.0] * count, _WEIGHT_DOUBT**2]]


def _climb(games: Sequence[Evidence], precision: Matrix, point: Vector) -> Vector:
    """Newton's method, in steps short enough not to overshoot."""
    for _ in range(20):
        information, pull = _likelihood(games, point)
        aim = _times(_inverse(_added(precision, information))[0], pull)
        distance = max(abs(to - at) for to, at in zip(aim, point, strict=True))
        point = [at + (to - at) / max(1, distance) for to, at in zip(aim, point, strict=True)]
        if distance < 0.03:
            break
    return point


def _likelihood(games: Sequence[Evidence], point: Vector) -> tuple[Matrix, Vector]:
    """The normal curve that matches it at this point: its precision, and that times its mean."""
    size = len(point)
    information, slope = [[0.0] * size for _ in point], [0.0] * size
    weight, last = TYPICAL_WEIGHT + point[-1], information[-1]
    for game, (left, right, part) in zip(games, _places(len(games), size - 1), strict=True):
        strength = point[left] + part * (point[right] - point[left])
        result, expected, variance = Ability(strength, weight).score(game)
        (ease, spread), rest = game.deal, 1 - part
        scale = game.deal.scale(weight) if spread else 1.0
        surprise, variance = scale * (result - expected), scale * scale * variance
        slope[left] += surprise * rest
        slope[right] += surprise * part
        slope[-1] += surprise * ease
        information[left][left] += variance * rest * rest
        information[right][right] += variance * part * part
        information[right][left] += variance * rest * part
        last[left] += variance * ease * rest
        last[right] += variance * ease * part
        last[-1] += variance * ease * ease
    full = [[information[max(i, j)][min(i, j)] for j in range(size)] for i in range(size)]
    return full, [a + b for a, b in zip(slope, _times(full, point), strict=True)]


def _places(games: int, knots: int) -> Iterator[tuple[int, int, float]]:
    """For each game, the knots about it, and how far it lies from the first to the second."""
    for at in range(games):
        left, part = divmod(at * (knots - 1) / max(1, games - 1), 1)
        yield int(left), min(int(left) + 1, knots - 1), part


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return float(sum(map(mul, first, second)))


def _times(matrix: Matrix, vector: Vector) -> Vector:
    return [_dot(row, vector) for row in matrix]


def _added(first: Matrix, second: Matrix) -> Matrix:
    return [list(map(float.__add__, *rows)) for rows in zip(first, second, strict=True)]


def _inverse(matrix: Matrix) -> tuple[Matrix, float]:
    """Of one that is positive definite, with the log of its determinant.

    >>> _inverse([[2.0, 1.0], [1.0, 1.0]])
    ([[1.0, -1.0], [-1.0, 2.0]], 0.0)
    """
    rows, log_size = [row[:] for row in matrix], 0.0
    for at in range(len(rows)):
        pivot, rows[at][at] = rows[at][at], 1.0
        lead = rows[at] = [value / pivot for value in rows[at]]
        log_size += log(pivot)
        for other, row in enumerate(rows):
            if other != at:
                factor, row[at] = row[at], 0.0
                rows[other] = [a - factor * b for a, b in zip(row, lead, strict=True)]
    return rows, log_size
