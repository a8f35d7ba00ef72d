"""The families of `glm`, each with its canonical link."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON
from pyside.rtypes import Array, RList
from pyside.runtime.base.building import record
from pyside.runtime.dispatch import r_class
from pyside.runtime.registry import implements

_LARGEST_LOGIT = 30
_OMITTED = (
    *("linkfun", "linkinv", "variance", "dev.resids", "aic", "mu.eta"),
    *("initialize", "validmu", "valideta", "simulate", "dispersion"),
)


@dataclass(frozen=True)
class Family:
    """A distribution: `start` gives the first linear predictor, and `slope` is that of `mean`."""

    name: str
    link: str
    start: Callable[[Array], Array]
    mean: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    variance: Callable[[Array], Array]
    deviances: Callable[[Array, Array], Array]

    def as_r(self, link: str | None = None) -> RList:
        """Return R's family object, less its functions."""
        if link not in (None, self.link):
            raise PysideError(f'{self.name}() is supported with the link "{self.link}" only.')
        return record({"family": self.name, "link": self.link}, "family", omitted=_OMITTED)


def _logistic(eta: Array) -> Array:
    with np.errstate(over="ignore"):
        odds = np.where(np.abs(eta) > _LARGEST_LOGIT, EPSILON ** -np.sign(eta), np.exp(eta))
    return np.asarray(odds / (1 + odds))


def _logistic_slope(eta: Array) -> Array:
    odds = np.exp(-np.abs(eta))
    return np.where(np.abs(eta) > _LARGEST_LOGIT, EPSILON, odds / (1 + odds) ** 2)


def _positive_exp(eta: Array) -> Array:
    return np.exp(eta).clip(min=EPSILON)


def _log_ratio(y: Array, mu: Array) -> Array:
    return np.asarray(y * np.log(np.where(y > 0, y / mu, 1)))


BINOMIAL = Family(
    "binomial",
    "logit",
    start=lambda y: np.log((y + 0.5) / (1.5 - y)),
    mean=_logistic,
    slope=_logistic_slope,
    variance=lambda mu: mu * (1 - mu),
    deviances=lambda y, mu: 2 * (_log_ratio(y, mu) + _log_ratio(1 - y, 1 - mu)),
)
POISSON = Family(
    "poisson",
    "log",
    start=lambda y: np.log(y + 0.1),
    mean=_positive_exp,
    slope=_positive_exp,
    variance=np.asarray,
    deviances=lambda y, mu: 2 * (_log_ratio(y, mu) - (y - mu)),
)
GAUSSIAN = Family(
    "gaussian",
    "identity",
    start=np.asarray,
    mean=np.asarray,
    slope=np.ones_like,
    variance=np.ones_like,
    deviances=lambda y, mu: (y - mu) ** 2,
)


@implements("binomial", kind="list")
def binomial(link: str = "logit") -> RList:
    """Return the family of logistic regression."""
    return BINOMIAL.as_r(link)


@implements("poisson", kind="list")
def poisson(link: str = "log") -> RList:
    """Return the family of log-linear models for counts."""
    return POISSON.as_r(link)


@implements("gaussian", kind="list")
def gaussian(link: str = "identity") -> RList:
    """Return the family of least squares."""
    return GAUSSIAN.as_r(link)


def family_of(given: Any) -> Family:
    """Return the family that a name, a family object or its function stands for."""
    given = given() if callable(given) else given
    name = given["family"] if "family" in r_class(given) else str(given)
    for family in (BINOMIAL, POISSON, GAUSSIAN):
        if family.name == name:
            return family
    raise PysideError(f"glm() has no family {name}.", "Use binomial, poisson or gaussian.")
