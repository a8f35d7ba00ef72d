"""R's answers, from R itself or from their recordings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from pyside import bridge
from pyside.parity.recording.files import (
    Recording,
    RecordingError,
    digest,
    read_recording,
    write_recording,
)
from pyside.parity.recording.values import encode
from pyside.parity.recording.watching import file_digest, watch_files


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
            return question.ask(self.session).heeded()
        obtain = self._record if self.mode is Mode.RECORD else self._replay
        recording = obtain(question, path)
        if recording.error is not None:
            raise bridge.RError(recording.error)
        return bridge.Reply(recording.value, "", "", recording.warnings).heeded()

    def versions(self) -> dict[str, str]:
        """Name the versions of R, its BLAS and LAPACK, and the packages behind the answers."""
        if self.mode is Mode.REPLAY:
            return self.replayed_versions
        return bridge.r_versions(*self.session.call("parity/session.R", "added_packages"))

    def close(self) -> None:
        """End R's process, if one was started."""
        self.session.close()

    def _replay(self, question: Question, path: Path) -> Recording:
        recording = read_recording(path, self.fix)
        if recording.key != question.key:
            problem = f"{path} is stale: the R code or its inputs have changed since it was made."
            raise RecordingError(problem, self.fix)
        for name, recorded in recording.files.items():
            if file_digest((question.folder or Path()) / name) != recorded:
                raise RecordingError(f"{path} is stale: {name} has changed or is gone.", self.fix)
        self.replayed_versions |= recording.versions
        return recording

    def _record(self, question: Question, path: Path) -> Recording:
        folder = question.folder
        files_read = folder and watch_files(
            self.session, question.code, folder, self.project or folder
        )
        try:
            reply, error = question.ask(self.session), None
        except (bridge.RQuit, bridge.RCrash, bridge.RTimeout):
            raise
        except bridge.RError as failure:
            reply, error = bridge.Reply(None, "", "", ()), failure.problem
        files = files_read() if files_read else {}
        code = question.title or question.code
        recording = Recording(
            code, question.key, self.versions(), files, reply.warnings, reply.value, error
        )
        return write_recording(path, recording)
