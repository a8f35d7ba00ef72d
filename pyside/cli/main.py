"""The ``pyside`` program: turn whatever ends a command into a message and an exit status.

This module imports little, since Ctrl-C prints a traceback until `main` has begun.
"""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from pyside.cli.interrupts import Interrupts


def main(words: Sequence[str] | None = None) -> int:
    """Run the command in `words` (by default the process's own) and return its exit status."""
    interrupts = Interrupts()
    owns_process = words is None
    words = sys.argv[1:] if words is None else words
    try:
        try:
            if owns_process:
                interrupts.listen()
                _tune_process()
            from pyside.cli.commands import run_command

            return run_command(words)
        finally:
            interrupts.is_ending = True
            if owns_process:
                interrupts.ignore()
    except (Exception, KeyboardInterrupt) as error:
        # A library that is interrupted as it loads may raise an error of its own instead.
        cause = KeyboardInterrupt() if interrupts.received else error
        return _report(cause, as_json="--json" in words)


def _tune_process() -> None:
    """Make the settings that only a command may, since they hold for the whole process."""
    # Labels may be in any script, which the locale's own encoding may not hold.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Most objects are the libraries' own and live to the end: searching them for garbage, during
    # the imports and again at exit, would take a fifth of a small job.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _report(error: BaseException, *, as_json: bool) -> int:
    """Say why the command stopped. An error that is a fault of this program is raised again."""
    import json

    from pyside.cli.outcome import Status
    from pyside.errors import PysideError

    if isinstance(error, KeyboardInterrupt):
        message, status = "Interrupted.", Status.INTERRUPTED
    elif isinstance(error, BrokenPipeError):
        # The reader has left; without this, Python's last flush would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.COULD_NOT_RUN
    elif isinstance(error, PysideError):
        message, status = error.for_command_line(), Status.COULD_NOT_RUN
    elif isinstance(error, OSError | MemoryError):
        message, status = f"The command could not finish: {error}", Status.COULD_NOT_RUN
    else:
        raise error
    print(message, file=sys.stderr)
    if as_json:
        print(json.dumps({"ok": False, "error": message}, ensure_ascii=False))
    return status
