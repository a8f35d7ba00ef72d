"""Draws from the uniform, normal and exponential distributions, and from those that they give."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, pack, unpack
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import NAN, doubles, integer
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.operators.arithmetic import add
from pyside.runtime.multivariate.decompositions import eigen, svd
from pyside.runtime.multivariate.values import numbers
from pyside.runtime.registry import implements
from pyside.runtime.stats.random import single_draws
from pyside.runtime.stats.random.parameters import draw_count, for_each_draw
from pyside.runtime.stats.random.stream import random_state


@implements("runif", kind="vector")
def runif(n: Any, min: Any = 0, max: Any = 1) -> Any:
    """Draw `n` numbers evenly from between `min` and `max`."""
    count = draw_count(n)
    low = for_each_draw(min, count)
    return _stretched(random_state.uniform, count, low, for_each_draw(max, count) - low)


@implements("rnorm", kind="vector")
def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """Draw `n` numbers from normal distributions."""
    count = draw_count(n)
    means, spreads = for_each_draw(mean, count), for_each_draw(sd, count)
    return _stretched(random_state.normal, count, means, spreads)


@implements("rlnorm", kind="vector")
def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Any:
    """Draw `n` numbers whose logarithms are normal."""
    return np.exp(rnorm(n, meanlog, sdlog))


@implements("rexp", kind="vector")
def rexp(n: Any, rate: Any = 1) -> Any:
    """Draw `n` numbers from exponential distributions."""
    count = draw_count(n)
    with np.errstate(divide="ignore"):
        means = np.divide(1, for_each_draw(rate, count))
    return _stretched(_exponentials, count, 0, means)


def _exponentials(count: int) -> Array:
    draws = np.empty(count)
    words = random_state.each_word(lambda: count - position)
    for position in range(count):
        draws[position] = single_draws.exponential(words)
    return draws


def _stretched(draw: Callable[[int], Array], count: int, origin: Any, spread: Any) -> Any:
    """Shift and scale standard draws. As in R, a result that is certain takes no draw."""
    is_random = (spread > 0) & (abs(origin + spread) < np.inf)
    # Plain numbers give a plain truth value, and in a loop `np.all` would cost more than the draws.
    if is_random is True or np.all(is_random):
        draws = draw(count)
        draws *= spread
        draws += origin
        return draws[0] if count == 1 else draws
    valid = (spread >= 0) & np.isfinite(spread) & ~np.isnan(origin)
    if not valid.all():
        warn("NAs produced")
    standard, is_random = np.zeros(count), np.broadcast_to(is_random, count)
    standard[is_random] = draw(int(is_random.sum()))
    return vector(np.where(valid, origin, NAN) + np.where(valid, spread, 0) * standard)


@implements("mvrnorm", package="MASS")
def mvrnorm(
    n: Any = 1, mu: Any = None, sigma: Any = None, tol: float = 1e-6, empirical: bool = False
) -> Any:
    """Draw `n` rows from a multivariate normal; if `empirical`, with exactly these moments."""
    count, centre, covariance = draw_count(integer(n)), unpack(mu), numbers(sigma, "mvrnorm")
    width = len(centre)
    if covariance.data.shape != (width, width):
        raise PysideError(f"mvrnorm(): Sigma needs a row and a column for {width} means.")
    values, vectors = eigen(covariance, symmetric=True)
    values = doubles(values)
    if values[-1] < -tol * abs(values[0]):
        raise PysideError("mvrnorm(): Sigma is not positive definite.")
    noise = random_state.normal(count * width).reshape(count, width, order="F")
    if empirical:
        if count <= width:
            raise PysideError(f"mvrnorm() needs over {width} rows to have exactly these moments.")
        noise = noise - noise.mean(axis=0)
        noise = noise @ svd(noise, nu=0)["v"]
        noise /= noise.std(axis=0, ddof=1)
    rows = doubles(mu) + noise @ (vectors * np.sqrt(values.clip(0))).T
    names = covariance.dimnames[0] if centre.names is None else centre.names
    return vector(rows[0], names) if count == 1 else matrix(rows, None, names)


@implements("jitter")
def jitter(x: Any, factor: float = 1, amount: float | None = None) -> Any:
    """Add uniform noise, by default up to a fifth of the smallest gap between values."""
    value = numeric(x, "jitter")
    data = doubles(value)[np.isfinite(doubles(value))]
    if not len(data):
        return x
    extent = np.ptp(data) or abs(data[0]) or 1
    if amount is None:
        distinct = np.unique(round_(data, 3 - np.floor(np.log10(extent))))
        gap = np.diff(distinct).min() if len(distinct) > 1 else (distinct[0] or extent) / 10
        amount = factor / 5 * abs(gap)
    reach = amount or factor * extent / 50
    return add(pack(value), runif(len(value), -reach, reach))
