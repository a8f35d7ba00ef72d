"""R's ``[[`` and ``$``."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, Labels, RList, Value, is_frame, pack, unpack, unpack_column
from pyside.runtime.base.arguments import ALL
from pyside.runtime.base.dataframes.parts import row_positions
from pyside.runtime.base.elements import all_within, element
from pyside.runtime.base.indexing.extraction import from_array
from pyside.runtime.base.indexing.subscripts import as_subscript, positions
from pyside.runtime.registry import implements


def one_position(subscript: Any, extent: int, labels: Labels) -> int:
    """Return the single position that ``[[`` means, which may lie past the end."""
    chosen: Array = positions(1 if subscript is True else subscript, extent, labels)
    if len(chosen) != 1:
        amount = "more" if len(chosen) else "less"
        raise PysideError(f"attempt to select {amount} than one element.", "Use single brackets.")
    return int(chosen[0])


@implements("[[")
def item(x: Any, *subscripts: Any, exact: Any = True) -> Any:
    """R's ``x[[i]]``: one element, counting from 1, or by its whole name."""
    if len(subscripts) == 1:
        (subscript,) = subscripts
        if type(x) is list and type(subscript) is int and 0 < subscript <= len(x):
            return x[subscript - 1]
        if isinstance(subscript, str) and (is_frame(x) or isinstance(x, dict | list | RList)):
            return element_named(x, subscript, bool(exact))
    if x is None:
        return None
    if is_frame(x) and len(unpack(subscripts[0])) == 1:
        position = one_position(subscripts[-1], x.shape[1], x.columns)
        if not all_within(np.array([position]), x.shape[1]):
            raise PysideError(f"subscript out of bounds: there are {x.shape[1]} columns.")
        column = unpack_column(x.iloc[:, position])
        if len(subscripts) == 1:
            return pack(column)
        return item(column, row_positions(x, subscripts[0]) + 1)
    value = unpack(x)
    if len(subscripts) > 1:
        return item(from_array(value, subscripts, drop=True), ALL)
    if value.type == "list" and subscript is not ALL and len(path := as_subscript(subscript)) > 1:
        return item(item(x, element(path, 0)), Value(path.flat[1:], path.type))
    position = one_position(subscript, len(value), value.names)
    if not 0 <= position < len(value):
        raise PysideError(f"subscript out of bounds: there is no element {subscript!r}.")
    return element(value, position)


def element_named(x: Any, name: str, exact: bool) -> Any:
    if isinstance(x, dict) and name in x:
        return x[name]
    if is_frame(x) and name in x.columns and x.columns.is_unique:
        return pack(unpack_column(x[name]))
    value = None if is_frame(x) else unpack(x)
    labels = x.columns if value is None else value.names
    names = [] if labels is None else [str(label) for label in labels]
    found = [i for i, label in enumerate(names) if label == name][:1]
    if not found and not exact:
        found = [i for i, label in enumerate(names) if label.startswith(name)]
    if len(found) != 1:
        return None
    return pack(unpack_column(x.iloc[:, found[0]])) if value is None else value.flat[found[0]]


@implements("$")
def field(x: Any, name: str) -> Any:
    """R's ``x$name``: the start of a name will do if only one has it; otherwise NULL."""
    if x is None or is_frame(x) or isinstance(x, dict) or unpack(x).type == "list":
        return element_named(x, name, exact=False)
    raise PysideError(
        f"$ operator is invalid for atomic vectors (here ${name}).",
        f'Use [, "{name}"] for a matrix, or ["{name}"] for a vector.',
    )
