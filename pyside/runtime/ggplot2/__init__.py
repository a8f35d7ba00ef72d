"""R's ggplot2 on plotnine. Ports import it as ``gg``.

Each function takes R's colours, symbols and sizes and returns plotnine's own object, so anything
else from plotnine can be added to a plot. plotnine is imported on first use.
"""

from typing import TYPE_CHECKING, Any

from pyside.runtime.ggplot2 import figures, layers, scales, themes  # noqa: F401
from pyside.runtime.ggplot2.mappings import after_stat, term
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = ["after_stat", "term", *_functions]

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
