"""From R's vectors to lists of strings and back, for the functions that work on each string."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np

from pyside.rtypes import LARGEST_INTEGER, RType, Value, objects, pack, unpack
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import strings
from pyside.runtime.text.digits import FULL_DIGITS
from pyside.runtime.text.numbers import number_text, number_texts


def single_text(x: Any, digits: int | None = FULL_DIGITS) -> str | None:
    """Write a lone string or number without unpacking it, which is what a loop would spend on."""
    if type(x) is str:
        return x
    if type(x) is int and abs(x) <= LARGEST_INTEGER:
        return str(x)
    return number_text(float(x), digits) if isinstance(x, float) else None


def texts_of(x: Any) -> list[str]:
    """Return the elements of `x` as text, NA as the two letters."""
    if (text := single_text(x)) is not None:
        return [text]
    value = unpack(x)
    if value.type == "double" and not value.classes:
        return number_texts(value.flat)
    return ["NA" if text is None else text for text in strings(value).tolist()]


def recycled_rows(*columns: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """Go through columns side by side, repeating the shorter. An empty one leaves no rows."""
    count = max(map(len, columns), default=0)
    whole = (column if len(column) == count else cycle(column) for column in columns)
    return islice(zip(*whole, strict=False), count)


def shaped_like(value: Value, elements: Iterable[Any], type: RType = "character") -> Any:
    """Return `elements` in the shape and under the labels of `value`, with `None` for NA."""
    data = objects(elements) if type == "character" else np.array(list(elements), dtype=float)
    data = data.reshape(value.data.shape, order="F")
    return pack(Value(data, type, value.labels, {}, value.one_dimensional))


def replaced(x: Any, texts: Iterable[str | None]) -> Any:
    """Return `texts` in place of the elements of `x`. Only text hands on its shape and labels."""
    value = unpack(x)
    return shaped_like(value, texts) if value.type == "character" else characters(texts)


def each_string(function: Callable[[str], Any], x: Any) -> list[Any]:
    """Apply `function` to the elements of `x` as text. NA gives `None`."""
    return [None if text is None else function(text) for text in strings(x).tolist()]
