"""R's base graphics and devices, on matplotlib. Ports import it as ``gr``.

A call adds marks, which are plain data, to the `scene` of the current device. `charts` start a plot
and `parts` add to it. `rendering` turns a page into pixels when a file or a window needs them.
"""

from typing import TYPE_CHECKING, Any

from pyside.runtime.graphics import charts, palettes, parameters, parts  # noqa: F401
from pyside.runtime.graphics.output import show
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = ["show", *_functions]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
