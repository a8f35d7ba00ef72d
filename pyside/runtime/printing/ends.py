"""``head`` and ``tail``."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, is_frame, labels_from, pack, unpack
from pyside.runtime.base.coercion import doubles
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.registry import implements
from pyside.runtime.text.widths import aligned


def _end(x: Any, n: Any, last: bool) -> tuple[Any, list[Any]]:
    """Return one end of `x`, and the positions taken along each axis."""
    shape = x.shape if is_frame(x) else unpack(x).data.shape
    counts = doubles(n).tolist()
    if not 0 < len(counts) <= len(shape):
        raise PysideError(f"n needs 1 to {len(shape)} numbers, one for each dimension.")
    positions = []
    for extent, wanted in zip(shape, counts + [np.nan] * len(shape), strict=False):
        count = int(max(extent + wanted, 0) if wanted < 0 else np.fmin(wanted, extent))
        positions.append(np.arange(1, count + 1) + (extent - count) * last)
    part = take(x, *positions, drop=False)
    if not is_frame(x) and "ts" in unpack(x).classes and len(positions[0]):
        part = _with_times(part, unpack(x), positions[0])
    return part, positions


def _with_times(part: Any, series: Value, rows: Array) -> Any:
    """Make consecutive rows of a time series a time series again."""
    start, _, frequency = doubles(series.attributes["tsp"])
    times = np.append(start + (rows[[0, -1]] - 1) / frequency, frequency)
    return pack(unpack(part).with_attributes({"tsp": times, "class": series.attributes["class"]}))


@implements("head")
def head(x: Any, n: Any = 6) -> Any:
    """Return the first `n` elements or rows; if `n` is negative, all but that many."""
    return _end(x, n, last=False)[0]


@implements("tail")
def tail(x: Any, n: Any = 6, keepnums: bool = True) -> Any:
    """Return the last `n` elements or rows. Unnamed rows of a matrix keep their numbers."""
    part, positions = _end(x, n, last=True)
    if is_frame(x) or len(positions) < 2 or not keepnums or "ts" in unpack(x).classes:
        return part
    value = unpack(part)
    labels = list(value.dimnames)
    for axis, form in enumerate(("[{},]", "[,{}]")[: len(doubles(n))]):
        if labels[axis] is None and len(positions[axis]):
            labels[axis] = labels_from(aligned(map(form.format, positions[axis])))
    return pack(value.with_labels(*labels))
