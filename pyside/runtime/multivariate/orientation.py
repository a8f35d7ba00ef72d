"""The sign of an axis, which is arbitrary, and which a port can fix to be the one that R chose.

``orient={2: -4}`` asks that entry 4 of axis 2 be negative, and ``{2: 4}`` that it be positive. Both
count from 1, and the entries are those of the column side: the loadings, or the column scores.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from pyside.linalg.arrays import Matrix, Vector
from pyside.rtypes import RList, pack, unpack
from pyside.runtime.base.building import fields_of

Orient: TypeAlias = Mapping[int, int] | None
Path: TypeAlias = tuple[str, ...]

_FACTOMINER = (
    "svd$V svd$U var$coord var$cor var$v.test ind$coord row$coord col$coord ind.sup$coord "
    "row.sup$coord col.sup$coord quanti.sup$coord quanti.sup$cor quali.sup$coord quali.sup$v.test"
)
_SIGNED = {
    "eigen": "vectors",
    "prcomp": "rotation x",
    "princomp": "loadings scores",
    "correspondence": "cscore rscore",
    "mca": "cs rs fs",
    "ca": "colcoord rowcoord",
    "mjca": "colcoord colpcoord rowcoord rowpcoord",
    "principal": "loadings Structure weights scores",
    "PCA": _FACTOMINER,
    "CA": _FACTOMINER,
    "MCA": f"{_FACTOMINER} excl$coord excl$v.test",
    "lda": "scaling",
}
# Results without a class are known by their fields: those of svd, cmdscale and cancor.
_UNCLASSED = (
    ({"d", "v"}, "v u"),
    ({"d", "u"}, "u"),
    ({"points", "GOF"}, "points"),
    ({"xcoef", "ycoef"}, "ycoef xcoef"),
)
# Two axes are one axis, flipped, if their cosine is this close to -1.
_OPPOSITE = -1 + 1e-6


def signed_fields(result: Any) -> tuple[Path, ...]:
    """Return the paths of the fields whose columns flip together, the column side first.

    A bare matrix, as cmdscale gives, has the one empty path.
    """
    if isinstance(result, np.ndarray | pd.DataFrame):
        return ((),)
    if isinstance(result, RList):
        listed = next((_SIGNED[name] for name in result.r_class if name in _SIGNED), "")
    else:
        names = set(result) if isinstance(result, dict) else set()
        listed = next((signed for marks, signed in _UNCLASSED if marks <= names), "")
    paths = (tuple(path.split("$")) for path in listed.split())
    return tuple(path for path in paths if _at(result, path) is not None)


def orientation_of(expected: Any, actual: Any) -> dict[int, int]:
    """Return the `orient` argument that turns the flipped axes of `actual` into `expected`'s."""
    paths = signed_fields(expected)
    if not paths or _at(actual, paths[0]) is None:
        return {}
    wanted, found = _axes(_at(expected, paths[0])), _axes(_at(actual, paths[0]))
    if wanted.shape != found.shape:
        return {}
    lengths = np.linalg.norm(wanted, axis=0) * np.linalg.norm(found, axis=0)
    orient = {}
    for axis in np.flatnonzero((wanted * found).sum(axis=0) < _OPPOSITE * lengths):
        entry = np.abs(wanted[:, axis]).argmax()
        orient[int(axis) + 1] = int(np.copysign(entry + 1, wanted[entry, axis]))
    return orient


def oriented(result: Any, orient: Orient) -> Any:
    """Flip the axes that `orient` asks for, skipping any that these data do not have."""
    paths = signed_fields(result) if orient else ()
    if not orient or not paths:
        return result
    axes = _axes(_at(result, paths[0]))
    signs = np.ones(axes.shape[1])
    for axis, entry in orient.items():
        exists = 0 < axis <= axes.shape[1] and 0 < abs(entry) <= len(axes)
        if exists and axes[abs(entry) - 1, axis - 1] * entry < 0:
            signs[axis - 1] = -1
    for path in paths:
        result = _flipped(result, path, signs)
    return result


def _at(result: Any, path: Path) -> Any:
    for name in path:
        if not isinstance(result, RList | dict):
            return None
        result = fields_of(result).get(name)
    return result


def _axes(field: Any) -> Matrix:
    data = unpack(field).data.real
    axes: Matrix = np.nan_to_num(np.column_stack([data]))
    return axes


def _flipped(part: Any, path: Path, signs: Vector) -> Any:
    if path:
        fields = fields_of(part)
        fields[path[0]] = _flipped(fields[path[0]], path[1:], signs)
        return replace(part, elements=list(fields.values())) if isinstance(part, RList) else fields
    value = unpack(part)
    width = 1 if value.data.ndim == 1 else value.data.shape[1]
    # The two sides of an SVD can differ in their number of columns.
    own = np.concatenate([signs, np.ones(width)])[:width]
    # Multiplying would turn NA into NaN, which the sign bit tells apart.
    flip = (own < 0) & ~value.missing
    return pack(value.with_data(np.where(flip, -value.data, value.data)))
