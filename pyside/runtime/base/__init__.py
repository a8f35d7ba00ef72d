"""R's operators, indexing and base functions."""

from typing import TYPE_CHECKING, Any

from pyside.runtime.base import (  # noqa: F401  (importing a module registers its functions)
    applying,
    control,
    design_matrices,
    flat_tables,
    maths,
    merging,
    products,
    quantiles,
    rounding,
    sequences,
    tables,
)
from pyside.runtime.base.arguments import ALL, MISSING
from pyside.runtime.base.arguments import Named as named
from pyside.runtime.base.arithmetic import negate
from pyside.runtime.base.coercion import NAN
from pyside.runtime.base.constants import (
    LETTERS,
    MACHINE,
    NA,
    NA_CHARACTER,
    NA_INTEGER,
    letters,
    month_abb,
    month_name,
)
from pyside.runtime.base.extraction import each, lookup
from pyside.runtime.base.in_place import own, put_in_place, put_item_in_place
from pyside.runtime.base.logic import and_then, or_else, truth
from pyside.runtime.base.sequences import span
from pyside.runtime.registry import exports

# What a port needs beside the functions that stand for R's, which the registry adds below.
__all__ = [
    "ALL",
    "LETTERS",
    "MACHINE",
    "MISSING",
    "NA",
    "NAN",
    "NA_CHARACTER",
    "NA_INTEGER",
    "and_then",
    "each",
    "letters",
    "lookup",
    "month_abb",
    "month_name",
    "named",
    "negate",
    "or_else",
    "own",
    "put_in_place",
    "put_item_in_place",
    "span",
    "truth",
]
__all__ += exports(__name__)
globals().update(exports(__name__))

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
