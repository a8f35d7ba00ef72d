"""Regular vectors: sequences, repeats and empty vectors."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, warn
from pyside.rtypes import Array, RType, Value, objects, pack, unpack
from pyside.runtime.base.coercion import LARGEST_INTEGER, doubles, integer, integers
from pyside.runtime.base.dates import date_sequence
from pyside.runtime.base.extraction import take
from pyside.runtime.base.factors import make_factor
from pyside.runtime.base.grouping import cell_numbers
from pyside.runtime.base.shapes import length
from pyside.runtime.base.subscripts import elements_at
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
    return pack(Value(np.arange(1, _count(length_out) + 1), "integer"))


@implements("seq_along", kind="vector")
def seq_along(along_with: Any) -> Any:
    """Return the positions of the elements, from 1."""
    return seq_len(length(along_with))


def _count(x: Any) -> int:
    count = integer(x)
    if count < 0:
        raise PysideError(f"a length cannot be negative, but it is {count}.")
    return count


@implements("seq", "seq.int", kind="vector")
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
        length_out = _count(math.ceil(_end(length_out)))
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
    return _numbers(numbers, unpack(by).type == "integer" == unpack(from_).type)


def _of_length(from_: Any, to: Any, by: Any, count: int) -> Any:
    if from_ is not None and to is not None:
        if by is not None:
            raise PysideError("too many arguments: give only three of from, to, by and length.out.")
        return _numbers(np.linspace(_end(from_), _end(to), count), True)
    steps = np.arange(count) * (1.0 if by is None else _end(by))
    numbers = steps + _end(1 if from_ is None else from_) if to is None else _end(to) - steps[::-1]
    return _numbers(numbers, by is None or unpack(by).type == "integer")


def _numbers(numbers: Array, as_integers: bool) -> Any:
    whole = as_integers and ((numbers % 1 == 0) & (np.abs(numbers) <= LARGEST_INTEGER)).all()
    return pack(unpack(numbers.astype(np.int64) if whole else numbers))


@implements("rep", "rep.int")
def rep(x: Any, times: Any = 1, length_out: Any = None, each: Any = 1) -> Any:
    """Repeat each element `each` times, then the whole `times` times or up to `length_out`."""
    value = unpack(x)
    chosen = np.repeat(np.arange(len(value)), _count(each))
    counts = integers(times)
    if length_out is not None:
        chosen = np.resize(chosen, _count(length_out))
    elif counts.size not in (1, chosen.size) or (counts < 0).any():
        raise PysideError(f"invalid 'times' argument: it needs one count, or {chosen.size}.")
    else:
        chosen = np.tile(chosen, counts[0]) if counts.size == 1 else np.repeat(chosen, counts)
    return pack(elements_at(value, chosen))


@implements("rep_len")
def rep_len(x: Any, length_out: Any) -> Any:
    """Repeat the elements, without names, up to `length_out`."""
    return rep(unpack(x).with_labels(), length_out=length_out)


@implements("rev")
def rev(x: Any) -> Any:
    """Return the elements in reverse order."""
    return take(x, np.arange(length(x), 0, -1))


@implements("vector")
def vector(mode: str = "logical", length: Any = 0) -> Any:
    """Return a vector of zeros, empty strings or NULLs."""
    blanks: dict[str, tuple[RType, Array]] = {
        "logical": ("logical", np.array([False])),
        "integer": ("integer", np.array([0])),
        "numeric": ("double", np.array([0.0])),
        "double": ("double", np.array([0.0])),
        "character": ("character", objects([""])),
        "list": ("list", objects([None])),
    }
    if mode not in blanks:
        raise PysideError(f"cannot make a vector of mode '{mode}'.", f"Use {', '.join(blanks)}.")
    type, blank = blanks[mode]
    return pack(Value(blank.repeat(_count(length)), type))


@implements("numeric", "double", kind="vector")
def numeric(length: Any = 0) -> Any:
    """Return zeros."""
    return vector("numeric", length)


@implements("integer", kind="vector")
def integer_(length: Any = 0) -> Any:
    """Return integer zeros."""
    return vector("integer", length)


@implements("character", kind="vector")
def character(length: Any = 0) -> Any:
    """Return empty strings."""
    return vector("character", length)


@implements("logical", kind="vector")
def logical(length: Any = 0) -> Any:
    """Return FALSEs."""
    return vector("logical", length)


@implements("sequence", kind="vector")
def sequence(nvec: Any) -> Any:
    """Return 1 to each of the numbers, end to end."""
    counts = integers(nvec)
    starts = np.repeat(np.cumsum(counts) - counts, counts)
    return pack(Value(np.arange(1, counts.sum() + 1) - starts, "integer"))


@implements("pretty", kind="vector")
def pretty(x: Any, n: Any = 5) -> Any:
    """Return about `n` + 1 round numbers, 1, 2 or 5 times a power of ten apart, that cover `x`."""
    data, count = doubles(x), integer(n)
    data = data[np.isfinite(data)]
    if not data.size:
        return data
    low, high = data.min(), data.max()
    cell = (high - low) / max(count, 1) or abs(low) or 1.0
    base = 10.0 ** np.floor(np.log10(cell))
    # R leans towards the larger unit, and towards 5 most of all.
    unit = base * (1, 2, 5, 10)[int(np.searchsorted([1.4, 2.8, 7], cell / base))]
    first, last = np.floor(low / unit + 1e-7), np.ceil(high / unit - 1e-7)
    lacking = max(count // 3 - int(last - first), 0) if low < high else 0
    before, after = lacking // 2, lacking - lacking // 2
    if first >= 0:
        before, after = after, before
    numbers = np.arange(first - before, last + after + 1) * unit
    return _numbers(numbers, True)


@implements("mat.or.vec")
def mat_or_vec(nr: Any, nc: Any) -> Any:
    """Return a matrix of zeros, or a vector if it would have one column."""
    return numeric(nr) if integer(nc) == 1 else np.zeros((_count(nr), _count(nc)))
