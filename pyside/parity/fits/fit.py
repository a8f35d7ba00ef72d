"""One form for a decomposition, whoever made it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from pyside.parity.tolerances import Floats
from pyside.parity.values.grids import Grid
from pyside.parity.values.lists import field_of

Family = Literal["pca", "table", "eigen", "svd"]
Masses = tuple[Floats, Floats]


@dataclass(frozen=True)
class Layout:
    """What one kind of result calls its values, its axes and its scores."""

    family: Family
    values: str
    axes: str
    scores: str = ""
    masses: tuple[str, str] = ("", "")
    squared: bool = False
    axes_in_rows: bool = False


@dataclass(frozen=True)
class Part:
    """One numeric field of a fit, and the code that reaches it."""

    path: str
    grid: Grid

    @property
    def array(self) -> Floats:
        """The numbers."""
        return self.grid.values

    def with_array(self, array: Floats) -> "Part":
        """Return other numbers of the same shape in this one's place."""
        return replace(self, grid=replace(self.grid, values=array))

    def first(self, count: int) -> "Part":
        """Keep the first `count` axes."""
        if count >= self.array.shape[-1]:
            return self
        *rows, last = self.grid.labels
        labels = (*rows, None if last is None else last[:count])
        return replace(self, grid=replace(self.grid, values=self.array[..., :count], labels=labels))


@dataclass(frozen=True)
class Fit:
    """A decomposition: singular values or eigenvalues, axes in columns, and scores in columns.

    Attributes
    ----------
    center, scale
        What a PCA subtracted and divided by, where it did and says so.
    unstated
        Which of "center" and "scale" it has no field for, and so says nothing about.
    masses
        The shares of a table's rows and columns, where the result holds them.
    table
        The counts that were analysed, which ``MASS::corresp`` keeps.
    squared
        Whether it came from the cross-product, which halves the digits of small values.
    partial
        Whether it holds only the leading axes because the caller asked for no more.
    relative
        The default relative tolerance on top of the bounds for rounding.
    """

    source: Any
    layout: Layout
    values: Part
    axes: Part
    scores: Part | None = None
    center: Part | None = None
    scale: Part | None = None
    unstated: frozenset[str] = frozenset()
    masses: Masses | None = None
    table: Floats | None = None
    squared: bool = False
    partial: bool = False
    relative: float = 0.0

    @property
    def is_scaled(self) -> bool:
        """Whether the columns were divided by anything."""
        return self.scale is not None and bool((self.scale.array != 1).any())

    @property
    def rows(self) -> int | None:
        """The number of rows that were decomposed, if the result tells."""
        if self.scores is not None:
            return len(self.scores.array)
        counts = (field_of(self.source, name) for name in ("n.obs", "n_samples_"))
        return next((int(n) for n in counts if isinstance(n, int | float) and n > 0), None)


def table_masses(table: Any) -> Masses:
    """Return the shares of the total that a table's rows and columns hold."""
    rows, columns = (np.asarray(table.sum(axis=axis), dtype=float).ravel() for axis in (1, 0))
    return rows / rows.sum(), columns / columns.sum()
