"""``write.table`` and its relatives."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, columns_of, is_frame, objects, unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import integers
from pyside.runtime.base.dataframes.making import as_data_frame, data_frame
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.io.connections import write_to
from pyside.runtime.io.delimiting import Layout, in_quotes
from pyside.runtime.io.signatures import passing_on
from pyside.runtime.registry import described, implements
from pyside.runtime.text.numbers import number_column
from pyside.runtime.text.vectors import texts_of
from pyside.runtime.text.visibility import invisible


def as_frame(x: Any) -> pd.DataFrame:
    """Return what a writer makes of `x`: a matrix keeps its shape even if it is a table."""
    if is_frame(x):
        return x
    value = unpack(x)
    if value.data.ndim == 2:
        frame: pd.DataFrame = as_data_frame(Value(value.data, value.type))
        rows, columns = value.dimnames
        frame = frame if rows is None else frame.set_axis(rows)
        return frame if columns is None else frame.set_axis(columns, axis="columns")
    return data_frame(x, arg_names=["x"])


@implements("write.table", kind="null", visible=False)
def write_table(
    x: Any,
    file: Any = "",
    append: bool = False,
    quote: Any = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Any = True,
    col_names: Any = True,
    qmethod: str = "escape",
    file_encoding: str = "",
) -> None:
    """Write a data frame or matrix as delimited text, numbers to 15 digits.

    ``col_names=NA`` puts an empty heading above the row names.
    """
    frame = as_frame(x)
    inner_quote = '\\"' if choice(qmethod, ("escape", "double")) == "escape" else '""'
    columns = columns_of(frame)
    quoted = _quoted_columns(columns, quote)
    quotes_labels = not _is_logical(quote) or bool(quote)
    rows = _labels(row_names, row_labels(frame).tolist(), "row_names")
    if rows is not None:
        columns.insert(0, Value(objects(rows), "character"))
        quoted.insert(0, quotes_labels)

    def numbers(doubles: Array) -> pa.Array:
        texts = number_column(doubles)
        return texts if dec == "." else pc.replace_substring(texts, ".", dec)

    def protect(texts: pa.Array, position: int) -> pa.Array:
        return in_quotes(texts, inner_quote) if quoted[position] else texts

    blank_corner = _is_logical(col_names) and bool(unpack(col_names).missing.all())
    headings = _labels(blank_corner or col_names, texts_of(frame.columns), "col_names")
    header = ""
    if headings is not None:
        cells = pa.array([""] * blank_corner + headings, pa.string())
        cells = in_quotes(cells, inner_quote) if quotes_labels else cells
        header = sep.join(cells.tolist()) + eol
    body = Layout(sep, eol, na, numbers, protect).blocks(columns)
    write_to(file, "".join([header, *body]), append, file_encoding)
    return invisible(None)


def _is_logical(argument: Any) -> bool:
    return unpack(argument).type == "logical"


def _quoted_columns(columns: list[Value], quote: Any) -> list[bool]:
    """Tell which columns get quotes: all text, none, or those whose numbers `quote` lists."""
    if not _is_logical(quote):
        return [number in integers(quote) for number in range(1, len(columns) + 1)]
    return [bool(quote) and (c.type == "character" or c.is_factor) for c in columns]


def _labels(wanted: Any, own: list[str], argument: str) -> list[str] | None:
    if _is_logical(wanted):
        return own if wanted else None
    if len(texts := texts_of(wanted)) != len(own):
        raise PysideError(f"{argument} has {len(texts)} names where {len(own)} are needed.")
    return texts


def _comma_separated(r_name: str, mark: str, point: str) -> Callable[..., None]:
    """Make `write_table` with the settings that one of its relatives insists on."""

    def write(x: Any, file: Any = "", *, row_names: Any = True, **others: Any) -> None:
        unnamed = _is_logical(row_names) and not row_names
        # R too overrides these, so that the result is always a valid CSV file.
        fixed: dict[str, Any] = {"append": False, "sep": mark, "dec": point, "qmethod": "double"}
        fixed["col_names"] = True if unnamed else pd.NA
        return write_table(x, file, row_names=row_names, **others | fixed)

    described(write, r_name, f"R's ``{r_name}``: `write_table` with {mark!r} between the fields.")
    return implements(r_name, kind="null", visible=False)(passing_on(write, write_table))


write_csv = _comma_separated("write.csv", ",", ".")
write_csv2 = _comma_separated("write.csv2", ";", ",")
