"""``dist``, and distance objects as matrices and in print."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RArray, Value, labels_from, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import characters, matrix
from pyside.runtime.base.coercion import convert, doubles, integer, strings
from pyside.runtime.base.objects.conversion import as_matrix
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.values import numbers, real_matrix
from pyside.runtime.printing.values import print_default
from pyside.runtime.registry import implements
from pyside.runtime.text.numbers import format_numbers

_METHODS = ("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
# SciPy's names for those that it computes as R does, given finite values.
_IN_SCIPY = {"euclidean": "euclidean", "maximum": "chebyshev", "manhattan": "cityblock"}


@implements("dist")
def dist(
    x: Any, method: Any = "euclidean", diag: bool = False, upper: bool = False, p: float = 2
) -> RArray:
    """Return the distances between rows. Columns with NA are left out, and sums scaled up."""
    from scipy.spatial.distance import pdist

    table = unpack(as_matrix(x))
    if table.type == "character":
        # As in R, a column of text counts as missing, which makes dist(iris) work.
        table = table.with_data(convert(table, "double"), "double")
    table = real_matrix(table, "dist")
    data, name = table.data, choice("euclidean" if method == "euclidian" else method, _METHODS)
    if name == "minkowski" and not 0 < p < np.inf:
        raise PysideError(f"dist(): p is {p}.", "Give a positive power.")
    if name in _IN_SCIPY and data.size and np.isfinite(data).all():
        distances = pdist(np.ascontiguousarray(data), _IN_SCIPY[name])
    else:
        with np.errstate(all="ignore"):
            parts = [_from_row(row, data[i + 1 :], name, p) for i, row in enumerate(data)]
        distances = np.concatenate([np.empty(0), *parts])
    attributes: dict[str, Any] = {"Size": len(data)}
    if (rows := table.dimnames[0]) is not None:
        attributes["Labels"] = characters(rows)
    attributes |= {"Diag": diag, "Upper": upper, "method": name}
    attributes |= {"p": float(p)} if name == "minkowski" else {}
    return RArray(distances, attributes | {"class": "dist"})


def _from_row(row: Array, others: Array, name: str, p: float) -> Array:
    if name == "binary":
        usable = np.isfinite(row) & np.isfinite(others)
        either = (usable & ((row != 0) | (others != 0))).sum(axis=1)
        only_one = (usable & ((row != 0) != (others != 0))).sum(axis=1)
        return np.where(usable.any(axis=1), only_one / either.clip(1), np.nan)
    gaps = np.abs(others - row)
    if name == "canberra":
        gaps = np.where(np.isinf(gaps), 1, gaps / (np.abs(others) + np.abs(row)))
    counts = (~np.isnan(gaps)).sum(axis=1)
    if name == "maximum":
        return np.where(counts, np.nanmax(gaps, axis=1, initial=0), np.nan)
    power = {"euclidean": 2, "minkowski": p}.get(name, 1)
    # Summed in order, so that distances which tie in R tie here.
    sums = np.nancumsum(gaps**power, axis=1)[:, -1]
    return np.where(counts, (sums / (counts / len(row))) ** (1 / power), np.nan)


@implements("as.dist")
def as_dist(m: Any, diag: bool | None = None, upper: bool | None = None) -> RArray:
    """Return the lower triangle of a square matrix as distances."""
    if "dist" in (value := unpack(m)).classes:
        distances, attributes = value.flat, dict(value.attributes)
    else:
        square = numbers(m, "as.dist")
        size = len(square.data)
        if square.data.shape != (size, size):
            raise PysideError("as.dist() needs a square matrix.", "Use dist() for a table of data.")
        distances = square.data.T[~np.tri(size, dtype=bool)]
        labels = [characters(side) for side in square.dimnames if side is not None]
        attributes = {"Labels": labels[0]} if labels else {}
        attributes |= {"Size": size, "class": "dist", "Diag": False, "Upper": False}
    given = {"Diag": diag, "Upper": upper}
    return RArray(distances, attributes | {k: v for k, v in given.items() if v is not None})


def square_of(distances: Value) -> Array:
    """Return distances as a new symmetric matrix."""
    from scipy.spatial.distance import squareform

    return np.asarray(squareform(doubles(distances), checks=False))


@method("as.matrix", "dist")
def _as_matrix(x: Any) -> Any:
    value = unpack(x)
    labels = _labels(value)
    return matrix(square_of(value), labels, labels)


def _labels(distances: Value) -> Any:
    labels = distances.attributes.get("Labels")
    size = integer(distances.attributes["Size"])
    return labels_from(strings(range(1, size + 1) if labels is None else labels))


@method("print", "dist")
def _print_dist(
    x: Any, diag: bool | None = None, upper: bool | None = None, digits: int | None = None
) -> None:
    value = unpack(as_dist(x, diag, upper))
    if not len(value):
        print("dist(0)")
        return
    diag, upper = (value.attributes.get(name, False) for name in ("Diag", "Upper"))
    square, labels = square_of(value), _labels(value)
    cells = np.array(format_numbers(square.ravel(), digits), dtype=object).reshape(square.shape)
    if not upper:
        cells[~np.tri(len(cells), dtype=bool)] = ""
    if not diag:
        np.fill_diagonal(cells, "")
    rows, columns = (slice(None),) * 2 if diag or upper else (slice(1, None), slice(-1))
    print_default(
        matrix(cells[rows, columns], labels[rows], labels[columns]), quote=False, right=True
    )
