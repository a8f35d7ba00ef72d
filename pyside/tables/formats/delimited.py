"""CSV, TSV and white-space tables: the first rows show the layout, and pandas reads the rest."""

import io
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.tables.formats.dialect import (
    SPACES,
    WIDE_SPACE,
    decoding,
    find_dialect,
    is_packed,
    open_quote,
    open_text,
    runs_on,
)
from pyside.tables.messages import quoted
from pyside.tables.numerals import Kind, find_decimal
from pyside.tables.options import Options
from pyside.tables.rows.layout import find_layout
from pyside.tables.sheet import Cells, Sheet, block_rows, mixed_cells

# With low_memory, pandas reads in several threads. That pays only where columns are long.
_MOST_COLUMNS_IN_THREADS = 500


def read_delimited(path: Path, options: Options) -> Sheet:
    file = _TextFile(path, options)
    nan_is = Kind.MISSING if file.gap else Kind.BLANK
    return Sheet(file.layout, file.read, nan_is, file.dialect.line_count, file.dialect.byte_count)


class _TextFile:
    def __init__(self, path: Path, options: Options) -> None:
        self.path = path
        self.dialect = dialect = find_dialect(path, options.encoding)
        cells = (cell for row in dialect.head for cell in row)
        decimal = options.decimal or find_decimal(cells, dialect.delimiter)
        self.layout = find_layout(dialect.head, options.header, decimal)
        self.width = len(self.layout.header)
        self.sample = dialect.head[self.layout.first_row - 1 :]
        self.is_spaced = dialect.delimiter in SPACES
        # NaN can stand for one kind of gap. Any other makes its column text, which is slower.
        self.gap = "NA" if self.is_spaced or any("NA" in row for row in self.sample) else ""

    def read(self, as_text: Collection[int], in_batches: bool) -> Iterator[list[Cells]]:
        row = self.layout.first_row
        with decoding(self.dialect.encoding), self._parsing():
            for frame in self._frames(as_text, in_batches):
                self._check_lengths(frame, row)
                yield [self._cells(cells, row) for _, cells in frame.iloc[:, : self.width].items()]
                row += len(frame)

    def _frames(self, as_text: Collection[int], in_batches: bool) -> Iterator[pd.DataFrame]:
        # With room for the blank cells that some programs leave at the end of a row.
        names = range(max([self.width, *map(len, self.sample)]) + 1)
        source = self._source()
        settings: dict[str, Any] = {
            "compression": "gzip" if source is self.path and is_packed(self.path) else None,
            "encoding": self.dialect.encoding,
            "lineterminator": self.dialect.line_end,
            "sep": r"\s+" if self.is_spaced else self.dialect.delimiter,
            "escapechar": self.dialect.escape,
            "skipinitialspace": self.dialect.is_padded,
            "skiprows": self.layout.first_row - 1,
            "skip_blank_lines": False,
            "names": names,
            "dtype": dict.fromkeys({*as_text, *self._not_plainly_numeric()}, "str"),
            "decimal": self.layout.decimal,
            "na_values": {c: "NA" if c < self.width else "" for c in names} if self.gap else [""],
            "keep_default_na": False,
            "low_memory": not in_batches and self.width <= _MOST_COLUMNS_IN_THREADS,
        }
        size = block_rows(self.width)
        if in_batches:
            with pd.read_csv(source, chunksize=size, **settings) as frames:
                yield from frames
        else:
            # A word among numbers is reported later, with its cell.
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(source, **settings)
            # In parts, so that such a word turns only the numbers near it into text.
            yield from (frame.iloc[start : start + size] for start in range(0, len(frame), size))

    def _source(self) -> Path | io.StringIO:
        if self.dialect.delimiter != WIDE_SPACE:
            return self.path
        # pandas splits only at ASCII. Such a table was typed, so it is small.
        with open_text(self.path, self.dialect.encoding) as text:
            return io.StringIO(text.read().replace(WIDE_SPACE, " "), newline=self.dialect.line_end)

    def _not_plainly_numeric(self) -> Iterator[int]:
        """A leading zero or sixteen digits mark a code, which a double would change."""
        number = rf"-?(0|[1-9]\d{{0,14}})([{self.layout.decimal}]\d+)?([eE][-+]?\d+)?"
        is_plain = re.compile(rf"(({number}|NA)? *\n)*").fullmatch
        columns = enumerate(zip_longest(*self.sample, fillvalue=""))
        return (column for column, cells in columns if not is_plain("\n".join(cells) + "\n"))

    def _cells(self, values: pd.Series, first_row: int) -> Cells:
        if values.dtype == object:
            values = values.infer_objects()
        if values.dtype.kind in "fiu":
            return values.to_numpy(float)
        if not isinstance(values.dtype, pd.StringDtype):
            return mixed_cells(values.fillna(self.gap).tolist(), self.layout.decimal)
        cells = pa.chunked_array(pa.array(values.array)).combine_chunks().fill_null(self.gap)
        for position in np.flatnonzero(pc.match_substring(cells, self.dialect.line_end or "\n")):
            if runs_on(cells[position].as_py(), self.dialect.delimiter, self.width):
                raise open_quote(first_row + int(position))
        return cells

    def _check_lengths(self, frame: pd.DataFrame, first_row: int) -> None:
        width = self.width
        extra = frame.iloc[:, width:].notna().to_numpy()
        if len(long := np.flatnonzero(extra.any(axis=1))):
            raise self._long_row(first_row + long[0], width + 1 + extra[long[0]].nonzero()[0][-1])
        if self.is_spaced and width > 2 and not any(row[-1:] == [""] for row in self.sample):
            short = np.flatnonzero(frame[1].ne("") & frame[width - 1].eq(""))
            if len(short):
                raise PysideError(
                    f"row {first_row + short[0]} has fewer cells than the header's {width}, "
                    "and spaces do not show which are blank.",
                    "Write NA for a missing value, or save the table as CSV.",
                )

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        try:
            yield
        except pd.errors.ParserError as error:
            if found := re.search(r"in line (\d+), saw (\d+)", str(error)):
                raise self._long_row(int(found[1]), int(found[2])) from None
            if found := re.search(r"inside string starting at row (\d+)", str(error)):
                raise open_quote(int(found[1]) + 1) from None
            raise

    def _long_row(self, row: int, count: int) -> PysideError:
        delimiter = quoted(self.dialect.delimiter)
        return PysideError(
            f"row {row} has {count} cells under a header of {self.width}.",
            f"Put quotes round any cell that holds {delimiter}, or name the column.",
        )
