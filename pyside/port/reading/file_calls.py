"""Which calls read or write a file, and which of their arguments names it."""

from collections.abc import Callable

from pyside.port.reading.syntax import Argument, Call, Node, Symbol, is_call, text_of

TABLE_READERS = ("read.csv", "read.csv2", "read.table", "read.delim", "read.delim2", "scan")
_OTHER_READERS = ("scan", "load", "fread", "import", "source", "excel_sheets", "getSheetNames")
_DEVICES = ("pdf", "png", "jpeg", "bmp", "tiff", "svg", "cairo_pdf", "postscript", "savePlot")
_FIRST_ARGUMENT_WRITERS = (*_DEVICES, "ggsave", "sink", "dev.copy2pdf", "save.image")
_NAMED_ARGUMENT_WRITERS = ("cat", "save", "capture.output", "dput")
_PATH_PARAMETERS = ("file", "filename", "path", "con", "xlsxFile", "input")


def is_reader(name: str | None) -> bool:
    return name is not None and (name.startswith("read") or name in _OTHER_READERS)


def file_read(node: Call) -> Argument | None:
    """Return the argument that names the file which `node` reads, if it reads one."""
    return _path_argument(node, 0) if is_reader(node.name) else None


def file_written(node: Call) -> Argument | None:
    """Return the argument that names the file which `node` writes, if it writes one."""
    name = node.name or ""
    if name in _FIRST_ARGUMENT_WRITERS:
        return _path_argument(node, 0)
    if name.startswith(("write", "fwrite", "saveRDS")):
        is_data_named = any(a.name in ("x", "object", "text") for a in node.arguments)
        return _path_argument(node, 0 if is_data_named else 1)
    return _path_argument(node, None) if name in _NAMED_ARGUMENT_WRITERS else None


def spelt_out(node: Node | None, value_of: Callable[[str], object]) -> str | None:
    """Work out a path that is built from literals, and from variables that hold them."""
    if isinstance(node, Symbol):
        value = value_of(node.name)
        return value if isinstance(value, str) else None
    if is_call(node, "getwd"):
        return "."
    if not is_call(node, "paste", "paste0", "file.path", "here", "url"):
        return text_of(node)
    separator: str | None = {"paste": " ", "paste0": ""}.get(node.name or "", "/")
    parts = []
    for argument in node.arguments:
        if argument.name == "sep":
            separator = spelt_out(argument.value, value_of)
        else:
            parts.append(None if argument.name else spelt_out(argument.value, value_of))
    known = [part for part in parts if part is not None]
    return separator.join(known) if separator is not None and known == parts else None


def _path_argument(node: Call, position: int | None) -> Argument | None:
    """Find it by its name, or else at `position` among the unnamed."""
    unnamed = dict(enumerate(argument for argument in node.arguments if argument.name is None))
    named = (argument for argument in node.arguments if argument.name in _PATH_PARAMETERS)
    return next(named, None if position is None else unnamed.get(position))
