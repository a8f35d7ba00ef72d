"""A record of the data that a script draws, to compare with ``r_reference/port/drawn.R``'s."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def paused() -> Iterator[None]:
    """Inside, marks are not recorded: for a figure that is compared by the data behind it."""
    global _marks
    before, _marks = _marks, None if _marks is None else defaultdict(list)
    try:
        yield
    finally:
        _marks = before


def at_one_length(columns: dict[str, Any]) -> dict[str, Array]:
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
        for name, column in at_one_length(columns).items()
    }
    if kind in ("path", "polygon"):
        x, y = (np.append(data[c], data[c][:1]) if kind == "polygon" else data[c] for c in "xy")
        kind, data = "segments", {"x0": x[:-1], "y0": y[:-1], "x1": x[1:], "y1": y[1:]}
    _marks["text" if kind == "labels" else kind].append(data)


def add_groups(x: Any, y: Any, looks: list[Any]) -> None:
    """Record which points share their `looks`: each with the centre and the size of its group."""
    looks = [np.asarray(look, dtype=object) for look in looks if np.size(look) > 1]
    if _marks is None or not looks:
        return
    places = pd.DataFrame(at_one_length({"x": x, "y": y}), dtype=float)
    shown = np.isfinite(places.to_numpy()).all(axis=1)
    keys = [np.resize(pd.factorize(look)[0], len(places))[shown] for look in looks]
    places = places[shown]
    groups = places.groupby(keys)
    if groups.ngroups > 1:
        centres, sizes = groups.transform("mean"), groups["x"].transform("size")
        add(
            "groups", x=places.x, y=places.y, group_x=centres.x, group_y=centres.y, group_size=sizes
        )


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
