"""The simplest of purrr's loops."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import RType, Value, objects, pack, unpack
from pyside.runtime.base.arguments import bound
from pyside.runtime.base.coercion import convert
from pyside.runtime.base.elements import as_elements
from pyside.runtime.base.indexing.items import item
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import bare_vector, concatenated
from pyside.runtime.dplyr.binding import bind_rows
from pyside.runtime.registry import described, implements
from pyside.runtime.tibble.masks import common_size


@implements("map", kind="list", package="purrr")
def map_(x: Any, f: Any, *args: Any, **named: Any) -> Any:
    """Call `f` on each element. A name or a number in its place takes that part of each."""
    function: Any = bound(f, args, named) if callable(f) else lambda element: item(element, f)
    elements = as_elements(x)
    return pack(elements.with_data(objects(function(each) for each in elements.data)))


@implements("map2", kind="list", package="purrr")
def map2(x: Any, y: Any, f: Any, *args: Any, **named: Any) -> Any:
    """Call `f` on each pair of elements. A single element goes with all of the other's."""
    function, firsts, seconds = bound(f, args, named), as_elements(x), as_elements(y)
    count = common_size((firsts, seconds))
    if len(seconds) not in (1, count):
        raise PysideError(f"map2(): {len(firsts)} elements cannot be paired with {len(seconds)}.")
    pairs = zip(recycled(firsts, count), recycled(seconds, count), strict=True)
    names = firsts.names if firsts.names is None else firsts.names.repeat(count // len(firsts))
    return pack(Value(objects(function(*pair) for pair in pairs), "list").with_labels(names))


@implements("walk", package="purrr", visible=False)
def walk(x: Any, f: Any, *args: Any, **named: Any) -> Any:
    """Call `f` on each element for what it does, and return `x`."""
    map_(x, f, *args, **named)
    return x


@implements("map_dfr", "map_df", package="purrr")
def map_dfr(x: Any, f: Any, *args: Any, id: str | None = None, **named: Any) -> Any:
    """Stack the tables that `f` returns. Single values, under their names, make one row."""
    return bind_rows(map_(x, f, *args, **named), id=id)


def _typed(r_name: str, type: RType, untyped: Callable[..., Any] = map_) -> Callable[..., Any]:
    def loop(*args: Any, **named: Any) -> Any:
        results = unpack(untyped(*args, **named))
        joined = bare_vector(results.flat)
        parts = [unpack(result) for result in results.flat] if joined is None else []
        if any(len(part) != 1 for part in parts):
            raise PysideError(f"{r_name}(): each result must be a single value.", "Use map().")
        joined = concatenated(parts) if joined is None else joined
        if joined.type == "character" and type != "character":
            raise PysideError(f"{r_name}(): a result is text.", "Use map_chr().")
        return pack(Value(convert(joined, type), type, results.labels))

    described(loop, r_name, f"`{r_name.partition('_')[0]}` into a {type} vector.")
    loop.__signature__ = signature(untyped)  # type: ignore[attr-defined]
    return implements(r_name, kind="vector", package="purrr")(loop)


map_dbl = _typed("map_dbl", "double")
map_int = _typed("map_int", "integer")
map_chr = _typed("map_chr", "character")
map_lgl = _typed("map_lgl", "logical")
map2_dbl = _typed("map2_dbl", "double", map2)
map2_int = _typed("map2_int", "integer", map2)
map2_chr = _typed("map2_chr", "character", map2)
map2_lgl = _typed("map2_lgl", "logical", map2)
map = map_
