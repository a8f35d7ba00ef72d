"""Point the calls that read and write files at this machine's, in the port and in R alike."""

from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from pyside.files import detect_encoding
from pyside.port.analysis.arguments import MatchError
from pyside.port.reading.finder import parts_of
from pyside.port.reading.syntax import Argument, Call, Constant, Node, Symbol, is_call, text_of
from pyside.port.writing.code import quoted

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator

_TABLE_READERS = ("read.csv", "read.csv2", "read.table", "read.delim", "read.delim2", "scan")
_OTHER_READERS = ("load", "fread", "import", "source", "excel_sheets", "getSheetNames")
_DEVICES = ("pdf", "png", "jpeg", "bmp", "tiff", "svg", "cairo_pdf", "postscript", "savePlot")
_FIRST_ARGUMENT_WRITERS = (*_DEVICES, "ggsave", "sink", "dev.copy2pdf", "save.image")
_NAMED_ARGUMENT_WRITERS = ("cat", "save", "capture.output", "dput")
_PATH_PARAMETERS = ("file", "filename", "path", "con", "xlsxFile", "input")
_R_ENCODINGS = {"utf-8": None, "ascii": None, "utf-8-sig": "UTF-8-BOM"}


def is_reader(name: str | None) -> bool:
    return name is not None and (name.startswith("read") or name in _TABLE_READERS + _OTHER_READERS)


def r_encoding(path: Path) -> str | None:
    """Name a text file's encoding for R, unless it is UTF-8."""
    with path.open("rb") as file:
        encoding = detect_encoding(file.read(1 << 20).rpartition(b"\n")[0]).lower()
    return _R_ENCODINGS.get(encoding, encoding.upper())


def path_argument(node: Call, position: int | None) -> Argument | None:
    """Return the argument that names a file: by its name, or else at `position`."""
    unnamed = [argument for argument in node.arguments if argument.name is None]
    named = (argument for argument in node.arguments if argument.name in _PATH_PARAMETERS)
    if position and any(argument.name in ("x", "object", "text") for argument in node.arguments):
        position -= 1
    by_position = unnamed[position] if position is not None and position < len(unnamed) else None
    return next(named, by_position)


def known_text(t: "Translator", node: Node | None) -> str | None:
    """Work out a path that is built from literals, and from variables that hold them."""
    if isinstance(node, Symbol):
        value = t.scope.kind(node.name).value
        return value if isinstance(value, str) else None
    if is_call(node, "getwd"):
        return "."
    if not is_call(node, "paste", "paste0", "file.path", "here", "url"):
        return text_of(node)
    separator: str | None = {"paste": " ", "paste0": ""}.get(node.name or "", "/")
    parts = []
    for argument in node.arguments:
        if argument.name == "sep":
            separator = known_text(t, argument.value)
        else:
            parts.append(None if argument.name else known_text(t, argument.value))
    known = [part for part in parts if part is not None]
    return separator.join(known) if separator is not None and known == parts else None


def redirect(t: "Translator", node: Call) -> Call:
    """Return `node` with the path that works here, if it reads or writes a file."""
    name = node.name or ""
    if is_reader(name):
        argument = path_argument(node, 0)
        return _redirect_input(t, node, argument) if argument else node
    if name in _FIRST_ARGUMENT_WRITERS:
        argument = path_argument(node, 0)
    elif name.startswith(("write", "fwrite", "saveRDS")):
        argument = path_argument(node, 1)
    else:
        argument = path_argument(node, None) if name in _NAMED_ARGUMENT_WRITERS else None
    return _redirect_output(t, node, argument) if argument else node


def _redirect_input(t: "Translator", node: Call, argument: Argument) -> Call:
    written = known_text(t, argument.value)
    if written is not None and written in t.locator.written:
        return _with_path(t, node, argument, t.locator.written[written])
    supplied = t.unit.input_file
    found = supplied or (t.locator.find(written) if written else None)
    if found is None:
        is_path = not is_call(argument.value, "textConnection", "file.choose")
        if written is None and is_path and t.locator.folder != t.locator.home:
            raise MatchError("after setwd(), only a path that is spelt out can be followed")
        if written and "\n" not in written:
            t.note(node, f"{written} is not on this machine; give its folder with --data")
        return node
    path = t.locator.path_for(str(found) if supplied else written or "", found)
    if path != written and not supplied:
        t.note(node, f"the port reads {path} for {written}")
    is_stated = any((other.name or "").startswith(("fileE", "enc")) for other in node.arguments)
    # The author's R read it in the machine's own encoding; the R here has to be told.
    encoding = r_encoding(found) if node.name in _TABLE_READERS and not is_stated else None
    if path == written and not encoding:
        return node
    return _with_path(t, node, argument, path, None if encoding == "UTF-8-BOM" else encoding)


def _redirect_output(t: "Translator", node: Call, argument: Argument) -> Call:
    written = known_text(t, argument.value)
    if not written:
        return node
    parts = parts_of(written)
    is_elsewhere = PureWindowsPath(written).anchor or written[0] == "~" or ".." in parts
    folder, home = t.locator.folder.resolve(), t.locator.home.resolve()
    prefix = folder.relative_to(home) if folder.is_relative_to(home) else Path()
    path = parts[-1] if is_elsewhere else (prefix / written).as_posix() if prefix.parts else written
    t.locator.written[written] = path
    if path == written:
        return node
    t.note(node, f"the port writes {path} for {written}")
    return _with_path(t, node, argument, path)


def _with_path(
    t: "Translator", node: Call, argument: Argument, path: str, encoding: str | None = None
) -> Call:
    assert argument.value is not None
    span = argument.value.span
    changed = Argument(argument.name, Constant(path, "character", span))
    arguments = [changed if other is argument else other for other in node.arguments]
    t.edits[span] = quoted(path)
    if encoding:
        arguments.append(Argument("fileEncoding", Constant(encoding, "character", span)))
        end = node.span
        t.edits[replace(end, line=end.last_line, column=end.last_column)] = (
            f", fileEncoding = {quoted(encoding)})"
        )
    return replace(node, arguments=tuple(arguments))
