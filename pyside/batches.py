"""A table that is too large to hold, read as consecutive batches of rows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pyside.errors import PysideError


@dataclass(frozen=True)
class Batches:
    """Rows that arrive in batches and can be read more than once.

    Parameters
    ----------
    read
        Starts a new pass, and returns its batches: arrays or DataFrames with the same columns.
        A function is needed because some fits, and all scores, take more than one pass.
    """

    read: Callable[[], Iterable[Any]]

    def __iter__(self) -> Iterator[Any]:
        batches = self.read() if callable(self.read) else None
        # One table can be iterated too, but its rows would each pass for a batch of one column.
        if not isinstance(batches, Iterable) or getattr(batches, "ndim", None) in (1, 2):
            raise PysideError(
                "Batches needs a function that returns or yields tables, one after another.",
                "Write, for example, Batches(lambda: [first, second]).",
            )
        return iter(batches)
