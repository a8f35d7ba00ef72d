"""The QR decomposition, with R's signs, rank and compact form.

LAPACK's differs in all three: R keeps the columns in order, but for moving to the end those that
depend on earlier ones, and it reflects a column even if that is triangular already.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, Value, pack, unpack
from pyside.runtime.base.building import matrix, record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import r_class
from pyside.runtime.multivariate.values import numbers, real_matrix
from pyside.runtime.registry import implements

RANK_TOLERANCE = 1e-7
# LAPACK works on up to this many reflections at a time.
_LAPACK_BLOCK = 64


@dataclass(frozen=True)
class Householder:
    """R in the upper triangle of `compact`, and the vectors of Q's reflections below it.

    The first element of each vector, whose place R's diagonal has taken, is in `heads`. LAPACK
    stores the same vectors divided by their heads, and calls the heads tau.
    """

    compact: Array
    heads: Array
    pivot: Array
    rank: int

    @classmethod
    def of(cls, data: Array, tol: float = RANK_TOLERANCE) -> Self:
        """Decompose a matrix. A column of which less than `tol` is left counts as dependent."""
        if not np.isfinite(data).all():
            raise PysideError("a QR decomposition cannot take missing or infinite values.")
        lengths = np.sqrt(np.einsum("ij,ij->j", data, data))
        negligible = tol * np.where(lengths, lengths, 1)
        return cls._by_lapack(data, negligible) or cls._by_columns(data, negligible)

    @classmethod
    def _by_lapack(cls, data: Array, negligible: Array) -> Self | None:
        """Return the decomposition if no column has to move, and LAPACK reflects them all."""
        from scipy.linalg.lapack import dgeqrt

        rows, rank = data.shape
        if not 0 < rank <= rows:
            return None
        # Quicker than dgeqrf on tall matrices. Each block's factor has its heads on the diagonal.
        block, steps = min(rank, _LAPACK_BLOCK), np.arange(rank)
        work, factors, _ = dgeqrt(block, data)
        heads = factors[steps % block, steps]
        if (np.abs(work.diagonal()) < negligible).any() or not heads[: rows - 1].all():
            return None
        for step, head in enumerate(heads):
            work[step + 1 :, step] *= head
        # The last row needs no reflection. R leaves the length of what remains in its place.
        heads[rows - 1 :] = abs(work[-1, -1])
        return cls(work, heads, steps, rank)

    @classmethod
    def _by_columns(cls, data: Array, negligible: Array) -> Self:
        work = np.array(data, dtype=float, order="F")
        rows, rank = work.shape
        heads, pivot = np.zeros(rank), np.arange(rank)
        for step in range(min(work.shape)):
            column = work[step:, step]
            while step < rank and np.linalg.norm(column) < negligible[pivot[step]]:
                work[:, step:] = np.roll(work[:, step:], -1, axis=1)
                pivot[step:], rank = np.roll(pivot[step:], -1), rank - 1
            length = np.copysign(np.linalg.norm(column), column[0] or 1)
            if step == rows - 1 or not length:
                heads[step:] = np.abs(work[step, step:])
                continue
            column *= 1 / length
            column[0] += 1
            later = work[step:, step + 1 :]
            later -= np.outer(column @ later / column[0], column).T
            heads[step], column[0] = column[0], -length
        return cls(work, heads, pivot, min(rank, rows))

    @classmethod
    def from_r(cls, qr: Any) -> Self:
        """Read what `qr` returns."""
        if "qr" not in r_class(qr):
            raise PysideError("the argument is not a QR decomposition.", "Pass what qr() returns.")
        pivot = unpack(qr["pivot"]).flat - 1
        return cls(unpack(qr["qr"]).data, doubles(qr["qraux"]), pivot, qr["rank"])

    @property
    def independent(self) -> Array:
        """The positions of the columns that do not depend on earlier ones."""
        return self.pivot[: self.rank]

    @property
    def triangle(self) -> Array:
        """R, for the independent columns."""
        return np.triu(self.compact[: self.rank, : self.rank])

    def fields(self, original: Value) -> dict[str, Any]:
        """Return R's fields, labelled as the `original` matrix is."""
        rows, columns = original.dimnames
        labels = (rows, None if columns is None else columns[self.pivot])
        return {
            "qr": pack(Value(self.compact, "double", labels, original.attributes)),
            "rank": self.rank,
            "qraux": vector(self.heads),
            "pivot": vector(self.pivot + 1),
        }

    def q(self, count: int) -> Array:
        """Return the first `count` columns of Q."""
        return self.times(np.eye(len(self.compact), count, order="F"))

    def times(self, columns: Array, transpose: bool = False) -> Array:
        """Multiply by Q, or by its transpose."""
        from scipy.linalg.lapack import dormqr

        heads = self.heads[: min(self.rank, len(columns) - 1)]
        if not (heads.size and columns.size):
            return columns.astype(float)
        vectors = self.compact[:, : len(heads)] / np.where(heads, heads, 1)
        room = _LAPACK_BLOCK * (columns.shape[1] + _LAPACK_BLOCK + 1)
        return np.asarray(dormqr("L", "T" if transpose else "N", vectors, heads, columns, room)[0])

    def coefficients(self, effects: Array) -> Array:
        """Solve least squares from ``t(Q) y``; a dependent column's coefficient is NA."""
        solution = np.full((len(self.pivot), effects.shape[1]), np.nan)
        solution[self.independent] = solve_triangle(self.triangle, effects[: self.rank])
        return solution

    def residuals(self, effects: Array) -> Array:
        """Return what the columns do not explain, from ``t(Q) y``."""
        return self.times(np.r_[np.zeros_like(effects[: self.rank]), effects[self.rank :]])


def solve_triangle(
    triangle: Array, sides: Array, lower: bool = False, transpose: bool = False
) -> Array:
    """Solve a triangular system for each column of `sides`."""
    # SciPy's solve_triangular wakes the BLAS's threads even for the smallest system.
    from scipy.linalg.blas import dtrsm

    if not sides.size:
        return sides
    return np.asarray(dtrsm(1.0, triangle, sides, lower=lower, trans_a=transpose))


@implements("qr", kind="list")
def qr(x: Any, tol: float = RANK_TOLERANCE) -> RList:
    """Return the QR decomposition, with the `rank` of `x`."""
    given = numbers(x, "qr")
    return record(Householder.of(real_matrix(given, "qr").data, tol).fields(given), "qr")


@implements("qr.Q", kind="matrix")
def qr_q(qr: Any, complete: bool = False) -> Any:
    """Return the orthonormal factor."""
    parts = Householder.from_r(qr)
    return parts.q(len(parts.compact) if complete else min(parts.compact.shape))


@implements("qr.R", kind="matrix")
def qr_r(qr: Any, complete: bool = False) -> Any:
    """Return the triangular factor."""
    compact = Householder.from_r(qr).compact
    rows, columns = unpack(qr["qr"]).dimnames
    kept = slice(None if complete else min(compact.shape))
    return matrix(np.triu(compact[kept]), None if rows is None else rows[kept], columns)
