"""Sending what is printed elsewhere: ``sink`` and ``capture.output``."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, TextIO

from pyside.runtime.base.building import characters
from pyside.runtime.io.connections import Connection, path_of, write_to
from pyside.runtime.printing.values import show
from pyside.runtime.registry import implements
from pyside.runtime.text.visibility import invisible

# What standard output was before each sink that is still in force.
_earlier_outputs: list[TextIO] = []


class _Diversion(io.TextIOBase):
    """Output on its way to a file, and perhaps to the console as well."""

    def __init__(self, target: Connection, echo: TextIO | None) -> None:
        self.target, self.echo = target, echo

    def write(self, text: str) -> int:
        write_to(self.target, text)
        if self.echo is not None:
            self.echo.write(text)
        return len(text)


@implements("sink", kind="null", visible=False)
def sink(file: Any = None, append: bool = False, *, split: bool = False) -> None:
    """Divert output to `file`; without one, end the last diversion."""
    if file is not None:
        write_to(file, "", append)
        encoding = file.encoding if isinstance(file, Connection) else ""
        target = Connection(str(path_of(file).absolute()), encoding, is_open=True)
        _earlier_outputs.append(sys.stdout)
        sys.stdout = _Diversion(target, sys.stdout if split else None)
    elif _earlier_outputs:
        sys.stdout = _earlier_outputs.pop()
    return invisible(None)


@implements("capture.output", kind="vector")
def capture_output(expr: Callable[[], Any], *, file: Any = None, append: bool = False) -> Any:
    """Return the lines that `expr` and its value print, or write them to `file`."""
    with redirect_stdout(io.StringIO()) as output:
        show(expr())
    lines = output.getvalue().removesuffix("\n").split("\n") if output.tell() else []
    if file is None:
        return characters(lines)
    write_to(file, "".join(f"{line}\n" for line in lines), append)
    return invisible(None)
