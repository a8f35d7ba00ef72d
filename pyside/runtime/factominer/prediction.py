"""Further rows on the axes of FactoMineR's `PCA`."""

from typing import Any

import numpy as np

from pyside.methods.conventions.geometry import ratio
from pyside.rtypes import RList
from pyside.runtime.base.building import matrix, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.prediction import standardised
from pyside.runtime.multivariate.values import frame_of


@method("predict", "PCA")
def _predict_pca(fit: RList, newdata: Any) -> dict[str, Any]:
    variables, axes = fit.var["coord"].axes
    z = standardised(frame_of(newdata), variables, fit.call["centre"], fit.call["ecart.type"])
    weighted = z.to_numpy() * doubles(fit.call["col.w"])
    coord, squared_distances = weighted @ fit.svd["V"], (weighted * z.to_numpy()).sum(axis=1)
    return {
        "coord": matrix(coord, z.index, axes),
        "cos2": matrix(ratio(coord**2, squared_distances[:, None]), z.index, axes),
        "dist": vector(np.sqrt(squared_distances), z.index),
    }
