"""The normal, chi-squared, t and F distributions, without non-centrality."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import warn
from pyside.rtypes import Array, pack, unpack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.numbers import numeric
from pyside.runtime.base.recycling import recycled
from pyside.runtime.registry import implements

_LOG_ROOT_TWO_PI = np.log(2 * np.pi) / 2


def _special() -> Any:
    from scipy import special

    return special


def law(name: str) -> Any:
    """Return a distribution of scipy.stats, which is too slow to load for the common cases."""
    from scipy import stats

    return getattr(stats, name)


def elementwise(function: Callable[..., Array], *arguments: Any) -> Any:
    """Recycle the arguments; the first of the longest gives the result its shape and labels."""
    values = [numeric(argument, "a distribution function") for argument in arguments]
    if not all(map(len, values)):
        return np.empty(0)
    model = max(values, key=len)
    flat = [np.asarray(recycled(value, len(model)), dtype=float) for value in values]
    with np.errstate(all="ignore"):
        result = function(*flat)
    given = ~np.isnan(np.broadcast_arrays(*flat)).any(axis=0)
    if (undefined := np.isnan(result) & given).any():
        warn("NaNs produced")
        result = np.where(undefined, -np.nan, result)
    return pack(model.with_data(result.reshape(model.data.shape, order="F"), "double"))


def _density(log_density: Callable[..., Array], log: bool, *arguments: Any) -> Any:
    return elementwise(log_density if log else lambda *a: np.exp(log_density(*a)), *arguments)


def _positive(spread: Array) -> Array:
    return np.where(spread < 0, np.nan, spread)


@implements("dnorm")
def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: bool = False) -> Any:
    """Return the density of the normal distribution."""

    def log_density(x: Array, mean: Array, sd: Array) -> Array:
        spread_out = -(((x - mean) / sd) ** 2) / 2 - np.log(sd) - _LOG_ROOT_TWO_PI
        return np.where(sd == 0, np.where(x == mean, np.inf, -np.inf), spread_out)

    return _density(log_density, log, x, mean, sd)


@implements("pnorm")
def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return a tail probability of the normal distribution."""

    def tail(q: Array, mean: Array, sd: Array) -> Array:
        z = np.where((sd == 0) & (q == mean), np.inf, (q - mean) / _positive(sd))
        function = _special().log_ndtr if log_p else _special().ndtr
        return np.asarray(function(z if lower_tail else -z))

    return elementwise(tail, q, mean, sd)


@implements("qnorm")
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return a quantile of the normal distribution."""
    inverse, sign = _special().ndtri_exp if log_p else _special().ndtri, 1 if lower_tail else -1
    return elementwise(lambda p, m, s: m + _positive(s) * sign * inverse(p), p, mean, sd)


@implements("dchisq")
def dchisq(x: Any, df: Any, *, log: bool = False) -> Any:
    """Return the density of the chi-squared distribution."""
    return _density(law("chi2").logpdf, log, x, df)


@implements("pchisq")
def pchisq(q: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of the chi-squared distribution."""
    tail = _special().chdtr if lower_tail else _special().chdtrc
    return elementwise(lambda q, df: np.where(q <= 0, not lower_tail, tail(df, q)), q, df)


@implements("qchisq")
def qchisq(p: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of the chi-squared distribution."""
    inverse = _special().gammaincinv if lower_tail else _special().gammainccinv
    return elementwise(lambda p, df: 2 * inverse(df / 2, p), p, df)


@implements("dt")
def dt(x: Any, df: Any, *, log: bool = False) -> Any:
    """Return the density of Student's t distribution."""
    return _density(law("t").logpdf, log, x, df)


@implements("pt")
def pt(q: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of Student's t distribution."""
    return elementwise(lambda q, df: _special().stdtr(df, q if lower_tail else -q), q, df)


@implements("qt")
def qt(p: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of Student's t distribution."""

    def quantile(p: Array, df: Array) -> Array:
        lower = np.where(p == 0, -np.inf, _special().stdtrit(df, p))
        return lower if lower_tail else -lower

    return elementwise(quantile, p, df)


@implements("df")
def df(x: Any, df1: Any, df2: Any, *, log: bool = False) -> Any:
    """Return the density of the F distribution."""
    return _density(law("f").logpdf, log, x, df1, df2)


@implements("pf")
def pf(q: Any, df1: Any, df2: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of the F distribution."""

    def tail(q: Array, df1: Array, df2: Array) -> Array:
        function = _special().fdtr if lower_tail else _special().fdtrc
        limit = doubles(pchisq(q * df1, df1, lower_tail=lower_tail))
        return np.where(np.isinf(df2), limit, function(df1, df2, q.clip(0)))

    return elementwise(tail, q, df1, df2)


@implements("qf")
def qf(p: Any, df1: Any, df2: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of the F distribution."""

    def quantile(p: Array, df1: Array, df2: Array) -> Array:
        inverse = _special().fdtri
        finite = inverse(df1, df2, p) if lower_tail else 1 / inverse(df2, df1, p)
        return np.where(np.isinf(df2), doubles(qchisq(p, df1, lower_tail=lower_tail)) / df1, finite)

    return elementwise(quantile, p, df1, df2)


@implements("ppoints", kind="vector")
def ppoints(n: Any, a: float | None = None) -> Any:
    """Return `n` evenly spaced probabilities, for a quantile plot."""
    count = len(unpack(n)) if len(unpack(n)) != 1 else doubles(n)[0]
    offset = (3 / 8 if count <= 10 else 1 / 2) if a is None else a
    return vector((np.arange(1, int(count) + 1) - offset) / (count + 1 - 2 * offset))
