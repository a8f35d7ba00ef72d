"""R's rules for syntactic and unique names."""

import re
from collections.abc import Iterable

_RESERVED = frozenset(
    ("if", "else", "repeat", "while", "function", "for", "next", "break", "in", "TRUE", "FALSE",
     "NULL", "Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_")
)  # fmt: skip
_NOT_IN_NAMES = re.compile(r"[^\w.]|[²³¹¼½¾①-⓿]")


def _valid_name(name: str | None) -> str:
    name = "NA" if name is None else name
    starts_well = name[:1].isalpha() or (name[:1] == "." and not name[1:2].isdigit())
    if not starts_well and not (name[:1].isdecimal() and not name[0].isascii()):
        name = "X" + name
    name = _NOT_IN_NAMES.sub(".", name)
    return name + "." if name in _RESERVED else name


def backticked(name: str) -> str:
    """Write `name` as R code has to."""
    return name if _valid_name(name) == name else f"`{name}`"


def unique_names(names: Iterable[str], sep: str = ".") -> list[str]:
    """Number the repeats among `names`, as ``make.unique`` does."""
    names = list(names)
    taken = set(names)
    counts: dict[str, int] = {}
    for position, name in enumerate(names):
        if name not in counts:
            counts[name] = 1
            continue
        while (candidate := f"{name}{sep}{counts[name]}") in taken:
            counts[name] += 1
        taken.add(candidate)
        names[position] = candidate
    return names


def valid_names(names: Iterable[str | None], unique: bool = False) -> list[str]:
    """Make `names` syntactic, as ``make.names`` does."""
    names = list(names)
    valid = [_valid_name(name) for name in names]
    if unique and len(set(valid)) < len(valid):
        # A name that was valid already has the first claim on its spelling.
        order = sorted(range(len(names)), key=lambda position: valid[position] != names[position])
        for position, name in zip(order, unique_names(valid[i] for i in order), strict=True):
            valid[position] = name
    return valid
