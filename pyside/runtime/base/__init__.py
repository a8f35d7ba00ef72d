"""R's operators, indexing and base functions.

The subpackages hold R's functions, by topic. The modules beside them hold what those functions,
and the rest of the runtime, are written with.
"""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

from pyside.rtypes import NA_CHARACTER, NA_INTEGER
from pyside.runtime.base.arguments import ALL, MISSING
from pyside.runtime.base.arguments import Named as named
from pyside.runtime.base.coercion import NAN
from pyside.runtime.base.constants import LETTERS, MACHINE, NA, letters, month_abb, month_name
from pyside.runtime.base.indexing.in_place import own, put_in_place, put_item_in_place
from pyside.runtime.base.language.evaluation import (
    and_then,
    each,
    get_column,
    lookup,
    or_else,
    truth,
)
from pyside.runtime.base.operators.arithmetic import negate
from pyside.runtime.base.vectors.sequences import span
from pyside.runtime.registry import exports

# Importing a module registers its functions.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)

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
    "get_column",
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
