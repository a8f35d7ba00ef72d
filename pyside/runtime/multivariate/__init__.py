"""R's matrix decompositions, and the multivariate analyses that rest on them."""

from pyside.runtime.multivariate import (  # noqa: F401  (importing a module registers its functions)
    association,
    cancor,
    cmdscale,
    corresp,
    factanal,
    matrix_functions,
    mca,
    prcomp,
    princomp,
    scatter,
)
from pyside.runtime.registry import exports

_functions = exports(__name__)
globals().update(_functions)
__all__ = [*_functions]
