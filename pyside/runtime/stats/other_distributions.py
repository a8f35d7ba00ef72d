"""The binomial, Poisson, uniform, exponential and beta distributions, as SciPy has them."""

from typing import Any

from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions import elementwise, law


def _tail(name: str, lower_tail: bool) -> Any:
    return law(name).cdf if lower_tail else law(name).sf


def _quantile(name: str, lower_tail: bool) -> Any:
    return law(name).ppf if lower_tail else law(name).isf


@implements("dbinom")
def dbinom(x: Any, size: Any, prob: Any) -> Any:
    """Return the probability of `x` successes."""
    return elementwise(law("binom").pmf, x, size, prob)


@implements("pbinom")
def pbinom(q: Any, size: Any, prob: Any, lower_tail: bool = True) -> Any:
    """Return a tail probability of the binomial distribution."""
    return elementwise(_tail("binom", lower_tail), q, size, prob)


@implements("dpois")
def dpois(x: Any, lambda_: Any) -> Any:
    """Return the probability of the count `x`."""
    return elementwise(law("poisson").pmf, x, lambda_)


@implements("ppois")
def ppois(q: Any, lambda_: Any, lower_tail: bool = True) -> Any:
    """Return a tail probability of the Poisson distribution."""
    return elementwise(_tail("poisson", lower_tail), q, lambda_)


@implements("dunif")
def dunif(x: Any, min: Any = 0, max: Any = 1) -> Any:
    """Return the density of the uniform distribution."""
    return elementwise(lambda x, a, b: law("uniform").pdf(x, a, b - a), x, min, max)


@implements("punif")
def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True) -> Any:
    """Return a tail probability of the uniform distribution."""
    return elementwise(lambda q, a, b: _tail("uniform", lower_tail)(q, a, b - a), q, min, max)


@implements("dexp")
def dexp(x: Any, rate: Any = 1) -> Any:
    """Return the density of the exponential distribution."""
    return elementwise(lambda x, rate: law("expon").pdf(x, scale=1 / rate), x, rate)


@implements("pexp")
def pexp(q: Any, rate: Any = 1, lower_tail: bool = True) -> Any:
    """Return a tail probability of the exponential distribution."""
    return elementwise(lambda q, rate: _tail("expon", lower_tail)(q, scale=1 / rate), q, rate)


@implements("pbeta")
def pbeta(q: Any, shape1: Any, shape2: Any, *, lower_tail: bool = True) -> Any:
    """Return a tail probability of the beta distribution."""
    return elementwise(_tail("beta", lower_tail), q, shape1, shape2)


@implements("qbeta")
def qbeta(p: Any, shape1: Any, shape2: Any, *, lower_tail: bool = True) -> Any:
    """Return a quantile of the beta distribution."""
    return elementwise(_quantile("beta", lower_tail), p, shape1, shape2)
