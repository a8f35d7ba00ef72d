"""FactoMineR's `PCA`, `CA`, `MCA` and `dimdesc`, with their print and summary methods."""

from pyside.runtime.factominer import contents, prediction, summaries
from pyside.runtime.factominer.analyses import ca, mca, pca
from pyside.runtime.factominer.description import dimdesc
from pyside.runtime.factominer.plots import plot_ca, plot_mca, plot_pca

__all__ = [
    "ca",
    "contents",
    "dimdesc",
    "mca",
    "pca",
    "plot_ca",
    "plot_mca",
    "plot_pca",
    "prediction",
    "summaries",
]
