"""Histograms, with R's choice of classes."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.maths.rounding import round_, signif
from pyside.runtime.base.vectors.intervals import pretty
from pyside.runtime.dispatch import method
from pyside.runtime.graphics.arguments import only, source
from pyside.runtime.graphics.canvas import extent, start_plot
from pyside.runtime.graphics.parts.frames import furnish
from pyside.runtime.graphics.parts.shapes import add_text, rect

_MOST_BREAKS = 1_000_000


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


def _edges(sample: Array, breaks: Any) -> Array:
    """Return the ends of the classes, from these, from their number or from a rule's name."""
    edges = np.sort(doubles(_class_count(sample, breaks) if isinstance(breaks, str) else breaks))
    return edges if len(edges) > 1 else _round_breaks(*extent(sample), min(edges[0], _MOST_BREAKS))


def _counts(sample: Array, edges: Array, right: bool, include_lowest: bool) -> Array:
    """Count the values in each class. One that misses an edge only by rounding is on it."""
    widths = np.diff(edges)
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
    return np.bincount(classes, minlength=len(widths))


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
    edges = _edges(sample, breaks if nclass is None else nclass)
    counts, widths = _counts(sample, edges, right, include_lowest), np.diff(edges)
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
    rect(edges[:-1], 0, edges[1:], heights, col=col, border=border, **only(par, "lty"))
    if labels is not False:
        texts = round_(heights, 3) if labels is True else labels
        add_text(x["mids"], heights, texts, adj=(0.5, -0.5), xpd=True)
