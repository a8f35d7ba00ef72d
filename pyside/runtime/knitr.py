"""knitr's ``kable``: a table as Markdown."""

from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import RArray, Value, columns_of, is_frame, objects, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import doubles, strings
from pyside.runtime.base.dataframes.making import as_data_frame
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.base.maths.rounding import round_
from pyside.runtime.dispatch import method
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import column_cells
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.widths import pad, text_width, widest


def _is_number(column: Value) -> bool:
    return column.type in ("integer", "double") and not column.attributes


def _column_lines(title: str, cells: list[str], side: str) -> list[str]:
    title, *cells = (text.replace("|", "&#124;") for text in (title, *cells))
    width = max(widest([title, *cells]) + 1 + (side == "c"), 3)
    rule = ":" * (side != "r") + "-" * (width - 1 - (side == "c")) + ":" * (side != "l")
    justify = {"l": "left", "r": "right", "c": "centre"}[side]
    title, *cells = (pad(text, text_width(rule), justify) for text in (title, *cells))
    return [title, rule, *cells]


@implements("kable", package="knitr")
def kable(
    x: Any,
    format: Any = "pipe",
    digits: Any = None,
    row_names: Any = None,
    col_names: Any = None,
    align: Any = None,
    caption: str | None = None,
    *,
    booktabs: bool = False,
) -> RArray:
    """Return the lines of a Markdown table, to which LaTeX's `booktabs` makes no difference."""
    choice(format, ["pipe", "markdown"])
    if unpack(x).data.ndim == 2:
        value = unpack(x)
        columns, (rows, titles) = [Value(c, value.type) for c in value.data.T], value.dimnames
    else:
        frame = x if is_frame(x) else as_data_frame(x)
        columns, rows, titles = columns_of(frame), row_labels(frame), frame.columns
    names = [""] * len(columns) if titles is None else list(titles)
    numbered = rows is None or list(rows) == list(strings(range(1, len(rows) + 1)))
    places = np.resize(doubles(OPTIONS["digits"] if digits is None else digits), len(columns))
    sides = ["r" if _is_number(column) else "l" for column in columns]
    if align is not None:
        sides = list(np.resize(list("".join(strings(align))), len(columns)))
    cells = [
        column_cells(unpack(round_(c, p)) if _is_number(c) and c.type == "double" else c)
        for c, p in zip(columns, places, strict=True)
    ]
    given = [] if col_names is None else list(strings(col_names))
    if rows is not None and (not numbered if row_names is None else row_names):
        names, sides, cells = ["", *names], ["l", *sides], [list(rows), *cells]
    if len(given) not in (0, len(columns), len(names)):
        raise PysideError(f"kable(): there are {len(given)} col.names for {len(columns)} columns.")
    names[len(names) - len(given) :] = given
    texts = [["NA" if cell is None else cell.strip() for cell in column] for column in cells]
    lines = [
        f"|{'|'.join(row)}|" for row in zip(*map(_column_lines, names, texts, sides), strict=True)
    ]
    heading = [] if caption is None else [f"Table: {caption}", ""]
    return RArray(objects(heading + lines), {"format": "pipe", "class": "knitr_kable"})


@method("print", "knitr_kable")
def _print_table(x: Any) -> None:
    print("", "", *strings(x), sep="\n")
