"""Read a table from a file as people save it."""

from collections.abc import Iterator
from typing import Any, Literal, overload

import numpy as np
import pandas as pd

from pyside.batches import Batches
from pyside.errors import located, warn
from pyside.files import PathLike
from pyside.tables import roles as role
from pyside.tables.assembly import Rows, labels, text_column, without_gaps
from pyside.tables.marks import select_marks
from pyside.tables.measurements import select_measurements
from pyside.tables.numerals import Kind
from pyside.tables.options import Options
from pyside.tables.selection import Selection
from pyside.tables.sheet import Block
from pyside.tables.source import Source


@overload
def read_table(path: PathLike, *, stream: Literal[False] = ..., **options: Any) -> pd.DataFrame: ...
@overload
def read_table(path: PathLike, *, stream: Literal[True], **options: Any) -> Batches: ...
def read_table(path: PathLike, *, stream: bool = False, **options: Any) -> pd.DataFrame | Batches:
    """Read the table in a text, xlsx, xls, ods, Parquet, rds or RData file.

    Titles, blank rows, totals and footnotes are left out, with a warning for the last two.

    Parameters
    ----------
    path
        The file.
    stream
        Give the rows as `Batches`, for a table that is larger than memory.
    **options
        ``columns``, ``drop``, ``index``, ``group``, ``sheet``, ``totals``, ``header``, ``decimal``
        and ``encoding``, as in `pyside.tables.options.Options`. Missing values are kept as NaN
        unless ``na`` is given.

    Returns
    -------
    DataFrame or Batches
        The row labels as the index, numbers as float64, and other columns as text.

    See Also
    --------
    read_numbers, read_marks : Only the variables, ready for `prcomp` or `quant3`.
    """
    source = Source(path, Options(stream=stream, **options))
    with located(source.path):
        census = role.take_census(source)
        roles = role.stated_roles(source, census)
        role.find_labels(source, census, roles, set())
        text = {*roles.groups, *role.text_columns(census, roles.variables)}
        # An identifier that is not the index is still part of the table.
        identifiers = [column for column, why in roles.left_out.items() if why is role.AN_ID]
        text.update(identifiers)
        columns = [*roles.variables, *roles.groups, *identifiers]
        if source.choices.columns is None:
            columns.sort()
        numeric = roles.variables = [column for column in columns if column not in text]
        role.check_numeric(source, census, numeric)
        rows = Rows(source, census.rows)
        if "na" in options:
            rows = without_gaps(rows, roles, lambda block: block.kinds[numeric] != Kind.NUMBER)
    for note in source.row_notes:
        warn(f"{source.path}: {note}")
    names = source.sheet.names

    def frame(numbered: list[tuple[Block, pd.Index]]) -> pd.DataFrame:
        numbers = np.concatenate([block.numbers[numeric] for block, _ in numbered], axis=1)
        index = labels(source, roles.index, numbered)
        table = pd.DataFrame(numbers.T, index, [names[c] for c in numeric], copy=False)
        if not text:
            return table
        words = {names[c]: text_column([block for block, _ in numbered], c) for c in text}
        return pd.concat([table, pd.DataFrame(words, index)], axis=1)[[names[c] for c in columns]]

    def batches() -> Iterator[pd.DataFrame]:
        return (frame([numbered]) for numbered in rows.numbered())

    return Batches(batches) if stream else frame(list(rows.numbered()))


def read_numbers(path: PathLike, **options: Any) -> Selection:
    """Read the numeric variables of a file, apart from its row labels and groups.

    Parameters
    ----------
    path
        The file, in any format that `read_table` takes.
    **options
        See `pyside.tables.options.Options`.

    Returns
    -------
    Selection
        ``table`` for `prcomp`, ``groups``, and an ``account`` of what was used.
    """
    source = Source(path, Options(**options))
    with located(source.path):
        census = role.take_census(source)
        roles = role.stated_roles(source, census)
        role.find_labels(source, census, roles, set())
        return select_measurements(source, census, roles, "numbers")


def read_marks(path: PathLike, **options: Any) -> Selection:
    """Read a survey as a table of marks or counts, apart from its row labels and groups.

    Parameters
    ----------
    path
        The file, in any format that `read_table` takes.
    **options
        See `pyside.tables.options.Options`. By default ``form`` is recognised: ``"marks"`` (○
        against blank), ``"counts"``, ``"answers"`` (a column for each question), ``"mixed"`` (marks
        beside answers) or ``"long"`` (a row for each person and item).

    Returns
    -------
    Selection
        ``table`` for `quant3`, ``groups``, and an ``account`` of what was used.
    """
    source = Source(path, Options(**options))
    with located(source.path):
        return select_marks(source)
