"""R's factoextra package, for the results of prcomp, princomp, FactoMineR, ca and kmeans."""

from pyside.runtime.factoextra import bars, clusters, ellipses, maps, results, trees  # noqa: F401
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = [*_functions]
