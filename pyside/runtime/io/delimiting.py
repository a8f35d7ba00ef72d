"""Columns to the lines of a delimited file, for base R's writers and readr's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pyside.rtypes import Array, Value
from pyside.runtime.base.coercion import strings

# Enough to make the cost of each call to Arrow small, in a long table or a wide one.
_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Layout:
    """How a table is written.

    `numbers` writes doubles. `protect` quotes the text of the column at a position, if need be.
    """

    sep: str
    eol: str
    na: str
    numbers: Callable[[Array], pa.Array]
    protect: Callable[[pa.Array, int], pa.Array]

    def blocks(self, columns: Sequence[Value]) -> Iterator[str]:
        """Yield the lines of the table, many at a time."""
        step = max(_CELLS_AT_ONCE // max(len(columns), 1), 1)
        for start in range(0, len(columns[0]) if columns else 0, step):
            parts = [column.with_data(column.data[start : start + step]) for column in columns]
            lines = pc.binary_join_element_wise(
                *self._cells(parts), self.sep, null_handling="replace", null_replacement=self.na
            )
            yield self.eol.join([*lines.to_numpy(zero_copy_only=False).tolist(), ""])

    def _cells(self, columns: Sequence[Value]) -> Iterator[pa.Array]:
        doubles = np.concatenate([np.empty(0), *(c.data for c in columns if _is_double(c))])
        numbers = pc.if_else(np.isnan(doubles), None, self.numbers(doubles))
        for position, column in enumerate(columns):
            if _is_double(column):
                yield numbers[: len(column)]
                numbers = numbers[len(column) :]
            elif column.type == "integer" and not column.classes:
                yield pa.array(column.data, from_pandas=True).cast(pa.int64()).cast(pa.string())
            else:
                yield self.protect(pa.array(strings(column), pa.string()), position)


def _is_double(column: Value) -> bool:
    return column.type == "double" and "Date" not in column.classes


def in_quotes(texts: pa.Array, inner_quote: str = '""') -> pa.Array:
    """Put double quotes around `texts`, and write those inside as `inner_quote`."""
    return pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', inner_quote), '"', "")
