"""``p.adjust``."""

from typing import Any

import numpy as np

from pyside.rtypes import unpack
from pyside.runtime.base.arguments import choice
from pyside.runtime.base.building import vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.registry import implements


@implements("p.adjust", kind="vector")
def p_adjust(p: Any, method: Any = "holm") -> Any:
    """Adjust p-values for the number of tests, which missing ones do not add to."""
    method = choice(method, ["holm", "hochberg", "bonferroni", "BH", "BY", "fdr", "none"])
    adjusted = doubles(p).copy()
    order = np.argsort(adjusted)[: np.count_nonzero(~np.isnan(adjusted))]
    count, ranks, ordered = len(order), np.arange(1, len(order) + 1), adjusted[order]
    match method:
        case "bonferroni":
            ordered *= count
        case "holm" | "hochberg":
            ordered *= count + 1 - ranks
        case "BH" | "fdr":
            ordered *= count / ranks
        case "BY":
            ordered *= count / ranks * (1 / ranks).sum()
    # The order must survive: Holm's method steps down from the smallest, and the others step up.
    if method == "holm":
        adjusted[order] = np.maximum.accumulate(ordered)
    else:
        adjusted[order] = np.minimum.accumulate(ordered[::-1])[::-1]
    return vector(np.minimum(adjusted, 1), unpack(p).names)
