"""S3 generics: a call goes to the method for the first argument's R class."""

import inspect
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from pyside.errors import PysideError
from pyside.rtypes import is_frame, unpack
from pyside.rtypes.containers import classes_in
from pyside.runtime.registry import Function, described, implements

METHODS: defaultdict[str, dict[str, Callable[..., Any]]] = defaultdict(dict)

# The types that go by another name as a class or a mode.
IMPLICIT_CLASSES = {"double": "numeric", "closure": "function", "language": "call"}


def r_class(x: Any) -> tuple[str, ...]:
    """Return what R's ``class`` does. A Python class can name its own in ``R_CLASS``."""
    if is_frame(x):
        return classes_in(x.attrs) or ("data.frame",)
    if own := getattr(type(x), "R_CLASS", None):
        return tuple(own)
    value = unpack(x)
    if value.classes:
        return value.classes
    if value.dim is not None:
        return ("matrix", "array") if len(value.dim) == 2 else ("array",)
    return (IMPLICIT_CLASSES.get(value.type, value.type),)


def method(generic_name: str, *classes: str) -> Callable[[Function], Function]:
    """Mark a function as a generic's method for the classes named, or for ``"default"``."""

    def register(function: Function) -> Function:
        METHODS[generic_name].update(dict.fromkeys(classes, function))
        return function

    return register


def find_method(generic_name: str, x: Any) -> Callable[..., Any] | None:
    """Return the method for the class of `x`, if there is one other than the default."""
    methods = METHODS.get(generic_name)
    if not methods:
        return None
    classes = r_class(x)
    if classes == ("integer",):
        classes += ("numeric",)
    return next((methods[name] for name in classes if name in methods), None)


def dispatch(generic_name: str, x: Any, /, *args: Any, **named: Any) -> Any:
    """Call the method for `x`, completing abbreviated argument names as R does."""
    function = find_method(generic_name, x) or METHODS[generic_name].get("default")
    if function is None:
        raise PysideError(
            f'{generic_name}() is not supported for an object of class "{r_class(x)[0]}".',
            f"It is supported for: {', '.join(sorted(METHODS[generic_name]))}.",
        )
    return function(x, *args, **match_names(function, named, generic_name))


def generic(
    r_name: str, module: str, package: str = "base", visible: bool = True
) -> Callable[..., Any]:
    """Make and register the generic `r_name`, as a function of `module` (pass ``__name__``)."""

    def call(x: Any, /, *args: Any, **named: Any) -> Any:
        return dispatch(r_name, x, *args, **named)

    call.__module__ = module
    described(call, r_name, f"R's ``{r_name}``: call the method for the class of `x`.")
    return implements(r_name, package=package, visible=visible)(call)


def match_names(function: Callable[..., Any], named: dict[str, Any], caller: str) -> dict[str, Any]:
    """Return `named` under the function's own parameter names, of which they may be the start."""
    if not named:
        return named
    parameters, takes_any = _parameters(function)
    matched = {}
    for name, argument in named.items():
        wanted = name.replace(".", "_").rstrip("_").lower()
        free = [p for p in parameters if p == name or p not in named]
        candidates = [p for p in free if p.rstrip("_").lower() == wanted]
        if not candidates and not takes_any:
            candidates = [p for p in free if p.lower().startswith(wanted)]
        if len(candidates) == 1:
            matched[candidates[0]] = argument
        elif takes_any or name in parameters:
            matched[name] = argument
        else:
            fault = "is ambiguous" if candidates else "is not supported"
            raise PysideError(
                f'{caller}(): the argument "{name}" {fault} here.',
                f"The arguments are: {', '.join(candidates or parameters) or 'none'}.",
            )
    return matched


@cache
def _parameters(function: Callable[..., Any]) -> tuple[list[str], bool]:
    """Return the names that a function takes, and whether it takes any others too."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions do not say
        return [], True
    by_name = [p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    return by_name, any(p.kind is p.VAR_KEYWORD for p in parameters)
