"""Recognise a decomposition, whoever made it, and name its parts alike."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from pyside.parity.grids import Grid, as_grid, as_vector, is_gridlike, materialise
from pyside.parity.lists import ABSENT, field_of, field_path, is_r_list
from pyside.parity.tolerances import NOISE, RELATIVE, Floats

Family = Literal["pca", "table", "eigen", "svd"]


@dataclass(frozen=True)
class Layout:
    """What one kind of result calls its values, its axes and its scores."""

    family: Family
    values: str
    axes: str
    scores: str = ""
    masses: tuple[str, str] = ("", "")
    squared: bool = False
    axes_in_rows: bool = False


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


@dataclass(frozen=True)
class Part:
    """One numeric field of a fit, and the code that reaches it."""

    path: str
    grid: Grid

    @property
    def array(self) -> Floats:
        """The numbers."""
        return self.grid.values

    def with_array(self, array: Floats) -> "Part":
        """Return other numbers of the same shape in this one's place."""
        return replace(self, grid=replace(self.grid, values=array))

    def first(self, count: int) -> "Part":
        """Keep the first `count` axes."""
        *rows, last = self.grid.labels
        labels = (*rows, None if last is None else last[:count])
        return replace(self, grid=replace(self.grid, values=self.array[..., :count], labels=labels))


@dataclass(frozen=True)
class Fit:
    """A decomposition: singular values or eigenvalues, axes in columns, and scores in columns.

    Attributes
    ----------
    center, scale
        What a PCA subtracted and divided by, where it did and says so.
    masses
        The shares of a table's rows and columns, where the result holds them.
    squared
        Whether it came from the cross-product, which halves the digits of small values.
    partial
        Whether it holds only the leading axes because the caller asked for no more.
    relative
        The default relative tolerance on top of the bounds for rounding.
    """

    source: Any
    layout: Layout
    values: Part
    axes: Part
    scores: Part | None = None
    center: Part | None = None
    scale: Part | None = None
    masses: tuple[Floats, Floats] | None = None
    squared: bool = False
    partial: bool = False
    relative: float = 0.0

    @property
    def table(self) -> Floats | None:
        """The counts that were analysed, which ``MASS::corresp`` keeps."""
        counts = _part(self.source, "Freq", "", columns=True)
        return counts.array if counts else None

    @property
    def is_scaled(self) -> bool:
        """Whether the columns were divided by anything."""
        return self.scale is not None and bool((self.scale.array != 1).any())

    @property
    def rows(self) -> int | None:
        """The number of rows that were decomposed, if the result tells."""
        if self.scores is not None:
            return len(self.scores.array)
        counts = (field_of(self.source, name) for name in ("n.obs", "n_samples_"))
        return next((int(n) for n in counts if isinstance(n, int | float) and n > 0), None)


def as_fit(value: object, path: str, data: object = None) -> Fit | None:
    """Return `value` as a `Fit`, or None if it is no real-valued decomposition."""
    if is_gridlike(value):
        return None
    estimator = final_step(value)
    if hasattr(estimator, "components_") and hasattr(estimator, "explained_variance_"):
        return _from_scikit_learn(value, estimator, path, data)
    for layout in LAYOUTS:
        values = _part(value, layout.values, path)
        axes = values and _part(value, layout.axes, path, columns=True)
        if values and axes and values.array.ndim == 1:
            return _assemble(value, layout, path, values, axes)
    return None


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


def table_masses(table: Any) -> tuple[Floats, Floats]:
    """Return the shares of the total that a table's rows and columns hold."""
    rows, columns = (np.asarray(table.sum(axis=axis), dtype=float).ravel() for axis in (1, 0))
    return rows / rows.sum(), columns / columns.sum()


def _assemble(value: object, layout: Layout, path: str, values: Part, axes: Part) -> Fit:
    solver = field_of(value, "solver")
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
        _masses(value, layout),
        squared=layout.squared or (isinstance(solver, str) and solver == "eig"),
        partial=(isinstance(solver, str) and solver == "truncated")
        or not {"correspondence", "irlba_prcomp"}.isdisjoint(r_class),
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
        partial=getattr(estimator, "n_components", None) is not None,
        relative=RELATIVE,
    )


def _part(value: object, name: str, path: str, *, columns: bool = False) -> Part | None:
    field = field_of(value, name) if name else ABSENT
    if callable(field):
        return None
    field = as_vector(materialise(field))
    if not is_gridlike(field):
        return None
    grid = as_grid(field)
    if (
        grid.kind != "numeric"
        or np.iscomplexobj(grid.values)
        or grid.values.ndim > 2
        or not grid.values.size
    ):
        return None
    grid = replace(grid, values=grid.values.astype(float, copy=False))
    place = field_path(path, value, name)
    if columns and grid.values.ndim == 1:
        return Part(f"np.c_[{place}]", replace(grid.as_columns(), indexer=""))
    return Part(place, grid)


def _transposed(part: Part) -> Part:
    grid = replace(part.grid, values=part.array.T, labels=part.grid.labels[::-1])
    return Part(f"{part.path}.T", grid)


def _masses(value: object, layout: Layout) -> tuple[Floats, Floats] | None:
    if layout.family != "table":
        return None
    if counts := _part(value, "Freq", "", columns=True):
        return table_masses(counts.array)
    rows, columns = (_part(value, name, "") for name in layout.masses)
    if rows is None or columns is None:
        return None
    return rows.array / rows.array.sum(), columns.array / columns.array.sum()
