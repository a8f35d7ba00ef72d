"""A script's top-level statements, with those of the files that it sources and of its inputs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pyside.errors import PysideError, located
from pyside.files import read_text
from pyside.port import bindings, chunks
from pyside.port.code import quoted
from pyside.port.locating import Locator
from pyside.port.parsing import MAX_CHARACTERS, Script, parse
from pyside.port.redirecting import is_reader
from pyside.port.syntax import Call, Node, is_call, text_of, walk

MAX_STATEMENTS = 20_000

_READERS = {
    ".csv": "read.csv({})",
    ".tsv": "read.delim({})",
    ".txt": "read.table({}, header = TRUE)",
    ".rds": "readRDS({})",
    ".xls": "as.data.frame(readxl::read_excel({}))",
    ".xlsx": "as.data.frame(readxl::read_excel({}))",
}


@dataclass(frozen=True)
class Unit:
    """A top-level statement. `node` is None for the end of a file, which may have comments."""

    file: Path
    script: Script
    node: Node | None
    prints: bool = True
    """R does not print the values of a file that is sourced."""
    input_file: Path | None = None
    """The file that the user gave for the variable that this statement reads."""
    is_inlined: bool = False
    """It is a ``source()`` call, and the file's statements follow."""


def read_script(path: Path) -> Script:
    with located(path):
        # No encoding takes more than four bytes for a character.
        if path.is_file() and path.stat().st_size > 4 * MAX_CHARACTERS:
            raise PysideError(
                f"{path} is larger than the limit of {MAX_CHARACTERS:,} characters.",
                "Check that it is an R script.",
            )
        text = read_text(path)
        return parse(chunks.as_script(text) if path.suffix.lower() in chunks.SUFFIXES else text)


def units_of(path: Path, locator: Locator, inputs: Mapping[str, Path]) -> list[Unit]:
    """List what R would run, in order."""
    units: list[Unit] = []
    for unit in _expand(path, locator, (), prints=True):
        units.append(unit)
        if len(units) > MAX_STATEMENTS:
            raise PysideError(f"{path} has more than {MAX_STATEMENTS:,} statements.", "Split it.")
    for name, file in reversed(list(inputs.items())):
        if not file.is_file():
            raise PysideError(f"--input {name}: there is no file {file}.", "Check the path.")
        position = next((i for i, unit in enumerate(units) if _reads(unit.node, name)), None)
        if position is None:
            units.insert(0, _input_unit(path, name, file.absolute()))
        else:
            units[position] = replace(units[position], input_file=file.absolute())
    return units


def _reads(node: Node | None, name: str) -> bool:
    if not is_call(node, "<-") or bindings.root_of(node.values[0]) != name:
        return False
    return any(isinstance(inner, Call) and is_reader(inner.name) for inner in walk(node))


def _input_unit(script: Path, name: str, file: Path) -> Unit:
    reader = _READERS.get(file.suffix.lower())
    if reader is None:
        raise PysideError(
            f"--input {name}: {file.name} is not a kind of file that can be read.",
            f"Give one of {', '.join(_READERS)}.",
        )
    parsed = parse(f"{quoted(name)} <- {reader.format(quoted(file.name))}")
    return Unit(script.with_name("--input"), parsed, parsed.statements[0], input_file=file)


def _expand(path: Path, locator: Locator, above: tuple[Path, ...], prints: bool) -> Iterator[Unit]:
    if path.resolve() in above:
        raise PysideError(f"{path} sources itself.", "Remove one of the source() calls.")
    script = read_script(path)
    for node in script.statements:
        written = text_of(node.values[0]) if isinstance(node, Call) and node.values else None
        if is_call(node, "setwd"):
            locator.change_folder(written)
        found = locator.find(written) if is_call(node, "source") and written else None
        yield Unit(path, script, node, prints, is_inlined=found is not None)
        if found and isinstance(node, Call):
            options = (a for a in node.arguments if a.name in ("echo", "print.eval"))
            echoes = any(script.source(a.value.span) in ("T", "TRUE") for a in options if a.value)
            yield from _expand(found, locator, (*above, path.resolve()), echoes)
    yield Unit(path, script, None)
