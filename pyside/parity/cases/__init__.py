"""The built-in cases, which `pyside parity` and the tests share.

To add some, give a module of this package a list `CASES`, then record R's answers with
``python -m pyside.parity.cases``.
"""

from importlib import import_module
from pkgutil import iter_modules

from pyside.parity.cases.case import Case

_FIRST = ("pca", "quant3", "moments")


def built_in_cases() -> list[Case]:
    """Return every case, those of the main methods first."""
    names = [module.name for module in iter_modules(__path__) if module.name != "__main__"]
    modules = (import_module(f"{__name__}.{name}") for name in dict.fromkeys([*_FIRST, *names]))
    return [case for module in modules for case in getattr(module, "CASES", ())]
