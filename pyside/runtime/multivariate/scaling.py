"""R's `scale`."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.methods.inputs import NumericTable, numeric_table
from pyside.methods.scaling import Scaled, standardise
from pyside.methods.standardisation import Setting
from pyside.rtypes import Value, is_frame, pack, unpack
from pyside.runtime.base.building import axis_names, vector
from pyside.runtime.base.coercion import NAN
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.multivariate import last_bits
from pyside.runtime.multivariate.values import setting, table_of
from pyside.runtime.registry import implements


@implements("scale", kind="matrix")
def scale(x: Any, center: Any = True, scale: Any = True) -> Any:
    """Centre and scale columns, noting both in attributes. A constant column becomes NaN."""
    labelled = table_of(x, "scale")
    table = numeric_table(labelled)
    given = {"center": center, "scale": scale}
    settings = {name: _setting(name, argument, table) for name, argument in given.items()}
    scaled = _standardise(table, **settings)
    if not (np.isfinite(scaled.scale) & (scaled.scale != 0)).all():
        scaled.values[np.isnan(scaled.values) & ~np.isnan(table.to_array())] = NAN

    if settings["center"] is False and settings["scale"] is False:
        return as_matrix(x)
    original = None if is_frame(x) else unpack(x)
    attributes = dict(original.attributes) if original and original.data.ndim == 2 else {}
    for name, used in (("center", scaled.center), ("scale", scaled.scale)):
        if settings[name] is not False:
            computed = settings[name] is True
            attributes[f"scaled:{name}"] = (
                vector(used, labelled.columns) if computed else given[name]
            )
    labels = tuple(
        None if axis_names(axis) is None else axis.astype(object) for axis in labelled.axes
    )
    return pack(Value(scaled.values, "double", labels, attributes))


def _standardise(table: NumericTable, center: Setting, scale: Setting) -> Scaled:
    if not table.shape[0]:
        gaps = NumericTable(np.full((1, table.shape[1]), np.nan))
        return _standardise(gaps, center, scale)._replace(values=np.empty(table.shape))
    is_plain = center is True and isinstance(scale, bool)
    if is_plain and (exact := last_bits.standardised(table, bool(scale))):
        return exact
    with np.errstate(all="ignore"):
        scaled = standardise(table, center, scale)
    if np.isfinite(scaled.center).all() and np.isfinite(scaled.scale).all():
        return scaled
    values = table.to_array()
    # R leaves out of a mean or a spread whatever is not a number, be that the whole column.
    odd = np.isnan(values).all(axis=0) | np.isinf(values).any(axis=0)
    centre, spread = scaled.center.copy(), scaled.scale.copy()
    with np.errstate(all="ignore"):
        if center is True:
            means = np.nansum(values[:, odd], axis=0) / (~np.isnan(values[:, odd])).sum(axis=0)
            centre[odd] = np.where(np.isnan(means), NAN, means)
        centred = values[:, odd] - centre[odd]
        if scale is True:
            spread[odd] = np.where(np.isinf(centred).any(axis=0), np.inf, 0.0)
        scaled.values[:, odd] = centred / spread[odd]
    return scaled._replace(center=centre, scale=spread)


def _setting(name: str, argument: Any, table: NumericTable) -> Any:
    found = setting(argument)
    if not isinstance(found, bool) and len(found) != table.shape[1]:
        raise PysideError(
            f"scale(): {name} has {len(found)} values for {table.shape[1]} columns.",
            "Give TRUE, FALSE, or one number for each column.",
        )
    return found
