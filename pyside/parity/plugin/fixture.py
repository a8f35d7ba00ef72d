"""The object behind the pytest fixture `r`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from pyside.errors import PysideError
from pyside.files import PathLike, read_text
from pyside.parity.recording.files import RecordingError, digest
from pyside.parity.recording.oracle import Mode, Oracle, Question

RECORD_AGAIN = "Where R is installed, run pytest --r-mode=record and commit r_recordings/."
_SESSION = "parity/session.R"


def recordings_of(module: Path, test: str) -> Path:
    """Return the path, without its ending, that a test's recordings share."""
    name = re.sub(r"\W+", "-", test, flags=re.ASCII).strip("-")
    # Parameters may differ only in what a file name cannot hold, or only in case.
    if name != test.lower() or len(name) > 80:
        name = f"{name[:80]}-{digest(test)[:8]}"
    return module.parent / "r_recordings" / module.stem / name


@dataclass(repr=False)
class R:
    """Runs R for one test, or replays what it answered. Paths start from the test's folder."""

    oracle: Oracle
    folder: Path
    stem: Path
    timeout: float | None = None
    _calls: int = 0
    _history: str = ""

    def __repr__(self) -> str:
        # pytest prints a failing test's arguments above its report.
        return f"<R, {self.oracle.mode}>"

    def __call__(self, code: str, /, **inputs: Any) -> Any:
        """Run R code on Python values, and return the value of its last expression."""
        __tracebackhide__ = True
        return self._ask("last_value", code, inputs, self.folder, title=code)

    def script(self, path: PathLike, /, **inputs: Any) -> dict[str, Any]:
        """Run an R script in its folder, and return its variables by their R names."""
        __tracebackhide__ = True
        script = self.folder / path
        code = read_text(script)
        return self._ask("variables", code, inputs, script.parent, title=script.name) or {}

    def _ask(
        self, function: str, code: str, inputs: Mapping[str, Any], folder: Path, title: str
    ) -> Any:
        __tracebackhide__ = True
        arguments = (code, dict(inputs), folder)
        # An earlier call may have set the seed or loaded a package, so it is part of the question.
        question = Question(
            f"{self._history}{function}\n{code}",
            inputs,
            lambda session: session.request(_SESSION, function, arguments, timeout=self.timeout),
            title,
            folder,
        )
        self._calls += 1
        if self.oracle.mode is not Mode.LIVE:
            self._history = f"{question.key}\n"
        try:
            return self.oracle.answer(question, Path(f"{self.stem}.{self._calls}.json"))
        except RecordingError as error:
            # Not an Exception, or a test that expects R to fail would pass on this instead.
            raise pytest.fail.Exception(str(error)) from None
        except PysideError as error:
            # The message says it all; the frames below the test would bury it.
            raise error.with_traceback(None) from None
