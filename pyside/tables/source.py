"""Open a file of any format, and go over its rows as often as needed."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pyside.errors import PysideError, located
from pyside.files import PathLike
from pyside.memory import require_memory
from pyside.tables.body import Body
from pyside.tables.choosing import resolve
from pyside.tables.options import Options
from pyside.tables.sheet import Block, Sheet
from pyside.tables.vocabulary import IDENTIFIER, folded
from pyside.tables.wording import Note, quoted

# Above this, as doubles, a table is streamed unless the caller says otherwise.
STREAM_BYTES = 256 << 20


class Source:
    """A file's rows of data. The first pass keeps them, unless they turn out to be too many."""

    def __init__(self, path: PathLike, options: Options) -> None:
        self.path = Path(path).expanduser()
        self.options = options
        self.is_streamed = bool(options.stream)
        with self._faults():
            self._stamp = self._current_stamp()
            self.sheet = _open(self.path, options)
            self.choices = resolve(options, self.sheet)
        self.keys = [folded(name) for name in self.sheet.header]
        self.row_notes: list[Note] = []
        self._kept: list[Block] | None = None
        self._passes = 0

    def __iter__(self) -> Iterator[Block]:
        return self._read() if self._kept is None else iter(self._kept)

    def release(self) -> None:
        """Let go of the rows that were kept. Another pass would read the file again."""
        self._kept = None

    def _read(self) -> Iterator[Block]:
        self._passes += 1
        labels = {c for c, key in enumerate(self.keys) if not key or IDENTIFIER.fullmatch(key)}
        body = Body(
            _read_ahead(self.sheet.blocks(labels | self.choices.assigned)), self.options.totals
        )
        kept, size, advance = [], 0, None
        with self._faults(), ExitStack() as stack:
            self._check_unchanged()
            for block in body:
                if not self.is_streamed:
                    kept.append(block)
                    size += block.numbers.nbytes + sum(x.nbytes for x in block.text.values())
                    self._weigh(size, block.done)
                if self.is_streamed:
                    kept.clear()
                    advance = advance or stack.enter_context(self._progress_bar())
                    advance(block.done)
                yield block
            self._check_unchanged()
        self.row_notes = body.notes()
        self._kept = None if self.is_streamed else kept

    def _weigh(self, size: int, done: float) -> None:
        if size <= STREAM_BYTES:
            return
        if self.options.stream is None:
            self.is_streamed = done < 1
        else:
            # The rows still to come, and then the finished table beside them all.
            check_memory(int(2 * size / done) - size, "the table")

    @contextmanager
    def _progress_bar(self) -> Iterator[Callable[[float], None]]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
            task = progress.add_task(f"{escape(self.path.name)}, pass {self._passes}", total=1)
            yield lambda done: progress.update(task, completed=done)

    def _current_stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    def _check_unchanged(self) -> None:
        if self._current_stamp() != self._stamp:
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
                if "Cell limit" in str(error):
                    raise PysideError(
                        "the sheet spans more than 100 million cells, which is the limit.",
                        "Delete stray cells far from the table, or save it as CSV.",
                    ) from None
                raise PysideError(
                    f"the file is damaged or is not a table ({quoted(str(error), 100)}).",
                    "Save it again as CSV, xlsx, ods, Parquet or rds, with no password.",
                ) from error


def _read_ahead(blocks: Iterator[Block]) -> Iterator[Block]:
    """Parse each block while the one before it is being used."""
    with ThreadPoolExecutor(1) as worker:
        coming = worker.submit(lambda: next(blocks, None))
        while (block := coming.result()) is not None:
            coming = worker.submit(lambda: next(blocks, None))
            yield block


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
    if signature in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        from pyside.tables.workbooks import read_workbook

        return read_workbook(path, options)
    if path.suffix.lower() in (".rds", ".rda", ".rdata"):
        from pyside.tables.typed import read_r

        return read_r(path, options)
    if options.sheet is not None:
        raise PysideError("only workbooks and RData files have sheets.", "Name no sheet.")
    if signature == b"PAR1" and path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        from pyside.tables.typed import read_parquet

        return read_parquet(path, options)
    from pyside.tables.delimited import read_delimited

    return read_delimited(path, options)
