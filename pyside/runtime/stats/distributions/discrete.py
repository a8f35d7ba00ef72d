"""The binomial and Poisson distributions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.rtypes import Array
from pyside.runtime.registry import implements
from pyside.runtime.stats.distributions.evaluation import elementwise, law, tail

# R takes a number this close to a whole one for that one, as when it is 0.3 / 0.1.
_NEARLY_WHOLE = 1e-7


def _at_counts(function: Callable[..., Array], *arguments: Any) -> Any:
    def at_nearest(x: Array, *parameters: Array) -> Array:
        whole = np.rint(x)
        return function(np.where(np.abs(x - whole) < _NEARLY_WHOLE, whole, x), *parameters)

    return elementwise(at_nearest, *arguments)


@implements("dbinom")
def dbinom(x: Any, size: Any, prob: Any) -> Any:
    """Return the probability of `x` successes."""
    return _at_counts(law("binom").pmf, x, size, prob)


@implements("pbinom")
def pbinom(q: Any, size: Any, prob: Any, lower_tail: bool = True) -> Any:
    """Return a tail probability of the binomial distribution."""
    return _at_counts(tail("binom", lower_tail), q, size, prob)


@implements("dpois")
def dpois(x: Any, lambda_: Any) -> Any:
    """Return the probability of the count `x`."""
    return _at_counts(law("poisson").pmf, x, lambda_)


@implements("ppois")
def ppois(q: Any, lambda_: Any, lower_tail: bool = True) -> Any:
    """Return a tail probability of the Poisson distribution."""
    return _at_counts(tail("poisson", lower_tail), q, lambda_)
