"""Evaluate a function of a table's columns, as R evaluates an expression among them."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any, NoReturn

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, columns_of, is_frame, pack, unpack
from pyside.runtime.base.elements import elements_at


class Columns(dict[str, Any]):
    """The columns of a table, or of one group of its rows, as R's vectors."""

    def __init__(self, columns: Mapping[str, Value], size: int) -> None:
        super().__init__({name: pack(value) for name, value in columns.items()})
        self.size = size

    def __missing__(self, name: str) -> NoReturn:
        listed = ", ".join(list(self)[:20])
        raise PysideError(f"object '{name}' not found.", f"The columns are: {listed}.")

    def evaluate(self, expression: Any) -> Any:
        """Call a function of the columns. Anything else is its own value."""
        if not callable(expression):
            return expression
        token = _CURRENT.set(self)
        try:
            return expression(self)
        finally:
            _CURRENT.reset(token)

    def results(self, name: str, expression: Any) -> dict[str, Value]:
        """Return the columns that an argument makes: an unnamed data frame makes several."""
        result = self.evaluate(expression)
        if is_frame(result) and not name:
            return dict(zip(result.columns, columns_of(result), strict=True))
        return {name: as_column(result, name)}


_CURRENT: ContextVar[Columns] = ContextVar("columns")


def current(caller: str) -> Columns:
    """Return the columns that the verb in progress is looking at."""
    if (columns := _CURRENT.get(None)) is None:
        raise PysideError(f"{caller}() works only inside a verb such as mutate() or summarise().")
    return columns


def as_column(x: Any, name: str) -> Value:
    """Return a vector without its names. A matrix of one column counts as that column."""
    value = unpack(x)
    if is_frame(x) or value.data.shape[1:] not in ((), (1,)):
        raise PysideError(
            f"The column `{name}` would hold a whole table, which pandas cannot do.",
            "Add its columns one by one, or with bind_cols().",
        )
    is_special = value.is_factor or "Date" in value.classes
    return Value(value.flat, value.type, (), value.attributes if is_special else {})


def recycled(value: Value, size: int, name: str) -> Value:
    """Repeat a single value `size` times. The tidyverse recycles nothing longer."""
    if len(value) == size:
        return value
    if len(value) != 1:
        raise PysideError(f"`{name}` must have {size} values or 1, not {len(value)}.")
    return elements_at(value, np.zeros(size, dtype=np.int64))
