"""Build the finished table from a file's blocks, in memory or in batches."""

import mmap
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray
from pandas.api.types import union_categoricals

from pyside.batches import Batches
from pyside.errors import PysideError
from pyside.tables.options import refusal
from pyside.tables.roles import Roles
from pyside.tables.selection import Account, Selection
from pyside.tables.sheet import BLOCK_CELLS, Block
from pyside.tables.source import Source, check_memory
from pyside.tables.wording import Note, listed, made_unique

SHOWN_PLACES = 5

# Both give a line for each column and an entry for each row of the block.
Values = Callable[[Block], NDArray[np.float64]]
Gaps = Callable[[Block], NDArray[np.bool_]]


@dataclass(frozen=True)
class Rows:
    """The rows of a source that have no `gaps`; all of them if `gaps` is None."""

    source: Source
    count: int
    gaps: Gaps | None = None

    def __iter__(self) -> Iterator[Block]:
        return (block for block, _ in self.numbered())

    def numbered(self) -> Iterator[tuple[Block, pd.Index]]:
        """Yield each block with its rows' numbers among the rows of data, from 1."""
        start = 1
        for block in self.source:
            numbers: pd.Index = pd.RangeIndex(start, start + len(block))
            start += len(block)
            if self.gaps is not None:
                complete = ~self.gaps(block).any(axis=0)
                block, numbers = block.keep(complete), numbers[complete]
            if len(block):
                yield block, numbers


def without_gaps(rows: Rows, roles: Roles, gaps: Gaps) -> Rows:
    """Stop at missing values among the variables or, if the user allows, omit their rows."""
    places: list[str] = []
    omitted: list[int] = []
    cell_count = row_count = 0
    for block in rows:
        missing = gaps(block)
        positions = np.flatnonzero(missing.any(axis=0))
        cell_count += int(missing.sum())
        row_count += len(positions)
        for position in positions[: SHOWN_PLACES - len(omitted)]:
            omitted.append(row := int(block.rows[position]))
            columns = np.flatnonzero(missing[:, position])[:SHOWN_PLACES]
            places += [rows.source.sheet.place(row, roles.variables[i]) for i in columns]
    if not row_count:
        return rows
    where = "; ".join(places[:SHOWN_PLACES]) + ("; …" if cell_count > SHOWN_PLACES else "")
    if row_count == rows.count:
        raise PysideError(
            f"every row has a missing value: {where}.",
            "Fill them in, or drop the columns that have the most.",
        )
    if rows.source.options.na != "omit":
        values = "1 value is" if cell_count == 1 else f"{cell_count:,} values are"
        raise refusal(
            f"{values} missing: {where}.",
            "Fill in what is missing, or leave out such rows "
            f"({row_count:,} of {rows.count:,}) with {{}}.",
            ("na", "omit"),
        )
    shown = listed(omitted, row_count, SHOWN_PLACES)
    roles.notes.append(
        Note(f"Left out for missing values: row {shown}.", f"欠損値のため除外した行: {shown}")
    )
    return replace(rows, count=rows.count - row_count, gaps=gaps)


def in_natural_order(levels: Iterable[str]) -> list[str]:
    """Sort text as people do, with 2 before 10."""

    def key(level: str) -> list[tuple[int, str]]:
        parts = enumerate(re.split(r"([0-9]+)", level))
        return [(len(part) if i % 2 else 0, part) for i, part in parts]

    return sorted(levels, key=key)


def categorical(blocks: Iterable[Block], columns: Sequence[int]) -> list[pd.Categorical]:
    """Collect `columns` in one pass, with their levels sorted and blank cells missing."""
    parts: list[list[pd.Categorical]] = [[] for _ in columns]
    for block in blocks if columns else ():
        for part, column in zip(parts, columns, strict=True):
            levels, codes = block.levels(column)
            part.append(pd.Categorical.from_codes(codes, pd.Index(levels, dtype="str")))
    joined = map(union_categoricals, parts)
    return [x.set_categories(in_natural_order(filter(None, x.categories))) for x in joined]


def text_column(blocks: Iterable[Block], column: int) -> ExtensionArray:
    """Join a column's cells as text, with the blank ones missing."""
    cells = pa.chunked_array([block.strings(column) for block in blocks])
    return pd.array(pc.if_else(pc.equal(cells, ""), None, cells), dtype="str")


def labels(source: Source, index: int | None, numbered: list[tuple[Block, pd.Index]]) -> pd.Index:
    """Label the rows of some blocks; without an `index` column, by their numbers."""
    if index is None:
        return numbered[0][1].append([numbers for _, numbers in numbered[1:]])
    cells = pa.chunked_array([block.strings(index) for block, _ in numbered])
    result = pd.Index(pd.array(cells, dtype="str"), name=source.sheet.header[index] or None)
    if source.is_streamed or result.is_unique:
        return result
    return pd.Index(made_unique(result), name=result.name)


def assemble(rows: Rows, roles: Roles, names: list[str], values: Values, form: str) -> Selection:
    """Make the table whose columns, called `names`, are the `values` of each block."""
    source, columns = rows.source, pd.Index(names)
    if not names:
        raise refusal(
            "no column is left to analyse.",
            "Check the header and the delimiter, or choose the columns, as in {}.",
            ("columns", "2:5"),
        )

    def frame(numbered: list[tuple[Block, pd.Index]]) -> pd.DataFrame:
        index = labels(source, roles.index, numbered)
        # Each block is freed once it is copied, so the rows are never held twice. NumPy's own
        # memory would be in huge pages, which cannot reuse what is freed and are slow to clear.
        memory = mmap.mmap(-1, 8 * len(names) * len(index), access=mmap.ACCESS_COPY)
        table, end = np.frombuffer(memory).reshape(len(names), -1), len(index)
        while numbered:
            block, _ = numbered.pop()
            table[:, end - len(block) : end] = values(block)
            end -= len(block)
        return pd.DataFrame(table.T, index, columns, copy=False)

    def batches() -> Iterator[pd.DataFrame]:
        for block, numbers in rows.numbered():
            # A question with many answers makes the table far wider than the file.
            parts = np.arange(len(block)) // max(4 * BLOCK_CELLS // len(names), 1)
            for part in range(parts[-1] + 1):
                wanted = parts == part
                yield frame([(block.keep(wanted), numbers[wanted] if parts[-1] else numbers)])

    group_names = [source.sheet.names[column] for column in roles.groups]
    groups = pd.DataFrame(
        dict(zip(group_names, categorical(rows, roles.groups), strict=True)),
        index=pd.RangeIndex(rows.count),
    )
    table: pd.DataFrame | Batches
    if source.is_streamed:
        table = Batches(batches)
    else:
        check_memory(8 * rows.count * len(names), "the table")
        numbered = list(rows.numbered())
        source.release()
        table = frame(numbered)
        groups.index = table.index
    return Selection(table, groups, account(source, roles, rows.count, form))


def account(source: Source, roles: Roles, rows: int, form: str) -> Account:
    names = source.sheet.names
    index = roles.index
    return Account(
        source=str(source.path),
        rows=rows,
        columns=tuple(names[column] for column in roles.variables),
        index=None if index is None else source.sheet.header[index] or "row names",
        groups=tuple(names[column] for column in roles.groups),
        left_out={names[column]: reason for column, reason in sorted(roles.left_out.items())},
        form=form,
        notes=(*source.sheet.notes, *source.row_notes, *roles.notes),
    )
