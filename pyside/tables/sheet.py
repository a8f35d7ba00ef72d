"""What every format is turned into: named columns, and rows that come in blocks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pyside.tables import numerals
from pyside.tables.labels import made_unique
from pyside.tables.numerals import Kind, number_text
from pyside.wording import Note

# A block holds about this many cells, which bounds the memory of a streamed table.
BLOCK_CELLS = 1_000_000
FEWEST_BLOCK_ROWS = 100

# What a column of labels is called if it has no name.
ROW_NAMES = "row names"

# Some rows of one column: numbers, or an Arrow array of text.
Cells: TypeAlias = "NDArray[np.float64] | pa.Array"


def block_rows(width: int) -> int:
    """Return how many rows a block of `width` columns should have."""
    return max(BLOCK_CELLS // width, FEWEST_BLOCK_ROWS)


def cell_text(cell: object, decimal: str) -> str:
    """Write a value as a spreadsheet would save it."""
    if isinstance(cell, float):
        return number_text(cell).replace(".", decimal)
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def mixed_cells(cells: Sequence[object], decimal: str) -> Cells:
    """Make a column of values of any types: text, unless all are doubles."""
    if all(type(cell) is float for cell in cells):
        return np.array(cells)
    return pa.array([cell_text(cell, decimal) for cell in cells], pa.large_string())


@dataclass(frozen=True)
class Block:
    """Rows whose numbers have been parsed.

    Attributes
    ----------
    rows : (rows,)
        Their numbers, as a spreadsheet shows them.
    numbers, kinds : (columns, rows)
        The value of each cell, NaN if it has none, and its `Kind`.
    text
        The cells as written, for the columns that did not come as numbers.
    """

    rows: NDArray[np.int64]
    numbers: NDArray[np.float64]
    kinds: NDArray[np.int8]
    text: Mapping[int, pa.Array]

    def __len__(self) -> int:
        return len(self.rows)

    def keep(self, wanted: NDArray[np.bool_]) -> "Block":
        if wanted.all():
            return self
        mask = pa.array(wanted)
        text = {column: cells.filter(mask) for column, cells in self.text.items()}
        numbers, kinds = (cells.compress(wanted, axis=1) for cells in (self.numbers, self.kinds))
        return Block(self.rows[wanted], numbers, kinds, text)

    def followed_by(self, other: "Block") -> "Block":
        return Block(
            np.hstack([self.rows, other.rows]),
            np.hstack([self.numbers, other.numbers]),
            np.hstack([self.kinds, other.kinds]),
            {
                column: pa.concat_arrays([self.strings(column), other.strings(column)])
                for column in {*self.text, *other.text}
            },
        )

    def levels(self, column: int) -> tuple[list[str], NDArray[np.int32]]:
        """Return a column's distinct cells as text, and which of them each row holds."""
        if column in self.text:
            coded = self.text[column].dictionary_encode()
            return coded.dictionary.to_pylist(), np.asarray(coded.indices)
        cells = pa.array(self.numbers[column], mask=self.kinds[column] == Kind.BLANK)
        coded = cells.dictionary_encode(null_encoding="encode")
        values = coded.dictionary.to_pylist()
        return ["" if x is None else number_text(x) for x in values], np.asarray(coded.indices)

    def strings(self, column: int) -> pa.Array:
        if column in self.text:
            return self.text[column]
        levels, codes = self.levels(column)
        return pa.array(levels, pa.large_string()).take(codes)

    def word(self, column: int, position: int) -> str:
        """Return a cell whose kind is `Kind.WORD`."""
        return str(self.text[column][position].as_py())


@dataclass(frozen=True)
class Layout:
    """Where a table starts, and what its first rows show about its columns.

    Attributes
    ----------
    header
        Each column's name as written; "" if it has none.
    counted
        The columns that a position such as ``2:5`` counts: as in R, not the row names.
    units
        The unit that a column's numbers are written with.
    """

    header: Sequence[str]
    counted: Sequence[int]
    first_row: int = 1
    decimal: str = "."
    units: Mapping[int, str] = field(default_factory=dict)
    notes: Sequence[Note] = ()

    @cached_property
    def names(self) -> list[str]:
        """A distinct name for each column."""
        positions = {column: position for position, column in enumerate(self.counted, 1)}
        return made_unique(
            name or (f"V{positions[column]}" if column in positions else ROW_NAMES)
            for column, name in enumerate(self.header)
        )


@dataclass(frozen=True)
class Sheet:
    """One table in a file.

    Attributes
    ----------
    read
        Starts a pass, and yields the columns of some rows at a time. It is told which columns must
        stay as they are written, and whether the table is too large to read at once.
    nan_is
        What NaN among the numbers stands for.
    row_count
        Roughly, for a text file.
    byte_count
        The unpacked size of a file that `read` has yet to load.
    """

    layout: Layout
    read: Callable[[Collection[int], bool], Iterable[Sequence[Cells]]]
    nan_is: Kind
    row_count: int
    byte_count: int = 0

    @property
    def size(self) -> int:
        """Estimate the bytes of the table in memory."""
        # A number takes up to three times its double to write, so more than that is long text.
        return max(8 * self.row_count * len(self.layout.header), self.byte_count // 3)

    def blocks(self, parts: Iterable[Sequence[Cells]]) -> Iterator[Block]:
        """Parse the `parts` that `read` yields."""
        row, size = self.layout.first_row, block_rows(len(self.layout.header))
        for columns in parts:
            for start in range(0, len(columns[0]), size):
                block = self._parsed([cells[start : start + size] for cells in columns], row)
                row += len(block)
                yield block

    def _parsed(self, columns: Sequence[Cells], first_row: int) -> Block:
        length = len(columns[0])
        numbers = np.empty((len(columns), length))
        written: dict[int, pa.Array] = {}
        for column, cells in enumerate(columns):
            if isinstance(cells, np.ndarray):
                numbers[column] = cells
            elif unit := self.layout.units.get(column):
                written[column] = numerals.without_unit(pc.utf8_trim_whitespace(cells), unit)
            else:
                written[column] = cells
        kinds, text = np.isnan(numbers) * np.int8(self.nan_is), {}
        if written:
            # All the text at once, and each distinct cell once: tables may be wide, or all marks.
            coded = pa.concat_arrays(list(written.values())).dictionary_encode()
            distinct = pc.utf8_trim_whitespace(coded.dictionary)
            codes = np.asarray(coded.indices).reshape(len(written), length)
            parsed = numerals.parse(distinct, self.layout.decimal)
            numbers[list(written)], kinds[list(written)] = (x[codes] for x in parsed)
            trimmed = distinct.take(coded.indices)
            text = {column: trimmed.slice(i * length, length) for i, column in enumerate(written)}
        return Block(np.arange(length) + first_row, numbers, kinds, text)
