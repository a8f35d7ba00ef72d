"""Go through a table group by group, and put the groups' results together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, pack
from pyside.runtime.base.elements import elements_at
from pyside.runtime.dplyr.selection import Table, selected
from pyside.runtime.tibble.combining import stacked
from pyside.runtime.tibble.grouping import group_names, grouping
from pyside.runtime.tibble.masks import Columns
from pyside.runtime.tibble.parts import columns_by_name


class Split:
    """A table that is split by its own groups, or for this once by the selection `by`.

    Attributes
    ----------
    table
        The columns so far. Those named in `summaries` have one value for each group, not each row.
    keys
        The names of the columns that form the groups.
    """

    def __init__(self, data: pd.DataFrame, by: Any = None) -> None:
        self.table, self.keys = columns_by_name(data), group_names(data)
        if by is not None:
            if self.keys:
                raise PysideError("`.by` cannot be used on a grouped table.", "Call ungroup().")
            self.keys = list(selected(self.table, by))
        keys = [self.table[name] for name in self.keys]
        self.grouping = grouping(keys, len(data), sort=by is None)
        self.summaries: set[str] = set()
        self._factors: dict[str, pd.Categorical] = {}
        self._others: Table | None = None

    def groups(self) -> list["Group"]:
        """Return the groups. An empty table has one, which gives new columns their types."""
        members = self.grouping.members() or [np.arange(0)]
        return [Group(self, number, rows) for number, rows in enumerate(members)]

    def put(self, name: str, value: Value) -> None:
        """Add or replace a column; NULL removes it."""
        self.table[name], self._others = value, None
        self._factors.pop(name, None)
        if value.type == "NULL":
            del self.table[name]

    @property
    def others(self) -> Table:
        """The columns but the keys, from which ``across`` chooses."""
        if self._others is None:
            self._others = Table({n: v for n, v in self.table.items() if n not in self.keys})
        return self._others

    def part(self, name: str, rows: Array | slice) -> Any:
        """Return some rows of a column as an R vector."""
        value = self.table[name]
        if not (value.attributes and value.is_factor):
            return pack(value.with_data(value.data[rows]))
        # A factor's levels are costly to set up, so all its parts share them.
        if name not in self._factors:
            self._factors[name] = pack(value)
        return self._factors[name][rows]

    def in_row_order(self, parts: Sequence[Value]) -> Value:
        """Put each group's values back at its rows."""
        if len(parts) == 1:
            return parts[0]
        places = np.empty_like(self.grouping.order)
        places[self.grouping.order] = np.arange(len(places))
        return elements_at(stacked(parts), places)


class Group(Columns):
    """The columns within one group of rows."""

    def __init__(self, split: Split, number: int, rows: Array) -> None:
        super().__init__(split.table, len(rows))
        self.split, self.number, self.rows = split, number, rows

    def _vector(self, name: str) -> Any:
        if name in self.split.summaries:
            return self.split.part(name, slice(self.number, self.number + 1))
        return self.split.part(name, self.rows if self.split.keys else slice(None))


def results_by_name(groups: Sequence[Group], name: str, expression: Any) -> dict[str, list[Value]]:
    """Evaluate an argument in each group, and gather the parts of each column that it makes."""
    results = [group.results(name, expression) for group in groups]
    if any(result.keys() != results[0].keys() for result in results):
        raise PysideError("Every group has to give the same columns.")
    return {made: [result[made] for result in results] for made in results[0]}
