"""R's answers, from R itself or from their recordings."""

import hashlib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from pyside import bridge
from pyside.errors import warn
from pyside.parity.recording.files import (
    Recording,
    RecordingError,
    digest,
    read_recording,
    write_recording,
)
from pyside.parity.recording.values import encode

_QUOTED = re.compile(r"""["']([^"'\n]{1,200})["']""")
_FILES = "parity/files.R"


class Mode(StrEnum):
    """Where R's answers come from."""

    LIVE = "live"
    RECORD = "record"
    REPLAY = "replay"

    @classmethod
    def automatic(cls) -> "Mode":
        """Replay only where rpy2 is not installed. An R that is broken must show as broken."""
        return cls.LIVE if bridge.rpy2_installed() else cls.REPLAY


@dataclass(frozen=True)
class Question:
    """Something to ask of R.

    Attributes
    ----------
    code
        The R code on which the answer depends.
    inputs
        The values on which it depends.
    ask
        Puts the question to a session.
    title
        Stands for `code` in the recording, where that is long.
    folder
        Where R looks for the files that `code` names.
    """

    code: str
    inputs: Mapping[str, Any]
    ask: Callable[[bridge.Session], bridge.Reply]
    title: str = ""
    folder: Path | None = None

    @cached_property
    def key(self) -> str:
        """The digest of the code and the inputs."""
        return digest(
            [self.code, [[name, encode(self.inputs[name])] for name in sorted(self.inputs)]]
        )


@dataclass
class Oracle:
    """Answers questions in one of the three modes.

    Attributes
    ----------
    fix
        How to record again, for the message about a recording that cannot be used.
    project
        The folder within which any file that R opens counts as an input.
    """

    mode: Mode
    fix: str = ""
    project: Path | None = None
    session: bridge.Session = field(default_factory=bridge.Session)
    replayed_versions: dict[str, str] = field(default_factory=dict)

    def answer(self, question: Question, path: Path) -> Any:
        """Return R's answer. `path` is where its recording is, or is to be."""
        if self.mode is Mode.LIVE:
            reply = question.ask(self.session)
            return _deliver(reply.value, reply.warnings)
        if self.mode is Mode.RECORD:
            self._record(question, path)
        recording = read_recording(path, self.fix)
        if recording.key != question.key:
            problem = f"{path} is stale: the R code or its inputs have changed since it was made."
            raise RecordingError(problem, self.fix)
        for name, recorded in recording.files.items():
            if _file_digest((question.folder or Path()) / name) != recorded:
                raise RecordingError(f"{path} is stale: {name} has changed or is gone.", self.fix)
        self.replayed_versions |= recording.versions
        if recording.error is not None:
            raise bridge.RError(recording.error)
        return _deliver(recording.value, recording.warnings)

    def versions(self) -> dict[str, str]:
        """Name the versions of R, its BLAS and LAPACK, and the packages behind the answers."""
        if self.mode is Mode.REPLAY:
            return self.replayed_versions
        return bridge.r_versions(*self.session.call("parity/session.R", "added_packages"))

    def close(self) -> None:
        """End R's process, if one was started."""
        self.session.close()

    def _record(self, question: Question, path: Path) -> None:
        folder = question.folder and question.folder.resolve()
        named = self._watch_files(question, folder) if folder else []
        try:
            reply, error = question.ask(self.session), None
        except (bridge.RQuit, bridge.RCrash, bridge.RTimeout):
            raise
        except bridge.RError as failure:
            reply, error = bridge.Reply(None, "", "", ()), failure.problem
        files = self._files_read(folder, named) if folder else {}
        code = question.title or question.code
        recording = Recording(
            code, question.key, self.versions(), files, reply.warnings, reply.value, error
        )
        write_recording(path, recording)

    def _watch_files(self, question: Question, folder: Path) -> list[str]:
        """Have R note the files that it opens, and return those that the code may name."""
        named = [os.path.normpath(folder / name) for name in _QUOTED.findall(question.code)]
        self.session.call(_FILES, "watch_files", named)
        return named

    def _files_read(self, folder: Path, named: list[str]) -> dict[str, str]:
        """Return the digest of each file that R read, by its path from `folder`."""
        # The machine's own files, such as its time zone, differ wherever the answer is replayed.
        project = (self.project or folder).resolve()
        paths = [
            path
            for path in map(Path, sorted(self.session.call(_FILES, "files_read")))
            if (path.is_relative_to(project) or str(path) in named)
            and not path.is_relative_to(bridge.reference_path("parity").resolve())
        ]
        return {os.path.relpath(path, folder): _file_digest(path) for path in paths}


def _deliver(value: Any, warnings: tuple[str, ...]) -> Any:
    for message in warnings:
        warn(message, bridge.RWarning)
    return value


def _file_digest(path: Path) -> str:
    """Return a digest that survives version control's change of line ends; "" for no file."""
    if not path.is_file():
        return ""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
