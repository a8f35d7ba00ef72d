"""Asking for the type of a value."""

from collections.abc import Callable
from typing import Any

from pyside.rtypes import is_frame, unpack
from pyside.runtime.base.coercion import is_atomic, is_list
from pyside.runtime.base.objects.shapes import shape_of
from pyside.runtime.dispatch import IMPLICIT_CLASSES, r_class
from pyside.runtime.registry import described, implements


@implements("typeof", "storage.mode", kind="scalar")
def typeof(x: Any) -> str:
    """Return the type in which R would store `x`."""
    return "list" if is_frame(x) else unpack(x).type


@implements("mode", kind="scalar")
def mode(x: Any) -> str:
    """Return the type, with integers and doubles both "numeric"."""
    type = typeof(x)
    return "numeric" if type == "integer" else IMPLICIT_CLASSES.get(type, type)


_NOT_NUMBERS = {"factor", "Date", "difftime"}
_TYPE_TESTS: dict[str, Callable[[Any], bool]] = {
    "is.null": lambda x: x is None,
    "is.numeric": lambda x: mode(x) == "numeric" and _NOT_NUMBERS.isdisjoint(r_class(x)),
    "is.double": lambda x: typeof(x) == "double",
    "is.integer": lambda x: typeof(x) == "integer" and "factor" not in r_class(x),
    "is.logical": lambda x: typeof(x) == "logical",
    "is.complex": lambda x: typeof(x) == "complex",
    "is.character": lambda x: typeof(x) == "character",
    "is.list": is_list,
    "is.function": lambda x: typeof(x) == "closure",
    "is.atomic": lambda x: x is not None and is_atomic(unpack(x)),
    "is.factor": lambda x: "factor" in r_class(x),
    "is.ordered": lambda x: "ordered" in r_class(x),
    "is.table": lambda x: "table" in r_class(x),
    "is.data.frame": is_frame,
    "is.matrix": lambda x: not is_frame(x) and len(shape_of(x) or ()) == 2,
    "is.array": lambda x: not is_frame(x) and shape_of(x) is not None,
}


def _register_type_test(r_name: str, test: Callable[[Any], bool]) -> None:
    def is_type(x: Any) -> bool:
        return test(x)

    implements(r_name, kind="scalar")(described(is_type, r_name, f"R's ``{r_name}``."))


for _r_name, _test in _TYPE_TESTS.items():
    _register_type_test(_r_name, _test)


@implements("is.vector", kind="scalar")
def is_vector(x: Any, mode: str = "any") -> bool:
    """Return whether `x` is a vector or list with no attributes but names."""
    value = unpack(x)
    modes = {"any", value.type, "numeric" if value.type in ("integer", "double") else ""}
    has_elements = value.type not in ("NULL", "closure", "language")
    return has_elements and mode in modes and value.dim is None and not value.attributes
