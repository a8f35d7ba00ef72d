"""CSV, TSV and white-space tables.

Arrow parses the regular stretches of a file. The csv module takes the first rows, and any stretch
with ragged rows or line breaks in cells, since only it can say where a fault lies.
"""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import islice, zip_longest
from pathlib import Path

import pyarrow as pa

from pyside.errors import PysideError
from pyside.tables.layout import HEAD_ROWS, Layout, find_layout
from pyside.tables.numerals import find_decimal
from pyside.tables.options import Options
from pyside.tables.pieces import read_pieces
from pyside.tables.sheet import Cells, Sheet
from pyside.tables.wording import quoted

DELIMITERS = ("\t", ";", ",", "|", " ")

# A leading zero or sixteen digits mark a code, which a double would change.
_CODE = re.compile(r"0\d+|\d{16,}")
# Each holds a piece and its columns, and a streamed table has to stay small.
_MOST_THREADS = 8

# A piece, the share of the file read, and the columns if Arrow could parse them.
_Parsed = tuple[bytes, float, list[pa.Array] | None]


class _OpenQuoteError(PysideError):
    """The text ends inside quotes; what follows it may close them."""


def read_delimited(path: Path, options: Options) -> Sheet:
    with closing(read_pieces(path, options.encoding)) as pieces:
        text = next(pieces)[0].decode()
    # Excel's own way to name the delimiter.
    declared = re.match(r'"?sep=(.)"?\s*?\n', text)
    delimiter = declared[1] if declared else find_delimiter(text)
    head: list[list[str]] = []
    with suppress(_OpenQuoteError):
        for row in _split(text, delimiter, 1):
            head.append(row)
    if declared:
        head[:1] = [[]]
    decimal = options.decimal or find_decimal((cell for row in head for cell in row), delimiter)
    layout = find_layout(head[:HEAD_ROWS], options.header, decimal)

    def read(as_text: Collection[int]) -> Iterator[Cells]:
        return _read_cells(path, options.encoding, delimiter, layout, as_text)

    return layout.sheet(read)


def find_delimiter(text: str) -> str:
    """Choose the delimiter that splits the most lines into the same number of cells."""
    lines = [line.strip(" ") for line in islice(io.StringIO(text), HEAD_ROWS) if line.strip()]

    def merit(delimiter: str) -> float:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            trimmed = (line.strip() if delimiter == " " else line for line in lines)
            widths.update(map(len, csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True)))
        regular = max((count for width, count in widths.items() if width > 1), default=0)
        split = widths.total() - widths[1]
        # Titles are full of spaces, and decimal commas are as regular as the true delimiter.
        handicap = {" ": 0.84, ",": 0.95}.get(delimiter, 1.0)
        return (regular + split) / max(widths.total(), 1) * handicap

    best = max(DELIMITERS, key=merit)
    if best == "," and _has_spaced_decimal_commas(lines):
        return " "
    return best if merit(best) > 0.8 else ","


def _has_spaced_decimal_commas(lines: list[str]) -> bool:
    return any(re.search(r"\d,\d+ +-?\d+,\d", line) for line in lines) and "," not in lines[0]


def _split(text: str, delimiter: str, first_row: int) -> Iterator[list[str]]:
    if delimiter == " ":
        # R's write.table puts a backslash before a quote inside quotes.
        text = re.sub(r'\\"(?![ \n])', '""', text)
        text = re.sub(r"(?m)^ +| +$", "", re.sub("[\t\u3000]", " ", text))
    else:
        text = re.sub(rf'" +(?=[{re.escape(delimiter)}\n])', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    row = first_row
    try:
        for cells in reader:
            yield cells
            row += 1
    except csv.Error as error:
        kind = _OpenQuoteError if "end of data" in str(error) else PysideError
        problem = (
            f"row {row} has a cell of more than {csv.field_size_limit():,} characters, or a quote"
            if "limit" in str(error)
            else f"row {row} has a quote"
        )
        raise kind(
            f"{problem} that is not closed at the end of its cell.",
            'Close it, and write a quote inside a quoted cell twice ("").',
        ) from None


def _read_cells(
    path: Path, encoding: str | None, delimiter: str, layout: Layout, as_text: Collection[int]
) -> Iterator[Cells]:
    row, unfinished = 1, b""
    numeric: set[int] | None = None

    def by_arrow(piece: bytes, done: float) -> _Parsed:
        columns = _by_arrow(piece, delimiter, layout, numeric or ())
        return piece, done, columns or _by_arrow(piece, delimiter, layout, ())

    def parsed() -> Iterator[_Parsed]:
        pieces = read_pieces(path, encoding)
        while numeric is None and (first := next(pieces, None)):
            yield *first, None
        yield from _in_threads(by_arrow, pieces)

    for piece, done, columns in parsed():
        if columns is None or unfinished:
            piece, unfinished = unfinished + piece, b""
            try:
                rows = list(_split(piece.decode(), delimiter, row))
            except _OpenQuoteError:
                if done == 1:
                    raise
                unfinished = piece
                continue
            above = min(max(layout.first_row - row, 0), len(rows))
            row += above
            columns = _by_column(rows[above:], row, len(layout.header), delimiter)
        if numeric is None and len(columns[0]):
            numeric = set() if done == 1 else _plainly_numeric(columns, layout) - set(as_text)
        yield Cells(row, columns, done)
        row += len(columns[0])


def _in_threads(
    parse: Callable[[bytes, float], _Parsed], pieces: Iterator[tuple[bytes, float]]
) -> Iterator[_Parsed]:
    """Give each thread whole pieces, which takes a third less work than Arrow's own threads."""
    threads = min(pa.cpu_count(), _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        started = (pool.submit(parse, *piece) for piece in pieces)
        coming = deque(islice(started, threads + 1))
        while coming:
            yield coming.popleft().result()
            coming.extend(islice(started, 1))


def _by_column(
    rows: Sequence[list[str]], first_row: int, width: int, delimiter: str
) -> list[pa.Array]:
    for row, cells in enumerate(rows, first_row):
        extra = next((cell for cell in cells[width:] if cell.strip()), None)
        if extra is not None:
            raise PysideError(
                f"row {row} has {len(cells)} cells under a header of {width}: "
                f"{quoted(extra)} has no column.",
                f"Put quotes round any cell that holds {quoted(delimiter)}, or name the column.",
            )
        if delimiter == " " and 1 < len(cells) < width:
            raise PysideError(
                f"row {row} has {len(cells)} cells under a header of {width}, "
                "and spaces do not show which are blank.",
                "Write NA for a missing value, or save the table as CSV.",
            )
    columns = islice(zip_longest([""] * width, *rows, fillvalue=""), width)
    return [pa.array(cells[1:], pa.string()) for cells in columns]


def _plainly_numeric(columns: Sequence[pa.Array], layout: Layout) -> set[int]:
    plain = re.compile(rf" *-?\d+([{layout.decimal}]\d+)?([eE][-+]?\d+)? *|")
    samples = (cells[:HEAD_ROWS].to_pylist() for cells in columns)
    return {
        column
        for column, cells in enumerate(samples)
        if all(plain.fullmatch(cell) and not _CODE.fullmatch(cell) for cell in cells)
    }


def _by_arrow(
    piece: bytes, delimiter: str, layout: Layout, numeric: Collection[int]
) -> list[pa.Array] | None:
    """Parse `piece`, unless it holds anything that the csv module would read otherwise."""
    from pyarrow import csv as arrow_csv

    has_quotes = b'"' in piece
    if delimiter == " ":
        if piece[:1] == b" " or any(odd in piece for odd in (b"  ", b"\n ", b" \n", b"\t", b"\\")):
            return None
    elif not delimiter.isascii() or (has_quotes and re.search(rb' "(?<![^\n\t;,| ] ")', piece)):
        return None
    types = {
        str(column): pa.float64() if column in numeric else pa.string()
        for column in range(len(layout.header))
    }
    try:
        table = arrow_csv.read_csv(
            pa.py_buffer(piece),
            arrow_csv.ReadOptions(
                use_threads=False,
                column_names=list(types),
                block_size=max(1 << 19, 256 * len(types)),
            ),
            arrow_csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(
                check_utf8=False, column_types=types, null_values=[""], decimal_point=layout.decimal
            ),
        )
    except pa.ArrowInvalid:
        return None
    if has_quotes and (table.num_rows != piece.count(b"\n") or piece.count(b'"') % 2):
        return None
    return [x if x.type == pa.float64() else x.combine_chunks() for x in table.columns]
