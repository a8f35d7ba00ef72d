"""Find the files that a script names, also by another machine's path or after ``setwd``."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from pyside.errors import PysideError


def _parts_of(written: str) -> tuple[str, ...]:
    """Split a path from any system, or a web address."""
    if "://" in written:
        written = unquote(written.partition("?")[0])
    return PureWindowsPath(written).parts


def _folded(*parts: str) -> str:
    """Windows ignores case, and macOS stores accents and voicing marks apart."""
    return unicodedata.normalize("NFC", "/".join(parts)).casefold()


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


class FileFinder:
    """Follows a script's working folder, and remembers the files that it reads and writes."""

    def __init__(self, script: Path, data: Sequence[Path]) -> None:
        self.home = self.folder = script.absolute().parent
        self._data = data
        self.read: dict[str, Path] = {}
        """For each path that the port reads, where the file is."""
        self.written: dict[str, str] = {}
        """For each path that the script writes, the one that the port writes."""

    @cached_property
    def _data_files(self) -> dict[str, list[Path]]:
        """All that lies under ``--data``, by folded name."""
        files = defaultdict(list)
        for path in sorted({path for top in self._data for path in top.absolute().rglob("*")}):
            files[_folded(path.name)].append(path)
        return files

    def change_folder(self, written: str | None) -> None:
        """Follow ``setwd`` if the folder is on this machine; else look beside the script."""
        try:
            wanted = self.folder / Path(written or ".").expanduser()
            self.folder = wanted if wanted.is_dir() else self.home
        except (OSError, ValueError, RuntimeError):
            self.folder = self.home

    def find(self, written: str) -> Path | None:
        """Return the file that `written` means. ``--data`` comes first: the user asked for it."""
        parts = _parts_of(written)
        if not parts:
            return None
        path = Path(written.replace("~", str(Path.home()), 1) if written[0] == "~" else written)
        nearby = (self.folder / path, self.home / path, Path.cwd() / path, self.home / parts[-1])
        near = next(filter(_exists, nearby), None)
        if near and any(near.resolve().is_relative_to(top.resolve()) for top in self._data):
            return near
        return self._in_data(parts) or near

    def _in_data(self, parts: tuple[str, ...]) -> Path | None:
        """Choose the file whose path ends most like `parts`, and then the least deep."""
        found = self._data_files.get(_folded(parts[-1]), [])
        for count in range(2, len(parts) + 1):
            closer = [p for p in found if _folded(*p.parts[-count:]) == _folded(*parts[-count:])]
            found = closer or found
        least = min((len(path.parts) for path in found), default=0)
        found = [path for path in found if len(path.parts) == least]
        if len(found) > 1:
            raise PysideError(
                f"{parts[-1]} could be {found[0]} or {found[1]}.", "Give --data the right folder."
            )
        return next(filter(_exists, found), None)

    def path_for(self, written: str, found: Path) -> str:
        """Return the path by which the port reads `found`: the author's, if that leads there."""
        home, real = self.home.resolve(), found.resolve()
        # What lies in the project gets a relative path, which holds on other machines too.
        nearby = [home, *(top.resolve() for top in self._data if not top.is_absolute())]
        nearby += [Path.cwd()] * home.is_relative_to(Path.cwd())
        if found in (self.home / written, Path.cwd() / written) and not Path(written).is_absolute():
            path = written
        elif any(map(real.is_relative_to, nearby)):
            path = Path(os.path.relpath(real, home)).as_posix()
        else:
            path = found.as_posix()
        self.read[path] = found
        return path

    def path_to_write(self, written: str) -> str:
        """Return the path at which the port writes `written`, which is inside its own folder."""
        parts = _parts_of(written)
        folder, home = self.folder.resolve(), self.home.resolve()
        if PureWindowsPath(written).anchor or written.startswith("~") or ".." in parts:
            path = parts[-1]
        elif folder != home and folder.is_relative_to(home):
            path = (folder.relative_to(home) / written).as_posix()
        else:
            path = written
        self.written[written] = path
        return path
