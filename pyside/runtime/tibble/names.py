"""The tidyverse's repair of empty and repeated names."""

import re
from collections import Counter
from collections.abc import Sequence

from pyside.runtime.base.arguments import choice


def repaired(names: Sequence[str], repair: str = "unique") -> list[str]:
    """Give an empty or repeated name its column's number, as in ``x...2``."""
    if choice(repair, ("unique", "unique_quiet", "minimal")) == "minimal":
        return list(names)
    names = [re.sub(r"(\.\.\.\d+)+$", "", name) for name in names]
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name}...{position}"
        for position, name in enumerate(names, 1)
    ]
