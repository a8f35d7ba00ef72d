"""PCA as ``stats::princomp`` scales and signs it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import PysideError
from pyside.linalg.arrays import EPSILON, Matrix, Vector
from pyside.linalg.lapack import r_eigen
from pyside.methods.conventions.results import Result, by_axis
from pyside.methods.conventions.tables import correlations_of, is_symmetric, numeric_frame
from pyside.methods.labels import axis_labels, matched_source
from pyside.methods.pca import prcomp

# R takes a negative eigenvalue within this fraction of the largest for a rounded 0.
_ROUNDED_ZERO = 9 * EPSILON
_AXIS = "Comp."


@dataclass(frozen=True, repr=False, eq=False)
class PrincompResult(Result):
    """The result of `princomp`, under R's names.

    Attributes
    ----------
    sdev
        The components' standard deviations.
    loadings
        The axes as unit vectors, which `prcomp` calls its rotation.
    center, scale
        What is subtracted from each variable (NaN if unknown), and what it is then divided by.
    n_obs, scores
        The number of rows and their coordinates; None without data.
    """

    sdev: "pd.Series[float]"
    loadings: pd.DataFrame
    center: "pd.Series[float]"
    scale: "pd.Series[float]"
    n_obs: int | None
    scores: pd.DataFrame | None

    @property
    def eigenvalues(self) -> "pd.Series[float]":
        """The components' variances."""
        return self.sdev**2

    def predict(self, new: Any) -> Any:
        """Return the scores of further rows, whose columns are matched by name if they have any."""
        if self.center.isna().any():
            raise PysideError(
                "This fit has a covariance matrix but no means, so it cannot score rows.",
                "Pass center= to princomp().",
            )
        weights = self.loadings.to_numpy() / self.scale.to_numpy()[:, None]
        return matched_source(new, self.loadings.index).scores(
            lambda rows: (rows.to_array() - self.center.to_numpy()) @ weights, self.loadings.columns
        )


def princomp(
    x: pd.DataFrame | ArrayLike | None = None,
    cor: bool = False,
    covmat: pd.DataFrame | ArrayLike | None = None,
    center: ArrayLike | None = None,
) -> PrincompResult:
    """Run a PCA with the numbers of ``stats::princomp``.

    Variances are divided by n, and each axis's first loading is not negative.

    Parameters
    ----------
    x : shape (rows, variables)
        The data. Beside `covmat`, it is only scored.
    cor
        Analyse correlations rather than covariances.
    covmat : shape (variables, variables)
        A covariance matrix to analyse as it stands.
    center
        The variables' means, which scoring rows against `covmat` needs.
    """
    if covmat is None:
        if x is None or center is not None:
            raise PysideError(
                "princomp() needs data, or a covariance matrix with or without center."
            )
        return _from_data(x, cor)
    fit = _from_covariances(numeric_frame(covmat), cor, center)
    if x is None:
        return fit
    scores = fit.predict(x)
    return PrincompResult(fit.sdev, fit.loadings, fit.center, fit.scale, len(scores), scores)


def _from_data(x: pd.DataFrame | ArrayLike, cor: bool) -> PrincompResult:
    table = numeric_frame(x)
    n, p = table.shape
    if n < max(p, 2):
        raise PysideError(
            f"princomp() needs at least {max(p, 2)} rows for {p} variables, but there are {n}.",
            "Use prcomp(), which takes a table of any shape.",
        )
    fit = prcomp(table, scale=cor)
    shrink = np.sqrt((n - 1) / n)
    rotation = np.asarray(fit.rotation)
    signs = _first_loading_signs(rotation)
    return PrincompResult(
        sdev=pd.Series(np.asarray(fit.sdev) * (1 if cor else shrink), axis_labels(_AXIS, p)),
        loadings=by_axis(rotation * signs, table.columns, _AXIS),
        center=pd.Series(np.asarray(fit.center), table.columns),
        scale=pd.Series(np.asarray(fit.scale) * shrink if cor else 1.0, table.columns),
        n_obs=n,
        scores=by_axis(np.asarray(fit.x) * (signs / shrink if cor else signs), table.index, _AXIS),
    )


def _from_covariances(covmat: pd.DataFrame, cor: bool, center: ArrayLike | None) -> PrincompResult:
    variables = covmat.columns
    if not is_symmetric(covmat):
        raise PysideError(
            "covmat is not a symmetric matrix.", "Pass a covariance matrix, or pass the data as x."
        )
    matrix, scale = correlations_of(covmat) if cor else (covmat.to_numpy(), np.ones(len(covmat)))
    values, vectors = r_eigen(matrix)
    if values[-1] < -_ROUNDED_ZERO * values[0]:
        raise PysideError(
            f"covmat is not a covariance matrix: it has the negative eigenvalue {values[-1]:.3g}.",
            "Compute it from complete rows; pairwise deletion and rounding can both cause this.",
        )
    means = np.full(len(variables), np.nan) if center is None else np.asarray(center, dtype=float)
    if means.shape != variables.shape:
        raise PysideError(f"center has {means.size} values for {len(variables)} variables.")
    return PrincompResult(
        sdev=pd.Series(np.sqrt(values.clip(min=0)), axis_labels(_AXIS, len(values))),
        loadings=by_axis(vectors * _first_loading_signs(vectors), variables, _AXIS),
        center=pd.Series(means, variables),
        scale=pd.Series(scale, variables),
        n_obs=None,
        scores=None,
    )


def _first_loading_signs(vectors: Matrix) -> Vector:
    return np.where(vectors[0] < 0, -1.0, 1.0)
