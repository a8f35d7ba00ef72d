"""``print`` methods for factors, dates, tables and data frames."""

from itertools import accumulate
from typing import Any

import pandas as pd

from pyside.rtypes import Value, columns_of, labels_from, objects, unpack
from pyside.runtime.base.coercion import integer, plain, strings
from pyside.runtime.base.dataframes.parts import matrices_in, row_labels
from pyside.runtime.base.factor_codes import is_ordered
from pyside.runtime.dispatch import method
from pyside.runtime.printing.arrays import label_texts, omission
from pyside.runtime.printing.layout import Column, matrix_lines
from pyside.runtime.printing.values import emit, print_default
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells, column_cells, padded_cells
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.visibility import invisible
from pyside.runtime.text.widths import escaped, text_width


@method("print", "factor")
def print_factor(x: Any, quote: bool = False, max_levels: float | None = None) -> None:
    """Print a factor, and as many of its levels as fit on a line."""
    value = unpack(x)
    ordered = is_ordered(value)
    if len(value):
        print_default(plain(value), quote=quote)
    else:
        emit(["ordered()" if ordered else "factor()"])
    if max_levels == 0:
        return
    levels = ["<NA>" if level is None else escaped(level, '"' * quote) for level in value.levels]
    joint = " < " if ordered else " "
    if max_levels is None:
        room = OPTIONS["width"] - len("Levels: ... ") - len(joint) - 3
        ends = list(accumulate(text_width(level) + len(joint) for level in levels))
        max_levels = len(levels) if len(levels) < 2 else max(1, sum(end <= room for end in ends))
    shown = integer(max_levels)
    if len(levels) <= shown:
        emit([f"Levels: {joint.join(levels)}"])
    else:
        kept = [*levels[: max(1, shown - 1)], "...", *levels[-1:] * (shown > 1)]
        emit([f"{len(levels)} Levels: {joint.join(kept)}"])


@method("print", "Date")
def print_date(x: Any) -> None:
    """Print dates."""
    value = unpack(x)
    if len(value):
        print_default(Value(strings(value), "character", value.labels))
    else:
        emit(["Date of length 0"])


@method("print", "difftime")
def print_difference(x: Any, digits: float | None = None) -> None:
    """Print differences of dates."""
    value = unpack(x)
    unit = value.attributes["units"]
    if len(value) == 1:
        emit([f"Time difference of {atomic_cells(value, digits)[0]} {unit}"])
    else:
        emit([f"Time differences in {unit}"])
        print_default(value.with_attributes({}), digits)


@implements("print.table", kind="same", visible=False)
@method("print", "table")
def print_table(
    x: Any,
    digits: float | None = None,
    quote: bool = False,
    na_print: str = "",
    zero_print: str = "0",
    right: bool | None = None,
) -> Any:
    """Print a table: all its cells share one format, and NA is left blank."""
    value = unpack(x)
    if not len(value):
        emit([f"< table of extent {' x '.join(map(str, value.data.shape))} >"])
        return invisible(x)
    numeric = value.type in ("integer", "double")
    cells = objects((padded_cells if numeric else atomic_cells)(value, digits))
    cells[value.missing.ravel(order="F")] = na_print
    if numeric and zero_print != "0":
        cells[value.flat == 0] = zero_print
    texts = value.with_data(cells.reshape(value.data.shape, order="F"), "character")
    print_default(texts.with_attributes({}), quote=quote, right=numeric if right is None else right)
    return invisible(x)


def _frame_cells(x: pd.DataFrame, digits: float | None) -> list[list[str | None]]:
    """Write each column in a format of its own, but the parts of a matrix in one."""
    cells = [column_cells(column, digits) for column in columns_of(x)]
    for positions, matrix in matrices_in(x).values():
        texts = column_cells(Value(matrix.flat, matrix.type), digits)
        for number, position in enumerate(positions):
            cells[position] = texts[number * len(x) : (number + 1) * len(x)]
    return cells


@implements("print.data.frame", kind="same", visible=False)
@method("print", "data.frame")
def print_frame(
    x: pd.DataFrame,
    *,
    digits: float | None = None,
    quote: bool = False,
    right: bool = True,
    row_names: Any = True,
    max: float | None = None,
    na_print: str = "<NA>",
    print_gap: float = 1,
) -> Any:
    """Print a data frame, each column in a format of its own."""
    height, width = x.shape
    if not width:
        emit([f"data frame with 0 columns and {height} row{'s' * (height != 1)}"])
    elif not height:
        print_default(objects(map(str, x.columns)), quote=False)
        emit(["<0 rows> (or 0-length row.names)"])
    else:
        shown = x.iloc[: integer(OPTIONS["max.print"] if max is None else max) // width]
        if isinstance(row_names, bool):
            labels = list(map(escaped, row_labels(shown))) if row_names else [""] * len(shown)
        else:
            labels = list(strings(row_names))
        columns = []
        headings = label_texts(labels_from(None if pd.isna(n) else str(n) for n in x.columns))
        for heading, texts in zip(headings, _frame_cells(shown, digits), strict=True):
            cells = [na_print if text is None else escaped(text, '"' * quote) for text in texts]
            columns.append(Column(heading, cells, "right" if right else "left"))
        emit(matrix_lines(labels, columns, gap=integer(print_gap)))
        if len(shown) < height:
            emit([omission((height - len(shown), "rows"))])
    return invisible(x)
