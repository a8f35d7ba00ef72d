"""The plots of prcomp, princomp, corresp and mca."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, labels_from, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of, matrix, vector
from pyside.runtime.base.coercion import doubles, integers, strings
from pyside.runtime.dispatch import method, r_class
from pyside.runtime.graphics import devices, generics
from pyside.runtime.graphics.bars import bars
from pyside.runtime.graphics.canvas import draw, extent, only
from pyside.runtime.graphics.coordinates import grid_of, names_or, numbered, source
from pyside.runtime.graphics.margins import axis, box, for_axes, furnish, start_plot
from pyside.runtime.graphics.scatter import eqscplot, scatter


@method("screeplot", "default")
@method("plot", "prcomp", "princomp")
def _screeplot(x: Any, npcs: Any = None, type: Any = None, **par: Any) -> None:
    sdev = fields_of(x)["sdev"]
    count = min(10, len(doubles(sdev))) if npcs is None else int(npcs)
    variances = np.append(doubles(sdev) ** 2, np.full(count, np.nan))[:count]
    names = unpack(sdev).names
    if names is not None:
        names = labels_from([*names, *[None] * count][:count])
    par = {"main": source(par), "ylab": "Variances"} | par
    if choice(type, ("barplot", "lines")) == "barplot":
        bars(vector(variances), names_arg=None if names is None else np.array(names), **par)
        return
    places = np.arange(1.0, count + 1)
    scatter(places, variances, "b", **{"xlab": ""} | par | {"axes": False})
    axis(2)
    axis(1, places, True if names is None else np.array(names))


def _reach(values: Array) -> Array:
    low, high = extent(values)
    return np.array([-abs(low), abs(high)])


def _pair(x: Any) -> Array:
    return np.resize(unpack(x).flat, 2)


@method("biplot", "default")
def _biplot(
    x: Any,
    y: Any,
    var_axes: bool = True,
    col: Any = None,
    cex: Any = 1,
    xlabs: Any = None,
    ylabs: Any = None,
    expand: float = 1,
    xlim: Any = None,
    ylim: Any = None,
    arrow_len: float = 0.1,
    *,
    one_scale: bool = False,
    **par: Any,
) -> None:
    """Draw rows on the lower and left scales, and columns on the upper and right ones."""
    (rows, row_names, titles), (columns, column_names, _) = grid_of(x), grid_of(y)
    xlabs = names_or(row_names, numbered(len(rows))) if xlabs is None else strings(xlabs)
    ylabs = (
        names_or(column_names, numbered(len(columns), "Var ")) if ylabs is None else strings(ylabs)
    )
    if (len(xlabs), len(ylabs)) != (len(rows), len(columns)):
        raise PysideError(f"biplot() needs {len(rows)} xlabs and {len(columns)} ylabs.")
    colours, sizes = _pair(np.array([1, 2]) if col is None else col), _pair(cex)
    across, up = _reach(rows[:, 0]), _reach(rows[:, 1])
    if xlim is None and ylim is None:
        across = up = np.array(extent(across, up, columns[:, :2] if one_scale else []))
    xlim, ylim = across if xlim is None else doubles(xlim), up if ylim is None else doubles(ylim)
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = np.nanmax([_reach(columns[:, 0]) / across, _reach(columns[:, 1]) / up]) / expand
    ratio = 1 if one_scale else ratio

    start_plot(xlim, ylim, par, square=True)
    xlab, ylab = names_or(titles, ["", ""])[:2]
    furnish(par, xlab=xlab, ylab=ylab)
    style = only(par, "font", "xpd") | {"col": colours[:1], "cex": sizes[:1]}
    draw("text", style, x=rows[:, 0], y=rows[:, 1], label=np.array(xlabs, dtype=object))

    devices.current().par["new"] = True
    start_plot(xlim * ratio, ylim * ratio, par, square=True)
    for side in (3, 4):
        axis(side, col=colours[1:], **for_axes(par))
    box(col=colours[:1])
    style |= {"col": colours[1:], "cex": sizes[1:]}
    draw("text", style, x=columns[:, 0], y=columns[:, 1], label=np.array(ylabs, dtype=object))
    if var_axes:
        tips = {"x1": 0.8 * columns[:, 0], "y1": 0.8 * columns[:, 1]}
        draw("arrows", {"col": colours[1:], "length": arrow_len}, x0=0.0, y0=0.0, **tips)


def _scaled(x: Any, chosen: Array, factors: Any) -> Any:
    table, rows, columns = grid_of(x)
    if len(chosen) != 2 or chosen.min() < 0 or chosen.max() >= table.shape[1]:
        raise PysideError(f"biplot() needs two of the fit's {table.shape[1]} axes.")
    return matrix(table[:, chosen] * factors, rows, None if columns is None else columns[chosen])


@method("biplot", "prcomp", "princomp")
def _components(
    x: Any,
    choices: Any = None,
    scale: float = 1,
    pc_biplot: bool = False,
    *,
    var_axes: bool = True,
    xlabs: Any = None,
    ylabs: Any = None,
    expand: float = 1,
    arrow_len: float = 0.1,
    **par: Any,
) -> None:
    """Divide the scores, and multiply the loadings, by (sdev * sqrt(n)) ** scale."""
    fields = fields_of(x)
    names = ("x", "rotation") if "prcomp" in r_class(x) else ("scores", "loadings")
    scores, loadings = map(fields.get, names)
    if scores is None:
        raise PysideError("biplot() needs a fit with scores.", "Fit it to data, and keep them.")
    if not 0 <= scale <= 1:
        warn("'scale' is outside [0, 1]")
    chosen = np.array([0, 1]) if choices is None else integers(choices) - 1
    root = np.sqrt(len(scores))
    factors = (doubles(fields["sdev"]).take(chosen, mode="clip") * root) ** scale
    factors = factors / root if pc_biplot else factors
    par |= {"xlabs": xlabs, "ylabs": ylabs, "expand": expand, "arrow_len": arrow_len}
    _biplot(
        _scaled(scores, chosen, 1 / factors), _scaled(loadings, chosen, factors), var_axes, **par
    )


@method("biplot", "correspondence")
def _correspondence(
    x: Any, type: Any = None, *, xlabs: Any = None, ylabs: Any = None, expand: float = 1, **par: Any
) -> None:
    correlations, first = doubles(x["cor"])[:2], np.array([0, 1])
    if len(correlations) < 2:
        raise PysideError("biplot is only possible if nf >= 2.")
    kind = choice(type, ("symmetric", "rows", "columns"))
    rows = _scaled(x["rscore"], first, 1 if kind == "columns" else correlations)
    columns = _scaled(x["cscore"], first, 1 if kind == "rows" else correlations)
    # Each row is an average of the columns, or the other way round, which needs one scale.
    par["one_scale"] = kind != "symmetric"
    _biplot(rows, columns, False, xlabs=xlabs, ylabs=ylabs, expand=expand, **par)
    draw("points", {"pch": 3, "cex": 3}, x=0.0, y=0.0)


@method("plot", "correspondence")
def _correspondence_plot(x: Any, scale: float = 1, *, type: Any = None, **par: Any) -> None:
    """Draw a biplot or, of a single axis, each cell at its scores and as large as its count."""
    if len(doubles(x["cor"])) > 1:
        generics.biplot(x, type=type, **par)
        return
    counts, rows, columns = grid_of(x["Freq"])
    up, across = doubles(x["rscore"]), doubles(x["cscore"])
    # The labels stand a tenth of the range beyond the first row and column.
    left, bottom = (scores.min() - 0.1 * np.ptp(scores) for scores in (across, up))
    xlim, ylim = ((s.min() - 0.2 * np.ptp(s), s.max() + 0.2 * np.ptp(s)) for s in (across, up))
    start_plot(xlim, ylim, par)
    furnish(par, xlab="Column", ylab="Row")
    cells = {"x": across.repeat(len(up)), "y": np.tile(up, len(across))}
    draw("points", {"pch": 3}, **cells)
    draw("circles", {"inches": scale / 4}, **cells, radius=np.sqrt(counts.ravel(order="F")))
    draw("text", {}, x=across, y=bottom, label=names_or(columns, numbered(len(across))))
    draw("text", {}, x=left, y=up, label=names_or(rows, numbered(len(up))))


@method("plot", "mca")
def _mca(x: Any, rows: bool = True, col: Any = None, cex: Any = 1, **par: Any) -> None:
    colours, sizes = _pair(np.array([1, 2]) if col is None else col), _pair(cex)
    par = {"xlab": "", "ylab": ""} | par
    eqscplot(x["cs"], type="n", **par)
    for side, name in list(enumerate(("rs", "cs")))[0 if rows else 1 :]:
        places, names, _ = grid_of(x[name])
        labels = np.array(names_or(names, numbered(len(places))), dtype=object)
        style = {"col": colours[[side]], "cex": sizes[[side]]}
        draw("text", style, x=places[:, 0], y=places[:, 1], label=labels)
