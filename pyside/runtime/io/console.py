"""``cat`` and its relatives, ``sink`` and ``options``."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, redirect_stdout
from typing import Any

import numpy as np

from pyside.errors import PysideError
from pyside.rtypes import Value, objects, pack, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import integer, is_atomic, strings
from pyside.runtime.io.connections import STDERR, STDOUT, Connection, path_of, write_to
from pyside.runtime.printing.values import show
from pyside.runtime.registry import implements
from pyside.runtime.text.cells import atomic_cells, double_cells
from pyside.runtime.text.joining import paste0, texts_of
from pyside.runtime.text.numbers import number_text
from pyside.runtime.text.settings import OPTIONS
from pyside.runtime.text.visibility import invisible

_LIMITS = {
    "digits": (0, 22),
    "width": (10, 10_000),
    "scipen": (-9, 9999),
    "max.print": (1, 2**31 - 1),
}
_sinks: list[ExitStack] = []


def _cat_texts(x: Any) -> list[str]:
    if type(x) is str:
        return [x]
    value = unpack(x)
    if value.type == "list" and all(len(unpack(each)) == 1 for each in value.flat):
        return [text for each in value.flat for text in _cat_texts(each)]
    if not is_atomic(value):
        raise PysideError(f"cat() cannot write a value of type '{value.type}'.", "Use print.")
    if value.type == "double":
        return [
            number_text(number, None) if number == number else double_cells(np.array([number]))[0]
            for number in value.flat.tolist()
        ]
    # Without its attributes a factor is its codes, which is what cat writes.
    return atomic_cells(Value(value.flat, value.type))


def _catenated(args: Sequence[Any], separators: list[str], width: float) -> Iterator[str]:
    used = count = 0
    for position, x in enumerate(args):
        if x is None:
            continue
        # An empty vector has no text, but still takes a separator.
        for index, text in enumerate(_cat_texts(x) or [""]):
            if position or index:
                separator = separators[count % len(separators)]
                count += 1
                yield separator
                used += len(separator)
                if used + len(text) + len(separator) > width:
                    yield "\n"
                    used = 0
            yield text
            used += len(text)


@implements("cat", kind="null", visible=False)
def cat(
    *args: Any, file: Any = "", sep: Any = " ", fill: Any = False, append: bool = False
) -> None:
    """Write the arguments one after another, numbers to the session's digits."""
    separators = texts_of(sep)
    width = OPTIONS["width"] if fill is True else fill or np.inf
    text = "".join(_catenated(args, separators, width))
    ends_line = fill or any("\n" in separator for separator in separators)
    write_to(file, text + "\n" if ends_line else text, append)
    return invisible(None)


@implements("write", kind="null", visible=False)
def write(
    x: Any, file: Any = "data", ncolumns: float | None = None, append: bool = False, sep: str = " "
) -> None:
    """Write the elements of `x`, so many to a line."""
    if ncolumns is None:
        ncolumns = 1 if unpack(x).type == "character" else 5
    return cat(x, file=file, sep=objects([sep] * (integer(ncolumns) - 1) + ["\n"]), append=append)


@implements("writeLines", kind="null", visible=False)
def write_lines(text: Any, con: Any = STDOUT, sep: str = "\n") -> None:
    """Write each string, and `sep` after it."""
    if unpack(text).type != "character":
        raise PysideError("writeLines() can only write text.", "Convert it with as.character.")
    write_to(con, "".join(line + sep for line in texts_of(text)))
    return invisible(None)


@implements("message", "packageStartupMessage", kind="null", visible=False)
def message(*args: Any, append_lf: bool = True) -> None:
    """Write the arguments to standard error."""
    write_to(STDERR, "".join(paste0(x, collapse="") for x in args) + "\n" * append_lf)
    return invisible(None)


@implements("flush.console", kind="null", visible=False)
def flush_console() -> None:
    """Let pending output appear."""
    sys.stdout.flush()
    return invisible(None)


class _Diversion(io.TextIOBase):
    """Output on its way to a file, and perhaps to the console as well."""

    def __init__(self, target: Connection, echo: Any) -> None:
        self.target, self.echo = target, echo

    def write(self, text: str) -> int:
        write_to(self.target, text)
        if self.echo is not None:
            self.echo.write(text)
        return len(text)


@implements("sink", kind="null", visible=False)
def sink(file: Any = None, append: bool = False, *, split: bool = False) -> None:
    """Divert output to `file`; without one, end the last diversion."""
    if file is None:
        if _sinks:
            _sinks.pop().close()
        return invisible(None)
    write_to(file, "", append)
    encoding = file.encoding if isinstance(file, Connection) else ""
    target = Connection(str(path_of(file).resolve()), encoding, is_open=True)
    _sinks.append(ExitStack())
    diversion: Any = _Diversion(target, sys.stdout if split else None)
    _sinks[-1].enter_context(redirect_stdout(diversion))
    return invisible(None)


@implements("capture.output", kind="vector")
def capture_output(expr: Callable[[], Any], *, file: Any = None, append: bool = False) -> Any:
    """Return the lines that `expr` and its value print, or write them to `file`."""
    with redirect_stdout(io.StringIO()) as output:
        show(expr())
    lines = output.getvalue().removesuffix("\n").split("\n") if output.tell() else []
    if file is None:
        return pack(Value(objects(lines), "character"))
    write_to(file, "".join(f"{line}\n" for line in lines), append)
    return invisible(None)


@implements("options", kind="list", visible=False)
def options(*args: Any, **named: Any) -> dict[str, Any]:
    """Set options and return their old values, or return the options named."""
    changes, asked = {}, []
    for name, argument in dots(args, named):
        if name:
            changes["max.print" if name == "max_print" else name] = argument
        elif isinstance(argument, dict):
            changes |= argument
        else:
            asked += list(strings(argument))
    before = {name: OPTIONS.get(name) for name in [*changes, *asked]}
    OPTIONS.update({name: _checked(name, setting) for name, setting in changes.items()})
    return invisible(before) if changes else before or dict(OPTIONS)


def _checked(name: str, setting: Any) -> Any:
    if name == "OutDec" and setting != ".":
        raise PysideError("the option OutDec is not supported.", "Use format(decimal_mark=).")
    if name not in _LIMITS:
        return setting
    least, most = _LIMITS[name]
    if name == "scipen":
        return min(max(integer(setting), least), most)
    if not least <= integer(setting) <= most:
        raise PysideError(f"the option {name} must be from {least} to {most}, not {setting}.")
    return integer(setting)


@implements("getOption")
def get_option(x: str, default: Any = None) -> Any:
    """Return one option."""
    return OPTIONS.get(x, default)
