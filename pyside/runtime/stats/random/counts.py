"""Draws from the binomial and Poisson distributions."""

from collections.abc import Callable
from math import copysign, exp, floor, lgamma, log, pi, sqrt
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, pack, unpack
from pyside.runtime.base.numbers import whole_numbers
from pyside.runtime.registry import implements
from pyside.runtime.stats.random import single_draws
from pyside.runtime.stats.random.parameters import draw_count, for_each_draw
from pyside.runtime.stats.random.single_draws import Words
from pyside.runtime.stats.random.stream import random_state

# Below these means R inverts the distribution function, and from them on it draws by rejection.
_LARGE_BINOMIAL, _LARGE_POISSON = 30, 10
_LONGEST_PRODUCT = 20
# Beyond this, rounding error in the test of a draw could make it another than R's.
_MOST_TRIALS = 10**6


@implements("rbinom", kind="vector")
def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """Draw `n` binomial counts."""
    count = draw_count(n)
    trials, chance = for_each_draw(size, count), for_each_draw(prob, count)
    is_count = np.isfinite(trials) & (trials >= 0) & (np.floor(trials) == trials)
    valid = is_count & (chance >= 0) & (chance <= 1)
    trials, rarer = np.where(valid, trials, 0), np.where(valid, np.minimum(chance, 1 - chance), 0)
    is_large = trials * rarer >= _LARGE_BINOMIAL
    if np.any(is_large & (trials > _MOST_TRIALS)):
        raise PysideError(
            f"rbinom() is supported for a size of up to {_MOST_TRIALS:,}.", "Port with --keep-r."
        )
    draws = _draws(_large_binomial, is_large, count, trials * rarer, trials, rarer)
    small = np.where(is_large, 0, rarer)
    odds, uniforms = small / (1 - small), np.where(is_large, 0, draws)
    found = _inverted(uniforms, (1 - small) ** trials, lambda k: odds * ((trials + 1) / k - 1))
    found = np.where(is_large, draws, found)
    return _counts(np.where(chance > 0.5, trials - found, found), valid)


@implements("rpois", kind="vector")
def rpois(n: Any, lambda_: Any) -> Any:
    """Draw `n` Poisson counts with the means `lambda_`."""
    count = draw_count(n)
    given = for_each_draw(lambda_, count)
    valid = np.isfinite(given) & (given >= 0)
    means = np.where(valid, given, 0.0)
    is_large = means >= _LARGE_POISSON
    draws = _draws(_large_poisson, is_large, count, means)
    small = np.where(is_large, 0, means)
    found = _inverted(np.where(is_large, 0, draws), np.exp(-small), lambda k: small / k)
    return _counts(np.where(is_large, draws, found), valid)


def _inverted(uniforms: Array, chance_of_0: Any, ratio: Callable[[int], Any]) -> Array:
    """Return the quantiles of a count, given the `ratio` of the chances of k and of k - 1."""
    # With a small mean, no count that a uniform number of 32 bits can reach needs more than a byte.
    found, k = np.zeros(len(uniforms), dtype=np.uint8), 0
    chance = so_far = chance_of_0
    while (beyond := uniforms > so_far).any():
        found += beyond
        k += 1
        chance = chance * ratio(k)
        so_far = so_far + chance
    return found


def _counts(found: Array, valid: Any) -> Any:
    if len(found) and not np.all(valid):
        warn("NAs produced")
    counts = np.where(valid, found, np.float64(np.nan))
    return pack(whole_numbers(unpack(counts), counts))


def _draws(large: Callable[..., int], is_large: Any, count: int, means: Any, *more: Any) -> Array:
    """Return the count for each large mean, and for each small one the uniform number to invert.

    As in R, a count that is certain takes no number from the stream.
    """
    draws, is_random = np.zeros(count), np.broadcast_to(means > 0, count)
    if not is_large.any():
        draws[is_random] = random_state.uniform(int(is_random.sum()))
        return draws
    columns = [np.broadcast_to(x, count)[is_random].tolist() for x in (is_large, means, *more)]
    found = list[float]()
    words = random_state.each_word(lambda: len(columns[0]) - len(found))
    for by_rejection, *parameters in zip(*columns, strict=True):
        found.append(large(*parameters, words) if by_rejection else single_draws.uniform(words))
    draws[is_random] = found
    return draws


def _large_binomial(mean: float, n: float, p: float, words: Words) -> int:
    """Draw by Kachitvichyanukul and Schmeiser's BTPE (1988, Comm. ACM 31, 216-222).

    The chances are covered by a triangle, two parallelograms on it, and two exponential tails.
    """
    q, peak = 1 - p, mean + p
    mode, half = floor(peak), floor(2.195 * sqrt(mean * q) - 4.6 * q) + 0.5
    middle, c = mode + 0.5, 0.134 + 20.5 / (15.3 + mode)
    left, right = middle - half, middle + half
    slopes = (peak - left) / (peak - left * p), (right - peak) / (right * q)
    left_rate, right_rate = (a * (1 + a / 2) for a in slopes)
    body = half * (1 + 2 * c)
    with_left = body + c / left_rate
    while True:
        u, v = (
            single_draws.uniform(words) * (with_left + c / right_rate),
            single_draws.uniform(words),
        )
        if u <= half:
            return floor(middle - half * v + u)
        if u <= body:
            x = left + (u - half) / c
            v = v * c + 1 - abs(middle - x) / half
        elif u <= with_left:
            x, v = left + log(v) / left_rate, v * (u - body) * left_rate
        else:
            x, v = right - log(v) / right_rate, v * (u - with_left) * right_rate
        # R rounds towards 0.
        if 0 <= (k := int(x)) <= n and 0 < v <= 1:
            ways = lgamma(mode + 1) + lgamma(n - mode + 1) - lgamma(k + 1) - lgamma(n - k + 1)
            if _LONGEST_PRODUCT < abs(k - mode) < mean * q / 2 - 1:
                # The paper adds two of Stirling's corrections that it should take off, as does R.
                ways += 2 * sum(1 / (12 * z) - 1 / (360 * z**3) for z in (k + 1, n - k + 1))
            if log(v) <= ways + (k - mode) * log(p / q):
                return k


def _large_poisson(mean: float, words: Words) -> int:
    """Draw by Ahrens and Dieter's method PD (1982, ACM Trans. Math. Software 8, 163-179).

    A normal number, rounded down, is nearly Poisson. It is kept with the ratio of the two chances,
    or else replaced by a draw from where the Poisson chance is the greater.
    """
    k = floor(mean + sqrt(mean) * single_draws.normal(words))
    if k >= floor(mean - 1.1484):
        return k
    if k >= 0:
        u = single_draws.uniform(words)
        if 6 * mean**2 * u >= (mean - k) ** 3:
            return k
        if _normal_chance(k, mean) * (1 - u) <= _poisson_chance(k, mean):
            return k
    # A double exponential density, centred 1.8 deviations above the mean, covers the excess.
    while True:
        e, u = single_draws.exponential(words), 2 * single_draws.uniform(words) - 1
        t = 1.8 + copysign(e, u)
        if t > -0.6744:
            k = floor(mean + sqrt(mean) * t)
            excess = _poisson_chance(k, mean) - _normal_chance(k, mean)
            if 0.1069 / mean * abs(u) <= excess * exp(e):
                return k


def _poisson_chance(k: int, mean: float) -> float:
    return exp(k * log(mean) - mean - lgamma(k + 1))


def _normal_chance(k: int, mean: float) -> float:
    """Return the chance that the normal number falls in [k, k + 1), by the paper's series."""
    square = (k + 0.5 - mean) ** 2 / mean
    b1 = 1 / (24 * mean)
    b2 = 0.3 * b1**2
    b3 = b1 * b2 / 7
    series = (
        1
        + b1 * (square - 1)
        + b2 * ((square - 6) * square + 3)
        + b3 * (((square - 15) * square + 45) * square - 15)
    )
    return series * exp(-square / 2) / sqrt(2 * pi * mean)
