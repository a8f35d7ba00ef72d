"""Look for a table on which Python and R disagree, and make it small."""

from pyside.parity.hunt.functions import hunt
from pyside.parity.hunt.search import Find, Hunt

__all__ = ["Find", "Hunt", "hunt"]
