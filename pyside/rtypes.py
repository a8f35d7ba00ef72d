"""The few R values that NumPy and pandas cannot tell from others.

| R | Python |
|---|---|
| NULL | `None` |
| unnamed vector of length 1 | `bool`, `int`, `float`, `str`; NA is `nan` if double, else `pd.NA` |
| unnamed vector | 1-D array; `Int64` or `boolean` array if it has NA; text as objects, NA `None` |
| named vector | `Series` indexed by strings |
| factor | `Categorical` |
| matrix or array without dimnames | array |
| matrix with dimnames | `Matrix`; a side without names has a `RangeIndex` |
| data frame | `DataFrame`; a `RangeIndex` from 0 or 1 stands for automatic row names |
| list | `list` without names, `dict` with distinct names, else (or with a class) `RList` |
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd


class Matrix(pd.DataFrame):
    """A matrix with dimnames, which R treats differently from a data frame."""

    @property
    def _constructor(self) -> type["Matrix"]:
        return type(self)


@dataclass(eq=False)
class RList:
    """A list with a class or other attributes, or with repeated or missing names.

    Elements are reached by name, by position from 0, or as attributes (``_`` stands for ``.``).
    """

    elements: list[Any]
    element_names: list[str] | None = None
    attributes: dict[str, Any] = field(default_factory=dict)

    @property
    def r_class(self) -> tuple[str, ...]:
        """R's class attribute, most specific first."""
        classes = self.attributes.get("class", ())
        return (classes,) if isinstance(classes, str) else tuple(classes)

    def __len__(self) -> int:
        return len(self.elements)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.elements)

    def __getitem__(self, key: str | int) -> Any:
        if not isinstance(key, str):
            return self.elements[key]
        if self.element_names is None or key not in self.element_names:
            raise KeyError(key)
        return self.elements[self.element_names.index(key)]

    def __getattr__(self, name: str) -> Any:
        # Through vars(): unpickling asks for attributes before the fields exist.
        for candidate in vars(self).get("element_names") or ():
            if candidate.replace(".", "_") == name:
                return self[candidate]
        raise AttributeError(name)
