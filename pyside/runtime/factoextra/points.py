"""The points of a map, as a table with factoextra's columns."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, is_frame, unpack
from pyside.runtime.base.building import fields_of
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.base.factor_codes import factor_value
from pyside.runtime.base.indexing.items import item
from pyside.runtime.factoextra.results import analysis_of, is_factominer, side_of, spectrum
from pyside.runtime.graphics.grids import names_or_numbers
from pyside.runtime.graphics.ordination import map_powers
from pyside.runtime.multivariate.values import positions


def on_axes(table: Any, axes: Array) -> Array:
    """Return the columns of `table` for `axes`, which count from 1."""
    data = unpack(table).data
    data = data.reshape(len(data), -1)
    if not 1 <= axes.min() <= axes.max() <= data.shape[1]:
        raise PysideError(f"`axes` must be from 1 to {data.shape[1]}, not {axes.tolist()}.")
    return np.asarray(data[:, axes - 1])


def places_of(coord: Any, axes: Array) -> pd.DataFrame:
    """Return the name and place of each row of `coord`."""
    xy, names = on_axes(coord, axes), unpack(coord).dimnames[0]
    labels = names_or_numbers(names, len(xy))
    return pd.DataFrame({"name": labels, "x": xy[:, 0], "y": xy[:, -1]})


def points_of(fit: Any, side: str, axes: Array) -> pd.DataFrame:
    """Return each point's place, and its quality and contribution over `axes` together."""
    tables = side_of(fit, side)
    points, weights = places_of(tables["coord"], axes), spectrum(fit)[axes - 1, 0]
    return points.assign(
        coord=points.x**2 + points.y**2,
        cos2=on_axes(tables["cos2"], axes).sum(axis=1),
        contrib=on_axes(tables["contrib"], axes) @ weights / weights.sum(),
    )


def groupings(fit: Any, habillage: Any) -> dict[str, Value]:
    """Return by name the factors that `habillage` holds, or picks among FactoMineR's columns."""
    if is_frame(habillage):
        return {name: factor_value(item(habillage, name)) for name in habillage.columns}
    given = unpack(habillage)
    if given.is_factor or len(given) == len(unpack(side_of(fit, "ind")["coord"]).data):
        return {"Groups": factor_value(habillage)}
    if not is_factominer(fit):
        raise PysideError("`habillage` needs a group for each individual.")
    call = fields_of(fit["call"])
    table = call["X"].drop(index=call["X"].index[integers(call.get("ind.sup")) - 1])
    return groupings(fit, table.iloc[:, positions(habillage, table.columns, "habillage")])


def rescaled(points: pd.DataFrame, fit: Any, side: str, axes: Array, map: str) -> pd.DataFrame:
    """Move the points of a correspondence analysis to an asymmetric `map`."""
    margin = side.removesuffix(".sup")
    of_axis, of_mass = map_powers(map, margin)
    if of_axis == 1:
        return points
    # The points are at their principal coordinates, which have the first power in them.
    factors = np.sqrt(spectrum(fit)[axes - 1, 0]) ** (of_axis - 1)
    if of_mass:
        if side.endswith("sup"):
            raise PysideError(f'Supplementary points have no mass, which the map "{map}" needs.')
        mass = doubles(
            fit[f"{margin}mass"] if analysis_of(fit) == "ca" else fit["call"][f"marge.{margin}"]
        )
        factors = factors * mass[~np.isnan(mass), None] ** of_mass
    points = points.copy()
    points[["x", "y"]] *= factors
    return points


def chosen(points: pd.DataFrame, select: dict[str, Any] | None) -> pd.DataFrame:
    """Keep the points named, the best by a count, or those above a quality below 1."""
    select = {key: value for key, value in (select or {}).items() if value is not None}
    if "name" in select:
        points = points[points["name"].isin(strings(select["name"]))]
    for measure in ("cos2", "contrib"):
        if measure in select and measure in points:
            limit = float(select[measure])
            is_level = measure == "cos2" and limit <= 1
            points = (
                points[points[measure] >= limit]
                if is_level
                else points.nlargest(round(limit), measure)
            )
    return points
