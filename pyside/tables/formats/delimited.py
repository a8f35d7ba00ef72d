"""CSV, TSV and white-space tables: the first rows show the layout, and pandas reads the rest."""

import ctypes
import io
import platform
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
from pyside.tables.sheet import BLOCK_CELLS, Cells, Sheet, block_rows, mixed_cells

# For the type "str", pandas would make a Python object of each cell on the way.
_TEXT = pd.ArrowDtype(pa.large_string())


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
        self.width, self.delimiter = len(self.layout.header), dialect.delimiter
        self.sample = dialect.head[self.layout.first_row - 1 :]
        self.is_spaced = dialect.delimiter in SPACES
        # NaN can stand for one kind of gap. Any other makes its column text, which is slower.
        self.gap = "NA" if self.is_spaced or any("NA" in row for row in self.sample) else ""

    def read(self, as_text: Collection[int], in_batches: bool) -> Iterator[list[Cells]]:
        row, size = self.layout.first_row, block_rows(self.width)
        as_text = {*as_text, *self._not_plainly_numeric()}
        with decoding(self.dialect.encoding), self._parsing():
            for frame in self._frames(as_text, size if in_batches else None):
                columns = [cells.values for _, cells in frame.items()]
                # In parts, so that a stray word turns only the numbers near it into text.
                for start in range(0, len(frame), size):
                    part = [cells[start : start + size] for cells in columns]
                    self._check_lengths(part, row)
                    yield [self._cells(cells, row) for cells in part[: self.width]]
                    row += len(part[0])

    def _frames(self, as_text: Collection[int], size: int | None) -> Iterator[pd.DataFrame]:
        """Read `size` rows at a time, or all at once."""
        # With room for the blank cells that some programs leave at the end of a row.
        names = range(max([self.width, *map(len, self.sample)]) + 1)
        source, above = self._source(), self.layout.first_row - 1
        rows = size or self.dialect.line_count
        is_wide = self.width > 4 * rows
        # Given types, pandas wraps every column in a Series, at the cost of 100 converted cells.
        is_little_text = is_wide and len(as_text) * rows < 100 * self.width
        keyword, text = ("converters", str) if is_little_text else ("dtype", _TEXT)
        settings: dict[str, Any] = {
            "compression": "gzip" if source is self.path and is_packed(self.path) else None,
            "encoding": self.dialect.encoding,
            "lineterminator": self.dialect.line_end,
            "sep": r"\s+" if self.is_spaced else self.delimiter,
            "escapechar": self.dialect.escape,
            "skipinitialspace": self.dialect.is_padded,
            "skip_blank_lines": False,
            "names": names,
            keyword: dict.fromkeys(as_text, text),
            "decimal": self.layout.decimal,
            "na_values": {c: "NA" if c < self.width else "" for c in names} if self.gap else [""],
            "keep_default_na": False,
            # With this, pandas reads in several threads.
            "low_memory": not (size or is_wide),
        }
        if size:
            # Once told to skip rows, pandas is slower to the end, so a lone header is read instead.
            is_lone = above == 1 and bool(self.sample) and len(self.dialect.head[0]) < len(names)
            with pd.read_csv(source, skiprows=above - is_lone, chunksize=size, **settings) as parts:
                if is_lone:
                    parts.get_chunk(1)
                yield from parts
        else:
            # A word among numbers is reported later, with its cell.
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(source, skiprows=above, **settings)
            if frame.size > BLOCK_CELLS and platform.libc_ver()[0] == "glibc":
                # glibc would keep what pandas' threads have freed: as much again as the table.
                ctypes.CDLL(None).malloc_trim(0)
            yield frame

    def _source(self) -> Path | io.StringIO:
        if self.delimiter != WIDE_SPACE:
            return self.path
        # pandas splits only at ASCII. Such a table was typed, so it is small.
        with open_text(self.path, self.dialect.encoding) as text:
            return io.StringIO(text.read().replace(WIDE_SPACE, " "), newline=self.dialect.line_end)

    def _not_plainly_numeric(self) -> list[int]:
        """A leading zero or sixteen digits mark a code, which a double would change."""
        number = rf"-?(0|[1-9]\d{{0,14}})([{self.layout.decimal}]\d+)?([eE][-+]?\d+)?"
        columns = pa.array(map("\n".join, zip_longest(*self.sample, fillvalue="")), pa.string())
        is_plain = np.asarray(pc.match_substring_regex(columns, rf"^(({number}|NA)? *(\n|$))*$"))
        return np.flatnonzero(~is_plain).tolist()

    def _cells(self, values: Any, first_row: int) -> Cells:
        if values.dtype == object:
            values = pd.Series(values).infer_objects().values
        if values.dtype.kind in "fiu":
            return np.asarray(values, float)
        if isinstance(values, np.ndarray):
            return mixed_cells(pd.Series(values).fillna(self.gap).tolist(), self.layout.decimal)
        cells = pa.chunked_array(pa.array(values)).combine_chunks().fill_null(self.gap)
        for position in np.flatnonzero(pc.match_substring(cells, self.dialect.line_end or "\n")):
            if runs_on(cells[position].as_py(), self.delimiter, self.width):
                raise open_quote(first_row + int(position))
        return cells

    def _check_lengths(self, columns: list[Any], first_row: int) -> None:
        width = self.width
        extra = np.column_stack([pd.notna(cells) for cells in columns[width:]])
        if len(long := np.flatnonzero(extra.any(axis=1))):
            raise self._long_row(first_row + long[0], width + 1 + extra[long[0]].nonzero()[0][-1])
        if self.is_spaced and width > 2 and not any(row[-1:] == [""] for row in self.sample):
            second, last = (pd.Series(columns[c]).isin([""]) for c in (1, width - 1))
            if len(short := np.flatnonzero(last & ~second)):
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
        return PysideError(
            f"row {row} has {count} cells under a header of {self.width}.",
            f"Put quotes round any cell that holds {quoted(self.delimiter)}, or name the column.",
        )
