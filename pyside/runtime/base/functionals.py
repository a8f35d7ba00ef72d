"""Functions that call a function on the elements of lists and vectors."""

import functools
import inspect
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import MISSING, Named, bound, dots, match_fun, with_sources
from pyside.runtime.base.coercion import convert, integer, plain
from pyside.runtime.base.combining import as_arguments, bare_numbers, concatenated, unlist
from pyside.runtime.base.constants import NA_INTEGER
from pyside.runtime.base.extraction import as_elements, take
from pyside.runtime.base.logic import not_, truth
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.subscripts import untitled
from pyside.runtime.dispatch import match_names
from pyside.runtime.registry import implements


def simplified(results: Value, higher: bool = False) -> Value:
    """Turn a list of results of one length into a vector or a matrix, as ``sapply`` does."""
    if (numbers := bare_numbers(results)) is not None:
        return numbers
    parts = [unpack(result) for result in results.data]
    lengths = set(map(len, parts))
    if lengths == {1}:
        return unpack(unlist(results, recursive=False))
    if len(lengths) != 1 or lengths == {0}:
        return results
    whole, first = plain(concatenated(parts)), parts[0]
    shape, labels = (
        (first.data.shape, first.dimnames) if higher else ((len(first),), (first.names,))
    )
    data = whole.data.reshape((*shape, len(parts)), order="F")
    return Value(data, whole.type, (*untitled(labels), results.names))


@implements("simplify2array")
def simplify2array(x: Any, higher: Any = True) -> Any:
    """Turn a list of results of one length into a vector, a matrix or an array."""
    return pack(simplified(unpack(x), higher))


def _mapped(x: Any, function: Callable[..., Any]) -> Value:
    elements = as_elements(x)
    return Value(objects(map(function, elements.data)), "list", untitled(elements.labels))


def _named_by_text(results: Value, x: Any) -> Value:
    value = unpack(x)
    if results.names is None and value.type == "character":
        return results.with_labels(labels_from(value.flat))
    return results


@implements("lapply", kind="list")
def lapply(x: Any, fun: Any, *args: Any, **named: Any) -> Any:
    """Return a list of `fun` of each element."""
    return pack(_mapped(x, bound(fun, args, named)))


@implements("sapply")
def sapply(
    x: Any, fun: Any, *args: Any, simplify: Any = True, use_names: Any = True, **named: Any
) -> Any:
    """Return `fun` of each element, as a vector or a matrix if the results allow."""
    results = _mapped(x, bound(fun, args, named))
    if use_names:
        results = _named_by_text(results, x)
    return pack(simplified(results, simplify == "array") if simplify else results)


@implements("vapply")
def vapply(
    x: Any, fun: Any, fun_value: Any, *args: Any, use_names: Any = True, **named: Any
) -> Any:
    """Return `fun` of each element, every result being like `fun_value`."""
    model, results = unpack(fun_value), _named_by_text(_mapped(x, bound(fun, args, named)), x)
    parts = [unpack(result) for result in results.data]
    whole = concatenated([Value(model.flat[:0], model.type), *parts])
    if whole.type != model.type or any(len(part) != len(model) for part in parts):
        raise PysideError(f"vapply's values must be of type {model.type} and length {len(model)}.")
    if len(model) == 1:
        return pack(whole.with_labels(results.names if use_names else None))
    inner = model.dimnames if model.has_labels or not parts else parts[0].dimnames
    data = whole.data.reshape((*model.data.shape, len(parts)), order="F")
    return pack(Value(data, whole.type, (*inner, results.names) if use_names else ()))


def _call(function: Callable[..., Any], arguments: list[Named]) -> Any:
    """Call a function with R's arguments, whose names are those of R's parameters."""
    if not any(name for name, _ in arguments):
        return function(*(value for _, value in arguments))
    if _takes_only_dots(function):
        # The function takes dots, in which order matters and a name may be repeated.
        options = getattr(function, "__kwdefaults__", None) or {}
        chosen = {_snake_case(n): v for n, v in arguments if _snake_case(n) in options}
        keeps_names = function.__code__.co_flags & inspect.CO_VARKEYWORDS
        rest = (a for a in arguments if _snake_case(a.name) not in options)
        return function(*(a if a.name and keeps_names else a.value for a in rest), **chosen)
    named = match_names(function, {n: v for n, v in arguments if n}, function.__name__)
    return function(*(value for name, value in arguments if not name), **named)


def _takes_only_dots(function: Callable[..., Any]) -> bool:
    if not (function.__module__ or "").startswith("pyside.runtime."):
        return False
    return (
        bool(function.__code__.co_flags & inspect.CO_VARARGS) and not function.__code__.co_argcount
    )


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).replace(".", "_")


@implements("do.call")
def do_call(what: Any, args: Any) -> Any:
    """Call a function with the elements of a list as its arguments."""
    return _call(match_fun(what), as_arguments(args))


@implements("mapply")
def mapply(
    fun: Any,
    *args: Any,
    more_args: Any = None,
    simplify: Any = True,
    use_names: Any = True,
    **named: Any,
) -> Any:
    """Return `fun` of the first elements of the arguments, of the second, and so on."""
    function, arguments, fixed = match_fun(fun), dots(args, named), as_arguments(more_args)
    columns = [as_elements(value) for _, value in arguments]
    count = max(map(len, columns)) if all(map(len, columns)) else 0
    tags = [name for name, _ in arguments]
    rows = zip(*(recycled(column, count) for column in columns), strict=True)
    results = Value(objects(_call(function, [*map(Named, tags, r), *fixed]) for r in rows), "list")
    if use_names and len(columns[0]) == count:
        results = _named_by_text(results.with_labels(columns[0].names), arguments[0].value)
    return pack(simplified(results) if simplify else results)


@implements("Map", kind="list")
def map_(f: Any, *args: Any, **named: Any) -> Any:
    """Return a list of `f` of the first elements of the arguments, of the second, and so on."""
    return mapply(f, *args, simplify=False, **named)


@implements("Filter")
def filter_(f: Any, x: Any) -> Any:
    """Return the elements for which `f` is true."""
    flags = convert(unpack(unlist(lapply(x, f))), "logical")
    return take(x, np.flatnonzero(flags == 1) + 1)


@implements("Find")
def find(f: Any, x: Any) -> Any:
    """Return the first element for which `f` is true, or NULL."""
    return next((element for element in as_elements(x).data if truth(match_fun(f)(element))), None)


@implements("Position", kind="scalar")
def position(f: Any, x: Any) -> Any:
    """Return the position, from 1, of the first element for which `f` is true, or NA."""
    numbered = enumerate(as_elements(x).data, 1)
    return next(
        (number for number, element in numbered if truth(match_fun(f)(element))), NA_INTEGER
    )


@implements("Reduce")
def reduce(f: Any, x: Any, init: Any = MISSING, right: Any = False, accumulate: Any = False) -> Any:
    """Combine the elements two at a time, from the left or from the right."""
    # R's own names for the two arguments show in what cbind and rbind make of vectors.
    sources = ["", "init"] if right else ["init", ""]
    function = with_sources(match_fun(f), sources)
    elements = list(as_elements(x).data[:: -1 if right else 1])
    elements = elements if init is MISSING else [init, *elements]
    step = (lambda so_far, element: function(element, so_far)) if right else function
    if not accumulate:
        return functools.reduce(step, elements) if elements else None
    steps = Value(objects(itertools.accumulate(elements, step))[:: -1 if right else 1], "list")
    return pack(simplified(steps) if all(len(unpack(s)) == 1 for s in steps.data) else steps)


@implements("replicate")
def replicate(n: Any, expr: Callable[[], Any], simplify: Any = "array") -> Any:
    """Evaluate `expr` `n` times."""
    return sapply(range(integer(n)), lambda _: expr(), simplify=simplify)


@implements("Negate")
def negated(f: Any) -> Callable[..., Any]:
    """Return the function that gives the opposite of `f`."""
    return lambda *args, **named: not_(match_fun(f)(*args, **named))


@implements("Vectorize")
def vectorize(fun: Any) -> Callable[..., Any]:
    """Return a function that calls `fun` on the elements of its arguments in turn."""
    return lambda *args, **named: mapply(fun, *args, **named)


@implements("identity", "force", kind="same")
def identity(x: Any) -> Any:
    """Return `x`."""
    return x
