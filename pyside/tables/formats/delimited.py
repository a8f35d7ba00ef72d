"""CSV, TSV and white-space tables: the first rows show the layout, and pandas reads the rest."""

import gzip
import re
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.files import detect_encoding
from pyside.tables.formats.dialect import find_delimiter, split_lines
from pyside.tables.messages import quoted, refusal
from pyside.tables.numerals import Kind, find_decimal
from pyside.tables.options import Options
from pyside.tables.rows.layout import find_layout, first_rows
from pyside.tables.sheet import Cells, Layout, Sheet, block_rows, mixed_cells

MAX_LINE_LENGTH = 1 << 24
SAMPLE_BYTES = 1 << 22
# With low_memory, pandas reads in several threads. That pays only where columns are long.
_MOST_COLUMNS_IN_THREADS = 500

# A quote that is left open takes in the next line, up to the quote that starts a cell there.
_RUN_ON = re.compile(r'[^"\r\n]*[\r\n][^"]*"')


def read_delimited(path: Path, options: Options) -> Sheet:
    sample, share = _sample(path)
    # Lines of numbers say nothing about the encoding.
    telling = b"\n".join(line for line in sample if not line.isascii())
    encoding = options.encoding or detect_encoding(telling)
    lines, line_end = _first_lines(path, encoding)
    # Excel's own way to name the delimiter.
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', "".join(lines[:1])):
        lines[0] = "\n"
    delimiter = declared[1] if declared else find_delimiter(lines)
    # R's write.table puts a backslash before a quote inside quotes.
    escape = "\\" if delimiter == " " and any('\\"' in line for line in lines) else None
    head = list(split_lines(lines, delimiter, escape))
    for row, cells in enumerate(head, 1):
        if any(_RUN_ON.fullmatch(cell) for cell in cells if cell.endswith('"')):
            raise _open_quote(row)
    decimal = options.decimal or find_decimal((cell for row in head for cell in row), delimiter)
    layout = find_layout(head, options.header, decimal)
    body = head[layout.first_row - 1 :]
    # NaN can stand for one kind of gap. Any other makes its column text, which is slower to read.
    gap = "NA" if delimiter == " " or any("NA" in row for row in body) else ""
    reader = _Reader(path, encoding, line_end, delimiter, escape, gap, layout, body)
    return Sheet(layout, reader.read, Kind.MISSING if gap else Kind.BLANK, int(len(sample) / share))


def _is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _sample(path: Path) -> tuple[list[bytes], float]:
    """Return the lines at the start of a file, and the share of it that they take up."""
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if _is_packed(path) else file
        start = stream.read(SAMPLE_BYTES) + stream.readline(MAX_LINE_LENGTH)
        return start.splitlines(), (file.tell() + 1) / (path.stat().st_size + 1)


def _first_lines(path: Path, encoding: str) -> tuple[list[str], str | None]:
    """Return them, and their line end if pandas must be told it: it misreads ``\\r,``."""
    opener = gzip.open if _is_packed(path) else open
    with _decoding(encoding), opener(path, "rt", encoding=encoding) as text:
        lines: list[str] = first_rows(iter(partial(text.readline, MAX_LINE_LENGTH), ""))
        line_end = "\r" if text.newlines == "\r" else None
    if any("\0" in line for line in lines):
        raise refusal(
            "the file holds NUL characters, so it is not a text table.",
            "Save it as CSV, xlsx, ods, Parquet or rds. For UTF-16 with no BOM, pass {}.",
            ("encoding", "utf-16-le"),
        )
    if MAX_LINE_LENGTH in map(len, lines):
        raise PysideError(
            f"a line is longer than {MAX_LINE_LENGTH >> 20} MB, which is the limit.",
            "Check that the file is a table, with one row on each line.",
        )
    return [line.removeprefix("\ufeff") for line in lines], line_end


@contextmanager
def _decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise refusal(
            f"the text is not all in one encoding, or is not in {encoding}.",
            "Save it as UTF-8, or name its encoding, as in {}.",
            ("encoding", "cp932"),
        ) from None


@dataclass(frozen=True)
class _Reader:
    """Reads the rows beneath the header, of which `head` has the first."""

    path: Path
    encoding: str
    line_end: str | None
    delimiter: str
    escape: str | None
    gap: str
    layout: Layout
    head: list[list[str]]

    def read(self, as_text: Collection[int], in_batches: bool) -> Iterator[list[Cells]]:
        width, row = len(self.layout.header), self.layout.first_row
        with _decoding(self.encoding), self._parsing():
            for frame in self._frames(as_text, in_batches):
                self._check_lengths(frame, row)
                yield [self._cells(values, row) for _, values in frame.iloc[:, :width].items()]
                row += len(frame)

    def _frames(self, as_text: Collection[int], in_batches: bool) -> Iterator[pd.DataFrame]:
        width = len(self.layout.header)
        # Some programs leave blank cells at the end of a row.
        names = range(max([width, *map(len, self.head)]) + 1)
        read: Callable[..., Any] = partial(
            pd.read_csv,
            self.path,
            compression="gzip" if _is_packed(self.path) else None,
            encoding=self.encoding,
            lineterminator=self.line_end,
            sep=r"\s+" if self.delimiter == " " else self.delimiter,
            escapechar=self.escape,
            skipinitialspace=True,
            skiprows=self.layout.first_row - 1,
            skip_blank_lines=False,
            names=names,
            dtype=dict.fromkeys({*as_text, *self._not_plainly_numeric()}, "str"),
            decimal=self.layout.decimal,
            na_values={c: self.gap if c < width else "" for c in names} if self.gap else [""],
            keep_default_na=False,
        )
        if in_batches:
            with read(chunksize=block_rows(width), low_memory=False) as frames:
                yield from frames
        else:
            # A word among numbers is reported later, with its cell.
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = read(low_memory=width <= _MOST_COLUMNS_IN_THREADS)
            yield frame

    def _not_plainly_numeric(self) -> Iterator[int]:
        """A leading zero or sixteen digits mark a code, which a double would change."""
        number = rf"-?(0|[1-9]\d{{0,14}})([{self.layout.decimal}]\d+)?([eE][-+]?\d+)?"
        is_plain = re.compile(rf"(({number}|NA)? *\n)*").fullmatch
        columns = enumerate(zip_longest(*self.head, fillvalue=""))
        return (column for column, cells in columns if not is_plain("\n".join(cells) + "\n"))

    def _cells(self, values: pd.Series, first_row: int) -> Cells:
        if values.dtype.kind in "fiu":
            return values.to_numpy(float)
        if values.dtype != "str":
            return mixed_cells(values.fillna(self.gap).tolist(), self.layout.decimal)
        cells = pa.chunked_array(pa.array(values.array)).combine_chunks().fill_null(self.gap)
        for position in np.flatnonzero(pc.ends_with(cells, '"')):
            if _RUN_ON.fullmatch(cells[position].as_py()):
                raise _open_quote(first_row + int(position))
        return cells

    def _check_lengths(self, frame: pd.DataFrame, first_row: int) -> None:
        width = len(self.layout.header)
        extra = frame.iloc[:, width:].notna().to_numpy()
        if len(long := np.flatnonzero(extra.any(axis=1))):
            raise self._long_row(first_row + long[0], width + 1 + extra[long[0]].nonzero()[0][-1])
        if self.delimiter == " " and width > 2 and not any(row[-1:] == [""] for row in self.head):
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
                raise _open_quote(int(found[1]) + 1) from None
            raise

    def _long_row(self, row: int, count: int) -> PysideError:
        return PysideError(
            f"row {row} has {count} cells under a header of {len(self.layout.header)}.",
            f"Put quotes round any cell that holds {quoted(self.delimiter)}, or name the column.",
        )


def _open_quote(row: int) -> PysideError:
    return PysideError(
        f"row {row} has a quote that is not closed at the end of its cell.",
        'Close it, and write a quote inside a quoted cell twice ("").',
    )
