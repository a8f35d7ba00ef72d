"""Undo the choice of an inexact solver in scikit-learn, by fitting the model again."""

from typing import Any

import numpy as np

from pyside.parity import tolerances
from pyside.parity.diagnosis.precision import COVARIANCE_ROUTE, FLOAT32
from pyside.parity.diagnosis.randomized import RANDOMIZED
from pyside.parity.findings import Cause
from pyside.parity.fits.fit import Fit
from pyside.parity.fits.recognition import as_fit, final_step

_INEXACT_SOLVERS = {"covariance_eigh": COVARIANCE_ROUTE, "randomized": RANDOMIZED}


def refit_exactly(fit: Fit, data: Any) -> tuple[Cause, Fit] | None:
    """Return what was inexact about the model, and its fit by the full SVD in double precision."""
    estimator = final_step(fit.source)
    solver = getattr(estimator, "_fit_svd_solver", "")
    single = estimator.components_.dtype == np.float32
    cause = FLOAT32 if single else _INEXACT_SOLVERS.get(solver)
    if not cause or not solver or not isinstance(data, np.ndarray):
        return None
    from sklearn.base import clone

    model = clone(fit.source)
    final_step(model).set_params(svd_solver="full")
    try:
        refit = as_fit(model.fit(data), "refit")
    except ValueError:
        return None
    rounding = tolerances.rounding(len(data), single=single)
    return (cause, refit) if refit and _same_data(estimator, final_step(model), rounding) else None


def _same_data(first: Any, second: Any, rounding: float) -> bool:
    """Whether two estimators found the same means and total variance, as far as rounding shows."""
    if first.mean_.shape != second.mean_.shape:
        return False
    totals = [x.explained_variance_[0] / x.explained_variance_ratio_[0] for x in (first, second)]
    squares = totals[1] + second.mean_ @ second.mean_
    gaps = np.abs(first.mean_ - second.mean_).max() / squares**0.5, abs(np.ptp(totals)) / squares
    return not any(gap > rounding for gap in gaps)
