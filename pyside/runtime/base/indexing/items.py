"""R's ``[[`` and ``$``."""

from collections.abc import Mapping
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import Array, Labels, RList, Value, is_frame, pack, unpack, unpack_column
from pyside.runtime.base.arguments import ALL, partial_match
from pyside.runtime.base.coercion import is_list
from pyside.runtime.base.dataframes.parts import matrices_in, row_positions
from pyside.runtime.base.elements import element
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
        if not 0 <= position < x.shape[1]:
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
    """Return a list's element, or a column; unless `exact`, the start of its name will do."""
    if isinstance(x, Mapping) and (exact or name in x):
        return x.get(name)
    if not is_frame(x):
        value = unpack(x)
        found = _position_named(value.names, name, exact)
        return None if found is None else value.flat[found]
    if name in x.columns and x.columns.is_unique:
        return pack(unpack_column(x[name]))
    if name in (matrices := matrices_in(x)):
        return pack(matrices[name][1])
    found = _position_named(x.columns, name, exact)
    return None if found is None else pack(unpack_column(x.iloc[:, found]))


def _position_named(labels: Labels, name: str, exact: bool) -> int | None:
    names = [] if labels is None else [str(label) for label in labels.tolist()]
    return partial_match(name, names) if name in names or not exact else None


@implements("$")
def field(x: Any, name: str) -> Any:
    """R's ``x$name``: the start of a name will do if only one has it; otherwise NULL."""
    if x is None or is_list(x):
        return element_named(x, name, exact=False)
    raise PysideError(
        f"$ operator is invalid for atomic vectors (here ${name}).",
        f'Use [, "{name}"] for a matrix, or ["{name}"] for a vector.',
    )
