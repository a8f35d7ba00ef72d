"""The many things that R accepts as x and y."""

from typing import Any, NamedTuple

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, Labels, is_frame, unpack
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.filtering import subset as rows_where
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.models.formulas import model_frame
from pyside.runtime.base.vectors.factors import factor
from pyside.runtime.graphics.canvas import Par
from pyside.runtime.graphics.generics import unsupported
from pyside.runtime.registry import implements


class Coordinates(NamedTuple):
    """Places, and the titles that their axes get by default."""

    x: Array
    y: Array
    xlab: str = ""
    ylab: str = ""


def source(par: Par, position: int = 0) -> str:
    """Return the text of an argument in the R script, with which R labels it."""
    texts = par.get("arg_names", ())
    return str(texts[position]) if position < len(texts) else ""


def names_or(labels: Labels, default: list[str]) -> list[str]:
    return default if labels is None else [str(label) for label in labels]


def numbered(count: int, prefix: str = "") -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def columns(x: Any) -> list[Any]:
    """Return the columns of a data frame, or the elements of a list."""
    return [item(x, number + 1) for number in range(len(unpack(x)))]


def grid_of(x: Any) -> tuple[Array, Labels, Labels]:
    """Return a vector, matrix or frame as a matrix of numbers, and the names of its sides."""
    value = unpack(x)
    if is_frame(x):
        coded = (factor(c) if unpack(c).type == "character" else c for c in columns(x))
        return np.column_stack([doubles(column) for column in coded]), x.index, value.names
    if value.type == "list" or value.data.ndim > 2:
        raise unsupported(x)
    if value.data.ndim == 1:
        return doubles(x)[:, None], value.names, None
    return doubles(x).reshape(value.data.shape, order="F"), *value.dimnames[:2]  # type: ignore[return-value]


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
    across, up = (
        np.where(each > 0, each, np.nan) if axis in (par.get("log") or "") else each
        for axis, each in zip("xy", (across, up), strict=True)
    )
    return found._replace(x=across, y=up)


def _numbers(x: Any) -> Array:
    if is_frame(x) and x.shape[0] != 1:
        raise PysideError("A data frame cannot be one coordinate.", "Take one of its columns.")
    return doubles(x)


def _from_one(x: Any, text: str) -> Coordinates:
    if isinstance(x, Formula):
        frame = model_frame(x, na_action=None)
        up, across = columns(frame)[:2]
        return Coordinates(doubles(across), doubles(up), frame.columns[1], frame.columns[0])
    value = unpack(x)
    if value.type == "complex":
        return Coordinates(value.flat.real, value.flat.imag, f"Re({text})", f"Im({text})")
    if value.type == "list" and not is_frame(x):
        if value.names is None or not {"x", "y"} <= set(value.names):
            raise unsupported(x)
        return Coordinates(doubles(item(x, "x")), doubles(item(x, "y")), f"{text}$x", f"{text}$y")
    table, _, names = grid_of(x)
    if table.shape[1] == 1:
        return Coordinates(np.arange(1.0, len(table) + 1), table[:, 0], "Index", text)
    titles = names_or(names, [f"{text}[,1]", f"{text}[,2]"])
    return Coordinates(table[:, 0], table[:, 1], *titles[:2])


def formula_frame(x: Formula, data: Any, subset: Any, par: Par) -> tuple[Any, dict[str, Any]]:
    """Return a formula's variables, and the parameters with a value for each row, for a subset."""
    whole = model_frame(x, data, na_action=None)
    if subset is None:
        return whole, dict(par)
    rows = rows_where(whole.set_axis(range(1, len(whole) + 1)), subset).index.to_numpy()
    per_row = {name for name in ("col", "bg", "pch", "cex", "labels") if name in par}
    cut = {name: take(par[name], rows) for name in per_row if len(unpack(par[name])) == len(whole)}
    return whole.iloc[rows - 1], {**par, **cut}


def table_positions(x: Any) -> tuple[Array, list[str]]:
    """Return where the counts of a one-way table go: at its names, if they are numbers."""
    names = names_or(unpack(x).names, numbered(len(unpack(x))))
    try:
        return np.array(names, dtype=float), names
    except ValueError:
        return np.arange(1.0, len(names) + 1), names


def title_text(x: Any) -> str:
    """Return a title, whose elements R sets one under another."""
    return "\n".join(text for text in strings(x) if text is not None)


@implements("chull", kind="vector")
def chull(x: Any, y: Any = None) -> Any:
    """Return the numbers of the points on the convex hull, clockwise."""
    places = np.column_stack(coordinates(x, y, recycle=True)[:2])
    if not np.isfinite(places).all():
        raise PysideError("chull() needs finite coordinates.")
    from scipy.spatial import ConvexHull, QhullError

    distinct, first = np.unique(places, axis=0, return_index=True)
    try:
        corners = first[ConvexHull(distinct).vertices]
    except (QhullError, ValueError):  # They lie on a line, whose ends sort first and last.
        corners = np.unique(first[[0, -1]]) if len(first) else first
    across, up = (places[corners] - places[corners].mean(axis=0)).T
    return vector(corners[np.argsort(np.arctan2(up, -across), kind="stable")] + 1)
