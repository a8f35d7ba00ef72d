"""Bar charts and histograms."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Formula, RList, is_frame, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import fields_of, record, vector
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.groups.tables import xtabs
from pyside.runtime.base.maths.rounding import round_, signif
from pyside.runtime.base.models.formulas import terms
from pyside.runtime.base.vectors.intervals import pretty
from pyside.runtime.dispatch import method
from pyside.runtime.graphics import canvas
from pyside.runtime.graphics.canvas import draw, extent, only
from pyside.runtime.graphics.coordinates import grid_of, source
from pyside.runtime.graphics.margins import axis, for_axes, furnish, legend, start_plot
from pyside.runtime.graphics.palettes import gray_colors
from pyside.runtime.graphics.shapes import filled

_MOST_BREAKS = 1_000_000


@method("barplot", "formula")
def _formula(
    x: Formula,
    data: Any = None,
    *,
    beside: bool = False,
    horiz: bool = False,
    names_arg: Any = None,
    legend_text: Any = None,
    **par: Any,
) -> Any:
    """Draw the response for each level of the last variable, split by the first of two."""
    parsed = terms(x, data)
    titles = [parsed.variables[-1], parsed.response][:: -1 if horiz else 1]
    par = dict(zip(("xlab", "ylab"), titles, strict=True)) | par
    heights = xtabs(x, data)
    return bars(
        heights, names_arg=names_arg, legend_text=legend_text, beside=beside, horiz=horiz, **par
    )


@method("barplot", "default")
def bars(
    height: Any,
    width: Any = 1,
    space: Any = None,
    names_arg: Any = None,
    legend_text: Any = None,
    beside: bool = False,
    horiz: bool = False,
    *,
    col: Any = None,
    border: Any = None,
    axisnames: bool = True,
    cex_names: Any = None,
    plot: bool = True,
    offset: Any = 0,
    add: bool = False,
    args_legend: Any = None,
    **par: Any,
) -> Any:
    """Draw a vector as bars, or a matrix's columns as stacks or groups; return the middles."""
    if is_frame(height):
        raise PysideError("'height' must be a vector or a matrix.", "Use as.matrix() on the frame.")
    table, rows, columns = grid_of(height)
    is_vector = unpack(height).data.ndim == 1
    gaps = doubles(
        (np.array([0, 1]) if beside and not is_vector else 0.2) if space is None else space
    )
    beside = beside or is_vector
    if beside and len(gaps) == 2:
        gaps = np.append(gaps[1], np.full(len(table) - 1, gaps[0]))
    count = table.size if beside else table.shape[1]
    widths = np.resize(doubles(width), count)
    right = np.cumsum(np.resize(gaps, count) * doubles(width).mean() + widths)
    left, middles = right - widths, right - widths / 2
    grouped = middles.reshape(table.shape, order="F") if beside else middles
    result = grouped if beside else vector(middles)
    if not plot:
        return result

    is_log = ("x" if horiz else "y") in par.get("log", "")
    floor = 0.9 * np.nanmin(table) if is_log else 0.0
    if is_log and (limits := par.get("xlim" if horiz else "ylim")) is not None:
        floor = doubles(limits)[0]
    base = np.resize(doubles(offset), count)
    if beside:
        low, high = base + floor, base + table.ravel(order="F")
    else:
        levels = base + np.vstack([np.full(count, floor), table.cumsum(axis=0)])
        low, high = levels[:-1].ravel(order="F"), levels[1:].ravel(order="F")
        left, right = left.repeat(len(table)), right.repeat(len(table))
    if col is None:
        col = "grey" if is_vector else gray_colors(len(table))
    if not add:
        # The bars stand a hair above the edge.
        feet = low if is_log else base.min() - 0.01 * (high - base.min())
        ranges = (left.min(), right.max()), extent(high, feet)
        xlim, ylim = ranges[:: -1 if horiz else 1]
        start_plot(xlim, ylim, {"xaxs" if horiz else "yaxs": "i"} | par)
    fills = col if beside else np.resize(unpack(col).flat, len(table))
    ends = (low, left, high, right) if horiz else (left, low, right, high)
    style = filled(fills, border, {"xpd": True} | only(par, "xpd", "lwd"))
    draw("bars", style, **dict(zip(("x0", "y0", "x1", "y1"), ends, strict=True)))

    names = (rows if is_vector else columns) if names_arg is None else strings(names_arg)
    if axisnames and names is not None:
        places = middles if len(names) == count else np.atleast_2d(grouped).mean(axis=0)
        if len(places) != len(names):
            raise PysideError(f"incorrect number of names: {len(names)} for {count} bars.")
        looks = for_axes(par | canvas.given({"cex_axis": cex_names}))
        axis(2 if horiz else 1, places, np.array(names, dtype=object), False, **looks)
    if isinstance(legend_text, bool | np.bool_):
        legend_text = None if is_vector or not legend_text or rows is None else np.array(rows)
    if legend_text is not None:
        _key(strings(legend_text), col, bool(horiz) == bool(beside), args_legend)
    furnish(par, (1 if horiz else 2,), framed=False)
    return result


def _key(texts: Array, col: Any, backwards: bool, options: Any) -> None:
    """Add the legend of a bar chart, in the order in which the bars are seen."""
    order = slice(None, None, -1 if backwards else 1)
    fills = np.resize(unpack(col).flat, len(texts))
    own = {name.replace(".", "_"): value for name, value in fields_of(options or {}).items()}
    usual: dict[str, Any] = {
        "x": "topright",
        "legend": texts[order],
        "fill": fills[order],
        "inset": 0.02,
        "xjust": 1,
    }
    known = own.keys() & legend.__annotations__.keys()
    legend(**usual | {name: own[name] for name in known})


def _class_count(sample: Array, rule: str) -> float:
    name = choice(rule.lower(), ("sturges", "freedman-diaconis", "fd", "scott"))
    if name == "sturges":
        return float(np.ceil(np.log2(len(sample)) + 1))
    quartiles = np.quantile(doubles(signif(sample, 5)), [0.25, 0.75])
    spread = 3.5 * sample.std(ddof=1) if name == "scott" else 2 * np.ptp(quartiles)
    if not spread > 0:
        raise PysideError(f'The rule "{rule}" needs data with some spread.', "Give the breaks.")
    return float(np.ceil(np.ptp(sample) / (spread * len(sample) ** (-1 / 3))))


def _round_breaks(low: float, high: float, count: float) -> Array:
    if low < high:
        return doubles(pretty(np.array([low, high]), count))
    # Equal values get one class, whose width R takes from their size.
    size = 0.75 * (min(abs(low), 9 + abs(low) / 10) or 1)
    width = doubles(pretty(np.array([0, size]), 1))[1]
    return np.asarray((np.ceil(low / width) - np.array([1, 0])) * width)


@method("hist", "default")
def _hist(
    x: Any,
    breaks: Any = "Sturges",
    freq: Any = None,
    probability: Any = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    col: Any = "lightgray",
    border: Any = None,
    plot: bool = True,
    labels: Any = False,
    nclass: Any = None,
    add: bool = False,
    **par: Any,
) -> RList:
    if unpack(x).type not in ("integer", "double") or unpack(x).is_factor:
        raise PysideError("hist(): 'x' must be numeric.")
    sample = doubles(x)[np.isfinite(doubles(x))]
    if not len(sample):
        raise PysideError("hist() has no finite values to count.")
    breaks = breaks if nclass is None else nclass
    edges = np.sort(doubles(_class_count(sample, breaks) if isinstance(breaks, str) else breaks))
    if len(edges) == 1:
        edges = _round_breaks(*extent(sample), min(edges[0], _MOST_BREAKS))
    widths = np.diff(edges)
    # A value that misses a break only by rounding counts as on it.
    scale = (
        np.median(widths) if len(edges) > 5 else widths.min() if len(edges) > 3 else np.ptp(sample)
    )
    nudges = np.full(len(edges), 1.0 if right else -1.0)
    nudges[0 if right else -1] *= -1 if include_lowest else 1
    fuzzy = edges + 1e-7 * scale * nudges
    classes = np.searchsorted(fuzzy, sample, "left" if right else "right") - 1
    if include_lowest:
        classes[sample == fuzzy[0]], classes[sample == fuzzy[-1]] = 0, len(widths) - 1
    if ((classes < 0) | (classes >= len(widths))).any():
        raise PysideError("some 'x' not counted; maybe 'breaks' do not span range of 'x'.")
    counts = np.bincount(classes, minlength=len(widths))
    fields = {
        "breaks": edges,
        "counts": vector(counts),
        "density": vector(counts / (len(sample) * widths)),
        "mids": vector((edges[1:] + edges[:-1]) / 2),
        "xname": source(par),
        "equidist": bool(np.ptp(widths) < 1e-7 * np.ptp(edges)),
    }
    result = record(fields, "histogram")
    if plot:
        freq = not probability if freq is None and probability is not None else freq
        _histogram(result, freq, col=col, border=border, labels=labels, add=add, **par)
    return result


@method("plot", "histogram")
def _histogram(
    x: Any,
    freq: Any = None,
    *,
    col: Any = "lightgray",
    border: Any = None,
    labels: Any = False,
    add: bool = False,
    **par: Any,
) -> None:
    freq = x["equidist"] if freq is None else freq
    edges, heights = doubles(x["breaks"]), doubles(x["counts" if freq else "density"])
    if not add:
        start_plot(extent(edges), extent(heights, 0), par)
        titles = {"main": f"Histogram of {x['xname']}", "xlab": x["xname"]}
        furnish(par, (1, 2), False, ylab="Frequency" if freq else "Density", **titles)
    draw(
        "bars",
        filled(col, border, only(par, "lty")),
        x0=edges[:-1],
        y0=0.0,
        x1=edges[1:],
        y1=heights,
    )
    if labels is not False:
        texts = strings(round_(heights, 3) if labels is True else labels)
        draw(
            "text", {"adj": (0.5, -0.5), "xpd": True}, x=doubles(x["mids"]), y=heights, label=texts
        )
