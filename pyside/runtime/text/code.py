"""Functions as R code shows them."""

import inspect
from collections.abc import Callable
from typing import Any


def function_header(function: Callable[..., Any]) -> str:
    """Write the first line of a function as R would; its body is Python now."""
    names = (
        "..." if parameter.kind is parameter.VAR_POSITIONAL else parameter.name
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind is not parameter.VAR_KEYWORD
    )
    return f"function ({', '.join(names)}) "
