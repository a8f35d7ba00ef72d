"""The session's options, as R's ``options()`` keeps them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

OPTIONS: dict[str, Any] = {"digits": 7, "scipen": 0, "width": 80, "max.print": 99999}


def digits_or_default(digits: float | None) -> int:
    """Return `digits`, or the session's significant digits if it is None."""
    return max(int(OPTIONS["digits"] if digits is None else digits), 1)


def summary_digits(digits: float | None = None) -> int:
    """Return `digits`, or the smaller number of digits that R's summaries show."""
    return max(3, int(OPTIONS["digits"]) - 3) if digits is None else int(digits)


@contextmanager
def using(changes: Mapping[str, Any]) -> Iterator[None]:
    """Change some options for the length of a block. A value of None changes nothing."""
    changes = {name: value for name, value in changes.items() if value is not None}
    before = {name: OPTIONS[name] for name in changes}
    OPTIONS.update(changes)
    try:
        yield
    finally:
        OPTIONS.update(before)
