"""``read.table`` and its relatives."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from pyside.errors import PysideError, located
from pyside.rtypes import Array, Value, pack_frame, unpack
from pyside.runtime.base.arguments import MISSING
from pyside.runtime.base.coercion import integers, strings
from pyside.runtime.base.dataframes.parts import as_row_index
from pyside.runtime.base.name_rules import valid_names
from pyside.runtime.io.column_types import ColumnReader
from pyside.runtime.io.connections import Cursor, cursor_in, text_connection
from pyside.runtime.io.fields import Dialect, Record, line_at
from pyside.runtime.io.signatures import passing_on
from pyside.runtime.io.splitting import split_columns, warn_of_misfits
from pyside.runtime.registry import described, implements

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
    source = cursor_in(file if text is None else text_connection(text), file_encoding or encoding)
    source.position = source.after_lines(skip)
    dialect = Dialect(sep, quote or "", comment_char, bool(strip_white), bool(blank_lines_skip))
    fill = not blank_lines_skip if fill is None else fill
    with located(source.name):
        names, unheaded = _names(source, dialect, header, col_names, fill, nrows)
        if check_names:
            names = valid_names(names, unique=True)
        names = ["row.names"] * unheaded + names
        classes = _classes(col_classes, names)
        if unheaded:
            classes[0] = classes[0] or "character"
        cells = _cells(source, dialect, classes, fill, nrows)
        factors = ~_kept_as_text(not strings_as_factors if as_is is None else as_is, names)
        reader, columns = ColumnReader(na_strings, dec), []
        for name, texts, wanted, factor in zip(names, cells, classes, factors, strict=True):
            if not wanted:
                columns.append(reader.guessed(texts, factor))
            elif wanted != "NULL":
                with located(f'column "{name}"'):
                    columns.append(reader.declared(texts, wanted))
        names = [name for name, wanted in zip(names, classes, strict=True) if wanted != "NULL"]
        if row_names is MISSING:
            row_names = 1 if unheaded else None
        return frame_with_row_names(columns, names, row_names)


def _names(
    source: Cursor, dialect: Dialect, header: bool | None, col_names: Any, fill: bool, nrows: float
) -> tuple[list[str], bool]:
    """Read past the header. Return the names, and whether a column of row names has none."""
    looked_at = _LINES_THAT_SET_THE_WIDTH
    if nrows >= 0:
        looked_at = int(min(looked_at, nrows + bool(header)) or 1)
    unstripped = replace(dialect, strip_white=False).records(source.text, source.position)
    opening = list(islice(unstripped, looked_at))
    given = None if col_names is None else list(strings(col_names))
    if not opening:
        if given is None:
            raise PysideError("no lines available in input.", "Check the file and skip.")
        return given, False
    first = _first_line(source, dialect)
    widest = max(opening, key=lambda record: len(record.fields))
    count = len(widest.fields)
    unheaded = count - len(given or first.fields) == 1 and header in (None, True)
    if header or unheaded:
        names, source.position = given or first.fields, first.end
    else:
        names = given or [f"V{position + 1}" for position in range(count)]
    if len(names) + unheaded < count:
        raise PysideError(
            f"more columns than column names: line {line_at(source.text, widest.start)} has "
            f"{count} fields and there are {len(names)} names.",
            "Check sep, and pass skip if there is a title or a line of blanks above the header.",
        )
    if len(names) > count and not fill:
        raise PysideError("more column names than columns.", "Check col_names and sep.")
    return names, unheaded


def _first_line(source: Cursor, dialect: Dialect) -> Record:
    """Return the line that may be a header. One of only blanks or ``""`` has no names."""
    lines = replace(dialect, strip_white=True, skip_blank_lines=False)
    records = lines.records(source.text, source.position)
    if not dialect.skip_blank_lines:
        return next(records)
    first = next(line for line in records if source.text[line.start] not in "\n" + dialect.comment)
    return first._replace(fields=[]) if first.fields == [""] else first


def _cells(
    source: Cursor, dialect: Dialect, classes: list[str | None], fill: bool, nrows: float
) -> list[pa.Array]:
    count, too_long, cut_short = len(classes), list[Record](), list[Record]()
    # R strips the cells of a column that is declared to be no text, which empties a line of blanks.
    if classes[0] in ("numeric", "double", "integer", "logical"):
        dialect = replace(dialect, blanks_are_empty=True)

    def fit(record: Record) -> list[str]:
        fields = record.fields
        # A separator at the end of a full row starts nothing.
        if len(fields) > count and (len(fields) - 1) % count == 0 and not fields[-1]:
            fields = fields[:-1]
        if len(fields) % count and not fill:
            line = line_at(source.text, record.start)
            is_unfinished = source.is_unfinished and record.end == len(source.text)
            if not is_unfinished or line <= _LINES_THAT_SET_THE_WIDTH:
                raise PysideError(
                    f"line {line} has {len(fields)} fields, not {count}.",
                    "Check sep and quote, or pass fill=True to leave the rest missing.",
                )
            cut_short.append(record)
        if len(fields) > count:
            too_long.append(record)
        return fields + [""] * (-len(fields) % count)

    cells = split_columns(source, dialect, count, int(nrows) if 0 < nrows < np.inf else None, fit)
    warn_of_misfits(source, too_long, count, "As in R, the rest start a new row.")
    warn_of_misfits(source, cut_short, count, "As in R, the last row is filled out.")
    return cells


def _classes(col_classes: Any, names: list[str]) -> list[str | None]:
    wanted, classes = unpack(col_classes), strings(col_classes)
    if wanted.names is not None:
        return list(map(dict(zip(wanted.names, classes, strict=True)).get, names))
    return list(np.resize(classes, len(names))) if len(classes) else [None] * len(names)


def _kept_as_text(as_is: Any, names: list[str]) -> Array:
    chosen = unpack(as_is)
    if chosen.type == "logical":
        return np.resize(chosen.flat.astype(bool), len(names))
    if chosen.type == "character":
        return np.isin(names, chosen.flat)
    return np.isin(np.arange(len(names)) + 1, integers(chosen))


def frame_with_row_names(columns: list[Value], names: list[str], row_names: Any) -> pd.DataFrame:
    """Build a data frame. `row_names` are the names, or the name or number of their column."""
    if row_names is None:
        return pack_frame(columns, names)
    rows, count = unpack(row_names), len(columns[0]) if columns else 0
    if len(rows) == 1:
        key = rows.flat[0]
        known = key in names if rows.type == "character" else 1 <= key <= len(names)
        if not known:
            raise PysideError(f"row_names={row_names!r} is not one of its {len(names)} columns.")
        at = names.index(key) if rows.type == "character" else int(key) - 1
        rows, columns = columns[at], columns[:at] + columns[at + 1 :]
        names = names[:at] + names[at + 1 :]
    try:
        return pack_frame(columns, names, as_row_index(rows, count))
    except PysideError as error:
        blank = f" Row {rows.missing.argmax() + 1} has none." if rows.missing.any() else ""
        raise PysideError(
            error.problem + blank,
            "Check the separator, or read the names as an ordinary column.",
        ) from None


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

    described(
        read, r_name, f"R's ``{r_name}``: `read_table` with a header, {sep!r} between the fields."
    )
    return implements(r_name, kind="frame")(passing_on(read, read_table))


read_csv = _headed("read.csv", ",", ".")
read_csv2 = _headed("read.csv2", ";", ",")
read_delim = _headed("read.delim", "\t", ".")
read_delim2 = _headed("read.delim2", "\t", ",")
