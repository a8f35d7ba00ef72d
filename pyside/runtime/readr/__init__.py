"""The readers and writers of R's readr package."""

from pyside.runtime.readr import columns, reading, writing  # noqa: F401
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = [*_functions]
