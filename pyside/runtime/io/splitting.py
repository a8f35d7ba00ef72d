"""Delimited text to columns of text: by Arrow where it reads them as R does, else line by line."""

from collections.abc import Callable
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import warn
from pyside.runtime.io.connections import Cursor
from pyside.runtime.io.fields import BLANKS, Dialect, Record, line_at

_BLOCK_BYTES = 1 << 23


def split_columns(
    source: Cursor,
    dialect: Dialect,
    count: int,
    most_rows: int | None,
    fit: Callable[[Record], list[str]],
) -> list[pa.Array | pa.ChunkedArray]:
    """Read `count` columns of text. `fit` turns a record of another length into whole rows."""
    if most_rows is None and (regular := _regular_columns(source.rest, dialect, count)):
        source.position = len(source.text)
        return regular
    cells: list[str] = []
    for record in islice(dialect.records(source.text, source.position), most_rows):
        cells += record.fields if len(record.fields) == count else fit(record)
        source.position = record.end
    return [pa.array(cells[position::count], pa.string()) for position in range(count)]


def warn_of_misfits(source: Cursor, misfits: list[Record], count: int, outcome: str) -> None:
    """Give one warning for all the records that do not have `count` fields."""
    if misfits:
        first = misfits[0]
        others = f" In all, {len(misfits)} lines are uneven." * (len(misfits) > 1)
        warn(
            f"{source.name}: line {line_at(source.text, first.start)} has too "
            f"{'many' if len(first.fields) > count else 'few'} fields: {len(first.fields)}, "
            f"not {count}.{others} {outcome}"
        )


def _regular_columns(text: str, dialect: Dialect, count: int) -> list[pa.ChunkedArray] | None:
    from pyarrow import csv

    marks = [mark for mark in dialect.quote + dialect.comment[:1] if mark in text]
    sep = dialect.sep or ("\t" if "\t" in text else " ")
    if marks not in ([], ['"']) or not dialect.skip_blank_lines or count < 2:
        return None
    if len(sep.encode()) > 1 or (not dialect.sep and sep == "\t" and " " in text):
        return None
    if dialect.readr and sep in BLANKS and f"\n{sep * (count - 1)}\n" in f"\n{text}":
        return None
    content = text.encode()
    if marks or not dialect.sep:
        whole = pa.scalar(content, pa.large_binary())
        if not pc.match_substring_regex(whole, _regular_lines(dialect, sep)).as_py():
            return None
    names = [str(position) for position in range(count)]
    try:
        table = csv.read_csv(
            pa.BufferReader(content),
            csv.ReadOptions(column_names=names, block_size=_BLOCK_BYTES),
            csv.ParseOptions(
                delimiter=sep, quote_char='"' if marks else False, newlines_in_values=bool(marks)
            ),
            csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:  # rows of unequal length
        return None
    if dialect.strip_white and dialect.sep:
        return [pc.ascii_trim(column, BLANKS) for column in table.columns]
    return list(table.columns)


def _regular_lines(dialect: Dialect, sep: str) -> str:
    """Return a pattern for text in which quotes enclose whole fields and one `sep` parts them."""
    code = f"\\x{ord(sep):02x}"
    if not dialect.sep:
        field = f'"[^"\\\\]*"|[^"{code}\n]+'
    else:
        # R keeps the blanks that are inside quotes, and Arrow's columns do not tell them apart.
        inner, edge = '(?:[^"]|"")', f'(?:[^"{BLANKS * dialect.strip_white}]|"")'
        field = f'"(?:{edge}(?:{inner}*{edge})?)?"|[^"{code}\n]*'
    return f"^(?:(?:(?:{field})(?:{code}(?:{field}))*)?\n)*$"
