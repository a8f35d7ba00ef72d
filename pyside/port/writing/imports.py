"""What a port imports."""

from collections.abc import Iterator

from pyside.port.writing.names import Names

_RUNTIME = "pyside.runtime"
_ALIASES = {(_RUNTIME, "graphics"): "gr", (_RUNTIME, "ggplot2"): "gg"}
# Rules write these names without asking. Those that go unused are dropped with the layout.
_USUAL = (
    "from pathlib import Path",
    "import numpy as np",
    "import pandas as pd",
    "from pyside import runtime as rt",
)


class Imports:
    """The modules and functions that a port's rules have asked for."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._aliases: dict[tuple[str, str], str] = {}

    def use(self, name: str, home: str = _RUNTIME) -> str:
        """Import `name` from `home`, and return what to call it."""
        if (home, name) not in self._aliases:
            self._aliases[home, name] = self._names.for_import(_ALIASES.get((home, name), name))
        return self._aliases[home, name]

    def lines(self) -> Iterator[str]:
        yield from _USUAL
        for (home, name), alias in self._aliases.items():
            yield f"from {home} import {name}" + ("" if alias == name else f" as {alias}")
