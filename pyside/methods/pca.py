"""Principal component analysis, as R's `prcomp`."""

from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pyside.errors import PysideError, warn
from pyside.linalg.arrays import Vector, power_of_two
from pyside.linalg.decompose import SOLVERS, Solver, iterates, solve, uses_cross_product
from pyside.linalg.lapack import r_right_axes
from pyside.linalg.moments import Moments
from pyside.linalg.problem import Axes, Problem, stable_resolution
from pyside.linalg.signs import multiply_columns, stable_signs
from pyside.linalg.threads import threads_for_fit
from pyside.methods.checks import require_size
from pyside.methods.labels import axis_labels
from pyside.methods.memory import require_room_for_fit
from pyside.methods.options import SIGNS, Signs, count_option, one_of, require_count
from pyside.methods.pca_result import PCAResult, project
from pyside.methods.scaling import standardise
from pyside.methods.sources import Source, fold_as, shape_of, source_of, whole_for_r_signs
from pyside.methods.standardisation import (
    Setting,
    Standardisation,
    about_setting,
    divisor_for,
    finite_moments,
    refuse_constant,
    setting,
)

# Below this share of the first sdev, "eig" leaves fewer digits than the seven that R prints.
_EIG_LOSES_DIGITS = 5e-5


def prcomp(
    x: Any,
    center: bool | ArrayLike = True,
    scale: bool | ArrayLike = False,
    rank: int | None = None,
    tol: float | None = None,
    solver: Solver = "auto",
    signs: Signs = "stable",
) -> PCAResult:
    """Find the principal components of a table, as R's ``prcomp`` does.

    Parameters
    ----------
    x : table of shape (n, p)
        An array, a DataFrame, a SciPy sparse table, `Batches`, or a Dask array or DataFrame.
    center, scale : bool or array of shape (p,)
        As in `scale`. With ``scale=True`` the correlations are analysed, else the covariances.
    rank : int, optional
        Keep at most so many components. `sdev` still has all min(n, p), as in R.
    tol : float, optional
        Keep the components whose sdev is above `tol` times the first.
    solver : {"auto", "eig", "svd", "truncated"}
        "auto" has the SVD's accuracy on every input, and the speed of eigenvectors where they are
        enough. "truncated" finds only the first `rank` components, to the same accuracy.
    signs : {"stable", "r"}
        "stable" makes each component's largest weight positive, whatever the order of the rows.
        "r" takes R's own SVD route and keeps its signs.

    Returns
    -------
    PCAResult
        The scores of `Batches` and of Dask tables are lazy, and of the same kind.

    Raises
    ------
    PysideError
        For missing, infinite or text values, a constant column that is to be scaled, fewer than
        two rows, or a job too large for memory.
    """
    solver, signs = one_of("solver", solver, SOLVERS), one_of("signs", signs, SIGNS)
    rank = count_option("rank", rank)
    require_count(solver, "rank", rank)
    _check_tol(tol)
    source = source_of(x)
    shape = shape_of(source)
    require_size(shape, 2, 1, "a PCA")
    center, scale = setting("center", center, source.head), setting("scale", scale, source.head)
    require_room_for_fit(shape, solver, rank, "rank")
    with threads_for_fit(shape, iterating=iterates(shape, solver, rank)):
        return _fit(source, center, scale, rank, tol, solver, signs)


def _fit(
    source: Source,
    center: Setting,
    scale: Setting,
    rank: int | None,
    tol: float | None,
    solver: Solver,
    signs: Signs,
) -> PCAResult:
    shape = shape_of(source)
    cross = signs == "stable" and uses_cross_product(shape, solver, rank)
    about_mean = source.fold(partial(finite_moments, cross=cross), Moments.merge)
    require_size((about_mean.count, shape[1]), 2, 1, "a PCA")
    found = about_setting(about_mean, center)
    spread = found.spread()
    if scale is True:
        refuse_constant(spread, found.centre.high, source.head, "analyse covariances")
    standardisation = Standardisation(found.centre, divisor_for(scale, spread), spread, found.count)

    if signs == "r":
        axes = _axes_as_r(source, solver, center, scale)
    else:
        axes = _axes(source, found, standardisation, solver, rank, centred=center is True)
    sdev = axes.values / (found.count - 1) ** 0.5
    if solver == "eig":
        _warn_of_lost_digits(sdev[: found.count - (center is True)])
    count = min(rank or len(sdev), len(sdev))
    if tol is not None:
        count = max(1, min(count, int(np.count_nonzero(sdev > tol * sdev[0]))))

    rotation = axes.vectors[:, :count]
    orientation = stable_signs(rotation) if signs == "stable" else np.ones(count)
    multiply_columns(rotation, orientation)
    labels = axis_labels("PC", count)
    if axes.left is None:
        scores = source.scores(partial(project, standardisation, rotation), labels)
    else:
        known = axes.left[:, :count] * (axes.values[:count] * orientation)
        scores = source.scores(lambda _: known, labels)
    return PCAResult(
        sdev=pd.Series(sdev, index=axis_labels("PC", len(sdev)), copy=False),
        rotation=pd.DataFrame(rotation, index=source.head.columns, columns=labels, copy=False),
        x=scores,
        solver=solver if signs == "stable" else "svd",
        route=axes.route,
        standardisation=standardisation,
        centred=center is not False,
        scaled=scale is not False,
    )


def _check_tol(tol: object) -> None:
    if tol is not None and not (isinstance(tol, Real) and 0 <= float(tol) < 1):
        raise PysideError(f"tol={tol!r} is out of range.", "Give a number from 0 up to, not at, 1.")


def _axes(
    source: Source,
    found: Moments,
    standardisation: Standardisation,
    solver: Solver,
    rank: int | None,
    *,
    centred: bool,
) -> Axes:
    # Solved in a unit near the largest column's size, so that squares stay within a double.
    unit = float(power_of_two(np.abs(standardisation.spread / standardisation.divisor).max()))
    in_units = replace(standardisation, divisor=standardisation.divisor * unit)
    shape = found.count, len(found.unit)
    gram = found.in_units(in_units.divisor) if found.products.ndim == 2 else None
    problem = Problem(
        shape,
        fold_as(source, in_units.apply),
        max_rank=min(shape[0] - centred, shape[1]),
        whole=in_units.apply(source.whole) if source.whole else None,
        gram=gram,
    )
    return solve(problem, solver, rank).times(unit)


def _axes_as_r(source: Source, solver: Solver, center: Setting, scale: Setting) -> Axes:
    table = whole_for_r_signs(source, solver)
    values, vectors = r_right_axes(standardise(table, center, scale).values)
    return Axes(values, vectors, stable_resolution(table.shape, values[0]), "svd")


def _warn_of_lost_digits(sdev: Vector) -> None:
    lost = np.flatnonzero(sdev < _EIG_LOSES_DIGITS * sdev[0])
    if len(lost):
        warn(
            f"PC{lost[0] + 1} and any later components are so much smaller than PC1 that "
            'solver "eig" loses their digits to rounding. The solver "auto" keeps them.'
        )
