"""R's ways of passing arguments: dots with names, empty subscripts, functions given by name."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from pyside.errors import PysideError
from pyside.rtypes import Labels, labels_from, unpack
from pyside.runtime.base.coercion import convert, strings
from pyside.runtime.dispatch import match_names
from pyside.runtime.registry import REGISTRY, implements

_CONSTANTS = frozenset({"NA", "NULL", "TRUE", "FALSE", "NaN", "Inf"})


class Blank(Enum):
    """What stands where R code leaves something out."""

    ALL = "an empty subscript"
    MISSING = "an argument that was not given"


ALL = Blank.ALL
MISSING: Any = Blank.MISSING


class Named(NamedTuple):
    """An argument with a name, where Python allows no keyword: ``c(a = 1, 2)``."""

    name: str
    value: Any


def dots(args: Sequence[Any], named: Mapping[str, Any]) -> list[Named]:
    """Return R's dots in order, each with its name or with ``""``."""
    positional = [arg if type(arg) is Named else Named("", arg) for arg in args]
    return positional + [Named(*pair) for pair in named.items()]


def names_of(arguments: Sequence[Named]) -> Labels:
    """Return the arguments' names as labels, or `None` if none has one."""
    names = [argument.name for argument in arguments]
    return labels_from(names) if any(names) else None


def source_texts(arguments: Sequence[Named], arg_names: Sequence[str]) -> list[str]:
    """Return each argument's source text, which a port gives for those that have no name."""
    texts = iter(arg_names)
    return ["" if name else next(texts, "") for name, _ in arguments]


def symbol_or_blank(text: str) -> str:
    """Return an argument's source text if it is a bare variable, the only kind that labels."""
    return text if text.replace(".", "_").isidentifier() and text not in _CONSTANTS else ""


def partial_match(start: str, names: Sequence[str]) -> int | None:
    """Return the position of the name that is `start`, or else of the only one that begins so."""
    if start in names:
        return names.index(start)
    found = [position for position, name in enumerate(names) if name.startswith(start)]
    return found[0] if len(found) == 1 else None


def choice(argument: Any, options: Sequence[str]) -> str:
    """Return the option that `argument` names, perhaps by its first letters."""
    if type(argument) is str and argument in options:
        return argument
    if argument is None or (given := strings(argument).tolist()) == list(options):
        return options[0]
    if len(given) == 1 and given[0] and (found := partial_match(given[0], options)) is not None:
        return options[found]
    shown = ", ".join(f'"{option}"' for option in options)
    raise PysideError(f"{argument!r} is not one of {shown}.")


@implements("match.arg", kind="scalar")
def match_arg(arg: Any, choices: Any) -> str:
    """Return the one of `choices` that `arg` names; the first, if `arg` is all of them."""
    return choice(arg, strings(choices).tolist())


@implements("match.fun")
def match_fun(fun: Any) -> Callable[..., Any]:
    """Return a function that is given as itself or by its R name."""
    if callable(fun):
        return fun  # type: ignore[no-any-return]
    if isinstance(fun, str) and fun in REGISTRY:
        return REGISTRY[fun].function
    raise PysideError(f"{fun!r} is not a function that the runtime knows.", "Pass the function.")


def with_sources(function: Callable[..., Any], texts: Sequence[str]) -> Callable[..., Any]:
    """Tell a function R's text for its arguments, if it labels its result by that."""
    labels = "arg_names" in (getattr(function, "__kwdefaults__", None) or ())
    return partial(function, arg_names=texts) if labels else function


def bound(
    fun: Any, args: Sequence[Any], named: dict[str, Any], source: str = "X[[i]]"
) -> Callable[..., Any]:
    """Return `fun` with the further arguments that ``apply`` and its like pass on to it.

    `source` is R's text for the first argument, by which some functions label their result.
    """
    function = match_fun(fun)
    matched = match_names(function, named, getattr(function, "__name__", "FUN"))
    function = with_sources(function, [source])
    if matched:
        function = partial(function, **matched)
    return (lambda *first: function(*first, *args)) if args else function


def as_arguments(x: Any) -> list[Named]:
    """Return the elements of a list, each with its name or with ``""``."""
    value = unpack(x)
    names = [""] * len(value) if value.names is None else value.names.tolist()
    elements = convert(value, "list").ravel(order="F")
    return [Named(*pair) for pair in zip(names, elements, strict=True)]
