"""Record what the port says with ``message()``, apart from all else on standard error."""

import functools
import io
from contextlib import redirect_stderr
from typing import Any

from pyside import runtime

_said = io.StringIO()


def start() -> None:
    """Wrap the runtime's function."""
    message = runtime.message

    @functools.wraps(message)
    def recorded(*args: Any, **kwargs: Any) -> Any:
        with redirect_stderr(_said):
            return message(*args, **kwargs)

    runtime.message = recorded


def report() -> str:
    """Return what was said since the last report."""
    said = _said.getvalue()
    _said.seek(0)
    _said.truncate()
    return said
