"""Regular sequences."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import LARGEST_INTEGER, Array, Value, objects, pack, unpack
from pyside.runtime.base.coercion import doubles, integer, integers
from pyside.runtime.base.factor_codes import cell_numbers, make_factor
from pyside.runtime.base.numbers import whole_numbers
from pyside.runtime.base.objects.shapes import length
from pyside.runtime.base.vectors.dates import date_sequence
from pyside.runtime.registry import implements

# R lets a sequence reach an end that it misses by rounding.
_COLON_SLACK = float(np.finfo(np.float32).eps)
_STEP_SLACK = 1e-10


def _end(x: Any) -> float:
    numbers = doubles(x)
    if not numbers.size or not np.isfinite(numbers[0]):
        raise PysideError("the end of a sequence is NA, infinite or of length 0.")
    if numbers.size > 1:
        warn(f"numerical expression has {numbers.size} elements: only the first used")
    return float(numbers[0])


def span(start: Any, stop: Any) -> Iterable[Any]:
    """R's ``start:stop`` for a loop: both ends are included, and it counts down if need be."""
    if type(start) is not int or type(stop) is not int:
        start, stop = _end(start), _end(stop)
    step = 1 if start <= stop else -1
    count = int(abs(stop - start) + 1 + _COLON_SLACK)
    if start == int(start) and max(abs(start), abs(stop)) <= LARGEST_INTEGER:
        return range(int(start), int(start) + step * count, step)
    return start + step * np.arange(count, dtype=float)  # type: ignore[no-any-return]


@implements(":", kind="vector")
def colon(start: Any, stop: Any) -> Any:
    """R's ``start:stop``; of two factors, their combinations, the second varying fastest."""
    if isinstance(start, pd.Categorical) and isinstance(stop, pd.Categorical):
        first, second = unpack(start), unpack(stop)
        names = objects(f"{a}:{b}" for a in first.levels for b in second.levels)
        return pack(make_factor(cell_numbers([second, first], len(first)), names))
    return pack(unpack(span(start, stop)))


@implements("seq_len", kind="vector")
def seq_len(length_out: Any) -> Any:
    """Return 1, 2, ... up to `length_out`, which may be 0."""
    return pack(Value(np.arange(1, as_length(length_out) + 1), "integer"))


@implements("seq_along", kind="vector")
def seq_along(along_with: Any) -> Any:
    """Return the positions of the elements, from 1."""
    return seq_len(length(along_with))


def as_length(x: Any) -> int:
    """Return an argument that is a length."""
    count = integer(x)
    if count < 0:
        raise PysideError(f"a length cannot be negative, but it is {count}.")
    return count


@implements("seq", kind="vector")
def seq(
    from_: Any = None,
    to: Any = None,
    by: Any = None,
    length_out: Any = None,
    along_with: Any = None,
) -> Any:
    """Return a regular sequence, from any three of its ends, step and length."""
    if along_with is not None:
        length_out = length(along_with)
    if length_out is not None:
        length_out = as_length(math.ceil(_end(length_out)))
    if "Date" in unpack(from_).classes:
        return date_sequence(from_, to, by, length_out)
    if to is None and by is None and length_out is None:
        single = length(from_) == 1 and unpack(from_).type in ("integer", "double")
        return colon(1, from_) if single else seq_along(from_)
    if length_out is not None:
        return _of_length(from_, to, by, length_out)
    from_, to = (1 if end is None else end for end in (from_, to))
    if by is None:
        return colon(from_, to)
    start, stop, step = _end(from_), _end(to), _end(by)
    if start == stop:
        return from_
    if step == 0 or (stop - start) / step < 0:
        raise PysideError(f"wrong sign in 'by' argument: {step:g} leads away from {stop:g}.")
    numbers = start + np.arange(int((stop - start) / step + _STEP_SLACK) + 1) * step
    numbers = np.minimum(numbers, stop) if step > 0 else np.maximum(numbers, stop)
    return packed_numbers(numbers, unpack(by).type == "integer" == unpack(from_).type)


@implements("seq.int", kind="vector")
def seq_int(
    from_: Any = None,
    to: Any = None,
    by: Any = None,
    length_out: Any = None,
    along_with: Any = None,
) -> Any:
    """Return what `seq` does, but a given number of whole numbers as integers."""
    result = seq(from_, to, by, length_out, along_with)
    is_counted = length_out is not None or along_with is not None
    value = unpack(result)
    return packed_numbers(value.data, True) if is_counted and not value.classes else result


def _of_length(from_: Any, to: Any, by: Any, count: int) -> Any:
    if from_ is not None and to is not None:
        if by is not None:
            raise PysideError("too many arguments: give only three of from, to, by and length.out.")
        return packed_numbers(np.linspace(_end(from_), _end(to), count), False)
    steps = np.arange(count) * (1.0 if by is None else _end(by))
    numbers = steps + _end(1 if from_ is None else from_) if to is None else _end(to) - steps[::-1]
    # A port writes 2 for both 2 and 2L, but keeps the type of a step.
    counts = from_ is None and to is None if by is None else unpack(by).type == "integer"
    return packed_numbers(numbers, counts)


def packed_numbers(numbers: Array, as_integers: bool) -> Any:
    """Return a vector of doubles, or of integers if they are wanted and can hold the numbers."""
    value = Value(numbers, "double")
    is_whole = as_integers and (numbers == np.rint(numbers)).all()
    return pack(whole_numbers(value, numbers) if is_whole else value)


@implements("sequence", kind="vector")
def sequence(nvec: Any) -> Any:
    """Return 1 to each of the numbers, end to end."""
    counts = integers(nvec)
    starts = np.repeat(np.cumsum(counts) - counts, counts)
    return pack(Value(np.arange(1, counts.sum() + 1) - starts, "integer"))
