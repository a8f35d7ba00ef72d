"""Find the files that R reads for an answer, so that its recording goes stale with them."""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path

from pyside import bridge

_QUOTED = re.compile(r"""["']([^"'\n]{1,200})["']""")
_R_FILE = "parity/files.R"


def watch_files(
    session: bridge.Session, code: str, folder: Path, project: Path
) -> Callable[[], dict[str, str]]:
    """Have R note the files that it opens, and return a function that gives their digests.

    A file counts if it lies in `project` or `code` names it. It goes by its path from `folder`.
    """
    folder, project = folder.resolve(), project.resolve()
    named = [os.path.normpath(folder / name) for name in _QUOTED.findall(code)]
    session.call(_R_FILE, "watch_files", named)

    def digests() -> dict[str, str]:
        # The machine's own files, such as its time zone, differ wherever the answer is replayed.
        return {
            os.path.relpath(path, folder): file_digest(path)
            for path in map(Path, sorted(session.call(_R_FILE, "files_read")))
            if (path.is_relative_to(project) or str(path) in named)
            and not path.is_relative_to(bridge.reference_path("parity").resolve())
        }

    return digests


def file_digest(path: Path) -> str:
    """Return a digest that survives version control's change of line ends; "" for no file."""
    if not path.is_file():
        return ""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
