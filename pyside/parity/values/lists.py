"""Reach the elements of anything that stands for an R list."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from types import SimpleNamespace

from pyside.rtypes import RList

ABSENT = object()


@dataclass(frozen=True)
class Elements:
    """A list's elements, and their names if it has any."""

    values: list[object]
    names: list[str] | None = None

    def by_name(self) -> dict[str, object] | None:
        """Return the elements by name, if each has a name of its own."""
        if self.names is None or "" in self.names or len(set(self.names)) < len(self.names):
            return None
        return dict(zip(self.names, self.values, strict=True))


def elements_of(value: object) -> Elements | None:
    """Take a list, tuple, dict, `RList`, dataclass or namespace apart; None for anything else."""
    if isinstance(value, RList):
        return Elements(value.elements, value.element_names)
    if isinstance(value, Mapping):
        return Elements(list(value.values()), [str(key) for key in value])
    if isinstance(value, list | tuple):
        names = getattr(value, "_fields", None)
        return Elements(list(value), names and list(names))
    if isinstance(value, SimpleNamespace):
        return elements_of(vars(value))
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return Elements([getattr(value, name) for name in names], names)
    return None


def is_r_list(value: object) -> bool:
    """Whether `value` has the form that the bridge gives a named list."""
    return isinstance(value, RList | Mapping)


def field_of(value: object, name: str) -> object:
    """Return the element or attribute called `name`, or `ABSENT`. A tuple's are "0", "1"..."""
    if isinstance(value, Mapping):
        return value.get(name, ABSENT)
    if type(value) is tuple and name.isdecimal():
        return value[int(name)] if int(name) < len(value) else ABSENT
    return getattr(value, name.replace(".", "_"), ABSENT)


def field_path(path: str, value: object, name: str) -> str:
    """Return code that reaches the field `name` of `value`, which `path` reaches."""
    if type(value) is tuple and name.isdecimal():
        return f"{path}[{name}]"
    attribute = name.replace(".", "_")
    by_key = isinstance(value, Mapping) or not attribute.isidentifier()
    return f"{path}[{name!r}]" if by_key else f"{path}.{attribute}"
