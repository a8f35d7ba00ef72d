"""Vectors, matrices and data frames as one grid of numbers, with names for its sides."""

from typing import Any, NamedTuple

from pyside.rtypes import Array, Labels, is_frame, objects, unpack
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.objects.conversion import data_matrix
from pyside.runtime.graphics.generics import unsupported


class Grid(NamedTuple):
    """A matrix of numbers, and its dimnames if it has any."""

    values: Array
    rows: Labels
    columns: Labels

    def row_names(self, prefix: str = "") -> Array:
        """Return the names of the rows, or else their numbers after `prefix`."""
        return names_or_numbers(self.rows, self.values.shape[0], prefix)

    def column_names(self, prefix: str = "") -> Array:
        """Return the names of the columns, or else their numbers after `prefix`."""
        return names_or_numbers(self.columns, self.values.shape[1], prefix)


def names_or_numbers(names: Any, count: int, prefix: str = "") -> Array:
    """Return `names` as text or, if there are none, the numbers from 1 to `count`."""
    if names is None:
        return objects(f"{prefix}{number}" for number in range(1, count + 1))
    return strings(names)


def columns_in(x: Any) -> list[Any]:
    """Return the columns of a data frame, or the elements of a list."""
    return list(unpack(x).flat)


def grid_of(x: Any) -> Grid:
    """Read a vector as one column, and a frame's factors and texts by their codes."""
    value = unpack(data_matrix(x) if is_frame(x) else x)
    if value.type == "list" or value.data.ndim > 2:
        raise unsupported(x)
    if value.data.ndim == 1:
        return Grid(doubles(value)[:, None], value.names, None)
    return Grid(doubles(value).reshape(value.data.shape, order="F"), *value.dimnames)
