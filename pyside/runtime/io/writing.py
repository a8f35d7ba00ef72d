"""``write.table`` and its relatives."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Value, is_frame, unpack, unpack_column
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import integers, strings
from pyside.runtime.base.dataframes.making import as_data_frame, data_frame
from pyside.runtime.base.dataframes.parts import row_labels
from pyside.runtime.io.connections import write_to
from pyside.runtime.io.signatures import passing_on
from pyside.runtime.registry import implements
from pyside.runtime.text.joining import texts_of
from pyside.runtime.text.numbers import number_texts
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
    inner = '\\"' if choice(qmethod, ("escape", "double")) == "escape" else '""'
    quoting = unpack(quote).type != "logical" or bool(quote)

    def marked(text: str) -> str:
        return '"' + text.replace('"', inner) + '"' if quoting else text

    columns = []
    for position, (_, series) in enumerate(frame.items(), 1):
        column = unpack_column(series)
        is_text = column.type == "character" or column.is_factor
        wanted = (
            is_text and quoting if unpack(quote).type == "logical" else position in integers(quote)
        )
        cells = _cells(column, dec)
        columns.append([na if t is None else marked(t) if wanted else t for t in cells])
    rows = _labels(row_names, list(row_labels(frame)), "row_names")
    blank_corner = unpack(col_names).type == "logical" and unpack(col_names).missing.all()
    headings = _labels(blank_corner or col_names, texts_of(frame.columns), "col_names")
    if rows is not None:
        columns.insert(0, list(map(marked, rows)))
    lines = list(map(sep.join, zip(*columns, strict=True)))
    if headings is not None:
        lines.insert(0, sep.join(map(marked, [""] * bool(blank_corner) + headings)))
    write_to(file, eol.join([*lines, ""]), append, file_encoding)
    return invisible(None)


def _cells(column: Value, dec: str) -> list[str | None]:
    if column.type != "double" or column.classes:
        return list(strings(column))
    texts = number_texts(column.flat)
    texts[column.missing] = None
    return list(texts) if dec == "." else [text and text.replace(".", dec) for text in texts]


def _labels(wanted: Any, own: list[str], argument: str) -> list[str] | None:
    if unpack(wanted).type == "logical":
        return own if wanted else None
    if len(texts := texts_of(wanted)) != len(own):
        raise PysideError(f"{argument} has {len(texts)} names where {len(own)} are needed.")
    return texts


def _comma_separated(r_name: str, mark: str, point: str) -> Callable[..., None]:
    """Make `write_table` with the settings that one of its relatives insists on."""

    def write(x: Any, file: Any = "", *, row_names: Any = True, **others: Any) -> None:
        unnamed = unpack(row_names).type == "logical" and not row_names
        # R too overrides these, so that the result is always a valid CSV file.
        fixed: dict[str, Any] = {"append": False, "sep": mark, "dec": point, "qmethod": "double"}
        fixed["col_names"] = True if unnamed else pd.NA
        return write_table(x, file, row_names=row_names, **others | fixed)

    write.__name__ = write.__qualname__ = r_name.replace(".", "_")
    write.__doc__ = f"R's ``{r_name}``: `write_table` with {mark!r} between the fields."
    return implements(r_name, kind="null", visible=False)(passing_on(write, write_table))


write_csv = _comma_separated("write.csv", ",", ".")
write_csv2 = _comma_separated("write.csv2", ";", ",")
