"""The many things that R accepts as x and y."""

from typing import Any, NamedTuple

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, is_frame, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.models.model_frames import as_model_data, chosen_rows, model_frame
from pyside.runtime.graphics.arguments import Par, source
from pyside.runtime.graphics.generics import unsupported
from pyside.runtime.graphics.grids import columns_in, grid_of, names_or_numbers
from pyside.runtime.stats.time_series import time


class Coordinates(NamedTuple):
    """Places, and the titles that their axes get by default."""

    x: Array
    y: Array
    xlab: str = ""
    ylab: str = ""


def on_scale(values: Array, axis: str, par: Par) -> Array:
    """Return the values with NaN for those that the axis "x" or "y" cannot show, if logarithmic."""
    return np.where(values > 0, values, np.nan) if axis in (par.get("log") or "") else values


def coordinates(
    x: Any, y: Any = None, par: Par | None = None, recycle: bool = False
) -> Coordinates:
    """Read `x` and `y` as R's ``xy.coords`` does."""
    par = par or {}
    if y is None:
        found = _from_one(x, source(par))
    else:
        found = Coordinates(_numbers(x), _numbers(y), source(par), source(par, 1))
    across, up = found.x, found.y
    if len(across) != len(up):
        if not recycle:
            raise PysideError(f"'x' and 'y' lengths differ: {len(across)} and {len(up)}.")
        across, up = (np.resize(each, max(len(across), len(up))) for each in (across, up))
    return found._replace(x=on_scale(across, "x", par), y=on_scale(up, "y", par))


def _numbers(x: Any) -> Array:
    if is_frame(x) and x.shape[0] != 1:
        raise PysideError("A data frame cannot be one coordinate.", "Take one of its columns.")
    return doubles(x)


def _from_one(x: Any, text: str) -> Coordinates:
    if isinstance(x, Formula):
        frame, _ = formula_frame(x, None, None, {})
        up, across = columns_in(frame)[:2]
        return Coordinates(doubles(across), doubles(up), frame.columns[1], frame.columns[0])
    value = unpack(x)
    if value.type == "complex":
        return Coordinates(value.flat.real, value.flat.imag, f"Re({text})", f"Im({text})")
    if value.type == "list" and not is_frame(x):
        if value.names is None or not {"x", "y"} <= set(value.names):
            raise unsupported(x)
        return Coordinates(doubles(item(x, "x")), doubles(item(x, "y")), f"{text}$x", f"{text}$y")
    table, _, names = grid_of(x)
    if table.shape[1] == 1 and "ts" in value.classes:
        return Coordinates(doubles(time(x)), table[:, 0], "Time", text)
    if table.shape[1] == 1:
        return Coordinates(np.arange(1.0, len(table) + 1), table[:, 0], "Index", text)
    titles = [f"{text}[,1]", f"{text}[,2]"] if names is None else names
    return Coordinates(table[:, 0], table[:, 1], *titles[:2])


def formula_frame(x: Formula, data: Any, subset: Any, par: Par) -> tuple[Any, dict[str, Any]]:
    """Return a formula's variables, and the parameters with a value for each row, for a subset."""
    data = as_model_data(data)
    whole, model = model_frame(x, data, na_action=None), terms(x, data)
    if whole.shape[1] > len(model.variables) + (model.response is not None):
        raise PysideError(
            f"A variable of the formula {x.text} has several columns, which cannot be drawn.",
            "Draw one column at a time.",
        )
    if subset is None:
        return whole, dict(par)
    rows = chosen_rows(whole.assign(_row=range(1, len(whole) + 1)), subset)["_row"].to_numpy()
    per_row = {name for name in ("col", "bg", "pch", "cex", "labels") if name in par}
    cut = {name: take(par[name], rows) for name in per_row if len(unpack(par[name])) == len(whole)}
    return whole.iloc[rows - 1], {**par, **cut}


def table_positions(x: Any) -> tuple[Array, Array]:
    """Return where the counts of a one-way table go: at its names, if they are numbers."""
    names = names_or_numbers(unpack(x).names, len(unpack(x)))
    try:
        return np.array(names, dtype=float), names
    except ValueError:
        return np.arange(1.0, len(names) + 1), names
