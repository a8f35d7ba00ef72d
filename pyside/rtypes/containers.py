"""The few R values that NumPy and pandas cannot tell from others."""

import operator
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray


def classes_in(attributes: Mapping[Any, Any]) -> tuple[str, ...]:
    """Read R's ``class`` attribute, which is a bare string where there is only one class."""
    classes = attributes.get("class", ())
    return (classes,) if isinstance(classes, str) else tuple(classes)


class TypedNA(float):
    """A `nan` that stands for one missing integer or string.

    The type matters: as a subscript it picks one element, where a logical NA picks them all.
    """

    def __repr__(self) -> str:
        return "NA_INTEGER" if self is NA_INTEGER else "NA_CHARACTER"

    def __reduce__(self) -> str:
        # A name, so that a copy or a pickle is the same object again.
        return repr(self)


NA_INTEGER = TypedNA("nan")
NA_CHARACTER = TypedNA("nan")


class Matrix(pd.DataFrame):
    """A matrix with dimnames, which R treats differently from a data frame.

    Its other attributes, such as ``class`` and ``scaled:center``, are in `attrs`.
    """

    @property
    def _constructor(self) -> type["Matrix"]:
        return type(self)

    def __finalize__(self, other: object, method: str | None = None, **_: object) -> Self:
        # pandas would hand `attrs` on to every slice and product; R does not.
        if method == "copy" and isinstance(other, Matrix):
            self.attrs = other.attrs
        return self

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        result = super().__array_ufunc__(ufunc, method, *inputs, **options)  # type: ignore[misc]
        by_element = method == "__call__" and ufunc is not np.matmul
        return _with_attributes_of(inputs, result) if by_element else result


def _with_attributes_of(operands: tuple[Any, ...], result: Any) -> Any:
    """Arithmetic keeps the operands' attributes, the first one's above all; a test keeps none."""
    donors = [operand for operand in operands if isinstance(operand, Matrix) and operand.attrs]
    if donors and isinstance(result, Matrix) and all(t.kind != "b" for t in result.dtypes):
        result.attrs = {k: v for donor in reversed(donors) for k, v in donor.attrs.items()}
    return result


def _keep_attributes_in(name: str) -> None:
    original = getattr(pd.DataFrame, name)
    setattr(Matrix, name, lambda *operands: _with_attributes_of(operands, original(*operands)))


for _name in ("neg", "pos", "abs"):
    _keep_attributes_in(f"__{_name}__")
for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    _keep_attributes_in(f"__{_name}__")
    _keep_attributes_in(f"__r{_name}__")


@dataclass(eq=False)
class RArray:
    """A vector or array with attributes that no pandas object has room for.

    `values` is the bare vector or array. `attributes` has R's names: ``dimnames``, ``class``...
    Arithmetic with a single number keeps the attributes.
    """

    values: Any
    attributes: dict[str, Any] = field(default_factory=dict)
    # Above an array's, so that a NumPy number on the left leaves the operation to this class.
    __array_priority__ = 1

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __len__(self) -> int:
        return len(self.values)


def _cell_by_cell(name: str) -> None:
    operation = getattr(operator, name)

    def on_left(x: RArray, number: float) -> RArray:
        return RArray(operation(x.values, number), x.attributes)

    def on_right(x: RArray, number: float) -> RArray:
        return RArray(operation(number, x.values), x.attributes)

    setattr(RArray, f"__{name}__", on_left)
    setattr(RArray, f"__r{name}__", on_right)


for _name in ("add", "sub", "mul", "truediv", "pow"):
    _cell_by_cell(_name)


@dataclass(frozen=True, eq=False)
class Formula:
    """A model formula, such as ``y ~ a + log(b)``.

    `variables` supplies whatever is not a column of the data, under its text in the formula:
    a value, or a function that computes the value from the data.
    """

    text: str
    variables: Mapping[str, Any] = field(default_factory=dict)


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
        return classes_in(self.attributes)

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
