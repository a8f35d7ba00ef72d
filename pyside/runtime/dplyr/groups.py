"""Go through a table group by group, and put the groups' results together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pyside.errors import PysideError
from pyside.rtypes import Array, Value
from pyside.runtime.base.elements import elements_at
from pyside.runtime.base.vectors.combining import concatenated
from pyside.runtime.dplyr.selection import selected
from pyside.runtime.tibble.frames import columns_by_name
from pyside.runtime.tibble.grouping import group_names, group_rows
from pyside.runtime.tibble.masks import Columns, as_column, recycled


class Group(Columns):
    """The columns within one group. `keys` of the table are left alone by ``across``."""

    def __init__(self, table: dict[str, Value], rows: Array, grouped_by: Sequence[str]) -> None:
        part = {name: elements_at(v, rows) for name, v in table.items()} if grouped_by else table
        super().__init__(part, len(rows))
        self.rows = rows
        self.grouped_by = grouped_by

    def vector(self, expression: Any, name: str) -> Value:
        """Evaluate an expression that has one value for each row."""
        return recycled(as_column(self.evaluate(expression), name), self.size, name)


@dataclass(frozen=True)
class Split:
    """A table's columns, the names of those that group it, and its groups."""

    table: dict[str, Value]
    keys: list[str]
    groups: list[Group]

    @classmethod
    def of(cls, data: pd.DataFrame, by: Any = None) -> "Split":
        """Split by the table's own groups, or by the selection `by` for this once."""
        table, keys = columns_by_name(data), group_names(data)
        if by is not None:
            if keys:
                raise PysideError("`.by` cannot be used on a grouped table.", "Call ungroup().")
            keys = list(selected(table, by))
        # An empty table is still evaluated once, which gives the new columns their types.
        parts = group_rows(data, keys, sort=by is None) or [np.arange(0)]
        return cls(table, keys, [Group(table, rows, keys) for rows in parts])

    def in_row_order(self, parts: Sequence[Value]) -> Value:
        """Put each group's values back at its rows."""
        if len(parts) == 1:
            return parts[0]
        places = np.argsort(np.concatenate([group.rows for group in self.groups]))
        return elements_at(concatenated(parts), places)
