"""Calling a function with a list of R's arguments."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from pyside.runtime.base.arguments import Named, as_arguments, match_fun
from pyside.runtime.dispatch import match_names
from pyside.runtime.registry import implements

_WORD_BREAK = re.compile(r"\.|(?<![A-Z.])(?=[A-Z])")


def call_with(function: Callable[..., Any], arguments: list[Named]) -> Any:
    """Call a function with R's arguments, whose names are those of R's parameters."""
    if not any(name for name, _ in arguments):
        return function(*(value for _, value in arguments))
    if _takes_only_dots(function):
        return _call_with_dots(function, arguments)
    named = match_names(function, {name: v for name, v in arguments if name}, function.__name__)
    return function(*(value for name, value in arguments if not name), **named)


def _call_with_dots(function: Callable[..., Any], arguments: list[Named]) -> Any:
    """Pass options by keyword, and the rest in order: among dots a name may be repeated."""
    known = function.__kwdefaults__ or {}
    keeps_names = function.__code__.co_flags & inspect.CO_VARKEYWORDS
    data, options = [], {}
    for argument in arguments:
        if (keyword := _snake_case(argument.name)) in known:
            options[keyword] = argument.value
        else:
            data.append(argument if argument.name and keeps_names else argument.value)
    return function(*data, **options)


def _takes_only_dots(function: Callable[..., Any]) -> bool:
    if not (function.__module__ or "").startswith("pyside.runtime."):
        return False
    code = function.__code__
    return bool(code.co_flags & inspect.CO_VARARGS) and not code.co_argcount


def _snake_case(name: str) -> str:
    """Spell one of R's parameters as the runtime does. None of them starts with a capital."""
    return name[:1] + _WORD_BREAK.sub("_", name[1:]).lower()


@implements("do.call")
def do_call(what: Any, args: Any) -> Any:
    """Call a function with the elements of a list as its arguments."""
    return call_with(match_fun(what), as_arguments(args))
