"""Paths, files and folders."""

import os
import re
import tempfile
import uuid
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from pyside.errors import PysideError, warn
from pyside.rtypes import unpack
from pyside.runtime.base.building import characters, vector
from pyside.runtime.base.collation import collation_key
from pyside.runtime.io.connections import path_of
from pyside.runtime.registry import implements
from pyside.runtime.text.dialects import compiled
from pyside.runtime.text.joining import paste
from pyside.runtime.text.vectors import each_string, texts_of
from pyside.runtime.text.visibility import invisible


def _each(change: Callable[[str], str], paths: Any) -> Any:
    return characters(each_string(change, paths))


def _tested(test: Callable[[Path], bool], *paths: Any) -> Any:
    found = [bool(name) and test(path_of(name)) for each in paths for name in texts_of(each)]
    return vector(np.array(found, dtype=bool))


@implements("file.path", kind="vector")
def file_path(*args: Any, fsep: str = "/") -> Any:
    """Join the parts of paths."""
    return paste(*args, sep=fsep, recycle0=True)


@implements("basename", kind="vector")
def basename(path: Any) -> Any:
    """Return the last part of each path."""
    return _each(lambda name: name.rstrip("/").rpartition("/")[2], path)


@implements("dirname", kind="vector")
def dirname(path: Any) -> Any:
    """Return each path without its last part."""

    def folder(name: str) -> str:
        return re.sub("/*[^/]*/*$", "", name) or ("/" if name.startswith("/") else ".")

    return _each(lambda name: name and folder(name), path)


@implements("normalizePath", kind="vector")
def normalize_path(path: Any) -> Any:
    """Make the paths that exist absolute."""
    return _each(lambda name: str(p.resolve()) if (p := path_of(name)).exists() else name, path)


@implements("file.exists", kind="vector")
def file_exists(*args: Any) -> Any:
    """Tell which paths exist."""
    return _tested(Path.exists, *args)


@implements("dir.exists", kind="vector")
def dir_exists(paths: Any) -> Any:
    """Tell which paths are folders."""
    return _tested(Path.is_dir, paths)


@implements("dir.create", kind="scalar", visible=False)
def dir_create(path: Any, show_warnings: bool = True, recursive: bool = False) -> bool:
    """Make a folder, and tell whether that succeeded."""
    try:
        path_of(path).mkdir(parents=recursive)
    except OSError as error:
        if show_warnings:
            warn(f"{path} was not created: {error.strerror}.")
        return invisible(False)
    return invisible(True)


@implements("list.files", "dir", kind="vector")
def list_files(
    path: Any = ".",
    pattern: str | None = None,
    all_files: bool = False,
    full_names: bool = False,
    recursive: bool = False,
    ignore_case: bool = False,
) -> Any:
    """List the files in folders, in alphabetical order."""
    matches = compiled(pattern or "", ignore_case).search
    names = []
    for folder in texts_of(path):
        root = path_of(folder)
        lists_dots = all_files and not recursive and root.is_dir()
        found = [name for name in (".", "..") if lists_dots and matches(name)]
        for entry in root.glob("**/*" if recursive else "*"):
            name = entry.relative_to(root).as_posix()
            hidden = "/." in f"/{name}" and not all_files
            if matches(entry.name) and not hidden and not (recursive and entry.is_dir()):
                found.append(name)
        names += [f"{folder}/{name}" if full_names else name for name in found]
    return characters(sorted(names, key=collation_key))


@implements("getwd", kind="scalar")
def getwd() -> str:
    """Return the working folder."""
    return Path.cwd().as_posix()


@implements("setwd", kind="scalar", visible=False)
def setwd(dir: Any) -> str:
    """Change the working folder, and return the one before."""
    before = getwd()
    try:
        os.chdir(path_of(dir))
    except OSError as error:
        raise PysideError(f"{dir} cannot be the working folder: {error.strerror}.") from None
    return invisible(before)


@cache
def _session_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory()


@implements("tempdir", kind="scalar")
def tempdir() -> str:
    """Return a folder that is removed when the script ends."""
    return _session_folder().name


@implements("tempfile", kind="vector")
def temp_file(pattern: Any = "file", tmpdir: Any = None, fileext: Any = "") -> Any:
    """Return paths that no file has, as many as the longest argument has elements."""
    folder = tempdir() if tmpdir is None else tmpdir
    sizes = [len(unpack(part)) for part in (pattern, folder, fileext)]
    if not min(sizes):
        raise PysideError("tempfile() needs a pattern, a folder and an extension, which may be ''.")
    unique = characters(uuid.uuid4().hex for _ in range(max(sizes)))
    return paste(folder, "/", pattern, unique, fileext, sep="")
