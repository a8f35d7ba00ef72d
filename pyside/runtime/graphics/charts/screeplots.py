"""``screeplot``: the variances of a PCA's components."""

from typing import Any

import numpy as np

from pyside.rtypes import unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.graphics.arguments import source
from pyside.runtime.graphics.charts.bars import bars
from pyside.runtime.graphics.charts.scatter import scatter
from pyside.runtime.graphics.parts.axes import axis


@method("screeplot", "default")
@method("plot", "prcomp", "princomp")
def _screeplot(x: Any, npcs: Any = None, type: Any = None, **par: Any) -> None:
    sdev = unpack(x["sdev"])
    count = min(10, len(sdev)) if npcs is None else int(npcs)
    # Asked for more than there are, R leaves the places empty.
    variances = np.append(doubles(sdev) ** 2, [np.nan] * count)[:count]
    names = None if sdev.names is None else np.append(sdev.names, [None] * count)[:count]
    par = {"main": source(par), "ylab": "Variances"} | par
    if choice(type, ("barplot", "lines")) == "barplot":
        bars(variances, names_arg=names, **par)
        return
    places = np.arange(1.0, count + 1)
    scatter(places, variances, "b", **{"xlab": ""} | par | {"axes": False})
    axis(2)
    axis(1, places, True if names is None else names)
