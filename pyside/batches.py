"""A table that is too large to hold, read as consecutive batches of rows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any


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
        return iter(self.read())
