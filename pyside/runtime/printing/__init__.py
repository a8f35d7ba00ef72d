"""What R's console shows: ``print``, ``summary``, ``str``, ``head`` and ``tail``."""

from pyside.runtime.printing import (  # noqa: F401  (importing a module registers its functions)
    classes,
    ends,
    groups,
    structure,
    summaries,
    symbols,
)
from pyside.runtime.printing.values import show
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = ["show", *_functions]
