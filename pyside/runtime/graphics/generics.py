"""The generics that draw. Which arguments a call may have is known only once its method is."""

import inspect
from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from pyside.errors import PysideError, warn
from pyside.runtime.dispatch import METHODS, find_method, r_class
from pyside.runtime.graphics.settings import COSMETIC, FOLLOWED
from pyside.runtime.registry import described, implements


@cache
def own_parameters(function: Callable[..., Any]) -> dict[str, bool]:
    """Return a method's parameters after the first, and whether each may go by position."""
    parameters = list(inspect.signature(function).parameters.values())[1:]
    return {
        p.name: p.kind is p.POSITIONAL_OR_KEYWORD
        for p in parameters
        if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
    }


def _matched(par: dict[str, Any], own: Collection[str]) -> dict[str, Any]:
    """Complete shortened names. One that means nothing here is dropped, with R's warning."""
    matched = {}
    for written, value in par.items():
        name = written.replace(".", "_")
        if name in own or name in FOLLOWED:
            matched[name] = value
            continue
        longer = [p for p in own if p.startswith(name) and p not in par]
        if not longer and "frame_plot".startswith(name):
            longer = ["frame_plot"]
        if len(longer) == 1:
            matched[longer[0]] = value
        elif name not in COSMETIC:
            warn(f'"{written}" is not a graphical parameter')
    return matched


def call(function: Callable[..., Any], x: Any, /, *args: Any, **par: Any) -> Any:
    """Call a method as R would: names may be shortened, and are matched before positions."""
    own, flags = own_parameters(function), function.__code__.co_flags
    matched = _matched(par, own)
    if not flags & inspect.CO_VARKEYWORDS and "arg_names" not in own:
        matched.pop("arg_names", None)
    if flags & inspect.CO_VARARGS:
        return function(x, *args, **matched)
    free = [name for name, by_position in own.items() if by_position and name not in matched]
    if len(args) > len(free):
        raise PysideError("There are too many arguments without a name.", "Name them.")
    return function(x, **dict(zip(free, args, strict=False)), **matched)


def _generic(r_name: str) -> Callable[..., Any]:
    def draw(x: Any, /, *args: Any, **par: Any) -> Any:
        function = find_method(r_name, x) or METHODS[r_name]["default"]
        if not getattr(function, "__module__", "").startswith("pyside."):
            # A method that the script defines takes its arguments as they come.
            par.pop("arg_names", None)
            return function(x, *args, **par)
        return call(function, x, *args, **par)

    described(draw, r_name, f"R's ``{r_name}``: draw `x` by the method for its class.")
    return implements(r_name, visible=False)(draw)


def unsupported(x: Any) -> PysideError:
    """Return the error for an object that no method can draw."""
    return PysideError(
        f'An object of class "{r_class(x)[0]}" cannot be drawn in this way.',
        "Draw its numbers, or port with --keep-r.",
    )


plot = _generic("plot")
points = _generic("points")
lines = _generic("lines")
text = _generic("text")
barplot = _generic("barplot")
hist = _generic("hist")
boxplot = _generic("boxplot")
pairs = _generic("pairs")
contour = _generic("contour")
biplot = _generic("biplot")
screeplot = _generic("screeplot")
