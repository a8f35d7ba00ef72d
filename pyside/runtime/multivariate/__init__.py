"""R's decompositions and the statistics that feed them, with MASS's correspondence analyses."""

from pyside.runtime.multivariate.association import cor, cov, cov2cor, var
from pyside.runtime.multivariate.corresp import corresp
from pyside.runtime.multivariate.decompositions import eigen, svd
from pyside.runtime.multivariate.loadings import loadings, promax, varimax
from pyside.runtime.multivariate.mca import mca
from pyside.runtime.multivariate.prcomp import prcomp
from pyside.runtime.multivariate.prediction import predict
from pyside.runtime.multivariate.princomp import princomp
from pyside.runtime.multivariate.scaling import scale

__all__ = [
    "cor",
    "corresp",
    "cov",
    "cov2cor",
    "eigen",
    "loadings",
    "mca",
    "prcomp",
    "predict",
    "princomp",
    "promax",
    "scale",
    "svd",
    "var",
    "varimax",
]
