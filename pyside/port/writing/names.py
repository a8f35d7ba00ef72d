"""R's names as Python's."""

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache

from pyside.port.reading.syntax import hidden, unhidden

# What the rules write without asking, and so no variable may hide.
RESERVED = frozenset({"np", "pd", "rt", "Path", "float", "globals", "int", "len", "range"})


def is_identifier(name: str) -> bool:
    """Tell whether Python reads `name` as itself: it folds full-width letters, for one."""
    is_special = keyword.iskeyword(name) or (name.startswith("__") and name.endswith("__"))
    return name.isidentifier() and not is_special and unicodedata.is_normalized("NFKC", name)


def nearest_identifier(name: str) -> str:
    folded = unicodedata.normalize("NFKC", unhidden(name))
    name = "".join(c if f"_{c}".isidentifier() else "_" for c in folded)
    if not name.strip("_"):
        return "dot"
    if name.startswith("__") or not name.isidentifier():
        name = f"x{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in RESERVED else name


@cache
def snake_case(name: str) -> str:
    return nearest_identifier(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().rstrip("."))


def _numbered(stem: str, number: int) -> str:
    return stem if number == 1 else f"{stem.rstrip('_')}_{number}"


class Names:
    """A distinct Python name for each R name. Those that need no change keep theirs."""

    def __init__(self, r_names: Sequence[str]) -> None:
        self._python = {n: n for n in r_names if is_identifier(n) and n not in RESERVED}
        self._taken = set(RESERVED) | set(self._python)
        self._temporaries: dict[str, tuple[str, int]] = {}
        """In order of making, each with its stem and the number that the stem had reached."""
        self._reached: Counter[str] = Counter()
        for name in r_names:
            self.python(name)

    def python(self, r_name: str) -> str:
        if r_name not in self._python:
            self._python[r_name] = self._claim(r_name, ())
        return self._python[r_name]

    @property
    def dots(self) -> tuple[str, str]:
        """The two Python parameters that stand for R's dots."""
        return self.python(hidden("args")), self.python(hidden("kwargs"))

    def for_import(self, wanted: str) -> str:
        """Return a name like `wanted` that nothing else will have."""
        return self._claim(wanted, self._temporaries)

    def temporary(self, wanted: str) -> str:
        """Return a name like `wanted` that is not in use. `undo` frees it again."""
        stem = nearest_identifier(wanted)
        reached = self._reached[stem]
        self._reached[stem] = self._first_free(stem, reached + 1, self._temporaries)
        name = _numbered(stem, self._reached[stem])
        self._temporaries[name] = stem, reached
        return name

    def mark(self) -> int:
        return len(self._temporaries)

    def undo(self, mark: int) -> None:
        while len(self._temporaries) > mark:
            _, (stem, reached) = self._temporaries.popitem()
            self._reached[stem] = reached

    def _first_free(self, stem: str, number: int, also_taken: Container[str]) -> int:
        while (name := _numbered(stem, number)) in self._taken or name in also_taken:
            number += 1
        return number

    def _claim(self, wanted: str, also_taken: Container[str]) -> str:
        stem = nearest_identifier(wanted)
        self._taken.add(name := _numbered(stem, self._first_free(stem, 1, also_taken)))
        return name
