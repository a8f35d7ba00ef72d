"""What the maps of every package read from a PCA or a correspondence analysis."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, integers
from pyside.runtime.dispatch import r_class
from pyside.runtime.graphics.grids import Grid, grid_of

_PCA_FIELDS = {"prcomp": ("x", "rotation"), "princomp": ("scores", "loadings")}

# For rows and for columns: the powers of an axis' singular value and of a point's mass by which a
# map multiplies the standard coordinates.
CA_MAPS = {
    "symmetric": ((1, 0), (1, 0)),
    "rowprincipal": ((1, 0), (0, 0)),
    "colprincipal": ((0, 0), (1, 0)),
    "symbiplot": ((0.5, 0), (0.5, 0)),
    "rowgab": ((1, 0), (0, 1)),
    "colgab": ((0, 1), (1, 0)),
    "rowgreen": ((1, 0), (0, 0.5)),
    "colgreen": ((0, 0.5), (1, 0)),
}


def plane(axes: Any, count: int) -> Array:
    """Return the two axes to draw, from 0, of a fit that has `count`; by default the first two."""
    chosen = np.array([1, 2]) if axes is None else integers(axes)
    if len(chosen) != 2 or chosen.min() < 1 or chosen.max() > count:
        raise PysideError(
            f"The plot needs two of the fit's {count} axes, not {chosen.tolist()}.",
            "Choose others, or keep more axes in the fit.",
        )
    return np.asarray(chosen - 1)


def map_powers(name: Any, side: str) -> tuple[float, float]:
    """Return the powers of the singular values and of the masses for the side "row" or "col"."""
    return CA_MAPS[choice(name, tuple(CA_MAPS))][side == "col"]


def _pca_fields(fit: Any) -> tuple[str, str]:
    for name in r_class(fit):
        if name in _PCA_FIELDS:
            return _PCA_FIELDS[name]
    raise PysideError(f'A result of prcomp() or princomp() is needed, not "{r_class(fit)[0]}".')


def scores_of(fit: Any) -> Grid:
    """Return the scores of a ``prcomp`` or a ``princomp``."""
    name, _ = _pca_fields(fit)
    if (scores := fields_of(fit).get(name)) is None:
        raise PysideError("This PCA has no scores.", "Fit it to the data, and keep its scores.")
    return grid_of(scores)


def loadings_of(fit: Any) -> Grid:
    """Return the unit axes of a ``prcomp`` or a ``princomp``."""
    return grid_of(fit[_pca_fields(fit)[1]])


def percentages(singular_values: Any) -> Array:
    """Return each axis' share of the variance, from the standard deviations or their like."""
    squares = doubles(singular_values) ** 2
    return np.asarray(squares * 100 / squares.sum())
