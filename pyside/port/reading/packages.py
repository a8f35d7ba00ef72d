"""What R's installed packages offer, asked of R: functions, their parameters, and data sets."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pyside import bridge
from pyside.port.results import DataSet

# What R attaches at start-up, in the order that it searches them.
STANDARD = ("stats", "graphics", "grDevices", "utils", "datasets", "methods", "base")


def _ask(function: str, *arguments: object) -> Any:
    return bridge.call("port/describe.R", function, *arguments)


@cache
def _names(function: str, package: str) -> frozenset[str]:
    """Fetch a whole list at once, so that a name which is not on it costs no call into R."""
    return frozenset(_ask(function, package).split("\n"))


@dataclass(frozen=True)
class RFunction:
    """A function of an installed package: its parameters, and its S3 methods' by class."""

    package: str
    parameters: list[str]
    methods: dict[str, list[str]]


@cache
def r_function(name: str, attached: tuple[str, ...]) -> RFunction | None:
    """Find `name` as R would with the packages `attached`, the latest first."""
    homes = (package for package in (*attached, *STANDARD) if name in _names("exports", package))
    home = next(homes, None)
    return _described(name, home) if home else None


@cache
def _described(name: str, package: str) -> RFunction | None:
    if (found := _ask("describe_function", name, package)) is None:
        return None
    methods = dict(zip(found["classes"], found["methods"], strict=True))
    return RFunction(package, found["own"], methods)


@cache
def attached_by(package: str) -> tuple[str, ...]:
    """Return what ``library(package)`` attaches, itself first; nothing if it is not installed."""
    found = _ask("attached_by", package)
    return tuple(name for name in found if name == package or name not in STANDARD)


@cache
def data_sets(topic: str, attached: tuple[str, ...]) -> tuple[DataSet, ...]:
    """Return the objects that ``data(topic)`` gives."""
    for package in (*attached, "datasets"):
        if topic in _names("data_names", package):
            are_frames = _ask("describe_data_set", topic, package) or {}
            found = (
                DataSet(name, topic, package, is_frame) for name, is_frame in are_frames.items()
            )
            # Its name becomes part of a file's.
            if usable := tuple(each for each in found if Path(each.name).name == each.name):
                return usable
    return ()


def export(data_set: DataSet, path: Path) -> None:
    _ask("export_data_set", data_set.topic, data_set.name, data_set.package, str(path))


def saved_names(path: Path) -> list[str]:
    """List the variables in an .RData file."""
    return list(_ask("saved_names", str(path)))
