"""``lapply`` and its relatives: a function of each element."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, labels_from, objects, pack, unpack
from pyside.runtime.base.arguments import Named, as_arguments, bound, dots, match_fun
from pyside.runtime.base.coercion import integer, is_list, plain
from pyside.runtime.base.elements import as_elements, packed_parts, untitled
from pyside.runtime.base.language.calling import call_with
from pyside.runtime.base.language.evaluation import identity
from pyside.runtime.base.recycling import recycled
from pyside.runtime.base.vectors.combining import bare_vector, concatenated, unlist
from pyside.runtime.registry import implements


def simplified(results: Value, higher: bool = False) -> Value:
    """Turn a list of results of one length into a vector or a matrix, as ``sapply`` does."""
    if (vector := bare_vector(results.flat)) is not None:
        return vector.with_labels(results.names)
    parts = [unpack(result) for result in results.data]
    lengths = set(map(len, parts))
    if lengths == {1}:
        return unpack(unlist(results, recursive=False))
    if len(lengths) != 1 or lengths == {0}:
        return results
    whole, first = plain(concatenated(parts)), parts[0]
    shape = first.data.shape if higher else (len(first),)
    labels = first.dimnames if higher else (first.names,)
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
    if results.names is None and not is_list(x) and (value := unpack(x)).type == "character":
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
    single = bare_vector(results.data) if len(model) == 1 else None
    parts = [unpack(result) for result in results.data] if single is None else [single]
    whole = concatenated([Value(model.flat[:0], model.type), *parts])
    is_uneven = single is None and any(len(part) != len(model) for part in parts)
    if whole.type != model.type or is_uneven:
        raise PysideError(f"vapply's values must be of type {model.type} and length {len(model)}.")
    if len(model) == 1:
        return pack(whole.with_labels(results.names if use_names else None))
    inner = model.dimnames if model.has_labels or not parts else parts[0].dimnames
    data = whole.data.reshape((*model.data.shape, len(parts)), order="F")
    return pack(Value(data, whole.type, (*inner, results.names) if use_names else ()))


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
    if any(tags) or fixed:
        calls = (call_with(function, [*map(Named, tags, row), *fixed]) for row in rows)
    else:
        calls = (function(*row) for row in rows)
    results = Value(objects(calls), "list")
    if use_names and len(columns[0]) == count:
        results = _named_by_text(results.with_labels(columns[0].names), arguments[0].value)
    return pack(simplified(results) if simplify else results)


@implements("Map", kind="list")
def map_(f: Any, *args: Any, **named: Any) -> Any:
    """Return a list of `f` of the first elements of the arguments, of the second, and so on."""
    return mapply(f, *args, simplify=False, **named)


@implements("replicate")
def replicate(n: Any, expr: Callable[[], Any], simplify: Any = "array") -> Any:
    """Evaluate `expr` `n` times."""
    return sapply(range(integer(n)), lambda _: expr(), simplify=simplify)


@implements("combn")
def combn(x: Any, m: Any, fun: Any = None, simplify: Any = True, **named: Any) -> Any:
    """Return every choice of `m` elements, or `fun` of it. One number n stands for 1 to n."""
    value, size = plain(unpack(x)), integer(m)
    if len(value) == 1 and value.type in ("integer", "double"):
        value = unpack(range(1, integer(x) + 1))
    if size > len(value):
        raise PysideError(f"cannot choose {size} of {len(value)} elements.")
    chosen = itertools.chain.from_iterable(itertools.combinations(range(len(value)), size))
    choices = np.fromiter(chosen, np.intp).reshape(math.comb(len(value), size), size)
    if fun is None and simplify:
        return pack(Value(value.flat[choices.T], value.type))
    results = [*map(bound(fun or identity, (), named), packed_parts(value, choices))]
    if not simplify:
        return results
    whole = simplified(Value(objects(results), "list"), higher=True)
    return pack(Value(whole.data, whole.type, one_dimensional=whole.data.ndim == 1))
