"""The lines that ``print`` shows for vectors, matrices and arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

import numpy as np

from pyside.rtypes import Labels, Value
from pyside.runtime.printing.layout import (
    Column,
    matrix_lines,
    named_lines,
    position_labels,
    vector_lines,
)
from pyside.runtime.text.cells import printed_cells, type_name
from pyside.runtime.text.numbers import deciding_values
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.widths import escaped, widest


@dataclass(frozen=True)
class Style:
    """The arguments of ``print`` that decide how cells look."""

    quote: bool = True
    right: bool = False
    na: str | None = None
    gap: int = 1

    def cells(self, value: Value) -> list[str]:
        """Write the elements of `value`."""
        return printed_cells(value, self.quote, self.na)

    def justify(self, value: Value) -> str:
        """Tell which side the elements of `value` keep to."""
        return "left" if value.type in ("character", "list") and not self.right else "right"


def omission(*counts: tuple[int, str]) -> str:
    """Say how many rows, columns or entries lie past the option ``max.print``."""
    parts = [f"{n} {unit}{'s' * (n > 1 and unit[-1] != 's')}" for n, unit in counts if n]
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {' and '.join(parts)} ]"


def label_texts(labels: Labels) -> list[str]:
    """Write names as ``print`` shows them."""
    return [
        escaped(x) if isinstance(x, str) else "<NA>" for x in ([] if labels is None else labels)
    ]


def array_lines(value: Value, style: Style) -> Iterator[str]:
    """Lay out an atomic vector, or anything that has a ``dim``."""
    if value.data.ndim == 1:
        return _vector(value, style)
    return _matrix(value, style) if value.data.ndim == 2 else _slices(value, style)


def _vector(value: Value, style: Style) -> Iterator[str]:
    if not len(value):
        yield f"{'named ' * (value.names is not None)}{type_name(value)}(0)"
        return
    limit = OPTIONS["max.print"]
    count = len(value) if len(value) <= limit + 1 else limit
    cells = style.cells(Value(value.data[:count], value.type))
    if value.names is None:
        yield from vector_lines(cells, style.justify(value), style.gap)
    else:
        if value.one_dimensional and value.names.name is not None:
            yield str(value.names.name)
        yield from named_lines(label_texts(value.names[:count]), cells, style.gap)
    if count < len(value):
        yield omission((len(value) - count, "entries"))


def _matrix(value: Value, style: Style) -> Iterator[str]:
    height, width = value.data.shape
    if not height and not width:
        yield "<0 x 0 matrix>"
        return
    columns = min(width, OPTIONS["max.print"])
    rows = min(height, max(OPTIONS["max.print"] // width, 1)) if width else height
    yield from _grid(value, style, rows, columns)
    if rows < height or columns < width:
        yield omission((height - rows, "row"), (width - columns, "column"))


def _grid(value: Value, style: Style, rows: int, width: int) -> Iterator[str]:
    row_names, column_names = value.dimnames
    justify = style.justify(value)
    headings = label_texts(column_names) or [f"[,{j + 1}]" for j in range(width)]
    columns = []
    for position, heading in enumerate(headings[:width]):
        cells = style.cells(_leading(Value(value.data[:, position], value.type), rows))
        if column_names is None and value.type == "character":
            heading = heading.ljust(widest(cells))
        columns.append(Column(heading, cells, justify))
    height = len(value.data)
    labels = position_labels(rows, height) if row_names is None else label_texts(row_names)
    titles = _titles(value)
    margin = widest(labels) if labels else len("[1,]")
    return matrix_lines(labels[:rows], columns, titles, style.gap, margin)


def _leading(column: Value, rows: int) -> Value:
    """Cut a column down to the rows shown, and the hidden values that bear on their format."""
    shown, hidden = column.data[:rows], column.data[rows:]
    if not len(hidden) or column.type not in ("logical", "integer", "double"):
        return column
    deciding = deciding_values(hidden) if column.type == "double" else np.unique(hidden)
    return column.with_data(np.concatenate([shown, deciding]))


def _titles(value: Value) -> list[str] | None:
    names = value.titles
    return None if all(name is None for name in names) else [str(name or "") for name in names]


def _slices(value: Value, style: Style) -> Iterator[str]:
    height, width, *depths = value.data.shape
    if not prod(depths):
        yield f"<{' x '.join(map(str, value.data.shape))} array of {value.type}>"
        yield from _grid(Value(value.data.reshape(0, width), value.type), style, 0, width)
        yield ""
        return
    titles = _titles(value)
    budget = OPTIONS["max.print"]
    for done, backwards in enumerate(product(*map(range, reversed(depths)))):
        if budget < max(width, 1):
            yield omission((prod(depths) - done, "slice")) + " "
            return
        place = backwards[::-1]
        parts = (
            str(at + 1) if side is None else f"{titles[axis]} = {side[at]}" if titles else side[at]
            for axis, (at, side) in enumerate(zip(place, value.dimnames[2:], strict=True), 2)
        )
        yield from (f", , {', '.join(parts)}", "")
        index: tuple[Any, ...] = (..., *place)
        face = Value(value.data[index], value.type, value.dimnames[:2])
        yield from _grid(face, style, min(height, budget // max(width, 1)), width)
        yield ""
        budget -= height * width
