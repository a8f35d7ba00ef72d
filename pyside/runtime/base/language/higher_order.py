"""``Reduce``, ``Filter`` and the other functions of functions."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from pyside.rtypes import NA_INTEGER, Value, objects, pack, unpack
from pyside.runtime.base.arguments import MISSING, match_fun, with_sources
from pyside.runtime.base.coercion import convert
from pyside.runtime.base.elements import as_elements
from pyside.runtime.base.indexing.extraction import take
from pyside.runtime.base.language.evaluation import truth
from pyside.runtime.base.language.mapping import lapply, mapply, simplified
from pyside.runtime.base.objects.shapes import length
from pyside.runtime.base.operators.logic import not_
from pyside.runtime.base.vectors.combining import unlist
from pyside.runtime.registry import implements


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
    found = (number for number, element in numbered if truth(match_fun(f)(element)))
    return next(found, NA_INTEGER)


@implements("Reduce")
def reduce(f: Any, x: Any, init: Any = MISSING, right: Any = False, accumulate: Any = False) -> Any:
    """Combine the elements two at a time, from the left or from the right."""
    # R's own names for the two arguments show in what cbind and rbind make of vectors.
    sources = ["", "init"] if right else ["init", ""]
    function = with_sources(match_fun(f), sources)
    elements = list(as_elements(x).data[:: -1 if right else 1])
    elements = elements if init is MISSING else [init, *elements]
    step = (lambda so_far, element: function(element, so_far)) if right else function
    if not elements:
        return None
    if not accumulate:
        return functools.reduce(step, elements)
    steps = Value(objects(itertools.accumulate(elements, step))[:: -1 if right else 1], "list")
    return pack(simplified(steps) if all(length(each) == 1 for each in steps.data) else steps)


@implements("Negate")
def negated(f: Any) -> Callable[..., Any]:
    """Return the function that gives the opposite of `f`."""
    return lambda *args, **named: not_(match_fun(f)(*args, **named))


@implements("Vectorize")
def vectorize(fun: Any) -> Callable[..., Any]:
    """Return a function that calls `fun` on the elements of its arguments in turn."""
    return lambda *args, **named: mapply(fun, *args, **named)
