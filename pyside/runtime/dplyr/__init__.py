"""The core of R's dplyr package, as functions for `pandas.DataFrame.pipe`.

Where R takes an expression, a verb takes a function of the columns, which are R's vectors:
``table.pipe(dplyr.mutate, z=lambda d: rt.log(d["x"]))``.
"""

from pyside.runtime import tibble  # noqa: F401
from pyside.runtime.dplyr import (  # noqa: F401
    binding,
    columns,
    joins,
    rows,
    scoped,
    summaries,
    vectors,
)
from pyside.runtime.dplyr.scoped import Across
from pyside.runtime.dplyr.selection import both, column_or, span, without
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = ["Across", "both", "column_or", "span", "without", *_functions]
