"""Open a file of any format, and go over its rows of data as often as needed."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path

from pyside.errors import PysideError, located
from pyside.files import PathLike
from pyside.memory import require_memory
from pyside.tables.columns.choosing import resolve
from pyside.tables.messages import quoted
from pyside.tables.options import Options
from pyside.tables.rows.body import Body
from pyside.tables.sheet import Block, Cells, Sheet
from pyside.tables.vocabulary import IDENTIFIER, folded, is_called_group
from pyside.wording import Note

# Above this, as doubles, a table is streamed unless the caller says otherwise.
STREAM_BYTES = 256 << 20

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_stamp = attrgetter("st_size", "st_mtime_ns")


class Source:
    """A file's rows of data: held in memory or, if they are streamed, read anew on each pass."""

    def __init__(self, path: PathLike, options: Options) -> None:
        self.path = Path(path).expanduser()
        self.options = options
        with self._faults():
            self._stamp = _stamp(self.path.stat())
            self._sheet = _open(self.path, options)
            self.layout = self._sheet.layout
            self.choices = resolve(options, self.layout)
        self.keys = [folded(name) for name in self.layout.header]
        self.row_notes: list[Note] = []
        self._passes = 0
        size = self._sheet.size
        self.is_streamed = size > STREAM_BYTES if options.stream is None else options.stream
        self._held: list[Block] = []
        if not self.is_streamed:
            with located(self.path):
                # The file's columns, the blocks, and then the finished table.
                check_memory(3 * size, "the table")
            self._held = list(self._read())

    def __iter__(self) -> Iterator[Block]:
        return self._read_with_progress() if self.is_streamed else iter(self._held)

    def _read(self) -> Iterator[Block]:
        labels = {
            column
            for column, key in enumerate(self.keys)
            if not key or IDENTIFIER.fullmatch(key) or is_called_group(key)
        }
        with self._faults():
            self._check_unchanged()
            parts = self._sheet.read(labels | self.choices.assigned, self.is_streamed)
            blocks = self._sheet.blocks(_read_ahead(iter(parts)) if self.is_streamed else parts)
            body = Body(blocks, self.options.totals)
            yield from body
            self._check_unchanged()
        self.row_notes = body.notes()

    def _read_with_progress(self) -> Iterator[Block]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        self._passes += 1
        title, total = f"{escape(self.path.name)}, pass {self._passes}", self._sheet.row_count
        with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
            task = progress.add_task(title, total=total)
            for block in self._read():
                progress.advance(task, len(block))
                yield block
            progress.update(task, completed=total)

    def _check_unchanged(self) -> None:
        if _stamp(self.path.stat()) != self._stamp:
            raise PysideError("the file changed while it was being read.", "Read it again.")

    @contextmanager
    def _faults(self) -> Iterator[None]:
        with located(self.path):
            try:
                yield
            except (PysideError, MemoryError):
                raise
            except Exception as error:
                # The libraries raise anything from OSError to AssertionError on a damaged file.
                if isinstance(error, OSError) and error.errno:
                    raise PysideError(f"{os.strerror(error.errno)}.", "Check the path.") from None
                raise PysideError(
                    f"the file cannot be read as a table ({quoted(str(error), 100)}).",
                    "It may be damaged. Save the table alone as CSV or xlsx, with no password.",
                ) from error


def _read_ahead(parts: Iterator[Sequence[Cells]]) -> Iterator[Sequence[Cells]]:
    """Read each part while the one before it is being used."""
    with ThreadPoolExecutor(1) as worker:
        coming = worker.submit(lambda: next(parts, None))
        while (part := coming.result()) is not None:
            coming = worker.submit(lambda: next(parts, None))
            yield part


def check_memory(size: int, what: str) -> None:
    """Refuse to build `what` if its `size` in bytes is more than is free."""
    require_memory(
        size // 8,
        what,
        "Read it in batches with stream=True, or take fewer rows.",
        "Take fewer rows. Only pca and quant3 can stream a table.",
    )


def _open(path: Path, options: Options) -> Sheet:
    if not path.is_file():
        raise PysideError("this is a folder or a pipe, not a file.", "Name a saved table.")
    with path.open("rb") as file:
        signature = file.read(4)
    # Each reader is imported only for its own files, to keep small jobs quick.
    if signature in _WORKBOOK_SIGNATURES:
        from pyside.tables.formats.workbooks import read_workbook

        return read_workbook(path, options)
    if path.suffix.lower() in (".rds", ".rda", ".rdata"):
        from pyside.tables.formats.typed import read_r

        return read_r(path, options)
    if options.sheet is not None:
        raise PysideError("only workbooks and RData files have sheets.", "Name no sheet.")
    if signature == b"PAR1" and path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        from pyside.tables.formats.typed import read_parquet

        return read_parquet(path)
    from pyside.tables.formats.delimited import read_delimited

    return read_delimited(path, options)
