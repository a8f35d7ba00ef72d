"""Reading and writing: files, connections and the console."""

from pyside.runtime.io import (  # noqa: F401  (importing a module registers its functions)
    console,
    diverting,
    loading,
    paths,
    reading,
    saving,
    scanning,
    writing,
)
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = [*_functions]
