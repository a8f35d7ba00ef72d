"""A record of the data that a script draws, to compare with ``r_reference/port/drawn.R``'s."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from pyside.rtypes import Array

_marks: defaultdict[str, list[dict[str, Array]]] | None = None


def start() -> None:
    """Begin recording. From now on no figure is rendered, and devices write empty files."""
    global _marks
    _marks = defaultdict(list)


def stop() -> None:
    """Go back to rendering figures."""
    global _marks
    _marks = None


def is_recording() -> bool:
    return _marks is not None


def recycled(columns: dict[str, Any]) -> dict[str, Array]:
    """Repeat each column to the length of the longest; all are empty if one is."""
    arrays = {name: np.atleast_1d(column) for name, column in columns.items()}
    lengths = [len(array) for array in arrays.values()]
    count = max(lengths) if lengths and all(lengths) else 0
    return {name: a if len(a) == count else np.resize(a, count) for name, a in arrays.items()}


def add(kind: str, **columns: Any) -> None:
    """Record marks. A ``path`` or a ``polygon`` counts as its segments, ``labels`` as text."""
    if _marks is None:
        return
    data = {
        name: column.astype(object if column.dtype.kind in "OU" else float)
        for name, column in recycled(columns).items()
    }
    if kind in ("path", "polygon"):
        x, y = (np.append(data[c], data[c][:1]) if kind == "polygon" else data[c] for c in "xy")
        kind, data = "segments", {"x0": x[:-1], "y0": y[:-1], "x1": x[1:], "y1": y[1:]}
    _marks["text" if kind == "labels" else kind].append(data)


def report() -> dict[str, pd.DataFrame]:
    """Return a table for each kind of mark that was drawn since the last report."""
    tables = {}
    for kind, parts in (_marks or {}).items():
        table = pd.DataFrame({name: np.concatenate([p[name] for p in parts]) for name in parts[0]})
        table = table.dropna(how="all" if kind == "ablines" else "any")
        if "label" in table:
            table = table[table["label"] != ""]
        if len(table):
            tables[kind] = table.reset_index(drop=True)
    if _marks:
        _marks.clear()
    return tables
