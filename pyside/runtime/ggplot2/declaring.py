"""Declare functions from tables of their parameters, without importing plotnine."""

from collections.abc import Callable
from importlib import import_module
from inspect import Parameter, Signature
from typing import Any

from pyside.errors import PysideError
from pyside.runtime.registry import described, implements


def plotnine() -> Any:
    """Import plotnine, which is an extra."""
    try:
        return import_module("plotnine")
    except ModuleNotFoundError as error:
        raise PysideError(
            f"ggplot2 figures are drawn with plotnine, and {error.name} is not installed.",
            "Install it with: pip install 'pyside-rparity[ggplot]'",
        ) from None


def extensions() -> Any:
    """Import the classes that extend plotnine's."""
    plotnine()
    return import_module("pyside.runtime.ggplot2.extensions")


def declare(
    name: str, parameters: str, make: Callable[..., Any], package: str = "ggplot2"
) -> Callable[..., Any]:
    """Register the R function `name`, which hands `make` those of `parameters` that it is given.

    A name with "color" in it is also known by its British spelling.
    """
    names = dict.fromkeys(parameters.split())
    signature = Signature(
        [Parameter(n, Parameter.POSITIONAL_OR_KEYWORD, default=None) for n in names]
    )

    def function(*args: Any, **named: Any) -> Any:
        try:
            given = signature.bind(*args, **named).arguments
        except TypeError as error:
            raise PysideError(f"{name}(): {error}.", f"It takes: {', '.join(names)}.") from None
        return make(**given)

    described(function, name, f"R's ``{package}::{name}``.")
    function.__module__ = f"pyside.runtime.{'ggplot2' if package == 'ggrepel' else package}"
    function.__signature__ = signature  # type: ignore[attr-defined]
    return implements(*{name, name.replace("color", "colour")}, package=package)(function)
