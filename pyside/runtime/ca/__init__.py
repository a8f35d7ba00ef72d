"""The ca package's `ca` and `mjca`, with their print and summary methods."""

from pyside.runtime.ca import printing, summaries
from pyside.runtime.ca.analyses import ca, mjca

__all__ = ["ca", "mjca", "printing", "summaries"]
