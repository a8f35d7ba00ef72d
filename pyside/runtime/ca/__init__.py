"""The ca package's `ca` and `mjca`, with their print and summary methods."""

from pyside.runtime.ca import plots, printing, summaries
from pyside.runtime.ca.analyses import ca, mjca

__all__ = ["ca", "mjca", "plots", "printing", "summaries"]
