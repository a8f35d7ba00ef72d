"""``--input``: the statements that read the variables which a script does not define."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeGuard

from pyside.errors import PysideError
from pyside.port.reading.deparse import r_string
from pyside.port.reading.file_calls import is_reader
from pyside.port.reading.parser import parse
from pyside.port.reading.statements import SourceStatement
from pyside.port.reading.syntax import Call, Node, is_call, mentioned, name_of, walk

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat")
_WAY_OUT = "Save it as a CSV with one row of names, or read it in the script with read.table()."
_WORKBOOK = "as.data.frame(readxl::read_excel({}))"
_READERS = {".rds": "readRDS({})", ".xls": _WORKBOOK, ".xlsx": _WORKBOOK}


def with_inputs(
    script: Path, statements: list[SourceStatement], inputs: Mapping[str, Path]
) -> list[SourceStatement]:
    """Have each input read first, or in place of the file that the script reads it from."""
    statements, added = list(statements), []
    for name, file in inputs.items():
        if not file.is_file():
            raise PysideError(f"--input {name}: there is no file {file}.", "Check the path.")
        uses = (i for i, statement in enumerate(statements) if _uses(statement.node, name))
        if (position := next(uses, None)) is None:
            continue
        node = statements[position].node
        if not _sets_afresh(node, name):
            added.append(_reading(script, name, file.absolute()))
        elif any(isinstance(inner, Call) and is_reader(inner.name) for inner in walk(node)):
            statements[position] = replace(statements[position], input_file=file.absolute())
        else:
            raise PysideError(
                f"{script}: line {node.span.line} sets {name}, so {file} would not be used.",
                f"Remove that line, or leave out --input {name}.",
            )
    return added + statements


def _uses(node: Node | None, name: str) -> bool:
    return node is not None and not is_call(node, "rm") and name in mentioned(node)


def _sets_afresh(node: Node | None, name: str) -> TypeGuard[Call]:
    if not is_call(node, "<-"):
        return False
    target, value = node.values
    return name_of(target) == name and name not in mentioned(value)


def _reading(script: Path, name: str, file: Path) -> SourceStatement:
    suffix = file.suffix.lower()
    reader = _text_reader(file) if suffix in _TEXT_SUFFIXES else _READERS.get(suffix)
    if reader is None:
        raise PysideError(
            f"--input {name}: {file.name} is not a kind of file that can be read.",
            f"Give one of {', '.join([*_TEXT_SUFFIXES, *_READERS])}.",
        )
    parsed = parse(f"{r_string(name)} <- {reader.format(r_string(file.name))}")
    return SourceStatement(
        script.with_name("--input"), parsed, parsed.statements[0], input_file=file
    )


def _text_reader(file: Path) -> str:
    """Write the call that reads a table with the layout that it has."""
    from pyside.tables.formats.dialect import find_dialect
    from pyside.tables.numerals import find_decimal
    from pyside.tables.rows.layout import find_layout

    try:
        dialect = find_dialect(file, None)
        decimal = find_decimal((cell for row in dialect.head for cell in row), dialect.delimiter)
        layout = find_layout(dialect.head, None, decimal)
    except PysideError as error:
        # Its own way out is an option of the commands that analyse a table.
        raise PysideError(f"{file}: {error.problem}", _WAY_OUT) from None
    noted = {note.key for note in layout.notes}
    if "second_header" in noted:
        raise PysideError(f"{file}: its header takes two rows.", _WAY_OUT)
    has_header = "no_header" not in noted
    rows_above = layout.first_row - (2 if has_header else 1)
    options = {
        "header = FALSE": not has_header,
        f"sep = {r_string(dialect.delimiter.strip(' '))}": dialect.delimiter != ",",
        f"dec = {r_string(decimal)}": decimal != ".",
        f"skip = {rows_above}": rows_above > 0,
        "strip.white = TRUE": dialect.is_padded,
    }
    needed = (text for text, is_needed in options.items() if is_needed)
    return f"read.csv({', '.join(['{}', *needed])})"
