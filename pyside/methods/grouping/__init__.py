"""Groups among scores.

Distances are Euclidean on the columns given. For Quantification III give principal scores, whose
distances approximate the chi-square distances between patterns of marks.
"""

from pyside.methods.grouping.clustering import Clusters, clusters
from pyside.methods.grouping.means import Centroids, centroids
from pyside.methods.grouping.neighbours import Neighbours, nearest_neighbours
from pyside.methods.grouping.ordering import reordered

__all__ = [
    "Centroids",
    "Clusters",
    "Neighbours",
    "centroids",
    "clusters",
    "nearest_neighbours",
    "reordered",
]
