"""R's names as Python's."""

import keyword
import unicodedata
from collections.abc import Iterable

# What the rules write without asking, and so no variable may hide.
RESERVED = frozenset({"np", "pd", "rt", "Path", "float", "globals", "int", "len", "range"})

# The two Python parameters that stand for R's dots. No R name starts with a NUL.
ARGS, KWARGS = "\0args", "\0kwargs"


def is_identifier(name: str) -> bool:
    """Tell whether Python reads `name` as itself: it folds full-width letters, for one."""
    is_special = keyword.iskeyword(name) or (name.startswith("__") and name.endswith("__"))
    return name.isidentifier() and not is_special and unicodedata.is_normalized("NFKC", name)


def nearest_identifier(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name.removeprefix("\0"))
    name = "".join(c if f"_{c}".isidentifier() else "_" for c in folded)
    if not name.strip("_"):
        return "dot"
    if name.startswith("__") or not name.isidentifier():
        name = f"x{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in RESERVED else name


class Names:
    """A distinct Python name for each R name. Those that need no change keep theirs."""

    def __init__(self, r_names: Iterable[str]) -> None:
        r_names = list(r_names)
        self._python = {n: n for n in r_names if is_identifier(n) and n not in RESERVED}
        self.taken = set(RESERVED) | set(self._python)
        for name in r_names:
            self.python(name)

    def python(self, r_name: str) -> str:
        if r_name not in self._python:
            self._python[r_name] = self.fresh(r_name, self.taken)
        return self._python[r_name]

    def fresh(self, wanted: str, also_taken: set[str]) -> str:
        """Return a name like `wanted` that is not in use, and add it to `also_taken`."""
        name = stem = nearest_identifier(wanted)
        count = 1
        while name in self.taken or name in also_taken:
            count += 1
            name = f"{stem.rstrip('_')}_{count}"
        also_taken.add(name)
        return name
