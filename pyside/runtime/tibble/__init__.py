"""R's tibble package: a data frame with the class ``tbl_df`` in its `attrs`, and its printing."""

from pyside.runtime.registry import exports
from pyside.runtime.tibble import frames, printing  # noqa: F401

_functions = exports(__name__)
globals().update(_functions)
__all__ = [*_functions]
