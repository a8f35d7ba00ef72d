"""The tidyverse's rules for putting vectors together, which are stricter than those of ``c``."""

from collections.abc import Sequence

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value
from pyside.runtime.base.coercion import convert, plain
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.factor_codes import level_codes
from pyside.runtime.base.vectors.combining import concatenated


def _kind(value: Value) -> str:
    if value.type == "character" or value.is_factor:
        return "text"
    if value.type == "list":
        return "lists"
    if "difftime" in value.classes:
        return "spans of time"
    return "dates" if "Date" in value.classes else "numbers"


def stacked(parts: Sequence[Value]) -> Value:
    """Join vectors end to end. A factor beside text becomes text, and a bare NA suits any type."""
    first = parts[0]
    if all(part.type == first.type and _is_alike(part, first) for part in parts):
        return Value(
            np.concatenate([part.flat for part in parts]), first.type, (), first.attributes
        )
    parts = [part for part in parts if part.type != "NULL"]
    known = [part for part in parts if not part.missing.all()]
    typed = known or [part for part in parts if part.type != "logical"] or parts
    if len(kinds := sorted(set(map(_kind, typed)))) > 1 and known:
        raise PysideError(
            f"{kinds[0].capitalize()} cannot be combined with {kinds[1]}.", "Convert one of them."
        )
    like = typed[0]
    parts = [
        p if _kind(p) == _kind(like) else elements_at(like, np.full(len(p), -1)) for p in parts
    ]
    return concatenated(parts if all(p.is_factor for p in parts) else list(map(plain, parts)))


def _is_alike(a: Value, b: Value) -> bool:
    if not (a.attributes or b.attributes):
        return True
    return a.classes == b.classes and np.array_equal(a.levels, b.levels)


def with_filler(value: Value, filler: Value) -> Value:
    """Append what fills the gaps in a vector, in the vector's own type if that can hold it."""
    if filler.type == "NULL":
        return value
    if value.is_factor and filler.type == "character":
        if not np.isin(filler.flat[~filler.missing], value.levels).all():
            raise PysideError(f'"{filler.flat[0]}" is not a level of the factor.')
        filler = value.with_data(level_codes(filler.flat, value.levels))
    elif (value.type, filler.type) == ("integer", "double") and not (filler.flat % 1 > 0).any():
        filler = Value(convert(filler, "integer"), "integer")
    return stacked([value, filler])
