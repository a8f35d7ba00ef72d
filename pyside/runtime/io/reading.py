"""``read.table`` and its relatives."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError, located, warn
from pyside.rtypes import Value, labels_from, pack_frame, unpack
from pyside.runtime.base.arguments import MISSING
from pyside.runtime.base.coercion import integer, integers, strings
from pyside.runtime.io.column_types import TextColumn
from pyside.runtime.io.connections import (
    after_lines,
    leave_unread,
    name_of,
    source_text,
    text_connection,
)
from pyside.runtime.io.fields import Dialect, Record
from pyside.runtime.io.signatures import passing_on
from pyside.runtime.registry import implements
from pyside.runtime.text.names import valid_names

_LINES_THAT_SET_THE_WIDTH = 5


@implements("read.table", kind="frame")
def read_table(
    file: Any = None,
    header: bool | None = None,
    sep: str = "",
    quote: str | None = "\"'",
    dec: str = ".",
    *,
    row_names: Any = MISSING,
    col_names: Any = None,
    as_is: Any = None,
    na_strings: Any = "NA",
    col_classes: Any = None,
    nrows: float = -1,
    skip: float = 0,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    strings_as_factors: bool = False,
    file_encoding: str = "",
    encoding: str = "",
    text: Any = None,
) -> pd.DataFrame:
    """Read delimited text into a data frame, by R's rules for names, types and missing values.

    Without `file_encoding`, the file's encoding is detected.
    """
    if len(sep) > 1:
        raise PysideError(f'sep must be one character, not "{sep}".')
    source = file if text is None else text_connection(text)
    content = source_text(source, file_encoding or encoding)
    dialect = Dialect(sep, quote or "", comment_char, bool(strip_white), bool(blank_lines_skip))
    fill = not blank_lines_skip if fill is None else fill
    with located(name_of(source)):
        start = after_lines(content, integer(skip))
        names, start, unheaded = _layout(content, start, dialect, header, col_names, fill, nrows)
        if check_names:
            names = valid_names(names, unique=True)
        names = ["row.names"] * unheaded + names
        fit = partial(_fitted, len(names), fill)
        cells, end = split_columns(content, start, dialect, len(names), fit, nrows)
        leave_unread(source, content[end:])
        classes = _classes(col_classes, names)
        if unheaded:
            classes[0] = classes[0] or "character"
        factors = ~_kept_as_text(not strings_as_factors if as_is is None else as_is, names)
        columns = []
        for name, texts, wanted, factor in zip(names, cells, classes, factors, strict=True):
            if wanted != "NULL":
                column = TextColumn(texts, list(strings(na_strings)), dec)
                with located(f'column "{name}"'):
                    columns.append(column.as_class(wanted) if wanted else column.guessed(factor))
        names = [name for name, wanted in zip(names, classes, strict=True) if wanted != "NULL"]
        if row_names is MISSING:
            row_names = 1 if unheaded else None
        return _frame(columns, names, row_names)


def _layout(
    content: str,
    start: int,
    dialect: Dialect,
    header: bool | None,
    col_names: Any,
    fill: bool,
    nrows: float,
) -> tuple[list[str], int, bool]:
    """Return the names, where the data start, and whether a column of row names has no heading."""
    looked_at = _LINES_THAT_SET_THE_WIDTH
    if nrows >= 0:
        looked_at = int(min(looked_at, nrows + bool(header)) or 1)
    opening = list(islice(dialect.records(content, start), looked_at))
    given = None if col_names is None else list(strings(col_names))
    if not opening:
        if given is None:
            raise PysideError("no lines available in input.", "Check the file and skip.")
        return given, start, False
    first = next(replace(dialect, strip_white=True).records(content, start), opening[0])
    widest = max(opening, key=lambda record: len(record.fields))
    count = len(widest.fields)
    unheaded = count - len(given or first.fields) == 1 and header in (None, True)
    if header or unheaded:
        names, start = given or first.fields, first.end
    else:
        names = given or [f"V{position + 1}" for position in range(count)]
    if len(names) + unheaded < count:
        raise PysideError(
            f"more columns than column names: line {widest.line} has {count} fields "
            f"and there are {len(names)} names.",
            "Check sep, and pass skip if there is a title above the header.",
        )
    if len(names) > count and not fill:
        raise PysideError("more column names than columns.", "Check col_names and sep.")
    return names, start, unheaded


def split_columns(
    content: str,
    start: int,
    dialect: Dialect,
    count: int,
    fit: Callable[[Record], list[str]],
    nrows: float,
) -> tuple[list[Any], int]:
    """Return `count` columns of text from offset `start`, and the offset at which they end.

    `fit` turns a record of any length into the cells of whole rows.
    """
    if not 0 < nrows < np.inf and (regular := dialect.regular_columns(content[start:], count)):
        return regular, len(content)
    records = list(
        islice(dialect.records(content, start), int(nrows) if 0 < nrows < np.inf else None)
    )
    cells = list(chain.from_iterable(map(fit, records)))
    return [cells[j::count] for j in range(count)], records[-1].end if records else start


def _fitted(count: int, fill: bool, record: Record) -> list[str]:
    fields, line, _ = record
    if len(fields) > count and len(fields) % count == 1 % count and not fields[-1]:
        fields.pop()
    if len(fields) % count and not fill:
        raise PysideError(
            f"line {line} has {len(fields)} fields, not {count}.",
            "Check sep and quote, or pass fill=True to leave the rest missing.",
        )
    if len(fields) > count:
        warn(f"Line {line} has more than {count} fields; as in R, the rest start a new row.")
    return fields + [""] * (-len(fields) % count)


def _classes(col_classes: Any, names: list[str]) -> list[str | None]:
    wanted, classes = unpack(col_classes), strings(col_classes)
    if wanted.names is not None:
        return list(map(dict(zip(wanted.names, classes, strict=True)).get, names))
    return list(np.resize(classes, len(names))) if len(classes) else [None] * len(names)


def _kept_as_text(as_is: Any, names: list[str]) -> Any:
    chosen = unpack(as_is)
    if chosen.type == "logical":
        return np.resize(chosen.flat.astype(bool), len(names))
    if chosen.type == "character":
        return np.isin(names, chosen.flat)
    return np.isin(np.arange(len(names)) + 1, integers(chosen))


def _frame(columns: list[Value], names: list[str], row_names: Any) -> pd.DataFrame:
    if row_names is None:
        return pack_frame(columns, names)
    rows = unpack(row_names)
    if len(rows) == 1:
        key = rows.flat[0]
        known = key in names if rows.type == "character" else 1 <= key <= len(names)
        if not known:
            raise PysideError(f"row_names={row_names!r} is not one of its {len(names)} columns.")
        position = names.index(key) if rows.type == "character" else int(key) - 1
        rows = columns.pop(position)
        del names[position]
    elif columns and len(rows) != len(columns[0]):
        raise PysideError(f"there are {len(rows)} row names for {len(columns[0])} rows.")
    return pack_frame(columns, names, row_index(rows))


def row_index(rows: Value) -> "pd.Index[Any]":
    """Return a column as row names, which must be there and differ."""
    if rows.missing.any():
        raise PysideError(
            f"missing values in 'row.names' are not allowed: see row {rows.missing.argmax() + 1}.",
            "Give that row a name, or read the names as an ordinary column.",
        )
    numbered = rows.type == "integer" and not rows.is_factor
    index = pd.Index(rows.flat.astype(np.int64)) if numbered else labels_from(strings(rows))
    if index.has_duplicates:
        raise PysideError(
            f"duplicate 'row.names' are not allowed: \"{index[index.duplicated()][0]}\" recurs.",
            "Check sep, or pass row_names=None to read the names as an ordinary column.",
        )
    return index


def _headed(r_name: str, sep: str, dec: str) -> Callable[..., pd.DataFrame]:
    """Make `read_table` with the defaults of one of its relatives."""

    def read(
        file: Any = None,
        header: bool = True,
        sep: str = sep,
        quote: str | None = '"',
        dec: str = dec,
        fill: bool = True,
        comment_char: str = "",
        **others: Any,
    ) -> pd.DataFrame:
        return read_table(
            file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **others
        )

    read.__name__ = read.__qualname__ = r_name.replace(".", "_")
    read.__doc__ = f"R's ``{r_name}``: `read_table` with a header, {sep!r} between the fields."
    return implements(r_name, kind="frame")(passing_on(read, read_table))


read_csv = _headed("read.csv", ",", ".")
read_csv2 = _headed("read.csv2", ";", ",")
read_delim = _headed("read.delim", "\t", ".")
read_delim2 = _headed("read.delim2", "\t", ",")
