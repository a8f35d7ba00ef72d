"""The coordinates of the ca package's fits, in each of its scalings."""

from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import matrix
from pyside.runtime.base.coercion import doubles, integers
from pyside.runtime.dispatch import r_class
from pyside.runtime.graphics.grids import grid_of
from pyside.runtime.graphics.ordination import CA_MAPS, map_powers
from pyside.runtime.registry import implements


def scaled_coordinates(fit: Any, side: str, axes: Array, map: str) -> Array:
    """Return where `map` puts the side "row" or "col" on `axes`, which count from 0."""
    of_axis, of_mass = map_powers(map, side)
    places = grid_of(fit[f"{side}coord"]).values[:, axes] * doubles(fit["sv"])[axes] ** of_axis
    return np.asarray(places * doubles(fit[f"{side}mass"])[:, None] ** of_mass)


@implements("cacoord", package="ca")
def cacoord(
    obj: Any, type: Any = None, dim: Any = pd.NA, rows: Any = pd.NA, cols: Any = pd.NA
) -> Any:
    """Return the coordinates of the rows and the columns, or of the one side asked for."""
    if r_class(obj)[0] not in ("ca", "mjca"):
        raise PysideError(f'cacoord() needs a result of ca() or mjca(), not "{r_class(obj)[0]}".')
    scaling = choice(type, ("standard", "principal", *CA_MAPS))
    count = grid_of(obj["rowcoord"]).values.shape[1]
    axes = np.arange(count) if np.isnan(doubles(dim)).any() else integers(dim) - 1
    if not ((axes >= 0) & (axes < count)).all():
        raise PysideError(f"cacoord(): `dim` must be from 1 to {count}.")

    def table(side: str) -> Any:
        standard = grid_of(obj[f"{side}coord"])
        map = "symmetric" if scaling == "principal" else scaling
        is_scaled = scaling != "standard"
        places = scaled_coordinates(obj, side, axes, map) if is_scaled else standard.values[:, axes]
        return matrix(places, standard.row_names(), [f"Dim{axis + 1}" for axis in axes])

    wants_rows, wants_columns = (None if pd.isna(flag) else bool(flag) for flag in (rows, cols))
    if wants_rows == wants_columns and wants_rows is not False:
        return {"rows": table("row"), "columns": table("col")}
    # As in R, even `cols = FALSE` gives the columns unless the rows are asked for.
    return table("row" if wants_rows else "col")
