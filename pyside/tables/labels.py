"""Names of rows, columns and groups."""

import re
from collections.abc import Iterable


def in_natural_order(names: Iterable[str]) -> list[str]:
    """Sort text as people do, with 2 before 10."""

    def key(name: str) -> list[tuple[int, str]]:
        parts = enumerate(re.split(r"([0-9]+)", name))
        return [(len(part) if i % 2 else 0, part) for i, part in parts]

    return sorted(names, key=key)


def made_unique(names: Iterable[str]) -> list[str]:
    """Number the repeats among `names`: ``a``, ``a (2)``, ``a (3)``."""
    result = list(names)
    taken = set(result)
    counts: dict[str, int] = {}
    for position, name in enumerate(result):
        counts[name] = counts.get(name, 0) + 1
        if counts[name] > 1:
            while f"{name} ({counts[name]})" in taken:
                counts[name] += 1
            result[position] = f"{name} ({counts[name]})"
    return result
