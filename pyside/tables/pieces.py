"""A text file of any size, as UTF-8 in pieces that end at the end of a line."""

import codecs
from collections.abc import Generator, Iterator
from pathlib import Path

import pyarrow as pa

from pyside.errors import PysideError
from pyside.files import detect_encoding
from pyside.tables.options import refusal

FIRST_BYTES = 1 << 16
FIRST_LINES = 12
PIECE_BYTES = 1 << 22
MAX_LINE_BYTES = 1 << 24


def read_pieces(path: Path, encoding: str | None) -> Generator[tuple[bytes, float]]:
    """Yield each piece, with ``\\n`` for line ends, and the share of the file read so far.

    The first piece is short, for a look at the layout. The last, whose share is exactly 1, is long
    enough to hold all of the table's foot.
    """
    pending, is_first = b"", True
    chunks = _in_utf8(path, encoding)
    for chunk, done in chunks:
        end = chunk.rfind(b"\n") + 1
        if done == 1:
            pending += chunk
        elif not end or (is_first and pending.count(b"\n") + chunk.count(b"\n") < FIRST_LINES):
            pending += chunk
            if len(pending) - pending.rfind(b"\n") > MAX_LINE_BYTES:
                raise PysideError(
                    f"a line is longer than {MAX_LINE_BYTES >> 20} MB, which is the limit.",
                    "Check that the file is a table, with one row on each line.",
                )
        else:
            yield b"".join((pending, memoryview(chunk)[:end])), done
            pending, is_first = chunk[end:], False
    yield pending if pending.endswith(b"\n") else pending + b"\n", 1.0


def _in_utf8(path: Path, encoding: str | None) -> Iterator[tuple[bytes, float]]:
    decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
    carried, is_first = b"", True
    for chunk, done in _chunks(path):
        if decoder is None and not chunk.isascii():
            # ASCII says nothing about the encoding, so it waits for the lines that do.
            encoding = detect_encoding(b"\n".join(x for x in chunk.split(b"\n") if not x.isascii()))
            decoder = codecs.getincrementaldecoder(encoding)()
        if decoder is not None:
            try:
                chunk = decoder.decode(chunk, final=done == 1).encode()
            except UnicodeError:
                raise refusal(
                    f"the text is not all in one encoding, or is not in {encoding}.",
                    "Save it as UTF-8, or name its encoding, as in {}.",
                    ("encoding", "cp932"),
                ) from None
        if b"\0" in chunk:
            raise refusal(
                "the file holds NUL characters, so it is not a text table.",
                "Save it as CSV, xlsx, ods, Parquet or rds. For UTF-16 with no BOM, pass {}.",
                ("encoding", "utf-16-le"),
            )
        if is_first:
            chunk, is_first = chunk.removeprefix(codecs.BOM_UTF8), False
        if carried or b"\r" in chunk:
            # The \n of a \r\n may be in the next chunk.
            chunk = carried + chunk
            carried = b"\r" if chunk.endswith(b"\r") else b""
            chunk = chunk.removesuffix(b"\r").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk, done


def _chunks(path: Path) -> Iterator[tuple[bytes, float]]:
    size = path.stat().st_size
    with pa.OSFile(str(path)) as file:
        stream = pa.CompressedInputStream(file, "gzip") if path.suffix.lower() == ".gz" else file
        chunk, amount = stream.read(FIRST_BYTES), FIRST_BYTES
        while len(following := stream.read(amount)) == amount:
            yield chunk, file.tell() / (max(size, file.tell()) + 1)
            chunk, amount = following, min(amount * 4, PIECE_BYTES)
        if len(following) >= FIRST_BYTES:
            yield chunk, size / (size + 1)
            chunk = b""
        yield chunk + following, 1.0
