"""``scan`` and ``readLines``."""

from typing import Any

import pyarrow as pa

from pyside.errors import PysideError, located
from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import integer
from pyside.runtime.io.column_types import ColumnReader
from pyside.runtime.io.connections import STDERR, Cursor, cursor_in, text_connection, write_to
from pyside.runtime.io.fields import Dialect
from pyside.runtime.registry import implements


@implements("readLines", kind="vector")
def read_lines(con: Any, n: float = -1, *, warn: bool = True, encoding: str = "") -> Any:
    """Read `n` lines, or all. `warn` changes nothing: a last line may always lack its newline."""
    source = cursor_in(con, encoding)
    start, end = source.position, len(source.text) if n < 0 else source.after_lines(n)
    source.position = end
    return characters(source.text[start:end].split("\n")[:-1])


@implements("scan")
def scan(
    file: Any = "",
    what: Any = 0.0,
    nmax: float = -1,
    n: float = -1,
    sep: str = "",
    quote: str | None = None,
    dec: str = ".",
    skip: float = 0,
    nlines: float = 0,
    na_strings: Any = "NA",
    *,
    strip_white: bool = False,
    quiet: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "",
    file_encoding: str = "",
    encoding: str = "",
    text: Any = None,
) -> Any:
    """Read fields as the type of `what`; if that is a list, as records of its elements' types."""
    if text is None and isinstance(file, str) and not file:
        raise PysideError("scan() cannot read the lines typed after it.", "Pass them as text=.")
    source = cursor_in(file if text is None else text_connection(text), file_encoding or encoding)
    source.position = source.after_lines(skip)
    quote = ("" if sep == "\n" else "\"'") if quote is None else quote
    # Whole lines are fields whose separator never occurs.
    dialect = Dialect(sep.replace("\n", "\0"), quote, comment_char, strip_white, blank_lines_skip)
    template = unpack(what)
    is_list = template.type == "list"
    types = [unpack(each).type for each in template.flat] if is_list else [template.type]
    most = integer(n) if n > 0 else integer(nmax) * len(types) if nmax > 0 else None
    reader = ColumnReader(na_strings, dec)
    with located(source.name):
        cells = _fields(source, dialect, nlines, most)
        cells += [""] * (-len(cells) % len(types))
        columns = [_column(reader, cells[at :: len(types)], each) for at, each in enumerate(types)]
    if not quiet:
        count, unit = len(cells) // len(types), "record" if is_list else "item"
        write_to(STDERR, f"Read {count} {unit}{'s' * (count != 1)}\n")
    return pack(Value(objects(columns), "list", template.labels)) if is_list else columns[0]


def _column(reader: ColumnReader, cells: list[str], type: str) -> Any:
    if type == "NULL":
        return None
    texts = pa.array(cells, pa.string())
    # In Python, what=0 may well mean R's double, so whole numbers are not insisted on.
    if type == "integer" and (guess := reader.guessed(texts)).type == "double":
        return pack(guess)
    return pack(reader.declared(texts, type))


def _fields(source: Cursor, dialect: Dialect, lines: float, most: int | None) -> list[str]:
    """Read the fields of so many `lines`, or of all if that is 0, but no more than `most`."""
    stop = source.after_lines(lines) if lines > 0 else len(source.text)
    cells: list[str] = []
    for fields, start, end in dialect.records(source.text, source.position, stop):
        if most is not None and (room := most - len(cells)) <= len(fields):
            is_whole = room == len(fields)
            source.position = end if is_whole else dialect.after_fields(source.text, start, room)
            return cells + fields[:room]
        cells += fields
    source.position = stop
    return cells
