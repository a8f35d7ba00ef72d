"""The positions of the elements that are true, largest or smallest."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, labels_from, pack, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import convert, doubles, integers
from pyside.runtime.base.elements import gather_labels, untitled
from pyside.runtime.base.objects.conversion import matrix_value
from pyside.runtime.registry import implements

# In ``max.col``, entries this near the largest, relative to the row's size, tie with it.
_TIED = 1e-5


def _numbered(value: Value, chosen: Array, use_names: Any = True) -> Any:
    names = gather_labels(value.names, chosen) if use_names else None
    return pack(Value(chosen + 1, "integer", untitled([names])))


@implements("which")
def which(x: Any, arr_ind: Any = False, use_names: Any = True) -> Any:
    """Return the positions, from 1, that are true; with `arr_ind`, as rows and columns."""
    value = unpack(x)
    if value.type != "logical":
        raise PysideError(f"argument to 'which' is not logical but {value.type}.")
    chosen = np.flatnonzero(value.flat if value.data.dtype == bool else value.flat == 1)
    if not arr_ind or value.dim is None:
        return _numbered(value, chosen, use_names)
    cells = np.column_stack(np.unravel_index(chosen, value.dim, order="F"))
    own = ["row", "col"] if cells.shape[1] == 2 else [f"dim{k + 1}" for k in range(cells.shape[1])]
    axes = [title or name for title, name in zip(value.titles, own, strict=True)]
    rows = gather_labels(value.dimnames[0], cells[:, 0]) if len(cells) else None
    labels = untitled([rows, labels_from(axes)])
    return pack(Value(cells + 1, "integer", labels if use_names else ()))


def _position_of(x: Any, find: Callable[[Array], np.intp]) -> Any:
    value = unpack(x)
    key = doubles(value)
    if len(key) and not np.isnan(key[found := find(key)]):
        return _numbered(value, np.array([found]))
    present = np.flatnonzero(~np.isnan(key))
    return _numbered(value, present[[find(key[present])]] if present.size else present)


@implements("which.max", kind="vector")
def which_max(x: Any) -> Any:
    """Return the position, from 1, of the first largest element."""
    return _position_of(x, np.argmax)


@implements("which.min", kind="vector")
def which_min(x: Any) -> Any:
    """Return the position, from 1, of the first smallest element."""
    return _position_of(x, np.argmin)


@implements("max.col", kind="vector")
def max_col(m: Any, ties_method: Any = "random") -> Any:
    """Return the column, from 1, of each row's largest element."""
    ties = choice(ties_method, ["random", "first", "last"])
    data = convert(matrix_value(m), "double")
    if ties == "random":
        found = _largest_by_lot(data) + 1
    else:
        found = data.shape[1] - data[:, ::-1].argmax(1) if ties == "last" else data.argmax(1) + 1
    return pack(Value(np.where(np.isnan(data).any(axis=1), np.nan, found), "integer"))


def _largest_by_lot(data: Array) -> Array:
    """Go along each row, drawing a number at every tie with the leader, even one that will lose."""
    from pyside.runtime.stats.random.stream import random_state  # stats imports this module

    margin = _TIED * np.where(np.isinf(data), 0, np.abs(data)).max(axis=1)
    leader, rivals = data[:, 0], np.ones(data.shape)
    takes_lead, is_tie = np.zeros((2, *data.shape), dtype=bool)
    for at in range(1, data.shape[1]):
        takes_lead[:, at] = ahead = data[:, at] > leader + margin
        is_tie[:, at] = ~ahead & (data[:, at] >= leader - margin)
        rivals[:, at] = np.where(ahead, 1, rivals[:, at - 1] + is_tie[:, at])
        leader = np.where(ahead, data[:, at], leader)
    takes_lead[is_tie] = rivals[is_tie] * random_state.uniform(int(is_tie.sum())) < 1
    return np.asarray((takes_lead * np.arange(data.shape[1])).max(axis=1))


@implements("arrayInd", kind="matrix")
def array_ind(ind: Any, dim: Any) -> Array:
    """Return the subscripts, from 1, of the cells at the positions `ind` of an array."""
    return np.column_stack(np.unravel_index(integers(ind) - 1, integers(dim), order="F")) + 1
