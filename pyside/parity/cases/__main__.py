"""Bring the shipped recordings up to date: ``python -m pyside.parity.cases``.

Those that are still valid are left as they are, so that version control sees only real changes.
"""

import warnings
from contextlib import closing
from pathlib import Path
from typing import Any

from pyside import bridge
from pyside.parity.cases import built_in_cases
from pyside.parity.cases.case import RECORDINGS
from pyside.parity.recording.files import RecordingError
from pyside.parity.recording.oracle import Mode, Oracle, Question


def main() -> None:
    """Record what is missing or stale, and delete what no case uses."""
    unused = set(RECORDINGS.rglob("*.json"))

    def refresh(question: Question, path: Path) -> Any:
        unused.discard(path)
        try:
            return Oracle(Mode.REPLAY).answer(question, path)
        except RecordingError:
            print(f"recording {path.relative_to(RECORDINGS)}")
            # A session of its own, so that it names only the packages that it needed.
            with closing(Oracle(Mode.RECORD)) as oracle:
                return oracle.answer(question, path)

    with warnings.catch_warnings(action="ignore", category=bridge.RWarning):
        for case in built_in_cases():
            refresh(*case.question(refresh(*case.table_question)))
    for path in unused:
        print(f"deleting {path.relative_to(RECORDINGS)}")
        path.unlink()


if __name__ == "__main__":
    main()
