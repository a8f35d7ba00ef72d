"""Build the finished table from a file's blocks, in memory or in batches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api.types import union_categoricals

from pyside.batches import Batches
from pyside.errors import PysideError
from pyside.tables.columns.census import Column, positions
from pyside.tables.columns.roles import Roles
from pyside.tables.labels import in_natural_order, made_unique
from pyside.tables.messages import listed, refusal
from pyside.tables.numerals import Kind
from pyside.tables.selection import Account, Selection
from pyside.tables.sheet import ROW_NAMES, Block, block_rows
from pyside.tables.source import Source, check_memory
from pyside.wording import Note

SHOWN_PLACES = 5

# Both give a line for each column and an entry for each row of the block.
Values = Callable[[Block], NDArray[np.float64]]
Gaps = Callable[[Block], NDArray[np.bool_]]
# A block, with its rows' numbers among the rows of data.
Numbered = tuple[Block, pd.Index]


@dataclass(frozen=True)
class Rows:
    """The rows of a source that have no `gaps`; all of them if `gaps` is None."""

    source: Source
    count: int
    gaps: Gaps | None = None

    def __iter__(self) -> Iterator[Block]:
        return (block for block, _ in self.numbered())

    def numbered(self) -> Iterator[Numbered]:
        start = 1
        for block in self.source:
            numbers: pd.Index = pd.RangeIndex(start, start + len(block))
            start += len(block)
            if self.gaps is not None:
                complete = ~self.gaps(block).any(axis=0)
                block, numbers = block.keep(complete), numbers[complete]
            if len(block):
                yield block, numbers


def gaps_of(columns: Sequence[Column], kinds: Sequence[Kind]) -> Gaps | None:
    """Return what finds cells of these `kinds` in `columns`; None if there are no such cells."""
    if not any(column.counts[kind] for column in columns for kind in kinds):
        return None
    places = positions(columns)
    return lambda block: np.isin(block.kinds[places], kinds)


def complete_rows(roles: Roles, gaps: Gaps | None) -> Rows:
    """Stop at `gaps` among the variables or, if the user allows, omit their rows."""
    total = roles.columns[0].rows
    if gaps is None:
        return Rows(roles.source, total)
    places: list[str] = []
    omitted: list[int] = []
    cell_count = row_count = 0
    for block in roles.source:
        missing = gaps(block)
        incomplete = np.flatnonzero(missing.any(axis=0))
        cell_count += int(missing.sum())
        row_count += len(incomplete)
        for position in incomplete[: SHOWN_PLACES - len(omitted)]:
            omitted.append(row := int(block.rows[position]))
            columns = np.flatnonzero(missing[:, position])[:SHOWN_PLACES]
            places += [roles.variables[column].place(row) for column in columns]
    where = "; ".join(places[:SHOWN_PLACES]) + ("; …" if cell_count > SHOWN_PLACES else "")
    if row_count == total:
        raise PysideError(
            f"every row has a missing value: {where}.",
            "Fill them in, or drop the columns that have the most.",
        )
    if roles.options.na != "omit":
        values = "1 value is" if cell_count == 1 else f"{cell_count:,} values are"
        raise refusal(
            f"{values} missing: {where}.",
            "Fill in what is missing, or leave out such rows "
            f"({row_count:,} of {total:,}) with {{}}.",
            ("na", "omit"),
        )
    roles.notes.append(Note("incomplete_rows", rows=listed(omitted, row_count, SHOWN_PLACES)))
    return Rows(roles.source, total - row_count, gaps)


def frame(roles: Roles, parts: Sequence[Numbered], names: pd.Index, values: Values) -> pd.DataFrame:
    """Join the `values` of some blocks under the column `names`, and label the rows."""
    index = _row_labels(roles, parts)
    table, start = np.empty((len(names), len(index))), 0
    for block, _ in parts:
        table[:, start : start + len(block)] = values(block)
        start += len(block)
    return pd.DataFrame(table.T, index, names, copy=False)


def _row_labels(roles: Roles, parts: Sequence[Numbered]) -> pd.Index:
    if roles.index is None:
        return parts[0][1].append([numbers for _, numbers in parts[1:]])
    cells = pa.chunked_array([block.strings(roles.index.position) for block, _ in parts])
    if not roles.source.is_streamed and len(cells.unique()) < len(cells):
        cells = made_unique(cells.to_pylist())
    name = roles.source.layout.header[roles.index.position] or None
    return pd.Index(pd.array(cells, dtype="str"), name=name)


def _groups(rows: Rows, columns: Sequence[Column]) -> pd.DataFrame:
    """Collect `columns` in one pass, with their levels sorted and blank cells missing."""
    parts: dict[Column, list[pd.Categorical]] = {column: [] for column in columns}
    for block in rows if columns else ():
        for column, part in parts.items():
            levels, codes = block.levels(column.position)
            part.append(pd.Categorical.from_codes(codes, pd.Index(levels, dtype="str")))
    joined = {column.name: union_categoricals(part) for column, part in parts.items()}
    groups = {
        name: cells.set_categories(in_natural_order(filter(None, cells.categories)))
        for name, cells in joined.items()
    }
    return pd.DataFrame(groups, pd.RangeIndex(rows.count))


def assemble(roles: Roles, rows: Rows, names: list[str], values: Values, form: str) -> Selection:
    """Make the table whose columns, called `names`, are the `values` of each block."""
    if not names:
        raise refusal(
            f"no column of {form} is left to analyse.",
            "pca is for numbers, and quant3 for marks, answers or counts. "
            "Check the header and the delimiter, or choose the columns, as in {}.",
            ("columns", "2:5"),
        )
    columns = pd.Index(names)

    def batches() -> Iterator[pd.DataFrame]:
        # A question with many answers makes the table far wider than the file.
        most = 4 * block_rows(len(names))
        for block, numbers in rows.numbered():
            parts = np.arange(len(block)) // most
            for part in range(parts[-1] + 1):
                own = block.keep(parts == part), numbers[part * most : (part + 1) * most]
                yield frame(roles, [own], columns, values)

    groups, told = _groups(rows, roles.groups), account(roles, rows.count, form)
    if roles.source.is_streamed:
        return Selection(Batches(batches), groups, told)
    check_memory(8 * rows.count * len(names), "the table")
    table = frame(roles, list(rows.numbered()), columns, values)
    return Selection(table, groups.set_axis(table.index), told)


def account(roles: Roles, rows: int, form: str) -> Account:
    source, index = roles.source, roles.index
    return Account(
        source=str(source.path),
        rows=rows,
        columns=tuple(column.name for column in roles.variables),
        index=None if index is None else index.name if index.key else ROW_NAMES,
        groups=tuple(column.name for column in roles.groups),
        left_out={c.name: roles.left_out[c] for c in roles.columns if c in roles.left_out},
        form=form,
        notes=(*source.layout.notes, *source.row_notes, *roles.notes),
    )
