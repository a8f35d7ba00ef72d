"""A script's top-level statements, with those of the files that it sources."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pyside.errors import PysideError, located
from pyside.files import read_text
from pyside.port.reading import markdown
from pyside.port.reading.file_calls import spelt_out
from pyside.port.reading.finder import FileFinder
from pyside.port.reading.parser import MAX_CHARACTERS, Script, parse
from pyside.port.reading.syntax import Call, Node, is_call, name_of

MAX_STATEMENTS = 20_000


@dataclass(frozen=True)
class SourceStatement:
    """A top-level statement. `node` is None for the end of a file, which may have comments."""

    file: Path
    script: Script
    node: Node | None
    prints: bool = True
    """R does not print the values of a file that is sourced."""
    input_file: Path | None = None
    """The file that the user gave for the variable that this statement reads."""
    inlined: str | None = None
    """The path, if it is a ``source()`` call and that file's statements follow."""


def _read_script(path: Path) -> Script:
    with located(path):
        # No encoding takes more than four bytes for a character.
        if path.is_file() and path.stat().st_size > 4 * MAX_CHARACTERS:
            raise PysideError(
                f"{path} is larger than the limit of {MAX_CHARACTERS:,} characters.",
                "Check that it is an R script.",
            )
        text = read_text(path)
        return parse(markdown.as_script(text) if path.suffix.lower() in markdown.SUFFIXES else text)


def read_statements(path: Path, finder: FileFinder) -> list[SourceStatement]:
    """List what R would run, in order."""
    statements: list[SourceStatement] = []
    for statement in _expand(path, finder, {}, (), prints=True):
        statements.append(statement)
        if len(statements) > MAX_STATEMENTS:
            raise PysideError(f"{path} has more than {MAX_STATEMENTS:,} statements.", "Split it.")
    return statements


def _expand(
    path: Path,
    finder: FileFinder,
    texts: dict[str | None, str | None],
    above: tuple[Path, ...],
    prints: bool,
) -> Iterator[SourceStatement]:
    """`texts` holds the paths that were last assigned at top level, by variable."""
    if path.resolve() in above:
        raise PysideError(f"{path} sources itself.", "Remove one of the source() calls.")
    script = _read_script(path)
    for node in script.statements:
        if is_call(node, "<-"):
            texts[name_of(node.first)] = spelt_out(node.values[-1], texts.get)
        written = spelt_out(node.first, texts.get) if isinstance(node, Call) else None
        if is_call(node, "setwd"):
            finder.change_folder(written)
        found = finder.find(written) if is_call(node, "source") and written else None
        yield SourceStatement(path, script, node, prints, inlined=written if found else None)
        if found and isinstance(node, Call):
            options = (a for a in node.arguments if a.name in ("echo", "print.eval"))
            echoes = any(script.source(a.value.span) in ("T", "TRUE") for a in options if a.value)
            yield from _expand(found, finder, texts, (*above, path.resolve()), echoes)
    yield SourceStatement(path, script, None)
