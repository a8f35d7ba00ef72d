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
from pyside.runtime.base.language.evaluation import and_then, each, lookup, or_else, truth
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


def _keep_old_modules_importable() -> None:  # TEMPORARY
    import sys

    moved = [m for n, m in sys.modules.items() if n.startswith(f"{__name__}.")]
    old = """applying arithmetic assignment attribute_access binding cleaning combining conversion
    dates design_matrices extraction factors formulas frame_parts frames functionals grouping logic
    matrices merging naming predicates products quantiles rounding sequences sets shapes shortcuts
    sorting subscripts summaries tables"""
    for name in old.split():
        module = sys.modules[f"{__name__}.{name}"] = type(sys)(name)
        for source in sorted(moved, key=lambda m: m.__name__.endswith((name, ".numbers"))):
            vars(module).update({k: v for k, v in vars(source).items() if k[0] != "_"})
    frames = sys.modules[f"{__name__}.models.model_frames"]
    for name in ("model_frame", "variable"):
        setattr(sys.modules[f"{__name__}.models.formulas"], name, getattr(frames, name))


_keep_old_modules_importable()
