"""Read a table from a file as people save it."""

from typing import Any, Literal, overload

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from pyside.batches import Batches
from pyside.errors import located, warn
from pyside.files import PathLike
from pyside.tables.assembly import Numbered, complete_rows, frame, gaps_of
from pyside.tables.columns.census import Column, positions
from pyside.tables.columns.roles import IDENTIFIER, Roles
from pyside.tables.measurements import select_measurements
from pyside.tables.numerals import Kind
from pyside.tables.options import Options
from pyside.tables.selection import Selection
from pyside.tables.source import Source
from pyside.tables.surveys.forms import select_marks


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
        roles = Roles(source)
        roles.find_labels()
        # An identifier that is not the index is still part of the table.
        identifiers = [column for column, why in roles.left_out.items() if why is IDENTIFIER]
        columns = [*roles.variables, *roles.groups, *identifiers]
        if not roles.are_variables_stated:
            columns.sort(key=lambda column: column.position)
        roles.variables = [column for column in roles.variables if not column.is_plain_text]
        roles.check_numeric(roles.variables)
        gaps = gaps_of(roles.variables, [Kind.BLANK, Kind.MISSING]) if "na" in options else None
        rows = complete_rows(roles, gaps)
    for note in source.row_notes:
        warn(f"{source.path}: {note}")
    numeric, names = positions(roles.variables), pd.Index([c.name for c in roles.variables])
    text = set(columns) - set(roles.variables)

    def whole(parts: list[Numbered]) -> pd.DataFrame:
        numbers = frame(roles, parts, names, lambda block: block.numbers[numeric])
        if not text:
            return numbers
        words = pd.DataFrame({column.name: _text(parts, column) for column in text}, numbers.index)
        return pd.concat([numbers, words], axis=1)[[column.name for column in columns]]

    if stream:
        return Batches(lambda: (whole([part]) for part in rows.numbered()))
    return whole(list(rows.numbered()))


def _text(parts: list[Numbered], column: Column) -> ExtensionArray:
    """Join a column's cells as text, with the blank ones missing."""
    cells = pa.chunked_array([block.strings(column.position) for block, _ in parts])
    return pd.array(pc.if_else(pc.equal(cells, ""), None, cells), dtype="str")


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
        roles = Roles(source)
        roles.find_labels()
        return select_measurements(roles, "numbers")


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
        return select_marks(Roles(source, every_level=True))
