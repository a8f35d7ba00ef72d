"""Where text comes from and goes to: paths, addresses, connections and the console."""

import bz2
import gzip
import lzma
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from pyside import files
from pyside.errors import PysideError
from pyside.runtime.base.coercion import strings
from pyside.runtime.io.fields import line_at
from pyside.runtime.registry import implements
from pyside.runtime.text.vectors import texts_of
from pyside.runtime.text.visibility import invisible

_COMPRESSED: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}
# R's names that Python lacks. Files that people call Shift JIS are in Microsoft's superset.
_CODECS = {
    **dict.fromkeys(["", "unknown", "native.enc"]),
    **dict.fromkeys(["sjis", "shift-jis", "shift_jis"], "cp932"),
    "utf-8-bom": "utf-8-sig",
    "ucs-2le": "utf-16-le",
}
_DOWNLOAD_TIMEOUT_SECONDS = 60


@dataclass(eq=False)
class Cursor:
    """A source's name and its text, and how far it is read.

    The text is empty or ends in a newline, which was added if the source `is_unfinished`.
    """

    name: str
    text: str
    position: int = 0
    is_unfinished: bool = False

    @property
    def rest(self) -> str:
        """What is left to read."""
        return self.text[self.position :]

    def after_lines(self, count: float) -> int:
        """Return the offset at which the text goes on after `count` more lines."""
        offset = self.position
        while count >= 1 and offset < len(self.text):
            offset, count = self.text.index("\n", offset) + 1, count - 1
        return offset


@dataclass(eq=False)
class Connection:
    """An R connection. One that is open remembers how far it has been read or written."""

    description: str
    encoding: str = ""
    is_open: bool = False
    cursor: Cursor | None = None


STDOUT, STDERR = Connection("stdout"), Connection("stderr")


def codec(encoding: str) -> str | None:
    """Return Python's name for one of R's encodings, or None for the native one."""
    return _CODECS.get(encoding.lower(), encoding)


def path_of(file: Any) -> Path:
    """Return the path that a file argument names."""
    if isinstance(file, Connection):
        file = file.description
    return Path(file if isinstance(file, os.PathLike) else _one_string(file)).expanduser()


def _one_string(file: Any) -> str:
    if isinstance(file, str) and file:
        return file
    texts = strings(file)
    if len(texts) != 1 or not texts[0]:
        raise PysideError(f"{file!r} does not name one file.", "Pass its path as a string.")
    return str(texts[0])


def name_of(file: Any) -> str:
    """Name a source in a message."""
    return file.description if isinstance(file, Connection) else str(file)


@contextmanager
def local_copy(file: Any) -> Iterator[Path]:
    """Yield the path of a plain file with the content of `file`, downloaded and decompressed."""
    name = name_of(file)
    is_address = name.startswith(("http://", "https://", "ftp://", "file://"))
    path = path_of(file)
    if not is_address and not path.is_file():
        if name.startswith("clipboard"):
            raise PysideError("the clipboard cannot be read.", "Save the table and name the file.")
        raise PysideError(
            f"{path}: there is no such file.",
            f"Check the path. The working folder is {Path.cwd()}.",
        )
    if not is_address and path.suffix not in _COMPRESSED:
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        try:
            with _download(name) if is_address else path.open("rb") as stream:
                content = stream.read()
            if path.suffix in _COMPRESSED:
                content = _COMPRESSED[path.suffix].decompress(content)
            copy.write_bytes(content)
        except (OSError, EOFError, lzma.LZMAError) as error:
            raise PysideError(f"{name} could not be read: {error}.", "Check it.") from None
        yield copy


def _download(address: str) -> IO[bytes]:
    from urllib.request import urlopen

    response: IO[bytes] = urlopen(address, timeout=_DOWNLOAD_TIMEOUT_SECONDS)
    return response


def cursor_in(file: Any, encoding: str = "") -> Cursor:
    """Return where reading of `file` starts: for an open connection, where it last stopped."""
    if isinstance(file, Connection):
        if file.cursor is not None:
            return file.cursor
        encoding = file.encoding or encoding
    with local_copy(file) as path:
        text = files.read_text(path, codec(encoding)).removeprefix("\ufeff")
    if (nul := text.find("\0")) >= 0:
        raise PysideError(
            f"{name_of(file)}: line {line_at(text, nul)} holds a NUL character.",
            "If this is a text file, remove the character or name the file's encoding.",
        )
    is_unfinished = text[-1:] not in ("", "\n")
    cursor = Cursor(name_of(file), text + "\n" * is_unfinished, is_unfinished=is_unfinished)
    if isinstance(file, Connection) and file.is_open:
        file.cursor = cursor
    return cursor


def write_to(file: Any, text: str, append: bool = False, encoding: str = "") -> None:
    """Write to a path or a connection; the empty path is the console."""
    if file is STDERR:
        sys.stderr.write(text)
        return
    if file is STDOUT or (isinstance(file, str) and not file):
        sys.stdout.write(text)
        return
    if isinstance(file, Connection):
        append, encoding = file.is_open, file.encoding or encoding
    path = path_of(file)
    try:
        content = text.encode(codec(encoding) or "utf-8")
        if isinstance(file, Connection) and path.suffix in _COMPRESSED:
            content = _COMPRESSED[path.suffix].compress(content)
        if append:
            with path.open("ab") as stream:
                stream.write(content)
        else:
            with files.atomic_path(path) as scratch:
                scratch.write_bytes(content)
    except (OSError, UnicodeError, LookupError) as error:
        raise PysideError(
            f"{path} could not be written: {error}.", "Check the folder and the encoding."
        ) from None


@implements("file", "gzfile", "bzfile", "xzfile", "url")
def file(description: str, open: str = "", *, encoding: str = "") -> Connection:
    """Make a connection to a file or an address; opening it with ``"w"`` empties the file."""
    if open.startswith("w"):
        write_to(description, "")
    return Connection(description, encoding, is_open=bool(open))


@implements("textConnection")
def text_connection(object: Any) -> Connection:
    """Make a connection that reads the given lines."""
    text = "".join(f"{line}\n" for line in texts_of(object)).replace("\r\n", "\n")
    return Connection("text", is_open=True, cursor=Cursor("text", text))


@implements("close", kind="null", visible=False)
def close(con: Connection) -> None:
    """Close a connection."""
    con.is_open, con.cursor = False, None
    return invisible(None)


@implements("stdout")
def stdout() -> Connection:
    """Return the connection to the console."""
    return STDOUT


@implements("stderr")
def stderr() -> Connection:
    """Return the connection for messages."""
    return STDERR
