"""What a solver is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from pyside.linalg.affine import Affine
from pyside.linalg.arrays import Matrix, Vector, rounding_level

T = TypeVar("T")


class Fold(Protocol):
    """One pass over a matrix that lies in parts, each a run of its rows."""

    def __call__(self, work: Callable[[Affine], T], merge: Callable[[T, T], T], /) -> T: ...


def stable_resolution(shape: tuple[int, int], size: float) -> float:
    """The value up to which a stable route cannot tell an axis from a null one."""
    return 8 * rounding_level(shape) * size


@dataclass(frozen=True)
class Problem:
    """A matrix Z whose singular values and right vectors are wanted.

    Attributes
    ----------
    whole
        Z, where all of it is in memory.
    gram
        Z'Z, where an earlier pass has already given it.
    max_rank
        Values past this many are zero by construction, as after centring a wide table.
    removed
        The size of what was subtracted to form Z. Rounding error is relative to this, where it
        exceeds Z's own size.
    """

    shape: tuple[int, int]
    fold: Fold
    max_rank: int
    whole: Affine | None = None
    gram: Matrix | None = None
    removed: float = 0.0

    @classmethod
    def in_memory(cls, z: Affine, max_rank: int, removed: float = 0.0) -> "Problem":
        return cls(z.shape, lambda work, _: work(z), max_rank, z, None, removed)

    def resolution(self, largest: float) -> float:
        return stable_resolution(self.shape, max(largest, self.removed))


@dataclass(frozen=True)
class Axes:
    """Singular values, largest first, with the leading right vectors as columns.

    Attributes
    ----------
    resolution
        Values up to this cannot be told from zero by the route that was taken.
    route
        "eig", "eig+refine", "svd" or "truncated".
    left
        The left vectors, where the route gave them at no cost.
    """

    values: Vector
    vectors: Matrix
    resolution: float
    route: str
    left: Matrix | None = None

    def times(self, unit: float) -> "Axes":
        """The axes of the matrix that is `unit` times as large."""
        return replace(self, values=self.values * unit, resolution=self.resolution * unit)
