"""Values written as the R code that would make them."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Formula, Value, has_automatic_rows, is_frame, objects, unpack
from pyside.runtime.base.building import characters
from pyside.runtime.base.coercion import convert, integer
from pyside.runtime.base.name_rules import backticked
from pyside.runtime.base.objects.attributes import attributes
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import type_name
from pyside.runtime.text.widths import escaped

_TYPED_NA = {"integer": "NA_integer_", "double": "NA_real_", "character": "NA_character_"}


def stored_attributes(x: Any) -> dict[str, Any]:
    """Return the attributes as R stores them, with automatic row names as NA and minus a count."""
    stored = attributes(x) or {}
    if is_frame(x) and has_automatic_rows(x):
        stored["row.names"] = Value(np.array([np.nan, -len(x)]), "integer")
    if isinstance(stored.get("class"), tuple | list):
        stored["class"] = objects(stored["class"])
    return stored


class _Writer:
    """Writes code, and starts a new line after an element that ends past `width`."""

    def __init__(self, width: float, exact: bool) -> None:
        self.width, self.exact = width, exact
        self.pieces: list[str] = []
        self.column = self.depth = 0

    def write(self, text: str) -> None:
        if not self.column:
            text = "    " * self.depth + text
        self.pieces.append(text)
        self.column += len(text.encode())

    def _break_if_full(self) -> bool:
        if is_full := self.column > self.width:
            self.pieces.append("\n")
            self.column = 0
        return is_full

    def value(self, x: Any) -> None:
        value = unpack(x)
        if value.type in ("closure", "language"):
            if not isinstance(x, Formula):
                raise PysideError("a function cannot be written as R code: it is Python now.")
            self.write(x.text)
            return
        extra = stored_attributes(x) if self.exact else {}
        # A run of consecutive integers is written as 1:9, which has no place for names.
        as_run = value.type == "integer" and set(np.diff(value.flat)) in ({1}, {-1})
        names = [] if value.names is None or value.dim is not None else list(value.names)
        if not as_run:
            extra.pop("names", None)
        self.write("structure(" * bool(extra))
        if value.type == "list":
            self._list(value, names)
        elif as_run:
            self.write(f"{value.flat[0]:.0f}:{value.flat[-1]:.0f}")
        else:
            self._vector(value, names)
        for name, attribute in extra.items():
            tag = backticked(name)
            self.write(f", {tag} = " if tag == name else f', "{tag}" = ')
            self.value(attribute)
        self.write(")" * bool(extra))

    def _list(self, value: Value, names: Sequence[str]) -> None:
        self.write("list(")
        depth = self.depth
        for position, element in enumerate(value.flat):
            self.write(", " * bool(position))
            if self._break_if_full():
                self.depth = depth + 1
            self.write(_tag(names, position))
            self.value(element)
        self.depth = depth
        self.write(")")

    def _vector(self, value: Value, names: Sequence[str]) -> None:
        if not len(value):
            self.write("NULL" if value.type == "NULL" else f"{type_name(value)}(0)")
            return
        bracketed = len(value) > 1 or bool(names)
        na = _TYPED_NA.get(value.type, "NA") if self.exact and value.missing.all() else "NA"
        self.write("c(" * bracketed)
        for position, text in enumerate(convert(value, "character").ravel(order="F")):
            if text is not None and value.type == "character":
                text = escaped(text, '"')
            elif text is not None and value.type == "integer" and self.exact:
                text += "L"
            self.write(_tag(names, position) + (text or na) + ", " * (position < len(value) - 1))
            if len(value) > 1:
                self._break_if_full()
        self.write(")" * bracketed)


def _tag(names: Sequence[str], position: int) -> str:
    return f"{backticked(names[position])} = " if names and names[position] else ""


def code_lines(x: Any, width: float = 60, exact: bool = True) -> list[str]:
    """Write a value as R code; unless `exact`, without attributes or the marks of its type."""
    writer = _Writer(width, exact)
    writer.value(x)
    return "".join(writer.pieces).split("\n")


def function_header(function: Callable[..., Any]) -> str:
    """Write the first line of a function as R would; its body is Python now."""
    names = (
        "..." if parameter.kind is parameter.VAR_POSITIONAL else parameter.name
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind is not parameter.VAR_KEYWORD
    )
    return f"function ({', '.join(names)}) "


@implements("deparse", kind="vector")
def deparse(expr: Any, width_cutoff: Any = 60) -> Any:
    """Return the lines of R code that would make a value."""
    x = expr() if callable(expr) else expr
    return characters(code_lines(x, integer(width_cutoff)))


@implements("dput", kind="same", visible=False)
def dput(x: Any) -> Any:
    """Print the R code that would make a value."""
    print(*code_lines(x), sep="\n")
    return x
