"""``scan`` and ``readLines``."""

from itertools import chain
from typing import Any

from pyside.errors import PysideError, located
from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.coercion import integer, strings
from pyside.runtime.io.column_types import TextColumn
from pyside.runtime.io.connections import (
    STDERR,
    after_lines,
    leave_unread,
    name_of,
    source_text,
    text_connection,
    write_to,
)
from pyside.runtime.io.fields import Dialect
from pyside.runtime.registry import implements


@implements("readLines", kind="vector")
def read_lines(con: Any, n: float = -1, *, warn: bool = True, encoding: str = "") -> Any:
    """Read `n` lines, or all. `warn` changes nothing: a last line may always lack its newline."""
    text = source_text(con, encoding)
    end = len(text) if n < 0 else after_lines(text, integer(n))
    leave_unread(con, text[end:])
    return pack(Value(objects(text[:end].split("\n")[:-1]), "character"))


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
    source = file if text is None else text_connection(text)
    content = source_text(source, file_encoding or encoding)
    start = after_lines(content, integer(skip))
    end = after_lines(content, integer(skip + nlines)) if nlines > 0 else len(content)
    leave_unread(source, content[end:])
    quote = ("" if sep == "\n" else "\"'") if quote is None else quote
    dialect = Dialect(
        "\0" if sep == "\n" else sep, quote, comment_char, strip_white, blank_lines_skip
    )
    template = unpack(what)
    types = [unpack(each).type for each in template.flat] if template.type == "list" else None
    width = len(types) if types else 1
    with located(name_of(source)):
        cells = list(
            chain.from_iterable(row.fields for row in dialect.records(content[:end], start))
        )
        cells = cells[: integer(n) if n > 0 else integer(nmax) * width if nmax > 0 else None]
        cells += [""] * (-len(cells) % width)
        columns = [
            None
            if type == "NULL"
            else pack(_as_type(cells[position::width], type, list(strings(na_strings)), dec))
            for position, type in enumerate(types or [template.type])
        ]
    if not quiet:
        count, unit = len(cells) // width, "record" if types else "item"
        write_to(STDERR, f"Read {count} {unit}{'s' * (count != 1)}\n")
    return pack(Value(objects(columns), "list", template.labels)) if types else columns[0]


def _as_type(cells: list[str], type: str, na_strings: list[str], dec: str) -> Value:
    # A bare 0 for R's double arrives as an integer, so whole numbers cannot be insisted on.
    column = TextColumn(cells, na_strings, dec)
    if type == "integer" and (numbers := column.numbers()) is not None:
        return numbers
    return column.as_class(type)
