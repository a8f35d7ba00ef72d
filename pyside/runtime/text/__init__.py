"""Values as text, and functions on text."""

from typing import TYPE_CHECKING, Any

from pyside.runtime.registry import exports
from pyside.runtime.text import (  # noqa: F401  (importing a module registers its functions)
    abbreviating,
    c_formats,
    characters,
    code_points,
    deparsing,
    joining,
    names,
    options,
    quoting,
    visibility,
    wrapping,
)

__all__ = list(exports(__name__))
globals().update(exports(__name__))

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
