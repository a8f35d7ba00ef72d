"""The ``pyside`` program: turn whatever ends a command into a message and an exit status.

This module imports little, since Ctrl-C prints a traceback until `main` has begun.
"""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence

_STOP_SIGNALS = [number for number in signal.Signals if number.name[3:] in ("INT", "TERM", "HUP")]
_was_signalled = False


def main(words: Sequence[str] | None = None) -> int:
    """Run the command in `words` (by default the process's own) and return its exit status."""
    if words is not None:
        return _run(words)
    try:
        _take_over_process()
        return _run(sys.argv[1:])
    finally:
        # All that is left is to clear away R and the scratch files.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)


def _take_over_process() -> None:
    """Make the settings that only a command may, since they hold for the whole process."""
    for number in _STOP_SIGNALS:
        # A signal that is ignored, as under nohup, stays so.
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)
    # Labels may be in any script, which the locale's own encoding may not hold.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Most objects are the libraries' own and live to the end: searching them for garbage, during
    # the imports and again at exit, would take a fifth of a small job.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _interrupt(*_: object) -> None:
    """Unwind, so that files and R are cleared away. A second signal must not cut that short.

    It does count if the first came to nothing, as one that arrives in a finaliser does.
    """
    global _was_signalled
    _was_signalled = True
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    if error is None:
        raise KeyboardInterrupt


def _run(words: Sequence[str]) -> int:
    try:
        from pyside.cli.commands import run_command

        return run_command(words)
    except (Exception, KeyboardInterrupt) as error:
        return _report(error, as_json="--json" in words)


def _report(error: BaseException, *, as_json: bool) -> int:
    """Say why the command stopped. An error that is a fault of this program is raised again."""
    import json

    from pyside.cli.outcome import Status
    from pyside.errors import PysideError

    # A library that is interrupted as it loads may raise an error of its own instead.
    if _was_signalled or isinstance(error, KeyboardInterrupt):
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
