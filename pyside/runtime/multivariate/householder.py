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
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.dispatch import r_class
from pyside.runtime.multivariate.linear_algebra import (
    backsolve,
    real_matrix,
    right_side,
    shaped_like,
)
from pyside.runtime.registry import implements

RANK_TOLERANCE = 1e-7


@dataclass(frozen=True)
class Householder:
    """R in the upper triangle of `compact`; the reflectors below it, and their `heads` apart."""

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
        from scipy.linalg import qr as lapack_qr

        rows, rank = data.shape
        if not 0 < rank <= rows:
            return None
        (work, heads), _ = lapack_qr(data, mode="raw", check_finite=False)
        if (np.abs(work.diagonal()) < negligible).any() or not heads[: rows - 1].all():
            return None
        for step, head in enumerate(heads):
            work[step + 1 :, step] *= head
        heads[rows - 1 :] = abs(work[-1, -1])
        return cls(work, heads, np.arange(rank), rank)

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
            _reflect(work[step:, step + 1 :], column)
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

    def times(self, columns: Array, transpose: bool = False) -> Array:
        """Multiply by Q, or by its transpose."""
        product = np.array(columns, dtype=float, order="F")
        steps = range(min(self.rank, len(product) - 1))
        for step in steps if transpose else reversed(steps):
            if self.heads[step]:
                _reflect(product[step:], np.r_[self.heads[step], self.compact[step + 1 :, step]])
        return product

    def coefficients(self, effects: Array) -> Array:
        """Solve least squares from ``t(Q) y``; a dependent column's coefficient is NA."""
        solution = np.full((len(self.pivot), effects.shape[1]), np.nan)
        if self.rank:
            solution[self.pivot[: self.rank]] = backsolve(self.triangle, effects)
        return solution

    def residuals(self, effects: Array) -> Array:
        """Return what the columns do not explain, from ``t(Q) y``."""
        return self.times(np.r_[np.zeros_like(effects[: self.rank]), effects[self.rank :]])


def _reflect(columns: Array, reflector: Array) -> None:
    columns -= np.outer(reflector @ columns / reflector[0], reflector).T


@implements("qr", kind="list")
def qr(x: Any, tol: float = RANK_TOLERANCE) -> RList:
    """Return the QR decomposition, with the `rank` of `x`."""
    value = real_matrix(x, "qr").with_attributes(unpack(as_matrix(x)).attributes)
    return record(Householder.of(value.data, tol).fields(value), "qr")


@implements("qr.Q", kind="matrix")
def qr_q(qr: Any, complete: bool = False) -> Any:
    """Return the orthonormal factor."""
    parts = Householder.from_r(qr)
    rows = len(parts.compact)
    return parts.times(np.eye(rows, rows if complete else min(parts.compact.shape)))


@implements("qr.R", kind="matrix")
def qr_r(qr: Any, complete: bool = False) -> Any:
    """Return the triangular factor."""
    compact = Householder.from_r(qr).compact
    rows, columns = unpack(qr["qr"]).dimnames
    kept = slice(None if complete else min(compact.shape))
    return matrix(np.triu(compact[kept]), None if rows is None else rows[kept], columns)


@implements("qr.coef")
def qr_coef(qr: Any, y: Any) -> Any:
    """Return the least-squares coefficients, NA for columns that depend on earlier ones."""
    parts = Householder.from_r(qr)
    sides = right_side(y, len(parts.compact), "qr.coef")
    solution = parts.coefficients(parts.times(sides.data, transpose=True))
    names = unpack(qr["qr"]).dimnames[1]
    unpivoted = None if names is None else names[parts.pivot.argsort()]
    return shaped_like(y, solution, unpivoted, sides.dimnames[1])


@implements("qr.resid")
def qr_resid(qr: Any, y: Any) -> Any:
    """Return the least-squares residuals."""
    parts = Householder.from_r(qr)
    sides = right_side(y, len(parts.compact), "qr.resid")
    return shaped_like(y, parts.residuals(parts.times(sides.data, transpose=True)), *sides.dimnames)


@implements("qr.solve")
def qr_solve(a: Any, b: Any = None, tol: float = RANK_TOLERANCE) -> Any:
    """Solve ``a x = b``, by least squares if `a` is tall; without `b`, invert `a`."""
    decomposed = a if "qr" in r_class(a) else qr(a, tol)
    rows, columns = np.shape(decomposed["qr"])
    if decomposed["rank"] < min(rows, columns):
        raise PysideError(f"qr.solve(): the matrix is singular, of rank {decomposed['rank']}.")
    if b is None and rows != columns:
        raise PysideError(f"qr.solve() cannot invert a matrix of {rows} x {columns}.")
    solution = unpack(qr_coef(decomposed, np.eye(rows) if b is None else b))
    return pack(solution.with_data(np.where(solution.missing, 0.0, solution.data)))
