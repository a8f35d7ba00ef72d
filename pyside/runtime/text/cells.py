"""Each element of a vector as text, in the format that R gives them in common."""

import numpy as np

from pyside.rtypes import Array, Value, objects, unpack
from pyside.runtime.base.coercion import doubles, is_atomic, plain, strings
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.text.numbers import common_format, deciding_values, format_numbers
from pyside.runtime.text.widths import aligned, escaped


def type_name(value: Value) -> str:
    """Name the type of `value` as R's output does."""
    return "numeric" if value.type == "double" else value.type


def atomic_cells(
    value: Value, digits: float | None = None, nsmall: int = 0, na: str = "NA"
) -> list[str]:
    """Write the elements of an atomic vector, without padding, quotes or escapes."""
    if value.type == "double" and "Date" not in value.classes:
        form = common_format(deciding_values(value.flat, digits).tolist(), digits, nsmall, na)
        return form.write(value.flat.tolist(), na)
    if value.type == "complex":
        return _complex_cells(value.flat, digits, na)
    return [na if text is None else text for text in strings(value).tolist()]


def padded_cells(
    value: Value, digits: float | None = None, nsmall: int = 0, na: str = "NA"
) -> list[str]:
    """Write the elements to one width. For doubles it is their format's, which may be wider."""
    if value.type == "double" and "Date" not in value.classes:
        return format_numbers(value.flat, digits, nsmall, na)
    return aligned(atomic_cells(value, digits, nsmall, na))


def rounded_cells(
    values: Array, places: float, digits: int | None = None, nsmall: int = 0
) -> Array:
    """Round numbers to so many decimal `places`, and write them all in one format."""
    rounded = doubles(round_(values.ravel(), places))
    return objects(format_numbers(rounded, digits, nsmall=nsmall)).reshape(values.shape)


def duration_cells(value: Value, digits: float | None = None) -> list[str]:
    """Write a difftime's numbers to one width, each with the unit."""
    return [f"{cell} {value.attributes['units']}" for cell in padded_cells(value, digits)]


def column_cells(column: Value, digits: float | None = None) -> list[str | None]:
    """Write a data frame's column. Only numbers are padded. `None` is missing text."""
    if column.type == "character" or column.is_factor or "Date" in column.classes:
        return list(strings(column))
    if "difftime" in column.classes:
        return [*duration_cells(column, digits)]
    if column.type == "list":
        return [", ".join(atomic_cells(unpack(each), digits)) or "NULL" for each in column.flat]
    return [*padded_cells(column, digits)]


def printed_cells(value: Value, quote: bool, na: str | None = None) -> list[str]:
    """Write the elements as ``print`` shows them. Only numbers are padded."""
    if value.type == "list":
        return [_list_cell(unpack(element), quote) for element in value.flat]
    value = plain(value)
    if value.type != "character":
        return padded_cells(value, na="NA" if na is None else na)
    if na is None:
        na = "NA" if quote else "<NA>"
    mark = '"' if quote else ""
    return [na if text is None else escaped(text, mark) for text in value.flat.tolist()]


def _complex_cells(data: Array, digits: float | None, na: str) -> list[str]:
    known = data[~np.isnan(data)]
    parts = zip(
        format_numbers(known.real, digits), format_numbers(np.abs(known.imag), digits), strict=True
    )
    return [
        na if np.isnan(z) else f"{'-' if z.imag < 0 else '+'}".join(next(parts)).lstrip() + "i"
        for z in data
    ]


def _list_cell(value: Value, quote: bool) -> str:
    """Describe an element of a list that has a ``dim``."""
    if value.type == "NULL":
        return "NULL"
    if value.is_factor or "data.frame" in value.classes:
        return f"{value.classes[-1]},{len(value)}"
    if is_atomic(value) and len(value) == 1:
        return printed_cells(value, quote)[0]
    if value.type in ("closure", "language"):
        return "?"
    return f"{type_name(value)},{len(value)}"
