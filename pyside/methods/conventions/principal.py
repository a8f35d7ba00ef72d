"""Principal components as ``psych::principal`` scales, rotates and signs them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import Matrix, Vector
from pyside.linalg.lapack import r_eigen
from pyside.methods.conventions.geometry import positive_sum_signs, ratio
from pyside.methods.conventions.results import Result
from pyside.methods.conventions.rotation import ROTATIONS, RotationName, rotation_matrix
from pyside.methods.conventions.selection import axis_count
from pyside.methods.conventions.tables import (
    correlations_of,
    is_singular,
    is_symmetric,
    numeric_frame,
)
from pyside.methods.correlation import cor, cov
from pyside.methods.options import one_of
from pyside.methods.scaling import scale


@dataclass(frozen=True, repr=False, eq=False)
class PrincipalResult(Result):
    """The result of `principal`, under psych's names.

    Attributes
    ----------
    values
        Every eigenvalue of `r`, the matrix of correlations or covariances.
    loadings, structure
        The variables' regression weights on the components, and their correlations with them.
        The two are equal unless the rotation is oblique.
    communality, uniquenesses, complexity
        For each variable: the variance explained, the rest, and Hofmann's count of the
        components that it draws on.
    phi, rot_mat
        The components' correlations, and the rotation before they were sorted (None if none).
    weights, scores
        What turns standardised rows into scores of unit variance, and those scores (None
        without data).
    """

    values: Vector
    r: pd.DataFrame
    loadings: pd.DataFrame
    structure: pd.DataFrame
    communality: "pd.Series[float]"
    uniquenesses: "pd.Series[float]"
    complexity: "pd.Series[float]"
    phi: pd.DataFrame
    rot_mat: Matrix | None
    weights: pd.DataFrame
    scores: pd.DataFrame | None

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The variance that each component accounts for after rotation: psych's SS loadings."""
        return (self.loadings * self.structure).sum()

    @property
    def is_singular(self) -> bool:
        """Whether `r` has no inverse. The weights are then the structure, as in psych."""
        return is_singular(self.r.to_numpy())

    def _total(self) -> float:
        return float(np.trace(self.r))


def principal(
    x: pd.DataFrame | ArrayLike,
    nfactors: int = 1,
    rotate: RotationName = "varimax",
    *,
    covar: bool = False,
) -> PrincipalResult:
    """Extract and rotate principal components with the numbers of ``psych::principal``.

    Rotated components are sorted by variance, and each one's loadings have a positive sum.

    Parameters
    ----------
    x
        Data of shape (rows, variables), or a symmetric matrix of correlations or covariances.
        Correlations use the complete pairs, and a row with a gap has no scores.
    nfactors
        The number of components.
    rotate
        The rotation, which applies to two or more components.
    covar
        Analyse covariances, so that loadings are in the units of the variables.
    """
    rotate = one_of("rotate", rotate, ROTATIONS)
    table = numeric_frame(x, allow_missing=True)
    variables, has_rows = table.columns, not is_symmetric(table)
    count = axis_count(nfactors, len(variables), "nfactors")
    r = _data_correlations(table) if has_rows else correlations_of(table)[0]
    if covar:
        r = np.asarray(cov(table, use="pairwise.complete.obs") if has_rows else table)

    values, vectors = r_eigen(r)
    loadings = vectors[:, :count] * np.sqrt(values[:count].clip(min=0))
    loadings *= positive_sum_signs(loadings)
    communality = pd.Series((loadings**2).sum(axis=1), variables)
    rot_mat, phi = None, np.eye(count)
    if rotate != "none" and count > 1:
        rot_mat = rotation_matrix(loadings, rotate)
        loadings = loadings @ rot_mat
        if rotate == "promax":
            phi = np.linalg.inv(rot_mat.T @ rot_mat)

    order = np.argsort(-(loadings**2).sum(axis=0), kind="stable")
    signs = positive_sum_signs(loadings[:, order])
    loadings, phi = loadings[:, order] * signs, phi[np.ix_(order, order)] * np.outer(signs, signs)
    names = pd.Index([f"{'PC' if rot_mat is None else 'RC'}{axis + 1}" for axis in order])
    if is_singular(r):
        warn("The correlation matrix is singular, so the scores are not standardised, as in R.")
        weights = loadings @ phi
    else:
        # The structure lies in the span of the leading eigenvectors, so r need not be inverted.
        weights = np.linalg.pinv(loadings).T
    scores = np.asarray(scale(table, scale=not covar)) @ weights if has_rows else None
    squares = loadings**2
    return PrincipalResult(
        values=values,
        r=pd.DataFrame(r, variables, variables),
        loadings=pd.DataFrame(loadings, variables, names),
        structure=pd.DataFrame(loadings @ phi, variables, names),
        communality=communality,
        uniquenesses=communality.rsub(np.diag(r)),
        complexity=pd.Series(ratio(squares.sum(axis=1) ** 2, (squares**2).sum(axis=1)), variables),
        phi=pd.DataFrame(phi, names, names),
        rot_mat=rot_mat,
        weights=pd.DataFrame(weights, variables, names),
        scores=None if scores is None else pd.DataFrame(scores, table.index, names),
    )


def _data_correlations(table: pd.DataFrame) -> Matrix:
    constant = ~(table.max() > table.min())
    if constant.any():
        raise PysideError(
            f'Column "{constant.idxmax()}" is constant, so it has no correlations.', "Leave it out."
        )
    r = np.asarray(cor(table, use="pairwise.complete.obs"))
    if np.isnan(r).any():
        first, second = table.columns[np.argwhere(np.isnan(r))[0]]
        raise PysideError(
            f'Columns "{first}" and "{second}" share too few rows to have a correlation.',
            "Leave one of them out, or fill the gaps.",
        )
    return r
