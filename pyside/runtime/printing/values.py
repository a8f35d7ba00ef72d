"""``print``, auto-printing, and the default method: lists and attributes."""

import inspect
import sys
from collections.abc import Iterable
from typing import Any

from pyside.rtypes import Formula, Value, pack, unpack
from pyside.runtime.base.coercion import integer
from pyside.runtime.base.name_rules import backticked
from pyside.runtime.dispatch import dispatch, find_method, method
from pyside.runtime.printing.arrays import Style, array_lines, omission
from pyside.runtime.registry import implements
from pyside.runtime.text.deparsing import function_header
from pyside.runtime.text.settings import OPTIONS, using
from pyside.runtime.text.visibility import invisible, is_invisible
from pyside.runtime.text.widths import escaped

# R's default method lets these pass without effect.
_OF_OTHER_METHODS = {"row_names", "cutoff", "sort", "loadings", "zero_print"}


def emit(lines: Iterable[str]) -> None:
    """Write lines to the console."""
    sys.stdout.write("".join(f"{line}\n" for line in lines))


def show(x: Any) -> None:
    """Print the value of a top-level statement as R does, unless that value is invisible."""
    frame = inspect.currentframe()
    if frame is None or frame.f_back is None or not is_invisible(x, frame.f_back):
        dispatch("print", x)


@implements("print", kind="same", visible=False)
def print_(x: Any, /, *args: Any, **named: Any) -> Any:
    """Print `x` with the method for its class, and return it."""
    if named and find_method("print", x) is None:
        named = {name: given for name, given in named.items() if name not in _OF_OTHER_METHODS}
    dispatch("print", x, *args, **named)
    return invisible(x)


@implements("print.default", kind="same", visible=False)
@method("print", "default")
def print_default(
    x: Any,
    digits: float | None = None,
    quote: bool = True,
    na_print: str | None = None,
    print_gap: float | None = None,
    right: bool = False,
    max: float | None = None,
    width: float | None = None,
) -> Any:
    """Print a vector, array or list, and then its attributes."""
    style = Style(
        bool(quote), bool(right), na_print, 1 if print_gap is None else integer(print_gap)
    )
    changes = {"digits": digits, "max.print": max, "width": width}
    with using({name: integer(n) for name, n in changes.items() if n is not None}):
        _print_value(unpack(x), style, "")
    return invisible(x)


def _print_value(value: Value, style: Style, path: str) -> None:
    """Print `value`; `path` is the R code that reaches it from the outermost list."""
    if value.type == "NULL":
        emit(["NULL"])
    elif value.type in ("closure", "language"):
        emit([_code_text(value.data[0])])
        return
    elif value.type == "list" and value.data.ndim == 1:
        _print_list(value, style, path)
    else:
        emit(array_lines(value, style))
    for name, attribute in value.attributes.items():
        if name != "comment" and not (name == "row.names" and "data.frame" in value.classes):
            _print_part(attribute, style, f'{path * path.endswith(")")}attr(,"{name}")')


def _code_text(code: Any) -> str:
    if isinstance(code, Formula):
        return code.text
    return function_header(code) if callable(code) else str(code)


def _print_list(value: Value, style: Style, path: str) -> None:
    if not len(value):
        emit(["list()" if value.names is None else "named list()"])
    limit = OPTIONS["max.print"]
    count = len(value) if len(value) <= limit + 1 else limit
    for position, element in enumerate(value.data[:count]):
        name = "" if value.names is None else value.names[position]
        if not isinstance(name, str):
            step = "$<NA>"
        else:
            step = f"${escaped(backticked(name))}" if name else f"[[{position + 1}]]"
        _print_part(element, style, path + step)
        emit([""])
    if count < len(value):
        emit([omission((len(value) - count, "entries"))])


def _print_part(part: Any, style: Style, path: str) -> None:
    emit([path])
    value = unpack(part)
    if value.classes and (own_method := find_method("print", part)):
        own_method(part)
    else:
        _print_value(value, style, "" if value.classes else path)


@method("print", "noquote")
def print_noquote(x: Any, quote: bool = False, right: bool = False) -> None:
    """Print text without quotation marks."""
    print_(without_class(x, "noquote"), quote=quote, right=right)


@method("print", "AsIs")
def print_as_is(x: Any, **named: Any) -> None:
    """Print a value that ``I()`` protects."""
    print_(without_class(x, "AsIs"), **named)


def without_class(x: Any, name: str) -> Any:
    """Return `x` with one of its classes taken off, so that the next method applies."""
    value = unpack(x)
    attributes = {key: each for key, each in value.attributes.items() if key != "class"}
    if rest := tuple(each for each in value.classes if each != name):
        attributes["class"] = rest
    return pack(value.with_attributes(attributes))


@method("print", "listof", "simple.list")
def print_list_of(x: Any, **named: Any) -> None:
    """Print each element of a list under its name."""
    value = unpack(x)
    for position, element in enumerate(value.data):
        emit([f"{f'Component {position + 1}' if value.names is None else value.names[position]} :"])
        print_(element, **named)
        emit([""])
