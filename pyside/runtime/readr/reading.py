"""``read_delim`` and its relatives."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError, located, warn
from pyside.rtypes import Value, unpack
from pyside.runtime.base.coercion import is_nan, strings
from pyside.runtime.io.column_types import without
from pyside.runtime.io.connections import Cursor, cursor_in, text_connection
from pyside.runtime.io.fields import BLANKS, Dialect, Record
from pyside.runtime.io.signatures import passing_on
from pyside.runtime.io.splitting import split_columns, warn_of_misfits
from pyside.runtime.readr.columns import GUESSED, SKIPPED, guessed_letter, letters_for, parsed
from pyside.runtime.registry import described, implements
from pyside.runtime.tibble.names import repaired
from pyside.runtime.tibble.parts import tibble_of


@implements("locale", kind="list", package="readr")
def locale(*, decimal_mark: str = ".", encoding: str = "") -> dict[str, str]:
    """Describe how a file writes its numbers and its text."""
    return {"decimal_mark": decimal_mark, "encoding": encoding}


@implements("read_delim", kind="frame", package="readr")
def read_delim(
    file: Any,
    delim: str | None = None,
    quote: str = '"',
    *,
    col_names: Any = True,
    col_types: Any = None,
    locale: dict[str, str] | None = None,
    na: Any = ("", "NA"),
    comment: str = "",
    trim_ws: bool = False,
    skip: float = 0,
    n_max: float = np.inf,
    guess_max: float = 1000,
    name_repair: str = "unique",
    show_col_types: bool = True,
    progress: bool = False,
) -> pd.DataFrame:
    """Read delimited text into a tibble. `col_types` is a letter for each column, or `cols`.

    `show_col_types` and `progress` change nothing: neither note is ever written.
    """
    if not delim:
        raise PysideError("read_delim() does not guess the delimiter here.", "Pass delim.")
    settings = {"decimal_mark": ".", "encoding": ""} | (locale or {})
    is_literal = isinstance(file, str) and "\n" in file
    source = cursor_in(text_connection(file) if is_literal else file, settings["encoding"])
    source.position = source.after_lines(skip)
    dialect = Dialect(delim, quote, comment, readr=True)
    missing, point = pa.array(strings(na), pa.string()), settings["decimal_mark"]
    with located(source.name):
        names = repaired(_names(source, dialect, col_names, trim_ws), name_repair)
        if not names:
            return tibble_of([], [])
        letters, kept = letters_for(names, col_types), []
        cells = _cells(source, dialect, len(names), n_max)
        for name, texts, letter in zip(names, cells, letters, strict=True):
            if letter != SKIPPED:
                texts = without(pc.ascii_trim(texts, BLANKS) if trim_ws else texts, missing)
                letter = guessed_letter(texts, point, guess_max) if letter == GUESSED else letter
                column = parsed(texts, letter, point)
                _warn_of_losses(f'{source.name}: column "{name}"', texts, column)
                kept.append((name, column))
    return tibble_of([column for _, column in kept], [name for name, _ in kept])


def _names(source: Cursor, dialect: Dialect, col_names: Any, trim_ws: bool) -> list[str]:
    """Return the columns' names, and read past the header if they come from it."""
    first = next(dialect.records(source.text, source.position), None)
    if first is None:
        return []
    names = [f"X{position + 1}" for position in range(len(first.fields))]
    if unpack(col_names).type == "character":
        given = list(strings(col_names))
        return given[: len(names)] + names[len(given) :]
    if not col_names:
        return names
    source.position = first.end
    return [name.strip(BLANKS) for name in first.fields] if trim_ws else first.fields


def _cells(source: Cursor, dialect: Dialect, count: int, n_max: float) -> list[pa.Array]:
    misfits: list[Record] = []

    def fit(record: Record) -> list[str]:
        misfits.append(record)
        fields = record.fields
        return [*(fields + [""] * count)[: count - 1], dialect.sep.join(fields[count - 1 :])]

    cells = split_columns(source, dialect, count, int(n_max) if 0 <= n_max < np.inf else None, fit)
    warn_of_misfits(source, misfits, count, "As in R, a surplus stays in the last column.")
    return cells


def _warn_of_losses(place: str, texts: pa.Array, column: Value) -> None:
    if column.type == "character":
        return
    present = texts.is_valid().to_numpy(zero_copy_only=False)
    lost = np.flatnonzero(column.missing & present & ~is_nan(column.data))
    if len(lost):
        warn(
            f"{place} has {len(lost)} cells that do not fit its type, and as in R they are NA. "
            f'The first is "{texts[lost[0]]}" in row {lost[0] + 1}. Set col_types or guess_max.'
        )


def _delimited(r_name: str, delim: str, point: str) -> Callable[..., pd.DataFrame]:
    """Make `read_delim` with the defaults of one of its relatives."""

    def read(
        file: Any,
        col_names: Any = True,
        col_types: Any = None,
        *,
        trim_ws: bool = True,
        **others: Any,
    ) -> pd.DataFrame:
        if point != ".":
            others["locale"] = (others.get("locale") or {}) | {"decimal_mark": point}
        return read_delim(
            file, delim, col_names=col_names, col_types=col_types, trim_ws=trim_ws, **others
        )

    described(read, r_name, f"`read_delim` with {delim!r} between the fields.")
    spelled_out = passing_on(read, read_delim, but=["delim"])
    return implements(r_name, kind="frame", package="readr")(spelled_out)


read_csv = _delimited("read_csv", ",", ".")
read_csv2 = _delimited("read_csv2", ";", ",")
read_tsv = _delimited("read_tsv", "\t", ".")
