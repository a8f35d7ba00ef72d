"""Point the calls that read and write files at this machine's, in the port and in R alike."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pyside.files import detect_encoding
from pyside.port.analysis.arguments import MatchError
from pyside.port.reading.deparse import r_string
from pyside.port.reading.file_calls import TABLE_READERS, file_read, file_written, spelt_out
from pyside.port.reading.syntax import Argument, Call, Constant, Node, is_call

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator

_BYTES_SAMPLED = 1 << 20


def _r_encoding(path: Path) -> str | None:
    """Name a text file's encoding for R, unless it is UTF-8."""
    with path.open("rb") as file:
        encoding = detect_encoding(file.read(_BYTES_SAMPLED).rpartition(b"\n")[0]).lower()
    return None if encoding in ("ascii", "utf-8", "utf-8-sig") else encoding.upper()


def known_text(t: "Translator", node: Node | None) -> str | None:
    """Return the text that `node` is sure to give here, if there is one."""
    return spelt_out(node, lambda name: t.scope.kind(name).value)


def redirect(t: "Translator", node: Call) -> Call:
    """Return `node` with the path that works here, if it reads or writes a file."""
    if (argument := file_read(node)) and argument.value:
        return _redirect_input(t, node, argument.value)
    if (argument := file_written(node)) and argument.value:
        return _redirect_output(t, node, argument.value)
    return node


def _redirect_input(t: "Translator", node: Call, file: Node) -> Call:
    written, finder = known_text(t, file), t.finder
    if written is not None and written in finder.written:
        return _with_path(t, node, file, finder.written[written])
    supplied = t.source.input_file
    found = supplied or (finder.find(written) if written else None)
    if found is None:
        is_path = not is_call(file, "textConnection", "file.choose")
        if written is None and is_path and finder.folder != finder.home:
            raise MatchError("after setwd(), only a path that is spelt out can be followed")
        if written and "\n" not in written:
            t.note(node, f"{written} is not on this machine; give its folder with --data")
        return node
    path = finder.path_for(str(found) if supplied else written or "", found)
    if path != written:
        node = _with_path(t, node, file, path)
        if not supplied:
            t.note(node, f"the port reads {path} for {written}")
    # The author's R read it in the machine's own encoding; the R here has to be told.
    is_stated = any((other.name or "").startswith(("fileE", "enc")) for other in node.arguments)
    encoding = _r_encoding(found) if node.name in TABLE_READERS and not is_stated else None
    return _with_encoding(t, node, encoding) if encoding else node


def _redirect_output(t: "Translator", node: Call, file: Node) -> Call:
    written = known_text(t, file)
    if not written or (path := t.finder.path_to_write(written)) == written:
        return node
    t.note(node, f"the port writes {path} for {written}")
    return _with_path(t, node, file, path)


def _with_path(t: "Translator", node: Call, file: Node, path: str) -> Call:
    t.replace_in_r(file, r_string(path))
    value = Constant(path, "character", file.span)
    arguments = (replace(a, value=value) if a.value is file else a for a in node.arguments)
    return replace(node, arguments=tuple(arguments))


def _with_encoding(t: "Translator", node: Call, encoding: str) -> Call:
    closing_bracket = replace(node.span, line=node.span.last_line, column=node.span.last_column)
    value = Constant(encoding, "character", closing_bracket)
    t.replace_in_r(value, f", fileEncoding = {r_string(encoding)})")
    return replace(node, arguments=(*node.arguments, Argument("fileEncoding", value)))
