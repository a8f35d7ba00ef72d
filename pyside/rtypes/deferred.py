"""Named doubles that cost little to make, for the steps of loops."""

from typing import Any, SupportsIndex

import numpy as np
import pandas as pd

from pyside.rtypes.value import Value, labels_from


class DeferredSeries(pd.Series):
    """A `Series` of doubles that turns into a plain one when pandas first looks inside it.

    Building a `Series` takes many times as long as a step of a loop in R, and most are dropped
    unread. Until then `parts` holds an array and its names, or one number and a tuple of its name.
    """

    parts: tuple[Any, Any]

    def __init__(self, numbers: Any, names: Any) -> None:
        # Past pandas' __setattr__, which would look inside.
        self.__dict__["parts"] = numbers, names

    def unpacked(self) -> Value:
        """Return the vector, taken apart."""
        numbers, names = self.parts
        if type(numbers) is not np.ndarray:
            numbers, names = np.array([numbers]), labels_from(names)
        return Value(numbers, "double", (names,))

    def _built(self) -> "pd.Series[Any]":
        value = self.unpacked()
        del self.__dict__["parts"]
        object.__setattr__(self, "__class__", pd.Series)
        pd.Series.__init__(self, value.data, value.names, copy=False)  # type: ignore[call-arg]
        return self

    def __getattr__(self, name: str) -> Any:  # type: ignore[misc]
        return getattr(self._built(), name)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return self._built().__reduce_ex__(protocol)


def _defer(name: str, operation: np.ufunc, *, reflected: bool) -> None:
    original = getattr(pd.Series, name)

    @np.errstate(all="ignore")
    def calculate(x: DeferredSeries, other: Any) -> Any:
        # The method may have been looked up before `x` was built.
        if type(x) is not DeferredSeries or not isinstance(other, (float, int)):
            return original(x, other)
        numbers, names = x.parts
        result = operation(other, numbers) if reflected else operation(numbers, other)
        return DeferredSeries(result, names)

    setattr(DeferredSeries, name, calculate)


# The operators that a port writes between any value and one number.
for _name, _operation in {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "truediv": np.true_divide,
    "pow": np.power,
}.items():
    _defer(f"__{_name}__", _operation, reflected=False)
    _defer(f"__r{_name}__", _operation, reflected=True)
