"""The continuous distributions, without non-centrality.

Those that tests and models need come from `scipy.special`, since `scipy.stats` is slow to load.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.rtypes import Array, unpack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.evaluation import elementwise, law, tail

_LOG_ROOT_TWO_PI = np.log(2 * np.pi) / 2


def _density(log_density: Callable[..., Array], log: bool, *arguments: Any) -> Any:
    return elementwise(log_density if log else lambda *a: np.exp(log_density(*a)), *arguments)


def _unless_negative(spread: Array) -> Array:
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
    from scipy.special import log_ndtr, ndtr

    def probability(q: Array, mean: Array, sd: Array) -> Array:
        z = np.where((sd == 0) & (q == mean), np.inf, (q - mean) / _unless_negative(sd))
        function = log_ndtr if log_p else ndtr
        return np.asarray(function(z if lower_tail else -z))

    return elementwise(probability, q, mean, sd)


@implements("qnorm")
def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return a quantile of the normal distribution."""
    from scipy.special import ndtri, ndtri_exp

    inverse, sign = ndtri_exp if log_p else ndtri, 1 if lower_tail else -1
    return elementwise(lambda p, m, s: m + _unless_negative(s) * sign * inverse(p), p, mean, sd)


@implements("dchisq")
def dchisq(x: Any, df: Any, *, log: bool = False) -> Any:
    """Return the density of the chi-squared distribution."""
    return _density(law("chi2").logpdf, log, x, df)


@implements("pchisq")
def pchisq(q: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of the chi-squared distribution."""
    from scipy.special import chdtr, chdtrc

    def probability(q: Array, df: Array) -> Array:
        inside = (chdtr if lower_tail else chdtrc)(df, q)
        return np.where((q <= 0) & (df >= 0), not lower_tail, inside)

    return elementwise(probability, q, df)


@implements("qchisq")
def qchisq(p: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of the chi-squared distribution."""
    from scipy.special import gammainccinv, gammaincinv

    inverse = gammaincinv if lower_tail else gammainccinv
    return elementwise(lambda p, df: 2 * inverse(df / 2, p), p, df)


@implements("dt")
def dt(x: Any, df: Any, *, log: bool = False) -> Any:
    """Return the density of Student's t distribution."""
    return _density(law("t").logpdf, log, x, df)


@implements("pt")
def pt(q: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of Student's t distribution."""
    from scipy.special import stdtr

    return elementwise(lambda q, df: stdtr(df, q if lower_tail else -q), q, df)


@implements("qt")
def qt(p: Any, df: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of Student's t distribution."""
    from scipy.special import stdtrit

    def quantile(p: Array, df: Array) -> Array:
        lower = np.where(p == 0, -np.inf, stdtrit(df, p))
        return lower if lower_tail else -lower

    return elementwise(quantile, p, df)


@implements("df")
def df(x: Any, df1: Any, df2: Any, *, log: bool = False) -> Any:
    """Return the density of the F distribution."""
    return _density(law("f").logpdf, log, x, df1, df2)


@implements("pf")
def pf(q: Any, df1: Any, df2: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of the F distribution."""
    from scipy.special import fdtr, fdtrc

    def probability(q: Array, df1: Array, df2: Array) -> Array:
        function = fdtr if lower_tail else fdtrc
        limit = doubles(pchisq(q * df1, df1, lower_tail=lower_tail))
        return np.where(np.isinf(df2), limit, function(df1, df2, q.clip(0)))

    return elementwise(probability, q, df1, df2)


@implements("qf")
def qf(p: Any, df1: Any, df2: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of the F distribution."""
    from scipy.special import fdtri

    def quantile(p: Array, df1: Array, df2: Array) -> Array:
        finite = fdtri(df1, df2, p) if lower_tail else 1 / fdtri(df2, df1, p)
        return np.where(np.isinf(df2), doubles(qchisq(p, df1, lower_tail=lower_tail)) / df1, finite)

    return elementwise(quantile, p, df1, df2)


@implements("dunif")
def dunif(x: Any, min: Any = 0, max: Any = 1) -> Any:
    """Return the density of the uniform distribution."""
    return elementwise(lambda x, a, b: law("uniform").pdf(x, a, b - a), x, min, max)


@implements("punif")
def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True) -> Any:
    """Return a tail probability of the uniform distribution."""
    return elementwise(lambda q, a, b: tail("uniform", lower_tail)(q, a, b - a), q, min, max)


@implements("dexp")
def dexp(x: Any, rate: Any = 1) -> Any:
    """Return the density of the exponential distribution."""
    return elementwise(lambda x, rate: law("expon").pdf(x, scale=1 / rate), x, rate)


@implements("pexp")
def pexp(q: Any, rate: Any = 1, lower_tail: bool = True) -> Any:
    """Return a tail probability of the exponential distribution."""
    return elementwise(lambda q, rate: tail("expon", lower_tail)(q, scale=1 / rate), q, rate)


@implements("pbeta")
def pbeta(q: Any, shape1: Any, shape2: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of the beta distribution."""
    return elementwise(tail("beta", lower_tail), q, shape1, shape2)


@implements("qbeta")
def qbeta(p: Any, shape1: Any, shape2: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of the beta distribution."""
    return elementwise(law("beta").ppf if lower_tail else law("beta").isf, p, shape1, shape2)


@implements("ppoints", kind="vector")
def ppoints(n: Any, a: float | None = None) -> Any:
    """Return `n` evenly spaced probabilities, for a quantile plot."""
    count = len(unpack(n)) if len(unpack(n)) != 1 else doubles(n)[0]
    offset = (3 / 8 if count <= 10 else 1 / 2) if a is None else a
    return vector((np.arange(1, int(count) + 1) - offset) / (count + 1 - 2 * offset))
