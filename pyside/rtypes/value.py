"""An R value as R itself sees it: a type, data and attributes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.rtypes.containers import classes_in

Array: TypeAlias = NDArray[Any]
Labels: TypeAlias = "pd.Index[Any] | None"
RType: TypeAlias = Literal[
    "NULL", "logical", "integer", "double", "complex", "character", "list", "closure", "language"
]

LARGEST_INTEGER = 2**31 - 1
# pandas takes longer to interpret a plain `object` than to build a short index or column.
OBJECT = np.dtype(object)


@dataclass(slots=True, eq=False)
class Value:
    """Any R value, taken apart. `data` may be the caller's own array: never write to it.

    Attributes
    ----------
    data
        The elements, in R's shape. Logical and integer data that hold NA are floats with `nan`.
        Text is objects with `None` for NA. A list holds Python values, a factor codes from 1.
    type
        R's ``typeof``.
    labels
        Names or dimnames: one entry for each axis, or none at all.
    attributes
        All the others, as Python values. A data frame's ``row.names`` is its `pandas.Index`.
    one_dimensional
        Whether 1-D data have a ``dim``, as a one-way table does.
    """

    data: Array
    type: RType
    labels: tuple[Labels, ...] = ()
    attributes: dict[str, Any] = field(default_factory=dict)
    one_dimensional: bool = False

    def __len__(self) -> int:
        return self.data.size

    @property
    def flat(self) -> Array:
        """The elements in R's order, down the columns."""
        return self.data if self.data.ndim == 1 else self.data.ravel(order="F")

    @property
    def dim(self) -> tuple[int, ...] | None:
        """R's ``dim`` attribute."""
        return self.data.shape if self.data.ndim > 1 or self.one_dimensional else None

    @property
    def names(self) -> Labels:
        """R's ``names``."""
        return self.labels[0] if len(self.labels) == 1 else None

    @property
    def dimnames(self) -> tuple[Labels, ...]:
        """The labels of every axis, `None` where there are none."""
        return self.labels or (None,) * self.data.ndim

    @property
    def titles(self) -> list[Any]:
        """The names of the dimnames, `None` where there are none."""
        return [None if side is None else side.name for side in self.dimnames]

    @property
    def has_labels(self) -> bool:
        """Whether any axis is labelled."""
        return any(side is not None for side in self.labels)

    @property
    def classes(self) -> tuple[str, ...]:
        """R's ``class`` attribute, most specific first."""
        return classes_in(self.attributes)

    @property
    def is_factor(self) -> bool:
        """Whether the data are codes into `levels`."""
        return bool(self.attributes) and "factor" in self.classes

    @property
    def levels(self) -> Array:
        """A factor's levels, as text."""
        return np.atleast_1d(np.asarray(self.attributes.get("levels", ()), dtype=object))

    @property
    def missing(self) -> NDArray[np.bool_]:
        """Where the data are NA or NaN."""
        if self.data.dtype.kind in "fc":
            return np.asarray(np.isnan(self.data))
        if self.type == "character":
            return np.asarray(pd.isna(self.data))
        return np.zeros(self.data.shape, dtype=bool)

    def with_data(self, data: Array, type: RType | None = None) -> "Value":
        """Return other data of the same shape under the same labels and attributes."""
        return Value(data, type or self.type, self.labels, self.attributes, self.one_dimensional)

    def with_attributes(self, attributes: dict[str, Any]) -> "Value":
        """Return the same data and labels with `attributes` in place of its own."""
        return Value(self.data, self.type, self.labels, attributes, self.one_dimensional)

    def with_labels(self, *labels: Labels) -> "Value":
        """Return the same data and attributes with `labels` in place of its own."""
        return Value(self.data, self.type, labels, self.attributes, self.one_dimensional)


def objects(elements: Iterable[Any]) -> Array:
    """Return a 1-D array of the elements as they are, even if they are arrays themselves."""
    return np.fromiter(elements, dtype=object)


def labels_from(texts: Iterable[Any], name: str | None = None) -> "pd.Index[Any]":
    """Return text as the labels of an axis."""
    data = texts if isinstance(texts, np.ndarray | pd.Index) else objects(texts)
    return pd.Index(data, dtype=OBJECT, name=name, copy=False, tupleize_cols=False)
