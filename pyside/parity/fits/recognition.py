"""Recognise a decomposition by the names of its fields."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pyside.parity.fits.fit import Fit, Layout, Masses, Part, table_masses
from pyside.parity.tolerances import NOISE, RELATIVE
from pyside.parity.values.grids import (
    Grid,
    as_grid,
    as_vector,
    is_gridlike,
    materialise,
    real_numbers,
)
from pyside.parity.values.lists import ABSENT, field_of, field_path, is_r_list

LAYOUTS = (
    Layout("pca", "sdev", "rotation", "x"),
    Layout("pca", "sdev", "loadings", "scores", squared=True),
    Layout("table", "cor", "cscore", "rscore", masses=("row_mass", "column_mass")),
    Layout("table", "sv", "colcoord", "rowcoord", masses=("rowmass", "colmass")),
    Layout("eigen", "values", "vectors"),
    Layout("eigen", "eigenvalues", "eigenvectors"),
    Layout("svd", "d", "v", "u"),
    Layout("svd", "d", "u"),
    Layout("svd", "S", "Vh", "U", axes_in_rows=True),
)
SCIKIT_LEARN = Layout("pca", "explained_variance_", "components_", axes_in_rows=True)
# SciPy returns bare tuples, which are known for what they are only by what R's side is.
_SCIPY = (Layout("eigen", "0", "1"), Layout("svd", "1", "2", "0", axes_in_rows=True))
_PREPARATION = frozenset({"center", "scale"})


def as_fits(
    actual: object, expected: object, path: str, data: object = None
) -> tuple[Fit, Fit] | None:
    """Return both sides as fits, if they are decompositions of one family."""
    theirs = as_fit(expected, path, data)
    if theirs is None:
        return None
    if type(actual) is tuple:
        layouts = (layout for layout in _SCIPY if layout.family == theirs.layout.family)
        ours = _by_layout(actual, layouts, path)
    else:
        ours = as_fit(actual, path, data)
    return (ours, theirs) if ours and ours.layout.family == theirs.layout.family else None


def as_fit(value: object, path: str, data: object = None) -> Fit | None:
    """Return `value` as a `Fit`, or None if it is no real-valued decomposition."""
    if isinstance(value, dict):
        return _by_layout(value, (layout for layout in LAYOUTS if layout.values in value), path)
    if isinstance(value, list) or is_gridlike(value):
        return None
    estimator = final_step(value)
    if hasattr(estimator, SCIKIT_LEARN.axes) and hasattr(estimator, SCIKIT_LEARN.values):
        return _from_scikit_learn(value, estimator, path, data)
    return _by_layout(value, LAYOUTS, path)


def has_inherited_scale(expected: Fit, actual: Fit, data: Any) -> bool:
    """Whether R's `scale` may be that of an earlier step, which the PCA itself did not apply.

    ``prcomp(scale(x))`` reports the deviations of `x` as its own scale, with a centre near zero.
    """
    if not expected.scale or not expected.center or (np.abs(expected.center.array) > NOISE).any():
        return False
    if isinstance(data, np.ndarray):
        return bool(np.allclose(data.std(axis=0, ddof=1), 1, rtol=RELATIVE, atol=0))
    return actual.scale is None or is_r_list(actual.source)


def final_step(model: Any) -> Any:
    """Return the last step of a scikit-learn pipeline, and anything else as it is."""
    return model.steps[-1][1] if hasattr(type(model), "named_steps") else model


def _by_layout(value: object, layouts: Iterable[Layout], path: str) -> Fit | None:
    for layout in layouts:
        values = _part(value, layout.values, path)
        axes = values and _part(value, layout.axes, path, columns=True)
        if values and axes and values.array.ndim == 1:
            return _assemble(value, layout, path, values, axes)
    return None


def _assemble(value: object, layout: Layout, path: str, values: Part, axes: Part) -> Fit:
    solver = field_of(value, "solver")
    solver = solver if isinstance(solver, str) else ""
    counts = _part(value, "Freq", path, columns=True)
    r_class = getattr(value, "r_class", ())
    center, scale = (_part(value, name, path) for name in ("center", "scale"))
    # R passes on a matrix's old scaling attributes, even once it has been transposed.
    per_column = (len(axes.array),) if layout.family == "pca" else None
    return Fit(
        value,
        layout,
        values,
        _transposed(axes) if layout.axes_in_rows else axes,
        # mjca divides its rows by adjusted values, so they are no unit vectors.
        None if "mjca" in r_class else _part(value, layout.scores, path, columns=True),
        center if center and center.array.shape == per_column else None,
        scale if scale and scale.array.shape == per_column else None,
        unstated=frozenset(name for name in _PREPARATION if field_of(value, name) is ABSENT),
        masses=_masses(value, layout, counts),
        table=counts.array if counts else None,
        squared=layout.squared or solver == "eig",
        partial=solver == "truncated" or not {"correspondence", "irlba_prcomp"}.isdisjoint(r_class),
    )


def _from_scikit_learn(model: Any, estimator: Any, path: str, data: object) -> Fit:
    step = path if model is estimator else f"{path}[-1]"
    names = getattr(estimator, "feature_names_in_", None)
    labels = (None if names is None else pd.Index(names), None)
    sdev = np.sqrt(np.asarray(estimator.explained_variance_, dtype=float))
    axes = np.asarray(estimator.components_, dtype=float).T
    scores = None
    # A bare estimator may have been fitted on a standardised copy of the data.
    if data is not None and model is not estimator:
        projected = np.asarray(model.transform(data), dtype=float)
        scores = Part(f"{path}.transform(data)", as_grid(projected))
    return Fit(
        model,
        SCIKIT_LEARN,
        Part(f"np.sqrt({step}.explained_variance_)", as_grid(sdev)),
        Part(f"{step}.components_.T", Grid(axes, "numeric", labels)),
        scores,
        unstated=_PREPARATION,
        partial=getattr(estimator, "n_components", None) is not None,
        relative=RELATIVE,
    )


def _part(value: object, name: str, path: str, *, columns: bool = False) -> Part | None:
    field = field_of(value, name) if name else ABSENT
    if field is ABSENT or callable(field):
        return None
    field = as_vector(materialise(field))
    if not is_gridlike(field):
        return None
    grid = as_grid(field)
    numbers = real_numbers(grid)
    if numbers is None or numbers.ndim > 2 or not numbers.size:
        return None
    grid = replace(grid, values=numbers.astype(float, copy=False))
    place = field_path(path, value, name)
    if columns and grid.values.ndim == 1:
        return Part(f"np.c_[{place}]", replace(grid.as_columns(), indexer=""))
    return Part(place, grid)


def _transposed(part: Part) -> Part:
    grid = replace(part.grid, values=part.array.T, labels=part.grid.labels[::-1])
    return Part(f"{part.path}.T", grid)


def _masses(value: object, layout: Layout, counts: Part | None) -> Masses | None:
    if layout.family != "table":
        return None
    if counts:
        return table_masses(counts.array)
    rows, columns = (_part(value, name, "") for name in layout.masses)
    if rows is None or columns is None:
        return None
    return rows.array / rows.array.sum(), columns.array / columns.array.sum()
