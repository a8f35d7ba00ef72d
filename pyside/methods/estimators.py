"""`prcomp` and `quant3` as scikit-learn transformers."""

from typing import Any, Self

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import Matrix
from pyside.linalg.decompose import Solver
from pyside.methods.options import Signs
from pyside.methods.pca import prcomp
from pyside.methods.quantification import quant3

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import (
        _check_feature_names_in,
        check_array,
        check_is_fitted,
        check_non_negative,
        validate_data,
    )
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The transformers need scikit-learn.\n"
        "Install it with: pip install 'pyside-rparity[sklearn]'",
        name="sklearn",
    ) from error


class FitError(PysideError, ValueError):
    """Bad input, as the ValueError that scikit-learn's tools expect."""


class _Transformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """What both methods share. Subclasses set `result_` and `_axes` in `_fit`."""

    result_: Any
    _axes: pd.Index

    def fit(self, X: Any, y: object = None) -> Self:
        """Fit the rows of `X`; `y` is ignored."""
        table = self._validated(X, reset=True)
        if hasattr(self, "feature_names_in_") and isinstance(table, np.ndarray):
            table = pd.DataFrame(table, getattr(X, "index", None), X.columns, copy=False)
        try:
            self._fit(table)
        except PysideError as error:
            raise FitError(error.problem, error.fix) from None
        return self

    def transform(self, X: Any) -> Matrix:
        """Score the rows of `X`."""
        check_is_fitted(self)
        return self._scores(self._validated(X, reset=False))

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """Name the axes as the result does."""
        check_is_fitted(self)
        _check_feature_names_in(self, input_features)
        return self._axes.to_numpy(dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _validated(self, X: Any, *, reset: bool) -> Any:
        rows = 2 if reset else 1
        return validate_data(
            self, X, reset=reset, accept_sparse="csr", dtype=np.float64, ensure_min_samples=rows
        )

    def _fit(self, table: Any) -> None:
        raise NotImplementedError

    def _scores(self, table: Any) -> Matrix:
        return np.array(self.result_.predict(table))


class PCA(_Transformer):
    """Principal component analysis with R's numbers.

    Parameters
    ----------
    n_components : int, optional
        Keep at most so many components.
    center, scale, solver, signs
        As in `prcomp`.

    Attributes
    ----------
    result_ : PCAResult
    components_ : array of shape (n_components, n_features)
    explained_variance_, explained_variance_ratio_ : array of shape (n_components,)
    """

    def __init__(
        self,
        n_components: int | None = None,
        *,
        center: bool = True,
        scale: bool = False,
        solver: Solver = "auto",
        signs: Signs = "stable",
    ) -> None:
        self.n_components = n_components
        self.center = center
        self.scale = scale
        self.solver = solver
        self.signs = signs

    def fit_transform(self, X: Any, y: object = None) -> Matrix:
        """Fit the rows of `X` and return their scores; `y` is ignored."""
        return np.array(self.fit(X).result_.x)

    def inverse_transform(self, X: Any) -> Matrix:
        """Return the rows, in the original units, that have the scores `X`."""
        check_is_fitted(self)
        fit = self.result_
        rows = check_array(X) @ self.components_ * np.asarray(fit.scale if fit.scaled else 1)
        return np.asarray(rows + np.asarray(fit.center))

    def _fit(self, table: Any) -> None:
        fit = prcomp(
            table, self.center, self.scale, self.n_components, solver=self.solver, signs=self.signs
        )
        self.result_, self._axes = fit, fit.rotation.columns
        self.components_ = fit.rotation.to_numpy().T
        self.explained_variance_ = fit.eigenvalues[self._axes].to_numpy()
        self.explained_variance_ratio_ = fit.proportion[self._axes].to_numpy()


class Quant3(_Transformer):
    """Quantification III of a table of marks or counts; `transform` gives the row scores.

    A fold of cross-validation may leave a category with no marks, or a row with no mark in the
    other categories. Such a category is ignored, and such a row scores 0, the mean, with a
    warning.

    Parameters
    ----------
    n_components : int, optional
        How many axes to keep.
    solver, signs
        As in `quant3`.

    Attributes
    ----------
    result_ : Quant3Result
        The fit of the rows and categories that have marks.
    marked_ : array of shape (n_features,)
        Whether each category had a mark.
    """

    def __init__(
        self, n_components: int | None = None, *, solver: Solver = "auto", signs: Signs = "stable"
    ) -> None:
        self.n_components = n_components
        self.solver = solver
        self.signs = signs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags

    def _validated(self, X: Any, *, reset: bool) -> Any:
        table = super()._validated(X, reset=reset)
        check_non_negative(table, type(self).__name__)
        if reset:
            check_array(table, accept_sparse=True, ensure_min_features=2, estimator=self)
        return table

    def _fit(self, table: Any) -> None:
        self.marked_, rows = _has_marks(table, axis=0), _has_marks(table, axis=1)
        is_frame = isinstance(table, pd.DataFrame)
        table = table.loc[rows, self.marked_] if is_frame else table[rows][:, self.marked_]
        self.result_ = quant3(table, self.n_components, self.solver, self.signs)
        self._axes = self.result_.cscore.columns

    def _scores(self, table: Any) -> Matrix:
        table = table[:, self.marked_]
        rows = _has_marks(table, axis=1)
        scores = np.zeros((len(rows), len(self._axes)))
        if empty := np.sum(~rows):
            warn(f"{empty:,} of {len(rows):,} rows have no known mark, and score 0, the mean.")
        if rows.any():
            scores[rows] = super()._scores(table[rows])
        return scores


def _has_marks(table: Any, axis: int) -> Any:
    return np.asarray(table.sum(axis=axis)).ravel() > 0
