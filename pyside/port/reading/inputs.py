"""``--input``: the statements that read the variables which a script does not define."""

import csv
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pyside.errors import PysideError, located
from pyside.files import read_text
from pyside.port.analysis import bindings
from pyside.port.engine.paths import is_reader
from pyside.port.reading.parser import parse
from pyside.port.reading.statements import Unit
from pyside.port.reading.syntax import Call, is_call, name_of, walk
from pyside.port.writing.code import quoted

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".dat")
_WORKBOOK = "as.data.frame(readxl::read_excel({}))"
_READERS = {".rds": "readRDS({})", ".xls": _WORKBOOK, ".xlsx": _WORKBOOK}
_ROWS_SAMPLED = 200


def with_inputs(script: Path, units: list[Unit], inputs: Mapping[str, Path]) -> list[Unit]:
    """Return `units` with each input read first, or in place of the file that the script reads."""
    units, added = list(units), []
    for name, file in inputs.items():
        if not file.is_file():
            raise PysideError(f"--input {name}: there is no file {file}.", "Check the path.")
        uses = (i for i, unit in enumerate(units) if unit.node and _uses(unit, name))
        if (position := next(uses, None)) is None:
            continue
        node = units[position].node
        is_set = is_call(node, "<-") and name_of(node.values[0]) == name
        if not (is_set and isinstance(node, Call)) or name in bindings.mentioned(node.values[1]):
            added.append(_reading(script, name, file.absolute()))
        elif any(isinstance(inner, Call) and is_reader(inner.name) for inner in walk(node)):
            units[position] = replace(units[position], input_file=file.absolute())
        else:
            raise PysideError(
                f"{script}: line {node.span.line} sets {name}, so {file} would not be used.",
                f"Remove that line, or leave out --input {name}.",
            )
    return added + units


def _uses(unit: Unit, name: str) -> bool:
    return not is_call(unit.node, "rm") and name in bindings.mentioned(*filter(None, [unit.node]))


def _reading(script: Path, name: str, file: Path) -> Unit:
    suffix = file.suffix.lower()
    reader = _text_reader(file) if suffix in _TEXT_SUFFIXES else _READERS.get(suffix)
    if reader is None:
        raise PysideError(
            f"--input {name}: {file.name} is not a kind of file that can be read.",
            f"Give one of {', '.join([*_TEXT_SUFFIXES, *_READERS])}.",
        )
    parsed = parse(f"{quoted(name)} <- {reader.format(quoted(file.name))}")
    return Unit(script.with_name("--input"), parsed, parsed.statements[0], input_file=file)


def _text_reader(file: Path) -> str:
    """Write the call that reads a table with the separator and the decimal mark that it has."""
    from pyside.tables.delimited import find_delimiter
    from pyside.tables.numerals import find_decimal

    lines = read_text(file).split("\n", _ROWS_SAMPLED)[:_ROWS_SAMPLED]
    separator = find_delimiter("\n".join(lines))
    with located(file):
        cells = (cell for row in csv.reader(lines, delimiter=separator) for cell in row)
        decimal = find_decimal(cells, separator)
    options = f", sep = {quoted(separator.strip(' '))}" * (separator != ",")
    return f"read.csv({{}}{options}{', dec = ' + quoted(decimal) if decimal != '.' else ''})"
