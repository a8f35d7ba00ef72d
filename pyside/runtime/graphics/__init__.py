"""R's base graphics and devices, on matplotlib. Ports import it as ``gr``."""

from typing import TYPE_CHECKING, Any

from pyside.runtime.graphics import (  # noqa: F401  (importing a module registers its functions)
    bars,
    biplots,
    boxes,
    contours,
    correlograms,
    dendrograms,
    images,
    matrices,
    palettes,
    parameters,
    residuals,
    shares,
    trees,
)
from pyside.runtime.graphics.output import show
from pyside.runtime.registry import exports

__all__ = ["show"]
__all__ += exports(__name__)
globals().update(exports(__name__))

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
