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


@implements("rbinom", kind="vector")
def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """Draw `n` binomial counts, whose rarer outcome is expected fewer than 30 times."""
    count = draw_count(n)
    trials, chance = for_each_draw(size, count), for_each_draw(prob, count)
    is_count = np.isfinite(trials) & (trials >= 0) & (np.floor(trials) == trials)
    valid = is_count & (chance >= 0) & (chance <= 1)
    trials, rarer = np.where(valid, trials, 0), np.where(valid, np.minimum(chance, 1 - chance), 0)
    if np.any(trials * rarer >= _LARGE_BINOMIAL):
        raise PysideError(
            f"rbinom() is not supported where size * prob reaches {_LARGE_BINOMIAL}.",
            "Port the script with --keep-r.",
        )
    odds = rarer / (1 - rarer)
    uniforms = _uniforms_where(trials * rarer > 0, count)
    found = _inverted(uniforms, (1 - rarer) ** trials, lambda k: odds * ((trials + 1) / k - 1))
    return _counts(np.where(chance > 0.5, trials - found, found), valid)


@implements("rpois", kind="vector")
def rpois(n: Any, lambda_: Any) -> Any:
    """Draw `n` Poisson counts with the means `lambda_`."""
    count = draw_count(n)
    given = for_each_draw(lambda_, count)
    valid = np.isfinite(given) & (given >= 0)
    means = np.where(valid, given, 0.0)
    is_large = means >= _LARGE_POISSON
    if is_large.any():
        draws = _poisson_draws(np.broadcast_to(means, count))
    else:
        draws = _uniforms_where(means > 0, count)
    small = np.where(is_large, 0, means)
    found = _inverted(np.where(is_large, 0, draws), np.exp(-small), lambda k: small / k)
    return _counts(np.where(is_large, draws, found), valid)


def _uniforms_where(is_random: Any, count: int) -> Array:
    """Draw uniform numbers. As in R, a count that is certain takes none."""
    uniforms, is_random = np.zeros(count), np.broadcast_to(is_random, count)
    uniforms[is_random] = random_state.uniform(int(is_random.sum()))
    return uniforms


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


def _poisson_draws(means: Array) -> Array:
    """Return the count for each large mean, and for each small one the uniform number to invert."""
    positive, found = means[means > 0].tolist(), list[float]()
    words = random_state.each_word(lambda: len(positive) - len(found))
    for mean in positive:
        is_large = mean >= _LARGE_POISSON
        found.append(_large_poisson(mean, words) if is_large else single_draws.uniform(words))
    draws = np.zeros(len(means))
    draws[means > 0] = found
    return draws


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
