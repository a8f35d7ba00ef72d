"""Which Python function stands for which R function. The porter derives its rules from this."""

import keyword
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

# What a function returns for ANY arguments. "scalar" is a bare number, string or truth value;
# "vector" has no dim but may have names or length 1; "same" is the kind of the first argument.
Kind: TypeAlias = Literal[
    "scalar", "vector", "matrix", "frame", "factor", "list", "null", "same", "unknown"
]


@dataclass(frozen=True)
class Implementation:
    """One R function, as the runtime provides it."""

    r_name: str
    package: str
    function: Callable[..., Any]
    kind: Kind
    visible: bool

    @property
    def python_name(self) -> str:
        """The name that scripts call: `sum_` is defined so as not to hide `sum`, but is rt.sum."""
        name = self.function.__name__.removesuffix("_")
        return f"{name}_" if keyword.iskeyword(name) else name


REGISTRY: dict[str, Implementation] = {}


def implements(
    *r_names: str, kind: Kind = "unknown", package: str = "base", visible: bool = True
) -> Callable[[Function], Function]:
    """Mark a function as the runtime's version of the R functions named.

    `package` matters only for add-on packages: "base" covers all that R attaches at start-up.
    `visible` is whether R prints the result at top level.
    """

    def register(function: Function) -> Function:
        for r_name in r_names:
            REGISTRY[r_name] = Implementation(r_name, package, function, kind, visible)
        return function

    return register


def described(function: Function, name: str, doc: str) -> Function:
    """Give a function that a factory made the name and the docstring that ``def`` would have."""
    function.__name__ = function.__qualname__ = name.replace(".", "_")
    function.__doc__ = doc
    return function


def exports(module_name: str) -> dict[str, Callable[..., Any]]:
    """Return the functions marked in a module or package, by the names that scripts call."""
    return {
        entry.python_name: entry.function
        for entry in REGISTRY.values()
        if f"{entry.function.__module__}.".startswith(f"{module_name}.")
    }
