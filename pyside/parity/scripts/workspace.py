"""A scratch copy of the files around a script, so that what it writes replaces none of them.

This guards against accidents. It is no sandbox: a script can still compute any path it likes.
"""

import os
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import TypeAlias

Finder: TypeAlias = Callable[[str], Path | None]
"""Given a path as a script spells it, returns the file that it means, if there is one."""

UNNAMED_BYTES = 128 * 2**20
UNNAMED_FILES = 1000
"""How much is copied of what the script does not name. Files that it names are always copied."""

_LITERAL = re.compile(r"""(?<=(["']))(?:[^"'\n\\]|\\[^"'\n]){1,1000}(?=\1)""")
_FILE_NAME = re.compile(r".*\.\w{1,10}")
_SYSTEM = ("dev", "proc", "sys", "usr", "bin", "etc", "lib")


class Workspace:
    """The script's surroundings, at their own absolute paths below a scratch `root`.

    Parameters
    ----------
    home
        The script's folder.
    source
        Its text, in which paths are looked for.
    scratch
        Where to make the root.
    files
        More files to supply: the path by which the script reads each, and where it really is.
    find
        Asked about each file name in `source`. The script is pointed at what it finds.
    """

    def __init__(
        self,
        home: Path,
        source: str,
        scratch: Path,
        files: Mapping[str, Path],
        find: Finder | None = None,
    ) -> None:
        self.root = Path(tempfile.mkdtemp(dir=scratch))
        self.left_out = 0
        self._scratch = scratch
        self._originals: dict[Path, Path] = {}
        self._folders: set[Path] = set()
        self._redirected: dict[str, str] = {}
        home = home.resolve()
        self.folder = self._add_folder(home)
        literals = {match.group() for match in _LITERAL.finditer(source)}
        self._add_unnamed(self._add_named(home, literals))
        if find is not None:
            self._add_found(home, sorted(filter(_FILE_NAME.fullmatch, literals)), find)
        for path, original in files.items():
            self._add_file(_tidy(home / path), original)

    def close(self) -> None:
        """Remove the copy."""
        shutil.rmtree(self.root, ignore_errors=True)

    def mirror(self, path: Path) -> Path:
        """Return the place in the copy that stands for an absolute path."""
        return self.root / path.relative_to(path.anchor)

    def redirect(self, code: str) -> str:
        """Point the absolute paths that `code` spells out into the copy."""
        return _LITERAL.sub(lambda m: self._redirected.get(m.group(), m.group()), code)

    def conceal(self, text: str) -> str:
        """Turn paths into the copy back into the paths that they stand for."""
        return text.replace(str(self.root), "")

    def reset(self) -> None:
        """Make the copy as the originals are, ready for a run."""
        for path in self._written():
            path.unlink()
        for path in sorted(set(self.root.rglob("*/")) - self._folders, reverse=True):
            with suppress(OSError):
                path.rmdir()
        for folder in self._folders:
            folder.mkdir(parents=True, exist_ok=True)
        for copy, original in self._originals.items():
            if not copy.exists():
                with suppress(PermissionError, FileNotFoundError):
                    shutil.copyfile(original, copy)
                    os.utime(copy, ns=(0, 0))

    def written_files(self) -> dict[str, bytes]:
        """Return what was written since `reset`, by the path from the script's folder."""
        return {os.path.relpath(path, self.folder): path.read_bytes() for path in self._written()}

    def _written(self) -> list[Path]:
        # A copy is dated 1970, and keeps that date if it is only renamed.
        files = filter(Path.is_file, self.root.rglob("*"))
        return [path for path in files if path not in self._originals or path.stat().st_mtime]

    def _add_folder(self, folder: Path) -> Path:
        self._folders.update(map(self.mirror, (folder, *folder.parents)))
        return self.mirror(folder)

    def _add_file(self, path: Path, original: Path) -> None:
        self._add_folder(path.parent)
        self._originals[self.mirror(path)] = original

    def _add_named(self, home: Path, literals: set[str]) -> list[Path]:
        """Add what the literals name, and return the folders among it, after `home`."""
        folders = [home]
        for literal in sorted(literals):
            path = _tidy(literal)
            if _is_users(path):
                slash = "/" * literal.endswith("/")
                self._redirected[literal] = f"{self.mirror(path)}{slash}"
                self._add_folder(path.parent)
            elif path.is_absolute() or not literal.strip("./"):
                continue
            if os.path.isdir(path := _tidy(home / path)):  # noqa: PTH112
                folders.append(path)
        for folder in folders:
            self._add_folder(folder)
            for literal in literals:
                if _tidy(literal).is_absolute() and literal not in self._redirected:
                    continue
                path = _tidy(folder / _tidy(literal))
                # Unlike Path's own methods, these take any text, however long.
                if os.path.isfile(path):  # noqa: PTH113
                    self._add_file(path, path)
                elif os.path.isdir(path.parent):  # noqa: PTH112
                    self._add_folder(path.parent)
        return folders

    def _add_found(self, home: Path, names: list[str], find: Finder) -> None:
        for name in names:
            if (found := find(name)) is None:
                continue
            if len((relative := PureWindowsPath(name.lstrip("/"))).parts) == 1:
                # A bare name may be joined to a folder, so its text has to stay.
                self._add_file(home / relative.name, found)
            elif (path := _tidy(found.absolute())) != _tidy(home / name):
                self._add_file(path, path)
                self._redirected[name] = _escaped(str(self.mirror(path)))

    def _add_unnamed(self, folders: list[Path]) -> None:
        room = UNNAMED_BYTES
        for count, entry in enumerate(self._entries(folders)):
            path = Path(entry.path)
            if count >= UNNAMED_FILES:
                self.left_out += 1
                return
            if entry.is_dir():
                self._add_folder(path)
            elif entry.is_file() and self.mirror(path) not in self._originals:
                try:
                    size = entry.stat().st_size
                except FileNotFoundError:
                    continue
                if size > room:
                    self.left_out += 1
                    continue
                room -= size
                self._add_file(path, path)

    def _entries(self, folders: list[Path]) -> Iterator[os.DirEntry[str]]:
        """Yield what the folders hold, nearest first, but nothing hidden."""
        waiting = deque(folders)
        while waiting:
            with suppress(OSError), os.scandir(waiting.popleft()) as listing:
                for entry in sorted(listing, key=lambda entry: entry.name):
                    if not entry.name.startswith((".", "__pycache__", self._scratch.name)):
                        yield entry
                        if entry.is_dir():
                            waiting.append(Path(entry.path))


def _tidy(path: str | Path) -> Path:
    return Path(os.path.normpath(os.path.expanduser(path)))  # noqa: PTH111


def _escaped(text: str) -> str:
    """Write text for a string literal, of either language and either kind of quote."""
    return re.sub(r"""["'\\]""", r"\\\g<0>", text)


def _is_users(path: Path) -> bool:
    """Tell a place on this machine from a piece of a path, such as the "/x.csv" in a paste()."""
    if not path.is_absolute() or len(path.parts) < 3 or path.parts[1] in _SYSTEM:
        return False
    return any(os.path.isdir(parent) for parent in path.parents[:-1])  # noqa: PTH112
