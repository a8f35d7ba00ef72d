"""What R's console shows: ``print``, ``summary``, ``str``, ``head`` and ``tail``."""

from typing import TYPE_CHECKING, Any

from pyside.runtime.printing import (  # noqa: F401  (importing a module registers its functions)
    classes,
    ends,
    groups,
    independence,
    structure,
    summaries,
    symbols,
    time_series,
)
from pyside.runtime.printing.values import show
from pyside.runtime.registry import exports

__all__ = ["show"]
__all__ += exports(__name__)
globals().update(exports(__name__))

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
