"""Categorical variables as indicator columns."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pyside.errors import PysideError
from pyside.linalg.arrays import Matrix
from pyside.memory import require_memory
from pyside.methods.inputs import name_place

_WORKING_COPIES = 5


@dataclass(frozen=True)
class Factor:
    """A categorical variable: `codes` index its `levels`, and are -1 where it is missing."""

    name: str
    levels: list[str]
    codes: NDArray[np.intp]

    def prefixed(self, separator: str, only: Container[str] | None = None) -> "Factor":
        """Put the variable's name before its levels, or before `only` some of them."""
        levels = [
            f"{self.name}{separator}{level}" if only is None or level in only else level
            for level in self.levels
        ]
        return replace(self, levels=levels)


@dataclass(frozen=True)
class Factors:
    """Categorical variables over the same rows, with their categories laid side by side."""

    variables: list[Factor]

    @classmethod
    def of(cls, table: pd.DataFrame, *, keep_unused: bool = False) -> "Factors":
        """Read every column as categories, by default only those that occur."""
        return cls([_factor(str(name), column, keep_unused) for name, column in table.items()])

    def __len__(self) -> int:
        return len(self.variables)

    @property
    def names(self) -> pd.Index:
        """The variables' names."""
        return pd.Index([variable.name for variable in self.variables])

    @property
    def sizes(self) -> list[int]:
        """The number of categories of each variable."""
        return [len(variable.levels) for variable in self.variables]

    @property
    def owners(self) -> NDArray[np.intp]:
        """The position of each category's variable."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def indicator(self) -> Matrix:
        """The 0/1 table of rows by categories."""
        widest = max(self.variables, key=lambda variable: len(variable.levels))
        rows, categories = len(widest.codes), sum(self.sizes)
        require_memory(
            _WORKING_COPIES * rows * categories,
            f"A table of {rows:,} rows by {categories:,} categories",
            f'Leave out identifiers and measurements: "{widest.name}" has {len(widest.levels):,} '
            "categories.",
        )
        marks = np.zeros((categories, rows))
        for variable, start in zip(self.variables, np.cumsum([0, *self.sizes]), strict=False):
            answered = np.flatnonzero(variable.codes >= 0)
            marks[start + variable.codes[answered], answered] = 1
        return marks.T

    def labels(self, separator: str | None = None) -> pd.Index:
        """Name each category by its level, after its variable if a `separator` is given."""
        return pd.Index(
            [
                level if separator is None else f"{variable.name}{separator}{level}"
                for variable in self.variables
                for level in variable.levels
            ]
        )

    def mass_labels(self) -> pd.Index:
        """Name the categories as MASS's ``mca`` does."""
        named = [replace(v, levels=blanks_numbered(v.levels).tolist()) for v in self.variables]
        return Factors(named).labels(".")

    def pick(self, positions: NDArray[np.intp]) -> "Factors":
        """Return some of the variables."""
        return Factors([self.variables[position] for position in positions])

    def refuse_missing(self, rows: pd.Index) -> None:
        """Raise an error that names the first missing answer, if there is one."""
        for variable in self.variables:
            if (variable.codes < 0).any():
                row = name_place("row", rows, int(variable.codes.argmin()))
                raise PysideError(
                    f'The answer in {row}, column "{variable.name}" is missing.',
                    "Drop such rows with dropna(), or make them a category with fillna().",
                )


def blanks_numbered(labels: Iterable[str]) -> pd.Index:
    """Call an empty label after its position, such as V3, as R's ``as.data.frame`` does."""
    return pd.Index([label or f"V{position}" for position, label in enumerate(labels, 1)])


def _factor(name: str, column: "pd.Series[str]", keep_unused: bool) -> Factor:
    categories = pd.Categorical(column)
    if not keep_unused:
        categories = categories.remove_unused_categories()
    levels = [_level_text(level) for level in categories.categories]
    return Factor(name, levels, categories.codes.astype(np.intp))


def _level_text(level: object) -> str:
    if isinstance(level, bool | np.bool_):
        return str(level).upper()
    return f"{level:.15g}" if isinstance(level, float) else str(level)
