"""Which of the runtime's functions stands for an R function, and where a script imports it from."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from pyside import runtime
from pyside.port.engine.signatures import signature_of
from pyside.port.reading import packages
from pyside.runtime.dispatch import METHODS
from pyside.runtime.registry import REGISTRY, Implementation

# The module under pyside.runtime for a package, where that is not its name in lower case.
_MODULES = {"grDevices": "graphics", "ggrepel": "ggplot2"}
# The packages whose functions a package offers again as its own.
_LENDERS = {"dplyr": ("tibble",), "tidyr": ("tibble", "dplyr")}
# R has these generics in base and stats.
_DRAWING = ("plot", "biplot", "screeplot")


@cache
def _load(package: str) -> None:
    """Import the runtime's module for an R package, which fills the registry."""
    name = _MODULES.get(package, package.lower().replace(".", "_"))
    if name.isidentifier() and find_spec(f"pyside.runtime.{name}"):
        import_module(f"pyside.runtime.{name}")


def implementation(name: str, attached: tuple[str, ...]) -> Implementation | None:
    """Return the runtime's version of what `name` means with the packages `attached`."""
    in_r = packages.r_function(name, attached)
    home = "graphics" if name in _DRAWING else in_r.package if in_r else "base"
    in_reach = (home, *attached, *_LENDERS.get(home, ()))
    for package in in_reach:
        _load(package)
    found = REGISTRY.get(name)
    return found if found and found.package in (*packages.STANDARD, *in_reach) else None


def module_of(found: Implementation) -> str | None:
    """Name the module of the runtime that a script imports for a function; None for ``rt``."""
    if vars(runtime).get(found.python_name) is found.function:
        return None
    return found.function.__module__.removeprefix(f"{runtime.__name__}.").partition(".")[0]


def is_generic(found: Implementation) -> bool:
    """Tell whether the runtime's function only hands its arguments on to a method."""
    signature = signature_of(found.function)
    passes_on = signature.takes_more and signature.keywords == () and len(signature.positional) == 1
    return passes_on and found.r_name in METHODS
