"""Values as text, and functions on text."""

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

_functions = exports(__name__)
globals().update(_functions)
__all__ = [*_functions]
