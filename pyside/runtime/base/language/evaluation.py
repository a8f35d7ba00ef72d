"""What R's syntax does beside calls: conditions, loops and the look-up of names."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Value, pack, unpack
from pyside.runtime.base.coercion import convert, plain, strings
from pyside.runtime.base.indexing.items import element_named
from pyside.runtime.base.operators.logic import and_, or_
from pyside.runtime.registry import implements


def _one_truth(x: Any) -> Any:
    value = unpack(x)
    if len(value) != 1:
        raise PysideError(
            f"the condition has length {len(value)}, not 1.", "Reduce it with any or all."
        )
    return pack(Value(convert(value, "logical").ravel(), "logical"))


def truth(condition: Any) -> bool:
    """Return the condition of an ``if`` or a ``while``, which has to be one TRUE or FALSE."""
    if type(condition) is bool:
        return condition
    result = _one_truth(condition)
    if result is pd.NA:
        raise PysideError("missing value where TRUE/FALSE needed.", "Test it with is.na first.")
    return bool(result)


def and_then(x: Any, y: Callable[[], Any]) -> Any:
    """R's ``x && y``: `y` is called only if it can change the result."""
    first = x if type(x) is bool else _one_truth(x)
    return False if first is False else and_(first, _one_truth(y()))


def or_else(x: Any, y: Callable[[], Any]) -> Any:
    """R's ``x || y``: `y` is called only if it can change the result."""
    first = x if type(x) is bool else _one_truth(x)
    return True if first is True else or_(first, _one_truth(y()))


def each(x: Any) -> Iterable[Any]:
    """Return the values that ``for`` runs through; a factor gives its text."""
    if type(x) is range:
        return x
    return list(convert(plain(unpack(x)), "list").ravel(order="F"))


def lookup(data: Any, name: str, otherwise: Callable[[], Any] | None = None) -> Any:
    """Find a name as ``with`` and ``attach`` do: in `data`, and failing that in the script."""
    found = element_named(data, name, exact=True)
    if found is not None:
        return found
    if otherwise is not None:
        try:
            return otherwise()
        except NameError:
            pass
    raise PysideError(f"object '{name}' not found.", "It is neither a column nor a variable.")


def get_column(name: Any, *tables: Any) -> Any:
    """R's ``get(name)`` where columns stand as variables. The nearest table comes first."""
    if unpack(name).type != "character" or len(unpack(name)) != 1:
        raise PysideError("get() needs one name, as text.")
    (text,) = strings(name)
    for table in tables:
        if (found := element_named(table, text, exact=True)) is not None:
            return found
    raise PysideError(
        f"get(): '{text}' is not a column, and only a column can be found by a computed name.",
        "Use the variable itself, or port with --keep-r.",
    )


@implements("%||%")
def or_default(x: Any, y: Any) -> Any:
    """Return `x`, or `y` if `x` is NULL."""
    return y if x is None else x


@implements("identity", "force", kind="same")
def identity(x: Any) -> Any:
    """Return `x`."""
    return x
