"""Errors and warnings.

R evaluates an argument only when it is needed, so a port passes `expr` as a function.
"""

import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr
from io import StringIO
from typing import Any, NoReturn

from pyside.errors import PysideError, PysideWarning, warn
from pyside.rtypes import RArray, RList, objects, unpack
from pyside.runtime.base.arguments import dots
from pyside.runtime.base.coercion import strings
from pyside.runtime.dispatch import method
from pyside.runtime.registry import implements

# What R would raise as an error, Python's own operators raise as one of these.
_FAILURES = (PysideError, ArithmeticError, LookupError, NameError, OSError, TypeError, ValueError)


class ScriptError(PysideError):
    """An error that the ported script raised itself, with ``stop``."""


def _message(args: tuple[Any, ...]) -> str:
    if len(args) == 1 and isinstance(args[0], RList) and "condition" in args[0].r_class:
        return condition_message(args[0])
    return "".join("NA" if text is None else text for arg in args for text in strings(arg))


def _condition(message: str, kind: str) -> RList:
    classes = objects([f"simple{kind.title()}", kind, "condition"])
    return RList([message, None], ["message", "call"], {"class": classes})


@implements("stop", kind="null", visible=False)
def stop(*args: Any, call: Any = True) -> NoReturn:
    """Raise an error. `call` only decides whether R's message names the calling function."""
    raise ScriptError(_message(args))


@implements("warning", kind="scalar", visible=False)
def warning(*args: Any, call: Any = True) -> str:
    """Give a warning. `call` only decides whether R's message names the calling function."""
    warn(message := _message(args))
    return message


@implements("stopifnot", kind="null", visible=False)
def stopifnot(*args: Any, **named: Any) -> None:
    """Raise an error unless every argument is all TRUE; an argument's name is its message."""
    for number, (name, condition) in enumerate(dots(args, named), 1):
        value = unpack(condition)
        if value.type != "logical" or not (value.data == 1).all():
            raise ScriptError(name or f"condition {number} of stopifnot is not TRUE")


@implements("conditionMessage", kind="scalar")
def condition_message(c: RList) -> str:
    """Return the text of an error or a warning."""
    return str(c["message"])


@implements("simpleError", kind="list")
def simple_error(message: str) -> RList:
    """Make an error that `stop` can raise."""
    return _condition(message, "error")


@method("print", "condition")
def print_condition(x: RList) -> None:
    """Print an error or a warning as R prints one that does not name its call."""
    print(f"<{x.r_class[0]}: {condition_message(x)}>")


def _text_of(failure: BaseException) -> str:
    return failure.problem if isinstance(failure, PysideError) else str(failure)


@implements("tryCatch")
def try_catch(
    expr: Callable[[], Any],
    *,
    error: Callable[[RList], Any] | None = None,
    warning: Callable[[RList], Any] | None = None,
    finally_: Callable[[], Any] | None = None,
) -> Any:
    """Evaluate `expr`; at its first error or warning, return what the handler for that does."""
    try:
        with warnings.catch_warnings():
            if warning is not None:
                warnings.simplefilter("error", PysideWarning)
                warnings.simplefilter("error", RuntimeWarning)
            return expr()
    except (PysideWarning, RuntimeWarning) as raised:
        if warning is None:
            raise
        return warning(_condition(str(raised), "warning"))
    except _FAILURES as failure:
        if error is None:
            raise
        return error(_condition(_text_of(failure), "error"))
    finally:
        if finally_ is not None:
            finally_()


@implements("try")
def try_(expr: Callable[[], Any], silent: Any = False) -> Any:
    """Evaluate `expr`; if it fails, return the message, of class "try-error"."""
    from pyside.runtime.text.visibility import invisible

    try:
        return expr()
    except _FAILURES as failure:
        message = f"Error : {_text_of(failure)}\n"
        if not silent:
            sys.stderr.write(message)
        return invisible(RArray(objects([message]), {"class": "try-error"}))


@implements("suppressWarnings")
def suppress_warnings(expr: Callable[[], Any]) -> Any:
    """Evaluate `expr` without showing its warnings."""
    with warnings.catch_warnings(action="ignore"):
        return expr()


@implements("suppressMessages", "suppressPackageStartupMessages")
def suppress_messages(expr: Callable[[], Any]) -> Any:
    """Evaluate `expr` without showing its messages."""
    with redirect_stderr(StringIO()):
        return expr()
