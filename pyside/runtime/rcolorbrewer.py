"""RColorBrewer's qualitative palettes, by Cynthia Brewer, of which matplotlib has copies."""

from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.runtime.graphics.colours import rgb
from pyside.runtime.registry import implements

__all__ = ["brewer_pal"]

# The other palettes have colours of their own for each length, which matplotlib lacks.
_QUALITATIVE = ("Accent", "Dark2", "Paired", "Pastel1", "Pastel2", "Set1", "Set2", "Set3")


@implements("brewer.pal", kind="vector", package="RColorBrewer")
def brewer_pal(n: Any, name: str) -> Any:
    """Return the first `n` colours of a palette."""
    if name not in _QUALITATIVE:
        raise PysideError(
            f'brewer.pal(): the palette "{name}" is not supported.',
            f"Give its colours, or use one of {', '.join(_QUALITATIVE)}.",
        )
    from matplotlib import colormaps

    palette = colormaps[name]
    count = int(np.clip(n, 3, palette.N))
    if count != n:
        warn(f"brewer.pal(): {name} has 3 to {palette.N} colours; returning {count}.")
    return rgb(palette(np.arange(count)))
