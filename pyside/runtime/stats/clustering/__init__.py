"""Distances between rows, and the clusters that rows fall into."""

from pyside.runtime.stats.clustering import distances, hierarchical, kmeans  # noqa: F401
