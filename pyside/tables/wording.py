"""Small pieces of messages and notes."""

from collections.abc import Iterable, Sequence
from typing import Self


class Note(str):
    """A sentence in English that carries its Japanese form."""

    japanese: str

    def __new__(cls, english: str, japanese: str = "") -> Self:
        note = super().__new__(cls, english)
        note.japanese = japanese or english
        return note


def quoted(text: str, longest: int = 40) -> str:
    """Show a user's text on one short line, with control characters made visible."""
    shown = text if len(text) <= longest else f"{text[: longest - 1]}…"
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def listed(items: Sequence[object], total: int | None = None, most: int = 8) -> str:
    """Join the first few of `items`, which may themselves be only the first of `total`."""
    total = len(items) if total is None else total
    shown = ", ".join(map(str, items[:most]))
    return shown if total <= most else f"{shown}, … (+{total - most:,})"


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
