"""What R's packages offer, asked of R, and what the runtime offers in their place."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pyside import bridge, runtime
from pyside.port.engine.signatures import signature_of
from pyside.port.results import DataSet
from pyside.runtime.dispatch import METHODS
from pyside.runtime.registry import REGISTRY, Implementation

STANDARD = ("base", "stats", "utils", "graphics", "grDevices", "methods", "datasets")

# The module under pyside.runtime for a package, where that is not its name in lower case.
_MODULES = {"grDevices": "graphics", "ggrepel": "ggplot2"}
_ALIASES = {"graphics": "gr", "ggplot2": "gg"}
# The packages whose functions a package offers again as its own.
_LENDERS = {"dplyr": ("tibble",), "tidyr": ("tibble", "dplyr")}


def _ask(function: str, *arguments: object) -> Any:
    return bridge.call("port/describe.R", function, *arguments)


@dataclass(frozen=True)
class RFunction:
    """A function of an installed package: its parameters, and its S3 methods' by class."""

    package: str
    parameters: list[str]
    methods: dict[str, list[str]]


@cache
def r_function(name: str, packages: tuple[str, ...]) -> RFunction | None:
    """Find `name` as R would with `packages` attached, the latest first."""
    found = _ask("describe_function", name, list(packages))
    if found is None:
        return None
    methods = dict(zip(found["classes"], found["methods"], strict=True))
    return RFunction(found["package"], found["own"], methods)


@cache
def attached_by(package: str) -> tuple[str, ...]:
    """Return what ``library(package)`` attaches, itself first; nothing if it is not installed."""
    return tuple(_ask("attached_by", package))


@cache
def data_sets(topic: str, packages: tuple[str, ...]) -> dict[DataSet, bool]:
    """Return the objects that ``data(topic)`` gives, and whether each is a data frame."""
    found = _ask("describe_data_set", topic, list(packages))
    if found is None:
        return {}
    return {
        DataSet(name, topic, found["package"], f"{found['package']}-{name}.rds"): is_frame
        for name, is_frame in zip(found["names"], found["frames"], strict=True)
        if Path(name).name == name
    }


def export(data_set: DataSet, path: Path) -> None:
    _ask("export_data_set", data_set.topic, data_set.name, data_set.package, str(path))


def saved_names(path: Path) -> list[str]:
    """List the variables in an .RData file."""
    return list(_ask("saved_names", str(path)))


@cache
def load_runtime_for(package: str) -> None:
    """Import the runtime's module for an R package, which fills the registry."""
    name = _MODULES.get(package, package.lower().replace(".", "_"))
    if name.isidentifier() and find_spec(f"pyside.runtime.{name}"):
        import_module(f"pyside.runtime.{name}")


def implementation(name: str, packages: tuple[str, ...]) -> Implementation | None:
    """Return the runtime's version of the function that `name` means with `packages` attached."""
    found = r_function(name, packages)
    home = "graphics" if name in ("plot", "biplot", "screeplot") else found and found.package
    packages += _LENDERS.get(home or "", ())
    for package in filter(None, (home, *packages)):
        load_runtime_for(package)
    entry = REGISTRY.get(name)
    return entry if entry and entry.package in (*STANDARD, *packages, home) else None


def module_of(entry: Implementation) -> tuple[str, str] | None:
    """Return the submodule that a script imports for `entry` and its usual name; None for rt."""
    if vars(runtime).get(entry.python_name) is entry.function:
        return None
    name = entry.function.__module__.split(".")[2]
    return name, _ALIASES.get(name, name)


def is_generic(entry: Implementation) -> bool:
    """Tell whether the runtime's function only hands its arguments on to a method."""
    signature = signature_of(entry.function)
    passes_on = signature.takes_more and signature.keywords == () and len(signature.positional) == 1
    return passes_on and entry.r_name in METHODS


def is_visible(entry: Implementation) -> bool:
    return entry.visible and entry.kind != "null"
