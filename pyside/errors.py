"""The base of every error and warning raised on purpose."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class PysideError(Exception):
    """A problem that the user can mend.

    Parameters
    ----------
    problem
        The place and the cause.
    fix
        The way out, for someone who is writing Python.
    command_fix
        The way out on the command line, where that differs.
    """

    def __init__(self, problem: str, fix: str = "", command_fix: str = "") -> None:
        super().__init__(problem, fix, command_fix)
        self.problem = problem
        self.fix = fix
        self.command_fix = command_fix or fix

    def __str__(self) -> str:
        return f"{self.problem}\n{self.fix}".rstrip()

    def for_command_line(self) -> str:
        """Return the message, with the way out given in the command's options."""
        return f"{self.problem}\n{self.command_fix}".rstrip()


class PysideWarning(UserWarning):
    """A result that is right but may not be what the user expects."""


@contextmanager
def located(place: str | os.PathLike[str]) -> Iterator[None]:
    """Start the message of any `PysideError` raised inside with `place`, usually a file."""
    try:
        yield
    except PysideError as error:
        if not error.problem.startswith(str(place)):
            error.problem = f"{place}: {error.problem}"
        raise


def warn(message: str, category: type[Warning] = PysideWarning) -> None:
    """Warn, pointing at the first line on the stack that is the user's own."""
    import inspect

    # NumPy's frames are those of its decorators, which lie between two of ours.
    passed = (f"{__package__}.", "numpy.")
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith(passed):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
