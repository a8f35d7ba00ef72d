"""Reading users' text, and writing files without ever leaving half of one."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pyside.errors import PysideError

PathLike = str | os.PathLike[str]

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252", "gb18030", "cp949")


def detect_encoding(content: bytes) -> str:
    """Name the encoding of `content`, among those that people save tables and scripts in."""
    import chardet

    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
    return found["encoding"] or "utf-8"


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """Read a text file as it was saved, with line ends as ``\\n``."""
    path = Path(path)
    try:
        return path.read_text(encoding or detect_encoding(path.read_bytes()))
    except OSError as error:
        raise PysideError(f"{path}: {error.strerror}.", "Check the path.") from None
    except (UnicodeError, LookupError) as error:
        raise PysideError(f"{path} cannot be read as text: {error}.", "Save it as UTF-8.") from None


@contextmanager
def atomic_path(path: PathLike, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` once the block has finished without error.

    `path` is refused if it is one of `inputs`. A file keeps its permissions, and a link its target.
    """
    path = Path(path)
    if path.exists() and any(Path(source).exists() and path.samefile(source) for source in inputs):
        raise PysideError(
            f"{path} is an input, and the output would replace it.", "Write somewhere else."
        )
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/null, is written to and never replaced.
            yield path
        else:
            yield from _replacing(path.resolve(), path.suffix)
    except OSError as error:
        raise PysideError(
            f"{path} could not be written: {error.strerror or error}.",
            "Free some space, or write somewhere else.",
        ) from None


def _replacing(path: Path, suffix: str) -> Iterator[Path]:
    # The suffix stays last because libraries choose the format by it.
    scratch = path.with_name(f".{uuid.uuid4().hex}{suffix}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: PathLike, text: str, inputs: Iterable[PathLike] = ()) -> None:
    """Write `text` as UTF-8, all of it or none."""
    with atomic_path(path, inputs) as scratch:
        scratch.write_text(text, encoding="utf-8")
