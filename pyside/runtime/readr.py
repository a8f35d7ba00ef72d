"""The readers and the writer of R's readr package."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, located, warn
from pyside.rtypes import Value, objects, unpack, unpack_column
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.io.column_types import TextColumn
from pyside.runtime.io.connections import after_lines, name_of, source_text, write_to
from pyside.runtime.io.fields import Dialect, Record
from pyside.runtime.io.reading import split_columns
from pyside.runtime.io.signatures import passing_on
from pyside.runtime.io.tibbles import repaired, tibble
from pyside.runtime.registry import implements
from pyside.runtime.text.visibility import invisible

_CLASSES = {"c": "character", "d": "numeric", "i": "integer", "D": "Date"}
_TRUTHS = "T|F|TRUE|FALSE|true|false|True|False"


@implements("locale", kind="list", package="readr")
def locale(*, decimal_mark: str = ".", encoding: str = "") -> dict[str, str]:
    """Describe how a file writes its numbers and its text."""
    return {"decimal_mark": decimal_mark, "encoding": encoding}


@implements("read_delim", kind="frame", package="readr")
def read_delim(
    file: Any,
    delim: str,
    quote: str = '"',
    *,
    col_names: Any = True,
    col_types: str | None = None,
    locale: dict[str, str] | None = None,
    na: Any = ("", "NA"),
    comment: str = "",
    trim_ws: bool = False,
    skip: float = 0,
    n_max: float = np.inf,
    name_repair: str = "unique",
    show_col_types: bool = True,
) -> pd.DataFrame:
    """Read delimited text into a tibble. `col_types` has a letter for each column.

    `show_col_types` changes nothing: the note on the types is never written.
    """
    settings = {"decimal_mark": ".", "encoding": ""} | (locale or {})
    literal = isinstance(file, str) and "\n" in file
    content = file.removesuffix("\n") + "\n" if literal else source_text(file, settings["encoding"])
    dialect = Dialect(delim, quote, comment)
    with located("text" if literal else name_of(file)):
        start = after_lines(content, integer(skip))
        first = next(dialect.records(content, start), None)
        if first is None:
            return tibble([], [])
        names = [f"X{position + 1}" for position in range(len(first.fields))]
        if unpack(col_names).type == "character":
            given = list(strings(col_names))
            names = given[: len(names)] + names[len(given) :]
        elif col_names:
            names, start = [name.strip(" \t" * trim_ws) for name in first.fields], first.end
        letters = col_types or "?" * len(names)
        if not isinstance(letters, str) or len(letters) != len(names) or letters.strip("cdiDlf?_-"):
            raise PysideError(f"col_types needs one of the letters cdiDlf?_- for each of {names}.")
        fit = partial(_fitted, len(names), delim)
        cells, _ = split_columns(content, start, dialect, len(names), fit, n_max)
        columns = {
            position: _parsed(
                TextColumn(texts, list(strings(na)), settings["decimal_mark"], trim_ws),
                letter,
                settings["decimal_mark"],
            )
            for position, (texts, letter) in enumerate(zip(cells, letters, strict=True))
            if letter not in "_-"
        }
    names = repaired(names, name_repair)
    return tibble(list(columns.values()), [names[position] for position in columns])


def _fitted(count: int, delim: str, record: Record) -> list[str]:
    """Fill a short record out, and leave a long one's surplus in its last field, as readr does."""
    fields = record.fields
    if len(fields) == 1 and not fields[0].strip():
        return []
    if len(fields) != count:
        warn(f"Line {record.line} has {len(fields)} fields, not {count}. Check the delimiter.")
    return [*(fields + [""] * count)[: count - 1], delim.join(fields[count - 1 :])]


def _parsed(column: TextColumn, letter: str, point: str) -> Value:
    if letter in _CLASSES:
        return column.as_class(_CLASSES[letter])
    if letter == "?" and not len(column):
        return column.text()
    if letter == "f":
        texts = column.text().data
        return unpack(pd.Categorical(texts, pd.Series(texts).dropna().unique()))
    if (truths := column.truths(_TRUTHS)) is not None:
        return truths
    if letter == "l":
        return column.as_class("logical")
    # A number with a leading zero, such as 007, is taken for a code.
    if not column.any_match(r"0\d.*"):
        if (numbers := column.numbers(integers=False)) is not None:
            return numbers
        mark = "," if point == "." else "."
        if column.all_match(rf"-?\d[\d{mark}]*([{point}]\d*)?"):
            texts = objects(text and text.replace(mark, "") for text in column.text().data)
            return TextColumn(texts, (), point).as_class("numeric")
    return column.as_class("Date" if column.all_match(r"\d{4}[-/]\d\d[-/]\d\d") else "character")


def _delimited(r_name: str, delim: str, point: str) -> Callable[..., pd.DataFrame]:
    """Make `read_delim` with the defaults of one of its relatives."""

    def read(
        file: Any,
        col_names: Any = True,
        col_types: str | None = None,
        *,
        trim_ws: bool = True,
        **others: Any,
    ) -> pd.DataFrame:
        if point != ".":
            others["locale"] = (others.get("locale") or {}) | {"decimal_mark": point}
        return read_delim(
            file, delim, col_names=col_names, col_types=col_types, trim_ws=trim_ws, **others
        )

    read.__name__ = read.__qualname__ = r_name
    read.__doc__ = f"`read_delim` with {delim!r} between the fields."
    spelled_out = passing_on(read, read_delim, but=["delim"])
    return implements(r_name, kind="frame", package="readr")(spelled_out)


read_csv = _delimited("read_csv", ",", ".")
read_csv2 = _delimited("read_csv2", ";", ",")
read_tsv = _delimited("read_tsv", "\t", ".")


@implements("write_csv", kind="same", package="readr", visible=False)
def write_csv(
    x: pd.DataFrame, file: Any, na: str = "NA", append: bool = False, col_names: bool | None = None
) -> pd.DataFrame:
    """Write a data frame without row names, quoting only where that is needed."""

    def field(text: str | None) -> str:
        if text is None:
            return na
        needs_quotes = text == na or any(char in text for char in ',"\r\n')
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    def texts(column: Value) -> Any:
        if column.type != "double" or column.classes:
            return strings(column)
        exact = (repr(n).removesuffix(".0").replace("inf", "Inf") for n in column.flat.tolist())
        return (None if text == "nan" else text for text in exact)

    rows: list[Any] = list(zip(*(texts(unpack_column(c)) for _, c in x.items()), strict=True))
    if not append if col_names is None else col_names:
        rows.insert(0, map(str, x.columns))
    write_to(file, "".join(",".join(map(field, row)) + "\n" for row in rows), append)
    return invisible(x)
