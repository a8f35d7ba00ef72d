"""Reading and writing: files, connections and the console."""

from typing import TYPE_CHECKING, Any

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

__all__ = list(exports(__name__))
globals().update(exports(__name__))

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
