"""Calling a function with a list of R's arguments."""

import inspect
from collections.abc import Callable
from typing import Any

from pyside.runtime.base.arguments import Named, as_arguments, match_fun
from pyside.runtime.dispatch import match_names
from pyside.runtime.registry import implements


def call_with(function: Callable[..., Any], arguments: list[Named]) -> Any:
    """Call a function with R's arguments, whose names are those of R's parameters."""
    if not any(name for name, _ in arguments):
        return function(*(value for _, value in arguments))
    if _takes_only_dots(function):
        # The function takes dots, in which order matters and a name may be repeated.
        options = getattr(function, "__kwdefaults__", None) or {}
        chosen = {_snake_case(n): v for n, v in arguments if _snake_case(n) in options}
        keeps_names = function.__code__.co_flags & inspect.CO_VARKEYWORDS
        rest = (a for a in arguments if _snake_case(a.name) not in options)
        return function(*(a if a.name and keeps_names else a.value for a in rest), **chosen)
    named = match_names(function, {n: v for n, v in arguments if n}, function.__name__)
    return function(*(value for name, value in arguments if not name), **named)


def _takes_only_dots(function: Callable[..., Any]) -> bool:
    if not (function.__module__ or "").startswith("pyside.runtime."):
        return False
    return (
        bool(function.__code__.co_flags & inspect.CO_VARARGS) and not function.__code__.co_argcount
    )


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).replace(".", "_")


@implements("do.call")
def do_call(what: Any, args: Any) -> Any:
    """Call a function with the elements of a list as its arguments."""
    return call_with(match_fun(what), as_arguments(args))
