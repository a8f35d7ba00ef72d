"""``set.seed``, and draws from the uniform, normal, exponential and binomial distributions."""

import secrets
from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import doubles, integer
from pyside.runtime.multivariate.decompositions import eigen, svd
from pyside.runtime.multivariate.values import numbers
from pyside.runtime.registry import implements
from pyside.runtime.stats.random.stream import random_state

# Beyond this R draws by rejection, which cannot be vectorised.
_LARGEST_INVERTED_MEAN = 30


@implements("set.seed", kind="null", visible=False)
def set_seed(seed: Any, kind: Any = None, normal_kind: Any = None, sample_kind: Any = None) -> None:
    """Start R's stream of random numbers from `seed`. Only R's default kinds are accepted."""
    choice(kind, ("Mersenne-Twister", "default"))
    choice(normal_kind, ("Inversion", "default"))
    choice(sample_kind, ("Rejection", "default"))
    random_state.seed(secrets.randbits(31) if seed is None else integer(doubles(seed)[0]))


@implements("runif", kind="vector")
def runif(n: Any, min: Any = 0, max: Any = 1) -> Any:
    """Draw `n` numbers evenly from between `min` and `max`."""
    count = _count(n)
    low = _recycled(min, count)
    return _stretched(random_state.uniform, count, low, _recycled(max, count) - low)


@implements("rnorm", kind="vector")
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """Draw `n` numbers from normal distributions."""
    count = _count(n)
    return _stretched(random_state.normal, count, _recycled(mean, count), _recycled(sd, count))


@implements("mvrnorm", package="MASS")
def mvrnorm(
    n: Any = 1, mu: Any = None, sigma: Any = None, tol: float = 1e-6, empirical: bool = False
) -> Any:
    """Draw `n` rows from a multivariate normal; if `empirical`, with exactly these moments."""
    count, centre, covariance = integer(n), unpack(mu), numbers(sigma, "mvrnorm")
    if covariance.data.shape != (len(centre),) * 2:
        raise PysideError(f"mvrnorm(): Sigma needs a row and a column for {len(centre)} means.")
    values, vectors = eigen(covariance, symmetric=True)
    values = doubles(values)
    if values[-1] < -tol * abs(values[0]):
        raise PysideError("mvrnorm(): Sigma is not positive definite.")
    noise = random_state.normal(count * len(centre)).reshape(count, -1, order="F")
    if empirical:
        noise = noise - noise.mean(axis=0)
        noise = noise @ svd(noise, nu=0)["v"]
        noise /= noise.std(axis=0, ddof=1)
    rows = doubles(mu) + noise @ (vectors * np.sqrt(values.clip(0))).T
    names = covariance.dimnames[0] if centre.names is None else centre.names
    return vector(rows[0], names) if count == 1 else matrix(rows, None, names)


@implements("rbinom", kind="vector")
def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """Draw `n` binomial counts, whose rarer outcome is expected fewer than 30 times."""
    count = _count(n)
    trials, chance = (np.broadcast_to(_recycled(given, count), count) for given in (size, prob))
    if not ((trials >= 0) & (trials % 1 == 0) & (chance >= 0) & (chance <= 1)).all():
        raise PysideError("rbinom() needs whole sizes from 0, and probabilities from 0 to 1.")
    rarer = np.minimum(chance, 1 - chance)
    if (trials * rarer >= _LARGEST_INVERTED_MEAN).any():
        raise PysideError(
            f"rbinom() is not supported where size * prob reaches {_LARGEST_INVERTED_MEAN}.",
            "Port the script with --keep-r.",
        )
    # Each draw climbs the distribution until its uniform number is used up.
    found, climbing = np.zeros(count), np.flatnonzero(trials * rarer)
    left, mass = random_state.uniform(len(climbing)), (1 - rarer[climbing]) ** trials[climbing]
    while (goes_on := (left >= mass) & (found[climbing] < trials[climbing])).any():
        climbing, left, mass = climbing[goes_on], (left - mass)[goes_on], mass[goes_on]
        found[climbing] += 1
        odds = rarer[climbing] / (1 - rarer[climbing])
        mass *= odds * ((trials[climbing] + 1) / found[climbing] - 1)
    return vector(np.where(chance > 0.5, trials - found, found).astype(np.int64))


def _count(n: Any) -> int:
    length = 1 if isinstance(n, int) else len(unpack(n))
    count = integer(n) if length == 1 else length
    if count < 0:
        raise PysideError(f"{count} random numbers cannot be drawn.")
    return count


def _recycled(parameter: Any, count: int) -> Any:
    """Return a parameter as one number, or as one for each draw."""
    if isinstance(parameter, int | float):
        return parameter
    values = doubles(parameter)
    return np.resize(values if len(values) else np.nan, count)


def _stretched(draw: Callable[[int], Array], count: int, origin: Any, spread: Any) -> Any:
    """Shift and scale standard draws. As in R, a result that is settled takes no draw."""
    is_random = (spread > 0) & (abs(origin + spread) < np.inf)
    if is_random is True or np.all(is_random):
        draws = draw(count)
        if count == 1:
            return (origin + spread * draws)[0]
        draws *= spread
        draws += origin
        return draws
    valid = (spread >= 0) & np.isfinite(spread) & ~np.isnan(origin)
    if not valid.all():
        warn("NAs produced")
    standard, is_random = np.zeros(count), np.broadcast_to(is_random, count)
    standard[is_random] = draw(int(is_random.sum()))
    return vector(np.where(valid, origin, -np.nan) + np.where(valid, spread, 0) * standard)


@implements("rexp", kind="vector")
def rexp(n: Any, rate: Any = 1) -> Any:
    """Draw `n` numbers from exponential distributions."""
    count = _count(n)
    return _stretched(_exponentials, count, 0, 1 / _recycled(rate, count))


def _exponentials(count: int) -> Array:
    """Draw by Ahrens and Dieter's method (1972), whose number of uniforms varies."""
    bounds = np.cumsum(np.cumprod(np.log(2) / np.arange(1, 17)))
    draws = np.empty(count)
    for position in range(count):
        # The leading zero bits give the whole multiples of log 2, and the others the rest.
        fraction, exponent = np.frexp(random_state.uniform(1)[0])
        rest = 2 * fraction - 1
        if rest > bounds[0]:
            rest = random_state.uniform(int(np.searchsorted(bounds, rest)) + 1).min() * bounds[0]
        draws[position] = rest - exponent * bounds[0]
    return draws


@implements("rlnorm", kind="vector")
def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Any:
    """Draw `n` numbers whose logarithms are normal."""
    return np.exp(rnorm(n, meanlog, sdlog))
