"""The marks by which a scaling can be recognised."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyside.parity.fits.yardstick import orthonormality_error
from pyside.parity.tolerances import RELATIVE, Floats
from pyside.parity.values.tally import column_sizes


@dataclass
class Columns:
    """What can be said of one side's columns."""

    matrix: Floats

    @cached_property
    def lengths(self) -> Floats:
        """The Euclidean length of each, computed so that it cannot overflow."""
        plain: Floats = np.sqrt(np.einsum("ij,ij->j", self.matrix, self.matrix))
        if ((plain > 1e-100) & (plain < 1e100)).all():
            return plain
        sizes = column_sizes(self.matrix)
        sizes[sizes == 0] = 1
        lengths: Floats = np.linalg.norm(np.nan_to_num(self.matrix / sizes), axis=0) * sizes
        return lengths

    @property
    def are_unit(self) -> bool:
        """Whether each has length 1."""
        return near(self.lengths, 1.0)

    @cached_property
    def means(self) -> Floats:
        """The mean of each, missing values aside."""
        means: Floats = np.einsum("ij->j", self.matrix) / len(self.matrix)
        if np.isnan(means).any():
            present = ~np.isnan(self.matrix)
            means = self.matrix.sum(axis=0, where=present) / present.sum(axis=0)
        return means

    @property
    def are_centred(self) -> bool:
        """Whether each has mean 0."""
        return bool((np.abs(self.means) * len(self.matrix) <= RELATIVE * self.lengths).all())

    @property
    def are_standardised(self) -> bool:
        """Whether each has mean 0 and variance 1, under either divisor."""
        n = len(self.matrix)
        return self.are_centred and any(near(self.lengths**2, count) for count in (n, n - 1))

    @cached_property
    def are_orthogonal(self) -> bool:
        """Whether they are at right angles."""
        rows, columns = self.matrix.shape
        if columns > rows:
            return False
        # The first two settle it for most tables, at a fraction of the cost.
        return all(
            (orthonormality_error(self.matrix[:, :count] / self.lengths[:count]) <= RELATIVE).all()
            for count in (2, columns)
        )

    @property
    def may_be_standard_scores(self) -> bool:
        """Whether some masses could give each a mean of 0 and a variance of 1."""
        spans = -self.matrix.min(axis=0) * self.matrix.max(axis=0)
        return bool((spans >= 1 - RELATIVE).all() and (np.abs(self.matrix).min(axis=0) <= 1).all())


def near(values: Floats, target: float) -> bool:
    """Whether all of `values` equal `target`."""
    return bool((np.abs(values - target) <= RELATIVE * target).all())
