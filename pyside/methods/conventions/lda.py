"""Linear discriminants as ``MASS::lda`` scales them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.lapack import r_svd


@dataclass(frozen=True)
class Within:
    """Rows `x` in `groups`, and the `sphering` of their sums of squares over `divisor`."""

    x: Matrix
    groups: NDArray[np.intp]
    means: Matrix
    sphering: Matrix
    divisor: int

    @classmethod
    def of(cls, x: Matrix, groups: NDArray[np.intp], tol: float, unbiased: bool) -> "Within":
        """Leave out the combinations of standardised variables whose spread is below `tol`."""
        means = pd.DataFrame(x).groupby(groups).mean().to_numpy()
        deviations, divisor = x - means[groups], len(x) - len(means) * unbiased
        spread = deviations.std(axis=0, ddof=1)
        if (spread < tol).any():
            raise PysideError(
                f"lda(): variable {(spread < tol).argmax() + 1} is constant within the groups.",
                "Leave it out, or give it in a smaller unit.",
            )
        _, values, right = r_svd(deviations / spread / np.sqrt(divisor))
        real = values > tol
        if real.sum() < x.shape[1]:
            warn("lda(): the variables are collinear.")
        return cls(x, groups, means, right[:, real] / values[real] / spread[:, None], divisor)

    def discriminants(self, prior: Vector, tol: float) -> tuple[Matrix, Vector]:
        """Return the coefficients, and each axis's spread between the groups over that within."""
        count = len(self.means)
        weights = len(self.x) * prior / (count - (self.divisor < len(self.x)))
        between = np.sqrt(weights)[:, None] * (self.means - prior @ self.means) @ self.sphering
        _, values, right = r_svd(between)
        real = values > tol * values[0]
        if not real.any():
            raise PysideError("lda(): the groups have the same means, so nothing separates them.")
        return self.sphering @ right[:, real], values[real]

    def held_out_distances(self) -> Matrix:
        """Return each row's squared distance from each group, as fitted without that row."""
        sizes = np.bincount(self.groups)[self.groups]
        own = (self.x - self.means[self.groups]) @ self.sphering
        with np.errstate(divide="ignore", invalid="ignore"):
            stretch = sizes / (sizes - 1)
            # Taking a row out changes the scatter by a matrix of rank one.
            gain = stretch / (self.divisor - stretch * (own**2).sum(axis=1))
            distances = np.empty((len(own), len(self.means)))
            for group, mean in enumerate(self.means):
                apart = (self.x - mean) @ self.sphering
                apart *= np.where(self.groups == group, stretch, 1)[:, None]
                distances[:, group] = (apart**2).sum(axis=1) + gain * (apart * own).sum(axis=1) ** 2
        return distances * (self.divisor - 1) / self.divisor


def posterior(squared_distances: Matrix, prior: Vector) -> Matrix:
    """Return each group's probability. A row's distances may all be off by one constant."""
    with np.errstate(divide="ignore"):
        logs = np.log(prior) - squared_distances / 2
    odds: Matrix = np.exp(logs - logs.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
