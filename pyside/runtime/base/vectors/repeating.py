"""Vectors of repeated elements, blank ones included."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Array, RList, RType, Value, objects, pack, unpack
from pyside.runtime.base.coercion import integer, integers
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.vectors.sequences import as_length
from pyside.runtime.registry import implements


@implements("rep")
def rep(x: Any, times: Any = 1, length_out: Any = None, each: Any = 1) -> Any:
    """Repeat each element `each` times, then the whole `times` times or up to `length_out`."""
    value = unpack(x)
    chosen = np.repeat(np.arange(len(value)), as_length(each))
    counts = integers(times)
    if length_out is not None:
        chosen = np.resize(chosen, as_length(length_out))
    elif counts.size not in (1, chosen.size) or (counts < 0).any():
        raise PysideError(f"invalid 'times' argument: it needs one count, or {chosen.size}.")
    else:
        chosen = np.tile(chosen, counts[0]) if counts.size == 1 else np.repeat(chosen, counts)
    return pack(elements_at(value, chosen))


@implements("rep.int")
def rep_int(x: Any, times: Any) -> Any:
    """Repeat the elements, without names."""
    return rep(unpack(x).with_labels(), times)


@implements("rep_len")
def rep_len(x: Any, length_out: Any) -> Any:
    """Repeat the elements, without names, up to `length_out`."""
    return rep(unpack(x).with_labels(), length_out=length_out)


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
    return pack(Value(blank.repeat(as_length(length)), type))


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


@implements("mat.or.vec")
def mat_or_vec(nr: Any, nc: Any) -> Any:
    """Return a matrix of zeros, or a vector if it would have one column."""
    return numeric(nr) if integer(nc) == 1 else np.zeros((as_length(nr), as_length(nc)))


@implements("rle", kind="list")
def rle(x: Any) -> RList:
    """Return the lengths and the values of the runs of equal elements, which `rep` undoes."""
    value = unpack(x)
    data = value.flat
    ends = np.flatnonzero(np.append(data[1:] != data[:-1], True)[: len(data)] | value.missing)
    lengths = pack(Value(np.diff(ends, prepend=-1), "integer"))
    return RList([lengths, pack(elements_at(value, ends))], ["lengths", "values"], {"class": "rle"})
