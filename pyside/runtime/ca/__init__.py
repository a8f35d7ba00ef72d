"""The ca package's `ca` and `mjca`, with their print and summary methods."""

from pyside.runtime.ca import plots, printing, summaries
from pyside.runtime.ca.analyses import ca, mjca
from pyside.runtime.ca.coordinates import cacoord

__all__ = ["ca", "cacoord", "mjca", "plots", "printing", "summaries"]
