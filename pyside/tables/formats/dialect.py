"""How a text file is written, as its first lines show."""

import csv
import gzip
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TextIO

from pyside.errors import PysideError
from pyside.files import detect_encoding
from pyside.tables.messages import refusal
from pyside.tables.rows.layout import HEAD_ROWS, first_rows

# A space stands for any run of spaces and tabs. A full-width one takes in those too, and is tried
# last because it may only part a family name from a given name.
WIDE_SPACE = "\u3000"
SPACES = (" ", WIDE_SPACE)
DELIMITERS = ("\t", ";", ",", "|", *SPACES)
MAX_LINE_LENGTH = 1 << 24
SAMPLE_BYTES = 1 << 20


@dataclass(frozen=True)
class Dialect:
    """What a reader must be told about a file, with the cells of its first rows.

    Attributes
    ----------
    line_end
        None unless it is a lone carriage return, which pandas can misread.
    is_padded
        Whether cells start with spaces. Allowing for them slows a reader by a fifth.
    line_count, byte_count
        Estimates, for the text once it is unpacked.
    """

    encoding: str
    line_end: str | None
    delimiter: str
    is_padded: bool
    escape: str | None
    head: list[list[str]]
    line_count: int
    byte_count: int


def find_dialect(path: Path, encoding: str | None) -> Dialect:
    encoding = encoding or detect_encoding(_lines_beyond_ascii(path))
    with decoding(encoding), open_text(path, encoding) as text:
        lines = first_rows(map(_checked, iter(partial(text.readline, MAX_LINE_LENGTH), "")))
        line_end = "\r" if text.newlines == "\r" else None
    # Excel's own way to name the delimiter.
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', "".join(lines[:1])):
        lines[0] = "\n"
    delimiter = declared[1] if declared else find_delimiter(lines)
    # R's write.table puts a backslash before a quote inside quotes.
    escape = "\\" if delimiter == " " and any('\\"' in line for line in lines) else None
    head: list[list[str]] = []
    try:
        for cells in split_lines(lines, delimiter, escape):
            width = max(len(cells), len(head[-1]) if head else 0)
            if any(runs_on(cell, delimiter, width) for cell in cells if "\n" in cell):
                raise open_quote(len(head) + 1)
            head.append(cells)
    except csv.Error:
        limit = f"a cell of more than {csv.field_size_limit():,} characters, or "
        raise open_quote(len(head) + 1, limit) from None
    is_padded = any(line.startswith(" ") or f"{delimiter} " in line for line in lines)
    return Dialect(encoding, line_end, delimiter, is_padded, escape, head, *_sizes(path))


def find_delimiter(lines: Sequence[str]) -> str:
    """Choose the delimiter that splits the most `lines` into the same number of cells."""
    lines = [line for line in lines[:HEAD_ROWS] if line.strip()]

    @cache
    def merit(delimiter: str) -> float:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            if any(delimiter in line or (delimiter == " " and "\t" in line) for line in lines):
                widths.update(map(len, split_lines(lines, delimiter)))
        regular = max((count for width, count in widths.items() if width > 1), default=0)
        split = widths.total() - widths[1]
        # Titles are full of spaces, and decimal commas are as regular as the true delimiter.
        handicap = {" ": 0.84, WIDE_SPACE: 0.84, ",": 0.95}.get(delimiter, 1.0)
        return (regular + split) / max(widths.total(), 1) * handicap

    best = max(DELIMITERS, key=merit)
    if best == "," and _has_spaced_decimal_commas(lines):
        return " "
    return best if merit(best) > 0.8 else ","


def _has_spaced_decimal_commas(lines: list[str]) -> bool:
    return "," not in lines[0] and any(re.search(r"\d,\d+ +-?\d+,\d", line) for line in lines)


def split_lines(
    lines: Sequence[str], delimiter: str, escape: str | None = None
) -> Iterator[list[str]]:
    """Give the cells of each row."""
    if delimiter in SPACES:
        lines = [re.sub(f"[\t{delimiter}]", " ", line).strip(" \n") + "\n" for line in lines]
        delimiter = " "
    return csv.reader(lines, delimiter=delimiter, escapechar=escape, skipinitialspace=True)


def runs_on(cell: str, delimiter: str, width: int) -> bool:
    """Tell whether a `cell` of several lines is really rows, taken in by a quote left open.

    It then ends at the next quoted cell, or has a row's worth of delimiters for each line break.
    """
    if re.fullmatch(r'[^"\r\n]*[\r\n][^"]*"', cell):
        return True
    mark = " " if delimiter in SPACES else delimiter
    is_prose = re.search(rf"{re.escape(mark.strip(' '))} [^\W\d]", cell)
    breaks = len(re.findall(r"[\r\n]+", cell))
    return not is_prose and cell.count(mark) >= breaks * (width - 1) > 0


def open_quote(row: int, alternative: str = "") -> PysideError:
    return PysideError(
        f"row {row} has {alternative}a quote that is not closed at the end of its cell.",
        'Close it, and write a quote inside a quoted cell twice ("").',
    )


@contextmanager
def decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise refusal(
            f"the text is not all in one encoding, or is not in {encoding}.",
            "Save it as UTF-8, or name its encoding, as in {}.",
            ("encoding", "cp932"),
        ) from None


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def open_text(path: Path, encoding: str) -> TextIO:
    return (gzip.open if is_packed(path) else open)(path, "rt", encoding=encoding)


def _stretches(path: Path) -> Iterator[tuple[bytes, float]]:
    """Yield some whole lines at a time, and the share of the file that has been read."""
    with path.open("rb") as file:
        stream = gzip.GzipFile(fileobj=file) if is_packed(path) else file
        while stretch := stream.read(SAMPLE_BYTES) + stream.readline(MAX_LINE_LENGTH):
            yield stretch, file.tell() / path.stat().st_size


def _lines_beyond_ascii(path: Path) -> bytes:
    """Return the first lines that say something about the encoding, however late they come."""
    stretch = next((stretch for stretch, _ in _stretches(path) if not stretch.isascii()), b"")
    return b"\n".join(line for line in stretch.splitlines() if not line.isascii())


def _sizes(path: Path) -> tuple[int, int]:
    start, share = next(_stretches(path), (b"", 1))
    return int(len(start.splitlines()) / share), int(len(start) / share)


def _checked(line: str) -> str:
    if "\0" in line:
        raise refusal(
            "the file holds NUL characters, so it is not a text table.",
            "Save it as CSV, xlsx, ods, Parquet or rds. For UTF-16 with no BOM, pass {}.",
            ("encoding", "utf-16-le"),
        )
    if len(line) == MAX_LINE_LENGTH:
        raise PysideError(
            f"a line is longer than {MAX_LINE_LENGTH >> 20} MB, which is the limit.",
            "Check that the file is a table, with one row on each line.",
        )
    return line.removeprefix("\ufeff")
