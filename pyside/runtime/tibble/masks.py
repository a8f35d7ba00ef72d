"""Evaluate a function of a table's columns, as R evaluates an expression among them."""

from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, columns_of, is_frame, pack, unpack
from pyside.runtime.base.elements import element_attributes


class Columns(Mapping[str, Any]):
    """The columns of a table as R's vectors, each built only if it is asked for."""

    def __init__(self, table: Mapping[str, Value], size: int) -> None:
        self.table, self.size = table, size

    def __getitem__(self, name: str) -> Any:
        if name == ".data":  # the tidyverse's name for all the columns
            return dict(self)
        if name not in self.table:
            listed = ", ".join(list(self.table)[:20])
            raise PysideError(f"object '{name}' not found.", f"The columns are: {listed}.")
        return self._vector(name)

    def _vector(self, name: str) -> Any:
        return pack(self.table[name])

    def get(self, name: str, default: Any = None) -> Any:
        """Return a column, or `default` if there is none of that name."""
        return self._vector(name) if name in self.table else default

    def __contains__(self, name: object) -> bool:
        return name in self.table

    def __iter__(self) -> Iterator[str]:
        return iter(self.table)

    def __len__(self) -> int:
        return len(self.table)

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
        """Return the columns that an argument makes: an unnamed table makes several."""
        result = self.evaluate(expression)
        if not name and is_frame(result):
            return dict(zip(result.columns, columns_of(result), strict=True))
        if not name and isinstance(result, dict):
            return {key: as_column(part, key) for key, part in result.items()}
        return {name: as_column(result, name)}

    def per_row(self, expression: Any, name: str) -> Value:
        """Evaluate an expression that has one value for each row, or one for all."""
        return recycled(as_column(self.evaluate(expression), name), self.size, name)


_CURRENT: ContextVar[Columns] = ContextVar("columns")


def current(caller: str) -> Columns:
    """Return the columns that the verb in progress is looking at."""
    if (columns := _CURRENT.get(None)) is None:
        raise PysideError(f"{caller}() works only inside a verb such as mutate() or summarise().")
    return columns


def as_column(x: Any, name: str) -> Value:
    """Return a vector without its names. A matrix of one column counts as that column."""
    value = unpack(x)
    if value.data.ndim == 1 and not (value.attributes or value.labels or value.one_dimensional):
        return value
    if is_frame(x) or value.data.shape[1:] not in ((), (1,)):
        raise PysideError(
            f"The column `{name}` would hold a whole table, which pandas cannot do.",
            "Add its columns one by one, or with bind_cols().",
        )
    is_special = not {"factor", "Date", "difftime"}.isdisjoint(value.classes)
    return Value(value.flat, value.type, (), element_attributes(value) if is_special else {})


def common_size(values: Iterable[Value]) -> int:
    """Return the length that single values are to be repeated to."""
    return next((len(value) for value in values if len(value) != 1), 1)


def recycled(value: Value, size: int, name: str) -> Value:
    """Repeat a single value `size` times. The tidyverse recycles nothing longer."""
    if len(value) == size:
        return value
    if len(value) != 1:
        raise PysideError(f"`{name}` must have {size} values or 1, not {len(value)}.")
    return Value(np.repeat(value.flat, size), value.type, (), value.attributes)
