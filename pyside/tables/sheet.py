"""What every file format is turned into: named columns, and rows that come in blocks."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from pyside.tables import numerals
from pyside.tables.numerals import Kind
from pyside.tables.wording import Note, made_unique, quoted

# A block holds about this many cells, which bounds the memory of a streamed table.
BLOCK_CELLS = 1_000_000


@dataclass(frozen=True)
class Cells:
    """Consecutive rows as a file gives them.

    Each of `columns` is text, or float64 (perhaps chunked) with null for a blank and NaN for
    a missing value.
    `done` is the share of the file that has been read.
    """

    first_row: int
    columns: Sequence[pa.Array]
    done: float


@dataclass(frozen=True)
class Block:
    """Rows whose numbers have been parsed. The arrays have one line for each column."""

    rows: NDArray[np.int64]
    numbers: NDArray[np.float64]
    kinds: NDArray[np.int8]
    text: Mapping[int, pa.Array]
    done: float

    def __len__(self) -> int:
        return len(self.rows)

    def keep(self, wanted: NDArray[np.bool_]) -> "Block":
        if wanted.all():
            return self
        mask = pa.array(wanted)
        text = {column: cells.filter(mask) for column, cells in self.text.items()}
        return Block(
            self.rows[wanted], self.numbers[:, wanted], self.kinds[:, wanted], text, self.done
        )

    def cell(self, column: int, position: int) -> str:
        if column in self.text:
            return str(self.text[column][position].as_py())
        if self.kinds[column, position] == Kind.BLANK:
            return ""
        return number_text(float(self.numbers[column, position]))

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
        return pa.array(levels, pa.string()).take(codes)


def number_text(number: float) -> str:
    """Write `number` exactly, and a whole one without a point."""
    return "NA" if number != number else repr(number).removesuffix(".0")


@dataclass(frozen=True)
class Sheet:
    """One table in a file.

    Parameters
    ----------
    header
        Each column's name as written; "" if it has none.
    read
        Starts a pass over the rows. It is told which columns must come as text.
    counted
        The columns that a position such as ``2:5`` counts: as in R, not the row names.
    units
        The unit that a column's numbers are written with.
    """

    header: Sequence[str]
    read: Callable[[Collection[int]], Iterator[Cells]]
    counted: Sequence[int]
    decimal: str = "."
    units: Mapping[int, str] = field(default_factory=dict)
    notes: Sequence[Note] = ()

    @cached_property
    def names(self) -> list[str]:
        """A distinct name for each column."""
        positions = {column: position for position, column in enumerate(self.counted, 1)}
        return made_unique(
            name or (f"V{positions[column]}" if column in positions else "row names")
            for column, name in enumerate(self.header)
        )

    def place(self, row: int, column: int) -> str:
        return f"row {row}, column {quoted(self.names[column])}"

    def blocks(self, as_text: Collection[int]) -> Iterator[Block]:
        for cells in self.read(as_text):
            if len(cells.columns[0]):
                yield self._parsed(cells)

    def _parsed(self, cells: Cells) -> Block:
        length = len(cells.columns[0])
        numbers = np.empty((len(cells.columns), length))
        kinds = np.zeros(numbers.shape, np.int8)
        written = {}
        for column, values in enumerate(cells.columns):
            if values.type == pa.string():
                unit = self.units.get(column)
                trim = pc.utf8_trim_whitespace
                written[column] = numerals.without_unit(trim(values), unit) if unit else values
                continue
            parts = getattr(values, "chunks", [values])
            np.concatenate([x.to_numpy(zero_copy_only=False) for x in parts], out=numbers[column])
            kinds[column, np.isnan(numbers[column])] = Kind.MISSING
            if values.null_count:
                kinds[column, np.asarray(values.is_null())] = Kind.BLANK
        text = {}
        if written:
            # All the text at once, and each distinct cell once: tables may be wide, or all marks.
            coded = pa.concat_arrays(list(written.values())).dictionary_encode()
            distinct = pc.utf8_trim_whitespace(coded.dictionary)
            codes = np.asarray(coded.indices).reshape(len(written), length)
            distinct_numbers, distinct_kinds = numerals.parse(distinct, self.decimal)
            numbers[list(written)] = distinct_numbers[codes]
            kinds[list(written)] = distinct_kinds[codes]
            trimmed = distinct.take(coded.indices)
            text = {column: trimmed.slice(i * length, length) for i, column in enumerate(written)}
        return Block(np.arange(length) + cells.first_row, numbers, kinds, text, cells.done)
