"""FactoMineR's `PCA`, `CA`, `MCA` and `dimdesc`, with their print and summary methods."""

from pyside.runtime.factominer import contents, prediction, summaries
from pyside.runtime.factominer.analyses import ca, mca, pca
from pyside.runtime.factominer.description import dimdesc

__all__ = ["ca", "contents", "dimdesc", "mca", "pca", "prediction", "summaries"]
