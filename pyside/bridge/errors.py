"""What can go wrong on the way to R, and in it."""

from pyside.errors import PysideError, PysideWarning


class RNotInstalled(PysideError):
    """rpy2 is not installed. This alone is a reason to replay a recording."""


class RBroken(PysideError):
    """rpy2 is installed, but R does not start."""


class RError(PysideError):
    """R code did not finish. `output` holds what it had printed."""

    output = ""


class RQuit(RError):
    """R code called ``quit()``, with exit status `status`."""

    status = 0


class RCrash(RError):
    """R's process ended in the middle of a call."""


class RTimeout(RError):
    """R was stopped at its time limit."""


class RWarning(PysideWarning):
    """A warning raised by R code."""
