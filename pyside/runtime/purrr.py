"""The simplest of purrr's loops."""

from collections.abc import Callable
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import RType, Value, objects, pack, unpack
from pyside.runtime.base.arguments import bound
from pyside.runtime.base.coercion import convert
from pyside.runtime.base.elements import as_elements
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.vectors.combining import bare_vector, concatenated
from pyside.runtime.registry import described, implements


@implements("map", kind="list", package="purrr")
def map_(x: Any, f: Any, *args: Any, **named: Any) -> Any:
    """Call `f` on each element. A name or a number in its place takes that part of each."""
    function: Any = bound(f, args, named) if callable(f) else lambda element: item(element, f)
    elements = as_elements(x)
    return pack(elements.with_data(objects(function(each) for each in elements.data)))


@implements("walk", package="purrr", visible=False)
def walk(x: Any, f: Any, *args: Any, **named: Any) -> Any:
    """Call `f` on each element for what it does, and return `x`."""
    map_(x, f, *args, **named)
    return x


def _typed(r_name: str, type: RType) -> Callable[..., Any]:
    def loop(x: Any, f: Any, *args: Any, **named: Any) -> Any:
        results = unpack(map_(x, f, *args, **named))
        joined = bare_vector(results.flat)
        parts = [unpack(result) for result in results.flat] if joined is None else []
        if any(len(part) != 1 for part in parts):
            raise PysideError(f"{r_name}(): each result must be a single value.", "Use map().")
        joined = concatenated(parts) if joined is None else joined
        if joined.type == "character" and type != "character":
            raise PysideError(f"{r_name}(): a result is text.", "Use map_chr().")
        return pack(Value(convert(joined, type), type, results.labels))

    described(loop, r_name, f"`map` into a {type} vector.")
    return implements(r_name, kind="vector", package="purrr")(loop)


map_dbl = _typed("map_dbl", "double")
map_int = _typed("map_int", "integer")
map_chr = _typed("map_chr", "character")
map_lgl = _typed("map_lgl", "logical")
map = map_
